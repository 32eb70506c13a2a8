/* AVX-512 with VNNI, whose one instruction does 64 multiply-adds of unsigned by signed bytes. The weights are made
 * unsigned by adding 128, and 128 times the inputs' sum is taken off at the end. */
#include "kernels.h"

#ifdef SODA_HAS_AVX512
#include <immintrin.h>

#define SODA_SET vnni
#include "begin.h"
#define SODA_TARGET SODA_FOR_TARGET("avx512f,avx512bw,avx512vnni")
#include "avx512.h"

typedef __m512i block_weights, block_inputs;

enum { TILE_BLOCKS = 4, TILE_VECTORS = 6, LONE_BLOCKS = 8 };

SODA_TARGET SODA_INLINE block_weights load_weights(const int8_t *bytes) {
  return _mm512_xor_si512(_mm512_loadu_si512(bytes), _mm512_set1_epi8(-128));
}

SODA_TARGET SODA_INLINE block_inputs load_inputs(const int8_t *bytes) { return repeat_four(bytes); }

SODA_TARGET SODA_INLINE block_sums add_products(block_sums sums, block_weights w, block_inputs x) {
#if defined(__GNUC__) && !defined(__clang__)
  /* With the intrinsic, GCC copies every sum to another register and back. */
  __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(w), "v"(x));
  return sums;
#else
  return _mm512_dpbusd_epi32(sums, w, x);
#endif
}

SODA_TARGET SODA_INLINE int32_t excess_of(const int8_t *inputs, size_t columns) {
  block_sums sums = no_sums();
  for (size_t done = 0; done < columns; done += 64) {
    __mmask64 present = columns - done < 64 ? ((__mmask64)1 << (columns - done)) - 1 : ~(__mmask64)0;
    sums = add_products(sums, _mm512_set1_epi8(-128), _mm512_maskz_loadu_epi8(present, inputs + done));
  }
  return _mm512_reduce_add_epi32(sums);
}

#define SODA_EXCESS excess_of
#include "multiply.h"

const soda_kernels soda_vnni_kernels = {"avx512-vnni", multiply, &soda_avx512_floats};

#include "end.h"
#endif
