/* Only O and the Bs can be entered from any state, and at any token few states are likely. So each step lists those
 * few as its sources, and follows only their transitions. An I has two ways in, and both are always followed. */
#include "crf.h"

#include "../base/arithmetic.h"

/* A tag is never less likely than e^-25 of its token's best, which keeps products clear of denormal floats. */
#define LOWEST_SCORE (-25.0f)
/* Forward-backward follows no transitions out of a state with less than this share of its token's best odds. Only a
 * far better transition could make up for that, and trained ones rarely are. */
#define UNLIKELY_SOURCE 1e-5f
/* The way back leaves out a state whose chance, given the whole sentence, is less than this. */
#define UNLIKELY_STATE 2.5e-5f

/* Maxima and sums over a row keep this many partial results, so that they vectorize without a change of order. */
enum { PARTS = 8 };

static size_t half_of(size_t slots) { return (slots + PARTS / 2) / (PARTS / 2) * (PARTS / 2); }

soda_crf soda_take_crf(const soda_manifest *manifest, size_t tokens, soda_arena *arena) {
  size_t states = 2 * half_of(manifest->head->slot_count);
  soda_crf crf = {.manifest = manifest, .tokens = tokens};
  crf.live = SODA_TAKE(arena, uint16_t, manifest->head->slot_count);
  crf.path = SODA_TAKE(arena, uint16_t, tokens);
  crf.sources = SODA_TAKE(arena, uint16_t, states);
  crf.ways = SODA_TAKE(arena, uint16_t, states);
  crf.lattice = SODA_TAKE(arena, float, tokens *states);
  crf.rows[0] = SODA_TAKE(arena, float, states);
  crf.rows[1] = SODA_TAKE(arena, float, states);
  crf.spans = SODA_TAKE(arena, soda_span, tokens);
  return crf;
}

/* What every step reads. As a local copy it stays in registers. */
typedef struct {
  soda_transitions transitions;
  const uint16_t *live;
  size_t live_count, half, states, columns;
} crf_chain;

static crf_chain chain_of(const soda_crf *crf) {
  size_t half = half_of(crf->live_count), columns = crf->manifest->head->slot_count + 2;
  return (crf_chain){crf->manifest->transitions, crf->live, crf->live_count, half, 2 * half, columns};
}

static size_t row_leaving(const crf_chain *c, size_t state) {
  size_t inside = state > c->half;
  return !state ? 1 : 2 + inside + (c->transitions.shared ? 0 : 2 * (size_t)c->live[state - 1 - inside * c->half]);
}

/* The transitions out of a state: to O, each B and the end. */
static const int8_t *leaving(const crf_chain *c, size_t state) {
  return c->transitions.enter + row_leaving(c, state) * c->columns;
}

/* The column of `leaving` for O or a B. */
static size_t column(const crf_chain *c, size_t state) { return state ? 1 + (size_t)c->live[state - 1] : 0; }

/* The transition from a B or an I to the I of its slot. */
static int8_t extending(const crf_chain *c, size_t state) {
  size_t inside = state > c->half;
  return c->transitions.extend[2 * (size_t)c->live[state - 1 - inside * c->half] + inside];
}

SODA_APART void fill(float *row, size_t count, float value) {
  for (size_t i = 0; i < count; i++)
    row[i] = value;
}

static void gather_scores(const crf_chain *c, const float *restrict scores, float *restrict row) {
  for (size_t i = 0; i < PARTS / 2; i++)
    row[c->half - PARTS / 2 + i] = row[c->states - PARTS / 2 + i] = SODA_IMPOSSIBLE;
  row[0] = scores[0];
  row[c->half] = SODA_IMPOSSIBLE;
  for (size_t i = 0; i < c->live_count; i++) {
    const float *pair = scores + 1 + 2 * (size_t)c->live[i];
    row[1 + i] = pair[0];
    row[c->half + 1 + i] = pair[1];
  }
}

