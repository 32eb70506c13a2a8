/* What the guard's scores change in a command's result: one that is not meant as such loses its confidence, and a
 * value that is ruled out is marked. */
#include "../base/arithmetic.h"
#include "steps.h"

/* The chance that the command is in none of the `barred` moods. Each token has a vote. */
static float chance_of_fitting_mood(const soda_scored_sentence *sentence, unsigned barred) {
  float fitting = 0, total = 0;
  for (size_t mood = 0; mood < SODA_MOODS; mood++) {
    float sum = 0;
    for (size_t t = 0; t < sentence->count; t++)
      sum += sentence->guard_scores[t][SODA_FIRST_MOOD + mood];
    float weight = soda_exp(soda_clamp(sum / (float)(int32_t)sentence->count, -30, 30));
    total += weight;
    if (!(barred >> mood & 1)) fitting += weight;
  }
  return fitting / total;
}

/* A command that more likely fits than not keeps all its confidence. Below that it falls steeply, so that the model's
 * threshold hardly matters. */
static float share_to_keep(const soda_decoding *decoding) {
  if (decoding->sentence->has_several_commands) return 0;
  unsigned barred = decoding->manifest->guard.barred_moods[decoding->result->ranking[0].index];
  float share = SODA_MIN(2 * chance_of_fitting_mood(decoding->sentence, barred), 1);
  share *= share;
  return share * share;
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
  if (decoding->sentence->is_kept_whole) return;
  float share = share_to_keep(decoding);
  for (size_t i = 0; i < result->ranking_count; i++)
    result->ranking[i].confidence *= share;
  result->confidence *= share;
  soda_reject_if_unsure(decoding);
}
