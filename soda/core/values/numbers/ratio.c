#include "ratio.h"

#ifndef SODA_NO_RESOLVE
#define CEILING (UINT64_C(1) << 62)

static uint64_t capped(uint64_t number) { return number < CEILING ? number : CEILING; }

uint64_t soda_capped_product(uint64_t a, uint64_t b) {
  uint64_t small = a < b ? a : b, large = a < b ? b : a;
  if (small >> 32 || (large >> 32) * small >> 30) return CEILING;
  return capped(((large >> 32) * small << 32) + capped((uint32_t)large * small));
}

void soda_ratio_add(soda_ratio *sum, uint64_t top, uint64_t bottom) {
  sum->top = capped(soda_capped_product(sum->top, bottom) + soda_capped_product(top, sum->bottom));
  sum->bottom = soda_capped_product(sum->bottom, bottom);
}

/* Leaves the quotient in `number`, and gives the remainder. */
static uint64_t divide(uint64_t *number, uint64_t divisor) {
  uint64_t rest = 0;
  for (int bit = 0; bit < 64; bit++) {
    rest = rest << 1 | *number >> 63;
    *number <<= 1;
    if (rest >= divisor) {
      rest -= divisor;
      *number |= 1;
    }
  }
  return rest;
}

static bool overflowed(const soda_ratio *ratio) { return ratio->top >= CEILING || ratio->bottom >= CEILING; }

bool soda_ratio_split(const soda_ratio *ratio, uint32_t size, int32_t *count, int32_t *rest) {
  uint64_t whole = ratio->top;
  if (overflowed(ratio) || divide(&whole, ratio->bottom)) return false;
  *rest = (int32_t)divide(&whole, size);
  if (whole > 100000000) return false;
  *count = (int32_t)whole;
  return true;
}

bool soda_ratio_to_double(const soda_ratio *ratio, bool negative, double *number) {
  uint64_t top = ratio->top, bottom = ratio->bottom;
  if (overflowed(ratio) || top >= soda_capped_product(bottom, UINT64_C(1000000000000000))) return false;
  union {
    uint64_t bits;
    double number;
  } result = {0};
  if (top) {
    uint64_t exponent = 1023, mantissa = 0;
    for (; top < bottom; top <<= 1)
      exponent--;
    for (; top >= bottom << 1; bottom <<= 1)
      exponent++;
    for (int bit = 0; bit < 53; bit++) {
      mantissa = mantissa << 1 | (top >= bottom);
      top = (top >= bottom ? top - bottom : top) << 1;
    }
    mantissa += top > bottom || (top == bottom && mantissa & 1);
    /* The mantissa's leading 1, and any carry from rounding, add to the exponent. */
    result.bits = (uint64_t)negative << 63 | (((exponent - 1) << 52) + mantissa);
  }
  *number = result.number;
  return true;
}
#endif
