/* From a network's scores to a result: the ranking, rejection, slots and their values. */
#ifndef SODA_DECODER_H
#define SODA_DECODER_H

#include "crf.h"
#include "lists/mentions.h"
#include "results.h"

typedef struct {
  const char *text;
  size_t length, count;
  soda_token *tokens;                 /* [count] */
  float *tag_scores;                  /* [count, soda_padded_rows(tags)]; decoding changes them */
  float *intent_scores;               /* [intents]; likewise */
  const soda_guard_row *guard_scores; /* [count], or NULL */
  int has_several_commands;           /* which could not be parsed apart, so that it must not be acted on */
} soda_scored_sentence;

/* The decoder's part of the workspace. */
typedef struct {
  soda_crf crf;
  soda_result_layout result; /* running the CRF overwrites its slots */
  soda_span *answer_spans;   /* [tokens]: for the CRF's second run, with `expect` */
  soda_token_notes *notes;   /* [tokens], if there are listed values */
  uint8_t *allowed;          /* [intents]: whether each may be chosen */
  uint8_t *expected;         /* [slots]: whether `expect` names each */
} soda_decoder;

soda_decoder soda_take_decoder(const soda_manifest *manifest, size_t tokens, soda_arena *arena);

/* `options` is whole, has been checked, and holds the threshold. The sentence has at least one token, and `result` is
 * all zeros. */
void soda_decode_scores(const soda_model *model, const soda_scored_sentence *sentence, const soda_options *options,
                        soda_decoder *decoder, soda_result *result);

#endif
