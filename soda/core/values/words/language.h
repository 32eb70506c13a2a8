/* A language's words for values, read in place. docs/file-formats.md describes the bytes. */
#ifndef SODA_LANGUAGE_H
#define SODA_LANGUAGE_H

#include <stdbool.h>

#include "../../soda.h"
#include "meanings.h"

/* One meaning of one spelling. Only a hash of the spelling is stored: 32 bits in `key`, and 7 more in `fields`. */
typedef struct {
  uint32_t key, fields;
} soda_entry;

/* `fields`, from the top: 7 bits of hash, 2 of place, 1 of "joins", 7 of meaning and 15 of value. */
static inline uint32_t soda_entry_check(const soda_entry *entry) { return entry->fields >> 25; }
/* A spelling may stand for up to four words in a row, as "tonight" does for "today" and "night". */
static inline uint32_t soda_entry_place(const soda_entry *entry) { return entry->fields >> 23 & 3; }
/* Whether the spelling may be a part of a longer word, as in "dreihundert". */
static inline bool soda_entry_joins(const soda_entry *entry) { return entry->fields >> 22 & 1; }
static inline soda_meaning soda_entry_meaning(const soda_entry *entry) {
  return (soda_meaning)(entry->fields >> 15 & 127);
}
static inline int soda_entry_value(const soda_entry *entry) { return (int)(entry->fields & 32767); }

/* Its entries follow it, sorted, and then the names of its units, each ended by NUL. */
typedef struct {
  uint16_t entry_count, names_size;
  uint16_t customs;   /* soda_custom bits */
  uint8_t date_order; /* a soda_date_order */
  uint8_t longest;    /* the bytes of the longest spelling */
} soda_language;

static inline size_t soda_language_size(const soda_language *language) {
  return sizeof *language + language->entry_count * sizeof(soda_entry) + language->names_size;
}

/* English, with no order of dates: what a model without a language of its own speaks. */
const soda_language *soda_built_in_language(void);

/* Checks bytes that are aligned to 4, which may then be read as a soda_language. */
soda_status soda_check_language(const void *bytes, size_t size);

/* The language whose entries `language` uses: itself, or the built-in one. */
const soda_language *soda_words_of(const soda_language *language);

/* FNV-1a, which takes a byte at a time, so that one pass over a text tries every spelling that starts it. */
#define SODA_SPELLING_START UINT64_C(0xCBF29CE484222325)
static inline uint64_t soda_spell_on(uint64_t hash, uint8_t byte) { return (hash ^ byte) * UINT64_C(0x100000001B3); }

/* The first entry of the spelling with that hash, and the number of its entries; NULL if there is none. */
const soda_entry *soda_find_spelling(const soda_language *words, uint64_t hash, size_t *count);

/* The name that starts at `place`, which is an entry's value. */
const char *soda_unit_name(const soda_language *language, int place);

#endif
