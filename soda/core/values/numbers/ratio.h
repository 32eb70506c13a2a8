/* Exact fractions, so that 1.1 hours is 3960 seconds and every processor gives the same bits. No operation needs
 * floating point or a 64-bit division, which small processors get from a compiler's library. */
#ifndef SODA_RESOLVE_RATIO_H
#define SODA_RESOLVE_RATIO_H

#include <stdbool.h>
#include <stdint.h>

/* Never negative, and `bottom` is never 0. A part that overflows stays at a ceiling, which the last two refuse. */
typedef struct {
  uint64_t top, bottom;
} soda_ratio;

uint64_t soda_capped_product(uint64_t a, uint64_t b);
void soda_ratio_add(soda_ratio *sum, uint64_t top, uint64_t bottom);

/* Gives false unless the ratio is a whole number of `size`s and `rest`, with at most 10^8 of the former. */
bool soda_ratio_split(const soda_ratio *ratio, uint32_t size, int32_t *count, int32_t *rest);
/* The nearest double. Gives false from 10^15 on, where that could lose digits. */
bool soda_ratio_to_double(const soda_ratio *ratio, bool negative, double *number);

#endif
