/* The tokenizer and the projection as TensorFlow ops. soda/features/op.py loads them.
 *
 * This finds TensorFlow's stable C API in the running process, so it builds without TensorFlow and is tied to no
 * version.
 */
#include <dlfcn.h>
#include <string.h>

#include "../text/exact_words.h"
#include "../text/projection.h"

enum { TF_FLOAT = 1, TF_INT32 = 3, TF_UINT8 = 4, TF_INT8 = 6, TF_STRING = 7, TF_INVALID_ARGUMENT = 3 };

typedef struct {
  char opaque[24];
} TF_TString;

#define TENSORFLOW_API(F)                                                                              \
  F(void *, TF_NewStatus, void)                                                                        \
  F(void, TF_DeleteStatus, void *)                                                                     \
  F(void, TF_SetStatus, void *, int, const char *)                                                     \
  F(int, TF_GetCode, const void *)                                                                     \
  F(void *, TF_NewOpDefinitionBuilder, const char *)                                                   \
  F(void, TF_OpDefinitionBuilderAddInput, void *, const char *)                                        \
  F(void, TF_OpDefinitionBuilderAddOutput, void *, const char *)                                       \
  F(void, TF_OpDefinitionBuilderSetShapeInferenceFunction, void *, void (*)(void *, void *))           \
  F(void, TF_ShapeInferenceContextSetUnknownShape, void *, void *)                                     \
  F(void, TF_RegisterOpDefinition, void *, void *)                                                     \
  F(void *, TF_NewKernelBuilder, const char *, const char *, void *, void (*)(void *, void *), void *) \
  F(void, TF_RegisterKernelBuilder, const char *, void *, void *)                                      \
  F(void, TF_GetInput, void *, int, void **, void *)                                                   \
  F(void *, TF_AllocateOutput, void *, int, int, const int64_t *, int, size_t, void *)                 \
  F(void, TF_OpKernelContext_Failure, void *, void *)                                                  \
  F(void *, TF_TensorData, const void *)                                                               \
  F(int64_t, TF_TensorElementCount, const void *)                                                      \
  F(void, TF_DeleteTensor, void *)                                                                     \
  F(const char *, TF_StringGetDataPointer, const TF_TString *)                                         \
  F(size_t, TF_StringGetSize, const TF_TString *)                                                      \
  F(void, TF_StringCopy, TF_TString *, const char *, size_t)

#define DECLARE(result, name, ...) static result (*name)(__VA_ARGS__);
TENSORFLOW_API(DECLARE)

/* One run of a kernel. After a failure, `input` and `output` give NULL. */
typedef struct {
  void *context, *status, *tensors[8];
  size_t tensor_count;
} run;

static void *keep(run *r, void *tensor) {
  if (tensor) r->tensors[r->tensor_count++] = tensor;
  return TF_GetCode(r->status) ? NULL : TF_TensorData(tensor);
}

static const void *input(run *r, int index, size_t *count) {
  void *tensor = NULL;
  if (!TF_GetCode(r->status)) TF_GetInput(r->context, index, &tensor, r->status);
  *count = tensor ? (size_t)TF_TensorElementCount(tensor) : 0;
  return keep(r, tensor);
}

/* [rows, columns], or [rows] if `columns` is 0. */
static void *output(run *r, int index, int type, size_t element_size, size_t rows, size_t columns) {
  if (TF_GetCode(r->status)) return NULL;
  int64_t shape[2] = {(int64_t)rows, (int64_t)columns};
  size_t size = element_size * rows * (columns ? columns : 1);
  return keep(r, TF_AllocateOutput(r->context, index, type, shape, columns ? 2 : 1, size, r->status));
}

static int check(run *r, soda_status status) {
  if (status != SODA_OK) TF_SetStatus(r->status, TF_INVALID_ARGUMENT, soda_status_message(status));
  return !TF_GetCode(r->status);
}

static void finish(run *r) {
  if (TF_GetCode(r->status)) TF_OpKernelContext_Failure(r->context, r->status);
  while (r->tensor_count)
    TF_DeleteTensor(r->tensors[--r->tensor_count]);
  TF_DeleteStatus(r->status);
}

static soda_status split(const TF_TString *text, soda_token *tokens, size_t *count) {
  return soda_tokenize(TF_StringGetDataPointer(text), TF_StringGetSize(text), tokens, SODA_MAX_TOKENS, count);
}

static void tokenize(void *kernel, void *context) {
  (void)kernel;
  run r = {context, TF_NewStatus(), {0}, 0};
  soda_token tokens[SODA_MAX_TOKENS];
  size_t sentences, total = 0, count;
  const TF_TString *texts = input(&r, 0, &sentences);
  for (size_t i = 0; i < sentences && check(&r, split(texts + i, tokens, &count)); i++)
    total += count;
  TF_TString *words = output(&r, 0, TF_STRING, sizeof *words, total, 0);
  int32_t *offsets = output(&r, 1, TF_INT32, sizeof *offsets, total, 2);
  int32_t *lengths = output(&r, 2, TF_INT32, sizeof *lengths, sentences, 0);
  for (size_t i = 0; i < sentences && check(&r, split(texts + i, tokens, &count)); i++) {
    lengths[i] = (int32_t)count;
    for (size_t t = 0; t < count; t++) {
      soda_word word;
      uint8_t spelled[4 * SODA_LONGEST_WORD];
      soda_fold(TF_StringGetDataPointer(texts + i), tokens[t], &word);
      TF_StringCopy(words++, (const char *)spelled, soda_write_word(&word, spelled));
      *offsets++ = tokens[t].start;
      *offsets++ = tokens[t].end;
    }
  }
  finish(&r);
}

