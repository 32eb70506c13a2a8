/* The core's own exp and tanh, on vectors of SODA_LANES floats. They use only IEEE +, * and /, so every processor gives
 * the same bits.
 *
 * This is a template, included once for each width. The file that includes it first defines SODA_TARGET and, for more
 * than one lane, SODA_LANES, SODA_LARGER(a, b), SODA_SMALLER(a, b) and SODA_STORE_BYTES(out, ints). It ends with
 * lanes_end.h. */
#if defined(SODA_LANES) && defined(SODA_GNU)
typedef float soda_floats __attribute__((vector_size(4 * SODA_LANES)));
typedef int32_t soda_ints __attribute__((vector_size(4 * SODA_LANES)));
#define SODA_CONVERT __builtin_convertvector
#else
#undef SODA_LANES
#undef SODA_LARGER
#undef SODA_SMALLER
#undef SODA_STORE_BYTES
typedef float soda_floats;
typedef int32_t soda_ints;
#define SODA_LANES 1
#define SODA_CONVERT(x, type) ((type)(x))
#define SODA_LARGER SODA_MAX
#define SODA_SMALLER SODA_MIN
#define SODA_STORE_BYTES(out, ints) (*(out) = (int8_t)(ints))
#endif

SODA_TARGET SODA_INLINE soda_floats soda_all(float x) { return x - (soda_floats){0}; }

SODA_TARGET SODA_INLINE soda_floats soda_load(const float *from) {
  soda_floats x;
  SODA_COPY(&x, from, sizeof x);
  return x;
}

SODA_TARGET SODA_INLINE void soda_store(float *to, soda_floats x) { SODA_COPY(to, &x, sizeof x); }

/* Gives `low` for NaN. */
SODA_TARGET SODA_INLINE soda_floats soda_clamp(soda_floats x, float low, float high) {
  x = SODA_LARGER(x, soda_all(low));
  return SODA_SMALLER(x, soda_all(high));
}

/* Within 1e-5 of exp(x), relatively, for x in [-80, 80].
 * It is 2^n times exp(r), with n the whole number nearest to x / ln 2, and exp(r) from six terms of Taylor's series. */
SODA_TARGET SODA_INLINE soda_floats soda_exp(soda_floats x) {
  const float log2_of_e = 1.44269504f;
  const float ln_of_2 = 0.693147181f;
  soda_floats twos = soda_clamp(x, -80.0f, 80.0f) * log2_of_e;
  /* A float holds n + 127 as its exponent, above 23 bits of fraction. */
  soda_ints exponent = SODA_CONVERT(twos + 127.5f, soda_ints);
  union {
    soda_ints bits;
    soda_floats value;
  } power = {exponent << 23};
  soda_floats r = (twos - SODA_CONVERT(exponent - 127, soda_floats)) * ln_of_2;
  return power.value * (1.0f + r * (1.0f + r * (0.5f + r * (0.166666667f + r * (0.0416666667f + r * 0.00833333333f)))));
}

/* Lambert's continued fraction, cut after seven terms: within 1e-4 of tanh(x). It would pass 1 just beyond the clamp.
 */
SODA_TARGET SODA_INLINE soda_floats soda_tanh(soda_floats x) {
  x = soda_clamp(x, -4.97f, 4.97f);
  soda_floats square = x * x;
  return x * (135135.0f + square * (17325.0f + square * (378.0f + square))) /
         (135135.0f + square * (62370.0f + square * (3150.0f + square * 28.0f)));
}

SODA_TARGET SODA_INLINE soda_floats soda_sigmoid(soda_floats x) { return 0.5f + 0.5f * soda_tanh(0.5f * x); }

/* From [-1, 1] to the nearest step of 1/127. */
SODA_TARGET SODA_INLINE void soda_quantize(int8_t *out, soda_floats x) {
  soda_ints steps = SODA_CONVERT(x * 127.0f + 127.5f, soda_ints) - 127;
  SODA_STORE_BYTES(out, steps);
}
