/* What AVX-512 with and without VNNI share: a block's sums are one register. */
typedef __m512i block_sums;

SODA_TARGET SODA_INLINE block_sums no_sums(void) { return _mm512_setzero_si512(); }

SODA_TARGET SODA_INLINE __m512i repeat_four(const int8_t *bytes) {
  int32_t four;
  SODA_COPY(&four, bytes, 4);
  return _mm512_set1_epi32(four);
}

SODA_TARGET SODA_INLINE void store_sums(float *out, block_sums sums, int32_t excess, float scale, const float *start) {
  __m512 exact = _mm512_cvtepi32_ps(_mm512_sub_epi32(sums, _mm512_set1_epi32(excess)));
  _mm512_storeu_ps(out, _mm512_add_ps(_mm512_mul_ps(exact, _mm512_set1_ps(scale)), _mm512_loadu_ps(start)));
}
