/* A new option is a field at the end of soda_options, a function and a row here, and its name in each language. */
#include "options.h"

#include "../model/manifest.h"

soda_named_options soda_take_named_options(const soda_model *model, soda_arena *arena) {
  size_t intents = soda_manifest_of(model)->head->intent_count;
  soda_named_options named = {.model = model, .options = SODA_OPTIONS_DEFAULT, .unit = SODA_CODE_POINTS};
  named.chosen_intents = SODA_TAKE(arena, uint32_t, intents);
  named.is_chosen = SODA_TAKE(arena, uint8_t, intents);
  return named;
}

/* Gives the number of intents if there is no such intent. */
static size_t find_intent(const soda_manifest *manifest, soda_string name) {
  size_t count = manifest->head->intent_count;
  /* Training sorts the intents, so halving finds one at once. The format does not promise that order. */
  for (size_t low = 0, high = count; low < high;) {
    size_t middle = low + (high - low) / 2;
    int order = soda_compare_strings(soda_manifest_string(manifest, middle), name);
    if (!order) return middle;
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  size_t intent = 0;
  while (intent < count && !soda_same_strings(soda_manifest_string(manifest, intent), name))
    intent++;
  return intent;
}

static soda_mistake set_intents(soda_named_options *named, const soda_option_value *value) {
  const soda_manifest *manifest = soda_manifest_of(named->model);
  size_t count = manifest->head->intent_count;
  if (!value->text.bytes) {
    named->options.intents = named->chosen_intents;
    named->options.intent_count = 0;
    SODA_COMPACT
    for (size_t intent = 0; intent < count; intent++)
      named->is_chosen[intent] = 0;
    return SODA_ALL_RIGHT;
  }
  size_t intent = find_intent(manifest, value->text);
  if (intent == count) return soda_unknown_name(SODA_UNKNOWN_INTENT, value->text);
  if (!named->is_chosen[intent]) named->chosen_intents[named->options.intent_count++] = (uint32_t)intent;
  named->is_chosen[intent] = 1;
  return SODA_ALL_RIGHT;
}

static soda_mistake set_expect(soda_named_options *named, const soda_option_value *value) {
  if (!soda_has_slot_label(soda_manifest_of(named->model), value->text))
    return soda_unknown_name(SODA_UNKNOWN_SLOT_LABEL, value->text);
  named->options.expect = value->text;
  return SODA_ALL_RIGHT;
}

static soda_mistake set_threshold(soda_named_options *named, const soda_option_value *value) {
  if (!(value->number >= 0 && value->number <= 1))
    return soda_other_mistake("The threshold must lie between 0 and 1, not ", value->text, ".");
  named->options.threshold = value->number;
  return SODA_ALL_RIGHT;
}

static soda_mistake set_now(soda_named_options *named, const soda_option_value *value) {
  named->now = value->moment;
  named->options.now = &named->now;
  return SODA_ALL_RIGHT;
}

SODA_BEGIN_SMALL

static soda_mistake set_prefer(soda_named_options *named, const soda_option_value *value) {
  int is_past = soda_string_is(value->text, "past");
  if (!is_past && !soda_string_is(value->text, "future"))
    return soda_other_mistake("prefer is 'future' or 'past', not '", value->text, "'.");
  named->options.prefer = is_past ? SODA_PREFER_PAST : SODA_PREFER_FUTURE;
  return SODA_ALL_RIGHT;
}

static soda_mistake set_offsets(soda_named_options *named, const soda_option_value *value) {
  if (soda_string_is(value->text, "code_points")) {
    named->unit = SODA_CODE_POINTS;
  } else if (soda_string_is(value->text, "utf8")) {
    named->unit = SODA_UTF8;
  } else if (soda_string_is(value->text, "utf16")) {
    named->unit = SODA_UTF16;
  } else {
    return soda_other_mistake("Offsets count code_points, utf8 or utf16, not '", value->text, "'.");
  }
  return SODA_ALL_RIGHT;
}

static const soda_option all_options[] = {
    {.name = "now", .type = SODA_MOMENT_OPTION, .set = set_now},
    {.name = "intents", .type = SODA_TEXTS_OPTION, .set = set_intents},
    {.name = "expect", .type = SODA_TEXT_OPTION, .set = set_expect},
    {.name = "threshold", .type = SODA_NUMBER_OPTION, .set = set_threshold},
    {.name = "prefer", .type = SODA_TEXT_OPTION, .set = set_prefer},
    {.name = "offsets", .type = SODA_TEXT_OPTION, .set = set_offsets},
};

soda_mistake soda_find_option(soda_string name, const soda_option **option) {
  for (size_t i = 0; i < sizeof all_options / sizeof *all_options; i++) {
    *option = &all_options[i];
    if (soda_string_is(name, all_options[i].name)) return SODA_ALL_RIGHT;
  }
  return soda_other_mistake("There is no option '", name, "'.");
}

soda_mistake soda_check_slot_name(const soda_model *model, soda_string name) {
  const soda_manifest *manifest = soda_manifest_of(model);
  if (soda_find_family(manifest, name) < manifest->head->slot_count) return SODA_ALL_RIGHT;
  return soda_unknown_name(SODA_UNKNOWN_SLOT, name);
}

SODA_END_SMALL
