/* Reads and checks a manifest's sections, so that nothing later needs to check a size or an index.
 *
 * A new section is a function and a row of `section_readers`. */
#include "manifest.h"

#include "kinds.h"

/* Aligned to 4 bytes. A section that the model lacks has a size of 0. */
typedef struct {
  const void *bytes;
  size_t size;
} manifest_section;

SODA_BEGIN_SMALL

static soda_status damaged_unless(int is_sound) { return is_sound ? SODA_OK : SODA_DAMAGED_MODEL; }

/* NaN is not. */
static int is_within(float number, float low, float high) { return number >= low && number <= high; }

/* The limits lie far outside what training gives, and keep every sum in the decoder finite. */
static int has_usable_calibration(const soda_head *head) {
  if (!is_within(head->threshold, 0, 1) || !is_within(head->none_score, -1e6f, 1e6f)) return 0;
  if (!is_within(head->intent_temperature, 0.01f, 100) || !is_within(head->slot_temperature, 0.01f, 100)) return 0;
  if (!is_within(head->transition_scale, 0, 100)) return 0;
  return is_within(head->listed_bonus, 0, 1000) && is_within(head->expected_bonus, 0, 1000);
}

/* A later version may add to the end of the head. */
static soda_status open_head(soda_manifest *manifest, manifest_section from) {
  const soda_head *head = from.bytes;
  if (from.size < sizeof *head) return SODA_DAMAGED_MODEL;
  if (head->intent_count > SODA_MAX_INTENTS || head->slot_count > SODA_MAX_SLOTS) return SODA_DAMAGED_MODEL;
  if (!head->projection_bits || head->projection_bits > SODA_MAX_PROJECTION_BITS) return SODA_DAMAGED_MODEL;
  if (!head->character_width || head->character_width > SODA_MAX_CHARACTER_WIDTH) return SODA_DAMAGED_MODEL;
  manifest->head = head;
  return damaged_unless(has_usable_calibration(head));
}

/* A count, [count + 1] starts, and the bytes. */
static soda_status open_strings(soda_manifest *manifest, manifest_section from) {
  if (from.size < 8) return SODA_DAMAGED_MODEL;
  const uint32_t *numbers = from.bytes;
  size_t count = numbers[0];
  size_t labels = manifest->head->intent_count + 2 * manifest->head->slot_count;
  if (count > from.size / 4 - 2 || count < labels) return SODA_DAMAGED_MODEL;
  const uint32_t *starts = numbers + 1;
  const char *strings = (const char *)(starts + count + 1);
  size_t size = from.size - 4 * (count + 2);
  for (size_t i = 0; i < count; i++) {
    if (starts[i] > starts[i + 1] || starts[i + 1] > size) return SODA_DAMAGED_MODEL;
    if (!soda_is_utf8(strings + starts[i], starts[i + 1] - starts[i])) return SODA_DAMAGED_MODEL;
  }
  manifest->string_count = count;
  manifest->string_starts = starts;
  manifest->strings = strings;
  return SODA_OK;
}

static soda_status open_slots(soda_manifest *manifest, manifest_section from) {
  size_t count = manifest->head->slot_count;
  if (from.size != count * sizeof(soda_slot_entry)) return SODA_DAMAGED_MODEL;
  manifest->slots = from.bytes;
  for (size_t i = 0; i < count; i++) {
    soda_slot_entry slot = manifest->slots[i];
    if (slot.family > i) return SODA_DAMAGED_MODEL;
    if (slot.kind != SODA_KIND_NONE && !soda_kind_name(slot.kind)) return SODA_NEWER_MODEL;
    if (slot.kind != SODA_KIND_NONE) manifest->kinds |= 1u << slot.kind;
  }
  return SODA_OK;
}

static soda_status open_intent_slots(soda_manifest *manifest, manifest_section from) {
  size_t row_size = (manifest->head->slot_count + 7) / 8;
  manifest->intent_slots = from.bytes;
  return damaged_unless(from.size == manifest->head->intent_count * row_size);
}

