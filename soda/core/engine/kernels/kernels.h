/* The arithmetic that the core spends its time in, once for each instruction set. All give the same bits.
 *
 * An instruction set's file defines a few operations on its vectors. multiply.h and floats.h make the
 * kernels from those. */
#ifndef SODA_KERNELS_H
#define SODA_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "../../base/arithmetic.h"

#define SODA_ROW_BLOCK 16
#define SODA_COLUMN_BLOCK 4
/* The most vectors in one product, and the queries that attention takes at once. */
#define SODA_BATCH 16

static inline size_t soda_padded_rows(size_t rows) {
  return (rows + SODA_ROW_BLOCK - 1) / SODA_ROW_BLOCK * SODA_ROW_BLOCK;
}

typedef struct {
  size_t rows, columns;  /* multiples of SODA_ROW_BLOCK and SODA_COLUMN_BLOCK */
  float scale;           /* of the integer sums */
  const int8_t *weights; /* [rows / 16, columns / 4, 16, 4] */
} soda_matrix;

/* One head of attention. */
typedef struct {
  const float *keys, *values; /* [tokens, size] each, with rows `stride` apart */
  size_t tokens, size, stride;
} soda_attention_head;

/* These work on whole vectors, so they may read and write every row up to soda_padded_rows of its length. */
typedef struct {
  /* tanh of each column's maximum, as int8. `in` is [rows, soda_padded_rows(count)]. */
  void (*squash)(const float *in, size_t rows, size_t count, int8_t *out);
  /* One step of an LSTM. `gates` is [4, units]: input, forget, candidate, output. */
  void (*step)(const float *gates, size_t units, float *cell, int8_t *hidden);
  /* Turns `queries` [size, SODA_BATCH], of which `count` columns matter, into their contexts. `weights` is
   * [tokens, SODA_BATCH] of scratch. */
  void (*attend)(const soda_attention_head *head, float *queries, size_t count, float *weights);
} soda_float_kernels;

typedef struct {
  const char *name;
  /* out[i] = (matrix . in[i]) * scale + start, for 1 to SODA_BATCH vectors in +-127 that lie `stride` apart.
   * `start` is [rows], and may be `out` if `count` is 1; `out` is [count, rows]. */
  void (*multiply)(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count, const float *start,
                   float *out);
  const soda_float_kernels *floats;
} soda_kernels;

/* The kernels that this processor can run, fastest first. Gives NULL past the last. */
const soda_kernels *soda_available_kernels(size_t rank);

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
/* For Windows, clang hid the intrinsics of other processors than the target until version 19. */
#if !defined(__clang__) || !defined(_MSC_VER) || __clang_major__ >= 19
#define SODA_HAS_X86
/* On Android, x86 is emulators and Chromebooks, for which AVX-512 is not worth 20 KB of every app. All of them
 * have SSSE3, whose kernels are smaller and faster than the portable ones. */
#ifdef __ANDROID__
#define SODA_HAS_SSSE3
#else
#define SODA_HAS_AVX512
#endif
#endif
#elif defined(__ARM_NEON) && defined(SODA_GNU)
#define SODA_HAS_NEON
#if defined(__aarch64__) && defined(__linux__) && (__clang_major__ >= 16 || __GNUC__ >= 10)
#define SODA_ASKS_FOR_ARM_FEATURES /* at run time */
#endif
#if defined(SODA_ASKS_FOR_ARM_FEATURES) || (defined(__aarch64__) && defined(__ARM_FEATURE_DOTPROD))
#define SODA_HAS_DOTPROD
#if defined(SODA_ASKS_FOR_ARM_FEATURES) || defined(__ARM_FEATURE_MATMUL_INT8)
#define SODA_HAS_I8MM
#endif
#endif
#elif defined(__ARM_FEATURE_SIMD32) && defined(SODA_GNU)
#define SODA_HAS_ARM_DSP
#elif defined(__wasm_simd128__)
#define SODA_HAS_WASM_SIMD
#endif

/* Where every processor of a kind has vectors, the portable kernels would only take up room. */
#if !defined(SODA_HAS_NEON) && !defined(SODA_HAS_SSSE3) && !defined(SODA_HAS_WASM_SIMD)
#define SODA_HAS_PORTABLE
#endif

/* Each exists only where its SODA_HAS_ macro does. */
extern const soda_kernels soda_vnni_kernels, soda_avx512_kernels, soda_avx2_kernels, soda_ssse3_kernels,
    soda_i8mm_kernels, soda_dotprod_kernels, soda_neon_kernels, soda_arm_dsp_kernels, soda_wasm_kernels,
    soda_portable_kernels;
extern const soda_float_kernels soda_avx512_floats, soda_ssse3_floats, soda_neon_floats, soda_portable_floats;

#endif
