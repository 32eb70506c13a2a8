#include "crf.h"

#include "arithmetic.h"

/* A tag is never less likely than e^-25 of its token's best, which keeps products clear of denormal floats. */
#define LOWEST_SCORE (-25.0f)
/* Forward-backward leaves out a state that adds less than this share to any sum. */
#define NEGLIGIBLE 1e-5f

soda_crf soda_take_crf(const soda_manifest *manifest, size_t tokens, soda_arena *arena) {
  size_t tags = soda_tag_count(manifest);
  soda_crf crf = {.manifest = manifest, .tokens = tokens};
  crf.live = SODA_TAKE(arena, uint16_t, manifest->head->slot_count);
  crf.path = SODA_TAKE(arena, uint16_t, tokens);
  crf.lattice = SODA_TAKE(arena, float, tokens * tags);
  crf.totals = SODA_TAKE(arena, float, tokens);
  crf.rows[0] = SODA_TAKE(arena, float, tags);
  crf.rows[1] = SODA_TAKE(arena, float, tags);
  crf.spans = SODA_TAKE(arena, soda_span, tokens);
  return crf;
}

static size_t state_count(const soda_crf *crf) { return 1 + 2 * crf->live_count; }

/* The transitions out of a state, to O, each B and the end. */
static const int8_t *leaving(const soda_crf *crf, size_t state) {
  size_t n = crf->live_count, row = 1;
  if (state) {
    size_t inside = state > n;
    row = 2 + inside + (crf->manifest->transitions.shared ? 0 : 2 * (size_t)crf->live[state - 1 - inside * n]);
  }
  return crf->manifest->transitions.enter + row * (crf->manifest->head->slot_count + 2);
}

/* The column of `leaving` for state 0 to n. */
static size_t column(const soda_crf *crf, size_t state) { return state ? 1 + (size_t)crf->live[state - 1] : 0; }

static const int8_t *extending(const soda_crf *crf, size_t i) { return crf->manifest->transitions.extend + 2 * crf->live[i]; }

static void gather_scores(const soda_crf *crf, size_t t, float *row) {
  const float *scores = crf->scores + t * crf->stride;
  size_t n = crf->live_count;
  row[0] = scores[0];
  for (size_t i = 0; i < n; i++) {
    row[1 + i] = scores[1 + 2 * crf->live[i]];
    row[1 + n + i] = scores[2 + 2 * crf->live[i]];
  }
}

static float largest(const float *row, size_t count) {
  float best = row[0];
  for (size_t i = 1; i < count; i++) best = row[i] > best ? row[i] : best;
  return best;
}

static size_t best_way_to(const soda_crf *crf, const float *row, size_t to_column, float scale) {
  size_t best = 0;
  float best_score = row[0] + scale * leaving(crf, 0)[to_column];
  for (size_t state = 1; state < state_count(crf); state++) {
    float score = row[state] + scale * leaving(crf, state)[to_column];
    if (score > best_score) best_score = score, best = state;
  }
  return best;
}

static void fill_lattice(soda_crf *crf, float scale) {
  size_t n = crf->live_count, states = state_count(crf);
  const soda_transitions *transitions = &crf->manifest->transitions;
  float *row = crf->lattice, *entering = crf->rows[0];
  gather_scores(crf, 0, row);
  for (size_t to = 0; to <= n; to++) row[to] += scale * transitions->enter[column(crf, to)];
  for (size_t i = 0; i < n; i++) row[1 + n + i] = SODA_IMPOSSIBLE;

  for (size_t t = 1; t < crf->tokens; t++) {
    const float *before = row;
    gather_scores(crf, t, row += states);
    /* No transition can make up for a state that is further behind than this. Most are. */
    float hopeless = largest(before, states) - scale * (float)transitions->spread;
    for (size_t to = 0; to <= n; to++) entering[to] = SODA_IMPOSSIBLE;
    for (size_t from = 0; from < states; from++) {
      if (before[from] < hopeless) continue;
      const int8_t *out = leaving(crf, from);
      for (size_t to = 0; to <= n; to++) {
        float score = before[from] + scale * out[column(crf, to)];
        entering[to] = score > entering[to] ? score : entering[to];
      }
    }
    for (size_t to = 0; to <= n; to++) row[to] += entering[to];
    for (size_t i = 0; i < n; i++) {
      float begun = before[1 + i] + scale * extending(crf, i)[0], inside = before[1 + n + i] + scale * extending(crf, i)[1];
      row[1 + n + i] += inside > begun ? inside : begun;
    }
  }
}

