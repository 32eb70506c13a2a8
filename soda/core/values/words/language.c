#include "language.h"

#ifndef SODA_NO_RESOLVE
#include "english.h"

const soda_language *soda_built_in_language(void) { return &ENGLISH.head; }

const soda_language *soda_words_of(const soda_language *language) {
  return language->customs & C_BUILT_IN_WORDS ? soda_built_in_language() : language;
}

static const soda_entry *entries_of(const soda_language *language) { return (const void *)(language + 1); }

static const char *names_of(const soda_language *language) {
  return (const char *)(entries_of(language) + language->entry_count);
}

const char *soda_unit_name(const soda_language *language, int place) {
  return names_of(soda_words_of(language)) + place;
}

/* Names go into JSON as they are. */
static bool has_plain_names(const soda_language *language) {
  const char *names = names_of(language);
  for (size_t i = 0; i < language->names_size; i++) {
    bool is_letter = (names[i] | 32) >= 'a' && (names[i] | 32) <= 'z';
    bool is_last = i + 1 == language->names_size;
    if (names[i] && (is_last || !(is_letter || names[i] == '-'))) return false;
  }
  return true;
}

/* The grammar takes each value to be in its meaning's range. */
soda_status soda_check_language(const void *bytes, size_t size) {
#define SODA_MEANING_RANGE(name, least, most) {least, most},
  static const uint16_t RANGES[][2] = {SODA_MEANINGS(SODA_MEANING_RANGE)};
  const soda_language *language = bytes;
  if (size < sizeof *language || size != soda_language_size(language)) return SODA_DAMAGED_MODEL;
  if (language->customs >= C_UNKNOWN || language->date_order > SODA_YEAR_FIRST) return SODA_NEWER_MODEL;
  for (size_t i = 0; i < language->entry_count; i++) {
    const soda_entry *entry = entries_of(language) + i;
    if (soda_entry_meaning(entry) >= W_NO_MARK) return SODA_NEWER_MODEL;
    const uint16_t *range = RANGES[soda_entry_meaning(entry)];
    int most = range[1] == SODA_A_NAME ? language->names_size - 1 : range[1];
    if (soda_entry_value(entry) < range[0] || soda_entry_value(entry) > most) return SODA_DAMAGED_MODEL;
  }
  return has_plain_names(language) ? SODA_OK : SODA_DAMAGED_MODEL;
}

const soda_entry *soda_find_spelling(const soda_language *words, uint64_t hash, size_t *count) {
  uint32_t key = (uint32_t)hash, check = (uint32_t)(hash >> 57);
  const soda_entry *first = entries_of(words), *end = first + words->entry_count;
  for (size_t left = words->entry_count; left;) {
    size_t half = left / 2;
    bool is_later = first[half].key < key;
    first += is_later ? half + 1 : 0;
    left = is_later ? left - half - 1 : half;
  }
  while (first < end && first->key == key && soda_entry_check(first) != check)
    first++;
  *count = 0;
  while (first + *count < end && first[*count].key == key && soda_entry_check(first + *count) == check)
    ++*count;
  return *count ? first : NULL;
}
#endif
