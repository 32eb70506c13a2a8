/* The DSP instructions of Cortex-M4, M7 and M33, of which one does two multiply-adds of 16 bits. */
#include "kernels.h"

#ifdef SODA_HAS_ARM_DSP
#include <arm_acle.h>

#define SODA_SET arm_dsp
#include "begin.h"

enum { ROWS_AT_ONCE = 8 }; /* as many sums as there are registers for */

/* Four bytes widened to 16 bits: columns 0 and 2, and columns 1 and 3. */
typedef struct {
  int32_t even, odd;
} halfword_pairs;

SODA_INLINE halfword_pairs widen(const int8_t *bytes) {
  int32_t four, odd;
  SODA_COPY(&four, bytes, 4);
  __asm__("sxtb16 %0, %1, ror #8" : "=r"(odd) : "r"(four)); /* no intrinsic has the rotation */
  return (halfword_pairs){__sxtb16(four), odd};
}

static void multiply(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count, const float *start,
                     float *out) {
  for (size_t v = 0; v < count; v++, out += matrix->rows) {
    for (size_t row = 0; row < matrix->rows; row += ROWS_AT_ONCE) {
      size_t within = row % SODA_ROW_BLOCK;
      const int8_t *weights = matrix->weights + (row - within) * matrix->columns + within * SODA_COLUMN_BLOCK;
      const int8_t *inputs = in + v * stride, *end = inputs + matrix->columns;
      int32_t sums[ROWS_AT_ONCE];
      SODA_UNROLLED
      for (size_t i = 0; i < ROWS_AT_ONCE; i++)
        sums[i] = 0;
      for (; inputs < end; inputs += SODA_COLUMN_BLOCK, weights += SODA_ROW_BLOCK * SODA_COLUMN_BLOCK) {
        halfword_pairs x = widen(inputs);
        SODA_UNROLLED
        for (size_t i = 0; i < ROWS_AT_ONCE; i++) {
          halfword_pairs w = widen(weights + i * SODA_COLUMN_BLOCK);
          sums[i] = __smlad(w.odd, x.odd, __smlad(w.even, x.even, sums[i]));
        }
      }
      SODA_UNROLLED
      for (size_t i = 0; i < ROWS_AT_ONCE; i++)
        out[row + i] = (float)sums[i] * matrix->scale + start[row + i];
    }
  }
}

const soda_kernels soda_arm_dsp_kernels = {"arm-dsp", multiply, &soda_portable_floats};

#include "end.h"
#endif
