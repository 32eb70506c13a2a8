/* The training sentences that the network alone would get wrong, with their labels. soda/runtime/kept_sentences.py
 * makes the table, and docs/file-formats.md describes its bytes. */
#ifndef SODA_KEPT_SENTENCES_H
#define SODA_KEPT_SENTENCES_H

#include "../text/tokens.h"

/* In place of an intent: the sentence was labelled with slots alone. */
#define SODA_ANY_INTENT 0xFFFF

typedef struct {
  uint16_t intent; /* an index, the count of intents for a sentence that is to be rejected, or SODA_ANY_INTENT */
  uint16_t span_count;
  uint32_t spans[]; /* in order; each is three fields of 10 bits */
} soda_labelling;

static inline size_t soda_labelled_slot(uint32_t span) { return span >> 20; }
static inline size_t soda_labelled_first(uint32_t span) { return span >> 10 & 1023; }
static inline size_t soda_labelled_last(uint32_t span) { return span & 1023; }

typedef struct soda_kept_sentences soda_kept_sentences;

/* Gives 0 if the table is damaged. */
int soda_kept_sentences_are_sound(const soda_kept_sentences *table, size_t size, size_t intents, size_t slots);

/* The labels of a sentence that is kept, or NULL. `table` is NULL in a model that keeps none. */
const soda_labelling *soda_find_kept(const soda_kept_sentences *table, const char *text, const soda_token *tokens,
                                     size_t count);

#endif
