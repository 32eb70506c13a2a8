#include "kept_sentences.h"

#include "../text/projection.h"

#define SENTENCE_MIXER 0x9E3779B97F4A7C15u /* 2^64 over the golden ratio */

typedef struct {
  uint32_t key_low, key_high;
  uint32_t place; /* of its labelling, in steps of 4 bytes from the table's start */
} kept_entry;

struct soda_kept_sentences {
  uint32_t count;
  kept_entry entries[]; /* by rising key. The labellings follow. */
};

static const soda_labelling *labelling_at(const soda_kept_sentences *table, size_t place) {
  return (const void *)((const uint32_t *)(const void *)table + place);
}

int soda_kept_sentences_are_sound(const soda_kept_sentences *table, size_t size, size_t intents, size_t slots) {
  size_t places = size / 4;
  if (!places || table->count > (size - 4) / sizeof(kept_entry)) return 0;
  for (size_t i = 0; i < table->count; i++) {
    size_t place = table->entries[i].place;
    if (place >= places) return 0;
    const soda_labelling *labelling = labelling_at(table, place);
    if (labelling->span_count >= places - place || labelling->span_count > SODA_MAX_TOKENS) return 0;
    if (labelling->intent > intents && labelling->intent != SODA_ANY_INTENT) return 0;
    for (size_t span = 0; span < labelling->span_count; span++)
      if (soda_labelled_slot(labelling->spans[span]) >= slots) return 0;
  }
  return 1;
}

static uint64_t sentence_key(const char *text, const soda_token *tokens, size_t count) {
  uint64_t key = 0;
  for (size_t t = 0; t < count; t++) {
    soda_word word;
    soda_fold(text, tokens[t], &word);
    key = (key ^ key >> 32 ^ soda_word_key(&word)) * SENTENCE_MIXER;
  }
  return key;
}

const soda_labelling *soda_find_kept(const soda_kept_sentences *table, const char *text, const soda_token *tokens,
                                     size_t count) {
  if (!table) return NULL;
  uint64_t key = sentence_key(text, tokens, count);
  for (size_t low = 0, high = table->count; low < high;) {
    size_t middle = low + (high - low) / 2;
    const kept_entry *entry = &table->entries[middle];
    uint64_t found = (uint64_t)entry->key_high << 32 | entry->key_low;
    if (found == key) return labelling_at(table, entry->place);
    if (found < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return NULL;
}
