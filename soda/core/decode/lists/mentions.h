/* What mentions.c notes about each token of a sentence. */
#ifndef SODA_MENTIONS_H
#define SODA_MENTIONS_H

#include "../crf.h"

/* A run of tokens that names a listed value. */
typedef struct {
  uint64_t key;  /* the value's */
  uint16_t last; /* token */
  uint16_t rank; /* of two that overlap, the higher wins. It is 0 where there is no mention. */
  uint8_t help;  /* how its slots' scores are raised */
} soda_mention;

typedef struct {
  uint64_t key;
  soda_mention mention;  /* the best that starts here */
  const soda_span *span; /* which the network alone gives it, or NULL */
  uint16_t listed_in;    /* 1 + the family of an exact mention that holds it, or 0 */
  uint8_t letters;
} soda_token_notes;

#endif
