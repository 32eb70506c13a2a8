/* A new field is one more line here, at the end of its record, and its name in each language's class. */
#include "fields.h"

#include "../model/kinds.h"
#include "../model/manifest.h"
#include "call.h"

SODA_BEGIN_SMALL

static void write_intent(soda_writer *out, const char *field, const soda_manifest *manifest, size_t intent) {
  out->label(out, field, soda_manifest_string(manifest, intent), intent);
}

static void write_name_and_role(soda_writer *out, const soda_manifest *manifest, size_t slot) {
  size_t name = soda_slot_name_index(manifest, slot);
  soda_string role = soda_manifest_string(manifest, name + 1);
  out->label(out, "name", soda_manifest_string(manifest, name), name);
  out->label(out, "role", role.length ? role : SODA_NO_STRING, name + 1);
}

/* ---- A parse ---- */

#ifndef SODA_NO_RESOLVE
static void write_value(soda_writer *out, const char *field, const soda_resolved *resolved,
                        const soda_slot_details *details) {
  out->open_record(out, field, "Resolved");
  out->string(out, "kind", soda_string_of(soda_kind_name(resolved->kind)));
  if (soda_kind_is_temporal(resolved->kind)) {
    out->string(out, "value", soda_string_of(details->resolved_text));
  } else {
    soda_write_amount(out, "value", resolved->number);
  }
  out->string(out, "unit", details->unit ? soda_string_of(details->unit) : SODA_NO_STRING);
  out->close(out);
}
#endif

static void write_resolved(soda_writer *out, const char *field, const soda_slot *slot,
                           const soda_slot_details *details) {
#ifndef SODA_NO_RESOLVE
  if (slot->resolved.kind != SODA_KIND_NONE) {
    write_value(out, field, &slot->resolved, details);
    return;
  }
#endif
  (void)slot;
  (void)details;
  out->string(out, field, SODA_NO_STRING);
}

static void write_slot(soda_writer *out, const soda_manifest *manifest, soda_offsets *offsets, const soda_slot *slot,
                       const soda_slot_details *details) {
  out->open_record(out, NULL, "Slot");
  write_name_and_role(out, manifest, slot->index);
  out->string(out, "text", details->text);
  out->string(out, "value", slot->value);
  write_resolved(out, "resolved", slot, details);
  out->integer(out, "start", (int64_t)soda_offset_of(offsets, slot->start));
  out->integer(out, "end", (int64_t)soda_offset_of(offsets, slot->end));
  out->float32(out, "confidence", slot->confidence);
  out->boolean(out, "negated", details->negated);
  out->close(out);
}

static void write_ranked_intent(soda_writer *out, const soda_manifest *manifest, const soda_ranked_intent *ranked) {
  out->open_record(out, NULL, "RankedIntent");
  write_intent(out, "intent", manifest, ranked->index);
  out->float32(out, "confidence", ranked->confidence);
  out->close(out);
}

void soda_write_parse(soda_writer *out, const soda_model *model, soda_string text, soda_offset_unit unit,
                      const soda_result *result) {
  const soda_manifest *manifest = soda_manifest_of(model);
  soda_offsets offsets = soda_offsets_in(text.bytes, unit);

  out->open_record(out, NULL, "Parse");
  out->string(out, "text", text);
  out->label(out, "intent", result->intent, result->ranking[0].index);
  out->float32(out, "confidence", result->confidence);
  out->boolean(out, "rejected", result->rejected);

  out->open_list(out, "ranking", result->ranking_count);
  for (size_t i = 0; i < result->ranking_count; i++)
    write_ranked_intent(out, manifest, &result->ranking[i]);
  out->close(out);

  out->open_list(out, "slots", result->slot_count);
  for (size_t i = 0; i < result->slot_count; i++)
    write_slot(out, manifest, &offsets, &result->slots[i], soda_slot_details_of(result, i));
  out->close(out);

  soda_write_call(out, "call", manifest, result);

  const soda_result_details *details = soda_result_details_of(result);
  out->open_list(out, "then", details->then_count);
  for (size_t i = 0; i < details->then_count; i++)
    soda_write_parse(out, model, text, unit, &details->then[i]);
  out->close(out);
  out->close(out);
}

/* ---- A model's description ---- */

/* As text, because JavaScript's numbers do not hold 64 bits. */
static void write_fingerprint(soda_writer *out, const char *field, uint64_t fingerprint) {
  char digits[16];
  for (size_t i = sizeof digits; i-- > 0; fingerprint >>= 4)
    digits[i] = SODA_HEX_DIGITS[fingerprint & 15];
  out->string(out, field, (soda_string){digits, sizeof digits});
}

static int needs_clock(const soda_manifest *manifest) {
  for (size_t slot = 0; slot < manifest->head->slot_count; slot++)
    if (soda_kind_is_temporal(manifest->slots[slot].kind)) return 1;
  return 0;
}

void soda_write_description(soda_writer *out, const soda_model *model) {
  static const char format_names[][9] = {"soda", "tflite", "onnx", "manifest"}; /* by soda_file_type */
  const soda_manifest *manifest = soda_manifest_of(model);
  soda_model_info info = soda_model_describe(model);

  out->open_record(out, NULL, NULL);
  out->string(out, "format", soda_string_of(format_names[info.file_type]));
  out->integer(out, "format_version", info.format_version);
  write_fingerprint(out, "fingerprint", info.fingerprint);
  out->float32(out, "threshold", info.threshold);
  out->integer(out, "projection_width", info.projection_width);
  out->integer(out, "character_width", info.character_width);
  out->boolean(out, "needs_clock", needs_clock(manifest));

  out->open_list(out, "intents", info.intent_count);
  for (size_t intent = 0; intent < info.intent_count; intent++)
    write_intent(out, NULL, manifest, intent);
  out->close(out);

  out->open_list(out, "slots", info.slot_count);
  for (size_t slot = 0; slot < info.slot_count; slot++) {
    out->open_record(out, NULL, NULL);
    write_name_and_role(out, manifest, slot);
    out->string(out, "kind", soda_string_of(soda_kind_name(manifest->slots[slot].kind)));
    out->string(out, "prefer", soda_slot_prefers_past(manifest, slot) ? soda_string_of("past") : SODA_NO_STRING);
    out->close(out);
  }
  out->close(out);

  out->close(out);
}

SODA_END_SMALL
