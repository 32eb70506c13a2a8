/* The best tag sequence of a sentence, and how sure each of its spans is. */
#ifndef SODA_CRF_H
#define SODA_CRF_H

#include "../model/manifest.h"

/* The state of a token that is in no slot. */
#define SODA_OUTSIDE 0

/* Tokens `first` to `last`, both included. */
typedef struct {
  uint16_t slot, first, last;
  float confidence;
} soda_span;

/* Decoding looks only at the slots in `live`. A row of states has two halves of equal, padded length. State 0 is O,
 * 1 + i is the B of live[i], and its I has the same place in the second half. */
typedef struct {
  const soda_manifest *manifest;
  size_t tokens, stride;
  float *scores; /* [tokens, stride], by tag */
  size_t live_count;
  uint16_t *live;    /* [slots] */
  uint16_t *path;    /* [tokens] of states */
  uint16_t *sources; /* [states]: those that are likely at one token */
  uint16_t *ways;    /* [states]: each source's row of transitions */
  float *shares;     /* [states]: each source's part in one sum, in a row that is not needed just then */
  float *lattice;    /* [tokens, states] */
  float *rows[2];    /* [states] each */
  size_t span_count;
  soda_span *spans; /* [tokens] */
} soda_crf;

/* Everything but `scores`, `stride` and the contents of `live`. */
soda_crf soda_take_crf(const soda_manifest *manifest, size_t tokens, soda_arena *arena);

/* Viterbi: fills `path` and `spans`. */
void soda_find_spans(soda_crf *crf);

/* Forward-backward: gives each span the probability of all the paths that have exactly that span, to about 1e-3. */
void soda_weigh_spans(soda_crf *crf);

#endif
