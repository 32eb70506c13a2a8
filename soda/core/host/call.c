/* Nothing of a call is stored: each step reads the result's slots anew. */
#include "call.h"

#include "decimal.h"

SODA_BEGIN_SMALL

typedef struct {
  soda_writer *out;
  const soda_manifest *manifest;
  const soda_result *result;
} call_writing;

void soda_write_amount(soda_writer *out, const char *field, double amount) {
  int64_t whole;
  if (soda_is_whole(amount, &whole)) {
    out->integer(out, field, whole);
  } else {
    out->float64(out, field, amount);
  }
}

static int was_said_before(const call_writing *call, const soda_parameter *parameter, size_t place,
                           const soda_argument_value *value) {
  soda_argument_value earlier;
  for (size_t i = 0; i < place; i++) {
    if (!soda_read_argument(call->manifest, call->result, parameter, i, &earlier)) continue;
    int is_same_number = soda_rank_of(earlier.typed.number) == soda_rank_of(value->typed.number);
    if (is_same_number && soda_same_strings(earlier.text, value->text)) return 1;
  }
  return 0;
}

/* Counts the parameter's values, and writes them if there is an `out`. Gives 0 if they are too few or too many: of two
 * values for one place, either may be the wrong one. */
static size_t pass_values(const call_writing *call, const soda_parameter *parameter, soda_writer *out) {
  size_t count = 0;
  for (size_t place = 0; place < call->result->slot_count; place++) {
    soda_argument_value value;
    if (!soda_read_argument(call->manifest, call->result, parameter, place, &value)) continue;
    if (count && !(parameter->flags & SODA_MAY_REPEAT) && was_said_before(call, parameter, place, &value)) continue;
    if (++count > parameter->most) return 0;
    if (!out) continue;
    if (parameter->form == SODA_FORM_BOOLEAN) {
      out->boolean(out, NULL, soda_string_is(value.text, "true"));
    } else if (value.text.bytes) {
      out->string(out, NULL, value.text);
    } else {
      soda_write_amount(out, NULL, value.typed.number);
    }
  }
  return count < parameter->fewest ? 0 : count;
}

static void write_values(const call_writing *call, const soda_parameter *parameter, size_t count) {
  int is_list = parameter->flags & SODA_IS_LIST || count > 1;
  if (is_list) call->out->open_list(call->out, NULL, count);
  pass_values(call, parameter, call->out);
  if (is_list) call->out->close(call->out);
}

/* For an intent that is no function. A slot that was said more than once gives a list. */
static void write_slots_as_arguments(const call_writing *call) {
  const soda_slot *slots = call->result->slots;
  for (size_t place = 0; place < call->result->slot_count; place++) {
    size_t first = 0;
    while (slots[first].index != slots[place].index)
      first++;
    if (first < place) continue;
    soda_parameter any = {.flags = SODA_MAY_REPEAT, .family = (uint16_t)slots[place].index, .most = SODA_MAX_TOKENS};
    size_t count = pass_values(call, &any, NULL);
    if (!count) continue; /* all are ruled out */
    call->out->key(call->out, slots[place].name, slots[place].role);
    write_values(call, &any, count);
  }
}

static const soda_parameter *member_of(const call_writing *call, const soda_parameter *object, size_t index) {
  return call->manifest->functions.parameters + object->detail + index;
}

/* An object that is required counts as given, so that what it lacks is named member by member. */
static size_t count_given(const call_writing *call, const soda_parameter *parameter) {
  if (parameter->form != SODA_FORM_OBJECT) return pass_values(call, parameter, NULL);
  size_t count = parameter->flags & SODA_IS_REQUIRED;
  for (size_t i = 0; i < parameter->most; i++)
    count += pass_values(call, member_of(call, parameter, i), NULL);
  return count;
}

typedef enum { WRITING_ARGUMENTS, WRITING_MISSING } call_pass;

/* Gives the number of members that are missing. */
static size_t pass_members(const call_writing *call, const soda_parameter *object, call_pass pass) {
  soda_writer *out = call->out;
  size_t missing = 0;
  for (size_t i = 0; i < object->most; i++) {
    const soda_parameter *member = member_of(call, object, i);
    size_t count = count_given(call, member);
    int is_written = pass == WRITING_ARGUMENTS && (count || member->flags & SODA_IS_NULL_IF_UNSAID);
    if (is_written) out->key(out, soda_manifest_string(call->manifest, member->key), SODA_NO_STRING);
    if (!count) {
      int is_missing = member->flags & SODA_IS_REQUIRED;
      missing += (size_t)is_missing;
      if (is_written) out->string(out, NULL, SODA_NO_STRING);
      if (is_missing && pass == WRITING_MISSING)
        out->string(out, NULL, soda_manifest_string(call->manifest, member->name));
    } else if (member->form == SODA_FORM_OBJECT) {
      if (is_written) out->open_record(out, NULL, NULL);
      missing += pass_members(call, member, pass);
      if (is_written) out->close(out);
    } else if (is_written) {
      write_values(call, member, count);
    }
  }
  return missing;
}

void soda_write_call(soda_writer *out, const char *field, const soda_manifest *manifest, const soda_result *result) {
  if (!result->intent.bytes) {
    out->string(out, field, SODA_NO_STRING);
    return;
  }
  const call_writing call = {out, manifest, result};
  size_t intent = result->ranking[0].index, missing = 0;
  const soda_parameter *functions = manifest->functions.parameters;

  out->open_record(out, field, "Call");
  out->label(out, "name", result->intent, intent);
  out->open_record(out, "arguments", NULL);
  if (functions && functions[intent].form == SODA_FORM_OBJECT) {
    missing = pass_members(&call, &functions[intent], WRITING_ARGUMENTS);
  } else {
    write_slots_as_arguments(&call);
  }
  out->close(out);
  out->open_list(out, "missing", missing);
  if (missing) pass_members(&call, &functions[intent], WRITING_MISSING);
  out->close(out);
  out->close(out);
}

SODA_END_SMALL
