/* The best tag sequence of a sentence, and how sure each of its spans is: a linear-chain conditional random field. */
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

/* Decoding finds only the slots in `live`. It numbers the tags anew, as states, and crf_states.h says how. */
typedef struct {
  const soda_manifest *manifest;
  size_t tokens, stride;
  float *scores; /* [tokens, stride], by tag */
  size_t live_count;
  uint16_t *live;           /* [slots], in ascending order */
  uint16_t *path;           /* [tokens] of states */
  uint16_t *sources;        /* [states]: those that transitions are followed from, at one token */
  uint16_t *source_rows;    /* [states]: each source's row of transitions. Viterbi lists its blocks here. */
  float *lattice;           /* [tokens, states] */
  uint32_t *candidate_bits; /* [tokens, states] of bits: the states that may matter */
  uint16_t *candidates;     /* [2, states]: for two tokens in a row, a count and a list of those */
  float *rows[2];           /* [states] each, of scratch */
  size_t span_count;
  soda_span *spans; /* [tokens] */
} soda_crf;

/* Everything but `scores`, `stride`, `lattice`, `candidate_bits` and the contents of `live`. */
soda_crf soda_take_crf(const soda_manifest *manifest, size_t tokens, soda_arena *arena);

/* With the candidates' bits. Neither is needed once the spans have their confidences. */
void soda_take_lattice(soda_crf *crf, soda_arena *arena);

/* viterbi.c: fills `path` and `spans`. */
void soda_find_spans(soda_crf *crf);

/* confidences.c: gives each span the probability of all the paths that have exactly that span, to about 1e-3. It goes
 * on from the lattice of soda_find_spans, and uses it up. */
void soda_weigh_spans(soda_crf *crf);

#endif
