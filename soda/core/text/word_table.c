#include "word_table.h"

#include "signs.h"

typedef struct {
  uint16_t bits;
  uint8_t depth_less_one, in_pieces;
  uint32_t bucket_count;
} word_table_head;

static size_t code_size(const soda_word_table *table) { return (size_t)table->bits / 8 * table->depth; }

SODA_BEGIN_SMALL

int soda_word_table_open(soda_word_table *table, const uint8_t *bytes, size_t size) {
  *table = (soda_word_table){0};
  if (!size) return 1;
  if (size < sizeof(word_table_head)) return 0;
  const word_table_head *head = (const void *)bytes;
  size_t buckets = head->bucket_count, depth = head->depth_less_one + 1u;
  if (!head->bits || head->bits % 8 || head->bits > SODA_MAX_WORD_BITS) return 0;
  if ((depth != 1 && depth != 2 && depth != 4) || head->in_pieces > 1) return 0;
  size_t checks_at = sizeof *head + sizeof(uint16_t) * (buckets + 1);
  if (!buckets || buckets > UINT16_MAX || size < checks_at) return 0;

  const uint16_t *starts = (const void *)(head + 1);
  int ordered = 1;
  for (size_t i = 0; i < buckets; i++)
    ordered &= starts[i] <= starts[i + 1];
  size_t entries = starts[buckets];
  if (!ordered || size != checks_at + entries * (sizeof(uint16_t) + head->bits / 8 * depth)) return 0;
  const uint16_t *checks = starts + buckets + 1;
  *table = (soda_word_table){.bits = head->bits,
                             .depth = (uint8_t)depth,
                             .in_pieces = head->in_pieces,
                             .bucket_count = head->bucket_count,
                             .starts = starts,
                             .checks = checks,
                             .codes = (const uint8_t *)(checks + entries)};
  return 1;
}

SODA_END_SMALL

const uint8_t *soda_word_table_find(const soda_word_table *table, uint64_t key) {
  size_t bucket = (size_t)((key >> 32) * table->bucket_count >> 32);
  for (size_t i = table->starts[bucket]; i < table->starts[bucket + 1]; i++)
    if (table->checks[i] == (uint16_t)key) return table->codes + i * code_size(table);
  return NULL;
}

/* A value's levels run evenly from -1 to 1. The mean of `count` values depends only on the sum of their levels. */
SODA_APART void write_mean_code(const soda_word_table *table, const uint8_t *const *codes, size_t count, int8_t one,
                                int8_t *out) {
  size_t highest_level = ((size_t)1 << table->depth) - 1, highest_sum = count * highest_level;
  int8_t mean_of_sum[SODA_MOST_PIECES * 15 + 1]; /* 15 is the highest level of 4 bits */
  /* In floats, because some 32-bit Arm processors cannot divide integers. Halves round up. */
  SODA_COMPACT
  for (int32_t sum = 0; sum <= (int32_t)highest_sum; sum++)
    mean_of_sum[sum] = (int8_t)((int32_t)((float)(2 * one * sum) / (float)(int32_t)highest_sum + 0.5f) - one);
  SODA_COMPACT
  for (size_t i = 0, bit = 0; i < table->bits; i++, bit += table->depth) {
    size_t sum = 0;
    SODA_COMPACT
    for (size_t piece = 0; piece < count; piece++)
      sum += (size_t)codes[piece][bit / 8] >> bit % 8 & highest_level;
    out[i] = mean_of_sum[sum];
  }
}

SODA_BEGIN_SMALL

void soda_word_table_write(const soda_word_table *table, const uint8_t *const *codes, size_t count, int8_t one,
                           int8_t *out) {
  if (count == 1 && table->depth == 1) {
    soda_write_signs(codes[0], table->bits, one, out);
  } else if (count) {
    write_mean_code(table, codes, count, one, out);
  } else {
    SODA_FILL(out, 0, table->bits);
  }
}

SODA_END_SMALL
