#include "value_lists.h"

#include "../base/arithmetic.h"
#include "keys.h"

/* What one app may list, so that sizes fit 32 bits. */
#define SODA_MOST_VALUES 0x400000u
#define SODA_MOST_VALUE_BYTES 0x10000000u

enum { UNLISTED_FAMILY, OPEN_FAMILY, CLOSED_FAMILY };

typedef struct {
  uint64_t key;           /* from key_in_family; 0 for an empty place */
  uint32_t start, length; /* of the value, in `strings` */
} listed_entry;

struct soda_values {
  const soda_head *head; /* tells which model this is for */
  size_t place_mask, prefix_mask;
  listed_entry *places; /* [place_mask + 1]: a hash table with open addressing, at most half full */
  uint8_t *prefixes;    /* [prefix_mask + 1]: a bit for the key of each value's first words, so a search stops early */
  uint8_t *families;    /* [slots] of UNLISTED_FAMILY, OPEN_FAMILY or CLOSED_FAMILY */
  char *strings;
};

/* The factor is 2^64 over the golden ratio, which spreads small numbers evenly. The top bit keeps a key from being 0.
 */
static uint64_t key_in_family(uint64_t key, size_t family) {
  return (key + family * 0x9E3779B97F4A7C15u) | (uint64_t)1 << 63;
}

/* The entry that has this key, or the empty one where it would go. */
static listed_entry *place_of(const soda_values *values, uint64_t key) {
  size_t place = (size_t)key & values->place_mask;
  while (values->places[place].key && values->places[place].key != key)
    place = (place + 1) & values->place_mask;
  return &values->places[place];
}

static uint8_t *prefix_byte(const soda_values *values, uint64_t key) {
  return &values->prefixes[(size_t)(key >> 3) & values->prefix_mask];
}

static uint8_t prefix_bit(uint64_t key) { return (uint8_t)(1 << (key & 7)); }

/* ---- Building the index ---- */

SODA_BEGIN_SMALL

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
  values->place_mask = power_of_two(2 * count + 1) - 1;
  values->prefix_mask = power_of_two(text_bytes / 4) - 1; /* about a byte for each word, so most bits stay clear */
  values->places = SODA_TAKE(arena, listed_entry, values->place_mask + 1);
  values->prefixes = SODA_TAKE(arena, uint8_t, values->prefix_mask + 1);
  values->families = SODA_TAKE(arena, uint8_t, manifest->head->slot_count);
  values->strings = SODA_TAKE(arena, char, value_bytes);
  return 1;
}

size_t soda_values_size(const soda_model *model, const soda_value_list *lists, size_t list_count) {
  soda_arena arena = {sizeof(soda_values)};
  soda_values values;
  if (!soda_is_open(model) || !lay_out_index(soda_manifest_of(model), lists, list_count, &arena, &values)) return 0;
  return arena.next + SODA_ALIGNMENT;
}

/* `used` counts the bytes of `strings` so far. */
static soda_status add_listed_value(soda_values *values, size_t family, soda_value value, size_t *used) {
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
  listed_entry *place = place_of(values, key_in_family(key, family));
  int is_taken = place->key != 0;
  if (!key || is_taken) return SODA_OK;
  *place = (listed_entry){key_in_family(key, family), (uint32_t)*used, (uint32_t)value.value.length};
  for (size_t i = 0; i < value.value.length; i++)
    values->strings[(*used)++] = value.value.bytes[i];
  return SODA_OK;
}