SODA_APART float largest(const float *row, size_t count) {
  float parts[PARTS];
  for (size_t p = 0; p < PARTS; p++)
    parts[p] = row[p];
  for (size_t i = PARTS; i < count; i += PARTS)
    for (size_t p = 0; p < PARTS; p++)
      parts[p] = SODA_MAX(parts[p], row[i + p]);
  for (size_t p = 1; p < PARTS; p++)
    parts[0] = SODA_MAX(parts[0], parts[p]);
  return parts[0];
}

/* Lists the states whose number in `row` is at least `least`, and gives their count. Padding is never listed. */
SODA_APART size_t list_sources(const crf_chain *c, const float *row, float least, uint16_t *restrict sources) {
  size_t count = 0;
  for (size_t state = 0; state <= c->live_count; state++) {
    sources[count] = (uint16_t)state;
    count += row[state] >= least;
  }
  for (size_t state = c->half + 1; state <= c->half + c->live_count; state++) {
    sources[count] = (uint16_t)state;
    count += row[state] >= least;
  }
  return count;
}

/* ---- Viterbi ---- */

enum { UNDECIDED = 0xFFFF };

/* No transition can make up for a state that is further behind than the transitions' spread. */
static size_t list_hopeful(const crf_chain *c, const float *row, float scale, uint16_t *sources) {
  return list_sources(c, row, largest(row, c->states) - scale * (float)c->transitions.spread, sources);
}

static size_t best_way_to(const crf_chain *c, const float *row, size_t to_column, float scale, uint16_t *sources) {
  size_t best = 0;
  float best_score = 0;
  for (size_t i = 0, count = list_hopeful(c, row, scale, sources); i < count; i++) {
    float score = row[sources[i]] + scale * leaving(c, sources[i])[to_column];
    if (!i || score > best_score) best_score = score, best = sources[i];
  }
  return best;
}

static void enter_best(const crf_chain *c, float from, const int8_t *out, float scale, float *restrict entering) {
  entering[0] = SODA_MAX(entering[0], from + scale * out[0]);
  for (size_t i = 0; i < c->live_count; i++)
    entering[1 + i] = SODA_MAX(entering[1 + i], from + scale * out[1 + c->live[i]]);
}

static void advance(size_t half, const float *restrict before, const float *restrict entering,
                    const float *restrict extend, float *restrict row) {
  for (size_t i = 0; i < half; i++) {
    row[i] += entering[i];
    row[half + i] += SODA_MAX(before[half + i] + extend[half + i], before[i] + extend[i]);
  }
}

/* Where a token has a single source, that goes into `path`, and spares the way back a search. */
static void fill_lattice(soda_crf *crf, const crf_chain *c, float scale) {
  float *row = crf->lattice, *entering = crf->rows[0], *extend = crf->rows[1];
  fill(extend, c->states, 0);
  for (size_t i = 1; i <= c->live_count; i++)
    extend[i] = scale * extending(c, i), extend[c->half + i] = scale * extending(c, c->half + i);
  gather_scores(c, crf->scores, row);
  for (size_t to = 0; to <= c->live_count; to++)
    row[to] += scale * c->transitions.enter[column(c, to)];
  fill(row + c->half, c->half, SODA_IMPOSSIBLE);

  for (size_t t = 1; t < crf->tokens; t++, row += c->states) {
    size_t count = list_hopeful(c, row, scale, crf->sources);
    crf->path[t - 1] = count == 1 ? crf->sources[0] : UNDECIDED;
    fill(entering, c->half, SODA_IMPOSSIBLE);
    for (size_t i = 0; i < count; i++)
      enter_best(c, row[crf->sources[i]], leaving(c, crf->sources[i]), scale, entering);
    gather_scores(c, crf->scores + t * crf->stride, row + c->states);
    advance(c->half, row, entering, extend, row + c->states);
  }
}

