#include "listed_values.h"

#include "../base/arithmetic.h"
#include "../base/hash.h"

/* What one app may list, so that sizes fit 32 bits. */
#define MOST_VALUES 0x400000u
#define MOST_BYTES 0x10000000u

enum { UNLISTED, OPEN, CLOSED };

typedef struct {
  uint64_t key; /* with the slot's family mixed in; 0 for an empty place */
  uint32_t start, length;
} listed_entry;

struct soda_values {
  const soda_head *head; /* tells which model this is for */
  size_t place_mask, prefix_mask;
  listed_entry *places; /* open addressing, at most half full */
  uint8_t *prefixes;    /* a bit for the key of each value's first words, so that a search stops early */
  uint8_t *families;    /* [slots] of UNLISTED, OPEN or CLOSED */
  char *strings;
};

static uint32_t without_accent(uint32_t c) {
  if ((c >= 0x300 && c <= 0x36F) || (c >= 0x5B0 && c <= 0x5BD) || (c >= 0x64B && c <= 0x652)) return 0;
  /* These letters have a stroke, which no decomposition takes off. */
  return c == 0xF8 ? 'o' : c == 0x111 ? 'd' : c == 0x127 ? 'h' : c == 0x142 ? 'l' : c;
}

static int is_ornament(uint32_t c) { return c == '\'' || c == '-' || (c >= 0x2600 && c < 0x2C00) || c >= 0x1F000; }

uint64_t soda_token_key(const char *text, soda_token token) {
  soda_word word;
  soda_fold(text, token, &word);
  int is_minus = word.characters[0] == '-' && (token.start == 0 || text[token.start - 1] == ' ');
  if (token.role == SODA_CLOSING || (token.role == SODA_SYMBOL && is_ornament(word.characters[0]) && !is_minus))
    return 0;
  uint64_t key = 0;
  for (size_t i = 0; i < word.length; i++) {
    uint32_t character = without_accent(word.characters[i]);
    if (character) key = soda_scramble_low(key ^ character);
  }
  return key;
}

static uint64_t extend_key(uint64_t key, uint64_t token_key) {
  return token_key ? soda_avalanche(soda_rotate(key, 1) ^ token_key) : key;
}

uint64_t soda_span_key(const uint64_t *token_keys, size_t count) {
  uint64_t key = 0;
  for (size_t i = 0; i < count; i++)
    key = extend_key(key, token_keys[i]);
  return key;
}

uint64_t soda_text_key(const char *text, size_t length) {
  uint64_t key = 0;
  size_t cursor = 0;
  for (soda_token token; soda_next_token(text, length, &cursor, &token);)
    key = extend_key(key, soda_token_key(text, token));
  return key;
}

soda_string soda_find_synonym(const soda_manifest *manifest, size_t slot, uint64_t key) {
  uint32_t family = manifest->slots[slot].family;
  for (size_t low = 0, high = manifest->synonym_count; low < high;) {
    size_t middle = low + (high - low) / 2;
    const soda_synonym *synonym = &manifest->synonyms[middle];
    uint64_t found = (uint64_t)synonym->key[1] << 32 | synonym->key[0];
    if (found == key && synonym->family == family) return soda_manifest_string(manifest, synonym->string);
    if (found < key || (found == key && synonym->family < family))
      low = middle + 1;
    else
      high = middle;
  }
  return (soda_string){NULL, 0};
}

static uint64_t in_family(uint64_t key, size_t family) {
  return (key + family * 0x9E3779B97F4A7C15u) | (uint64_t)1 << 63;
}

static listed_entry *place_of(const soda_values *values, uint64_t key) {
  size_t place = (size_t)key & values->place_mask;
  while (values->places[place].key && values->places[place].key != key)
    place = (place + 1) & values->place_mask;
  return &values->places[place];
}

static uint8_t *prefix_byte(const soda_values *values, uint64_t key) {
  return &values->prefixes[(size_t)(key >> 3) & values->prefix_mask];
}

static size_t power_of_two(size_t least) {
  size_t power = 1;
  while (power < least)
    power *= 2;
  return power;
}

/* Gives 0 for lists past the limits. */
static int lay_out_index(const soda_manifest *manifest, const soda_value_list *lists, size_t list_count,
                         soda_arena *arena, soda_values *values) {
  size_t count = 0, text_bytes = 0, value_bytes = 0;
  for (const soda_value_list *list = lists; list_count; list_count--, list++) {
    if (list->count > MOST_VALUES - count) return 0;
    count += list->count;
    for (size_t i = 0; i < list->count; i++) {
      if (list->values[i].text.length > MOST_BYTES - text_bytes ||
          list->values[i].value.length > MOST_BYTES - value_bytes)
        return 0;
      text_bytes += list->values[i].text.length;
      value_bytes += list->values[i].value.length;
    }
  }
  values->head = manifest->head;
  values->place_mask = power_of_two(2 * count + 1) - 1;
  values->prefix_mask = power_of_two(text_bytes / 4) - 1;
  values->places = SODA_TAKE(arena, listed_entry, values->place_mask + 1);
  values->prefixes = SODA_TAKE(arena, uint8_t, values->prefix_mask + 1);
  values->families = SODA_TAKE(arena, uint8_t, manifest->head->slot_count);
  values->strings = SODA_TAKE(arena, char, value_bytes);
  return 1;
}

size_t soda_values_size(const soda_model *model, const soda_value_list *lists, size_t list_count) {
  soda_arena arena = {sizeof(soda_values)};
  soda_values values;
  return lay_out_index(soda_manifest_of(model), lists, list_count, &arena, &values) ? arena.next + SODA_ALIGNMENT : 0;
}

