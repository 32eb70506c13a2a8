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

/* With no loop, for a `size` from 1 to 8. Any other gives nonsense. It reads all 8 bytes. */
SODA_INLINE soda_hash hash_short(const uint8_t *bytes, size_t size, uint32_t seed) {
  uint64_t own_bytes = soda_read_64(bytes) & ~(uint64_t)0 >> (0 - 8 * size) % 64;
  return soda_murmur_end(seed ^ soda_scramble_low(own_bytes), seed, size);
}

enum { BALLOTS_AT_ONCE = SODA_LONGEST_WORD + 1 }; /* the most n-grams of one length */

/* Counts the votes of hashes in each of their 128 places. The counters lie across bit planes. */
typedef struct {
  size_t top; /* the plane of the counters' highest bit */
  soda_hash planes[MOST_PLANES];
  soda_hash ballots[BALLOTS_AT_ONCE + 1]; /* not yet counted */
} ballot_box;

/* Each plane takes the ballots two at a time, and passes their carries on as the next plane's ballots. */
SODA_APART void count_ballots(ballot_box *box, size_t count) {
  SODA_COMPACT
  for (size_t p = 0; p <= box->top; p++) {
    soda_hash sum = box->planes[p];
    box->ballots[count] = (soda_hash){0, 0};
    count = (count + 1) / 2;
    SODA_COMPACT
    for (size_t i = 0; i < count; i++) {
      soda_hash a = box->ballots[2 * i], b = box->ballots[2 * i + 1];
      soda_hash odd = {a.low ^ b.low, a.high ^ b.high};
      box->ballots[i] = (soda_hash){(a.low & b.low) | (odd.low & sum.low), (a.high & b.high) | (odd.high & sum.high)};
      sum = (soda_hash){sum.low ^ odd.low, sum.high ^ odd.high};
    }
    box->planes[p] = sum;
  }
}

/* Hashes the `count` n-grams that start from `starts` on. */
SODA_INLINE void hash_ngrams(const spelled_word *word, const uint16_t *starts, size_t count, size_t n, uint32_t seed,
                             soda_hash *out) {
  /* Nearly every n-gram fits 8 bytes. A call for the others would crowd this loop's constants out of the registers. */
  SODA_COMPACT
  for (size_t i = 0; i < count; i++) {
    size_t size = (size_t)(starts[i + n] - starts[i]);
    out[i] = hash_short(word->bytes + starts[i], size, seed);
  }
  if (word->starts[word->length] == word->length) return; /* it is ASCII */
  SODA_COMPACT
  for (size_t i = 0; i < count; i++) {
    size_t size = (size_t)(starts[i + n] - starts[i]);
    if (size > 8) out[i] = hash_bytes(word->bytes + starts[i], size, seed);
  }
}

SODA_APART void cast_ballots(const spelled_word *word, uint32_t seed, ballot_box *box) {
  size_t cast = 0;
  SODA_COMPACT
  for (size_t n = 1; n <= LONGEST_NGRAM && n <= word->length; n++) {
    size_t mark = n == 1; /* which alone says nothing */
    size_t count = word->length + 1 - n - 2 * mark;
    if (cast + count > BALLOTS_AT_ONCE) {
      count_ballots(box, cast);
      cast = 0;
    }
    hash_ngrams(word, word->starts + mark, count, n, seed, box->ballots + cast);
    cast += count;
  }
  count_ballots(box, cast);
}

SODA_BEGIN_SMALL

/* The majority of the n-grams' hashes in each of 128 places, with `ties` where there is none.
 * The counters start so that the top plane turns on at one vote more than half. */
static soda_hash vote(const spelled_word *word, uint32_t seed, soda_hash ties) {
  size_t ngrams = word->length - 2; /* the single characters */
  SODA_COMPACT
  for (size_t n = 2; n <= LONGEST_NGRAM && n <= word->length; n++)
    ngrams += word->length - n + 1;
  size_t top = 2;
  while ((size_t)1 << top <= ngrams / 2)
    top++;
  size_t start = ((size_t)1 << top) - (ngrams / 2 + 1);
  ballot_box box;
  box.top = top;
  soda_hash *planes = box.planes;
  SODA_COMPACT
  for (size_t p = 0; p <= top; p++)
    planes[p].low = planes[p].high = 0 - (uint64_t)(start >> p & 1);
  cast_ballots(word, seed, &box);
  if (ngrams % 2) return planes[top];
  /* A tie leaves a counter one short of the top plane, with every lower bit set. */
  SODA_COMPACT
  for (size_t p = 0; p < top; p++)
    ties = (soda_hash){ties.low & planes[p].low, ties.high & planes[p].high};
  return (soda_hash){planes[top].low | ties.low, planes[top].high | ties.high};
}

SODA_END_SMALL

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
