/* Parses a sentence:  parse MODEL.soda "turn off the kitchen lights" */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

int main(int count, char **arguments) {
  size_t size = 0;
  void *file = count == 3 ? read_file(arguments[1], &size) : NULL;
  if (!file) {
    fprintf(stderr, "Give a .soda file that can be read, and a sentence.\n");
    return 2;
  }
  soda_model model;
  check(soda_model_open(&model, file, size));

  size_t workspace_size = soda_workspace_size(&model, 64); /* for up to 64 tokens */
  void *workspace = malloc(workspace_size);
  soda_result result;
  check(soda_parse(&model, arguments[2], strlen(arguments[2]), NULL, workspace, workspace_size, &result));

  if (result.intent.bytes)
    printf("%.*s (%.2f)\n", (int)result.intent.length, result.intent.bytes, result.confidence);
  else
    printf("no intent\n");
  for (size_t i = 0; i < result.slot_count; i++) {
    soda_slot slot = result.slots[i];
    printf("  %.*s = %.*s\n", (int)slot.name.length, slot.name.bytes, (int)slot.value.length, slot.value.bytes);
  }
  free(workspace);
  free(file);
  return 0;
}