void soda_find_spans(soda_crf *crf) {
  size_t n = crf->live_count, states = state_count(crf), last = crf->tokens - 1;
  float scale = crf->manifest->head->transition_scale;
  fill_lattice(crf, scale);
  size_t state = best_way_to(crf, crf->lattice + last * states, crf->manifest->head->slot_count + 1, scale);
  for (size_t t = last; t > 0; t--) {
    const float *before = crf->lattice + (t - 1) * states;
    crf->path[t] = (uint16_t)state;
    if (state <= n) {
      state = best_way_to(crf, before, column(crf, state), scale);
    } else {
      const int8_t *extend = extending(crf, state - 1 - n);
      if (!(before[state] + scale * extend[1] > before[state - n] + scale * extend[0])) state -= n;
    }
  }
  crf->path[0] = (uint16_t)(state > n ? state - n : state); /* only scores that are not finite lead to an I here */

  crf->span_count = 0;
  for (size_t t = 0; t <= last; t++) {
    state = crf->path[t];
    if (state > n) crf->spans[crf->span_count - 1].last = (uint16_t)t;
    else if (state) crf->spans[crf->span_count++] = (soda_span){crf->live[state - 1], (uint16_t)t, (uint16_t)t, 1};
  }
}

/* What forward-backward works with: exponentials in the place of scores. */
typedef struct {
  float table[256];  /* of each int8 transition, from -128 */
  float negligible; /* of a row's largest */
} odds;

#define ODDS(transition) (odds->table[128 + (transition)])

static void forward(soda_crf *crf, const odds *odds) {
  size_t n = crf->live_count, states = state_count(crf), next_span = 0;
  float sharpness = 1 / crf->manifest->head->slot_temperature;
  for (size_t t = 0; t < crf->tokens; t++) {
    float *emitted = crf->lattice + t * states, *now = crf->rows[t % 2];
    const float *before = crf->rows[1 - t % 2];
    gather_scores(crf, t, emitted);
    float best = largest(emitted, states), total = 0;
    for (size_t i = 0; i < states; i++) emitted[i] = soda_exp(soda_clamp((emitted[i] - best) * sharpness, LOWEST_SCORE, 0));
    for (size_t i = 0; i < states; i++) now[i] = 0;
    if (t == 0) {
      for (size_t to = 0; to <= n; to++) now[to] = ODDS(crf->manifest->transitions.enter[column(crf, to)]);
    } else {
      float least = largest(before, states) * odds->negligible;
      for (size_t from = 0; from < states; from++) {
        if (before[from] < least) continue;
        const int8_t *out = leaving(crf, from);
        for (size_t to = 0; to <= n; to++) now[to] += before[from] * ODDS(out[column(crf, to)]);
      }
      for (size_t i = 0; i < n; i++)
        now[1 + n + i] = before[1 + i] * ODDS(extending(crf, i)[0]) + before[1 + n + i] * ODDS(extending(crf, i)[1]);
    }
    for (size_t i = 0; i < states; i++) total += now[i] *= emitted[i];
    float share = crf->totals[t] = 1 / total;
    for (size_t i = 0; i < states; i++) now[i] *= share;

    size_t state = crf->path[t];
    if (state > n)
      crf->spans[next_span - 1].confidence *=
          ODDS(extending(crf, state - 1 - n)[crf->path[t - 1] > n]) * emitted[state] * share;
    else if (state) crf->spans[next_span++].confidence = now[state];
  }
}

static void backward(soda_crf *crf, const odds *odds) {
  size_t n = crf->live_count, states = state_count(crf), last = crf->tokens - 1, spans_left = crf->span_count;
  size_t end = crf->manifest->head->slot_count + 1;
  const float *final = crf->rows[last % 2];
  float total = 0;
  for (size_t from = 0; from < states; from++) total += final[from] * ODDS(leaving(crf, from)[end]);

  for (size_t t = last; spans_left; t--) {
    float *now = crf->rows[t % 2], *after = crf->rows[1 - t % 2];
    if (t == last) {
      for (size_t from = 0; from < states; from++) now[from] = ODDS(leaving(crf, from)[end]) / total;
    } else {
      for (size_t i = 0; i < states; i++) after[i] *= crf->lattice[(t + 1) * states + i] * crf->totals[t + 1];
      for (size_t i = 0; i < states; i++) now[i] = 0;
      float least = largest(after, n + 1) * odds->negligible;
      for (size_t to = 0; to <= n; to++) {
        if (after[to] < least) continue;
        for (size_t from = 0; from < states; from++) now[from] += after[to] * ODDS(leaving(crf, from)[column(crf, to)]);
      }
    }
    /* So far `now` counts only the paths that leave a span here. */
    soda_span *span = &crf->spans[spans_left - 1];
    if (span->last == t) {
      span->confidence = soda_clamp(span->confidence * now[crf->path[t]], 0, 1);
      spans_left--;
    }
    if (t == last) continue;
    for (size_t i = 0; i < n; i++) {
      now[1 + i] += after[1 + n + i] * ODDS(extending(crf, i)[0]);
      now[1 + n + i] += after[1 + n + i] * ODDS(extending(crf, i)[1]);
    }
  }
}

void soda_weigh_spans(soda_crf *crf) {
  if (!crf->span_count) return;
  odds odds;
  float scale = crf->manifest->head->transition_scale / crf->manifest->head->slot_temperature;
  for (int i = 0; i < 256; i++) odds.table[i] = soda_exp(scale * (float)(i - 128));
  odds.negligible = NEGLIGIBLE * soda_exp(-scale * (float)crf->manifest->transitions.spread);
  forward(crf, &odds);
  backward(crf, &odds);
}
