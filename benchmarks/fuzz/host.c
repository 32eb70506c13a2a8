/* An input is a byte that picks the first size of memory, and a request. The model is model-3 of the working folder. */
#include <stdio.h>

#include "promises.h"

enum { MOST_CALLS = 4 };

static soda_model model;

int LLVMFuzzerInitialize(int *count, char ***arguments) {
  static _Alignas(4) uint8_t bytes[1 << 20];
  FILE *file = fopen("model-3", "rb");
  require(file && soda_model_open(&model, bytes, fread(bytes, 1, sizeof bytes, file)) == SODA_OK);
  return fclose(file);
}

static soda_status read_and_build_lists(soda_string request, void *memory, size_t size, size_t *length) {
  const soda_value_list *lists;
  size_t count;
  soda_status status =
      soda_host_read_lists(&model, request.bytes, request.length, &lists, &count, memory, size, length);
  if (status != SODA_OK) return status;
  const soda_values *values;
  size_t needed = soda_values_size(&model, lists, count);
  void *index = malloc(needed);
  soda_status built = soda_values_build(&model, lists, count, index, needed, &values);
  require(built == SODA_OK || built == SODA_INVALID_TEXT);
  free(index);
  return status;
}

static soda_status parse(soda_string request, void *memory, size_t size, size_t *length) {
  return soda_host_parse(&model, NULL, request.bytes, request.length, NULL, NULL, memory, size, length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!size) return 0;
  soda_string request = {copy_of(data + 1, size - 1), size - 1};
  int is_lists = request.length && request.bytes[0] == '[';
  soda_status status = SODA_WORKSPACE_TOO_SMALL;
  size_t length = (size_t)data[0] * data[0];
  for (int calls = 0; status == SODA_WORKSPACE_TOO_SMALL; calls++) {
    require(calls < MOST_CALLS);
    size_t memory_size = length;
    char *memory = malloc(memory_size);
    status = (is_lists ? read_and_build_lists : parse)(request, memory, memory_size, &length);
    if (status != SODA_WORKSPACE_TOO_SMALL) check_string((soda_string){memory, length});
    free(memory);
  }
  free((void *)request.bytes);
  return 0;
}
