/* How sure each span is, by the forward-backward algorithm.
 *
 * It works on weights, which are the exponentials of scores: they multiply along a path and add up over paths, so no
 * step needs a logarithm. `weight_of` is indexed by an int8 transition, from -128 to 127. */
#include "crf_states.h"

/* A tag is never less likely than e^-25 of its token's best, which keeps products clear of denormal floats. */
#define SODA_LOWEST_SCORE (-25.0f)
/* No transitions are followed out of a state with less than this share of its token's best weight. Only a far better
 * transition could make up for that, and trained ones rarely are. */
#define SODA_UNLIKELY_SOURCE 1e-5f
/* The way back leaves out a state whose probability, given the whole sentence, is less than this. */
#define SODA_UNLIKELY_STATE 2.5e-5f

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

/* Adds to `entering` [half] the weight of going from the group to O and to each B. */
static void enter_from_group(const crf_chain *chain, const float *weight_of, source_group from,
                             float *restrict entering) {
  size_t column = 0;
  for (size_t to = 0;; to++) {
    float first = from.weights[0] * weight_of[from.leaving[0][column]];
    float second = from.weights[1] * weight_of[from.leaving[1][column]];
    float third = from.weights[2] * weight_of[from.leaving[2][column]];
    float fourth = from.weights[3] * weight_of[from.leaving[3][column]];
    entering[to] += (first + second) + (third + fourth);
    if (to == chain->live_count) return;
    column = crf_column_entering(chain, to + 1);
  }
}

static void enter_from_sources(const crf_chain *chain, const float *weight_of, const float *row,
                               const uint16_t *sources, size_t count, float *entering) {
  for (size_t next = 0; next < count;) {
    source_group from = empty_source_group(chain);
    for (size_t place = 0; place < SOURCES_AT_ONCE && next < count; place++) {
      from.leaving[place] = crf_leaving(chain, sources[next]);
      /* With shared transitions all the Bs leave alike, as do all the Is, and so take one place. */
      do {
        from.weights[place] += row[sources[next++]];
      } while (chain->transitions.shared && next < count && crf_leaving(chain, sources[next]) == from.leaving[place]);
    }
    enter_from_group(chain, weight_of, from, entering);
  }
}

/* Starts `entering` [states] with the two ways into each I. */
static void enter_insides(size_t half, const float *restrict before, const float *restrict extending,
                          float *restrict entering) {
  SODA_NOT_UNROLLED
  for (size_t i = 0; i < half; i++) {
    entering[i] = 0;
    entering[half + i] = before[i] * extending[i] + before[half + i] * extending[half + i];
  }
}

/* Turns a row of scores into weights, times those of the ways in, and scales it so that the best is 1. */
static void weigh_row(size_t states, const float *restrict entering, float sharpness, float *restrict row) {
  float best_score = crf_largest(row, states);
  SODA_NOT_UNROLLED
  for (size_t i = 0; i < states; i++)
    row[i] = entering[i] * soda_exp(soda_clamp((row[i] - best_score) * sharpness, SODA_LOWEST_SCORE, 0));
  float share = 1 / crf_largest(row, states);
  SODA_NOT_UNROLLED
  for (size_t i = 0; i < states; i++)
    row[i] *= share;
}

/* Leaves in each row of the lattice the weight of all the paths that lead to each state. */
static void pass_forward(soda_crf *crf, const crf_chain *chain, const float *weight_of) {
  float sharpness = 1 / crf->manifest->head->slot_temperature;
  float *entering = crf->rows[0];  /* [states]: all the ways into each state */
  float *extending = crf->rows[1]; /* [states]: from each B and I to its I */
  crf_fill(extending, chain->states, 0);
  SODA_COMPACT
  for (size_t begin = 1; begin <= chain->live_count; begin++) {
    size_t inside = chain->half + begin;
    extending[begin] = weight_of[crf_extending(chain, begin)];
    extending[inside] = weight_of[crf_extending(chain, inside)];
  }
  crf_fill(entering, chain->states, 0);
  source_group start = empty_source_group(chain);
  start.weights[0] = 1;
  enter_from_group(chain, weight_of, start, entering);

  float *row = crf->lattice;
  for (size_t t = 0;; t++, row += chain->states) {
    crf_gather_scores(chain, crf->scores + t * crf->stride, row);
    weigh_row(chain->states, entering, sharpness, row);
    if (t + 1 == crf->tokens) return;
    enter_insides(chain->half, row, extending, entering);
    size_t count = crf_list_sources(chain, row, SODA_UNLIKELY_SOURCE, crf->sources);
    enter_from_sources(chain, weight_of, row, crf->sources, count, entering);
  }
}

/* ---- Backward ---- */

/* One token on the way back. */
typedef struct {
  const float *forward; /* [states]: its row of the lattice */
  size_t source_count;  /* of the CRF's `sources` and `source_rows` */
  float *shares;        /* [states] of scratch */
  float *probabilities; /* [states], given the whole sentence */
  float total;          /* of those so far. It ends a little under 1, as unlikely states are left out. */
} backward_step;

/* Shares out `probability`, that of going from this token to `column`, among the token's sources. */
static void credit_sources(const soda_crf *crf, const crf_chain *chain, const float *weight_of, backward_step *step,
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

/* The probability that the next token's I, `inside`, follows its B at this token, and not another I. */
static float follows_begin(const crf_chain *chain, const float *weight_of, const float *forward, size_t inside) {
  size_t begin = inside - chain->half;
  float from_begin = forward[begin] * weight_of[crf_extending(chain, begin)];
  float from_inside = forward[inside] * weight_of[crf_extending(chain, inside)];
  return from_begin / (from_begin + from_inside);
}

/* Passes back the `next` token's probabilities of O and the Bs. Any span at this token ends if one of those follows. */
static void credit_endings(const soda_crf *crf, const crf_chain *chain, const float *weight_of, backward_step *step,
                           const float *next) {
  for (size_t to = 0; to <= chain->live_count; to++)
    if (next[to] >= SODA_UNLIKELY_STATE)
      credit_sources(crf, chain, weight_of, step, crf_column_entering(chain, to), next[to]);
}

/* Likewise for its Is. */
static void credit_continuations(const crf_chain *chain, const float *weight_of, backward_step *step,
                                 const float *next) {
  for (size_t inside = chain->half + 1; inside <= chain->half + chain->live_count; inside++) {
    if (!(next[inside] >= SODA_UNLIKELY_STATE)) continue;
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
    step.source_count = crf_list_sources(chain, step.forward, SODA_UNLIKELY_SOURCE, crf->sources);
    SODA_COMPACT
    for (size_t i = 0; i < step.source_count; i++)
      crf->source_rows[i] = (uint16_t)crf_row_leaving(chain, crf->sources[i]);
    crf_fill(step.probabilities, chain->states, 0);

    if (is_last) {
      credit_sources(crf, chain, weight_of, &step, crf_end_column(chain), 1);
    } else {
      credit_endings(crf, chain, weight_of, &step, next);
    }
    float ends_here = step.probabilities[crf->path[t]];
    if (!is_last) credit_continuations(chain, weight_of, &step, next);
    float share = 1 / step.total;
    SODA_NOT_UNROLLED
    for (size_t i = 0; i < chain->states; i++)
      step.probabilities[i] *= share;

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
  float weights[256];
  for (int i = 0; i < 256; i++)
    weights[i] = soda_exp(scale * (float)(i - 128));
  const float *weight_of = weights + 128;
  pass_forward(crf, &chain, weight_of);
  pass_backward(crf, &chain, weight_of);
}
