/* The model's synonyms: from the key of what a user says to the slot's canonical value. */
#ifndef SODA_SYNONYMS_H
#define SODA_SYNONYMS_H

#include "../base/strings.h"

typedef struct {
  uint32_t key[2]; /* low, then high: a model is aligned to only 4 bytes */
  uint32_t owner;  /* a family of slots or, for a shared synonym, a group of families */
  uint32_t string; /* the value, among the model's strings */
} soda_synonym;

/* Sorted by key. */
typedef struct {
  const soda_synonym *entries;
  size_t count;
} soda_synonym_table;

typedef struct {
  soda_synonym_table own;    /* each for one family */
  soda_synonym_table shared; /* each for several, and stored once */
  const uint32_t *groups;    /* [groups, group_words]: a bit for each family of the group */
  size_t group_words;
} soda_synonyms;

/* Each gives 0 if the bytes, which must be aligned to 4, are not a whole section. */
int soda_open_own_synonyms(soda_synonyms *synonyms, const void *bytes, size_t size, size_t string_count);
int soda_open_shared_synonyms(soda_synonyms *synonyms, const void *bytes, size_t size, size_t string_count,
                              size_t slot_count);

static inline int soda_has_synonyms(const soda_synonyms *synonyms) {
  return synonyms->own.count || synonyms->shared.count;
}

#define SODA_ANY_FAMILY SIZE_MAX
/* Added to the family of an entry that only tells that the training data lists a text, and gives it no value. */
#define SODA_ONLY_LISTED 0x10000u

/* Gives NULL if the family has no such synonym. */
const soda_synonym *soda_find_synonym(const soda_synonyms *synonyms, size_t family, uint64_t key);

#endif
