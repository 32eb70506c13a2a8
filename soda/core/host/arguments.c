/* From a slot to a value of the type that its parameter declares. */
#include "../decode/keys.h"
#include "../decode/results.h"
#include "../values/numbers/ratio.h"
#include "../values/resolve.h"
#include "call.h"
#include "decimal.h"

#ifndef SODA_NO_RESOLVE
/* Rounds seconds to milliseconds. It is not among the small code, where 32-bit Arm would shift through a library. */
SODA_APART uint64_t milliseconds_in(double seconds) {
  enum { FRACTION_BITS = 52, EXPONENT_OF_WHOLE_MANTISSA = 1075 };
  uint64_t bits, leading_one = UINT64_C(1) << FRACTION_BITS;
  SODA_COPY(&bits, &seconds, sizeof bits);
  uint32_t shift = EXPONENT_OF_WHOLE_MANTISSA - 1 - (uint32_t)(bits >> FRACTION_BITS);
  return shift < 64 ? ((((bits & (leading_one - 1)) | leading_one) * 1000 >> shift) + 1) >> 1 : 0;
}
#endif

SODA_BEGIN_SMALL

static int is_within_limits(const soda_parameter *parameter, uint64_t rank) {
  const uint32_t *least = parameter->limits[0], *greatest = parameter->limits[1];
  return rank >= ((uint64_t)least[1] << 32 | least[0]) && rank <= ((uint64_t)greatest[1] << 32 | greatest[0]);
}

static const soda_synonym *find_choice(const soda_manifest *manifest, const soda_parameter *parameter, uint64_t key) {
  const soda_functions *functions = &manifest->functions;
  return soda_find_synonym(&functions->choices, (size_t)(parameter - functions->parameters), key);
}

/* Words that imply a member, as "mute" does `false`, have it as their role. A bare answer is given a role whatever it
 * says, so there only its words count. */
static int read_choice(const soda_manifest *manifest, const soda_result *result, const soda_parameter *parameter,
                       const soda_slot *slot, soda_argument_value *value) {
  const soda_synonym *choice = NULL;
  if (!soda_memory_of(result)->is_answer)
    choice = find_choice(manifest, parameter, soda_text_key(slot->role.bytes, slot->role.length));
  if (!choice) choice = find_choice(manifest, parameter, soda_text_key(slot->value.bytes, slot->value.length));
  if (choice) value->text = soda_manifest_string(manifest, choice->string);
  return choice != NULL;
}

static int has_allowed_length(const soda_parameter *parameter, soda_string text) {
  size_t code_points = 0;
  for (size_t i = 0; i < text.length; i++)
    code_points += (text.bytes[i] & 0xC0) != 0x80;
  return is_within_limits(parameter, code_points);
}

#ifndef SODA_NO_RESOLVE
static int read_number_argument(const soda_manifest *manifest, const soda_parameter *parameter, const soda_slot *slot,
                                soda_argument_value *value) {
  double *number = &value->typed.number;
  if (slot->resolved.kind == SODA_KIND_DURATION && parameter->detail) {
    soda_ratio in_units = {milliseconds_in(*number), parameter->detail};
    if (!soda_ratio_to_double(&in_units, false, number)) return 0;
  } else if (value->text.bytes) {
    /* Asked for how many minutes, a user says "ten", which is no duration. */
    soda_now never = {.today = SODA_NO_DAY};
    soda_string words = slot->value;
    if (!soda_resolve_text(SODA_KIND_NUMBER, manifest->language, words.bytes, words.length, &never, &value->typed))
      return 0;
    value->text = SODA_NO_STRING;
  }
  int64_t whole;
  uint64_t rank = soda_rank_of(*number);
  if (parameter->form == SODA_FORM_INTEGER && !soda_is_whole(*number, &whole)) return 0;
  if (parameter->flags & SODA_HAS_CHOICES) return find_choice(manifest, parameter, rank) != NULL;
  return is_within_limits(parameter, rank);
}