static void project(void *kernel, void *context) {
  (void)kernel;
  run r = {context, TF_NewStatus(), {0}, 0};
  size_t count, setting_count, table_size;
  const TF_TString *words = input(&r, 0, &count);
  const int32_t *settings = input(&r, 1, &setting_count);
  const uint8_t *table_bytes = input(&r, 2, &table_size);
  soda_word_table table;
  int valid = !TF_GetCode(r.status) && (setting_count == 2 || setting_count == 3) && settings[0] > 0 &&
              settings[0] <= SODA_MAX_PROJECTION_BITS && settings[1] > 0 && settings[1] <= SODA_MAX_CHARACTER_WIDTH &&
              soda_word_table_open(&table, table_bytes, table_size);
  if (check(&r, valid ? SODA_OK : SODA_INVALID_ARGUMENT) && valid) {
    size_t bits = (size_t)settings[0], width = (size_t)settings[1];
    /* What stands for 1. A SavedModel of format version 1 gives only the first two settings. */
    int8_t one = setting_count == 3 && settings[2] == INT8_MAX ? INT8_MAX : 1;
    int8_t *projection = output(&r, 0, TF_INT8, 1, count, bits + table.bits);
    uint8_t *characters = output(&r, 1, TF_UINT8, 1, count, width);
    for (size_t i = 0; i < count && !TF_GetCode(r.status); i++) {
      soda_word word;
      soda_read_word(TF_StringGetDataPointer(words + i), TF_StringGetSize(words + i), &word);
      soda_project(&word, bits, &table, one, projection + i * (bits + table.bits));
      soda_character_ids(&word, width, characters + i * width);
    }
  }
  finish(&r);
}

static void score_exact_words(void *kernel, void *context) {
  (void)kernel;
  run r = {context, TF_NewStatus(), {0}, 0};
  size_t sentences, setting_count, table_size, count;
  const TF_TString *texts = input(&r, 0, &sentences);
  const int32_t *intent_count = input(&r, 1, &setting_count);
  const uint8_t *table_bytes = input(&r, 2, &table_size);
  soda_exact_words table;
  int valid = !TF_GetCode(r.status) && setting_count == 1 && *intent_count > 0 &&
              soda_exact_words_open(&table, table_bytes, table_size, (size_t)*intent_count);
  if (check(&r, valid ? SODA_OK : SODA_INVALID_ARGUMENT) && valid) {
    size_t intents = (size_t)*intent_count;
    soda_token tokens[SODA_MAX_TOKENS];
    float *scores = output(&r, 0, TF_FLOAT, sizeof *scores, sentences, intents);
    for (size_t i = 0; i < sentences && check(&r, split(texts + i, tokens, &count)); i++, scores += intents) {
      memset(scores, 0, intents * sizeof *scores);
      soda_add_exact_words(&table, TF_StringGetDataPointer(texts + i), tokens, count, scores);
    }
  }
  finish(&r);
}

/* Both lists end in NULL. */
static void add_op(const char *name, const char **inputs, const char **outputs, void (*compute)(void *, void *)) {
  void *status = TF_NewStatus(), *op = TF_NewOpDefinitionBuilder(name);
  while (*inputs)
    TF_OpDefinitionBuilderAddInput(op, *inputs++);
  while (*outputs)
    TF_OpDefinitionBuilderAddOutput(op, *outputs++);
  TF_OpDefinitionBuilderSetShapeInferenceFunction(op, TF_ShapeInferenceContextSetUnknownShape);
  TF_RegisterOpDefinition(op, status);
  TF_RegisterKernelBuilder(name, TF_NewKernelBuilder(name, "CPU", NULL, compute, NULL), status);
  TF_DeleteStatus(status);
}

__attribute__((constructor)) static void add_ops(void) {
  void *library = dlopen("libtensorflow_framework.so.2", RTLD_LAZY | RTLD_NOLOAD), *symbol;
  if (!library) library = dlopen("libtensorflow_framework.2.dylib", RTLD_LAZY | RTLD_NOLOAD);
#define FIND(result, name, ...)                              \
  if (!library || !(symbol = dlsym(library, #name))) return; \
  memcpy(&name, &symbol, sizeof symbol);
  TENSORFLOW_API(FIND)
  add_op("SodaTokenize", (const char *[]){"text: string", NULL},
         (const char *[]){"words: string", "offsets: int32", "lengths: int32", NULL}, tokenize);
  add_op("SodaProject", (const char *[]){"words: string", "bits_and_width: int32", "word_table: uint8", NULL},
         (const char *[]){"projection: int8", "characters: uint8", NULL}, project);
  add_op("SodaExactWords", (const char *[]){"text: string", "intent_count: int32", "table: uint8", NULL},
         (const char *[]){"intent_scores: float", NULL}, score_exact_words);
}
