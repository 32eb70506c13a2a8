/* The CRF's states and their transitions, as viterbi.c and confidences.c both walk them.
 *
 * A row of states has two halves of equal, padded length:
 *
 *     O         B of live[0]   B of live[1]   ...   padding
 *     padding   I of live[0]   I of live[1]   ...   padding
 *
 * O and the Bs can be entered from any state, but at any token few states are likely. So each step lists those few as
 * its sources, and follows only their transitions. An I has two ways in, from its B and from itself, and both are
 * always followed. */
#ifndef SODA_CRF_STATES_H
#define SODA_CRF_STATES_H

#include "../base/arithmetic.h"
#include "crf.h"

/* A row's length is a multiple of this, so that loops over it vectorize without a change in the order of operations. */
enum { CRF_ROW_BLOCK = 8, CRF_HALF_BLOCK = CRF_ROW_BLOCK / 2 };

/* O and the Bs, padded. */
static inline size_t crf_half_row(size_t slots) { return (slots + CRF_HALF_BLOCK) / CRF_HALF_BLOCK * CRF_HALF_BLOCK; }

/* What every step reads. As a local copy it stays in registers. */
typedef struct {
  soda_transitions transitions;
  const uint16_t *live;
  size_t live_count;
  size_t half, states; /* the length of half a row, and of a whole one */
  size_t columns;      /* of `transitions.enter` */
} crf_chain;

static inline crf_chain crf_chain_of(const soda_crf *crf) {
  size_t half = crf_half_row(crf->live_count);
  return (crf_chain){
      .transitions = crf->manifest->transitions,
      .live = crf->live,
      .live_count = crf->live_count,
      .half = half,
      .states = 2 * half,
      .columns = crf->manifest->head->slot_count + 2,
  };
}

static inline size_t crf_is_inside(const crf_chain *chain, size_t state) { return state > chain->half; }

/* Of a B or an I. */
static inline size_t crf_slot_of(const crf_chain *chain, size_t state) {
  return chain->live[state - 1 - crf_is_inside(chain, state) * chain->half];
}

/* The row of `transitions.enter` that leaves a state. Row 0 leaves the start, and row 1 leaves O. */
static inline size_t crf_row_leaving(const crf_chain *chain, size_t state) {
  if (state == SODA_OUTSIDE) return 1;
  size_t rows_of_earlier_slots = chain->transitions.shared ? 0 : 2 * crf_slot_of(chain, state);
  return 2 + rows_of_earlier_slots + crf_is_inside(chain, state);
}

/* [columns]: the transitions out of a state, to O, each B and the end. */
static inline const int8_t *crf_leaving(const crf_chain *chain, size_t state) {
  return chain->transitions.enter + crf_row_leaving(chain, state) * chain->columns;
}

/* The column that enters O or a B. */
static inline size_t crf_column_entering(const crf_chain *chain, size_t state) {
  return state == SODA_OUTSIDE ? 0 : 1 + (size_t)chain->live[state - 1];
}

static inline size_t crf_end_column(const crf_chain *chain) { return chain->columns - 1; }

/* The transition from a B or an I to the I of its slot. */
static inline int8_t crf_extending(const crf_chain *chain, size_t state) {
  return chain->transitions.extend[2 * crf_slot_of(chain, state) + crf_is_inside(chain, state)];
}

/* From one token's `scores`, by tag, to a `row` of states. */
static inline void crf_gather_scores(const crf_chain *chain, const float *restrict scores, float *restrict row) {
  float *inside = row + chain->half;
  /* All the padding at the ends is within the last block. */
  for (size_t i = 0; i < CRF_HALF_BLOCK; i++) {
    row[chain->half - CRF_HALF_BLOCK + i] = SODA_IMPOSSIBLE;
    inside[chain->half - CRF_HALF_BLOCK + i] = SODA_IMPOSSIBLE;
  }
  row[SODA_OUTSIDE] = scores[0];
  inside[0] = SODA_IMPOSSIBLE;
  for (size_t i = 0; i < chain->live_count; i++) {
    row[1 + i] = scores[soda_begin_tag(chain->live[i])];
    inside[1 + i] = scores[soda_inside_tag(chain->live[i])];
  }
}

/* `count` is a row's length, or half of it. */
SODA_APART void crf_fill(float *row, size_t count, float value) {
  SODA_COMPACT
  for (float *block = row; block < row + count; block += CRF_HALF_BLOCK) {
    SODA_UNROLLED
    for (size_t i = 0; i < CRF_HALF_BLOCK; i++)
      block[i] = value;
  }
}

SODA_APART float crf_largest(const float *row, size_t count) {
  float parts[CRF_ROW_BLOCK];
  for (size_t p = 0; p < CRF_ROW_BLOCK; p++)
    parts[p] = row[p];
  for (size_t i = CRF_ROW_BLOCK; i < count; i += CRF_ROW_BLOCK) {
    SODA_UNROLLED
    for (size_t p = 0; p < CRF_ROW_BLOCK; p++)
      parts[p] = SODA_MAX(parts[p], row[i + p]);
  }
  SODA_UNROLLED
  for (size_t p = 1; p < CRF_ROW_BLOCK; p++)
    parts[0] = SODA_MAX(parts[0], parts[p]);
  return parts[0];
}

/* Lists the states whose number in `row` is at least `least`, and gives their count. Padding is never listed.
 * Every state is written and only some are counted, which needs no branch. */
SODA_APART size_t crf_list_sources(const crf_chain *chain, const float *row, float least, uint16_t *restrict sources) {
  size_t count = 0;
  for (size_t state = 0; state <= chain->live_count; state++) {
    sources[count] = (uint16_t)state;
    count += row[state] >= least;
  }
  for (size_t state = chain->half + 1; state <= chain->half + chain->live_count; state++) {
    sources[count] = (uint16_t)state;
    count += row[state] >= least;
  }
  return count;
}

#endif
