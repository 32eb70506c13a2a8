#include "steps.h"

soda_decoder soda_take_decoder(const soda_manifest *manifest, size_t tokens, soda_arena *arena) {
  soda_decoder decoder;
  decoder.crf = soda_take_crf(manifest, tokens, arena);
  decoder.answer_spans = SODA_TAKE(arena, soda_span, tokens);
  decoder.notes = SODA_TAKE(arena, soda_token_notes, tokens);
  decoder.allowed = SODA_TAKE(arena, uint8_t, manifest->head->intent_count);
  decoder.expected = SODA_TAKE(arena, uint8_t, manifest->head->slot_count);
  /* The slots are kept only after the CRF has finished, so they lie over its lattice, all but their header. A result
   * can then gain fields, and still fit the static workspace of a program that was written for an earlier release. */
  soda_arena for_lattice = *arena;
  soda_take(&for_lattice, sizeof(soda_result_memory));
  soda_take_lattice(&decoder.crf, &for_lattice);
  decoder.result = soda_take_result(manifest, tokens, arena);
  if (for_lattice.next > arena->next) *arena = for_lattice;
  return decoder;
}

void soda_decode_scores(const soda_model *model, const soda_scored_sentence *sentence, const soda_options *options,
                        soda_decoder *decoder, soda_result *result) {
  const soda_decoding decoding = {
      .model = model,
      .manifest = soda_manifest_of(model),
      .sentence = sentence,
      .options = options,
      .space = decoder,
      .result = result,
      .memory = soda_begin_result(decoder->result, sentence->count, result),
      .kept = soda_find_kept(soda_manifest_of(model)->kept, sentence->text, sentence->tokens, sentence->count),
  };
  decoder->crf.scores = sentence->tag_scores;
  decoder->crf.stride = soda_padded_rows(soda_tag_count(decoding.manifest));

  soda_choose_intent(&decoding);
  if (options->values) soda_favour_named_intent(&decoding);
  if (decoding.kept) soda_favour_kept_slots(&decoding);
  soda_find_slot_spans(&decoding, SODA_SLOTS_OF_INTENT);
  soda_keep_spans(&decoding);
  decoding.memory->now = options->now ? *options->now : (soda_datetime){0};
  decoding.memory->prefer = options->prefer;
  decoding.memory->is_answer = options->expect.bytes && soda_take_as_answer(&decoding);
  if (decoding.memory->is_answer) result->rejected = 0;
  if (sentence->guard_scores) soda_heed_guard(&decoding);
  if (result->ranking_count && !result->rejected) result->intent = result->ranking[0].name;
}
