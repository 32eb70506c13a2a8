/* soda_call_argument: a writer that keeps one value of what call.c writes. A binding links none of this. */
#include "../values/numbers/ratio.h"
#include "call.h"

SODA_BEGIN_SMALL

typedef struct {
  soda_writer writer; /* first, so that a pointer to it is a pointer to the whole */
  size_t to_skip;
  int is_found;
  soda_argument *wanted;
  soda_argument next; /* the name, role, object and type of the value that comes next */
  int is_in_list;
} argument_picker;

static void pick_key(soda_writer *out, soda_string name, soda_string role) {
  argument_picker *picker = (argument_picker *)out;
  picker->next.name = name;
  picker->next.role = role;
}

static void pick_record(soda_writer *out, const char *field, const char *type) {
  argument_picker *picker = (argument_picker *)out;
  if (!field && !type) picker->next.object = picker->next.name;
}

/* The only list that has a field is "missing". */
static void pick_list(soda_writer *out, const char *field, size_t count) {
  argument_picker *picker = (argument_picker *)out;
  (void)count;
  picker->is_in_list = 1;
  if (field) picker->next = (soda_argument){.type = SODA_ARGUMENT_MISSING};
}

static void pick_close(soda_writer *out) {
  argument_picker *picker = (argument_picker *)out;
  if (!picker->is_in_list) picker->next.object = SODA_NO_STRING;
  picker->is_in_list = 0;
}

/* Gives the argument to fill in, if this value is the one that is wanted. */
static soda_argument *pick(soda_writer *out, soda_argument_type type) {
  argument_picker *picker = (argument_picker *)out;
  if (picker->is_found || picker->to_skip--) return NULL;
  picker->is_found = 1;
  *picker->wanted = picker->next;
  if (picker->next.type != SODA_ARGUMENT_MISSING) picker->wanted->type = type;
  return picker->wanted;
}

static void pick_string(soda_writer *out, const char *field, soda_string value) {
  soda_argument *argument = field ? NULL : pick(out, value.bytes ? SODA_ARGUMENT_TEXT : SODA_ARGUMENT_NULL);
  if (!argument) return;
  *(argument->type == SODA_ARGUMENT_MISSING ? &argument->name : &argument->text) = value;
  /* A text that call.c puts together is gone after this call, and is always short. */
  if (argument->text.bytes && value.length <= sizeof argument->room)
    SODA_COPY(argument->room, value.bytes, value.length);
}

static void pick_label(soda_writer *out, const char *field, soda_string value, size_t index) {
  (void)index;
  pick_string(out, field, value);
}

static void pick_boolean(soda_writer *out, const char *field, int value) {
  soda_argument *argument = field ? NULL : pick(out, SODA_ARGUMENT_BOOLEAN);
  if (argument) argument->is_true = value;
}

static void pick_float64(soda_writer *out, const char *field, double value) {
  soda_argument *argument = field ? NULL : pick(out, SODA_ARGUMENT_NUMBER);
  if (argument) argument->number = value;
}

static void pick_integer(soda_writer *out, const char *field, int64_t value) {
  double number = 0;
#ifdef SODA_NO_RESOLVE
  (void)value;
#else
  /* A cast would need a library on small processors. */
  soda_ratio_to_double(&(soda_ratio){(uint64_t)(value < 0 ? -value : value), 1}, value < 0, &number);
#endif
  pick_float64(out, field, number);
}

int soda_call_argument(const soda_model *model, const soda_result *result, size_t index, soda_argument *argument) {
  if (!soda_is_open(model) || !result || !argument || argument->size < sizeof *argument) return 0;
  soda_writer writer = {
      .open_record = pick_record,
      .open_list = pick_list,
      .close = pick_close,
      .key = pick_key,
      .string = pick_string,
      .label = pick_label,
      .boolean = pick_boolean,
      .integer = pick_integer,
      .float64 = pick_float64,
  };
  size_t size = argument->size;
  argument_picker picker = {.writer = writer, .to_skip = index, .wanted = argument};
  soda_write_call(&picker.writer, "call", soda_manifest_of(model), result);
  argument->size = size;
  if (picker.is_found && argument->text.bytes && argument->text.length <= sizeof argument->room)
    argument->text.bytes = argument->room;
  return picker.is_found;
}

SODA_END_SMALL
