/* What a model knows of words before it has seen the user's sentences. */
#ifndef SODA_WORD_TABLE_H
#define SODA_WORD_TABLE_H

#include <stddef.h>
#include <stdint.h>

#define SODA_MAX_WORD_BITS 512
#define SODA_MOST_PIECES 4    /* of one word; the rest of it counts only by its spelling */
#define SODA_LONGEST_PIECE 24 /* characters */

/* Pretrained codes for words and pieces of words, found by hash. The words themselves are not stored. */
typedef struct {
  uint16_t bits;     /* values in a code; 0 if there is no table */
  uint8_t depth;     /* bits in a value: 1, 2 or 4 */
  uint8_t in_pieces; /* if not 0, a word that the table lacks is cut into pieces that it has */
  uint32_t bucket_count;
  const uint16_t *starts; /* [bucket_count + 1] */
  const uint16_t *checks; /* [entries]: 16 more bits of each entry's key */
  const uint8_t *codes;   /* [entries, bits * depth / 8] */
} soda_word_table;

/* Gives 0 if the bytes, which must be aligned to 4, are not a whole table. */
int soda_word_table_open(soda_word_table *table, const uint8_t *bytes, size_t size);

/* The code under `key`, or NULL. A word, or its first piece, is under its soda_word_key, and a later piece under the
 * complement of that. */
const uint8_t *soda_word_table_find(const soda_word_table *table, uint64_t key);

/* Writes [table->bits] between -`one` and `one`: the mean of `count` codes, or zeros if there is none. */
void soda_word_table_write(const soda_word_table *table, const uint8_t *const *codes, size_t count, int8_t one,
                           int8_t *out);

#endif
