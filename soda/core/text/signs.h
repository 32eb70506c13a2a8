/* Bits as the network's inputs. */
#ifndef SODA_SIGNS_H
#define SODA_SIGNS_H

#include <stddef.h>
#include <stdint.h>

#include "../base/compiler.h"

/* Spreads the bits of `bytes`, lowest first, into `count` bytes: `one` for a set bit, and -`one` for a clear one.
 * It works on the 8 bytes of a 64-bit number at once. */
SODA_SHARED void soda_write_signs(const uint8_t *bytes, size_t count, int8_t one, int8_t *out) {
  const uint64_t each_byte = 0x0101010101010101u;
  const uint64_t own_bit = 0x8040201008040201u; /* bit i of byte i */
  const uint64_t all_minus = each_byte * (uint8_t)-one;
  const uint64_t flip = (uint8_t)(one ^ -one);
  SODA_COMPACT
  for (const uint8_t *end = bytes + count / 8; bytes < end; bytes++, out += 8) {
    uint64_t spread = (*bytes * each_byte) & own_bit;
    /* Adding 0x7F carries into the top bit of each byte that is not 0. */
    uint64_t is_set = (spread + 0x7F * each_byte) >> 7 & each_byte;
    uint64_t signs = all_minus ^ is_set * flip;
    SODA_COPY(out, &signs, 8);
  }
  SODA_COMPACT
  for (size_t i = 0; i < count % 8; i++)
    out[i] = (int8_t)(*bytes >> i & 1 ? one : -one);
}

#endif
