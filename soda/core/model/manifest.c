#include "manifest.h"

typedef struct {
  char name[4];
  uint32_t required, offset, size;
} section_entry;

typedef struct {
  const void *bytes;
  size_t size;
} manifest_section;

enum { HEAD, STRINGS, SLOTS, USES, TRANSITIONS, SYNONYMS, WORDS, NETWORK, KNOWN_SECTIONS };
static const char section_names[KNOWN_SECTIONS][5] = {"HEAD", "STRS", "SLOT", "USES", "TRAN", "SYNO", "WORD", "NETW"};

static int same_bytes(const char *a, const char *b, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (a[i] != b[i]) return 0;
  return 1;
}

static soda_status find_sections(const uint8_t *bytes, size_t size, manifest_section found[KNOWN_SECTIONS]) {
  if (size < 4) return SODA_DAMAGED_MODEL;
  size_t count = *(const uint32_t *)(const void *)bytes;
  if (count > (size - 4) / sizeof(section_entry)) return SODA_DAMAGED_MODEL;
  const section_entry *entry = (const void *)(bytes + 4);
  for (; count; count--, entry++) {
    if (entry->offset % 4 || entry->offset > size || entry->size > size - entry->offset) return SODA_DAMAGED_MODEL;
    size_t known = 0;
    while (known < KNOWN_SECTIONS && !same_bytes(entry->name, section_names[known], 4))
      known++;
    if (known < KNOWN_SECTIONS)
      found[known] = (manifest_section){bytes + entry->offset, entry->size};
    else if (entry->required)
      return SODA_NEWER_MODEL;
  }
  return SODA_OK;
}

static int within(float x, float low, float high) { return x >= low && x <= high; }

static int open_head(soda_manifest *manifest, manifest_section from) {
  const soda_head *head = manifest->head = from.bytes;
  return from.size >= sizeof *head && head->intent_count <= SODA_MAX_INTENTS && head->slot_count <= SODA_MAX_SLOTS &&
         head->projection_bits && head->projection_bits <= SODA_MAX_PROJECTION_BITS && head->character_width &&
         head->character_width <= SODA_MAX_CHARACTER_WIDTH && within(head->threshold, 0, 1) &&
         within(head->none_score, -1e6f, 1e6f) && within(head->intent_temperature, 0.01f, 100) &&
         within(head->slot_temperature, 0.01f, 100) && within(head->transition_scale, 0, 100) &&
         within(head->listed_bonus, 0, 1000) && within(head->expected_bonus, 0, 1000);
}

static int open_strings(soda_manifest *manifest, manifest_section from) {
  if (from.size < 8) return 0;
  const uint32_t *numbers = from.bytes, *starts = numbers + 1;
  size_t count = numbers[0];
  if (count > from.size / 4 - 2 || count < manifest->head->intent_count + 2 * manifest->head->slot_count) return 0;
  const char *strings = (const char *)(starts + count + 1);
  size_t size = from.size - 4 * (count + 2);
  for (size_t i = 0; i < count; i++)
    if (starts[i] > starts[i + 1] || starts[i + 1] > size ||
        !soda_is_utf8(strings + starts[i], starts[i + 1] - starts[i]))
      return 0;
  manifest->string_count = count;
  manifest->string_starts = starts;
  manifest->strings = strings;
  return 1;
}

static int open_slots(soda_manifest *manifest, manifest_section slots, manifest_section uses) {
  size_t count = manifest->head->slot_count;
  if (slots.size != count * sizeof(soda_slot_entry) || uses.size != manifest->head->intent_count * ((count + 7) / 8))
    return 0;
  manifest->slots = slots.bytes;
  manifest->intent_slots = uses.bytes;
  for (size_t i = 0; i < count; i++)
    if (manifest->slots[i].kind > SODA_KIND_DATE || manifest->slots[i].family > i) return 0;
  return 1;
}

static int open_transitions(soda_manifest *manifest, manifest_section from) {
  size_t slots = manifest->head->slot_count, columns = slots + 2;
  int shared = from.size == 4 * columns + 2 * slots;
  size_t count = (shared ? 4 : 1 + soda_tag_count(manifest)) * columns;
  if (from.size != count + 2 * slots) return 0;
  const int8_t *enter = from.bytes;
  int8_t least = enter[0], most = enter[0];
  for (size_t i = 0; i < count; i++) {
    least = enter[i] < least ? enter[i] : least;
    most = enter[i] > most ? enter[i] : most;
  }
  manifest->transitions = (soda_transitions){enter, enter + count, shared, most - least};
  return 1;
}

static int open_synonyms(soda_manifest *manifest, manifest_section from) {
  manifest->synonyms = from.bytes;
  manifest->synonym_count = from.size / sizeof(soda_synonym);
  for (size_t i = 0; i < manifest->synonym_count; i++)
    if (manifest->synonyms[i].string >= manifest->string_count) return 0;
  return from.size % sizeof(soda_synonym) == 0;
}

soda_status soda_manifest_open(soda_manifest *manifest, const uint8_t *bytes, size_t size) {
  manifest_section found[KNOWN_SECTIONS] = {{0}};
  soda_status status = find_sections(bytes, size, found);
  if (status != SODA_OK) return status;
  if (!open_head(manifest, found[HEAD]) || !open_strings(manifest, found[STRINGS]) ||
      !open_slots(manifest, found[SLOTS], found[USES]) || !open_transitions(manifest, found[TRANSITIONS]) ||
      !open_synonyms(manifest, found[SYNONYMS]) ||
      !soda_word_table_open(&manifest->words, found[WORDS].bytes, found[WORDS].size))
    return SODA_DAMAGED_MODEL;
  manifest->network = (soda_network){0};
  if (manifest->file_type != SODA_FILE_NATIVE) return SODA_OK;
  const soda_head *head = manifest->head;
  soda_network_ends ends = {head->projection_bits + manifest->words.bits, head->character_width,
                            (uint32_t)soda_tag_count(manifest), head->intent_count};
  return soda_network_open(&manifest->network, ends, found[NETWORK].bytes, found[NETWORK].size);
}

soda_model_info soda_model_describe(const soda_model *model) {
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
  return index < manifest->head->intent_count ? soda_manifest_string(manifest, index) : (soda_string){NULL, 0};
}

soda_slot_info soda_model_slot(const soda_model *model, size_t index) {
  const soda_manifest *manifest = soda_manifest_of(model);
  if (index >= manifest->head->slot_count) return (soda_slot_info){{NULL, 0}, {NULL, 0}, SODA_KIND_NONE};
  size_t name = manifest->head->intent_count + 2 * index;
  soda_string role = soda_manifest_string(manifest, name + 1);
  if (!role.length) role.bytes = NULL;
  return (soda_slot_info){soda_manifest_string(manifest, name), role, manifest->slots[index].kind};
}

int soda_slot_is_called(const soda_model *model, size_t slot, soda_string label, int roles) {
  soda_slot_info info = soda_model_slot(model, slot);
  size_t split = info.name.length;
  if (label.length < split || !same_bytes(label.bytes, info.name.bytes, split)) return 0;
  return label.length == split ||
         (roles && info.role.length && label.length == split + 1 + info.role.length && label.bytes[split] == ':' &&
          same_bytes(label.bytes + split + 1, info.role.bytes, info.role.length));
}
