/* threads SENTENCES MODEL: eight threads share a model and a value list. Each prints a digest of its parses, after that
 * of the main thread alone. */
#include <pthread.h>
#include <string.h>

#include "programs/system.h"
#include "soda.h"

enum { THREADS = 8 };

static soda_model model;
static soda_options options = SODA_OPTIONS_DEFAULT;
static sentence_file all;

static void *parse_all(void *digest) {
  size_t size = soda_workspace_size(&model, SODA_MAX_TOKENS), length;
  void *workspace = system_allocate(size);
  sentence_file sentences = all;
  uint64_t sum = 0;
  for (const char *text; (text = next_sentence(&sentences, &length));) {
    soda_result result;
    if (soda_parse(&model, text, length, &options, workspace, size, &result) != SODA_OK) return NULL;
    sum = sum * 31 + (uint64_t)(result.confidence * 1e9);
    for (size_t i = 0; i < result.slot_count; i++)
      sum =
          sum * 31 + result.slots[i].end + result.slots[i].value.length + (uint64_t)(result.slots[i].confidence * 1e9);
  }
  *(uint64_t *)digest = sum;
  return NULL;
}

int run_program(size_t count, char **arguments) {
  size_t size;
  all.next = system_read_file(arguments[1], &size);
  all.end = all.next + size;
  const uint8_t *file = system_read_file(arguments[count - 1], &size);
  if (soda_model_open(&model, file, size) != SODA_OK) return 1;
  soda_value value = {{"kitchen", 7}, {"room-1", 6}};
  soda_value_list list = {{"room", 4}, &value, 1, 0};
  size = soda_values_size(&model, &list, 1);
  if (soda_values_build(&model, &list, 1, system_allocate(size), size, &options.values) != SODA_OK) return 1;
  options.now = &(soda_datetime){2025, 1, 15, 12, 0, 0};

  uint64_t digests[1 + THREADS] = {0};
  pthread_t threads[THREADS];
  parse_all(digests);
  for (size_t i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, parse_all, &digests[1 + i]);
  for (size_t i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  for (size_t i = 0; i <= THREADS; i++)
    print_hex(digests[i]);
  return 0;
}
