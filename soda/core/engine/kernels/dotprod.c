/* 64-bit Arm with dotprod, whose one instruction does 16 multiply-adds: Cortex-A55 and A75 on, and Apple's A13 on.
 *
 * The instruction takes its four inputs from any lane of a register, so one load serves 16 columns. multiply.h cannot
 * say that. */
#include "kernels.h"

#ifdef SODA_HAS_DOTPROD
#include "dotprod.h"

#ifdef __ARM_FEATURE_DOTPROD
#define SODA_TARGET
#else
#define SODA_TARGET SODA_FOR_ARM("dotprod")
#endif

/* Like a soda_sum_tile, for a number of `vectors` that is a constant wherever this is inlined. */
SODA_TARGET SODA_INLINE void sum_vectors(const int8_t *weights, const int8_t *in, size_t stride, size_t turns,
                                         size_t vectors, int32x4x4_t *found) {
  int32x4x4_t sums[SODA_ARM_TILE] = {0};
  SODA_COMPACT
  for (; turns; turns--, in += SODA_ARM_TURN) {
    int8x16_t inputs[SODA_ARM_TILE];
    SODA_UNROLLED
    for (size_t v = 0; v < vectors; v++)
      inputs[v] = vld1q_s8(in + v * stride);
    /* A macro, because the lane must be a constant before anything is inlined. */
#define ADD_LANE(lane)                                                                                         \
  {                                                                                                            \
    int8x16x4_t block = soda_next_weights(&weights);                                                           \
    SODA_UNROLLED                                                                                              \
    for (size_t i = 0; i < 4 * vectors; i++)                                                                   \
      sums[i / 4].val[i % 4] = vdotq_laneq_s32(sums[i / 4].val[i % 4], block.val[i % 4], inputs[i / 4], lane); \
  }
    ADD_LANE(0)
    ADD_LANE(1)
    ADD_LANE(2)
    ADD_LANE(3)
#undef ADD_LANE
  }
  SODA_UNROLLED
  for (size_t v = 0; v < vectors; v++)
    found[v] = sums[v];
}

SODA_TARGET static void dotprod_sum_tile(const int8_t *weights, const int8_t *in, size_t stride, size_t turns,
                                         int32x4x4_t *sums) {
  if (!turns) __builtin_unreachable();
  sum_vectors(weights, in, stride, turns, SODA_ARM_TILE, sums);
}

/* Adds to one vector's sums the columns that fill no turn. */
SODA_TARGET SODA_INLINE int32x4x4_t add_last_columns(int32x4x4_t sums, const int8_t *weights, const int8_t *in,
                                                     size_t columns) {
  SODA_COMPACT
  for (size_t column = columns - columns % SODA_ARM_TURN; column < columns; column += SODA_COLUMN_BLOCK) {
    int8x16x4_t block = vld1q_s8_x4(weights + column * SODA_ROW_BLOCK);
    int32_t four;
    SODA_COPY(&four, in + column, sizeof four);
    SODA_UNROLLED
    for (size_t i = 0; i < 4; i++)
      sums.val[i] = vdotq_s32(sums.val[i], block.val[i], vreinterpretq_s8_s32(vdupq_n_s32(four)));
  }
  return sums;
}

SODA_INLINE void store_vector(float *out, int32x4x4_t sums, float scale, float32x4x4_t start) {
  SODA_UNROLLED
  for (size_t i = 0; i < 4; i++)
    vst1q_f32(out + 4 * i, vaddq_f32(vmulq_n_f32(vcvtq_f32_s32(sums.val[i]), scale), start.val[i]));
}

SODA_TARGET void soda_multiply_by_tiles(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count,
                                        const float *start, float *out, soda_sum_tile *sum_tile) {
  const size_t rows = matrix->rows, columns = matrix->columns, turns = columns / SODA_ARM_TURN;
  const float scale = matrix->scale;
  for (; turns && count >= SODA_ARM_TILE; count -= SODA_ARM_TILE) {
    const int8_t *weights = matrix->weights;
    SODA_COMPACT
    for (size_t row = 0; row < rows; row += SODA_ROW_BLOCK, weights += SODA_ROW_BLOCK * columns) {
      int32x4x4_t sums[SODA_ARM_TILE];
      sum_tile(weights, in, stride, turns, sums);
      SODA_COMPACT
      for (size_t v = 0; columns % SODA_ARM_TURN && v < SODA_ARM_TILE; v++)
        sums[v] = add_last_columns(sums[v], weights, in + v * stride, columns);
      float32x4x4_t block_start = vld1q_f32_x4(start + row);
      SODA_COMPACT
      for (size_t v = 0; v < SODA_ARM_TILE; v++)
        store_vector(out + v * rows + row, sums[v], scale, block_start);
    }
    in += SODA_ARM_TILE * stride;
    out += SODA_ARM_TILE * rows;
  }
  /* A lone vector, as at each step of an LSTM, has too little to do to pay for a trip through memory. */
  for (; count; count--, in += stride, out += rows) {
    const int8_t *weights = matrix->weights;
    SODA_COMPACT
    for (size_t row = 0; row < rows; row += SODA_ROW_BLOCK, weights += SODA_ROW_BLOCK * columns) {
      int32x4x4_t sums;
      sum_vectors(weights, in, 0, turns, 1, &sums);
      store_vector(out + row, add_last_columns(sums, weights, in, columns), scale, vld1q_f32_x4(start + row));
    }
  }
}

static void dotprod_multiply(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count,
                             const float *start, float *out) {
  soda_multiply_by_tiles(matrix, in, stride, count, start, out, dotprod_sum_tile);
}

const soda_kernels soda_dotprod_kernels = {"neon-dotprod", dotprod_multiply, &soda_neon_floats};

#undef SODA_TARGET
#endif
