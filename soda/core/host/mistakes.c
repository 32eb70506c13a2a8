#include "mistakes.h"

#include "../text/unicode.h"

SODA_BEGIN_SMALL

/* A message is for a person to read, so it repeats only this much of what was given, and lists only so many names. */
enum { LONGEST_QUOTE = 80, MOST_LISTED_NAMES = 200 };

static void append_quote(soda_buffer *buffer, soda_string given) {
  size_t length = 0;
  while (length < given.length && length < LONGEST_QUOTE) {
    uint32_t character;
    size_t size = soda_utf8_read((const uint8_t *)given.bytes + length, given.length - length, &character);
    if (!size || character < ' ') break;
    length += size;
  }
  soda_append(buffer, (soda_string){given.bytes, length});
  if (length < given.length) soda_append_literal(buffer, "...");
}

/* One of the names that the caller could have given: an intent, a slot's name, or its name:role. */
typedef struct {
  soda_string name, role;
} known_name;

/* Gives a NULL name past the last. Names may repeat. */
static known_name known_name_at(const soda_model *model, soda_mistake_type type, size_t index) {
  if (type == SODA_UNKNOWN_INTENT) return (known_name){soda_model_intent(model, index), SODA_NO_STRING};
  soda_slot_info slot = soda_model_slot(model, index / 2);
  int has_role = index % 2 && type == SODA_UNKNOWN_SLOT_LABEL;
  return (known_name){slot.name, has_role ? slot.role : SODA_NO_STRING};
}

static int comes_before(known_name a, known_name b) {
  int order = soda_compare_strings(a.name, b.name);
  return (order ? order : soda_compare_strings(a.role, b.role)) < 0;
}

/* The first in sorted order after `last`, or of all if that has a NULL name. There is no memory to sort them in. */
static known_name next_known_name(const soda_model *model, soda_mistake_type type, known_name last) {
  known_name next = {SODA_NO_STRING, SODA_NO_STRING};
  for (size_t index = 0;; index++) {
    known_name each = known_name_at(model, type, index);
    if (!each.name.bytes) return next;
    int is_left = !last.name.bytes || comes_before(last, each);
    if (is_left && (!next.name.bytes || comes_before(each, next))) next = each;
  }
}

static void append_known_names(soda_buffer *buffer, const soda_model *model, soda_mistake_type type) {
  known_name known = next_known_name(model, type, (known_name){SODA_NO_STRING, SODA_NO_STRING});
  if (!known.name.bytes) soda_append_literal(buffer, "none");
  for (size_t count = 0; known.name.bytes && count < MOST_LISTED_NAMES; count++) {
    if (count) soda_append_literal(buffer, ", ");
    soda_append(buffer, known.name);
    if (known.role.bytes) soda_append_byte(buffer, ':');
    soda_append(buffer, known.role);
    known = next_known_name(model, type, known);
  }
  if (known.name.bytes) soda_append_literal(buffer, " and more");
}

void soda_append_mistake(soda_buffer *buffer, const soda_model *model, soda_mistake mistake) {
  if (mistake.type == SODA_OTHER_MISTAKE) {
    soda_append_literal(buffer, mistake.before);
    append_quote(buffer, mistake.given);
    soda_append_literal(buffer, mistake.after);
    return;
  }
  soda_append_literal(buffer, "The model has no ");
  soda_append_literal(buffer, mistake.type == SODA_UNKNOWN_INTENT ? "intent '" : "slot '");
  append_quote(buffer, mistake.given);
  soda_append_literal(buffer, "'. It has: ");
  append_known_names(buffer, model, mistake.type);
  soda_append_byte(buffer, '.');
}

SODA_END_SMALL
