/* What NEON with and without dotprod share: a block's sums are four registers. */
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