static soda_status open_transitions(soda_manifest *manifest, manifest_section from) {
  enum { SHARED_ROWS = 4 }; /* from the start, O, any B and any I */
  size_t slots = manifest->head->slot_count;
  size_t columns = slots + 2;
  size_t extend_count = 2 * slots;
  int shared = from.size == SHARED_ROWS * columns + extend_count;
  size_t enter_count = (shared ? SHARED_ROWS : 1 + soda_tag_count(manifest)) * columns;
  if (from.size != enter_count + extend_count) return SODA_DAMAGED_MODEL;

  const int8_t *enter = from.bytes;
  int8_t least = enter[0];
  int8_t most = enter[0];
  for (size_t i = 0; i < enter_count; i++) {
    least = enter[i] < least ? enter[i] : least;
    most = enter[i] > most ? enter[i] : most;
  }
  manifest->transitions = (soda_transitions){enter, enter + enter_count, shared, most - least};
  return SODA_OK;
}

static soda_status open_own_synonyms(soda_manifest *manifest, manifest_section from) {
  return damaged_unless(soda_open_own_synonyms(&manifest->synonyms, from.bytes, from.size, manifest->string_count));
}

static soda_status open_shared_synonyms(soda_manifest *manifest, manifest_section from) {
  size_t strings = manifest->string_count;
  size_t slots = manifest->head->slot_count;
  return damaged_unless(soda_open_shared_synonyms(&manifest->synonyms, from.bytes, from.size, strings, slots));
}

/* A count, the parameters, and the members of their enums. */
static soda_status open_functions(soda_manifest *manifest, manifest_section from) {
  if (!from.size) return SODA_OK;
  if (from.size < 4) return SODA_DAMAGED_MODEL;
  const uint32_t *numbers = from.bytes;
  size_t count = numbers[0], intents = manifest->head->intent_count, strings = manifest->string_count;
  if (count < intents || count > (from.size - 4) / sizeof(soda_parameter)) return SODA_DAMAGED_MODEL;
  const soda_parameter *all = manifest->functions.parameters = (const void *)(numbers + 1);
  for (size_t i = 0; i < count; i++) {
    const soda_parameter *each = &all[i];
    if (each->name >= strings || each->key >= strings) return SODA_DAMAGED_MODEL;
    if (each->form > SODA_FORM_INTEGER) return SODA_NEWER_MODEL;
    if (each->form != SODA_FORM_OBJECT) continue;
    if (each->detail < intents || each->detail > count || each->most > count - each->detail) return SODA_DAMAGED_MODEL;
    /* Only a function holds objects, which bounds the depth of a call. */
    for (size_t member = 0; i >= intents && member < each->most; member++)
      if (all[each->detail + member].form == SODA_FORM_OBJECT) return SODA_DAMAGED_MODEL;
  }
  size_t rest = from.size - 4 - count * sizeof(soda_parameter);
  return damaged_unless(soda_open_own_synonyms(&manifest->functions.choices, all + count, rest, strings));
}

static soda_status open_language(soda_manifest *manifest, manifest_section from) {
#ifdef SODA_NO_RESOLVE
  (void)manifest;
  (void)from;
  return SODA_OK;
#else
  manifest->language = from.size ? from.bytes : soda_built_in_language();
  return from.size ? soda_check_language(from.bytes, from.size) : SODA_OK;
#endif
}

static soda_status open_past_slots(soda_manifest *manifest, manifest_section from) {
  manifest->past_slots = from.size ? from.bytes : NULL;
  return damaged_unless(!from.size || from.size == (manifest->head->slot_count + 7) / 8);
}

static soda_status open_word_table(soda_manifest *manifest, manifest_section from) {
  return damaged_unless(soda_word_table_open(&manifest->words, from.bytes, from.size));
}

/* The same, under another name if it has pieces or finer values: release 1 then refuses it as newer. */
static soda_status open_piece_table(soda_manifest *manifest, manifest_section from) {
  return from.size ? open_word_table(manifest, from) : SODA_OK;
}

static soda_status open_exact_words(soda_manifest *manifest, manifest_section from) {
  size_t intents = manifest->head->intent_count;
  return damaged_unless(soda_exact_words_open(&manifest->exact_words, from.bytes, from.size, intents));
}

static soda_status open_kept_sentences(soda_manifest *manifest, manifest_section from) {
  if (!from.size) return SODA_OK;
  const soda_head *head = manifest->head;
  manifest->kept = from.bytes;
  return damaged_unless(soda_kept_sentences_are_sound(from.bytes, from.size, head->intent_count, head->slot_count));
}

