/* What the kernels for dotprod and for i8mm share. They differ only in how they sum a tile. */
#ifndef SODA_DOTPROD_H
#define SODA_DOTPROD_H

#include <arm_neon.h>

#include "kernels.h"

/* The Android library is tuned for big cores, which makes it smaller. Little ones need loops in their own order. */
#if defined(__clang__) && defined(__ANDROID__)
#define SODA_FOR_ARM(feature) SODA_FOR_TARGET(feature ",tune=generic")
#elif defined(__clang__)
#define SODA_FOR_ARM(feature) SODA_FOR_TARGET(feature)
#else
#define SODA_FOR_ARM(feature) SODA_FOR_TARGET("arch=armv8.2-a+" feature)
#endif

/* A tile is a block of 16 rows by this many vectors. Each turn of its loop takes this many columns. */
enum { SODA_ARM_TILE = 4, SODA_ARM_TURN = 16 };

/* Fills `sums` [SODA_ARM_TILE] with the products of the first `turns` turns, of which there is at least one. */
typedef void soda_sum_tile(const int8_t *weights, const int8_t *in, size_t stride, size_t turns, int32x4x4_t *sums);

/* The `multiply` of soda_kernels. The vectors that fill no tile are summed with dotprod. */
void soda_multiply_by_tiles(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count,
                            const float *start, float *out, soda_sum_tile *sum_tile);

/* 16 rows by 4 columns. */
SODA_INLINE int8x16x4_t soda_next_weights(const int8_t **weights) {
  int8x16x4_t block = vld1q_s8_x4(*weights);
  *weights += sizeof block;
  /* Or clang works each address out, though the load can move it on for nothing. */
  __asm__ volatile("" : "+r"(*weights));
  return block;
}

#endif
