/* Times .soda models on a device, for `soda bench --adb`:  bench SENTENCES MODEL...
 *
 * It prints a line "kernels NAME", then a line for each model: "model", the nanoseconds to read it, open it and parse
 * once, and those of each sentence. The models take turns, as in soda/evaluation/latency.py. */
#include "../soda.h"
#include "system.h"

/* The sentences that a model parses before the next has its turn. */
enum { TURN = 25 };

typedef struct {
  soda_model model;
  void *workspace;
  size_t workspace_size;
  uint64_t *times; /* [1 + sentences] */
} contender;

static int fail(const char *name, const char *reason) {
  print(name);
  print(": ");
  print(reason);
  print("\n");
  return 1;
}

static soda_status parse_next(const contender *timed, sentence_file *sentences) {
  static const soda_datetime now = {2025, 1, 15, 12, 0, 0};
  soda_options options = SODA_OPTIONS_DEFAULT;
  options.now = &now;
  soda_result result;
  size_t length = 0;
  const char *text = next_sentence(sentences, &length);
  return soda_parse(&timed->model, text, length, &options, timed->workspace, timed->workspace_size, &result);
}

static int load(contender *timed, const char *path, sentence_file sentences, size_t count) {
  size_t size;
  uint64_t started = system_nanoseconds();
  const uint8_t *file = system_read_file(path, &size);
  if (!file) return fail(path, "It cannot be read.");
  soda_status status = soda_model_open(&timed->model, file, size);
  if (status != SODA_OK) return fail(path, soda_status_message(status));
  timed->workspace_size = soda_workspace_size(&timed->model, SODA_MAX_TOKENS);
  timed->workspace = system_allocate(timed->workspace_size);
  timed->times = system_allocate((1 + count) * sizeof *timed->times);
  if (!timed->workspace || !timed->times) return fail(path, "Out of memory.");
  status = parse_next(timed, &sentences);
  if (status != SODA_OK) return fail(path, soda_status_message(status));
  timed->times[0] = system_nanoseconds() - started;
  return 0;
}

static soda_status take_turn(const contender *timed, sentence_file *sentences, size_t first, size_t count) {
  sentence_file warm_up = *sentences;
  soda_status status = parse_next(timed, &warm_up);
  for (size_t i = first; i < first + TURN && i < count && status == SODA_OK; i++) {
    uint64_t started = system_nanoseconds();
    status = parse_next(timed, sentences);
    timed->times[1 + i] = system_nanoseconds() - started;
  }
  return status;
}

int run_program(size_t argument_count, char **arguments) {
  size_t size, length;
  size_t models = argument_count - 2;
  const uint8_t *file = argument_count < 3 ? NULL : system_read_file(arguments[1], &size);
  contender *contenders = system_allocate(models * sizeof *contenders);
  if (!file || !contenders) return fail("Usage", "bench SENTENCES MODEL...");
  sentence_file sentences = {file, file + size};
  sentence_file rest = sentences;
  size_t count = 0;
  while (next_sentence(&rest, &length))
    count++;

  for (size_t m = 0; m < models; m++)
    if (load(&contenders[m], arguments[2 + m], sentences, count)) return 1;
  for (size_t first = 0; first < count; first += TURN, sentences = rest)
    for (size_t m = 0; m < models; m++) {
      rest = sentences;
      soda_status status = take_turn(&contenders[m], &rest, first, count);
      if (status != SODA_OK) return fail(arguments[2 + m], soda_status_message(status));
    }

  print("kernels ");
  print(soda_instruction_set());
  for (size_t m = 0; m < models; m++) {
    print("\nmodel");
    for (size_t i = 0; i <= count; i++)
      print_hex(contenders[m].times[i]);
  }
  print("\n");
  return 0;
}
