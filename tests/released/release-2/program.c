/* Uses every call that release 2's soda.h added, and prints all that it gets:  program FUNCTIONS.soda GERMAN.soda
 *
 * program.txt is what it printed with release 2's library. Each struct that the library fills lies between guards, so a
 * library that took one for larger would be caught. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "soda.h"

#define GUARD 0xA5A5A5A5A5A5A5A5u
#define GUARDED(type, name) \
  struct {                  \
    uint64_t before;        \
    type value;             \
    uint64_t after;         \
  } name = {.before = GUARD, .after = GUARD}
#define CHECK_GUARDS(name) \
  if (name.before != GUARD || name.after != GUARD) abort()

static const soda_datetime now = {2026, 3, 11, 14, 20, 5};
/* The workspace of the release's example for a microcontroller. */
static char workspace[48000];
static char memory[1 << 18];

static void print_string(soda_string string) {
  if (string.bytes) {
    printf(" '%.*s'", (int)string.length, string.bytes);
  } else {
    printf(" -");
  }
}

static const char *or_dash(const char *text) { return text ? text : "-"; }

static void print_call(const soda_model *model, const soda_result *result) {
  GUARDED(soda_argument, argument);
  argument.value.size = sizeof argument.value;
  for (size_t i = 0; soda_call_argument(model, result, i, &argument.value); i++) {
    printf("  argument %u", (unsigned)argument.value.type);
    print_string(argument.value.name);
    print_string(argument.value.object);
    print_string(argument.value.role);
    if (argument.value.type == SODA_ARGUMENT_BOOLEAN) printf(" %d", argument.value.is_true);
    if (argument.value.type == SODA_ARGUMENT_NUMBER) printf(" %g", argument.value.number);
    if (argument.value.type == SODA_ARGUMENT_TEXT) print_string(argument.value.text);
    printf("\n");
  }
  CHECK_GUARDS(argument);
}

static void print_result(const soda_model *model, const soda_result *result) {
  const soda_result_details *details = soda_result_details_of(result);
  if (details->size < sizeof *details) abort();
  printf("intent");
  print_string(result->intent);
  printf(" %.4f, %d tokens, %d more\n", (double)result->confidence, (int)details->token_count, (int)details->then_count);
  for (size_t i = 0; i < result->slot_count; i++) {
    const soda_slot_details *slot = soda_slot_details_of(result, i);
    if (slot->size < sizeof *slot) abort();
    printf("  slot %u-%u", (unsigned)result->slots[i].start, (unsigned)result->slots[i].end);
    print_string(slot->text);
    printf(" %s %s %d\n", or_dash(slot->unit), or_dash(slot->resolved_text), slot->negated);
  }
  if (soda_slot_details_of(result, result->slot_count)) abort();
  print_call(model, result);
  for (size_t i = 0; i < details->then_count; i++) print_result(model, &details->then[i]);
}

static void parse(const soda_model *model, const char *text, uint32_t prefer) {
  GUARDED(soda_options, options);
  options.value = (soda_options)SODA_OPTIONS_DEFAULT;
  options.value.now = &now;
  options.value.prefer = prefer;
  GUARDED(soda_result, result);
  if (soda_parse(model, text, strlen(text), &options.value, workspace, sizeof workspace, &result.value)) abort();
  CHECK_GUARDS(result);
  print_result(model, &result.value);
}

static void resolve(soda_string language, uint32_t kind, const char *text) {
  GUARDED(soda_typed_value, typed);
  typed.value.size = sizeof typed.value;
  if (soda_resolve(language, kind, text, strlen(text), &now, SODA_PREFER_FUTURE, &typed.value)) abort();
  CHECK_GUARDS(typed);
  printf("value %u %g %s '%s'\n", (unsigned)typed.value.kind, typed.value.number, or_dash(typed.value.unit),
         typed.value.text);
}

/* Later releases may add fields to a reply, so this prints only whether it has `part`. */
static void print_whether_reply_has(soda_status status, size_t length, const char *part) {
  memory[length] = 0;
  printf("%s %s: %d\n", or_dash(soda_error_name(status)), part, strstr(memory, part) != NULL);
}

static int fail_to_score(void *context, size_t tokens, const float *projection, const int32_t *characters, float *tags,
                         float *intents) {
  *(size_t *)context = projection && characters && tags && intents ? tokens : 0;
  return 1;
}

static void use_host(const soda_model *model) {
  static const char lists_request[] = "[{\"slot\": \"person\", \"closed\": true, \"values\": {\"Udo\": \"id-17\"}}]";
  static const char request[] = "{\"text\": \"schick Udo zwanzig Euro\", \"offsets\": \"utf16\"}";
  size_t length, room = sizeof memory - 1, count, tokens = 0;
  printf("no memory: %d\n", (int)soda_host_describe(model, NULL, 0, &length));
  soda_status status = soda_host_describe(model, memory, room, &length);
  print_whether_reply_has(status, length, "\"needs_clock\"");

  const soda_value_list *lists;
  const soda_values *values;
  if (soda_host_read_lists(model, lists_request, strlen(lists_request), &lists, &count, memory, room, &length)) abort();
  size_t index_size = soda_values_size(model, lists, count);
  void *index = malloc(index_size);
  if (soda_values_build(model, lists, count, index, index_size, &values)) abort();
  status = soda_host_parse(model, values, request, strlen(request), NULL, NULL, memory, room, &length);
  print_whether_reply_has(status, length, "\"id-17\"");
  free(index);

  status = soda_host_parse(model, NULL, request, strlen(request), fail_to_score, &tokens, memory, room, &length);
  printf("backend %d, %d tokens\n", (int)status, (int)tokens);
  printf("%s\n", soda_error_name(soda_host_parse(model, NULL, "{\"x\": 1}", 8, NULL, NULL, memory, room, &length)));
}

static void open_model(const char *path, uint32_t *file, size_t room, soda_model *model) {
  FILE *stream = fopen(path, "rb");
  if (!stream || soda_model_open(model, file, fread(file, 1, room, stream)) || fclose(stream)) abort();
}

int main(int count, char **arguments) {
  static uint32_t files[2][1 << 16];
  soda_model functions, german;
  if (count != 3) return 2;
  open_model(arguments[1], files[0], sizeof files[0], &functions);
  open_model(arguments[2], files[1], sizeof files[1], &german);

  parse(&functions, "turn on the kitchen lights and set a timer for ten minutes", SODA_PREFER_AS_TRAINED);
  parse(&functions, "switch the lights off except in the kitchen", SODA_PREFER_AS_TRAINED);
  parse(&functions, "don't turn off the bedroom lights", SODA_PREFER_AS_TRAINED);
  parse(&german, "schick Anna 1.200 Euro", SODA_PREFER_AS_TRAINED);
  parse(&german, "erinnere mich jeden Freitag", SODA_PREFER_AS_TRAINED);
  parse(&german, "was habe ich am Dienstag ausgegeben", SODA_PREFER_AS_TRAINED);
  parse(&german, "was habe ich am Dienstag ausgegeben", SODA_PREFER_FUTURE);

  resolve(soda_model_language(&german), SODA_KIND_QUANTITY, "zwei Kilo");
  resolve((soda_string){NULL, 0}, SODA_KIND_INTERVAL, "from Monday to Wednesday");
  use_host(&german);
  return 0;
}
