#include "projection.h"

#include "../base/hash.h"
#include "signs.h"

/* docs/file-formats.md fixes these: the whole word's seed, which no block's n-grams have, and the marks around a word.
 */
enum { LONGEST_NGRAM = 5, WORD_SEED = 256, WORD_START = 2, WORD_END = 3 };

/* The bits of a count of votes. The longest word has fewer than 2^9 n-grams. */
enum { MOST_PLANES = 9 };

/* A word in UTF-8 between its two boundary marks. */
typedef struct {
  size_t length; /* characters, with the marks */
  uint16_t starts[SODA_LONGEST_WORD + 3];
  uint8_t bytes[4 * SODA_LONGEST_WORD + 2 + 8]; /* read 8 at a time */
} spelled_word;

SODA_APART void spell(const soda_word *word, spelled_word *out) {
  size_t size = 1;
  out->starts[0] = 0;
  out->bytes[0] = WORD_START;
  for (size_t i = 0; i < word->length; i++) {
    out->starts[i + 1] = (uint16_t)size;
    if (word->characters[i] < 0x80)
      out->bytes[size++] = (uint8_t)word->characters[i];
    else
      size += soda_utf8_write(word->characters[i], out->bytes + size);
  }
  out->length = word->length + 2;
  out->bytes[size] = WORD_END;
  out->starts[out->length - 1] = (uint16_t)size;
  out->starts[out->length] = (uint16_t)(size + 1);
}

/* Not inlined, because it is rare. */
SODA_APART soda_hash hash_bytes(const uint8_t *bytes, size_t size, uint32_t seed) {
  return soda_murmur(bytes, size, seed);
}

/* The first `count` of 8 bytes, for a `count` from 1 to 8. */
static uint64_t first_bytes(const uint8_t *bytes, size_t count) {
  return soda_read_64(bytes) & ~(uint64_t)0 >> (64 - 8 * count);
}

/* Nearly every n-gram fits 8 bytes, and then needs no loop. */
SODA_INLINE soda_hash hash_range(const spelled_word *word, size_t first, size_t count, uint32_t seed) {
  const uint8_t *bytes = word->bytes + word->starts[first];
  size_t size = (size_t)(word->starts[first + count] - word->starts[first]);
  if (size - 1 >= 8) return hash_bytes(bytes, size, seed);
  return soda_murmur_end(seed ^ soda_scramble_low(first_bytes(bytes, size)), seed, size);
}

/* Adds 128 pairs of bits and their carries at once. */
SODA_INLINE soda_hash add_bits(soda_hash a, soda_hash b, soda_hash *carry) {
  soda_hash odd = {a.low ^ b.low, a.high ^ b.high};
  soda_hash sum = {odd.low ^ carry->low, odd.high ^ carry->high};
  *carry = (soda_hash){(a.low & b.low) | (odd.low & carry->low), (a.high & b.high) | (odd.high & carry->high)};
  return sum;
}

/* The majority of the n-grams' hashes in each of 128 places, with `ties` where there is none.
 * The 128 counters lie across bit planes. They start so that the top plane turns on at one vote more than half. */
static soda_hash vote(const spelled_word *word, uint32_t seed, soda_hash ties) {
  const soda_hash none = {0, 0};
  size_t ngrams = word->length - 2; /* the single characters */
  SODA_COMPACT
  for (size_t n = 2; n <= LONGEST_NGRAM && n <= word->length; n++)
    ngrams += word->length - n + 1;
  size_t top = 2; /* the plane of the counters' highest bit */
  while ((size_t)1 << top <= ngrams / 2)
    top++;
  size_t start = ((size_t)1 << top) - (ngrams / 2 + 1);
  soda_hash planes[MOST_PLANES];
  SODA_COMPACT
  for (size_t p = 0; p <= top; p++)
    planes[p].low = planes[p].high = 0 - (uint64_t)(start >> p & 1);

  for (size_t first = 0; first + 1 < word->length; first++) {
    soda_hash hashes[LONGEST_NGRAM];
    SODA_UNROLLED_FOR_SPEED
    for (size_t n = 1; n <= LONGEST_NGRAM; n++) {
      int is_ngram = first + n <= word->length && first + n > 1; /* a mark alone says nothing */
      hashes[n - 1] = is_ngram ? hash_range(word, first, n, seed) : none;
    }
    /* Five votes make up to three twos, and those up to two fours. */
    planes[0] = add_bits(planes[0], hashes[0], &hashes[1]);
    planes[0] = add_bits(planes[0], hashes[2], &hashes[3]);
    planes[0] = add_bits(planes[0], none, &hashes[4]);
    planes[1] = add_bits(planes[1], hashes[1], &hashes[3]);
    planes[1] = add_bits(planes[1], none, &hashes[4]);
    planes[2] = add_bits(planes[2], hashes[3], &hashes[4]);
    SODA_COMPACT
    for (size_t p = 3; p <= top; p++)
      planes[p] = add_bits(planes[p], none, &hashes[4]);
  }
  if (ngrams % 2) return planes[top];
  /* A tie leaves a counter one short of the top plane, with every lower bit set. */
  SODA_COMPACT
  for (size_t p = 0; p < top; p++)
    ties = (soda_hash){ties.low & planes[p].low, ties.high & planes[p].high};
  return (soda_hash){planes[top].low | ties.low, planes[top].high | ties.high};
}

