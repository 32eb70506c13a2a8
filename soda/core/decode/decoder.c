#include "decoder.h"

#include "../base/arithmetic.h"
#include "../base/hash.h"
#include "../values/resolve.h"
#include "listed_values.h"

typedef struct {
  const soda_model *model;
  const soda_manifest *manifest;
  const soda_scored_sentence *sentence;
  const soda_options *options;
  soda_decoder *space;
  soda_result *result;
} decoding;

soda_decoder soda_take_decoder(const soda_manifest *manifest, size_t tokens, soda_arena *arena) {
  soda_decoder decoder;
  decoder.crf = soda_take_crf(manifest, tokens, arena);
  decoder.slots = SODA_TAKE(arena, soda_slot, tokens);
  decoder.keys = SODA_TAKE(arena, uint64_t, tokens);
  decoder.marks = SODA_TAKE(arena, uint8_t, tokens);
  decoder.allowed = SODA_TAKE(arena, uint8_t, manifest->head->intent_count);
  decoder.expected = SODA_TAKE(arena, uint8_t, manifest->head->slot_count);
  return decoder;
}

/* Turns the scores into confidences, which leave a share for "none of them". */
static void weigh_intents(const soda_head *head, float *scores) {
  float best = head->none_score, sharpness = 1 / head->intent_temperature;
  for (size_t i = 0; i < head->intent_count; i++)
    best = scores[i] > best ? scores[i] : best;
  float total = soda_exp((head->none_score - best) * sharpness);
  for (size_t i = 0; i < head->intent_count; i++)
    scores[i] = soda_exp((scores[i] - best) * sharpness);
  for (size_t i = 0; i < head->intent_count; i++)
    total += scores[i];
  for (size_t i = 0; i < head->intent_count; i++)
    scores[i] /= total;
}

static void rank_intents(const decoding *j) {
  soda_result *result = j->result;
  result->ranking_count = 0;
  for (uint32_t intent = 0; intent < j->manifest->head->intent_count; intent++) {
    if (!j->space->allowed[intent]) continue;
    float confidence = j->sentence->intent_scores[intent];
    size_t place = result->ranking_count;
    if (result->ranking_count < SODA_MAX_RANKING) result->ranking_count++;
    for (; place && confidence > result->ranking[place - 1].confidence; place--)
      if (place < SODA_MAX_RANKING) result->ranking[place] = result->ranking[place - 1];
    if (place < SODA_MAX_RANKING)
      result->ranking[place] = (soda_ranked_intent){intent, confidence, soda_manifest_string(j->manifest, intent)};
  }
  result->confidence = result->ranking_count ? result->ranking[0].confidence : 0;
}

static int top_intent_allows(const decoding *j, size_t slot) {
  return !j->manifest->head->confined || !j->result->ranking_count ||
         soda_intent_has_slot(j->manifest, j->result->ranking[0].index, slot);
}

static void find_spans(const decoding *j, int only_expected) {
  soda_crf *crf = &j->space->crf;
  crf->live_count = 0;
  for (size_t slot = 0; slot < j->manifest->head->slot_count; slot++)
    if (only_expected ? j->space->expected[slot] : top_intent_allows(j, slot))
      crf->live[crf->live_count++] = (uint16_t)slot;
  soda_find_spans(crf);
  soda_weigh_spans(crf);
}

/* Gives 0 for a span that its slot, being closed, cannot hold. */
static int describe(const decoding *j, soda_span span, soda_slot *slot) {
  const soda_token *tokens = j->sentence->tokens;
  soda_slot_info info = soda_model_slot(j->model, span.slot);
  *slot = (soda_slot){.index = span.slot,
                      .start = tokens[span.first].start,
                      .end = tokens[span.last].end,
                      .confidence = span.confidence,
                      .name = info.name,
                      .role = info.role};
  soda_string text = {j->sentence->text + slot->start, slot->end - slot->start};
  if (j->options->values || j->manifest->synonym_count) {
    uint64_t key = j->options->values ? soda_span_key(j->space->keys + span.first, span.last - span.first + 1u)
                                      : soda_text_key(text.bytes, text.length);
    slot->value = soda_find_listed(j->options->values, j->manifest, span.slot, key);
    if (!slot->value.bytes && soda_is_closed(j->options->values, j->manifest, span.slot)) return 0;
    if (!slot->value.bytes) slot->value = soda_find_synonym(j->manifest, span.slot, key);
  }
#ifndef SODA_NO_RESOLVE
  if (info.kind) {
    soda_resolve((soda_kind)info.kind, text.bytes, text.length, j->options->now, &slot->resolved);
    /* A synonym such as "max" for 100 resolves through its value. */
    if (!slot->resolved.kind && slot->value.bytes && slot->value.length <= SODA_MAX_TEXT_BYTES)
      soda_resolve((soda_kind)info.kind, slot->value.bytes, slot->value.length, j->options->now, &slot->resolved);
  }
#endif
  if (!slot->value.bytes) slot->value = text;
  return 1;
}

static void describe_spans(const decoding *j) {
  j->result->slot_count = 0;
  for (size_t i = 0; i < j->space->crf.span_count; i++)
    j->result->slot_count += (size_t)describe(j, j->space->crf.spans[i], &j->space->slots[j->result->slot_count]);
}

static int has_word_outside_spans(const decoding *j) {
  for (size_t t = 0; t < j->sentence->count; t++)
    if (!j->space->crf.path[t] && j->sentence->tokens[t].role < SODA_SYMBOL) return 1;
  return 0;
}

