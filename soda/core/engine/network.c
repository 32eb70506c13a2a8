/* Reads and checks the layers. engine.c runs them. */
#include "network.h"

/* Far past any preset. Within them no size overflows, no sum of int8 products passes 32 bits, and no score is infinite.
 */
enum { MOST_LAYERS = 32, MOST_COLUMNS = 16384, MOST_SIZE = 8192, MOST_EMBEDDING = 64 };
#define MOST_SCALE 1e3f
#define MOST_BIAS 1e6f

enum { WEIGHT_ALIGNMENT = 64, CHARACTER_IDS = 256 };

/* Once it has failed, it gives NULL. */
typedef struct {
  const uint8_t *bytes;
  size_t size, offset;
  int failed;
} layer_reader;

SODA_BEGIN_SMALL

static const void *take_bytes(layer_reader *from, size_t count, size_t size, size_t alignment) {
  size_t start = (from->offset + alignment - 1) & ~(alignment - 1);
  uint64_t bytes = (uint64_t)count * size;
  from->failed |= start > from->size || bytes > from->size - start;
  if (from->failed) return NULL;
  from->offset = start + (size_t)bytes;
  return from->bytes + start;
}

static soda_matrix read_matrix(layer_reader *from, size_t rows, size_t columns) {
  const float *scale = take_bytes(from, 1, sizeof(float), 4);
  rows = soda_padded_rows(rows);
  from->failed |= !columns || columns % SODA_COLUMN_BLOCK;
  return (soda_matrix){rows, columns, scale ? *scale : 0, take_bytes(from, rows, columns, WEIGHT_ALIGNMENT)};
}

static soda_affine read_affine(layer_reader *from, size_t rows, size_t columns) {
  const float *bias = take_bytes(from, soda_padded_rows(rows), sizeof(float), 4);
  return (soda_affine){read_matrix(from, rows, columns), bias};
}

soda_status soda_network_layer(const soda_network *network, size_t *offset, soda_layer *layer) {
  layer_reader from = {network->bytes, network->size, *offset, 0};
  const soda_layer_head *head = take_bytes(&from, 1, sizeof *head, 4);
  if (!head || !head->size || head->size > MOST_SIZE || head->column_count > MOST_COLUMNS) return SODA_DAMAGED_MODEL;
  size_t size = head->size;
  size_t columns = head->column_count;
  size_t detail = head->detail;
  layer->head = *head;
  layer->appended = size;
  switch (head->type) {
    case SODA_CHARACTER_CNN:
      if (detail > MOST_EMBEDDING) return SODA_DAMAGED_MODEL;
      layer->embeddings = take_bytes(&from, CHARACTER_IDS, detail, 4);
      layer->input[0] = read_affine(&from, size, 3 * detail);
      break;
    case SODA_DENSE: layer->input[0] = read_affine(&from, size, columns); break;
    case SODA_BILSTM:
      layer->appended = 2 * size;
      for (size_t way = 0; way < 2; way++) {
        layer->input[way] = read_affine(&from, 4 * size, columns);
        layer->recurrent[way] = read_matrix(&from, 4 * size, size);
      }
      break;
    case SODA_ATTENTION:
      /* In floats, which are exact here, because some 32-bit Arm processors cannot divide integers. */
      layer->head_size =
          detail && detail <= size ? (size_t)(int32_t)((float)(int32_t)size / (float)(int32_t)detail) : 0;
      if (layer->head_size * detail != size) return SODA_DAMAGED_MODEL;
      layer->input[0] = read_affine(&from, 3 * size, columns);
      break;
    case SODA_TAGS:
    case SODA_INTENTS:
      layer->appended = 0;
      layer->input[0] = read_affine(&from, size, head->type == SODA_TAGS ? columns : 2 * columns);
      break;
    default: return SODA_NEWER_MODEL;
  }
  *offset = from.offset;
  return from.failed ? SODA_DAMAGED_MODEL : SODA_OK;
}

SODA_END_SMALL

/* Four bytes at a time: adding 0x7F to a byte's low bits sets its top bit unless they are all 0, as only in 0 and -128.
 */
SODA_APART int holds_no_minus_128(const int8_t *bytes, size_t count) {
  const soda_four_bytes *words = (const void *)bytes;
  uint32_t found = 0;
  for (size_t i = 0; i < count / 4; i++)
    found |= words[i] & ~((words[i] & 0x7F7F7F7Fu) + 0x7F7F7F7Fu);
  return !(found & 0x80808080u);
}

SODA_APART int matrix_is_in_range(const soda_matrix *matrix) {
  if (!(matrix->scale >= 0 && matrix->scale <= MOST_SCALE)) return 0;
  return holds_no_minus_128(matrix->weights, matrix->rows * matrix->columns);
}

