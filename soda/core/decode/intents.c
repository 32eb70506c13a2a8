/* Which intent a sentence has, and whether it has any. */
#include "../base/arithmetic.h"
#include "steps.h"

/* A softmax in place, which leaves a share for "none of them". */
static void weigh_intents(const soda_head *head, float *scores) {
  size_t count = head->intent_count;
  float sharpness = 1 / head->intent_temperature;
  float best = head->none_score;
  for (size_t i = 0; i < count; i++)
    best = SODA_MAX(scores[i], best);
  SODA_NOT_UNROLLED
  for (size_t i = 0; i < count; i++)
    scores[i] = soda_exp((scores[i] - best) * sharpness);
  float total = soda_exp((head->none_score - best) * sharpness);
  for (size_t i = 0; i < count; i++)
    total += scores[i];
  SODA_NOT_UNROLLED
  for (size_t i = 0; i < count; i++)
    scores[i] /= total;
}

/* An insertion sort that keeps only the first few. Of two that are equally likely, the earlier stays ahead. */
void soda_rank_intents(const soda_decoding *decoding) {
  soda_result *result = decoding->result;
  soda_ranked_intent *ranking = result->ranking;
  size_t count = 0;
  for (uint32_t intent = 0; intent < decoding->manifest->head->intent_count; intent++) {
    if (!decoding->space->allowed[intent]) continue;
    float confidence = decoding->sentence->intent_scores[intent];
    size_t place = count;
    if (count < SODA_MAX_RANKING) count++;
    for (; place && confidence > ranking[place - 1].confidence; place--)
      if (place < SODA_MAX_RANKING) ranking[place] = ranking[place - 1];
    if (place < SODA_MAX_RANKING)
      ranking[place] = (soda_ranked_intent){intent, confidence, soda_manifest_string(decoding->manifest, intent)};
  }
  result->ranking_count = count;
  result->confidence = count ? ranking[0].confidence : 0;
}

void soda_choose_intent(const soda_decoding *decoding) {
  const soda_head *head = decoding->manifest->head;
  const soda_options *options = decoding->options;
  uint8_t *allowed = decoding->space->allowed;
  size_t count = head->intent_count;
  uint8_t allows_all = !options->intents;
  for (size_t i = 0; i < count; i++)
    allowed[i] = allows_all;
  SODA_COMPACT
  for (size_t i = 0; !allows_all && i < options->intent_count; i++)
    allowed[options->intents[i]] = 1;

  const soda_scored_sentence *sentence = decoding->sentence;
  soda_add_exact_words(&decoding->manifest->exact_words, sentence->text, sentence->tokens, sentence->count,
                       sentence->intent_scores);
  weigh_intents(head, sentence->intent_scores);
  if (decoding->kept) soda_favour_kept_intent(decoding);
  soda_rank_intents(decoding);
  decoding->result->rejected = count && decoding->result->confidence < decoding->options->threshold;
}
