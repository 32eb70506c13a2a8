/* The functions of lanes.h on single floats. */
#ifndef SODA_ARITHMETIC_H
#define SODA_ARITHMETIC_H

#include <stdint.h>

#include "compiler.h"

/* Stands for minus infinity, and stays finite when a sentence's worth of it is added up. */
#define SODA_IMPOSSIBLE (-1e30f)

/* Both give `b` if either is NaN. */
#define SODA_MAX(a, b) ((a) > (b) ? (a) : (b))
#define SODA_MIN(a, b) ((a) < (b) ? (a) : (b))

/* Its place, from 0. `bits` is not 0. */
SODA_INLINE unsigned soda_lowest_bit(uint32_t bits) {
#ifdef SODA_GNU
  return (unsigned)__builtin_ctz(bits);
#else
  unsigned place = 0;
  while (!(bits >> place & 1))
    place++;
  return place;
#endif
}

#define SODA_TARGET
#include "lanes.h"
#include "lanes_end.h"

#endif
