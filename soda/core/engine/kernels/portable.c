/* Plain C, which states what every other set of kernels must give. */
#include "kernels.h"

#ifdef SODA_HAS_PORTABLE
#define SODA_SET portable
#include "begin.h"
#define SODA_TARGET
#include "floats.h"

#if UINTPTR_MAX > 0xFFFFFFFFu || defined(__SSE2__) || defined(_M_IX86)
/* Such a processor has vectors of some kind, and compilers use them best for a dot product of 16-bit numbers. So a
 * stretch of weights is first turned into plain rows of those, which all the input vectors share. */
enum { STRETCH = 64, ROWS_AT_ONCE = 4 };

/* From `columns` of a block, at most STRETCH. The rest of each row is left as it is. */
static void widen_rows(const int8_t *weights, size_t columns, int16_t rows[SODA_ROW_BLOCK][STRETCH]) {
  for (size_t column = 0; column < columns; column += SODA_COLUMN_BLOCK) {
    int16_t wide[SODA_ROW_BLOCK * SODA_COLUMN_BLOCK];
    for (size_t i = 0; i < SODA_ROW_BLOCK * SODA_COLUMN_BLOCK; i++)
      wide[i] = weights[column * SODA_ROW_BLOCK + i];
    SODA_UNROLLED
    for (size_t row = 0; row < SODA_ROW_BLOCK; row++)
      SODA_COPY(&rows[row][column], wide + row * SODA_COLUMN_BLOCK, SODA_COLUMN_BLOCK * sizeof *wide);
  }
}

SODA_APART void add_dot_products(int16_t rows[SODA_ROW_BLOCK][STRETCH], const int8_t *in, size_t columns,
                                 int32_t *sums) {
  int8_t padded[STRETCH];
  if (columns < STRETCH) {
    SODA_FILL(padded, 0, STRETCH);
    in = SODA_COPY(padded, in, columns);
  }
  int16_t x[STRETCH];
  for (size_t i = 0; i < STRETCH; i++)
    x[i] = in[i];
  for (size_t row = 0; row < SODA_ROW_BLOCK; row += ROWS_AT_ONCE) {
    int32_t first = 0, second = 0, third = 0, fourth = 0;
#ifdef __clang__
#pragma clang loop vectorize_width(16) interleave(disable) unroll(disable) /* left alone, it takes only four */
#endif
    for (size_t i = 0; i < STRETCH; i++) {
      first += rows[row][i] * x[i];
      second += rows[row + 1][i] * x[i];
      third += rows[row + 2][i] * x[i];
      fourth += rows[row + 3][i] * x[i];
    }
    sums[row] += first;
    sums[row + 1] += second;
    sums[row + 2] += third;
    sums[row + 3] += fourth;
  }
}

static void multiply(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count, const float *start,
                     float *out) {
  int16_t rows[SODA_ROW_BLOCK][STRETCH] = {{0}};
  for (size_t row = 0; row < matrix->rows; row += SODA_ROW_BLOCK) {
    int32_t sums[SODA_BATCH][SODA_ROW_BLOCK];
    SODA_FILL(sums, 0, count * sizeof *sums);
    for (size_t first = 0; first < matrix->columns; first += STRETCH) {
      size_t columns = SODA_MIN(matrix->columns - first, STRETCH);
      widen_rows(matrix->weights + row * matrix->columns + first * SODA_ROW_BLOCK, columns, rows);
      for (size_t v = 0; v < count; v++)
        add_dot_products(rows, in + v * stride + first, columns, sums[v]);
    }
    for (size_t v = 0; v < count; v++)
      for (size_t i = 0; i < SODA_ROW_BLOCK; i++)
        out[v * matrix->rows + row + i] = (float)sums[v][i] * matrix->scale + start[row + i];
  }
}
#else
static void multiply(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count, const float *start,
                     float *out) {
  for (size_t v = 0; v < count; v++, out += matrix->rows) {
    const int8_t *weights = matrix->weights, *vector = in + v * stride;
    for (size_t row = 0; row < matrix->rows; row += SODA_ROW_BLOCK) {
      int32_t sums[SODA_ROW_BLOCK] = {0};
      for (const int8_t *x = vector; x < vector + matrix->columns; x += SODA_COLUMN_BLOCK)
        for (size_t i = 0; i < SODA_ROW_BLOCK; i++, weights += SODA_COLUMN_BLOCK)
          sums[i] += weights[0] * x[0] + weights[1] * x[1] + weights[2] * x[2] + weights[3] * x[3];
      for (size_t i = 0; i < SODA_ROW_BLOCK; i++)
        out[row + i] = (float)sums[i] * matrix->scale + start[row + i];
    }
  }
}
#endif

const soda_float_kernels soda_portable_floats = SODA_FLOAT_KERNELS;
const soda_kernels soda_portable_kernels = {"portable", multiply, &soda_portable_floats};

#include "end.h"
#endif
