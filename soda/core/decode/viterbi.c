/* Finds the best path. Each row of the lattice gets, for each state, the score of the best path that ends there.
 * `scale` turns an int8 transition into a score. */
#include "crf_states.h"

SODA_BEGIN_SMALL

soda_crf soda_take_crf(const soda_manifest *manifest, size_t tokens, soda_arena *arena) {
  size_t states = 2 * crf_half_row(manifest->head->slot_count);
  soda_crf crf = {.manifest = manifest, .tokens = tokens};
  crf.live = SODA_TAKE(arena, uint16_t, manifest->head->slot_count);
  crf.path = SODA_TAKE(arena, uint16_t, tokens);
  crf.sources = SODA_TAKE(arena, uint16_t, states);
  crf.source_rows = SODA_TAKE(arena, uint16_t, states);
  crf.candidates = SODA_TAKE(arena, uint16_t, 2 * states);
  crf.rows[0] = SODA_TAKE(arena, float, states);
  crf.rows[1] = SODA_TAKE(arena, float, states);
  crf.spans = SODA_TAKE(arena, soda_span, tokens);
  return crf;
}

void soda_take_lattice(soda_crf *crf, soda_arena *arena) {
  size_t states = 2 * crf_half_row(crf->manifest->head->slot_count);
  crf->lattice = SODA_TAKE(arena, float, crf->tokens * states);
  crf->candidate_bits = SODA_TAKE(arena, uint32_t, crf->tokens * crf_words_of_bits(states));
}

SODA_END_SMALL

/* From one token's `scores`, by tag, to a `row` of states. */
SODA_APART void gather_scores(const crf_chain *chain, const float *restrict scores, float *restrict row) {
  float *inside = row + chain->half;
  /* All the padding at the ends is within the last block. */
  for (size_t i = 0; i < CRF_HALF_BLOCK; i++) {
    row[chain->half - CRF_HALF_BLOCK + i] = SODA_IMPOSSIBLE;
    inside[chain->half - CRF_HALF_BLOCK + i] = SODA_IMPOSSIBLE;
  }
  row[SODA_OUTSIDE] = scores[0];
  inside[0] = SODA_IMPOSSIBLE;
  SODA_COMPACT
  for (size_t i = 0; i < chain->live_count; i++) {
    row[1 + i] = scores[soda_begin_tag(chain->live[i])];
    inside[1 + i] = scores[soda_inside_tag(chain->live[i])];
  }
}

SODA_APART float largest_of_row(const float *row, size_t count) {
  float parts[CRF_ROW_BLOCK];
  for (size_t p = 0; p < CRF_ROW_BLOCK; p++)
    parts[p] = row[p];
  for (size_t i = CRF_ROW_BLOCK; i < count; i += CRF_ROW_BLOCK) {
    SODA_UNROLLED
    for (size_t p = 0; p < CRF_ROW_BLOCK; p++)
      parts[p] = SODA_MAX(parts[p], row[i + p]);
  }
  SODA_UNROLLED
  for (size_t p = 1; p < CRF_ROW_BLOCK; p++)
    parts[0] = SODA_MAX(parts[0], parts[p]);
  return parts[0];
}

/* Lists a finished row's candidates, and leaves its best score in the padding before the Is. Padding is never listed.
 * Every state is written and only some are counted, which needs no branch. */
SODA_APART void list_candidates(const crf_chain *chain, float *row, uint16_t *restrict candidates) {
  float least = (row[chain->half] = largest_of_row(row, chain->states)) - chain->beam;
  size_t count = 0;
  for (size_t state = 0; state <= chain->live_count; state++) {
    candidates[1 + count] = (uint16_t)state;
    count += row[state] >= least;
  }
  for (size_t state = chain->half + 1; state <= chain->half + chain->live_count; state++) {
    candidates[1 + count] = (uint16_t)state;
    count += row[state] >= least;
  }
  candidates[0] = (uint16_t)count;
}

static void store_candidates(const crf_chain *chain, const uint16_t *candidates, uint32_t *bits) {
  SODA_COMPACT
  for (size_t i = 0; i < crf_words_of_bits(chain->states); i++)
    bits[i] = 0;
  SODA_COMPACT
  for (size_t i = 1; i <= candidates[0]; i++)
    crf_add_candidate(bits, candidates[i]);
}

SODA_BEGIN_SMALL

