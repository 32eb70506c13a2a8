/* Times a parse and its stages, and the processor's limit. benchmarks/speed/engine.py loads it. It stands in for
 * parse.c, which it includes with a clock around the network, and a switch for the decoder. */
#define _POSIX_C_SOURCE 200809L
#include <time.h>

#include "decode/decoder.h"

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

/* A guard and each command have a run of their own. */
static uint64_t first_run_started, network_time, multiply_adds;

static void timed_run(const soda_network *network, soda_activations activations, size_t tokens, float *tags,
                      float *intents) {
  uint64_t started = now();
  if (!first_run_started) first_run_started = started;
  soda_network_run(network, activations, tokens, tags, intents);
  network_time += now() - started;
}

static int decodes;

#define soda_network_run timed_run
#define soda_decode_scores(model, sentence, options, decoder, found)      \
  (decodes ? soda_decode_scores(model, sentence, options, decoder, found) \
           : (void)soda_begin_result((decoder)->result, (sentence)->count, found))
#include "pipeline/parse.c"

typedef enum { WHOLE, FEATURES, NETWORK, PRODUCTS, DECODING, MULTIPLY_ADDS } stage;

static void no_squash(const float *in, size_t rows, size_t count, int8_t *out) {}
static void no_step(const float *gates, size_t units, float *cell, int8_t *hidden) {}
static void no_attention(const soda_attention_head *head, float *queries, size_t count, float *weights) {}
static const soda_float_kernels no_floats = {no_squash, no_step, no_attention};

static void count_product(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count, const float *start,
                          float *out) {
  multiply_adds += matrix->rows * matrix->columns * count;
  soda_available_kernels(0)->multiply(matrix, in, stride, count, start, out);
}

const soda_kernels *kernels_of_rank(size_t rank) { return soda_available_kernels(rank); }

const char *name_of(const soda_kernels *kernels) { return kernels->name; }

/* Gives nanoseconds, or the count of multiply-adds, or -1 if the parse fails. */
int64_t time_stage(soda_model *model, const soda_kernels *kernels, stage wanted, void *workspace, size_t size,
                   const char *text, size_t length) {
  soda_kernels used = *kernels;
  if (wanted == PRODUCTS) used.floats = &no_floats;
  if (wanted == MULTIPLY_ADDS) used.multiply = count_product, multiply_adds = 0;
  soda_manifest *manifest = (soda_manifest *)model;
  manifest->network.kernels = manifest->guard.network.kernels = &used;
  first_run_started = network_time = 0;
  decodes = wanted == WHOLE || wanted == DECODING;
  soda_result result;
  uint64_t started = now();
  soda_status status = soda_parse(model, text, length, NULL, workspace, size, &result);
  uint64_t whole = now() - started, features = first_run_started - started;
  manifest->network.kernels = manifest->guard.network.kernels = kernels;
  uint64_t figures[] = {whole, features, network_time, network_time, whole - features - network_time, multiply_adds};
  return status == SODA_OK ? (int64_t)figures[wanted] : -1;
}

/* The limit: the fewest instructions that multiply bytes and add them to 32-bit sums, on registers alone. The empty
 * asm keeps the compiler from computing anything once for all turns. */
#ifdef __x86_64__
#include <immintrin.h>

enum { SUMS = 12 };

#define LIMIT(name, features, vector, add_products)                      \
  SODA_FOR_TARGET(features) static void name(size_t count) {             \
    vector sums[SUMS] = {{0}}, a = {1}, b = {2}, ones = {3};             \
    for (size_t done = 0; done < count; done += SUMS * sizeof(vector)) { \
      SODA_UNROLLED                                                      \
      for (size_t i = 0; i < SUMS; i++) {                                \
        __asm__ volatile("" : "+v"(a), "+v"(b), "+v"(ones));             \
        add_products;                                                    \
      }                                                                  \
    }                                                                    \
    SODA_UNROLLED                                                        \
    for (size_t i = 0; i < SUMS; i++)                                    \
      __asm__ volatile("" : : "v"(sums[i]));                             \
  }
#define IN_THREE(vector)                                                    \
  vector pairs;                                                             \
  __asm__("vpmaddubsw %3, %2, %1\n vpmaddwd %4, %1, %1\n vpaddd %1, %0, %0" \
          : "+v"(sums[i]), "=&v"(pairs)                                     \
          : "v"(a), "v"(b), "v"(ones))

LIMIT(vnni_limit, "avx512f,avx512vnni", __m512i, __asm__("vpdpbusd %2, %1, %0" : "+v"(sums[i]) : "v"(a), "v"(b)))
LIMIT(avx512_limit, "avx512f,avx512bw", __m512i, IN_THREE(__m512i))
LIMIT(avx2_limit, "avx2", __m256i, IN_THREE(__m256i))
#endif

/* The nanoseconds for `count` multiply-adds, or 0 for kernels that have no such loop. */
uint64_t time_limit(const soda_kernels *kernels, size_t count) {
  uint64_t started = now();
#ifdef __x86_64__
  if (kernels == &soda_vnni_kernels) return vnni_limit(count), now() - started;
  if (kernels == &soda_avx512_kernels) return avx512_limit(count), now() - started;
  if (kernels == &soda_avx2_kernels) return avx2_limit(count), now() - started;
#endif
  return 0;
}
