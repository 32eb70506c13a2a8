/* The index of the app's own values, such as this phone's contacts. */
#ifndef SODA_VALUE_LISTS_H
#define SODA_VALUE_LISTS_H

#include "../../model/manifest.h"
#include "sounds.h"

/* An entry is filed under its exact key, and under those by which near_misses.c finds it. */
enum { SODA_EXACT_KEY, SODA_SOUND_KEY, SODA_CONSONANT_KEY, SODA_FIRST_GAP_KEY, SODA_KEYS_OF_ENTRY = 7 };

typedef struct {
  uint64_t key;   /* of keys.h */
  uint32_t start; /* in `strings`, of the text. The value follows it. */
  uint32_t value_length;
  uint16_t text_length, family;
  uint32_t links[SODA_KEYS_OF_ENTRY]; /* for each key, a few bits of its hash and the next link of its chain */
} soda_listed;

typedef enum { SODA_UNLISTED, SODA_OPEN_LIST, SODA_CLOSED_LIST } soda_list_type;

struct soda_values {
  const soda_head *head; /* tells which model this is for */
  size_t chain_mask, prefix_mask;
  soda_listed *entries;
  uint32_t *chains;  /* [chain_mask + 1]: a hash table, with the first link of each chain */
  uint8_t *prefixes; /* [prefix_mask + 1]: a bit for the key of each value's first words, so a search stops early */
  uint8_t *types;    /* [slots]: each family's soda_list_type */
  char *strings;
};

/* Whether the lists were built for this model. */
static inline int soda_values_fit(const soda_values *values, const soda_manifest *manifest) {
  return values->head == manifest->head;
}

/* Here and below, `values` may be NULL. */
SODA_SHARED soda_list_type soda_list_type_of(const soda_values *values, size_t family) {
  return values ? (soda_list_type)values->types[family] : SODA_UNLISTED;
}

static inline int soda_is_closed(const soda_values *values, size_t family) {
  return soda_list_type_of(values, family) == SODA_CLOSED_LIST;
}

/* By a key of keys.h. Gives NULL for a value that is not listed. */
const soda_listed *soda_find_listed(const soda_values *values, size_t family, uint64_t key);

/* Gives 0 if no value starts with the words of this key. */
int soda_may_start_value(const soda_values *values, uint64_t key);

static inline soda_string soda_listed_text(const soda_values *values, const soda_listed *entry) {
  return (soda_string){values->strings + entry->start, entry->text_length};
}

static inline soda_string soda_listed_value(const soda_values *values, const soda_listed *entry) {
  return (soda_string){values->strings + entry->start + entry->text_length, entry->value_length};
}

/* Files an entry under the hash of one of its keys. */
void soda_file_entry(soda_values *values, soda_listed *entry, size_t which_key, uint32_t hash);

/* Goes through the entries that are filed under a hash, and a few others. `*link` is 0 at first. */
const soda_listed *soda_next_filed(const soda_values *values, uint32_t hash, uint32_t *link);

/* ---- near_misses.c ---- */

void soda_file_by_sound(soda_values *values, soda_listed *entry);

enum { SODA_FEW_SLOTS = 8 };

typedef struct {
  size_t count;
  uint16_t members[SODA_FEW_SLOTS];
} soda_few_slots;

/* The one entry of these families that `text` nearly is, or NULL. It sets `*distance` if there is one. */
const soda_listed *soda_find_near(const soda_values *values, const soda_few_slots *families, soda_string text,
                                  soda_nearness *distance);

#endif
