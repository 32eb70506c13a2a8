#include "kernels.h"

#ifdef SODA_HAS_AVX2
#include <immintrin.h>

#define SODA_TARGET __attribute__((target("avx2")))
#include "kernels_elementwise.h"

enum { MOST_VECTORS = 4 };

/* 16 rows by `count` vectors. maddubs wants one side unsigned, so the weights' signs move to the input; with both in
 * +-127 its 16-bit pair sums cannot saturate. */
SODA_TARGET SODA_INLINE void multiply_block(const soda_matrix *matrix, const int8_t *weights, const int8_t *in,
                                            size_t stride, size_t count, const float *start, float *out) {
  const __m256i ones = _mm256_set1_epi16(1);
  __m256i sums[MOST_VECTORS][2];
  for (size_t v = 0; v < count; v++) sums[v][0] = sums[v][1] = _mm256_setzero_si256();
  for (size_t column = 0; column < matrix->columns; column += SODA_COLUMN_BLOCK, weights += 64) {
    __m256i w[2] = {_mm256_loadu_si256((const void *)weights), _mm256_loadu_si256((const void *)(weights + 32))};
    for (size_t v = 0; v < count; v++) {
      __m256i x = _mm256_broadcastd_epi32(_mm_loadu_si32(in + v * stride + column));
      for (size_t half = 0; half < 2; half++) {
        __m256i pairs = _mm256_maddubs_epi16(_mm256_abs_epi8(w[half]), _mm256_sign_epi8(x, w[half]));
        sums[v][half] = _mm256_add_epi32(sums[v][half], _mm256_madd_epi16(pairs, ones));
      }
    }
  }
  for (size_t v = 0; v < count; v++)
    for (size_t half = 0; half < 2; half++) {
      __m256 scaled = _mm256_mul_ps(_mm256_cvtepi32_ps(sums[v][half]), _mm256_set1_ps(matrix->scale));
      _mm256_storeu_ps(out + v * matrix->rows + 8 * half, _mm256_add_ps(scaled, _mm256_loadu_ps(start + 8 * half)));
    }
}

SODA_TARGET static void multiply(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count,
                                 const float *start, float *out) {
  for (size_t row = 0; row < matrix->rows; row += SODA_ROW_BLOCK) {
    const int8_t *weights = matrix->weights + row * matrix->columns;
    size_t v = 0;
    for (; v + MOST_VECTORS <= count; v += MOST_VECTORS)
      multiply_block(matrix, weights, in + v * stride, stride, MOST_VECTORS, start + row, out + v * matrix->rows + row);
    for (; v < count; v++)
      multiply_block(matrix, weights, in + v * stride, stride, 1, start + row, out + v * matrix->rows + row);
  }
}

const soda_kernels soda_avx2_kernels = {"avx2", multiply, squash, step, attend};
#endif
