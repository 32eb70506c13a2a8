/* The words of a name can mislead the network: "play Rainy Day" is not about the weather. So a listed value of several
 * words speaks for the intents that can take it. */
#include "../keys.h"
#include "../steps.h"
#include "value_lists.h"

/* It makes them this many times as likely. So it decides only where the network is in doubt. */
#define SODA_NAMED_INTENT_FACTOR 10.0f
/* A shorter value may be chance, as "add to" or "this one". */
enum { LEAST_NAME_BYTES = 9, MOST_NAME_TOKENS = 16 };

static int intent_lists(const soda_decoding *decoding, size_t intent, uint64_t key) {
  const soda_manifest *manifest = decoding->manifest;
  for (size_t slot = 0; slot < manifest->head->slot_count; slot++)
    if (soda_intent_has_slot(manifest, intent, slot) &&
        soda_find_listed(decoding->options->values, manifest->slots[slot].family, key))
      return 1;
  return 0;
}

/* The key of the longest value of several words that one of the likely intents lists, or 0. */
static uint64_t longest_name(const soda_decoding *decoding, size_t likely) {
  const soda_scored_sentence *sentence = decoding->sentence;
  uint64_t longest = 0;
  size_t least_bytes = LEAST_NAME_BYTES;
  for (const soda_token *first = sentence->tokens, *end = first + sentence->count; first < end; first++) {
    uint64_t key = 0;
    for (const soda_token *last = first; last < end && last - first < MOST_NAME_TOKENS; last++) {
      key = soda_extend_key(key, soda_token_key(sentence->text, *last));
      if (!key || !soda_may_start_value(decoding->options->values, key)) break;
      size_t bytes = (size_t)(last->end - first->start);
      for (size_t i = 0; last > first && bytes >= least_bytes && i < likely; i++) {
        if (!intent_lists(decoding, decoding->result->ranking[i].index, key)) continue;
        longest = key;
        least_bytes = bytes + 1;
      }
    }
  }
  return longest;
}

void soda_favour_named_intent(const soda_decoding *decoding) {
  const soda_ranked_intent *ranking = decoding->result->ranking;
  size_t likely = 0;
  while (likely < decoding->result->ranking_count &&
         ranking[likely].confidence * SODA_NAMED_INTENT_FACTOR > ranking[0].confidence)
    likely++;
  uint64_t key = likely > 1 ? longest_name(decoding, likely) : 0;
  if (!key || intent_lists(decoding, ranking[0].index, key)) return;
  const soda_ranked_intent *named = ranking + 1;
  while (!intent_lists(decoding, named->index, key))
    named++;
  /* The two share what they had together, so a sentence that is no command does not become one. */
  float *confidences = decoding->sentence->intent_scores;
  float raised = named->confidence * SODA_NAMED_INTENT_FACTOR;
  float share = (ranking[0].confidence + named->confidence) / (ranking[0].confidence + raised);
  confidences[ranking[0].index] *= share;
  confidences[named->index] = raised * share;
  soda_rank_intents(decoding);
  decoding->result->rejected = decoding->result->confidence < decoding->options->threshold;
}