static int same_value(const soda_resolved *a, const soda_resolved *b) {
  if (a->kind != b->kind) return 0;
  /* As bits, because a Cortex-M4 compares doubles only through a library. */
  if (a->kind < SODA_KIND_TIME)
    return soda_read_64((const uint8_t *)&a->number) == soda_read_64((const uint8_t *)&b->number);
  size_t i = 0;
  while (a->iso[i] && a->iso[i] == b->iso[i])
    i++;
  return a->iso[i] == b->iso[i];
}

/* Prefers the intents that have the expected slot, if any of the allowed ones does. */
static void rank_intents_that_expect(const decoding *j) {
  const soda_head *head = j->manifest->head;
  int any = 0;
  for (size_t intent = 0; intent < head->intent_count; intent++)
    for (size_t slot = 0; slot < head->slot_count && j->space->allowed[intent] == 1; slot++)
      if (j->space->expected[slot] && soda_intent_has_slot(j->manifest, intent, slot))
        j->space->allowed[intent] = 2, any = 1;
  for (size_t intent = 0; any && intent < head->intent_count; intent++)
    j->space->allowed[intent] >>= 1;
  rank_intents(j);
}

/* Takes the sentence as the answer to the app's question, unless it is a command in its own right. The result so far is
 * the ordinary parse, and stays if the sentence is no answer. */
static int take_as_answer(const decoding *j) {
  const soda_head *head = j->manifest->head;
  soda_crf *crf = &j->space->crf;
  uint16_t asked = 0, first = 0, last = (uint16_t)(j->sentence->count - 1);
  while (!j->space->expected[asked])
    asked++;
  int typed = j->manifest->slots[asked].kind != SODA_KIND_NONE;

  soda_slot whole;
  int may_be_whole = describe(j, (soda_span){asked, first, last, 1}, &whole);
  int is_known = may_be_whole && (whole.resolved.kind || whole.value.bytes != j->sentence->text + whole.start);
  int has_found = 0;
  for (size_t i = 0; i < j->result->slot_count; i++)
    has_found |= j->space->expected[j->space->slots[i].index];
  /* A name that the network has never seen may get any intent, though seldom firmly. */
  int may_be_name = !typed && j->sentence->count <= 3 && !j->result->slot_count && j->result->confidence < 0.8f;
  if (!j->result->rejected && !may_be_name && has_word_outside_spans(j) && (has_found || !is_known)) return 0;

  for (size_t slot = asked; slot < head->slot_count; slot++)
    for (size_t t = 0; j->space->expected[slot] && t < crf->tokens; t++) {
      crf->scores[t * crf->stride + 1 + 2 * slot] += head->expected_bonus;
      crf->scores[t * crf->stride + 2 + 2 * slot] += head->expected_bonus;
    }
  find_spans(j, 1);
  soda_slot found;
  size_t usable = 0;
  for (size_t i = 0; i < crf->span_count; i++)
    if (describe(j, crf->spans[i], &found)) crf->spans[usable++] = crf->spans[i];
  crf->span_count = usable;

  /* "For ten minutes" resolves whole, but the model knows better where the slot starts. */
  int model_agrees = usable == 1 && describe(j, crf->spans[0], &found) && typed && found.resolved.kind &&
                     found.end == whole.end && same_value(&found.resolved, &whole.resolved);
  if ((is_known && !model_agrees) || (!usable && may_be_whole && !typed)) {
    /* Nothing speaks for the last resort but the question. */
    crf->spans[0] = (soda_span){asked, first, last, is_known ? 1.0f : 0.5f};
    crf->span_count = 1;
  }
  if (!crf->span_count) return 0;
  rank_intents_that_expect(j);
  describe_spans(j);
  return 1;
}

void soda_decode_scores(const soda_model *model, const soda_scored_sentence *sentence, const soda_options *options,
                        soda_decoder *decoder, soda_result *result) {
  const soda_manifest *manifest = soda_manifest_of(model);
  const soda_head *head = manifest->head;
  decoding j = {model, manifest, sentence, options, decoder, result};

  weigh_intents(head, sentence->intent_scores);
  for (size_t i = 0; i < head->intent_count; i++)
    decoder->allowed[i] = !options->intents;
  for (size_t i = 0; options->intents && i < options->intent_count; i++)
    decoder->allowed[options->intents[i]] = 1;
  rank_intents(&j);
  result->rejected =
      head->intent_count && result->confidence < (options->threshold < 0 ? head->threshold : options->threshold);

  decoder->crf.scores = sentence->tag_scores;
  decoder->crf.stride = soda_padded_rows(soda_tag_count(manifest));
  if (options->values) {
    for (size_t t = 0; t < sentence->count; t++)
      decoder->keys[t] = soda_token_key(sentence->text, sentence->tokens[t]);
    soda_favour_listed(options->values, manifest, decoder->keys, sentence->count, sentence->tag_scores,
                       decoder->crf.stride, decoder->marks);
  }
  find_spans(&j, 0);
  result->slots = decoder->slots;
  describe_spans(&j);

  if (options->expect.bytes) {
    for (size_t i = 0; i < head->slot_count; i++)
      decoder->expected[i] = (uint8_t)soda_slot_is_called(model, i, options->expect, 1);
    if (take_as_answer(&j)) result->rejected = 0;
  }
  if (result->ranking_count && !result->rejected) result->intent = result->ranking[0].name;
}
