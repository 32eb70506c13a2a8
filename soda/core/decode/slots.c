/* Which words fill which slots, and the values that they stand for. */
#include "keys.h"
#include "steps.h"
#include "lists/value_lists.h"

static int top_intent_allows(const soda_decoding *decoding, size_t slot) {
  const soda_result *result = decoding->result;
  if (!decoding->manifest->head->confined || !result->ranking_count) return 1;
  return soda_intent_has_slot(decoding->manifest, result->ranking[0].index, slot);
}

void soda_find_slot_spans(const soda_decoding *decoding, soda_slot_choice choice) {
  soda_crf *crf = &decoding->space->crf;
  crf->live_count = 0;
  for (size_t slot = 0; slot < decoding->manifest->head->slot_count; slot++) {
    int is_live = choice == SODA_EXPECTED_SLOTS ? decoding->space->expected[slot] : top_intent_allows(decoding, slot);
    if (is_live) crf->live[crf->live_count++] = (uint16_t)slot;
  }
  soda_find_spans(crf);
  soda_find_mentions(decoding);
#ifndef SODA_NO_RESOLVE
  int are_labelled = decoding->kept && choice == SODA_SLOTS_OF_INTENT; /* and so must not be widened */
  if (decoding->manifest->kinds && !are_labelled) {
    soda_weigh_typed_spans(decoding, choice);
    return;
  }
#endif
  soda_weigh_spans(crf);
}

/* The share of its confidence that a near miss loses, and loses again for each step of its soda_nearness. */
#define SODA_NEAR_MISS_DOUBT 0.1f

/* Sets the slot's value from the app's lists or the model's synonyms, if either has its text, or else from the entry
 * that it nearly is. Gives 0 if the slot is closed, and there is no such entry. */
static int look_up_value(const soda_decoding *decoding, soda_span span, soda_whole_slot *read) {
  const soda_manifest *manifest = decoding->manifest;
  const soda_values *lists = decoding->options->values;
  if (!lists && !soda_has_synonyms(&manifest->synonyms)) return 1;
  size_t family = manifest->slots[span.slot].family;
  uint64_t key = soda_text_key(read->details.text.bytes, read->details.text.length);
  const soda_listed *entry = soda_find_listed(lists, family, key);
  const soda_synonym *synonym =
      soda_is_closed(lists, family) ? NULL : soda_find_synonym(&manifest->synonyms, family, key);
  soda_nearness distance;
  if (!entry && !synonym && soda_list_type_of(lists, family)) {
    entry = soda_find_near(lists, &(soda_few_slots){1, {(uint16_t)family}}, read->details.text, &distance);
    if (entry) read->slot.confidence *= 1 - SODA_NEAR_MISS_DOUBT * (float)(1 + distance);
  }
  if (entry) {
    read->slot.value = soda_listed_value(lists, entry);
  } else if (synonym) {
    read->slot.value = soda_manifest_string(manifest, synonym->string);
  }
  return entry || !soda_is_closed(lists, family);
}

int soda_read_span(const soda_decoding *decoding, soda_span span, soda_whole_slot *read) {
  soda_slot_info info = soda_model_slot(decoding->model, span.slot);
  uint32_t start = decoding->sentence->tokens[span.first].start;
  uint32_t end = decoding->sentence->tokens[span.last].end;
  read->slot = (soda_slot){
      .index = span.slot,
      .start = start,
      .end = end,
      .confidence = span.confidence,
      .name = info.name,
      .role = info.role,
  };
  read->details = (soda_slot_details){
      .size = sizeof(soda_slot_details),
      .text = {decoding->sentence->text + start, end - start},
  };
  if (!look_up_value(decoding, span, read)) return 0;
#ifndef SODA_NO_RESOLVE
  read->typed.kind = SODA_KIND_NONE;
  if (info.kind) soda_resolve_slot(decoding, read);
#endif
  if (!read->slot.value.bytes) read->slot.value = read->details.text;
  return 1;
}

void soda_keep_spans(const soda_decoding *decoding) {
  const soda_crf *crf = &decoding->space->crf;
  size_t count = 0;
  for (size_t i = 0; i < crf->span_count; i++) {
    soda_whole_slot read;
    if (!soda_read_span(decoding, crf->spans[i], &read)) continue;
    decoding->memory->slots[count] = read.slot;
    decoding->memory->slot_details[count] = read.details;
#ifndef SODA_NO_RESOLVE
    if (read.typed.kind) soda_keep_typed_value(decoding, count, &read.typed);
#endif
    count++;
  }
  decoding->result->slot_count = count;
#ifndef SODA_NO_RESOLVE
  if (decoding->manifest->kinds) soda_join_typed_slots(decoding);
#endif
}
