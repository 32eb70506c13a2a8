/* How sure each span is, by the forward-backward algorithm.
 *
 * It works on weights, which are the exponentials of scores: they multiply along a path and add up over paths, so no
 * step needs a logarithm. `weight_of` is indexed by an int8 transition, from -128 to 127. Only a token's candidates get
 * a weight, and the other states have 0. */
#include "crf_states.h"

/* A tag is never less likely than e^-25 of its token's best, which keeps products clear of denormal floats. */
#define SODA_LOWEST_SCORE (-25.0f)
/* No transitions are followed out of a state with less than this share of its token's best weight. Only a far better
 * transition could make up for that, and trained ones rarely are. */
#define SODA_UNLIKELY_SOURCE 1e-5f
/* The way back leaves out a state whose probability, given the whole sentence, is less than this. */
#define SODA_UNLIKELY_STATE 2.5e-5f

/* ---- Candidates ---- */

SODA_BEGIN_SMALL

/* An I may be a candidate though both its ways in are far behind. Those become candidates too, from the last token
 * back. */
static void add_ways_to_insides(soda_crf *crf, const crf_chain *chain) {
  float scale = crf->manifest->head->transition_scale;
  for (size_t t = crf->tokens - 1; t-- > 0;) {
    const float *row = crf->lattice + t * chain->states; /* as Viterbi left it */
    uint32_t *bits = crf_candidate_bits(crf, chain, t);
    const uint16_t *next = crf_recall_candidates(crf, chain, t + 1);
    for (size_t i = next[0]; i && crf_is_inside(chain, next[i]); i--) {
      size_t inside = next[i], begin = inside - chain->half;
      const int8_t *extending = crf_extending(chain, begin);
      float lead = row[begin] - row[inside] + scale * (float)(extending[0] - extending[1]);
      crf_add_candidate_if(lead > -chain->beam, bits, begin);
      crf_add_candidate_if(lead < chain->beam, bits, inside);
    }
  }
}

/* Lists the candidates of token `t` that are likely enough to follow, and gives their count. */
SODA_APART size_t list_sources(soda_crf *crf, const crf_chain *chain, size_t t) {
  const float *row = crf->lattice + t * chain->states;
  const uint16_t *candidates = crf_candidates(crf, chain, t);
  size_t count = 0;
  for (size_t i = 1; i <= candidates[0]; i++) {
    crf->sources[count] = candidates[i];
    crf->source_rows[count] = (uint16_t)crf_row_leaving(chain, candidates[i]);
    count += row[candidates[i]] >= SODA_UNLIKELY_SOURCE;
  }
  return count;
}

SODA_END_SMALL

/* Multiplies `count` weights each by the exponential of its score. Both arrays are padded to whole blocks. */
SODA_APART void multiply_by_exp(float *restrict weights, const float *restrict scores, size_t count) {
  SODA_COMPACT
  for (size_t block = 0; block < count; block += CRF_BLOCK) {
    SODA_NOT_UNROLLED
    for (size_t i = 0; i < CRF_BLOCK; i++)
      weights[block + i] *= soda_exp(scores[block + i]);
  }
}

/* ---- Forward ---- */

/* Sources are followed four at a time, which share the work of going through the live slots. */
enum { SOURCES_AT_ONCE = 4 };

typedef struct {
  const int8_t *leaving[SOURCES_AT_ONCE];
  float weights[SOURCES_AT_ONCE];
} source_group;

/* Every place leaves the start, with no weight. */
static source_group empty_source_group(const crf_chain *chain) {
  const int8_t *start = chain->transitions.enter;
  return (source_group){{start, start, start, start}, {0, 0, 0, 0}};
}

/* Adds to `entering` [count] the weight of going from the group to each of `begins`, which are O and Bs. */
SODA_APART void enter_from_group(const float *weight_of, const source_group *group, const uint16_t *begins,
                                 size_t count, float *restrict entering) {
  const source_group from = *group;
  SODA_COMPACT
  for (size_t i = 0; i < count; i++) {
    size_t column = begins[i];
    float first = from.weights[0] * weight_of[from.leaving[0][column]];
    float second = from.weights[1] * weight_of[from.leaving[1][column]];
    float third = from.weights[2] * weight_of[from.leaving[2][column]];
    float fourth = from.weights[3] * weight_of[from.leaving[3][column]];
    entering[i] += (first + second) + (third + fourth);
  }
}

SODA_BEGIN_SMALL

typedef struct {
  float from_begin, from_inside;
} ways_to_inside;

/* The weights of going from a `row` of the lattice to an I at the next token. */
SODA_INLINE ways_to_inside ways_to(size_t inside, const crf_chain *chain, const float *weight_of, const float *row) {
  size_t begin = inside - chain->half;
  const int8_t *extending = crf_extending(chain, begin);
  return (ways_to_inside){row[begin] * weight_of[extending[0]], row[inside] * weight_of[extending[1]]};
}

