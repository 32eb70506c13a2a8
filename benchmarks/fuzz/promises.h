/* What every result must keep to, whatever the model, the scores and the text were. */
#include <stdlib.h>
#include <string.h>

#include "text/tokens.h"

static inline void require(int holds) {
  if (!holds) abort();
}

/* Of exactly that size, so that the sanitizer sees the first byte past it. */
static inline void *copy_of(const void *bytes, size_t size) { return memcpy(malloc(size), bytes, size); }

static inline void check_string(soda_string string) {
  require(!string.bytes || soda_is_utf8(string.bytes, string.length));
}

static inline void check_result(const soda_model *model, const char *text, size_t length, const soda_result *result) {
  soda_model_info info = soda_model_describe(model);
  check_string(result->intent);
  require(result->ranking_count <= SODA_MAX_RANKING && !(result->rejected && result->intent.bytes));
  float above = 1;
  for (const soda_ranked_intent *each = result->ranking; each < result->ranking + result->ranking_count; each++) {
    require(each->index < info.intent_count && each->confidence >= 0 && each->confidence <= above);
    check_string(each->name);
    above = each->confidence;
  }
  size_t done = 0;
  for (size_t i = 0; i < result->slot_count; i++) {
    soda_slot slot = result->slots[i];
    require(slot.index < info.slot_count && done <= slot.start && slot.start < slot.end && slot.end <= length);
    require(slot.confidence >= 0 && slot.confidence <= 1 && slot.name.bytes && slot.value.bytes);
    check_string((soda_string){text + slot.start, slot.end - slot.start});
    check_string(slot.name), check_string(slot.role), check_string(slot.value);
    done = slot.end;
  }
  soda_argument argument = {.size = sizeof argument};
  for (size_t i = 0; i < 8 && soda_call_argument(model, result, i, &argument); i++)
    check_string(argument.name), check_string(argument.object), check_string(argument.text);
}
