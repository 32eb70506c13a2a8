/* What the guard's scores change in a command's result: one that is not meant as such loses its confidence, and a
 * value that is ruled out is marked. */
#include "../base/arithmetic.h"
#include "steps.h"

/* Of the threshold: the most confidence that a barred command keeps. It is thus rejected under any threshold, and yet
 * ranks above unrelated talk, since the guard may be wrong. */
#define BARRED_CONFIDENCE 0.9f

/* Whether the command is more likely than not in a mood that its intent is barred in. Each token has a vote. */
static int is_barred(const soda_decoding *decoding) {
  const soda_scored_sentence *sentence = decoding->sentence;
  unsigned barred = decoding->manifest->guard.barred_moods[decoding->result->ranking[0].index];
  float balance = 0;
  for (size_t mood = 0; mood < SODA_MOODS; mood++) {
    float sum = 0;
    for (size_t t = 0; t < sentence->count; t++)
      sum += sentence->guard_scores[t][SODA_FIRST_MOOD + mood];
    float weight = soda_exp(sum / (float)(int32_t)sentence->count);
    balance += barred >> mood & 1 ? weight : -weight;
  }
  return balance > 0;
}

static int is_ruled_out(const soda_scored_sentence *sentence, const soda_slot *slot) {
  float sum = 0;
  for (size_t t = 0; t < sentence->count; t++)
    if (sentence->tokens[t].start >= slot->start && sentence->tokens[t].end <= slot->end)
      sum += sentence->guard_scores[t][SODA_IS_RULED_OUT];
  return sum > 0;
}

void soda_heed_guard(const soda_decoding *decoding) {
  soda_result *result = decoding->result;
  for (size_t i = 0; i < result->slot_count; i++) {
    const soda_slot *slot = &result->slots[i];
    decoding->memory->slot_details[i].negated =
        decoding->manifest->guard.may_negate[slot->index] && is_ruled_out(decoding->sentence, slot);
  }
  if (decoding->memory->is_answer || !result->ranking_count) return; /* "ten minutes" has no mood */
  if (decoding->kept) return;
  if (!decoding->sentence->has_several_commands && !is_barred(decoding)) return;
  float share = BARRED_CONFIDENCE * decoding->options->threshold;
  for (size_t i = 0; i < result->ranking_count; i++)
    result->ranking[i].confidence *= share;
  result->confidence *= share;
  result->rejected = share > 0;
}