void soda_find_spans(soda_crf *crf) {
  const crf_chain c = chain_of(crf);
  size_t last = crf->tokens - 1;
  float scale = crf->manifest->head->transition_scale;
  fill_lattice(crf, &c, scale);
  size_t state = best_way_to(&c, crf->lattice + last * c.states, c.columns - 1, scale, crf->sources);
  for (size_t t = last; t > 0; t--) {
    const float *before = crf->lattice + (t - 1) * c.states;
    crf->path[t] = (uint16_t)state;
    if (state > c.half) {
      size_t begin = state - c.half;
      if (!(before[state] + scale * extending(&c, state) > before[begin] + scale * extending(&c, begin))) state = begin;
    } else {
      state = crf->path[t - 1] != UNDECIDED ? crf->path[t - 1]
                                            : best_way_to(&c, before, column(&c, state), scale, crf->sources);
    }
  }
  crf->path[0] = (uint16_t)(state > c.half ? state - c.half : state); /* only impossible scores lead to an I here */

  crf->span_count = 0;
  for (size_t t = 0; t <= last; t++) {
    state = crf->path[t];
    if (state > c.half)
      crf->spans[crf->span_count - 1].last = (uint16_t)t;
    else if (state)
      crf->spans[crf->span_count++] = (soda_span){crf->live[state - 1], (uint16_t)t, (uint16_t)t, 1};
  }
}

/* ---- Forward-backward, on odds: exponentials in the place of scores ---- */

/* Sources are followed in groups, which share the work of going through the live slots. */
enum { GROUP = 4 };

typedef struct {
  const int8_t *out[GROUP];
  float from[GROUP];
} source_group;

static void enter_all(const crf_chain *c, const float *odds, source_group g, float *restrict entering) {
  for (size_t to = 0, at = 0;; at = 1 + (size_t)c->live[to++]) {
    entering[to] += (g.from[0] * odds[g.out[0][at]] + g.from[1] * odds[g.out[1][at]]) +
                    (g.from[2] * odds[g.out[2][at]] + g.from[3] * odds[g.out[3][at]]);
    if (to == c->live_count) return;
  }
}

static source_group empty_group(const crf_chain *c) {
  const int8_t *any = c->transitions.enter;
  return (source_group){{any, any, any, any}, {0, 0, 0, 0}};
}

/* With shared transitions all the Bs leave alike, as do all the Is, and take one place in a group. */
static void leave_sources(const crf_chain *c, const float *odds, const float *row, const uint16_t *sources,
                          size_t count, float *entering) {
  for (size_t next = 0; next < count;) {
    source_group g = empty_group(c);
    for (size_t place = 0; place < GROUP && next < count; place++) {
      g.out[place] = leaving(c, sources[next]);
      do
        g.from[place] += row[sources[next++]];
      while (c->transitions.shared && next < count && leaving(c, sources[next]) == g.out[place]);
    }
    enter_all(c, odds, g, entering);
  }
}

/* Turns a row of scores into odds, and takes in the ways to each state. Gives the row's largest. */
static float emit(size_t states, const float *restrict entering, float sharpness, float *restrict row) {
  float best = largest(row, states);
  for (size_t i = 0; i < states; i++)
    row[i] = entering[i] * soda_exp(soda_clamp((row[i] - best) * sharpness, LOWEST_SCORE, 0));
  return largest(row, states);
}

static void extend_all(size_t half, const float *restrict before, const float *restrict extend,
                       float *restrict entering) {
  for (size_t i = 0; i < half; i++)
    entering[i] = 0, entering[half + i] = before[i] * extend[i] + before[half + i] * extend[half + i];
}

/* Leaves in each row of the lattice the odds of its states, given the tokens so far, scaled so that the best has 1. */
static void forward(soda_crf *crf, const crf_chain *c, const float *odds) {
  float sharpness = 1 / crf->manifest->head->slot_temperature;
  float *row = crf->lattice, *entering = crf->rows[0], *extend = crf->rows[1];
  fill(extend, c->states, 0);
  for (size_t i = 1; i <= c->live_count; i++)
    extend[i] = odds[extending(c, i)], extend[c->half + i] = odds[extending(c, c->half + i)];
  fill(entering, c->states, 0);
  source_group start = empty_group(c);
  start.from[0] = 1;
  enter_all(c, odds, start, entering);

  for (size_t t = 0;; t++, row += c->states) {
    gather_scores(c, crf->scores + t * crf->stride, row);
    float share = 1 / emit(c->states, entering, sharpness, row);
    for (size_t i = 0; i < c->states; i++)
      row[i] *= share;
    if (t + 1 == crf->tokens) return;
    extend_all(c->half, row, extend, entering);
    leave_sources(c, odds, row, crf->sources, list_sources(c, row, UNLIKELY_SOURCE, crf->sources), entering);
  }
}

