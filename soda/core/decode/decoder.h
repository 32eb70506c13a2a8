/* From a network's scores to a result: the ranking, rejection, slots and their values. */
#ifndef SODA_DECODER_H
#define SODA_DECODER_H

#include "crf.h"

typedef struct {
  const char *text;
  size_t length, count;
  soda_token *tokens;   /* [count] */
  float *tag_scores;    /* [count, soda_padded_rows(tags)]; decoding changes them */
  float *intent_scores; /* [intents]; likewise */
} soda_scored_sentence;

typedef struct {
  soda_crf crf;
  soda_slot *slots;  /* [tokens] */
  uint64_t *keys;    /* [tokens] */
  uint8_t *marks;    /* [tokens] */
  uint8_t *allowed;  /* [intents] */
  uint8_t *expected; /* [slots] */
} soda_decoder;

soda_decoder soda_take_decoder(const soda_manifest *manifest, size_t tokens, soda_arena *arena);

/* `options` is whole, and has been checked. The sentence has at least one token. */
void soda_decode_scores(const soda_model *model, const soda_scored_sentence *sentence, const soda_options *options,
                        soda_decoder *decoder, soda_result *result);

#endif