soda_status soda_values_build(const soda_model *model, const soda_value_list *lists, size_t list_count, void *memory,
                              size_t size, const soda_values **built) {
  size_t needed = soda_values_size(model, lists, list_count);
  if (!needed || !memory || !built) return SODA_INVALID_ARGUMENT;
  if (size < needed) return SODA_WORKSPACE_TOO_SMALL;
  const soda_manifest *manifest = soda_manifest_of(model);
  size_t slots = manifest->head->slot_count;
  soda_arena arena = {(uintptr_t)memory};
  soda_values *values = SODA_TAKE(&arena, soda_values, 1);
  lay_out_index(manifest, lists, list_count, &arena, values);
  for (size_t i = 0; i <= values->place_mask; i++)
    values->places[i] = (listed_entry){0};
  for (size_t i = 0; i <= values->prefix_mask; i++)
    values->prefixes[i] = 0;
  for (size_t i = 0; i < slots; i++)
    values->families[i] = UNLISTED_FAMILY;

  size_t used = 0;
  for (const soda_value_list *list = lists; list_count; list_count--, list++) {
    size_t family = soda_find_family(manifest, list->slot);
    if (family == slots) return SODA_INVALID_ARGUMENT;
    if (values->families[family] != CLOSED_FAMILY)
      values->families[family] = list->closed ? CLOSED_FAMILY : OPEN_FAMILY;
    for (size_t i = 0; i < list->count; i++) {
      soda_status status = add_listed_value(values, family, list->values[i], &used);
      if (status != SODA_OK) return status;
    }
  }
  *built = values;
  return SODA_OK;
}

SODA_END_SMALL

/* ---- Using it ---- */

int soda_values_fit(const soda_values *values, const soda_manifest *manifest) { return values->head == manifest->head; }

int soda_is_closed(const soda_values *values, size_t family) { return values->families[family] == CLOSED_FAMILY; }

soda_string soda_find_listed(const soda_values *values, size_t family, uint64_t key) {
  const listed_entry *place = place_of(values, key_in_family(key, family));
  return place->key ? (soda_string){values->strings + place->start, place->length} : SODA_NO_STRING;
}

/* How a token stands to the listed values in its sentence. Values may overlap, so these are bits. */
enum { BEGINS_VALUE = 1, CONTINUES_VALUE = 2, FOLLOWS_VALUE = 4, BEGINS_LONG_VALUE = 8 };

static void mark_values(const soda_values *values, size_t family, const uint64_t *keys, size_t tokens, uint8_t *marks) {
  for (size_t t = 0; t < tokens; t++)
    marks[t] = 0;
  for (size_t first = 0; first < tokens; first++) {
    if (!keys[first]) continue;
    uint64_t key = 0;
    size_t marked = first;
    for (size_t last = first; last < tokens; last++) {
      if (!keys[last]) continue;
      key = soda_extend_key(key, keys[last]);
      if (!(*prefix_byte(values, key) & prefix_bit(key))) break;
      if (!place_of(values, key_in_family(key, family))->key) continue;
      marks[first] |= last > first ? BEGINS_VALUE | BEGINS_LONG_VALUE : BEGINS_VALUE;
      while (marked < last)
        marks[++marked] |= CONTINUES_VALUE;
      if (last + 1 < tokens) marks[last + 1] |= FOLLOWS_VALUE;
    }
  }
}

/* One word may match by chance, as "will" does a contact, and so gets this share of the bonus. Several rarely do. */
#define SODA_ONE_WORD_SHARE 0.75f

static float begin_bonus(uint8_t marks, float bonus, float elsewhere) {
  if (marks & BEGINS_LONG_VALUE) return bonus;
  return marks & BEGINS_VALUE ? SODA_ONE_WORD_SHARE * bonus : elsewhere;
}

static float inside_bonus(uint8_t marks, float bonus, float elsewhere) {
  if (marks & CONTINUES_VALUE) return bonus;
  /* A span that runs on past a value is not that value, and gives a token's bonus back. */
  return marks & FOLLOWS_VALUE ? elsewhere - bonus : elsewhere;
}

void soda_favour_listed(const soda_values *values, const soda_manifest *manifest, const uint64_t *token_keys,
                        size_t tokens, float *scores, size_t stride, uint8_t *marks) {
  float bonus = manifest->head->listed_bonus;
  for (size_t slot = 0; slot < manifest->head->slot_count; slot++) {
    size_t family = manifest->slots[slot].family;
    if (values->families[family] == UNLISTED_FAMILY) continue;
    float elsewhere = soda_is_closed(values, family) ? SODA_IMPOSSIBLE : 0;
    mark_values(values, family, token_keys, tokens, marks);
    for (size_t t = 0; t < tokens; t++) {
      float *row = scores + t * stride;
      row[soda_begin_tag(slot)] += begin_bonus(marks[t], bonus, elsewhere);
      row[soda_inside_tag(slot)] += inside_bonus(marks[t], bonus, elsewhere);
    }
  }
}
