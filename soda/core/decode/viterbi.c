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

/* Viterbi goes through a row in blocks of four Bs and their four Is, and leaves out those with no live state. */
typedef struct {
  const uint16_t *first, *end; /* each block's first state */
  const float *is_live;        /* [half]: 1 or 0. O counts as not live, since it is no slot. */
  const float *extending;      /* [states]: from each B and I to its I */
  float *entering;             /* [half] of scratch: the best way into O and each B */
} live_blocks;

SODA_INLINE live_blocks list_live_blocks(const soda_crf *crf, const crf_chain *chain, float scale) {
  float *is_live = crf->rows[0] + chain->half, *extending = crf->rows[1];
  uint16_t *last = crf->source_rows;
  crf_fill(is_live, chain->half, 0);
  crf_fill(extending, chain->states, 0);
  *last = SODA_OUTSIDE;
  SODA_COMPACT
  for (size_t i = 0; i < crf->live_count; i++) {
    size_t begin = 1u + crf->live[i];
    is_live[begin] = 1;
    extending[begin] = scale * crf_extending(chain, begin)[0];
    extending[chain->half + begin] = scale * crf_extending(chain, begin)[1];
    last += begin - *last >= CRF_BLOCK;
    *last = (uint16_t)(begin - begin % CRF_BLOCK);
  }
  return (live_blocks){crf->source_rows, last + 1, is_live, extending, crf->rows[0]};
}

/* Raises `entering` wherever the way from one source, whose score is `from`, is better. The last block may read two
 * bytes past the transitions, which in a file is never its end. */
SODA_INLINE void enter_if_better(const live_blocks *blocks, float from, const int8_t *leaving, float scale) {
  SODA_COMPACT
  for (const uint16_t *block = blocks->first; block < blocks->end; block++) {
    float *entering = blocks->entering + *block;
    soda_four transitions = soda_multiply_fours(soda_four_of(scale), soda_four_of_bytes(leaving + *block));
    soda_four way = soda_add_fours(soda_four_of(from), transitions);
    soda_store_four(entering, soda_larger_four(soda_load_four(entering), way));
  }
}

/* Fills a token's `row` from its `scores`, by tag, and the best ways in from the row `before`. Gives its best score.
 * It leaves `entering` empty for the next token. */
SODA_INLINE float fill_row(const live_blocks *blocks, size_t half, const float *scores, const float *before,
                           float *row) {
  const soda_four impossible = soda_four_of(SODA_IMPOSSIBLE);
  float outside = scores[0] + blocks->entering[SODA_OUTSIDE];
  soda_four best = soda_four_of(outside);
  SODA_COMPACT
  for (const uint16_t *block = blocks->first; block < blocks->end; block++) {
    size_t begin = *block, inside = half + begin;
    /* Tags come in pairs of a B and an I, with O as the second of a pair whose first is whatever lies before it. */
    soda_four low = soda_load_four(scores + 2 * begin - 1), high = soda_load_four(scores + 2 * begin + 3);
    soda_four is_live = soda_load_four(blocks->is_live + begin);
    soda_four begins = soda_choose_four(is_live, soda_firsts_of_pairs(low, high), impossible);
    soda_four insides = soda_choose_four(is_live, soda_seconds_of_pairs(low, high), impossible);
    soda_four from_begin = soda_add_fours(soda_load_four(before + begin), soda_load_four(blocks->extending + begin));
    soda_four from_inside = soda_add_fours(soda_load_four(before + inside), soda_load_four(blocks->extending + inside));
    begins = soda_add_fours(begins, soda_load_four(blocks->entering + begin));
    insides = soda_add_fours(insides, soda_larger_four(from_inside, from_begin));
    soda_store_four(blocks->entering + begin, impossible);
    soda_store_four(row + begin, begins);
    soda_store_four(row + inside, insides);
    best = soda_larger_four(best, soda_larger_four(begins, insides));
  }
  row[SODA_OUTSIDE] = outside;
  return soda_largest_lane(best);
}

