/* The core's own exp and tanh. They use only IEEE +, * and /, so every processor gives the same bits, and they have no
 * branches, so loops over them vectorize. */
#ifndef SODA_ARITHMETIC_H
#define SODA_ARITHMETIC_H

#include <stdint.h>

#if defined(__GNUC__)
#define SODA_INLINE static inline __attribute__((always_inline))
#else
#define SODA_INLINE static inline
#endif

/* Stands for minus infinity, and stays finite when a sentence's worth of it is added up. */
#define SODA_IMPOSSIBLE (-1e30f)

/* Gives `low` for NaN, which a damaged network could produce. */
SODA_INLINE float soda_clamp(float x, float low, float high) {
  x = x > low ? x : low;
  return x < high ? x : high;
}

/* Within 4e-6 of exp(x), relatively, for x in [-80, 80]. */
SODA_INLINE float soda_exp(float x) {
  float twos = soda_clamp(x, -80.0f, 80.0f) * 1.44269504f;
  int32_t exponent = (int32_t)(twos + 127.5f);
  float r = (twos - (float)(exponent - 127)) * 0.693147181f;
  union {
    int32_t bits;
    float value;
  } power = {exponent << 23};
  return power.value * (1.0f + r * (1.0f + r * (0.5f + r * (0.166666667f + r * (0.0416666667f + r * 0.00833333333f)))));
}

/* Lambert's continued fraction, cut after seven terms: within 1e-4 of tanh(x), and never past 1. */
SODA_INLINE float soda_tanh(float x) {
  x = soda_clamp(x, -4.97f, 4.97f);
  float square = x * x;
  return x * (135135.0f + square * (17325.0f + square * (378.0f + square))) /
         (135135.0f + square * (62370.0f + square * (3150.0f + square * 28.0f)));
}

SODA_INLINE float soda_sigmoid(float x) { return 0.5f + 0.5f * soda_tanh(0.5f * x); }

/* From [-1, 1] to the nearest step of 1/127. */
SODA_INLINE int8_t soda_quantize(float x) { return (int8_t)((int32_t)(x * 127.0f + 127.5f) - 127); }

#endif
