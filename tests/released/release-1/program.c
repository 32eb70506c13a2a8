/* Uses every call of release 1's soda.h, and prints all that it gets:  program MODEL.soda
 *
 * program.txt is what it printed with release 1's library, for format-1/bottleneck/model.soda. Each struct that the
 * library fills lies between guards, so a library that took one for larger would be caught. */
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

/* The workspace of the release's example for a microcontroller. */
static char workspace[48000];

static void print_string(soda_string string) {
  if (string.bytes) {
    printf(" '%.*s'", (int)string.length, string.bytes);
  } else {
    printf(" -");
  }
}

static void print_result(soda_status status, const soda_result *result) {
  printf("status %d, intent", (int)status);
  print_string(result->intent);
  printf(" %a, rejected %d\n", (double)result->confidence, result->rejected);
  for (size_t i = 0; i < result->ranking_count; i++) {
    printf("  ranked %u %a", (unsigned)result->ranking[i].index, (double)result->ranking[i].confidence);
    print_string(result->ranking[i].name);
    printf("\n");
  }
  for (size_t i = 0; i < result->slot_count; i++) {
    const soda_slot *slot = &result->slots[i];
    printf("  slot %u %u-%u %a", (unsigned)slot->index, (unsigned)slot->start, (unsigned)slot->end,
           (double)slot->confidence);
    print_string(slot->name);
    print_string(slot->role);
    print_string(slot->value);
    printf(" kind %u %g '%s'\n", (unsigned)slot->resolved.kind, slot->resolved.number, slot->resolved.iso);
  }
}

static void parse(const soda_model *model, const char *text, const soda_options *options) {
  GUARDED(soda_result, result);
  soda_status status = soda_parse(model, text, strlen(text), options, workspace, sizeof workspace, &result.value);
  CHECK_GUARDS(result);
  print_result(status, &result.value);
}

static void describe(const soda_model *model) {
  soda_model_info info = soda_model_describe(model);
  printf("model %llx %u %u %u %u %u %a\n", (unsigned long long)info.fingerprint, (unsigned)info.format_version,
         (unsigned)info.file_type, (unsigned)info.tag_count, (unsigned)info.projection_width,
         (unsigned)info.character_width, (double)info.threshold);
  for (size_t i = 0; i <= info.intent_count; i++) print_string(soda_model_intent(model, i));
  for (size_t i = 0; i <= info.slot_count; i++) {
    soda_slot_info slot = soda_model_slot(model, i);
    print_string(slot.name);
    print_string(slot.role);
    printf(" %u", (unsigned)slot.kind);
  }
  printf("\n");
}

/* The graph's inputs stand in for its scores. */
static void encode_and_decode(const soda_model *model, const char *text) {
  static float projection[1 << 14];
  static int32_t characters[1 << 10];
  size_t tokens;
  if (soda_count_tokens(text, strlen(text), &tokens) != SODA_OK) abort();
  if (soda_encode(model, text, strlen(text), tokens, projection, characters) != SODA_OK) abort();
  GUARDED(soda_result, result);
  soda_status status = soda_decode(model, text, strlen(text), tokens, projection, projection + 1, NULL, workspace,
                                   soda_workspace_size(model, tokens), &result.value);
  CHECK_GUARDS(result);
  printf("characters %d %d\n", (int)characters[0], (int)characters[1]);
  print_result(status, &result.value);
}

int main(int count, char **arguments) {
  static uint32_t file[1 << 18];
  FILE *stream = count == 2 ? fopen(arguments[1], "rb") : NULL;
  if (!stream) return 2;
  size_t size = fread(file, 1, sizeof file, stream);
  GUARDED(soda_model, model);
  printf("cut off: %d\n", (int)soda_model_open(&model.value, file, size - 1));
  if (soda_model_open(&model.value, file, size) != SODA_OK) return 1;
  CHECK_GUARDS(model);
  if (!*soda_status_message(SODA_OK) || !*soda_instruction_set()) return 1;
  describe(&model.value);

  /* What follows the options must not be read as fields that they have since gained. */
  GUARDED(soda_options, options);
  options.value = (soda_options)SODA_OPTIONS_DEFAULT;
  soda_datetime now = {2026, 3, 11, 14, 20, 5};
  options.value.now = &now;
  parse(&model.value, "Fly from ROME to nyc", NULL);
  parse(&model.value, "fly from Oslo to Paris tomorrow", &options.value);
  parse(&model.value, "who won the match", &options.value);
  parse(&model.value, "set a timer for an hour and a half", &options.value);
  parse(&model.value, "", &options.value);
  parse(&model.value, "call \xFF", &options.value);

  soda_value cities[] = {{{"Ulm", 3}, {"id-17", 5}}};
  soda_value_list list = {{"city", 4}, cities, 1, 1};
  size_t index_size = soda_values_size(&model.value, &list, 1);
  void *index = malloc(index_size);
  if (soda_values_build(&model.value, &list, 1, index, index_size, &options.value.values) != SODA_OK) return 1;
  options.value.expect = list.slot;
  parse(&model.value, "ulm", &options.value);
  uint32_t intents[] = {0, 2};
  options.value.intents = intents;
  options.value.intent_count = 2;
  options.value.threshold = 0;
  parse(&model.value, "fly from Oslo to Ulm", &options.value);
  CHECK_GUARDS(options);

  encode_and_decode(&model.value, "dim the lamp");
  free(index);
  return fclose(stream);
}
