#include "kernels.h"

#ifdef SODA_HAS_X86
#include <immintrin.h>

#define SODA_SET avx2
#include "begin.h"
#define SODA_TARGET SODA_FOR_TARGET("avx2")

typedef struct {
  __m256i half[2];
} block_sums;

typedef struct {
  __m256i half[2];
} block_weights;

typedef struct {
  __m256i signs, sizes;
} block_inputs;

#ifdef __OPTIMIZE_SIZE__
#define SODA_STORES_APART
enum { TILE_BLOCKS = 1, TILE_VECTORS = 3, LONE_BLOCKS = 2 };
#else
enum { TILE_BLOCKS = 1, TILE_VECTORS = 4, LONE_BLOCKS = 4 };
#endif

SODA_TARGET SODA_INLINE block_sums no_sums(void) {
  return (block_sums){{_mm256_setzero_si256(), _mm256_setzero_si256()}};
}

SODA_TARGET SODA_INLINE block_weights load_weights(const int8_t *bytes) {
  return (block_weights){{_mm256_loadu_si256((const void *)bytes), _mm256_loadu_si256((const void *)(bytes + 32))}};
}

SODA_TARGET SODA_INLINE block_inputs load_inputs(const int8_t *bytes) {
  int32_t four;
  SODA_COPY(&four, bytes, 4);
  __m256i x = _mm256_set1_epi32(four);
  return (block_inputs){x, _mm256_abs_epi8(x)};
}

/* maddubs wants one side unsigned, so the inputs' signs move to the weights. With both in +-127, its 16-bit sums of two
 * products cannot saturate. */
SODA_TARGET SODA_INLINE block_sums add_products(block_sums sums, block_weights w, block_inputs x) {
  SODA_UNROLLED
  for (size_t i = 0; i < 2; i++) {
    __m256i pairs = _mm256_maddubs_epi16(x.sizes, _mm256_sign_epi8(w.half[i], x.signs));
    sums.half[i] = _mm256_add_epi32(sums.half[i], _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }
  return sums;
}

SODA_TARGET SODA_INLINE void store_sums(float *out, block_sums sums, int32_t excess, float scale, const float *start) {
  (void)excess;
  SODA_UNROLLED
  for (size_t i = 0; i < 2; i++) {
    __m256 scaled = _mm256_mul_ps(_mm256_cvtepi32_ps(sums.half[i]), _mm256_set1_ps(scale));
    _mm256_storeu_ps(out + 8 * i, _mm256_add_ps(scaled, _mm256_loadu_ps(start + 8 * i)));
  }
}

#include "multiply.h"

#ifdef SODA_HAS_SSSE3
/* The products take most of the time, and a second copy of the rest is not worth its room in every app. */
const soda_kernels soda_avx2_kernels = {"avx2", multiply, &soda_ssse3_floats};
#else
SODA_TARGET SODA_INLINE void store_bytes(int8_t *out, __m256i ints) {
  __m128i shorts = _mm_packs_epi32(_mm256_castsi256_si128(ints), _mm256_extracti128_si256(ints, 1));
  _mm_storel_epi64((void *)out, _mm_packs_epi16(shorts, shorts));
}

#define SODA_LANES 8
#define SODA_LARGER _mm256_max_ps
#define SODA_SMALLER _mm256_min_ps
#define SODA_STORE_BYTES(out, ints) store_bytes(out, (__m256i)(ints))
#include "floats.h"

static const soda_float_kernels avx2_floats = SODA_FLOAT_KERNELS;
const soda_kernels soda_avx2_kernels = {"avx2", multiply, &avx2_floats};
#endif

#include "end.h"
#endif
