/* digests SENTENCES MODEL...: prints what each of this processor's kernels gives, for the tests to compare.
 *
 *   NAME products DIGEST                of many shapes of matrix, with random and with extreme numbers
 *   NAME parse CONFIDENCE [SLOT START END CONFIDENCE]...    for each model and sentence; a confidence as its bits
 */
#include "base/hash.h"
#include "model/manifest.h"
#include "programs/system.h"

enum { MOST_ROWS = 240, MOST_COLUMNS = 16384, STRIDE_GAP = 3 };

static uint64_t state;

static uint32_t draw(void) { return (uint32_t)soda_avalanche(++state); }

/* With `fixed`, every number is that. */
static void fill(int8_t *bytes, size_t count, int fixed) {
  for (size_t i = 0; i < count; i++) {
    int number = (int)(draw() & 255) - 127;
    bytes[i] = (int8_t)(fixed ? fixed : number < 128 ? number : 127);
  }
}

static uint64_t digest_product(const soda_kernels *kernels, size_t rows, size_t columns, size_t count, int weight,
                               int input) {
  static int8_t *weights, *in;
  static float *out;
  if (!weights) {
    weights = system_allocate(16 * MOST_COLUMNS + 4);
    in = system_allocate(2 * MOST_COLUMNS);
    out = system_allocate((1 + SODA_BATCH) * MOST_ROWS * sizeof *out);
  }
  soda_matrix matrix = {rows, columns, 0.001f, weights + 4}; /* as little aligned as a model may be */
  fill(weights + 4, rows * columns, weight);
  fill(in, count * (columns + STRIDE_GAP), input);
  for (size_t i = 0; i < rows; i++)
    out[i] = (float)(draw() & 1023) / 7;
  kernels->multiply(&matrix, in, columns + STRIDE_GAP, count, out, out + rows);
  return soda_murmur((const uint8_t *)(out + rows), count * rows * sizeof *out, 0).low;
}

static uint64_t digest_products(const soda_kernels *kernels) {
  uint64_t digest = state = 0;
  for (size_t rows = 16; rows <= MOST_ROWS; rows += 16)
    for (size_t count = 1; count <= SODA_BATCH; count++)
      digest += digest_product(kernels, rows, 4 + 4 * (draw() & 31), count, 0, 0);
  for (int signs = 0; signs < 4; signs++)
    for (size_t count = 1; count <= 2; count++)
      digest +=
          digest_product(kernels, 16, MOST_COLUMNS / count, count, signs & 1 ? 127 : -127, signs & 2 ? 127 : -127);
  return digest;
}

static void print_bits(float number) {
  uint32_t bits;
  SODA_COPY(&bits, &number, 4);
  print_hex(bits);
}

static int print_parses(const soda_kernels *kernels, const char *path, sentence_file sentences) {
  size_t size, length, tokens;
  soda_model model;
  const uint8_t *file = system_read_file(path, &size);
  if (!file || soda_model_open(&model, file, size) != SODA_OK) return 1;
  ((soda_manifest *)&model)->network.kernels = kernels;
  for (const char *text; (text = next_sentence(&sentences, &length));) {
    /* No larger than it must be, and full of NaN. */
    if (soda_count_tokens(text, length, &tokens) != SODA_OK) return 1;
    uint8_t *workspace = system_allocate(size = soda_workspace_size(&model, tokens));
    for (size_t i = 0; workspace && i < size; i++)
      workspace[i] = 0xFF;
    soda_result result;
    if (soda_parse(&model, text, length, NULL, workspace, size, &result) != SODA_OK) return 1;
    print(kernels->name), print(" parse"), print_bits(result.confidence);
    for (const soda_slot *slot = result.slots; result.slot_count--; slot++)
      print_hex(slot->index), print_hex(slot->start), print_hex(slot->end), print_bits(slot->confidence);
    print("\n");
  }
  return 0;
}

int run_program(size_t count, char **arguments) {
  size_t size;
  const uint8_t *file = system_read_file(arguments[1], &size);
  const soda_kernels *kernels;
  for (size_t rank = 0; file && (kernels = soda_available_kernels(rank)); rank++) {
    print(kernels->name), print(" products"), print_hex(digest_products(kernels)), print("\n");
    for (size_t i = 2; i < count; i++)
      if (print_parses(kernels, arguments[i], (sentence_file){file, file + size})) return 1;
  }
  return !file;
}
