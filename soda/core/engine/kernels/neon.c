/* NEON, for 32-bit and 64-bit Arm. */
#include "kernels.h"

#ifdef SODA_HAS_NEON
#include <arm_neon.h>

#define SODA_SET neon
#include "begin.h"
/* The Android library is tuned for big cores, which makes it smaller. Little ones need these loops in their own order.
 */
#if defined(__aarch64__) && defined(__clang__) && defined(__ANDROID__)
#define SODA_TARGET SODA_FOR_TARGET("tune=generic")
#else
#define SODA_TARGET
#endif

typedef int32x4x4_t block_sums;

#define SODA_STORES_APART

SODA_TARGET SODA_INLINE block_sums no_sums(void) {
  return (block_sums){{vdupq_n_s32(0), vdupq_n_s32(0), vdupq_n_s32(0), vdupq_n_s32(0)}};
}

SODA_TARGET SODA_INLINE void store_sums(float *out, block_sums sums, int32_t excess, float scale, const float *start) {
  (void)excess;
  SODA_UNROLLED
  for (size_t i = 0; i < 4; i++)
    vst1q_f32(out + 4 * i, vaddq_f32(vmulq_n_f32(vcvtq_f32_s32(sums.val[i]), scale), vld1q_f32(start + 4 * i)));
}

/* Both hold columns 0 and 1 apart from columns 2 and 3. */
typedef struct {
  int16x8x2_t half[2]; /* of 8 rows */
} block_weights;

typedef int16x8x2_t block_inputs;

#ifdef __aarch64__
enum { TILE_BLOCKS = 1, TILE_VECTORS = 3, LONE_BLOCKS = 2 };
#else
enum { TILE_BLOCKS = 1, TILE_VECTORS = 2, LONE_BLOCKS = 1 }; /* in half as many registers */
#endif

SODA_INLINE block_weights load_weights(const int8_t *bytes) {
  return (block_weights){{vld2q_s16((const void *)bytes), vld2q_s16((const void *)(bytes + 32))}};
}

SODA_INLINE block_inputs load_inputs(const int8_t *bytes) {
  int16_t pairs[2];
  SODA_COPY(pairs, bytes, 4);
  int16x8_t first = vdupq_n_s16(pairs[0]), second = vdupq_n_s16(pairs[1]);
  /* If clang sees that both halves are alike, it moves the weights' high halves down, at one more instruction each. */
  __asm__("" : "+w"(first), "+w"(second));
  return (block_inputs){{first, second}};
}

/* Two products fit 16 bits, so only every other one needs widening. */
SODA_INLINE block_sums add_products(block_sums sums, block_weights w, block_inputs x) {
  int8x16_t x01 = vreinterpretq_s8_s16(x.val[0]), x23 = vreinterpretq_s8_s16(x.val[1]);
  SODA_UNROLLED
  for (size_t i = 0; i < 2; i++) {
    int8x16_t w01 = vreinterpretq_s8_s16(w.half[i].val[0]), w23 = vreinterpretq_s8_s16(w.half[i].val[1]);
    int16x8_t low = vmlal_s8(vmull_s8(vget_low_s8(w01), vget_low_s8(x01)), vget_low_s8(w23), vget_low_s8(x23));
#ifdef __aarch64__
    int16x8_t high = vmlal_high_s8(vmull_high_s8(w01, x01), w23, x23);
#else
    int16x8_t high = vmlal_s8(vmull_s8(vget_high_s8(w01), vget_low_s8(x01)), vget_high_s8(w23), vget_low_s8(x23));
#endif
    sums.val[2 * i] = vpadalq_s16(sums.val[2 * i], low);
    sums.val[2 * i + 1] = vpadalq_s16(sums.val[2 * i + 1], high);
  }
  return sums;
}

SODA_INLINE void store_bytes(int8_t *out, int32x4_t ints) {
  int16x4_t shorts = vmovn_s32(ints);
  int32_t four = vget_lane_s32(vreinterpret_s32_s8(vmovn_s16(vcombine_s16(shorts, shorts))), 0);
  SODA_COPY(out, &four, 4);
}

/* These differ from C on NaN, and 32-bit NEON takes denormal floats as 0. No checked model meets the first, and the
 * second is lost in rounding to int8. */
#define SODA_LANES 4
#define SODA_LARGER(a, b) ((soda_floats)vmaxq_f32((float32x4_t)(a), (float32x4_t)(b)))
#define SODA_SMALLER(a, b) ((soda_floats)vminq_f32((float32x4_t)(a), (float32x4_t)(b)))
#define SODA_STORE_BYTES(out, ints) store_bytes(out, (int32x4_t)(ints))
#include "floats.h"
#include "multiply.h"

const soda_float_kernels soda_neon_floats = SODA_FLOAT_KERNELS;
const soda_kernels soda_neon_kernels = {"neon", multiply, &soda_neon_floats};

#include "end.h"
#endif