static soda_status add_value(soda_values *values, size_t family, soda_value value, size_t *used) {
  const char *text = value.text.bytes;
  if (value.text.length > SODA_MAX_TEXT_BYTES) return SODA_TEXT_TOO_LONG;
  if (!soda_is_utf8(text, value.text.length) || !soda_is_utf8(value.value.bytes, value.value.length))
    return SODA_INVALID_TEXT;
  uint64_t key = 0;
  size_t cursor = 0;
  for (soda_token token; soda_next_token(text, value.text.length, &cursor, &token);) {
    key = extend_key(key, soda_token_key(text, token));
    *prefix_byte(values, key) |= (uint8_t)(1 << (key & 7));
  }
  listed_entry *place = place_of(values, in_family(key, family));
  if (!key || place->key) return SODA_OK;
  *place = (listed_entry){in_family(key, family), (uint32_t)*used, (uint32_t)value.value.length};
  for (size_t i = 0; i < value.value.length; i++)
    values->strings[(*used)++] = value.value.bytes[i];
  return SODA_OK;
}

soda_status soda_values_build(const soda_model *model, const soda_value_list *lists, size_t list_count, void *memory,
                              size_t size, const soda_values **built) {
  const soda_manifest *manifest = soda_manifest_of(model);
  size_t needed = soda_values_size(model, lists, list_count), slots = manifest->head->slot_count, used = 0;
  if (!needed || !memory || !built) return SODA_INVALID_ARGUMENT;
  if (size < needed) return SODA_WORKSPACE_TOO_SMALL;
  soda_arena arena = {(uintptr_t)memory};
  soda_values *values = SODA_TAKE(&arena, soda_values, 1);
  lay_out_index(manifest, lists, list_count, &arena, values);
  for (size_t i = 0; i <= values->place_mask; i++)
    values->places[i] = (listed_entry){0};
  for (size_t i = 0; i <= values->prefix_mask; i++)
    values->prefixes[i] = 0;
  for (size_t i = 0; i < slots; i++)
    values->families[i] = UNLISTED;

  for (const soda_value_list *list = lists; list_count; list_count--, list++) {
    size_t family = 0;
    while (family < slots && !soda_slot_is_called(model, family, list->slot, 0))
      family++;
    if (family == slots) return SODA_INVALID_ARGUMENT;
    if (values->families[family] != CLOSED) values->families[family] = list->closed ? CLOSED : OPEN;
    for (size_t i = 0; i < list->count; i++) {
      soda_status status = add_value(values, family, list->values[i], &used);
      if (status != SODA_OK) return status;
    }
  }
  *built = values;
  return SODA_OK;
}

int soda_values_fit(const soda_values *values, const soda_manifest *manifest) { return values->head == manifest->head; }

int soda_is_closed(const soda_values *values, const soda_manifest *manifest, size_t slot) {
  return values && values->families[manifest->slots[slot].family] == CLOSED;
}

soda_string soda_find_listed(const soda_values *values, const soda_manifest *manifest, size_t slot, uint64_t key) {
  const listed_entry *place = values ? place_of(values, in_family(key, manifest->slots[slot].family)) : NULL;
  return place && place->key ? (soda_string){values->strings + place->start, place->length} : (soda_string){NULL, 0};
}

enum { BEGINS = 1, CONTINUES = 2, FOLLOWS = 4, BEGINS_SEVERAL = 8 };

static void mark_values(const soda_values *values, size_t family, const uint64_t *keys, size_t tokens, uint8_t *marks) {
  for (size_t t = 0; t < tokens; t++)
    marks[t] = 0;
  for (size_t first = 0; first < tokens; first++) {
    uint64_t key = 0;
    for (size_t last = first, marked = first; keys[first] && last < tokens; last++) {
      if (!keys[last]) continue;
      key = extend_key(key, keys[last]);
      if (!(*prefix_byte(values, key) >> (key & 7) & 1)) break;
      if (!place_of(values, in_family(key, family))->key) continue;
      marks[first] |= last > first ? BEGINS | BEGINS_SEVERAL : BEGINS;
      while (marked < last)
        marks[++marked] |= CONTINUES;
      if (last + 1 < tokens) marks[last + 1] |= FOLLOWS;
    }
  }
}

void soda_favour_listed(const soda_values *values, const soda_manifest *manifest, const uint64_t *token_keys,
                        size_t tokens, float *scores, size_t stride, uint8_t *marks) {
  float bonus = manifest->head->listed_bonus;
  for (size_t slot = 0; slot < manifest->head->slot_count; slot++) {
    size_t family = manifest->slots[slot].family;
    if (values->families[family] == UNLISTED) continue;
    float elsewhere = values->families[family] == CLOSED ? SODA_IMPOSSIBLE : 0;
    mark_values(values, family, token_keys, tokens, marks);
    for (size_t t = 0; t < tokens; t++) {
      float *begin = scores + t * stride + 1 + 2 * slot, *inside = begin + 1;
      /* One word may match by chance, as "will" does a contact; several rarely do. */
      *begin += marks[t] & BEGINS_SEVERAL ? bonus : marks[t] & BEGINS ? 0.75f * bonus : elsewhere;
      /* A span that runs on past a value is not that value, and gives a token's bonus back. */
      *inside += marks[t] & CONTINUES ? bonus : marks[t] & FOLLOWS ? elsewhere - bonus : elsewhere;
    }
  }
}