SODA_APART int affine_is_in_range(const soda_affine *affine) {
  int in_range = 1;
  SODA_NOT_UNROLLED
  for (size_t i = 0; i < affine->matrix.rows; i++)
    in_range &= (affine->bias[i] >= -MOST_BIAS) & (affine->bias[i] <= MOST_BIAS);
  return in_range && matrix_is_in_range(&affine->matrix);
}

/* The kernels agree only on numbers in these ranges. */
static int layer_is_in_range(const soda_layer *layer) {
  if (!affine_is_in_range(&layer->input[0])) return 0;
  switch (layer->head.type) {
    case SODA_CHARACTER_CNN: return holds_no_minus_128(layer->embeddings, CHARACTER_IDS * (size_t)layer->head.detail);
    case SODA_BILSTM:
      if (!affine_is_in_range(&layer->input[1])) return 0;
      return matrix_is_in_range(&layer->recurrent[0]) && matrix_is_in_range(&layer->recurrent[1]);
    default: return 1;
  }
}

/* Whether the layer reads only columns that are filled by now, and its own fit the table. */
static int layer_fits(const soda_network *network, const soda_layer *layer) {
  if (layer->head.first_column > network->width) return 0;
  if (layer->head.column_count > network->width - layer->head.first_column) return 0;
  return network->width + layer->appended <= MOST_COLUMNS;
}

/* As engine.c lays it out. An int8 takes a quarter of a float. */
static soda_scratch scratch_of(const soda_layer *layer, size_t character_width) {
  size_t rows = layer->input[0].matrix.rows;
  size_t size = layer->head.size;
  switch (layer->head.type) {
    case SODA_CHARACTER_CNN:
      return (soda_scratch){.fixed = character_width * rows + (character_width + 2) * layer->head.detail / 4};
    case SODA_DENSE: return (soda_scratch){.batched = rows};
    case SODA_BILSTM: return (soda_scratch){.fixed = soda_padded_rows(size) + SODA_ROW_BLOCK, .batched = rows};
    case SODA_ATTENTION: return (soda_scratch){.fixed = size * SODA_BATCH, .whole = rows + SODA_BATCH};
    case SODA_INTENTS: return (soda_scratch){.fixed = (2 * (size_t)layer->head.column_count + SODA_ROW_BLOCK) / 4 + 1};
    default: return (soda_scratch){0};
  }
}

static void reserve_scratch(soda_network *network, soda_scratch needed) {
  network->scratch.fixed = SODA_MAX(network->scratch.fixed, needed.fixed);
  network->scratch.batched = SODA_MAX(network->scratch.batched, needed.batched);
  network->scratch.whole = SODA_MAX(network->scratch.whole, needed.whole);
}

soda_status soda_network_open(soda_network *network, soda_network_ends ends, const uint8_t *bytes, size_t size) {
  *network = (soda_network){.ends = ends, .bytes = bytes, .size = size, .width = ends.projection_width};
  size_t tags = 0, intents = 0;
  for (size_t offset = 0, count = 0; offset < size; count++) {
    soda_layer layer = {0};
    soda_status status = soda_network_layer(network, &offset, &layer);
    if (status != SODA_OK) return status;
    soda_layer_head head = layer.head;
    int is_second_output = (head.type == SODA_TAGS && tags) || (head.type == SODA_INTENTS && intents);
    if (count == MOST_LAYERS || is_second_output) return SODA_DAMAGED_MODEL;
    if (!layer_fits(network, &layer) || !layer_is_in_range(&layer)) return SODA_DAMAGED_MODEL;
    if (head.type == SODA_TAGS) tags = head.size;
    if (head.type == SODA_INTENTS) intents = head.size;
    network->width += layer.appended;
    reserve_scratch(network, scratch_of(&layer, ends.character_width));
  }
  if (tags != ends.tag_count || intents != ends.intent_count) return SODA_DAMAGED_MODEL;
  network->width += SODA_ROW_BLOCK;
  network->kernels = soda_available_kernels(0);
  return SODA_OK;
}

void soda_share_activations(soda_network *first, soda_network *second) {
  first->width = second->width = SODA_MAX(first->width, second->width);
  first->ends.character_width = second->ends.character_width;
  reserve_scratch(first, second->scratch);
}

soda_activations soda_take_activations(const soda_network *network, size_t tokens, soda_arena *arena) {
  soda_activations activations;
  activations.features = SODA_TAKE(arena, int8_t, tokens * network->width);
  activations.characters = SODA_TAKE(arena, uint8_t, tokens * network->ends.character_width);
  size_t batched = SODA_MIN(tokens, SODA_BATCH) * network->scratch.batched;
  size_t whole = tokens * network->scratch.whole;
  activations.scratch = SODA_TAKE(arena, float, network->scratch.fixed + SODA_MAX(batched, whole));
  return activations;
}