/* Sets the `bits` of the states in `row` that reach `least`. */
SODA_INLINE void mark_candidates(const live_blocks *blocks, size_t half, const float *row, float least,
                                 uint32_t *bits) {
  SODA_COMPACT
  for (size_t i = 0; i < crf_words_of_bits(2 * half); i++)
    bits[i] = 0;
  SODA_COMPACT
  for (const uint16_t *block = blocks->first; block < blocks->end; block++) {
    SODA_UNROLLED
    for (size_t is_inside = 0; is_inside < 2; is_inside++) {
      size_t first = *block + is_inside * half;
      bits[first / 32] |= soda_lanes_at_least(soda_load_four(row + first), soda_four_of(least)) << first % 32;
    }
  }
}

SODA_BEGIN_SMALL

/* Lists the candidates of token `t` that the best path may go on from, and gives their count. No transition can make up
 * for a state that is further behind the best than the transitions' spread. */
SODA_APART size_t list_best_sources(const soda_crf *crf, const crf_chain *chain, float scale, size_t t) {
  const float *row = crf->lattice + t * chain->states;
  const uint16_t *candidates = crf_recall_candidates(crf, chain, t);
  float least = row[chain->half] - scale * (float)chain->transitions.spread;
  size_t count = 0;
  SODA_COMPACT
  for (size_t i = 1; i <= candidates[0]; i++) {
    crf->sources[count] = candidates[i];
    count += row[candidates[i]] >= least;
  }
  return count;
}

SODA_END_SMALL

/* Leaves each row's best score in the padding before the Is. */
SODA_APART void fill_lattice(soda_crf *crf, const crf_chain *chain, float scale) {
  const live_blocks blocks = list_live_blocks(crf, chain, scale);
  const size_t half = chain->half;
  float *row = crf->lattice, *before = row;
  crf_fill(before, chain->states, CRF_UNREACHED);
  crf_fill(blocks.entering, half, SODA_IMPOSSIBLE);
  for (size_t t = 0; t < crf->tokens; t++, before = row, row += chain->states) {
    size_t count = t ? list_best_sources(crf, chain, scale, t - 1) : 1; /* the first token's source is the start */
    SODA_COMPACT
    for (size_t i = 0; i < count; i++) {
      const int8_t *leaving = t ? crf_leaving(chain, crf->sources[i]) : chain->transitions.enter;
      enter_if_better(&blocks, t ? before[crf->sources[i]] : 0, leaving, scale);
    }
    float best = fill_row(&blocks, half, crf->scores + t * crf->stride, before, row);
    mark_candidates(&blocks, half, row, best - chain->beam, crf_candidate_bits(crf, chain, t));
    row[half] = best;
  }
}

SODA_BEGIN_SMALL

/* The state at token `t` from which it is best to go to `column`. */
SODA_APART size_t best_source(const soda_crf *crf, const crf_chain *chain, float scale, size_t t, size_t column) {
  const float *row = crf->lattice + t * chain->states;
  size_t count = list_best_sources(crf, chain, scale, t), best = 0;
  float best_score = -FLT_MAX;
  SODA_COMPACT
  for (size_t i = 0; i < count; i++) {
    size_t source = crf->sources[i];
    float score = row[source] + scale * crf_leaving(chain, source)[column];
    if (score > best_score) {
      best = source;
      best_score = score;
    }
  }
  return best;
}

/* The state at token `t` of the best path that has `next` at the token after. */
static size_t state_before(soda_crf *crf, const crf_chain *chain, float scale, size_t t, size_t next) {
  if (!crf_is_inside(chain, next)) return best_source(crf, chain, scale, t, next);
  const float *row = crf->lattice + t * chain->states;
  size_t begin = next - chain->half;
  float from_inside = row[next] + scale * crf_extending(chain, begin)[1];
  float from_begin = row[begin] + scale * crf_extending(chain, begin)[0];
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
      crf->spans[crf->span_count++] =
          (soda_span){.slot = (uint16_t)(state - 1), .first = t, .last = t, .confidence = 1};
    }
  }
}

SODA_END_SMALL
