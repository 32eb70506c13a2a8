/* UTF-8 and the properties of single characters. soda/features/reference.py states the rules. */
#ifndef SODA_UNICODE_H
#define SODA_UNICODE_H

#include <stddef.h>
#include <stdint.h>

/* What a character is to the tokenizer. unicode_tables.h has these numbers. */
typedef enum {
  SODA_SPACE,     /* parts tokens */
  SODA_INVISIBLE, /* is skipped, even inside a word */
  SODA_LETTER,
  SODA_DIGIT,
  SODA_SYLLABLE, /* of a script without spaces, where each is a token */
  SODA_SYMBOL,
  SODA_CLOSING, /* punctuation that is dropped from the end of a sentence */
  SODA_MARK     /* an accent or the like */
} soda_role;

/* The most characters that one folds to: those of the Arabic ligature U+FDFA. */
#define SODA_FOLD_CAPACITY 18

/* Reads one character from at least one byte. Gives the bytes that it took, or 0 if they are not UTF-8. */
size_t soda_utf8_read(const uint8_t *bytes, size_t length, uint32_t *character);
/* Writes up to 4 bytes, and gives their number. */
size_t soda_utf8_write(uint32_t character, uint8_t *bytes);

soda_role soda_character_role(uint32_t character);
uint32_t soda_combining_class(uint32_t character);
size_t soda_fold_character(uint32_t character, uint32_t folded[SODA_FOLD_CAPACITY]);

#endif
