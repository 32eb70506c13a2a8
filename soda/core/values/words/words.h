/* Turns text into words with meanings. The grammar never sees a spelling. */
#ifndef SODA_VALUE_WORDS_H
#define SODA_VALUE_WORDS_H

#include "language.h"

/* The longest number below 10^15 takes 34 words in English. The limit bounds both the stack and the time. */
#define SODA_MAX_VALUE_WORDS 48

typedef struct {
  uint64_t number;           /* of a run of digits */
  const soda_entry *entries; /* its meanings */
  uint16_t start, end;       /* the bytes of its tokens in the text */
  uint8_t entry_count;       /* 0 for digits, and for a word that the language lacks */
  uint8_t digits;            /* the length of a run of digits; 0 for any other word */
  bool touches : 1;          /* no space comes before it */
  bool after_hyphen : 1;     /* as "Fri" in "Mon-Fri". That hyphen is no word of its own */
  bool is_closing : 1;       /* punctuation that may end a sentence */
} soda_value_word;

/* The words from byte `start` to byte `end` of `text`. Gives their number, or 0 if there are too many. */
size_t soda_value_words(const soda_language *language, const char *text, size_t start, size_t end,
                        soda_value_word words[SODA_MAX_VALUE_WORDS]);

/* The hash by which a language finds `text` as one spelling. Gives that spelling's length, or 0 if it has none. */
size_t soda_hash_spelling(const char *text, size_t length, uint64_t *hash);

static inline bool soda_is_known(const soda_value_word *word) { return word->entry_count || word->digits; }

#endif
