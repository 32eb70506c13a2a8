/* soda/training/linear/exact_words.py makes the table, and docs/file-formats.md describes its bytes. */
#include "exact_words.h"

#include "../base/compiler.h"
#include "projection.h"

enum { STEM_LENGTH = 4, CUE_ENTRY_SIZE = 5 };
#define PAIR_MIXER 0x9E3779B97F4A7C15u /* 2^64 over the golden ratio */
#define MOST_CUE_SCALE 1e3f

typedef struct {
  float scale;
  uint32_t bucket_count;
} exact_words_head;

SODA_BEGIN_SMALL

int soda_exact_words_open(soda_exact_words *table, const uint8_t *bytes, size_t size, size_t intent_count) {
  *table = (soda_exact_words){0};
  if (!size) return 1;
  if (size < sizeof(exact_words_head)) return 0;
  const exact_words_head *head = (const void *)bytes;
  size_t buckets = head->bucket_count;
  size_t checks_at = sizeof *head + sizeof(uint16_t) * (buckets + 1);
  if (!(head->scale >= 0 && head->scale <= MOST_CUE_SCALE)) return 0;
  if (!buckets || buckets > UINT16_MAX || size < checks_at) return 0;

  const uint16_t *starts = (const void *)(head + 1);
  size_t entries = starts[buckets];
  int is_sound = size == checks_at + entries * CUE_ENTRY_SIZE;
  SODA_COMPACT
  for (size_t i = 0; is_sound && i < buckets; i++)
    is_sound = starts[i] <= starts[i + 1];
  SODA_COMPACT
  for (size_t i = 0; is_sound && i < entries; i++)
    is_sound = starts[buckets + 1 + entries + i] < intent_count;
  if (is_sound) *table = (soda_exact_words){head->scale, head->bucket_count, starts};
  return is_sound;
}

SODA_APART void add_cue(const soda_exact_words *table, uint64_t key, float gain, float *intent_scores) {
  size_t entries = table->starts[table->bucket_count];
  const uint16_t *checks = table->starts + table->bucket_count + 1;
  const uint16_t *intents = checks + entries;
  const int8_t *weights = (const int8_t *)(intents + entries);
  size_t bucket = (size_t)((key >> 32) * table->bucket_count >> 32);
  for (size_t i = table->starts[bucket]; i < table->starts[bucket + 1]; i++)
    if (checks[i] == (uint16_t)key) intent_scores[intents[i]] += weights[i] * gain;
}

/* Newton's method, as the core has no math library. Ten steps are enough for SODA_MAX_TOKENS. */
static float square_root(float number) {
  float root = 1;
  SODA_COMPACT
  for (int step = 0; step < 10; step++)
    root = 0.5f * (root + number / root);
  return root;
}

void soda_add_exact_words(const soda_exact_words *table, const char *text, const soda_token *tokens, size_t count,
                          float *intent_scores) {
  if (!table->bucket_count || !count) return;
  float gain = table->scale / square_root((float)(int32_t)count);
  uint64_t before = 0;
  for (size_t t = 0; t < count; t++) {
    soda_word word;
    soda_fold(text, tokens[t], &word);
    uint64_t key = soda_word_key(&word), stem = key;
    if (word.length > STEM_LENGTH) {
      word.length = STEM_LENGTH;
      stem = soda_word_key(&word);
    }
    add_cue(table, key, gain, intent_scores);
    add_cue(table, ~stem, gain, intent_scores);
    if (t) add_cue(table, before * PAIR_MIXER + key, gain, intent_scores);
    before = key;
  }
}

SODA_END_SMALL
