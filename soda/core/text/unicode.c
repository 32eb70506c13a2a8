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

SODA_BEGIN_SMALL

/* Both tables are in blocks. A key has its block's first character, above `offset_bits` that tell where the block is.
 * Gives the key of the block to look in. */
SODA_APART uint32_t find_block(const uint32_t *keys, size_t count, int offset_bits, uint32_t character) {
  size_t low = 0, high = count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (keys[middle] >> offset_bits <= character)
      low = middle;
    else
      high = middle;
  }
  return keys[low];
}

SODA_END_SMALL

/* ---- Properties ---- */

static uint32_t read_varint(const uint8_t **cursor) {
  uint32_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    uint32_t byte = *(*cursor)++;
    number |= (byte & 127) << shift;
    if (byte < 128) return number;
  }
}

/* The combining class << 3 | the role, of a character beyond ASCII. Each run of like characters is a varint of
 * its length << 4 | HAS_CLASS | its role, and then a byte of its class if it has one. */
SODA_APART uint32_t properties_of(uint32_t character) {
  enum { HAS_CLASS = 8 };
  uint32_t block =
      find_block(property_keys, sizeof property_keys / sizeof *property_keys, PROPERTY_OFFSET_BITS, character);
  const uint8_t *cursor = property_blocks + block % (1u << PROPERTY_OFFSET_BITS);
  for (uint32_t end = block >> PROPERTY_OFFSET_BITS;;) {
    uint32_t run = read_varint(&cursor);
    uint32_t combining_class = run & HAS_CLASS ? *cursor++ : 0;
    end += run >> 4;
    if (end > character) return combining_class << 3 | (run & 7);
  }
}

soda_role soda_character_role(uint32_t character) {
  return (soda_role)(character < 128 ? ascii_roles[character] : properties_of(character) & 7);
}

uint32_t soda_combining_class(uint32_t character) { return character < 128 ? 0 : properties_of(character) >> 3; }

/* ---- Folding ---- */

SODA_BEGIN_SMALL

/* The next 25 bits or more, from bit `at` of the table. */
static uint32_t fold_bits(size_t at) {
  uint32_t bits;
  SODA_COPY(&bits, fold_blocks + at / 8, sizeof bits);
  return bits >> at % 8;
}

/* The exponential Golomb code: zeros and a one, then a number with as many bits as there were zeros, and `order` more.
 */
SODA_APART uint32_t read_golomb(size_t *at, uint32_t order) {
  uint32_t width = order;
  for (uint32_t bits = fold_bits(*at); !(bits & 1); bits >>= 1)
    width++;
  size_t first = *at + width - order + 1;
  *at = first + width;
  return (fold_bits(first) & ((1u << width) - 1)) + (1u << width) - (1u << order);
}

/* Gives the number of parts that `character` folds to, or 0 if it stays as it is.
 *
 * Neighbours fold alike, so an entry holds only steps from the entry before, as Golomb codes. It starts with a head:
 *
 *   NEXT_CHARACTER   the next character, with as many parts
 *   REPEAT           the last entry's steps again, as an alphabet needs. How often, less 1, follows.
 *   any other        the character's step, plus 1. The number of parts, less 1, follows.
 *
 * Each part is then a zigzag step from the last part in the same place. A block starts with a byte of two orders, for
 * first parts and for later ones, and ends with the head that steps to the next block. */
static size_t look_up_fold(uint32_t character, uint32_t parts[SODA_FOLD_CAPACITY]) {
  enum { NEXT_CHARACTER, REPEAT };
  uint32_t block = find_block(fold_keys, sizeof fold_keys / sizeof *fold_keys, FOLD_OFFSET_BITS, character);
  size_t offset = block % (1u << FOLD_OFFSET_BITS);
  uint32_t orders = fold_blocks[offset];
  size_t at = 8 * (offset + 1), count = 1;
  uint32_t key = (block >> FOLD_OFFSET_BITS) - 1, key_step = 1, steps[SODA_FOLD_CAPACITY] = {0};
  SODA_COPY(parts, steps, sizeof steps);
  for (;;) {
    uint32_t head = read_golomb(&at, 0), turns = 1, taken = 0;
    if (head == REPEAT) {
      turns += read_golomb(&at, 0);
    } else {
      key_step = head == NEXT_CHARACTER ? 1 : head - 1;
      if (key + key_step > character) return 0;
      if (head != NEXT_CHARACTER) count = read_golomb(&at, 0) + 1;
      SODA_COMPACT
      for (size_t i = 0; i < count; i++)
        steps[i] = read_golomb(&at, i ? orders >> 4 : orders & 15);
    }
    SODA_COMPACT
    for (; taken < turns && key + key_step <= character; taken++)
      key += key_step;
    SODA_COMPACT
    for (size_t i = 0; i < count; i++)
      parts[i] += taken * ((steps[i] >> 1) ^ (0u - (steps[i] & 1)));
    if (key == character) return count;
    if (taken < turns) return 0;
  }
}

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
  size_t count = character < 128 ? 0 : look_up_fold(character, folded);
  if (count) return count;
  folded[0] = character >= 'A' && character <= 'Z' ? character + 32 : character;
  return 1;
}

SODA_END_SMALL