/* How many of a token's candidates are O and Bs. */
static size_t count_begins(const crf_chain *chain, const uint16_t *candidates) {
  size_t count = candidates[0];
  while (count && crf_is_inside(chain, candidates[count]))
    count--;
  return count;
}

/* Fills `entering` [candidates] with the weight of all the ways from token `t` into each candidate of the next. */
static void enter_from_token(soda_crf *crf, const crf_chain *chain, const float *weight_of, size_t t, float *entering) {
  const float *row = crf->lattice + t * chain->states;
  const uint16_t *candidates = crf_candidates(crf, chain, t + 1), *rows = crf->source_rows;
  size_t begins = candidates[0];
  for (; begins && crf_is_inside(chain, candidates[begins]); begins--) {
    ways_to_inside ways = ways_to(candidates[begins], chain, weight_of, row);
    entering[begins - 1] = ways.from_begin + ways.from_inside;
  }
  size_t count = list_sources(crf, chain, t);
  for (size_t next = 0; next < count;) {
    source_group from = empty_source_group(chain);
    SODA_COMPACT
    for (size_t place = 0; place < SOURCES_AT_ONCE && next < count; place++) {
      from.leaving[place] += rows[next] * chain->columns;
      /* With shared transitions all the Bs leave alike, as do all the Is, and so take one place. */
      do {
        from.weights[place] += row[crf->sources[next++]];
      } while (next < count && rows[next] == rows[next - 1]);
    }
    enter_from_group(weight_of, &from, candidates + 1, begins, entering);
  }
}

/* Multiplies `weights` [candidates] by those of the token's own scores, and makes them its row, whose best is 1. */
static void weigh_token(soda_crf *crf, const crf_chain *chain, size_t t, float *weights) {
  const uint16_t *candidates = crf_candidates(crf, chain, t);
  const float *tag_scores = crf->scores + t * crf->stride;
  size_t count = *candidates++;
  float *scores = crf->rows[1]; /* [candidates] */
  float best_score = -FLT_MAX, best_weight = 0;
  SODA_COMPACT
  for (size_t i = 0; i < count; i++) {
    scores[i] = tag_scores[crf_tag_of(chain, candidates[i])];
    best_score = SODA_MAX(best_score, scores[i]);
  }
  float sharpness = 1 / crf->manifest->head->slot_temperature;
  SODA_COMPACT
  for (size_t i = 0; i < count; i++)
    scores[i] = SODA_MAX((scores[i] - best_score) * sharpness, SODA_LOWEST_SCORE);
  multiply_by_exp(weights, scores, count);
  SODA_COMPACT
  for (size_t i = 0; i < count; i++)
    best_weight = SODA_MAX(best_weight, weights[i]);
  float *row = crf->lattice + t * chain->states;
  float share = 1 / best_weight;
  crf_fill(row, chain->states, 0);
  SODA_COMPACT
  for (size_t i = 0; i < count; i++)
    row[candidates[i]] = weights[i] * share;
}

/* Leaves in each row of the lattice the weight of all the paths that lead to each state. */
static void pass_forward(soda_crf *crf, const crf_chain *chain, const float *weight_of) {
  float *entering = crf->rows[0]; /* [candidates]: all the ways into each */
  for (size_t t = 0; t < crf->tokens; t++) {
    crf_fill(entering, *crf_recall_candidates(crf, chain, t), 0);
    if (t) {
      enter_from_token(crf, chain, weight_of, t - 1, entering);
    } else {
      source_group start = empty_source_group(chain);
      start.weights[0] = 1;
      enter_from_group(weight_of, &start, crf->candidates + 1, count_begins(chain, crf->candidates), entering);
    }
    weigh_token(crf, chain, t, entering);
  }
}

SODA_END_SMALL

/* ---- Backward ---- */

/* One token on the way back. */
typedef struct {
  const float *forward; /* [states]: its row of the lattice */
  const uint16_t *next_candidates;
  size_t source_count;  /* of the CRF's `sources` and `source_rows` */
  float *shares;        /* [states] of scratch */
  float *probabilities; /* [states], given the whole sentence */
  float total;          /* of those so far. It ends a little under 1, as unlikely states are left out. */
} backward_step;