static soda_status open_layers(const soda_manifest *manifest, soda_network *network, manifest_section from, size_t tags,
                               uint32_t intents) {
  soda_network_ends ends = {
      .projection_width = manifest->head->projection_bits + manifest->words.bits,
      .character_width = manifest->head->character_width,
      .tag_count = (uint32_t)tags,
      .intent_count = intents,
  };
  return soda_network_open(network, ends, from.bytes, from.size);
}

static soda_status open_network(soda_manifest *manifest, manifest_section from) {
  if (manifest->file_type != SODA_FILE_NATIVE) return SODA_OK;
  return open_layers(manifest, &manifest->network, from, soda_tag_count(manifest), manifest->head->intent_count);
}

static soda_status open_guard(soda_manifest *manifest, manifest_section from) {
  if (!from.size) return SODA_OK;
  soda_status status = open_layers(manifest, &manifest->guard.network, from, SODA_GUARD_SCORES, 0);
  soda_share_activations(&manifest->network, &manifest->guard.network);
  return status;
}

static soda_status open_guard_rules(soda_manifest *manifest, manifest_section from) {
  if (!manifest->guard.network.size) return SODA_OK;
  size_t intents = manifest->head->intent_count;
  if (!intents || from.size != intents + manifest->head->slot_count) return SODA_DAMAGED_MODEL;
  manifest->guard.barred_moods = from.bytes;
  manifest->guard.may_negate = manifest->guard.barred_moods + intents;
  return SODA_OK;
}

/* Each is called in turn, whether the model has that section or not, and may rely on those above it. */
static const struct {
  char name[5];
  soda_status (*open)(soda_manifest *manifest, manifest_section from);
} section_readers[] = {
    {.name = "HEAD", .open = open_head},
    {.name = "STRS", .open = open_strings},
    {.name = "SLOT", .open = open_slots},
    {.name = "USES", .open = open_intent_slots},
    {.name = "TRAN", .open = open_transitions},
    {.name = "SYNO", .open = open_own_synonyms},
    {.name = "SYNG", .open = open_shared_synonyms},
    {.name = "CALL", .open = open_functions},
    {.name = "LANG", .open = open_language},
    {.name = "PAST", .open = open_past_slots},
    {.name = "WORD", .open = open_word_table},
    {.name = "PIEC", .open = open_piece_table},
    {.name = "XACT", .open = open_exact_words},
    {.name = "KEPT", .open = open_kept_sentences},
    {.name = "NETW", .open = open_network},
    {.name = "GARD", .open = open_guard},
    {.name = "RULE", .open = open_guard_rules},
};

enum { KNOWN_SECTIONS = sizeof section_readers / sizeof *section_readers };

/* A row of the manifest's table of contents. */
typedef struct {
  char name[4];
  uint32_t required; /* if not 0, a reader that skipped the section would parse wrongly */
  uint32_t offset, size;
} section_entry;

static soda_status find_sections(const uint8_t *bytes, size_t size, manifest_section found[KNOWN_SECTIONS]) {
  if (size < 4) return SODA_DAMAGED_MODEL;
  size_t count = *(const uint32_t *)(const void *)bytes;
  if (count > (size - 4) / sizeof(section_entry)) return SODA_DAMAGED_MODEL;
  const section_entry *entries = (const void *)(bytes + 4);
  for (const section_entry *entry = entries; entry < entries + count; entry++) {
    if (entry->offset % 4 || entry->offset > size || entry->size > size - entry->offset) return SODA_DAMAGED_MODEL;
    soda_string name = {entry->name, sizeof entry->name};
    size_t known = 0;
    while (known < KNOWN_SECTIONS && !soda_string_is(name, section_readers[known].name))
      known++;
    if (known < KNOWN_SECTIONS) {
      found[known] = (manifest_section){bytes + entry->offset, entry->size};
    } else if (entry->required) {
      return SODA_NEWER_MODEL;
    }
  }
  return SODA_OK;
}

soda_status soda_manifest_open(soda_manifest *manifest, const uint8_t *bytes, size_t size) {
  manifest_section found[KNOWN_SECTIONS] = {{0}};
  soda_status status = find_sections(bytes, size, found);
  for (size_t i = 0; i < KNOWN_SECTIONS && status == SODA_OK; i++)
    status = section_readers[i].open(manifest, found[i]);
  return status;
}

SODA_END_SMALL
