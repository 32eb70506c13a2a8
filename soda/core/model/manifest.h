/* An open model as the rest of the core sees it. docs/file-formats.md describes the bytes. */
#ifndef SODA_MANIFEST_H
#define SODA_MANIFEST_H

#include "../engine/network.h"
#include "../text/exact_words.h"
#include "../text/projection.h"
#include "../values/words/language.h"
#include "functions.h"
#include "guard.h"
#include "kept_sentences.h"
#include "synonyms.h"

#define SODA_MAX_INTENTS 8192
#define SODA_MAX_SLOTS 1024

typedef struct {
  uint32_t fingerprint[2]; /* low, then high */
  uint32_t intent_count, slot_count, projection_bits, character_width;
  uint32_t confined; /* if not 0, a parse has only slots that its intent had in training */
  float threshold;
  float none_score; /* competes with the intents' scores, and stands for "none of them" */
  float intent_temperature, slot_temperature;
  float transition_scale;
  float listed_bonus, expected_bonus; /* added to the tag scores of a listed value, and of the expected slot */
} soda_head;

/* Slots of one name, which differ in role, are a family. It goes by the index of its first slot. */
typedef struct {
  uint16_t kind;
  uint16_t family;
} soda_slot_entry;

/* The CRF's scores for going from one tag to the next. Only legal transitions are stored. */
typedef struct {
  /* [rows, slots + 2]: to O, to each B, and to the end. Row 0 is from the start, and the rest are from each tag or, if
   * `shared`, from O, any B and any I. */
  const int8_t *enter;
  const int8_t *extend; /* [slots, 2]: from B to I, and from I to I */
  int shared;
  int spread; /* the largest of `enter` less the smallest */
} soda_transitions;

/* All zeros, unless the model has opened. */
typedef struct SODA_MAY_ALIAS {
  uint32_t format_version, file_type;
  const soda_head *head;
  size_t string_count;
  const uint32_t *string_starts; /* [string_count + 1]: the intents, each slot's name and role, then canonical values */
  const char *strings;
  const soda_slot_entry *slots;
  const uint8_t *intent_slots; /* [intents, ceil(slots / 8)] bits */
  soda_transitions transitions;
  soda_synonyms synonyms;
  soda_functions functions;
  const soda_language *language; /* by which typed values are read */
  const uint8_t *past_slots;     /* [ceil(slots / 8)] bits: those that prefer the past. NULL if none does. */
  uint32_t kinds;                /* a bit for each soda_kind that a slot has */
  soda_word_table words;
  soda_exact_words exact_words;
  soda_network network; /* without layers unless the file is a .soda */
  soda_guard guard;
  const soda_kept_sentences *kept; /* NULL if it keeps none */
} soda_manifest;

_Static_assert(sizeof(soda_manifest) <= sizeof(soda_model), "an open model must fit the public struct");

static inline const soda_manifest *soda_manifest_of(const soda_model *model) { return (const soda_manifest *)model; }

static inline int soda_is_open(const soda_model *model) { return model && soda_manifest_of(model)->head; }

/* Each token gets a tag: O (0) outside any slot, or a slot's B where it begins and its I inside it. */
static inline size_t soda_tag_count(const soda_manifest *manifest) {
  return 2 * (size_t)manifest->head->slot_count + 1;
}
static inline size_t soda_begin_tag(size_t slot) { return 1 + 2 * slot; }
static inline size_t soda_inside_tag(size_t slot) { return 2 + 2 * slot; }

SODA_SHARED soda_string soda_manifest_string(const soda_manifest *manifest, size_t index) {
  const uint32_t *starts = manifest->string_starts + index;
  return (soda_string){manifest->strings + starts[0], starts[1] - starts[0]};
}

/* Where a slot's name is among the strings. Its role comes next, and is empty if it has none. */
static inline size_t soda_slot_name_index(const soda_manifest *manifest, size_t slot) {
  return manifest->head->intent_count + 2 * slot;
}

static inline int soda_intent_has_slot(const soda_manifest *manifest, size_t intent, size_t slot) {
  const uint8_t *row = manifest->intent_slots + intent * ((manifest->head->slot_count + 7) / 8);
  return row[slot / 8] >> slot % 8 & 1;
}

static inline int soda_slot_prefers_past(const soda_manifest *manifest, size_t slot) {
  return manifest->past_slots && manifest->past_slots[slot / 8] >> slot % 8 & 1;
}

/* Reads and checks the sections of a manifest that is aligned to 4 bytes. */
soda_status soda_manifest_open(soda_manifest *manifest, const uint8_t *bytes, size_t size);

/* ---- labels.c ---- */

/* Whether `label` is this slot's name, or its name:role. */
int soda_slot_is_called(const soda_manifest *manifest, size_t slot, soda_string label);

/* Whether any slot is. */
int soda_has_slot_label(const soda_manifest *manifest, soda_string label);

/* Gives the number of slots if none has this name. */
size_t soda_find_family(const soda_manifest *manifest, soda_string name);

#endif