/* As ISO 8601 has it. */
static int read_duration_argument(soda_argument_value *value) {
  soda_buffer text = {value->typed.text, sizeof value->typed.text, 0};
  int64_t seconds;
  if (value->text.bytes || !soda_is_whole(value->typed.number, &seconds)) return 0;
  soda_append_literal(&text, "PT");
  soda_append_integer(&text, seconds);
  soda_append_literal(&text, "S");
  value->text = (soda_string){text.bytes, text.length};
  return 1;
}

/* Makes "19:30:00" the next such moment, or the last if the slot prefers the past. */
static int add_nearest_day(const soda_manifest *manifest, const soda_result *result, const soda_slot *slot,
                           soda_argument_value *value) {
  const soda_result_memory *memory = soda_memory_of(result);
  soda_now now = soda_now_at(&memory->now, false);
  if (now.today == SODA_NO_DAY) return 0;
  int32_t seconds = 0;
  for (const char *digits = value->text.bytes; digits < value->text.bytes + value->text.length; digits += 3)
    seconds = seconds * 60 + (digits[0] - '0') * 10 + digits[1] - '0';
  int looks_back = memory->prefer ? memory->prefer == SODA_PREFER_PAST : soda_slot_prefers_past(manifest, slot->index);
  int32_t day = now.today + (seconds < now.second_of_day + looks_back) - looks_back;
  if ((uint32_t)day > SODA_LAST_DAY) return 0;
  soda_write_moment(SODA_KIND_TIME, &(soda_moment){true, true, {day, day}, {.seconds = seconds}}, &value->typed);
  value->text = soda_string_of(value->typed.text);
  return 1;
}

/* The forms of a resolved date or time differ in length. */
static int read_moment_argument(const soda_manifest *manifest, const soda_result *result, soda_form form,
                                const soda_slot *slot, soda_argument_value *value) {
  enum { CLOCK = sizeof "19:30:00" - 1, DAY = sizeof "2026-03-11" - 1 };
  soda_string *text = &value->text;
  if (slot->resolved.kind != SODA_KIND_DATE && slot->resolved.kind != SODA_KIND_TIME) return 0;
  if (form == SODA_FORM_DATE) return text->length == DAY;
  int has_both = text->length > DAY && text->bytes[DAY] == 'T';
  if (form == SODA_FORM_DATE_TIME)
    return has_both || (text->length == CLOCK && add_nearest_day(manifest, result, slot, value));
  if (has_both) *text = (soda_string){text->bytes + DAY + 1, text->length - DAY - 1};
  return text->length <= CLOCK;
}
#endif

int soda_read_argument(const soda_manifest *manifest, const soda_result *result, const soda_parameter *parameter,
                       size_t place, soda_argument_value *value) {
  const soda_slot *slot = &result->slots[place];
  soda_form form = (soda_form)parameter->form;
  /* Without a function, each role of a slot is an argument of its own. */
  size_t owner = form == SODA_FORM_UNDECLARED ? slot->index : manifest->slots[slot->index].family;
  if (owner != parameter->family || soda_memory_of(result)->slot_details[place].negated) return 0;

  value->typed.number = slot->resolved.number;
  value->text = slot->value;
  if (slot->resolved.kind) value->text = soda_string_of(soda_memory_of(result)->slot_details[place].resolved_text);
  if (form == SODA_FORM_UNDECLARED) return 1;
  if (form <= SODA_FORM_STRING) {
    if (parameter->flags & SODA_HAS_CHOICES) return read_choice(manifest, result, parameter, slot, value);
    /* An interval or a recurrence that has no value is only words. */
    if (!slot->resolved.kind && manifest->slots[slot->index].kind >= SODA_KIND_INTERVAL) return 0;
    if (!value->text.bytes) value->text = slot->value;
    return has_allowed_length(parameter, value->text);
  }
#ifdef SODA_NO_RESOLVE
  return 0;
#else
  if (form >= SODA_FORM_NUMBER) return read_number_argument(manifest, parameter, slot, value);
  int is_read = form == SODA_FORM_DURATION ? read_duration_argument(value)
                                           : read_moment_argument(manifest, result, form, slot, value);
  return is_read && has_allowed_length(parameter, value->text);
#endif
}

SODA_END_SMALL
