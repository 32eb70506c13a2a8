/* Plain C, which states what every other set of kernels must give. */
#include "kernels.h"

#ifdef SODA_HAS_PORTABLE
#define SODA_SET portable
#include "begin.h"
#define SODA_TARGET
#include "floats.h"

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

const soda_float_kernels soda_portable_floats = SODA_FLOAT_KERNELS;
const soda_kernels soda_portable_kernels = {"portable", multiply, &soda_portable_floats};

#include "end.h"
#endif