/* A mask of those of the first `count` bits that lie in the 64 after `skipped`. */
static uint64_t first_bits(size_t count, size_t skipped) {
  if (count <= skipped) return 0;
  return count - skipped >= 64 ? ~(uint64_t)0 : ((uint64_t)1 << (count - skipped)) - 1;
}

/* For the few hashes that a word needs besides those of its n-grams. */
SODA_APART soda_hash hash_inside(const spelled_word *word, size_t count, uint32_t seed) {
  return hash_bytes(word->bytes + 1, (size_t)(word->starts[1 + count] - 1), seed);
}

static uint64_t key_of(const spelled_word *word) { return hash_inside(word, word->length - 2, WORD_SEED).high; }

uint64_t soda_word_key(const soda_word *word) {
  spelled_word spelled;
  spell(word, &spelled);
  return key_of(&spelled);
}

SODA_BEGIN_SMALL

/* Cuts a word into the longest pieces that the table has, from its start. Gives their count. */
SODA_APART size_t find_pieces(const soda_word_table *table, const spelled_word *word, const uint8_t **codes) {
  size_t count = 0, end = word->length - 1;
  for (size_t first = 1; first < end && count < SODA_MOST_PIECES; count++) {
    size_t length = end - first < SODA_LONGEST_PIECE ? end - first : SODA_LONGEST_PIECE;
    for (; length; length--) {
      size_t size = (size_t)(word->starts[first + length] - word->starts[first]);
      uint64_t key = hash_bytes(word->bytes + word->starts[first], size, WORD_SEED).high;
      codes[count] = soda_word_table_find(table, count ? ~key : key);
      if (codes[count]) break;
    }
    if (!length) break;
    first += length;
  }
  return count;
}

SODA_END_SMALL

static void write_word_bits(const soda_word_table *table, const spelled_word *word, int8_t one, int8_t *out) {
  const uint8_t *codes[SODA_MOST_PIECES];
  codes[0] = soda_word_table_find(table, key_of(word));
  size_t count = codes[0] != NULL;
  if (!count && table->in_pieces) count = find_pieces(table, word, codes);
  soda_word_table_write(table, codes, count, one, out);
}

void soda_project(const soda_word *word, size_t bits, const soda_word_table *table, int8_t one, int8_t *out) {
  spelled_word spelled;
  spell(word, &spelled);
  /* The n-grams' votes make like words alike. The last tenth, from the whole word's hash, tells them apart. */
  size_t ngram_bits = bits * 9 / 10;
  for (size_t done = 0; done < bits; done += 128) {
    uint32_t block = (uint32_t)(done / 128);
    soda_hash signs = hash_inside(&spelled, word->length, WORD_SEED + block);
    if (done < ngram_bits) {
      soda_hash votes = vote(&spelled, block, signs);
      signs.low ^= (signs.low ^ votes.low) & first_bits(ngram_bits, done);
      signs.high ^= (signs.high ^ votes.high) & first_bits(ngram_bits, done + 64);
    }
    soda_write_signs((const uint8_t *)&signs, bits - done < 128 ? bits - done : 128, one, out + done);
  }
  if (table->bits) write_word_bits(table, &spelled, one, out + bits);
}

size_t soda_character_ids(const soda_word *word, size_t width, uint8_t *out) {
  size_t count = word->length < width ? word->length : width;
  size_t head = width - width / 2; /* a longer word gives this many from its start, and the rest from its end */
  SODA_COMPACT
  for (size_t i = 0; i < count; i++) {
    uint32_t character = word->characters[i < head ? i : i + word->length - count];
    out[i] = (uint8_t)(character < 128 ? character : 128 + character % 128);
  }
  SODA_FILL(out + count, 0, width - count);
  return count;
}
