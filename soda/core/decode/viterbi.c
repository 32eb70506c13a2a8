/* Finds the best path. Each row of the lattice gets, for each state, the score of the best path that ends there.
 * `scale` turns an int8 transition into a score. */
#include "crf_states.h"

/* In `path`, until the way back decides. */
enum { UNDECIDED_STATE = 0xFFFF };

soda_crf soda_take_crf(const soda_manifest *manifest, size_t tokens, soda_arena *arena) {
  size_t states = 2 * crf_half_row(manifest->head->slot_count);
  soda_crf crf = {.manifest = manifest, .tokens = tokens};
  crf.live = SODA_TAKE(arena, uint16_t, manifest->head->slot_count);
  crf.path = SODA_TAKE(arena, uint16_t, tokens);
  crf.sources = SODA_TAKE(arena, uint16_t, states);
  crf.source_rows = SODA_TAKE(arena, uint16_t, states);
  crf.rows[0] = SODA_TAKE(arena, float, states);
  crf.rows[1] = SODA_TAKE(arena, float, states);
  crf.spans = SODA_TAKE(arena, soda_span, tokens);
  return crf;
}

float *soda_take_lattice(const soda_manifest *manifest, size_t tokens, soda_arena *arena) {
  return SODA_TAKE(arena, float, tokens * 2 * crf_half_row(manifest->head->slot_count));
}

/* No transition can make up for a state that is further behind the best than the transitions' spread. */
static size_t list_contenders(const crf_chain *chain, const float *row, float scale, uint16_t *sources) {
  float least = crf_largest(row, chain->states) - scale * (float)chain->transitions.spread;
  return crf_list_sources(chain, row, least, sources);
}

/* The state of `row` from which it is best to go to `column`. */
static size_t best_source(const crf_chain *chain, const float *row, size_t column, float scale, uint16_t *sources) {
  size_t count = list_contenders(chain, row, scale, sources);
  size_t best = 0;
  float best_score = 0;
  SODA_COMPACT
  for (size_t i = 0; i < count; i++) {
    float score = row[sources[i]] + scale * crf_leaving(chain, sources[i])[column];
    if (!i || score > best_score) {
      best = sources[i];
      best_score = score;
    }
  }
  return best;
}

/* Raises `entering` [half] wherever the way from one source, whose score is `from`, is better. */
static void enter_if_better(const crf_chain *chain, float from, const int8_t *leaving, float scale,
                            float *restrict entering) {
  entering[0] = SODA_MAX(entering[0], from + scale * leaving[0]);
  for (size_t i = 0; i < chain->live_count; i++)
    entering[1 + i] = SODA_MAX(entering[1 + i], from + scale * leaving[1 + chain->live[i]]);
}

/* Adds to each of a token's scores that of the best way in from the row `before`. */
static void add_best_ways(size_t half, const float *restrict before, const float *restrict entering,
                          const float *restrict extending, float *restrict row) {
  SODA_NOT_UNROLLED
  for (size_t i = 0; i < half; i++) {
    float from_inside = before[half + i] + extending[half + i];
    float from_begin = before[i] + extending[i];
    row[i] += entering[i];
    row[half + i] += SODA_MAX(from_inside, from_begin);
  }
}

static void fill_lattice(soda_crf *crf, const crf_chain *chain, float scale) {
  float *entering = crf->rows[0];  /* [half]: the best way into O and each B */
  float *extending = crf->rows[1]; /* [states]: from each B and I to its I */
  crf_fill(extending, chain->states, 0);
  SODA_COMPACT
  for (size_t begin = 1; begin <= chain->live_count; begin++) {
    size_t inside = chain->half + begin;
    extending[begin] = scale * crf_extending(chain, begin);
    extending[inside] = scale * crf_extending(chain, inside);
  }

  float *row = crf->lattice;
  const int8_t *leaving_start = chain->transitions.enter;
  crf_gather_scores(chain, crf->scores, row);
  SODA_COMPACT
  for (size_t to = 0; to <= chain->live_count; to++)
    row[to] += scale * leaving_start[crf_column_entering(chain, to)];
  crf_fill(row + chain->half, chain->half, SODA_IMPOSSIBLE);

  for (size_t t = 1; t < crf->tokens; t++, row += chain->states) {
    size_t count = list_contenders(chain, row, scale, crf->sources);
    /* A single source spares the way back a search. */
    crf->path[t - 1] = count == 1 ? crf->sources[0] : UNDECIDED_STATE;
    crf_fill(entering, chain->half, SODA_IMPOSSIBLE);
    for (size_t i = 0; i < count; i++) {
      size_t source = crf->sources[i];
      enter_if_better(chain, row[source], crf_leaving(chain, source), scale, entering);
    }
    float *next = row + chain->states;
    crf_gather_scores(chain, crf->scores + t * crf->stride, next);
    add_best_ways(chain->half, row, entering, extending, next);
  }
}

/* The state at token `t` of the best path that has `next` at the token after. */
static size_t state_before(soda_crf *crf, const crf_chain *chain, float scale, size_t t, size_t next) {
  const float *row = crf->lattice + t * chain->states;
  if (crf_is_inside(chain, next)) {
    size_t begin = next - chain->half;
    float from_inside = row[next] + scale * crf_extending(chain, next);
    float from_begin = row[begin] + scale * crf_extending(chain, begin);
    return from_inside > from_begin ? next : begin;
  }
  if (crf->path[t] != UNDECIDED_STATE) return crf->path[t];
  return best_source(chain, row, crf_column_entering(chain, next), scale, crf->sources);
}

static void trace_path_back(soda_crf *crf, const crf_chain *chain, float scale) {
  size_t last = crf->tokens - 1;
  size_t state = best_source(chain, crf->lattice + last * chain->states, crf_end_column(chain), scale, crf->sources);
  for (size_t t = last; t > 0; t--) {
    crf->path[t] = (uint16_t)state;
    state = state_before(crf, chain, scale, t - 1, state);
  }
  /* Only impossible scores lead to an I at the start. */
  crf->path[0] = (uint16_t)(crf_is_inside(chain, state) ? state - chain->half : state);
}

void soda_find_spans(soda_crf *crf) {
  const crf_chain chain = crf_chain_of(crf);
  float scale = crf->manifest->head->transition_scale;
  fill_lattice(crf, &chain, scale);
  trace_path_back(crf, &chain, scale);

  crf->span_count = 0;
  for (uint16_t t = 0; t < crf->tokens; t++) {
    size_t state = crf->path[t];
    if (crf_is_inside(&chain, state)) {
      crf->spans[crf->span_count - 1].last = t;
    } else if (state != SODA_OUTSIDE) {
      crf->spans[crf->span_count++] = (soda_span){.slot = crf->live[state - 1], .first = t, .last = t, .confidence = 1};
    }
  }
}
