/* The CRF's states and their transitions, as viterbi.c and confidences.c both walk them.
 *
 * A row of states has two halves of equal, padded length:
 *
 *     O         B of slot 0   B of slot 1   ...   padding
 *     padding   I of slot 0   I of slot 1   ...   padding
 *
 * A state of the first half is thus also the column of transitions that enters it.
 *
 * O and the Bs can be entered from any state, but at any token few states are likely. So each step lists those few as
 * its sources, and follows only their transitions. An I has two ways in, from its B and from itself, and both are
 * always followed.
 *
 * Viterbi also lists each token's candidates: the live states that are not hopelessly far behind. The confidences look
 * at no others. */
#ifndef SODA_CRF_STATES_H
#define SODA_CRF_STATES_H

#include <float.h>

#include "../base/fours.h"
#include "crf.h"

/* Half a row is a multiple of this, so that loops over it vectorize without a change in the order of operations. */
enum { CRF_BLOCK = 4 };

/* O and the Bs, padded. */
static inline size_t crf_half_row(size_t slots) { return (slots + CRF_BLOCK) / CRF_BLOCK * CRF_BLOCK; }

/* What every step reads. As a local copy it stays in registers. */
typedef struct {
  soda_transitions transitions;
  size_t half, states; /* the length of half a row, and of a whole one */
  size_t columns;      /* of `transitions.enter` */
  float beam;          /* how far a candidate may be behind its token's best */
} crf_chain;

/* A state that is e^-BEAM as likely as the best changes no confidence by much, even with a dozen like it. With few
 * slots there is little to save, and all states are candidates. */
#define SODA_BEAM 8.0f
enum { CRF_FEW_SLOTS = 8 };

/* The score of an I at the first token, and a beam that takes it in, but no state that is SODA_IMPOSSIBLE. */
#define CRF_UNREACHED (-1e18f)
#define CRF_WIDEST_BEAM 1e20f

SODA_APART crf_chain crf_chain_of(const soda_crf *crf) {
  const soda_manifest *manifest = crf->manifest;
  size_t half = crf_half_row(manifest->head->slot_count);
  /* Viterbi stays exact, as no transition can make up for more than their spread. */
  float spread = manifest->head->transition_scale * (float)manifest->transitions.spread;
  float beam = SODA_MAX(SODA_BEAM * manifest->head->slot_temperature, spread);
  return (crf_chain){
      .transitions = manifest->transitions,
      .half = half,
      .states = 2 * half,
      .columns = manifest->head->slot_count + 2,
      .beam = crf->live_count <= CRF_FEW_SLOTS ? CRF_WIDEST_BEAM : beam,
  };
}

/* A token's candidates follow their count. There is room for it, as a row has padding. */
static inline uint16_t *crf_candidates(const soda_crf *crf, const crf_chain *chain, size_t t) {
  return crf->candidates + t % 2 * chain->states;
}

static inline size_t crf_words_of_bits(size_t states) { return (states + 31) / 32; }

/* A list for every token would not fit the static workspace of a program that was written for an earlier release. */
static inline uint32_t *crf_candidate_bits(const soda_crf *crf, const crf_chain *chain, size_t t) {
  return crf->candidate_bits + t * crf_words_of_bits(chain->states);
}

SODA_INLINE void crf_add_candidate_if(int is_one, uint32_t *bits, size_t state) {
  bits[state / 32] |= (uint32_t)is_one << state % 32;
}

/* Lists a token's candidates from its bits, O and the Bs first. The list lasts until that of a token two further on,
 * or back. */
SODA_SHARED const uint16_t *crf_recall_candidates(const soda_crf *crf, const crf_chain *chain, size_t t) {
  const uint32_t *bits = crf_candidate_bits(crf, chain, t);
  uint16_t *candidates = crf_candidates(crf, chain, t), *last = candidates;
  for (size_t first = 0; first < chain->states; first += 32) {
    SODA_COMPACT
    for (uint32_t left = *bits++; left; left &= left - 1)
      *++last = (uint16_t)(first + soda_lowest_bit(left));
  }
  *candidates = (uint16_t)(last - candidates);
  return candidates;
}

SODA_INLINE size_t crf_is_inside(const crf_chain *chain, size_t state) { return state > chain->half; }

SODA_INLINE size_t crf_tag_of(const crf_chain *chain, size_t state) {
  return crf_is_inside(chain, state) ? 2 * (state - chain->half) : 2 * state - (state != SODA_OUTSIDE);
}

/* The row of `transitions.enter` that leaves a state. Row 0 leaves the start, and row 1 leaves O. */
static inline size_t crf_row_leaving(const crf_chain *chain, size_t state) {
  if (chain->transitions.shared && state != SODA_OUTSIDE) return 2 + crf_is_inside(chain, state);
  return 1 + crf_tag_of(chain, state);
}

/* [columns]: the transitions out of a state, to O, each B and the end. */
static inline const int8_t *crf_leaving(const crf_chain *chain, size_t state) {
  return chain->transitions.enter + crf_row_leaving(chain, state) * chain->columns;
}

static inline size_t crf_end_column(const crf_chain *chain) { return chain->columns - 1; }

/* [2]: the transitions to the I of a B's slot, from that B and from the I itself. */
static inline const int8_t *crf_extending(const crf_chain *chain, size_t begin) {
  return chain->transitions.extend + 2 * (begin - 1);
}

/* Fills whole blocks. */
SODA_APART void crf_fill(float *row, size_t count, float value) {
  SODA_COMPACT
  for (float *block = row; block < row + count; block += CRF_BLOCK)
    soda_store_four(block, soda_four_of(value));
}

#endif
