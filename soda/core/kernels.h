/* The arithmetic that the engine spends its time in, once for each instruction set. All give the same bits. */
#ifndef SODA_KERNELS_H
#define SODA_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#define SODA_ROW_BLOCK 16
#define SODA_COLUMN_BLOCK 4

typedef struct {
  size_t rows, columns;  /* multiples of SODA_ROW_BLOCK and SODA_COLUMN_BLOCK */
  float scale;           /* of the integer sums */
  const int8_t *weights; /* [rows / 16, columns / 4, 16, 4], in +-127 */
} soda_matrix;

typedef struct {
  const char *name;
  /* out[i] = (matrix . in[i]) * scale + start, for `count` vectors that lie `stride` apart.
   * `start` is [rows], and may be `out` if `count` is 1; `out` is [count, rows]. */
  void (*multiply)(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count, const float *start,
                   float *out);
  /* tanh, then int8. */
  void (*squash)(const float *in, size_t count, int8_t *out);
  /* One step of an LSTM. `gates` is [4, units]: input, forget, candidate, output. */
  void (*step)(const float *gates, size_t units, float *cell, int8_t *hidden);
  /* One head of attention for one query: `keys` is [size, tokens], `values` is [tokens, size] with rows `stride` apart,
   * `weights` is [tokens] of scratch, and `context` is [size]. */
  void (*attend)(const float *query, const float *keys, const float *values, size_t stride, size_t size, size_t tokens,
                 float *weights, float *context);
} soda_kernels;

/* The kernels that this processor can run, fastest first. Gives NULL past the last, which is the portable C. */
const soda_kernels *soda_available_kernels(size_t rank);

extern const soda_kernels soda_portable_kernels;

#if defined(__x86_64__) && defined(__GNUC__)
#define SODA_HAS_AVX2
extern const soda_kernels soda_avx2_kernels;
#endif

#endif
