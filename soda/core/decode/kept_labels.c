/* A kept training sentence gets its labels. They go into the scores, so that the options apply as to any sentence. */
#include "steps.h"

/* What the network's confidences shrink to. They still order the rest of the ranking. */
#define KEPT_DOUBT 0x1p-20f
/* Far above any network's scores, and far below what a closed list takes from a value that it lacks. */
#define KEPT_BONUS 1000.0f

void soda_favour_kept_intent(const soda_decoding *decoding) {
  size_t intent = decoding->kept->intent, count = decoding->manifest->head->intent_count;
  float *confidences = decoding->sentence->intent_scores;
  if (intent == SODA_ANY_INTENT) return;
  SODA_COMPACT
  for (size_t i = 0; i < count; i++)
    confidences[i] = i == intent ? 1 : confidences[i] * KEPT_DOUBT;
}

void soda_favour_kept_slots(const soda_decoding *decoding) {
  const soda_labelling *kept = decoding->kept;
  const soda_crf *crf = &decoding->space->crf;
  /* A sentence that is no command may still answer a question, and then needs the network's slots. */
  if (kept->intent == decoding->manifest->head->intent_count) return;
  const uint32_t *span = kept->spans, *end = span + kept->span_count;
  for (size_t t = 0; t < decoding->sentence->count; t++) {
    size_t tag = 0;
    if (span < end && t >= soda_labelled_first(*span)) {
      size_t slot = soda_labelled_slot(*span);
      tag = t == soda_labelled_first(*span) ? soda_begin_tag(slot) : soda_inside_tag(slot);
      if (t >= soda_labelled_last(*span)) span++;
    }
    crf->scores[t * crf->stride + tag] += KEPT_BONUS;
  }
}
