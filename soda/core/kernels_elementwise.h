/* The float kernels. Each instruction set's file includes this with its own SODA_TARGET, and the compiler vectorizes
 * the loops. No loop's order of summation depends on the vector width. */
#include "arithmetic.h"

SODA_TARGET static void squash(const float *restrict in, size_t count, int8_t *restrict out) {
  for (size_t i = 0; i < count; i++) out[i] = soda_quantize(soda_tanh(in[i]));
}

SODA_TARGET static void step(const float *restrict gates, size_t units, float *restrict cell, int8_t *restrict hidden) {
  for (size_t i = 0; i < units; i++)
    cell[i] = soda_sigmoid(gates[units + i]) * cell[i] + soda_sigmoid(gates[i]) * soda_tanh(gates[2 * units + i]);
  for (size_t i = 0; i < units; i++) hidden[i] = soda_quantize(soda_sigmoid(gates[3 * units + i]) * soda_tanh(cell[i]));
}

SODA_TARGET static void attend(const float *restrict query, const float *restrict keys, const float *restrict values,
                               size_t stride, size_t size, size_t tokens, float *restrict weights,
                               float *restrict context) {
  for (size_t t = 0; t < tokens; t++) weights[t] = 0;
  for (size_t i = 0; i < size; i++)
    for (size_t t = 0; t < tokens; t++) weights[t] += query[i] * keys[i * tokens + t];
  float best = weights[0], total = 0;
  for (size_t t = 1; t < tokens; t++) best = weights[t] > best ? weights[t] : best;
  for (size_t t = 0; t < tokens; t++) weights[t] = soda_exp(soda_clamp(weights[t] - best, -30.0f, 0.0f));
  for (size_t i = 0; i < size; i++) context[i] = 0;
  for (size_t t = 0; t < tokens; t++) {
    total += weights[t];
    for (size_t i = 0; i < size; i++) context[i] += weights[t] * values[t * stride + i];
  }
  for (size_t i = 0; i < size; i++) context[i] /= total;
}