/* Shares out `probability`, that of going from this token to `column`, among the token's sources. */
SODA_APART void credit_sources(const soda_crf *crf, const crf_chain *chain, const float *weight_of, backward_step *step,
                               size_t column, float probability) {
  const int8_t *entering = chain->transitions.enter + column;
  float *restrict shares = step->shares;
  float *restrict probabilities = step->probabilities;
  float all_shares = 0;
  SODA_COMPACT
  for (size_t i = 0; i < step->source_count; i++) {
    shares[i] = step->forward[crf->sources[i]] * weight_of[entering[crf->source_rows[i] * chain->columns]];
    all_shares += shares[i];
  }
  float per_share = probability / all_shares;
  SODA_COMPACT
  for (size_t i = 0; i < step->source_count; i++)
    probabilities[crf->sources[i]] += per_share * shares[i];
  step->total += probability;
}

SODA_BEGIN_SMALL

/* The probability that the next token's I, `inside`, follows its B at this token, and not another I. */
static float follows_begin(const crf_chain *chain, const float *weight_of, const float *forward, size_t inside) {
  ways_to_inside ways = ways_to(inside, chain, weight_of, forward);
  return ways.from_begin / (ways.from_begin + ways.from_inside);
}

/* Passes back the `next` token's probabilities of O and the Bs. Any span at this token ends if one of those follows. */
static void credit_endings(const soda_crf *crf, const crf_chain *chain, const float *weight_of, backward_step *step,
                           const float *next) {
  for (size_t i = 1; i <= step->next_candidates[0]; i++) {
    size_t to = step->next_candidates[i];
    if (!crf_is_inside(chain, to) && next[to] >= SODA_UNLIKELY_STATE)
      credit_sources(crf, chain, weight_of, step, to, next[to]);
  }
}

/* Likewise for its Is. */
static void credit_continuations(const crf_chain *chain, const float *weight_of, backward_step *step,
                                 const float *next) {
  for (size_t i = 1; i <= step->next_candidates[0]; i++) {
    size_t inside = step->next_candidates[i];
    if (!crf_is_inside(chain, inside) || !(next[inside] >= SODA_UNLIKELY_STATE)) continue;
    float of_begin = next[inside] * follows_begin(chain, weight_of, step->forward, inside);
    step->probabilities[inside - chain->half] += of_begin;
    step->probabilities[inside] += next[inside] - of_begin;
    step->total += next[inside];
  }
}

/* Passes each state's probability back to the token before. A span's confidence is the probability that it ends as the
 * path has it, times that of each step back to its B. */
static void pass_backward(soda_crf *crf, const crf_chain *chain, const float *weight_of) {
  soda_span *span = crf->spans + crf->span_count;
  for (size_t t = crf->tokens; t-- > crf->spans[0].first;) {
    int is_last = t + 1 == crf->tokens;
    float *next = crf->rows[1 - t % 2]; /* the two rows take turns */
    backward_step step = {.forward = crf->lattice + t * chain->states, .probabilities = crf->rows[t % 2]};
    step.shares = is_last ? next : crf->lattice + (t + 1) * chain->states; /* a row that is not needed now */
    const uint16_t *candidates = crf_recall_candidates(crf, chain, t);
    step.next_candidates = crf_candidates(crf, chain, t + 1);
    step.source_count = list_sources(crf, chain, t);
    crf_fill(step.probabilities, chain->states, 0);

    if (is_last) {
      credit_sources(crf, chain, weight_of, &step, crf_end_column(chain), 1);
    } else {
      credit_endings(crf, chain, weight_of, &step, next);
    }
    float ends_here = step.probabilities[crf->path[t]];
    if (!is_last) credit_continuations(chain, weight_of, &step, next);
    float share = 1 / step.total;
    SODA_COMPACT
    for (size_t i = 1; i <= candidates[0]; i++)
      step.probabilities[candidates[i]] *= share;

    if (!is_last && crf_is_inside(chain, crf->path[t + 1])) {
      float of_begin = follows_begin(chain, weight_of, step.forward, crf->path[t + 1]);
      float of_path = crf_is_inside(chain, crf->path[t]) ? 1 - of_begin : of_begin;
      span->confidence = soda_clamp(span->confidence * of_path, 0, 1);
    } else if (crf->path[t] != SODA_OUTSIDE) {
      span--;
      span->confidence = soda_clamp(ends_here * share, 0, 1);
    }
  }
}

void soda_weigh_spans(soda_crf *crf) {
  if (!crf->span_count) return;
  const crf_chain chain = crf_chain_of(crf);
  float scale = crf->manifest->head->transition_scale / crf->manifest->head->slot_temperature;
  float scores[256], weights[256];
  for (int i = 0; i < 256; i++)
    scores[i] = scale * (float)(i - 128);
  crf_fill(weights, 256, 1);
  multiply_by_exp(weights, scores, 256);
  const float *weight_of = weights + 128;
  if (crf->live_count > CRF_FEW_SLOTS) add_ways_to_insides(crf, &chain);
  pass_forward(crf, &chain, weight_of);
  pass_backward(crf, &chain, weight_of);
}

SODA_END_SMALL
