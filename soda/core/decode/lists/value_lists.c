#include "value_lists.h"

#include "../keys.h"

/* What one app may list, so that sizes fit 32 bits. */
#define SODA_MOST_VALUES 0x400000u
#define SODA_MOST_VALUE_BYTES 0x10000000u

/* The low bits of a link name an entry, and 1 + which of its keys. They are 0 at the end of a chain. */
enum { LINK_STEP = SODA_KEYS_OF_ENTRY + 1 };
#define SODA_LINK_MASK (SODA_MOST_VALUES * LINK_STEP - 1)

/* Above its first link, a chain has a bit for each hash in it. So most searches that find nothing read no entry. */
static uint32_t mark_of(uint32_t hash) { return (SODA_LINK_MASK + 1) << ((hash >> 24) * 7 >> 8); }

void soda_file_entry(soda_values *values, soda_listed *entry, size_t which_key, uint32_t hash) {
  uint32_t *chain = &values->chains[hash & values->chain_mask];
  entry->links[which_key] = (hash & ~SODA_LINK_MASK) | (*chain & SODA_LINK_MASK);
  uint32_t link = (uint32_t)((size_t)(entry - values->entries) * LINK_STEP + 1 + which_key);
  *chain = (*chain & ~SODA_LINK_MASK) | mark_of(hash) | link;
}

const soda_listed *soda_next_filed(const soda_values *values, uint32_t hash, uint32_t *link) {
  if (!*link) *link = values->chains[hash & values->chain_mask];
  if (!(*link & mark_of(hash))) return NULL;
  for (uint32_t next; (next = *link & SODA_LINK_MASK);) {
    const soda_listed *entry = &values->entries[next / LINK_STEP];
    uint32_t stored = entry->links[next % LINK_STEP - 1];
    *link = stored | ~SODA_LINK_MASK; /* which has every mark, and is not 0 at the chain's end */
    if (!((stored ^ hash) & ~SODA_LINK_MASK)) return entry;
  }
  return NULL;
}

static uint32_t exact_hash(size_t family, uint64_t key) { return soda_mix((uint32_t)key, (uint32_t)family); }

const soda_listed *soda_find_listed(const soda_values *values, size_t family, uint64_t key) {
  if (!soda_list_type_of(values, family)) return NULL;
  uint32_t link = 0;
  for (const soda_listed *entry; (entry = soda_next_filed(values, exact_hash(family, key), &link));)
    if (entry->key == key && entry->family == family) return entry;
  return NULL;
}

static uint8_t *prefix_byte(const soda_values *values, uint64_t key) {
  return &values->prefixes[(size_t)key / 8 & values->prefix_mask];
}

static uint8_t prefix_bit(uint64_t key) { return (uint8_t)(1 << (key & 7)); }

int soda_may_start_value(const soda_values *values, uint64_t key) {
  return values && *prefix_byte(values, key) & prefix_bit(key);
}

/* ---- Building the index ---- */

static size_t power_of_two(size_t least) {
  size_t power = 1;
  while (power < least)
    power *= 2;
  return power;
}

/* Gives 0 for lists past the limits, or with a missing array. */
static int lay_out_index(const soda_manifest *manifest, const soda_value_list *lists, size_t list_count,
                         soda_arena *arena, soda_values *values) {
  size_t count = 0;
  size_t text_bytes = 0;
  size_t value_bytes = 0;
  if (list_count && !lists) return 0;
  for (const soda_value_list *list = lists; list_count; list_count--, list++) {
    if (list->count > SODA_MOST_VALUES - count || (list->count && !list->values)) return 0;
    count += list->count;
    for (size_t i = 0; i < list->count; i++) {
      soda_value value = list->values[i];
      if (value.text.length > SODA_MOST_VALUE_BYTES - text_bytes) return 0;
      if (value.value.length > SODA_MOST_VALUE_BYTES - value_bytes) return 0;
      text_bytes += value.text.length;
      value_bytes += value.value.length;
    }
  }
  values->head = manifest->head;
  values->chain_mask = power_of_two(4 * count) - 1;       /* so that a chain has one or two links */
  values->prefix_mask = power_of_two(text_bytes / 4) - 1; /* about a byte for each word, so most bits stay clear */
  values->chains = SODA_TAKE(arena, uint32_t, values->chain_mask + 1);
  values->prefixes = SODA_TAKE(arena, uint8_t, values->prefix_mask + 1);
  values->types = SODA_TAKE(arena, uint8_t, manifest->head->slot_count);
  values->entries = SODA_TAKE(arena, soda_listed, count);
  values->strings = SODA_TAKE(arena, char, text_bytes + value_bytes);
  return 1;
}