/* The state at token `t` from which it is best to go to `column`. */
SODA_APART size_t best_source(const soda_crf *crf, const crf_chain *chain, float scale, size_t t, size_t column) {
  const float *row = crf->lattice + t * chain->states;
  const uint16_t *candidates = crf_recall_candidates(crf, chain, t);
  float least = row[chain->half] - scale * (float)chain->transitions.spread;
  size_t best = 0;
  float best_score = -FLT_MAX;
  SODA_COMPACT
  for (size_t i = 1; i <= candidates[0]; i++) {
    if (row[candidates[i]] < least) continue;
    float score = row[candidates[i]] + scale * crf_leaving(chain, candidates[i])[column];
    if (score > best_score) {
      best = candidates[i];
      best_score = score;
    }
  }
  return best;
}

SODA_END_SMALL

/* Raises `entering` [half] wherever the way from one source, whose score is `from`, is better. */
static void enter_if_better(const crf_chain *chain, float from, const int8_t *leaving, float scale,
                            float *restrict entering) {
  entering[0] = SODA_MAX(entering[0], from + scale * leaving[0]);
  SODA_COMPACT
  for (size_t i = 0; i < chain->live_count; i++)
    entering[1 + i] = SODA_MAX(entering[1 + i], from + scale * leaving[1 + chain->live[i]]);
}

/* Adds to each of a token's scores that of the best way in from the row `before`. */
static void add_best_ways(size_t half, const float *restrict before, const float *restrict entering,
                          const float *restrict extending, float *restrict row) {
  SODA_COMPACT
  for (size_t block = 0; block < half; block += CRF_HALF_BLOCK) {
    float begins[CRF_HALF_BLOCK], insides[CRF_HALF_BLOCK];
    SODA_UNROLLED
    for (size_t i = 0; i < CRF_HALF_BLOCK; i++) {
      size_t begin = block + i, inside = half + block + i;
      begins[i] = row[begin] + entering[begin];
      insides[i] = row[inside] + SODA_MAX(before[inside] + extending[inside], before[begin] + extending[begin]);
    }
    SODA_COPY(row + block, begins, sizeof begins);
    SODA_COPY(row + half + block, insides, sizeof insides);
  }
}

SODA_APART void fill_lattice(soda_crf *crf, const crf_chain *chain, float scale) {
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
  gather_scores(chain, crf->scores, row);
  SODA_COMPACT
  for (size_t to = 0; to <= chain->live_count; to++)
    row[to] += scale * leaving_start[crf_column_entering(chain, to)];
  crf_fill(row + chain->half, chain->half, SODA_IMPOSSIBLE);

  for (size_t t = 0;; row += chain->states) {
    uint16_t *candidates = crf_candidates(crf, chain, t);
    list_candidates(chain, row, candidates);
    store_candidates(chain, candidates, crf_candidate_bits(crf, chain, t));
    if (++t == crf->tokens) return;
    /* No transition can make up for a state that is further behind the best than the transitions' spread. */
    float least = row[chain->half] - scale * (float)chain->transitions.spread;
    crf_fill(entering, chain->half, SODA_IMPOSSIBLE);
    for (size_t i = 1; i <= candidates[0]; i++) {
      size_t source = candidates[i];
      if (row[source] >= least) enter_if_better(chain, row[source], crf_leaving(chain, source), scale, entering);
    }
    float *next = row + chain->states;
    gather_scores(chain, crf->scores + t * crf->stride, next);
    add_best_ways(chain->half, row, entering, extending, next);
  }
}

SODA_BEGIN_SMALL

/* The state at token `t` of the best path that has `next` at the token after. */
static size_t state_before(soda_crf *crf, const crf_chain *chain, float scale, size_t t, size_t next) {
  if (!crf_is_inside(chain, next)) return best_source(crf, chain, scale, t, crf_column_entering(chain, next));
  const float *row = crf->lattice + t * chain->states;
  size_t begin = next - chain->half;
  float from_inside = row[next] + scale * crf_extending(chain, next);
  float from_begin = row[begin] + scale * crf_extending(chain, begin);
  return from_inside > from_begin ? next : begin;
}

static void trace_path_back(soda_crf *crf, const crf_chain *chain, float scale) {
  size_t last = crf->tokens - 1;
  size_t state = best_source(crf, chain, scale, last, crf_end_column(chain));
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

SODA_END_SMALL
