#include "kernels.h"

#ifdef SODA_HAS_AVX512
#include <immintrin.h>

#define SODA_SET avx512
#include "begin.h"
#define SODA_TARGET SODA_FOR_TARGET("avx512f,avx512bw")
#include "avx512.h"

typedef struct {
  __m512i sizes;
  __mmask64 negative;
} block_weights;

typedef __m512i block_inputs;

enum { TILE_BLOCKS = 2, TILE_VECTORS = 6, LONE_BLOCKS = 4 };

SODA_TARGET SODA_INLINE block_weights load_weights(const int8_t *bytes) {
  __m512i w = _mm512_loadu_si512(bytes);
  return (block_weights){_mm512_abs_epi8(w), _mm512_movepi8_mask(w)};
}

SODA_TARGET SODA_INLINE block_inputs load_inputs(const int8_t *bytes) { return repeat_four(bytes); }

/* maddubs wants one side unsigned, so the weights' signs move to the inputs. With both in +-127, its 16-bit sums of two
 * products cannot saturate. */
SODA_TARGET SODA_INLINE block_sums add_products(block_sums sums, block_weights w, block_inputs x) {
  __m512i pairs = _mm512_maddubs_epi16(w.sizes, _mm512_mask_sub_epi8(x, w.negative, _mm512_setzero_si512(), x));
  return _mm512_add_epi32(sums, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)));
}

#define SODA_LANES 16
#define SODA_LARGER _mm512_max_ps
#define SODA_SMALLER _mm512_min_ps
#define SODA_STORE_BYTES(out, ints) _mm_storeu_si128((void *)(out), _mm512_cvtepi32_epi8((__m512i)(ints)))
#include "floats.h"
#include "multiply.h"

const soda_float_kernels soda_avx512_floats = SODA_FLOAT_KERNELS;
const soda_kernels soda_avx512_kernels = {"avx512", multiply, &soda_avx512_floats};

#include "end.h"
#endif
