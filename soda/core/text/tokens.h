/* Splits a sentence into tokens, and folds each. soda/features/reference.py states the rules. */
#ifndef SODA_TEXT_H
#define SODA_TEXT_H

#include "../soda.h"
#include "unicode.h"

#define SODA_LONGEST_WORD 64

typedef struct {
  uint16_t start, end; /* bytes of the caller's text */
  uint8_t role;        /* SODA_LETTER, SODA_DIGIT, SODA_SYLLABLE, SODA_SYMBOL or SODA_CLOSING */
} soda_token;

/* A token as the network sees it: decomposed, in lower case, with ASCII digits. */
typedef struct {
  size_t length;
  uint32_t characters[SODA_LONGEST_WORD];
} soda_word;

int soda_is_utf8(const char *text, size_t length);

/* Counts all the tokens, and stores the first `capacity`. */
soda_status soda_tokenize(const char *text, size_t length, soda_token *tokens, size_t capacity, size_t *count);

/* Reads the token at or after `*cursor` in valid UTF-8, closing punctuation included. Gives 0 if there is none. */
int soda_next_token(const char *text, size_t length, size_t *cursor, soda_token *token);

void soda_fold(const char *text, soda_token token, soda_word *word);

/* A word that is already folded, to and from UTF-8, for bindings. `bytes` has room for 4 * SODA_LONGEST_WORD. */
static inline size_t soda_write_word(const soda_word *word, uint8_t *bytes) {
  size_t size = 0;
  for (size_t i = 0; i < word->length; i++)
    size += soda_utf8_write(word->characters[i], bytes + size);
  return size;
}

static inline void soda_read_word(const char *text, size_t length, soda_word *word) {
  word->length = 0;
  for (size_t at = 0, size; at < length && word->length < SODA_LONGEST_WORD; at += size, word->length++)
    if (!(size = soda_utf8_read((const uint8_t *)text + at, length - at, &word->characters[word->length]))) break;
}

#endif
