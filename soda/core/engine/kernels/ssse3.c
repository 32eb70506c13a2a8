/* For Android on an x86 processor without AVX2, as in many Chromebooks. It multiplies as avx2.c does. */
#include "kernels.h"

#ifdef SODA_HAS_SSSE3
#include <tmmintrin.h>

#define SODA_SET ssse3
#include "begin.h"
#define SODA_TARGET

typedef struct {
  __m128i quarter[4];
} block_sums;

/* They stay in memory, since a tile of one vector uses each only once. */
typedef const int8_t *block_weights;

typedef struct {
  __m128i signs, sizes;
} block_inputs;

enum { TILE_BLOCKS = 1, TILE_VECTORS = 1, LONE_BLOCKS = 1 };

SODA_INLINE block_sums no_sums(void) {
  __m128i zero = _mm_setzero_si128();
  return (block_sums){{zero, zero, zero, zero}};
}

SODA_INLINE block_weights load_weights(const int8_t *bytes) { return bytes; }

SODA_INLINE block_inputs load_inputs(const int8_t *bytes) {
  int32_t four;
  SODA_COPY(&four, bytes, 4);
  __m128i x = _mm_set1_epi32(four);
  return (block_inputs){x, _mm_abs_epi8(x)};
}

SODA_INLINE block_sums add_products(block_sums sums, block_weights w, block_inputs x) {
  SODA_UNROLLED
  for (size_t i = 0; i < 4; i++) {
    __m128i pairs = _mm_maddubs_epi16(x.sizes, _mm_sign_epi8(_mm_loadu_si128((const void *)(w + 16 * i)), x.signs));
    sums.quarter[i] = _mm_add_epi32(sums.quarter[i], _mm_madd_epi16(pairs, _mm_set1_epi16(1)));
  }
  return sums;
}

SODA_INLINE void store_sums(float *out, block_sums sums, int32_t excess, float scale, const float *start) {
  (void)excess;
  SODA_UNROLLED
  for (size_t i = 0; i < 4; i++) {
    __m128 scaled = _mm_mul_ps(_mm_cvtepi32_ps(sums.quarter[i]), _mm_set1_ps(scale));
    _mm_storeu_ps(out + 4 * i, _mm_add_ps(scaled, _mm_loadu_ps(start + 4 * i)));
  }
}

SODA_INLINE void store_bytes(int8_t *out, __m128i ints) {
  __m128i shorts = _mm_packs_epi32(ints, ints);
  int32_t four = _mm_cvtsi128_si32(_mm_packs_epi16(shorts, shorts));
  SODA_COPY(out, &four, 4);
}

#define SODA_LANES 4
#define SODA_LARGER _mm_max_ps
#define SODA_SMALLER _mm_min_ps
#define SODA_STORE_BYTES(out, ints) store_bytes(out, (__m128i)(ints))
#include "floats.h"
#include "multiply.h"

const soda_float_kernels soda_ssse3_floats = SODA_FLOAT_KERNELS;
const soda_kernels soda_ssse3_kernels = {"ssse3", multiply, &soda_ssse3_floats};

#include "end.h"
#endif
