/* Four floats at once, in the vectors that every processor of a kind has. The decoder thus needs no copy for each set
 * of kernels. Compilers left to themselves do not vectorize these steps, or only at great length. */
#ifndef SODA_FOURS_H
#define SODA_FOURS_H

#include <stddef.h>

#include "arithmetic.h"

#if defined(SODA_GNU) && (defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__))
#define SODA_HAS_FOURS
#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif
typedef float soda_four __attribute__((vector_size(16)));
typedef int32_t soda_four_ints __attribute__((vector_size(16)));
#define SODA_LANE(four, i) (four)[i]
#else
typedef struct {
  float lanes[4];
} soda_four;
#define SODA_LANE(four, i) (four).lanes[i]
#endif

SODA_INLINE soda_four soda_load_four(const void *from) {
  soda_four four;
  SODA_COPY(&four, from, sizeof four);
  return four;
}

SODA_INLINE void soda_store_four(float *to, soda_four four) { SODA_COPY(to, &four, sizeof four); }

#ifdef SODA_HAS_FOURS
#ifdef __clang__
#define SODA_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SODA_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (soda_four_ints){__VA_ARGS__})
#endif

SODA_INLINE soda_four soda_four_of(float x) { return (soda_four){x, x, x, x}; }
SODA_INLINE soda_four soda_add_fours(soda_four a, soda_four b) { return a + b; }
SODA_INLINE soda_four soda_multiply_fours(soda_four a, soda_four b) { return a * b; }

/* The first of each pair in `a` and then `b`, and the second. */
SODA_INLINE soda_four soda_firsts_of_pairs(soda_four a, soda_four b) { return SODA_SHUFFLE(a, b, 0, 2, 4, 6); }
SODA_INLINE soda_four soda_seconds_of_pairs(soda_four a, soda_four b) { return SODA_SHUFFLE(a, b, 1, 3, 5, 7); }

/* `a` where `choice` is above 0, and `b` elsewhere. */
SODA_INLINE soda_four soda_choose_four(soda_four choice, soda_four a, soda_four b) {
  soda_four_ints is_a = choice > 0;
  return (soda_four)((is_a & (soda_four_ints)a) | (~is_a & (soda_four_ints)b));
}

/* Neither holds NaN. */
SODA_INLINE soda_four soda_larger_four(soda_four a, soda_four b) {
#if defined(__SSE2__)
  return _mm_max_ps(a, b);
#elif defined(__wasm_simd128__)
  return __builtin_wasm_pmax_f32x4(b, a);
#else
  return (soda_four)vmaxq_f32((float32x4_t)a, (float32x4_t)b);
#endif
}

/* A bit for each lane. */
SODA_INLINE uint32_t soda_lanes_at_least(soda_four four, soda_four least) {
  soda_four_ints are = four >= least;
#if defined(__SSE2__)
  return (uint32_t)_mm_movemask_ps((soda_four)are);
#elif defined(__wasm_simd128__)
  return __builtin_wasm_bitmask_i32x4(are);
#else
  are &= (soda_four_ints){1, 2, 4, 8};
#ifdef __aarch64__
  return (uint32_t)vaddvq_s32((int32x4_t)are);
#else
  return (uint32_t)(are[0] + are[1] + are[2] + are[3]);
#endif
#endif
}

SODA_INLINE soda_four soda_four_of_bytes(const int8_t *bytes) {
  int32_t all;
  SODA_COPY(&all, bytes, sizeof all);
#if defined(__SSE2__)
  __m128i twice = _mm_unpacklo_epi8(_mm_cvtsi32_si128(all), _mm_cvtsi32_si128(all));
  return __builtin_convertvector((soda_four_ints)_mm_unpacklo_epi16(twice, twice) >> 24, soda_four);
#else
  typedef int8_t four_bytes __attribute__((vector_size(4)));
  return __builtin_convertvector(__builtin_convertvector((four_bytes)all, soda_four_ints), soda_four);
#endif
}
#else
/* A function's body, which gives the four that has `value` in each lane `i`. */
#define SODA_EACH_LANE(value)    \
  soda_four four;                \
  SODA_UNROLLED                  \
  for (size_t i = 0; i < 4; i++) \
    four.lanes[i] = (value);     \
  return four

SODA_INLINE soda_four soda_four_of(float x) { SODA_EACH_LANE(x); }
SODA_INLINE soda_four soda_add_fours(soda_four a, soda_four b) { SODA_EACH_LANE(a.lanes[i] + b.lanes[i]); }
SODA_INLINE soda_four soda_multiply_fours(soda_four a, soda_four b) { SODA_EACH_LANE(a.lanes[i] * b.lanes[i]); }

SODA_INLINE soda_four soda_firsts_of_pairs(soda_four a, soda_four b) {
  return (soda_four){{a.lanes[0], a.lanes[2], b.lanes[0], b.lanes[2]}};
}

SODA_INLINE soda_four soda_seconds_of_pairs(soda_four a, soda_four b) {
  return (soda_four){{a.lanes[1], a.lanes[3], b.lanes[1], b.lanes[3]}};
}

SODA_INLINE soda_four soda_choose_four(soda_four choice, soda_four a, soda_four b) {
  SODA_EACH_LANE(choice.lanes[i] > 0 ? a.lanes[i] : b.lanes[i]);
}

SODA_INLINE soda_four soda_larger_four(soda_four a, soda_four b) { SODA_EACH_LANE(SODA_MAX(a.lanes[i], b.lanes[i])); }

SODA_INLINE uint32_t soda_lanes_at_least(soda_four four, soda_four least) {
  uint32_t bits = 0;
  SODA_UNROLLED
  for (size_t i = 0; i < 4; i++)
    bits |= (uint32_t)(four.lanes[i] >= least.lanes[i]) << i;
  return bits;
}

SODA_INLINE soda_four soda_four_of_bytes(const int8_t *bytes) { SODA_EACH_LANE(bytes[i]); }
#endif

SODA_INLINE float soda_largest_lane(soda_four four) {
  four = soda_larger_four(soda_firsts_of_pairs(four, four), soda_seconds_of_pairs(four, four));
  return SODA_MAX(SODA_LANE(four, 0), SODA_LANE(four, 1));
}

#endif
