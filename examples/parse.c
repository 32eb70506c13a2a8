/* Parses a sentence:  parse MODEL.soda "wake me at 6:30 am tomorrow" */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "soda.h"

static void *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  long length = fseek(file, 0, SEEK_END) ? -1 : ftell(file);
  void *bytes = length < 0 ? NULL : malloc((size_t)length + 1);
  rewind(file);
  if (bytes) *size = fread(bytes, 1, (size_t)length, file);
  fclose(file);
  return bytes;
}

static void check(soda_status status) {
  if (status == SODA_OK) return;
  fprintf(stderr, "%s\n", soda_status_message(status));
  exit(1);
}

/* The core has no clock, and needs this for "tomorrow". */
static soda_datetime local_time(void) {
  time_t seconds = time(NULL);
  const struct tm *now = localtime(&seconds);
  return (soda_datetime){now->tm_year + 1900, now->tm_mon + 1, now->tm_mday, now->tm_hour, now->tm_min, now->tm_sec};
}

/* The core's strings do not end in NUL. */
static void print_string(const char *before, soda_string string) {
  printf("%s%.*s", before, (int)string.length, string.bytes);
}

static void print_slot(const soda_slot *slot, const soda_slot_details *details) {
  print_string("  ", slot->name);
  if (slot->role.bytes) print_string(":", slot->role);
  print_string(" = ", slot->value);
  if (details->resolved_text) {
    printf(" -> %s", details->resolved_text);
  } else if (slot->resolved.kind != SODA_KIND_NONE) {
    printf(" -> %.15g", slot->resolved.number);
  }
  if (details->unit) printf(" %s", details->unit);
  printf("\n");
}

int main(int count, char **arguments) {
  size_t size = 0;
  void *file = count == 3 ? read_file(arguments[1], &size) : NULL;
  if (!file) {
    fprintf(stderr, "Give a .soda file that can be read, and a sentence.\n");
    return 2;
  }
  soda_model model;
  check(soda_model_open(&model, file, size));

  const char *text = arguments[2];
  size_t tokens;
  check(soda_count_tokens(text, strlen(text), &tokens));
  size_t workspace_size = soda_workspace_size(&model, tokens);
  void *workspace = malloc(workspace_size);

  soda_datetime now = local_time();
  soda_options options = SODA_OPTIONS_DEFAULT;
  options.now = &now;
  soda_result result;
  check(soda_parse(&model, text, strlen(text), &options, workspace, workspace_size, &result));

  if (result.intent.bytes) {
    print_string("", result.intent);
    printf(" (%.2f)\n", result.confidence);
  } else {
    printf("no intent\n");
  }
  for (size_t i = 0; i < result.slot_count; i++)
    print_slot(&result.slots[i], soda_slot_details_of(&result, i));
  free(workspace);
  free(file);
  return 0;
}
