/* 64-bit Arm with dotprod, whose one instruction does 16 multiply-adds: Cortex-A55 and A75 on, and Apple's A13 on. */
#include "kernels.h"

#ifdef SODA_HAS_DOTPROD
#include <arm_neon.h>

#define SODA_SET dotprod
#include "begin.h"
#if defined(__ARM_FEATURE_DOTPROD)
#define SODA_TARGET
#elif defined(__clang__) && defined(__ANDROID__)
#define SODA_TARGET SODA_FOR_TARGET("dotprod,tune=generic") /* as in neon.c */
#elif defined(__clang__)
#define SODA_TARGET SODA_FOR_TARGET("dotprod")
#else
#define SODA_TARGET SODA_FOR_TARGET("arch=armv8.2-a+dotprod")
#endif
#include "neon.h"

typedef int8x16x4_t block_weights;
typedef int8x16_t block_inputs;

#ifdef __OPTIMIZE_SIZE__
enum { TILE_BLOCKS = 1, TILE_VECTORS = 4, LONE_BLOCKS = 2 };
#else
enum { TILE_BLOCKS = 1, TILE_VECTORS = 5, LONE_BLOCKS = 2 };
#endif

SODA_TARGET SODA_INLINE block_weights load_weights(const int8_t *bytes) {
  return (block_weights){{vld1q_s8(bytes), vld1q_s8(bytes + 16), vld1q_s8(bytes + 32), vld1q_s8(bytes + 48)}};
}

SODA_TARGET SODA_INLINE block_inputs load_inputs(const int8_t *bytes) {
  int32_t four;
  SODA_COPY(&four, bytes, 4);
  return vreinterpretq_s8_s32(vdupq_n_s32(four));
}

SODA_TARGET SODA_INLINE block_sums add_products(block_sums sums, block_weights w, block_inputs x) {
  SODA_UNROLLED
  for (size_t i = 0; i < 4; i++)
    sums.val[i] = vdotq_s32(sums.val[i], w.val[i], x);
  return sums;
}

#include "multiply.h"

const soda_kernels soda_dotprod_kernels = {"neon-dotprod", multiply, &soda_neon_floats};

#include "end.h"
#endif
