/* A folded word as the network's inputs. soda/features/reference.py states the rules. */
#ifndef SODA_PROJECTION_H
#define SODA_PROJECTION_H

#include "text.h"

#define SODA_MAX_PROJECTION_BITS 2048
#define SODA_MAX_WORD_BITS 512
#define SODA_MAX_CHARACTER_WIDTH 64

/* Pretrained bits for known words, found by hash. The words themselves are not stored. */
typedef struct {
  uint32_t bits, bucket_count; /* both 0 if there is no table */
  const uint16_t *starts;      /* [bucket_count + 1] */
  const uint16_t *checks;      /* [words]: 16 more bits of each word's hash */
  const uint8_t *codes;        /* [words, bits / 8] */
} soda_word_table;

/* Gives 0 if the bytes, which must be aligned to 4, are not a whole table. */
int soda_word_table_open(soda_word_table *table, const uint8_t *bytes, size_t size);

/* The 64 bits by which a table finds a word. */
uint64_t soda_word_key(const soda_word *word);

/* Writes [bits + table->bits] of +-`one`: the projection, then the table's bits, or zeros for a word that it lacks. */
void soda_project(const soda_word *word, size_t bits, const soda_word_table *table, int8_t one, int8_t *out);

/* Writes [width] character ids, and gives how many come before the padding. */
size_t soda_character_ids(const soda_word *word, size_t width, uint8_t *out);

#endif
