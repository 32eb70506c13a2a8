/* 64-bit Arm with i8mm, whose one instruction multiplies 2 vectors by 2 rows over 8 columns: Cortex-A510, A710 and X2
 * on. The weights lie in fours, and must first be zipped into eights, which pays only for a whole tile of vectors. */
#include "kernels.h"

#ifdef SODA_HAS_I8MM
#include "dotprod.h"

#ifdef __ARM_FEATURE_MATMUL_INT8
#define SODA_TARGET
#else
#define SODA_TARGET SODA_FOR_ARM("i8mm")
#endif

/* For four rows: the squares of [2 vectors, 2 rows], by the pair of vectors and then by the pair of rows. */
typedef struct {
  int32x4_t of[2][2];
} four_squares;

/* The low halves of two registers, or their high halves. */
SODA_INLINE int64x2_t join_halves(int64x2_t a, int64x2_t b, size_t is_high) {
  return is_high ? vzip2q_s64(a, b) : vzip1q_s64(a, b);
}

/* `first` and `next` are four columns each, of four rows. A pair is eight columns of two vectors.
 * With intrinsics, clang does all the zips first, and runs out of registers. */
SODA_TARGET SODA_INLINE void add_to_squares(four_squares *squares, int8x16_t first, int8x16_t next,
                                            const int64x2_t pairs[2]) {
  int8x16_t rows;
  __asm__ volatile(
      "zip1 %4.4s, %5.4s, %6.4s\n"
      "smmla %0.4s, %7.16b, %4.16b\n"
      "smmla %1.4s, %8.16b, %4.16b\n"
      "zip2 %4.4s, %5.4s, %6.4s\n"
      "smmla %2.4s, %7.16b, %4.16b\n"
      "smmla %3.4s, %8.16b, %4.16b"
      : "+w"(squares->of[0][0]), "+w"(squares->of[1][0]), "+w"(squares->of[0][1]), "+w"(squares->of[1][1]), "=&w"(rows)
      : "w"(first), "w"(next), "w"(pairs[0]), "w"(pairs[1]));
}

SODA_TARGET static void i8mm_sum_tile(const int8_t *weights, const int8_t *in, size_t stride, size_t turns,
                                      int32x4x4_t *sums) {
  four_squares squares[4] = {0};
  SODA_COMPACT
  do {
    int64x2_t inputs[SODA_ARM_TILE];
    SODA_UNROLLED
    for (size_t v = 0; v < SODA_ARM_TILE; v++)
      inputs[v] = vreinterpretq_s64_s8(vld1q_s8(in + v * stride));
    SODA_UNROLLED
    for (size_t half = 0; half < 2; half++) {
      int64x2_t pairs[2] = {join_halves(inputs[0], inputs[1], half), join_halves(inputs[2], inputs[3], half)};
      int8x16x4_t first = soda_next_weights(&weights), next = soda_next_weights(&weights);
      SODA_UNROLLED
      for (size_t i = 0; i < 4; i++)
        add_to_squares(&squares[i], first.val[i], next.val[i], pairs);
    }
    in += SODA_ARM_TURN;
  } while (--turns);
  SODA_UNROLLED
  for (size_t v = 0; v < SODA_ARM_TILE; v++) {
    SODA_UNROLLED
    for (size_t i = 0; i < 4; i++) {
      const int32x4_t *own = squares[i].of[v / 2];
      int64x2_t joined = join_halves(vreinterpretq_s64_s32(own[0]), vreinterpretq_s64_s32(own[1]), v % 2);
      sums[v].val[i] = vreinterpretq_s32_s64(joined);
    }
  }
}

static void i8mm_multiply(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count, const float *start,
                          float *out) {
  soda_multiply_by_tiles(matrix, in, stride, count, start, out, i8mm_sum_tile);
}

const soda_kernels soda_i8mm_kernels = {"neon-i8mm", i8mm_multiply, &soda_neon_floats};

#undef SODA_TARGET
#endif
