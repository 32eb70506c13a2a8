#include "kernels.h"

#define SODA_TARGET
#include "kernels_elementwise.h"

static void multiply(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count, const float *start,
                     float *out) {
  for (; count; count--, in += stride, out += matrix->rows) {
    const int8_t *weights = matrix->weights;
    for (size_t row = 0; row < matrix->rows; row += SODA_ROW_BLOCK) {
      int32_t sums[SODA_ROW_BLOCK] = {0};
      for (const int8_t *x = in; x < in + matrix->columns; x += SODA_COLUMN_BLOCK)
        for (size_t i = 0; i < SODA_ROW_BLOCK; i++, weights += SODA_COLUMN_BLOCK)
          sums[i] += weights[0] * x[0] + weights[1] * x[1] + weights[2] * x[2] + weights[3] * x[3];
      for (size_t i = 0; i < SODA_ROW_BLOCK; i++) out[row + i] = (float)sums[i] * matrix->scale + start[row + i];
    }
  }
}

const soda_kernels soda_portable_kernels = {"portable", multiply, squash, step, attend};
