/* What an open model tells of itself: its sizes, intents and slots. */
#include "manifest.h"

SODA_BEGIN_SMALL

soda_model_info soda_model_describe(const soda_model *model) {
  if (!soda_is_open(model)) return (soda_model_info){0};
  const soda_manifest *manifest = soda_manifest_of(model);
  const soda_head *head = manifest->head;
  return (soda_model_info){
      .fingerprint = (uint64_t)head->fingerprint[1] << 32 | head->fingerprint[0],
      .format_version = manifest->format_version,
      .file_type = manifest->file_type,
      .intent_count = head->intent_count,
      .slot_count = head->slot_count,
      .tag_count = (uint32_t)soda_tag_count(manifest),
      .projection_width = head->projection_bits + manifest->words.bits,
      .character_width = head->character_width,
      .threshold = head->threshold,
  };
}

soda_string soda_model_intent(const soda_model *model, size_t index) {
  const soda_manifest *manifest = soda_manifest_of(model);
  if (!soda_is_open(model) || index >= manifest->head->intent_count) return SODA_NO_STRING;
  return soda_manifest_string(manifest, index);
}

soda_slot_info soda_model_slot(const soda_model *model, size_t index) {
  const soda_manifest *manifest = soda_manifest_of(model);
  if (!soda_is_open(model) || index >= manifest->head->slot_count) return (soda_slot_info){0};
  size_t name = soda_slot_name_index(manifest, index);
  soda_string role = soda_manifest_string(manifest, name + 1);
  if (!role.length) role = SODA_NO_STRING;
  return (soda_slot_info){soda_manifest_string(manifest, name), role, manifest->slots[index].kind};
}

int soda_slot_is_called(const soda_manifest *manifest, size_t slot, soda_string label) {
  size_t index = soda_slot_name_index(manifest, slot);
  soda_string name = soda_manifest_string(manifest, index);
  if (label.length <= name.length) return soda_same_strings(label, name);
  if (label.bytes[name.length] != ':') return 0;
  soda_string role = soda_manifest_string(manifest, index + 1);
  soda_string before_colon = {label.bytes, name.length};
  soda_string after_colon = {label.bytes + name.length + 1, label.length - name.length - 1};
  return role.length && soda_same_strings(before_colon, name) && soda_same_strings(after_colon, role);
}

int soda_has_slot_label(const soda_manifest *manifest, soda_string label) {
  for (size_t slot = 0; slot < manifest->head->slot_count; slot++)
    if (soda_slot_is_called(manifest, slot, label)) return 1;
  return 0;
}

size_t soda_find_family(const soda_manifest *manifest, soda_string name) {
  size_t slot = 0;
  for (; slot < manifest->head->slot_count; slot++)
    if (soda_same_strings(name, soda_manifest_string(manifest, soda_slot_name_index(manifest, slot)))) break;
  return slot;
}

SODA_END_SMALL
