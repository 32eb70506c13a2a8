/* An input is a model file, whose checksum is made right. One that opens must parse, alike with every set of kernels.
 */
#include "base/hash.h"
#include "model/manifest.h"
#include "promises.h"

enum { CHECKSUM_FROM_END = 16, MOST_WORKSPACE = 1 << 22 };

static uint64_t digest(const soda_result *result) {
  uint64_t sum = soda_murmur((const uint8_t *)&result->confidence, 4, 0).low;
  for (size_t i = 0; i < result->slot_count; i++) /* from `index` to `confidence` */
    sum += soda_murmur((const uint8_t *)&result->slots[i], offsetof(soda_slot, name), 0).low;
  return sum;
}

static void parse_with_every_kernel(soda_model *model, const char *text, const soda_options *options) {
  static const soda_kernels *available[8];
  if (!available[0])
    for (size_t rank = 0; (available[rank] = soda_available_kernels(rank)); rank++)
      continue;
  size_t tokens, length = strlen(text);
  require(soda_count_tokens(text, length, &tokens) == SODA_OK);
  size_t size = soda_workspace_size(model, tokens);
  if (size > MOST_WORKSPACE) return;
  char *workspace = malloc(1 + size); /* whose odd address uses up the room for alignment */
  uint64_t first = 0;
  for (size_t rank = 0; available[rank]; rank++) {
    soda_result result;
    memset(workspace, (int)(0xFF - 0x55 * rank), 1 + size);
    ((soda_manifest *)model)->network.kernels = available[rank];
    require(soda_parse(model, text, length, options, workspace + 1, size, &result) == SODA_OK);
    check_result(model, text, length, &result);
    if (!rank) first = digest(&result);
    require(digest(&result) == first);
  }
  free(workspace);
}

/* As an app does with a graph: its inputs stand in for its scores. */
static void encode_and_decode(const soda_model *model, const char *text, size_t tokens, const soda_options *options) {
  soda_model_info info = soda_model_describe(model);
  size_t size = soda_workspace_size(model, tokens), inputs = tokens * info.projection_width;
  size_t tags = tokens * info.tag_count;
  float *projection = malloc(inputs * sizeof(float)), *scores = malloc((tags + info.intent_count) * sizeof(float));
  void *characters = malloc(tokens * info.character_width * sizeof(int32_t)), *workspace = malloc(size);
  soda_result result;
  require(soda_encode(model, text, strlen(text), tokens, projection, characters) == SODA_OK);
  for (size_t i = 0; i < tags + info.intent_count; i++)
    scores[i] = 3 * projection[i % inputs];
  require(soda_decode(model, text, strlen(text), tokens, scores, scores + tags, options, workspace, size, &result) ==
          SODA_OK);
  check_result(model, text, strlen(text), &result);
  free(projection), free(scores), free(characters), free(workspace);
}

static void use(soda_model *model) {
  soda_model_info info = soda_model_describe(model);
  for (size_t i = 0; i <= info.intent_count; i++)
    check_string(soda_model_intent(model, i));
  soda_options options = SODA_OPTIONS_DEFAULT;
  options.now = &(soda_datetime){2025, 1, 15, 12, 0, 0};
  if (info.file_type == SODA_FILE_NATIVE) {
    parse_with_every_kernel(model, "dim Zoë's 10%", &options);
    if (info.fingerprint % 8 == 0) parse_with_every_kernel(model, "a b c d e f g h i j k l m n o p lamp", &options);
  }
  void *memory = NULL;
  if (info.slot_count) {
    soda_value value = {{"lamp", 4}, {"id", 2}};
    soda_value_list list = {soda_model_slot(model, info.slot_count - 1).name, &value, 1, (int)(info.fingerprint & 1)};
    size_t size = soda_values_size(model, &list, 1);
    require(soda_values_build(model, &list, 1, memory = malloc(size), size, &options.values) == SODA_OK);
    options.expect = soda_model_slot(model, 0).name;
  }
  encode_and_decode(model, "ten lamp today", 3, &options);
  free(memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  uint8_t *file = copy_of(data, size);
  if (size >= CHECKSUM_FROM_END) {
    uint64_t checksum = soda_murmur(file, size - CHECKSUM_FROM_END, 0).low;
    memcpy(file + size - CHECKSUM_FROM_END, &checksum, sizeof checksum);
  }
  soda_model model;
  soda_status status = soda_model_open(&model, file, size);
  require(status <= SODA_NEWER_MODEL);
  if (status == SODA_OK) use(&model);
  free(file);
  return 0;
}
