/* MurmurHash3 (x64, 128 bits), the one hash behind projections, look-ups and the checksum.
 * Every constant is the algorithm's own, by Austin Appleby. The tests compare it with the package mmh3. */
#ifndef SODA_HASH_H
#define SODA_HASH_H

#include <stddef.h>
#include <stdint.h>

#include "compiler.h"

typedef struct {
  uint64_t low, high;
} soda_hash;

static inline uint64_t soda_rotate(uint64_t bits, int by) { return bits << by | bits >> (64 - by); }

static inline uint64_t soda_avalanche(uint64_t bits) {
  bits = (bits ^ bits >> 33) * 0xFF51AFD7ED558CCDu;
  bits = (bits ^ bits >> 33) * 0xC4CEB9FE1A85EC53u;
  return bits ^ bits >> 33;
}

/* At any alignment. */
static inline uint64_t soda_read_64(const uint8_t *bytes) {
  uint64_t bits;
  SODA_COPY(&bits, bytes, 8);
  return bits;
}

static inline uint64_t soda_scramble_low(uint64_t bits) {
  return soda_rotate(bits * 0x87C37B91114253D5u, 31) * 0x4CF5AD432745937Fu;
}

static inline uint64_t soda_scramble_high(uint64_t bits) {
  return soda_rotate(bits * 0x4CF5AD432745937Fu, 33) * 0x87C37B91114253D5u;
}

/* The last steps, once every byte has been mixed in. */
SODA_INLINE soda_hash soda_murmur_end(uint64_t low, uint64_t high, size_t length) {
  high ^= length;
  low = (low ^ length) + high;
  high = soda_avalanche(high + low);
  low = soda_avalanche(low) + high;
  return (soda_hash){low, high + low};
}

static inline soda_hash soda_murmur(const uint8_t *bytes, size_t length, uint32_t seed) {
  uint64_t low = seed, high = seed, tail_low = 0, tail_high = 0;
  size_t left = length;
  for (; left >= 16; left -= 16, bytes += 16) {
    low = (soda_rotate(low ^ soda_scramble_low(soda_read_64(bytes)), 27) + high) * 5 + 0x52DCE729;
    high = (soda_rotate(high ^ soda_scramble_high(soda_read_64(bytes + 8)), 31) + low) * 5 + 0x38495AB5;
  }
  for (; left > 8; left--)
    tail_high = tail_high << 8 | bytes[left - 1];
  for (; left > 0; left--)
    tail_low = tail_low << 8 | bytes[left - 1];
  return soda_murmur_end(low ^ soda_scramble_low(tail_low), high ^ soda_scramble_high(tail_high), length);
}

#endif
