#include "unicode.h"

#include "../base/compiler.h"
#include "unicode_tables.h"

_Static_assert(SODA_LONGEST_FOLD <= SODA_FOLD_CAPACITY, "a folded character must fit its buffer");

/* RFC 3629: the first byte's leading ones count the bytes, and each later byte is 10xxxxxx. */
size_t soda_utf8_read(const uint8_t *bytes, size_t length, uint32_t *character) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000}; /* by size: a longer form than needed is not UTF-8 */
  uint32_t code = bytes[0];
  if (code < 0x80) {
    *character = code;
    return 1;
  }
  size_t size = code >= 0xF0 ? 4 : code >= 0xE0 ? 3 : 2;
  if (code < 0xC0 || code > 0xF4 || size > length) return 0;
  code &= 0x7Fu >> size;
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | (bytes[i] & 0x3Fu);
  }
  int is_surrogate = code >= 0xD800 && code < 0xE000;
  if (code < smallest[size] || code > 0x10FFFF || is_surrogate) return 0;
  *character = code;
  return size;
}

size_t soda_utf8_write(uint32_t character, uint8_t *bytes) {
  if (character < 0x80) {
    bytes[0] = (uint8_t)character;
    return 1;
  }
  size_t size = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
  for (size_t i = size - 1; i > 0; i--, character >>= 6)
    bytes[i] = (uint8_t)(0x80 | (character & 0x3F));
  bytes[0] = (uint8_t)(0xF00u >> size | character);
  return size;
}

/* A table maps sorted keys to short lists of values, in blocks that are found by their first key. An entry is varints:
 * FIRST_HEAD + ((step from the last key) << 2 | (count - 1, or 3 if the count follows)), then each value as a zigzag
 * step from the last value in the same place of a list. Neighbouring characters are alike, so most steps take one byte.
 * A byte below FIRST_HEAD takes the last entry's steps that many times more, as the letters of an alphabet need. */
enum { FIRST_HEAD = 32 };

typedef struct {
  const uint32_t *keys;
  const uint16_t *offsets;
  const uint8_t *blocks;
  size_t block_count;
} character_table;

#define TABLE(name) \
  ((character_table){name##_keys, name##_offsets, name##_blocks, sizeof name##_keys / sizeof *name##_keys})

static uint32_t read_varint(const uint8_t **cursor) {
  uint32_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    uint32_t byte = *(*cursor)++;
    number |= (byte & 127) << shift;
    if (byte < 128) return number;
  }
}

/* Finds the last entry whose key is at most `wanted`. Gives its number of values, or 0 if there is none. */
static size_t look_up_character(character_table in, uint32_t wanted, uint32_t *key,
                                uint32_t values[SODA_FOLD_CAPACITY]) {
  size_t low = 0, high = in.block_count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (in.keys[middle] <= wanted)
      low = middle;
    else
      high = middle;
  }
  const uint8_t *cursor = in.blocks + in.offsets[low], *end = in.blocks + in.offsets[low + 1];
  size_t count = 0;
  for (size_t i = 0; i < SODA_FOLD_CAPACITY; i++)
    values[i] = 0;
  for (*key = in.keys[low]; cursor < end;) {
    uint32_t head = read_varint(&cursor) - FIRST_HEAD, turns = 1, taken = 0;
    if (*key + (head >> 2) > wanted) break;
    count = (head & 3) == 3 ? read_varint(&cursor) : (head & 3) + 1;
    uint32_t steps[SODA_FOLD_CAPACITY];
    SODA_COMPACT
    for (size_t i = 0; i < count; i++)
      steps[i] = read_varint(&cursor);
    while (cursor < end && *cursor < FIRST_HEAD)
      turns += *cursor++;
    SODA_COMPACT
    for (; taken < turns && *key + (head >> 2) <= wanted; taken++)
      *key += head >> 2;
    SODA_COMPACT
    for (size_t i = 0; i < count; i++)
      values[i] += taken * ((steps[i] >> 1) ^ (0u - (steps[i] & 1)));
    if (taken < turns) break;
  }
  return count;
}

/* The combining class << 3 | the role. */
static uint32_t properties_of(uint32_t character) {
  if (character < 128) return ascii_roles[character];
  uint32_t key, values[SODA_FOLD_CAPACITY];
  look_up_character(TABLE(property), character, &key, values);
  return values[0];
}

soda_role soda_character_role(uint32_t character) { return (soda_role)(properties_of(character) & 7); }

uint32_t soda_combining_class(uint32_t character) { return properties_of(character) >> 3; }

/* The Unicode Standard, section 3.12: the syllables count through every initial, vowel and final, of which 0 is none.
 */
enum {
  FIRST_SYLLABLE = 0xAC00,
  LAST_SYLLABLE = 0xD7A3,
  FIRST_INITIAL = 0x1100,
  FIRST_VOWEL = 0x1161,
  NO_FINAL = 0x11A7
};
enum { HANGUL_VOWELS = 21, HANGUL_FINALS = 28 };

static size_t decompose_hangul(uint32_t character, uint32_t *parts) {
  uint32_t syllable = character - FIRST_SYLLABLE;
  parts[0] = FIRST_INITIAL + syllable / HANGUL_FINALS / HANGUL_VOWELS;
  parts[1] = FIRST_VOWEL + syllable / HANGUL_FINALS % HANGUL_VOWELS;
  parts[2] = NO_FINAL + syllable % HANGUL_FINALS;
  return parts[2] == NO_FINAL ? 2 : 3;
}

size_t soda_fold_character(uint32_t character, uint32_t folded[SODA_FOLD_CAPACITY]) {
  if (character >= FIRST_SYLLABLE && character <= LAST_SYLLABLE) return decompose_hangul(character, folded);
  if (character >= 128) {
    uint32_t key;
    size_t count = look_up_character(TABLE(fold), character, &key, folded);
    if (count && key == character) return count;
  }
  folded[0] = character >= 'A' && character <= 'Z' ? character + 32 : character;
  return 1;
}
