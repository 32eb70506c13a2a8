/* A libFuzzer target for typed values: `python -m benchmarks.fuzz resolve` builds and runs it.
 *
 * An input is 7 bytes of `now`, a byte that picks the language, and text. Every kind reads it. The language is one of
 * the files language-0, language-1 and so on or, from MADE_UP on, one that the input itself describes, so that words
 * get meanings, values and customs that no real language combines. */
#include "values.h"
#include "values/words/words.h"

enum { NOW_BYTES = 7, MADE_UP = 128, MOST_LANGUAGES = 32, MOST_ENTRIES = 32 };

static soda_string languages[MOST_LANGUAGES];
static size_t language_count = 1; /* the first is the library's own */

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc;
  (void)argv;
  for (; language_count < MOST_LANGUAGES; language_count++) {
    static char bytes[1 << 16];
    char name[32];
    snprintf(name, sizeof name, "language-%zu", language_count - 1);
    FILE *file = fopen(name, "rb");
    if (!file) break;
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    /* A copy of the exact size, so that a read past its end is found. */
    languages[language_count] = (soda_string){memcpy(malloc(size), bytes, size), size};
  }
  require(language_count > 1);
  return 0;
}

static int compare_entries(const void *one, const void *other) {
  const soda_entry *a = one, *b = other;
  if (a->key != b->key) return a->key < b->key ? -1 : 1;
  return (a->fields > b->fields) - (a->fields < b->fields);
}

/* Takes 3 bytes of customs and order, and then 4 for each entry: a letter to spell it, with its place and whether it
 * joins, a meaning, and a value. The caller frees the result. */
static soda_string make_up_language(size_t entry_count, const uint8_t *data) {
  static const char NAMES[] = "EUR\0foot";
  soda_language head = {(uint16_t)entry_count, sizeof NAMES, (uint16_t)(data[0] << 8 | data[1]), data[2] % 5, 8};
  size_t size = soda_language_size(&head);
  char *bytes = malloc(size);
  soda_entry *entries = (soda_entry *)(void *)(bytes + sizeof head);
  for (size_t i = 0; i < entry_count; i++) {
    const uint8_t *given = data + 3 + 4 * i;
    uint64_t hash = soda_spell_on(SODA_SPELLING_START, (uint8_t)('a' + given[0] % 16));
    uint32_t place_and_joins = given[0] >> 5, meaning = given[1] % 128u;
    uint32_t value = (uint32_t)(given[2] << 8 | given[3]) % 32768;
    entries[i] =
        (soda_entry){(uint32_t)hash, (uint32_t)(hash >> 57) << 25 | place_and_joins << 22 | meaning << 15 | value};
  }
  qsort(entries, entry_count, sizeof *entries, compare_entries);
  memcpy(bytes, &head, sizeof head);
  memcpy(entries + entry_count, NAMES, sizeof NAMES);
  return (soda_string){bytes, size};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size <= NOW_BYTES) return 0;
  /* Each field reaches a little past its range. */
  soda_datetime now = {
      (data[0] << 8 | data[1]) % 10002 - 1, data[2] % 14, data[3] % 33, data[4] % 25, data[5] % 61, data[6] % 62};
  uint32_t prefer = data[5] >= 128 ? SODA_PREFER_PAST : SODA_PREFER_FUTURE;
  int is_made_up = data[NOW_BYTES] >= MADE_UP;
  size_t entry_count = data[NOW_BYTES] % MOST_ENTRIES;
  size_t start = NOW_BYTES + 1 + (is_made_up ? 3 + 4 * entry_count : 0);
  if (start > size) return 0;
  soda_string language =
      is_made_up ? make_up_language(entry_count, data + NOW_BYTES + 1) : languages[data[NOW_BYTES] % language_count];

  soda_string text = {(const char *)data + start, size - start};
  require(resolve_every_kind(language, text, data[6] < 250 ? &now : NULL, prefer, 40) || is_made_up);
  if (is_made_up) free((void *)language.bytes);
  return 0;
}
