#include "word_table.h"

#include "signs.h"

int soda_word_table_open(soda_word_table *table, const uint8_t *bytes, size_t size) {
  *table = (soda_word_table){0};
  if (!size) return 1;
  if (size < 8) return 0;
  const uint32_t *head = (const uint32_t *)(const void *)bytes;
  size_t bits = head[0], buckets = head[1];
  if (!bits || bits % 8 || bits > SODA_MAX_WORD_BITS || !buckets || buckets > 65535 || size < 10 + 2 * buckets)
    return 0;
  const uint16_t *starts = (const uint16_t *)(const void *)(head + 2);
  int ordered = 1;
  for (size_t i = 0; i < buckets; i++)
    ordered &= starts[i] <= starts[i + 1];
  size_t words = starts[buckets];
  if (!ordered || size != 10 + 2 * buckets + words * (2 + bits / 8)) return 0;
  const uint16_t *checks = starts + buckets + 1;
  *table = (soda_word_table){head[0], head[1], starts, checks, (const uint8_t *)(checks + words)};
  return 1;
}

static const uint8_t *find_code(const soda_word_table *table, uint64_t key) {
  size_t bucket = (size_t)((key >> 32) * table->bucket_count >> 32);
  for (size_t i = table->starts[bucket]; i < table->starts[bucket + 1]; i++)
    if (table->checks[i] == (uint16_t)key) return table->codes + i * (table->bits / 8);
  return NULL;
}

void soda_word_table_write(const soda_word_table *table, uint64_t key, int8_t one, int8_t *out) {
  const uint8_t *code = find_code(table, key);
  if (code) {
    soda_write_signs(code, table->bits, one, out);
    return;
  }
  for (size_t i = 0; i < table->bits; i++)
    out[i] = 0;
}
