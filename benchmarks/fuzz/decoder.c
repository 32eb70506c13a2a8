/* An input is 4 bytes of choices, then parts between bytes of 0xFE, which UTF-8 never has: the sentence, two listed
 * values, and the scores. The models are the files model-0 to model-3 of the working folder. */
#include <stdio.h>

#include "promises.h"

enum { MODELS = 4, CHOICES = 4, SEPARATOR = 0xFE };
enum { WITH_NOW = 4, WITH_VALUES = 8, CLOSED = 16, EXPECTING = 32, LIMITED = 64, RAW_SCORES = 128 };

static soda_model models[MODELS];

int LLVMFuzzerInitialize(int *count, char ***arguments) {
  static _Alignas(4) uint8_t files[MODELS][1 << 20];
  for (int i = 0; i < MODELS; i++) {
    FILE *file = fopen((char[]){'m', 'o', 'd', 'e', 'l', '-', (char)('0' + i), 0}, "rb");
    require(file && soda_model_open(&models[i], files[i], fread(files[i], 1, sizeof files[i], file)) == SODA_OK);
    fclose(file);
  }
  return 0;
}

static soda_string next_part(soda_string *rest) {
  const char *end = memchr(rest->bytes, SEPARATOR, rest->length);
  size_t length = end ? (size_t)(end - rest->bytes) : rest->length, taken = length + (end != NULL);
  soda_string part = {copy_of(rest->bytes, length), length};
  *rest = (soda_string){rest->bytes + taken, rest->length - taken};
  return part;
}

/* Raw scores are any bits, NaN included. The others are from -32 to 32. Both go round `bytes`. */
__attribute__((no_sanitize("coverage"))) static float *make_scores(size_t count, soda_string bytes, int raw) {
  float *scores = calloc(count, sizeof *scores);
  for (size_t i = 0; bytes.length && i < (raw ? sizeof *scores : 1) * count; i++)
    if (raw)
      ((char *)scores)[i] = bytes.bytes[i % bytes.length];
    else
      scores[i] = (int8_t)bytes.bytes[i % bytes.length] / 4.0f;
  return scores;
}

static void decode(const soda_model *model, soda_string text, soda_string bytes, int raw, const soda_options *options) {
  size_t tokens;
  if (soda_count_tokens(text.bytes, text.length, &tokens) != SODA_OK) return;
  soda_model_info info = soda_model_describe(model);
  size_t size = soda_workspace_size(model, tokens);
  float *tags = make_scores(tokens * info.tag_count, bytes, raw), *intents = make_scores(info.intent_count, bytes, raw);
  char *workspace = memset(malloc(1 + size), 0xFF, 1 + size);
  soda_result result;
  require(soda_decode(model, text.bytes, text.length, tokens, tags, intents, options, workspace + 1, size, &result) ==
          SODA_OK);
  check_result(model, text.bytes, text.length, &result);
  for (size_t i = 0; options->intents && i < result.ranking_count; i++)
    require(result.ranking[i].index == *options->intents);
  free(tags), free(intents), free(workspace);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < CHOICES) return 0;
  const soda_model *model = &models[data[0] % MODELS];
  soda_model_info info = soda_model_describe(model);
  soda_string rest = {(const char *)data + CHOICES, size - CHOICES}, text = next_part(&rest);
  soda_string first = next_part(&rest), second = next_part(&rest);

  soda_options options = SODA_OPTIONS_DEFAULT;
  soda_datetime now = {2024, 2, 29, 23, 59, 59};
  uint32_t intent = info.intent_count ? data[3] % info.intent_count : 0;
  if (data[0] & WITH_NOW) options.now = &now;
  if (data[0] & LIMITED && info.intent_count)
    options.intents = &intent, options.intent_count = 1, options.threshold = data[3] / 255.0f;
  if (data[0] & EXPECTING && info.slot_count) options.expect = soda_model_slot(model, data[1] % info.slot_count).name;
  void *memory = NULL;
  if (data[0] & WITH_VALUES && info.slot_count) {
    soda_value values[] = {{first, second}, {second, first}};
    soda_value_list list = {soda_model_slot(model, data[2] % info.slot_count).name, values, 2, data[0] & CLOSED};
    size_t needed = soda_values_size(model, &list, 1);
    soda_status status = soda_values_build(model, &list, 1, memory = malloc(needed), needed, &options.values);
    require(status == SODA_OK || status == SODA_INVALID_TEXT || status == SODA_TEXT_TOO_LONG);
  }
  decode(model, text, rest, data[0] & RAW_SCORES, &options);
  free(memory), free((void *)text.bytes), free((void *)first.bytes), free((void *)second.bytes);
  return 0;
}
