/* What the very words of the user's sentences say about their intents. Product names and jargon are in no corpus, so
 * a pretrained network cannot know them. This is a sparse linear model, whose scores are added to the network's. */
#ifndef SODA_EXACT_WORDS_H
#define SODA_EXACT_WORDS_H

#include "tokens.h"

/* An entry is one cue's weight for one intent. A cue is a word, its first four characters, or two words in a row. */
typedef struct {
  float scale;            /* of the weights */
  uint32_t bucket_count;  /* 0 if there is no table */
  const uint16_t *starts; /* [bucket_count + 1], and then [entries] of checks and [entries] of intents */
} soda_exact_words;

/* Gives 0 if the bytes, which must be aligned to 4, are not a whole table for so many intents. */
int soda_exact_words_open(soda_exact_words *table, const uint8_t *bytes, size_t size, size_t intent_count);

/* Adds to `intent_scores` the weights of the sentence's cues, divided by the square root of its `count` tokens. */
void soda_add_exact_words(const soda_exact_words *table, const char *text, const soda_token *tokens, size_t count,
                          float *intent_scores);

#endif
