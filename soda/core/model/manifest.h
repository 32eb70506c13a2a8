/* An open model as the rest of the core sees it. docs/file-formats.md describes the bytes. */
#ifndef SODA_MANIFEST_H
#define SODA_MANIFEST_H

#include "../engine/network.h"
#include "../text/projection.h"

#define SODA_MAX_INTENTS 8192
#define SODA_MAX_SLOTS 1024

typedef struct {
  uint32_t fingerprint[2];
  uint32_t intent_count, slot_count, projection_bits, character_width;
  uint32_t confined; /* if not 0, a parse has only slots that its intent had in training */
  float threshold;
  float none_score; /* competes with the intents' scores, and stands for "none of them" */
  float intent_temperature, slot_temperature;
  float transition_scale;
  float listed_bonus, expected_bonus; /* added to the tag scores of a listed value, and of the expected slot */
} soda_head;

typedef struct {
  uint16_t kind;
  uint16_t family; /* the first slot of the same name; the others differ in role */
} soda_slot_entry;

typedef struct {
  uint32_t key[2], family, string;
} soda_synonym;

/* Tag 0 is O; slot s has B at 1 + 2s and I at 2 + 2s. Only legal transitions are stored. */
typedef struct {
  /* [rows, slots + 2]: to O, to each B, and to the end. Row 0 is from the start, and the rest are from each tag or, if
   * `shared`, from O, any B and any I. */
  const int8_t *enter;
  const int8_t *extend; /* [slots, 2]: from B to I, and from I to I */
  int shared;
  int spread; /* the largest of `enter` less the smallest */
} soda_transitions;

typedef struct SODA_MAY_ALIAS {
  uint32_t format_version, file_type;
  const soda_head *head;
  size_t string_count;
  const uint32_t *string_starts; /* [string_count + 1]: the intents, each slot's name and role, then canonical values */
  const char *strings;
  const soda_slot_entry *slots;
  const uint8_t *intent_slots; /* [intents, ceil(slots / 8)] bits */
  soda_transitions transitions;
  size_t synonym_count;
  const soda_synonym *synonyms; /* sorted by key, then family */
  soda_word_table words;
  soda_network network; /* without layers unless the file is a .soda */
} soda_manifest;

_Static_assert(sizeof(soda_manifest) <= sizeof(soda_model), "an open model must fit the public struct");

static inline const soda_manifest *soda_manifest_of(const soda_model *model) { return (const soda_manifest *)model; }

static inline size_t soda_tag_count(const soda_manifest *manifest) {
  return 2 * (size_t)manifest->head->slot_count + 1;
}

static inline soda_string soda_manifest_string(const soda_manifest *manifest, size_t index) {
  const uint32_t *starts = manifest->string_starts + index;
  return (soda_string){manifest->strings + starts[0], starts[1] - starts[0]};
}

static inline int soda_intent_has_slot(const soda_manifest *manifest, size_t intent, size_t slot) {
  return manifest->intent_slots[intent * ((manifest->head->slot_count + 7) / 8) + slot / 8] >> slot % 8 & 1;
}

/* Reads and checks the sections of a manifest that is aligned to 4 bytes. */
soda_status soda_manifest_open(soda_manifest *manifest, const uint8_t *bytes, size_t size);

/* Whether `label` is the slot's name or, if `roles` is set, its name:role. */
int soda_slot_is_called(const soda_model *model, size_t slot, soda_string label, int roles);

#endif
