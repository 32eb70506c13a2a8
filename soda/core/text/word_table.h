/* What a model knows of words before it has seen the user's sentences. */
#ifndef SODA_WORD_TABLE_H
#define SODA_WORD_TABLE_H

#include <stddef.h>
#include <stdint.h>

#define SODA_MAX_WORD_BITS 512

/* Pretrained bits for known words, found by hash. The words themselves are not stored. */
typedef struct {
  uint32_t bits, bucket_count; /* both 0 if there is no table */
  const uint16_t *starts;      /* [bucket_count + 1] */
  const uint16_t *checks;      /* [words]: 16 more bits of each word's hash */
  const uint8_t *codes;        /* [words, bits / 8] */
} soda_word_table;

/* Gives 0 if the bytes, which must be aligned to 4, are not a whole table. */
int soda_word_table_open(soda_word_table *table, const uint8_t *bytes, size_t size);

/* Writes [table->bits] of +-`one` for the word whose soda_word_key is `key`, or zeros if the table lacks it. */
void soda_word_table_write(const soda_word_table *table, uint64_t key, int8_t one, int8_t *out);

#endif
