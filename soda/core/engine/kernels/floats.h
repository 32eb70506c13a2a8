/* The float kernels, on the vectors of lanes.h. No sum runs across lanes, so the bits do not depend on their number. */
#include "../../base/lanes.h"

SODA_TARGET static void squash(const float *in, size_t rows, size_t count, int8_t *out) {
  size_t stride = soda_padded_rows(count);
  for (size_t i = 0; i < count; i += SODA_LANES) {
    soda_floats most = soda_load(in + i);
    for (size_t row = 1; row < rows; row++)
      most = SODA_LARGER(most, soda_load(in + row * stride + i));
    soda_quantize(out + i, soda_tanh(most));
  }
}

/* In two loops, because the processor overlaps short chains better than one long one. */
SODA_TARGET static void lstm_step(const float *gates, size_t units, float *cell, int8_t *hidden) {
  const float *input_gate = gates;
  const float *forget_gate = gates + units;
  const float *candidate = gates + 2 * units;
  const float *output_gate = gates + 3 * units;
  for (size_t i = 0; i < units; i += SODA_LANES) {
    soda_floats kept = soda_sigmoid(soda_load(forget_gate + i)) * soda_load(cell + i);
    soda_floats added = soda_sigmoid(soda_load(input_gate + i)) * soda_tanh(soda_load(candidate + i));
    soda_store(cell + i, kept + added);
  }
  for (size_t i = 0; i < units; i += SODA_LANES)
    soda_quantize(hidden + i, soda_sigmoid(soda_load(output_gate + i)) * soda_tanh(soda_load(cell + i)));
}

/* Rows whose sums `mix` keeps in registers. */
enum { MIXED_AT_ONCE = 5 };

/* out[row] = the sum over `terms` of factors[row * row_step + term * term_step] * in[term]. Rows of `in` and `out` lie
 * SODA_BATCH apart. Rows past the last repeat it. */
SODA_TARGET static void mix(const float *factors, size_t row_step, size_t term_step, const float *in, size_t terms,
                            float *out, size_t rows) {
  for (size_t first = 0; first < rows; first += MIXED_AT_ONCE) {
    soda_floats sums[MIXED_AT_ONCE];
    size_t row[MIXED_AT_ONCE];
    SODA_UNROLLED
    for (size_t i = 0; i < MIXED_AT_ONCE; i++) {
      sums[i] = soda_all(0);
      row[i] = SODA_MIN(first + i, rows - 1);
    }
    const float *column = factors;
    for (size_t term = 0; term < terms; term++, column += term_step) {
      soda_floats x = soda_load(in + term * SODA_BATCH);
      SODA_UNROLLED
      for (size_t i = 0; i < MIXED_AT_ONCE; i++)
        sums[i] += column[row[i] * row_step] * x;
    }
    SODA_UNROLLED
    for (size_t i = 0; i < MIXED_AT_ONCE; i++)
      soda_store(out + row[i] * SODA_BATCH, sums[i]);
  }
}

/* Each lane is a query. */
SODA_TARGET static void attend(const soda_attention_head *head, float *queries, size_t count, float *weights) {
  float *end = weights + head->tokens * SODA_BATCH;
  for (float *query = queries; query < queries + count; query += SODA_LANES) {
    mix(head->keys, head->stride, 1, query, head->size, weights, head->tokens);
    /* A softmax over the tokens. A weight under e^-30 is too small to count, and its products could be denormal. */
    soda_floats best = soda_load(weights);
    soda_floats total = soda_all(0);
    for (float *each = weights; each < end; each += SODA_BATCH)
      best = SODA_LARGER(best, soda_load(each));
    for (float *each = weights; each < end; each += SODA_BATCH) {
      soda_floats weight = soda_exp(soda_clamp(soda_load(each) - best, -30.0f, 0.0f));
      soda_store(each, weight);
      total += weight;
    }
    mix(head->values, 1, head->stride, weights, head->tokens, query, head->size);
    for (size_t i = 0; i < head->size; i++)
      soda_store(query + i * SODA_BATCH, soda_load(query + i * SODA_BATCH) / total);
  }
}

#define SODA_FLOAT_KERNELS {squash, lstm_step, attend}
