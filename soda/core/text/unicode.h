/* UTF-8 and the properties of single characters. soda/features/reference.py states the rules. */
#ifndef SODA_UNICODE_H
#define SODA_UNICODE_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
  SODA_SPACE,
  SODA_INVISIBLE,
  SODA_LETTER,
  SODA_DIGIT,
  SODA_SYLLABLE,
  SODA_SYMBOL,
  SODA_CLOSING,
  SODA_MARK
} soda_role;

#define SODA_FOLD_CAPACITY 18

/* Reads one character from at least one byte. Gives the bytes that it took, or 0 if they are not UTF-8. */
size_t soda_utf8_read(const uint8_t *bytes, size_t length, uint32_t *character);
/* Writes up to 4 bytes, and gives their number. */
size_t soda_utf8_write(uint32_t character, uint8_t *bytes);

soda_role soda_character_role(uint32_t character);
uint32_t soda_combining_class(uint32_t character);
size_t soda_fold_character(uint32_t character, uint32_t folded[SODA_FOLD_CAPACITY]);

#endif