size_t soda_values_size(const soda_model *model, const soda_value_list *lists, size_t list_count) {
  soda_arena arena = {sizeof(soda_values)};
  soda_values values;
  if (!soda_is_open(model) || !lay_out_index(soda_manifest_of(model), lists, list_count, &arena, &values)) return 0;
  return arena.next + SODA_ALIGNMENT;
}

/* Where the next entry and its strings go. */
typedef struct {
  soda_listed *entry;
  char *strings;
} index_end;

static void append_string(index_end *end, soda_string string) {
  if (string.length) SODA_COPY(end->strings, string.bytes, string.length);
  end->strings += string.length;
}

static soda_status add_listed_value(soda_values *values, size_t family, soda_value value, index_end *end) {
  soda_string text = value.text;
  if (text.length > SODA_MAX_TEXT_BYTES) return SODA_TEXT_TOO_LONG;
  if (!soda_is_utf8(text.bytes, text.length)) return SODA_INVALID_TEXT;
  if (!soda_is_utf8(value.value.bytes, value.value.length)) return SODA_INVALID_TEXT;
  uint64_t key = 0;
  size_t cursor = 0;
  for (soda_token token; soda_next_token(text.bytes, text.length, &cursor, &token);) {
    key = soda_extend_key(key, soda_token_key(text.bytes, token));
    *prefix_byte(values, key) |= prefix_bit(key);
  }
  if (!key || soda_find_listed(values, family, key)) return SODA_OK;
  soda_listed *entry = end->entry++;
  entry->key = key;
  entry->start = (uint32_t)(end->strings - values->strings);
  entry->value_length = (uint32_t)value.value.length;
  entry->text_length = (uint16_t)text.length;
  entry->family = (uint16_t)family;
  append_string(end, text);
  append_string(end, value.value);
  soda_file_entry(values, entry, SODA_EXACT_KEY, exact_hash(family, key));
  soda_file_by_sound(values, entry);
  return SODA_OK;
}

soda_status soda_values_build(const soda_model *model, const soda_value_list *lists, size_t list_count, void *memory,
                              size_t size, const soda_values **built) {
  size_t needed = soda_values_size(model, lists, list_count);
  if (!needed || !memory || !built) return SODA_INVALID_ARGUMENT;
  if (size < needed) return SODA_WORKSPACE_TOO_SMALL;
  const soda_manifest *manifest = soda_manifest_of(model);
  soda_arena arena = {(uintptr_t)memory};
  soda_values *values = SODA_TAKE(&arena, soda_values, 1);
  lay_out_index(manifest, lists, list_count, &arena, values);
  SODA_FILL(values->chains, 0, (size_t)((char *)values->entries - (char *)values->chains)); /* prefixes and types too */

  index_end end = {values->entries, values->strings};
  for (const soda_value_list *list = lists; list_count; list_count--, list++) {
    size_t family = soda_find_family(manifest, list->slot);
    if (family == manifest->head->slot_count) return SODA_INVALID_ARGUMENT;
    if (!soda_is_closed(values, family)) values->types[family] = list->closed ? SODA_CLOSED_LIST : SODA_OPEN_LIST;
    for (size_t i = 0; i < list->count; i++) {
      soda_status status = add_listed_value(values, family, list->values[i], &end);
      if (status != SODA_OK) return status;
    }
  }
  *built = values;
  return SODA_OK;
}
