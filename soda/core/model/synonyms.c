#include "synonyms.h"

SODA_BEGIN_SMALL

static int open_synonym_table(soda_synonym_table *table, const void *bytes, size_t size, size_t string_count) {
  *table = (soda_synonym_table){bytes, size / sizeof(soda_synonym)};
  for (size_t i = 0; i < table->count; i++)
    if (table->entries[i].string >= string_count) return 0;
  return size % sizeof(soda_synonym) == 0;
}

int soda_open_own_synonyms(soda_synonyms *synonyms, const void *bytes, size_t size, size_t string_count) {
  return open_synonym_table(&synonyms->own, bytes, size, string_count);
}

int soda_open_shared_synonyms(soda_synonyms *synonyms, const void *bytes, size_t size, size_t string_count,
                              size_t slot_count) {
  if (!size) return 1;
  if (size < 4) return 0;
  const uint32_t *numbers = bytes;
  uint32_t group_count = numbers[0];
  synonyms->groups = numbers + 1;
  synonyms->group_words = (slot_count + 31) / 32;
  uint64_t skipped = 1 + (uint64_t)group_count * synonyms->group_words;
  if (skipped > size / 4) return 0;
  if (!open_synonym_table(&synonyms->shared, numbers + skipped, size - 4 * (size_t)skipped, string_count)) return 0;
  for (size_t i = 0; i < synonyms->shared.count; i++)
    if (synonyms->shared.entries[i].owner >= group_count) return 0;
  return 1;
}

SODA_END_SMALL

static uint64_t synonym_key(const soda_synonym *synonym) { return (uint64_t)synonym->key[1] << 32 | synonym->key[0]; }

/* The entries that have this key. */
static soda_synonym_table with_key(soda_synonym_table table, uint64_t key) {
  size_t first = 0;
  for (size_t end = table.count; first < end;) {
    size_t middle = first + (end - first) / 2;
    if (synonym_key(&table.entries[middle]) < key) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  size_t count = 0;
  while (first + count < table.count && synonym_key(&table.entries[first + count]) == key)
    count++;
  return (soda_synonym_table){count ? &table.entries[first] : NULL, count};
}

const soda_synonym *soda_find_synonym(const soda_synonyms *synonyms, size_t family, uint64_t key) {
  soda_synonym_table own = with_key(synonyms->own, key);
  for (size_t i = 0; i < own.count; i++)
    if (family == SODA_ANY_FAMILY || own.entries[i].owner == family) return &own.entries[i];

  soda_synonym_table shared = with_key(synonyms->shared, key);
  for (size_t i = 0; i < shared.count; i++) {
    const uint32_t *group = synonyms->groups + shared.entries[i].owner * synonyms->group_words;
    if (family == SODA_ANY_FAMILY || (family < SODA_ONLY_LISTED && group[family / 32] >> family % 32 & 1))
      return &shared.entries[i];
  }
  return NULL;
}