/* Shares out `chance`, that of entering `to_column`, among the `count` sources. */
static void credit_sources(const soda_crf *crf, const crf_chain *c, const float *odds, const float *row, size_t count,
                           size_t to_column, float chance, float *restrict chances) {
  const int8_t *ways = c->transitions.enter + to_column;
  float total = 0, *restrict shares = crf->shares;
  for (size_t i = 0; i < count; i++)
    total += shares[i] = row[crf->sources[i]] * odds[ways[crf->ways[i] * c->columns]];
  chance /= total;
  for (size_t i = 0; i < count; i++)
    chances[crf->sources[i]] += chance * shares[i];
}

/* The chance that the I `inside` follows its B, and not another I. */
static float just_begun(const crf_chain *c, const float *odds, const float *row, size_t inside) {
  float begun = row[inside - c->half] * odds[extending(c, inside - c->half)];
  return begun / (begun + row[inside] * odds[extending(c, inside)]);
}

/* Passes each state's chance, given the whole sentence, back to the token before. A span's confidence is the chance
 * that it ends as the path has it, times that of each step back to its B. */
static void backward(soda_crf *crf, const crf_chain *c, const float *odds) {
  soda_span *span = crf->spans + crf->span_count;
  for (size_t t = crf->tokens; t-- > crf->spans[0].first;) {
    const float *row = crf->lattice + t * c->states, *after = crf->rows[1 - t % 2];
    float *chances = crf->rows[t % 2], kept = 0;
    size_t count = list_sources(c, row, UNLIKELY_SOURCE, crf->sources), is_last = t + 1 == crf->tokens;
    crf->shares = is_last ? crf->rows[1 - t % 2] : crf->lattice + (t + 1) * c->states;
    for (size_t i = 0; i < count; i++)
      crf->ways[i] = (uint16_t)row_leaving(c, crf->sources[i]);
    fill(chances, c->states, 0);
    if (is_last) credit_sources(crf, c, odds, row, count, c->columns - 1, kept = 1, chances);
    for (size_t to = 0; !is_last && to <= c->live_count; to++)
      if (after[to] >= UNLIKELY_STATE)
        credit_sources(crf, c, odds, row, count, column(c, to), after[to], chances), kept += after[to];

    float ending = chances[crf->path[t]];
    for (size_t to = c->half + 1; !is_last && to <= c->half + c->live_count; to++) {
      if (!(after[to] >= UNLIKELY_STATE)) continue;
      float begun = after[to] * just_begun(c, odds, row, to);
      chances[to - c->half] += begun;
      chances[to] += after[to] - begun;
      kept += after[to];
    }
    float share = 1 / kept;
    for (size_t i = 0; i < c->states; i++)
      chances[i] *= share;

    if (!is_last && crf->path[t + 1] > c->half) {
      float begun = just_begun(c, odds, row, crf->path[t + 1]);
      span->confidence = soda_clamp(span->confidence * (crf->path[t] > c->half ? 1 - begun : begun), 0, 1);
    } else if (crf->path[t]) {
      (--span)->confidence = soda_clamp(ending * share, 0, 1);
    }
  }
}

void soda_weigh_spans(soda_crf *crf) {
  if (!crf->span_count) return;
  const crf_chain c = chain_of(crf);
  float table[256], scale = crf->manifest->head->transition_scale / crf->manifest->head->slot_temperature;
  for (int i = 0; i < 256; i++)
    table[i] = soda_exp(scale * (float)(i - 128));
  const float *odds = table + 128; /* of each int8 transition */
  forward(crf, &c, odds);
  backward(crf, &c, odds);
}
