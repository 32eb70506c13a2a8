/* Reads and checks the layers. engine.c runs them. */
#include "network.h"

enum { MOST_LAYERS = 32, MOST_COLUMNS = 16384, MOST_SIZE = 8192, MOST_EMBEDDING = 64, WEIGHT_ALIGNMENT = 64 };
#define MOST_SCALE 1e3f
#define MOST_BIAS 1e6f

typedef struct {
  const uint8_t *bytes;
  size_t size, offset;
  int failed;
} layer_reader;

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
  size_t size = head->size, columns = head->column_count, detail = head->detail;
  layer->head = *head;
  layer->appended = size;
  switch (head->type) {
    case SODA_CHARACTER_CNN:
      if (detail > MOST_EMBEDDING) return SODA_DAMAGED_MODEL;
      layer->embeddings = take_bytes(&from, 256, detail, 4);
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

static int holds_no_minus_128(const int8_t *bytes, size_t count) {
  const soda_four_bytes *words = (const void *)bytes;
  uint32_t found = 0;
  for (size_t i = 0; i < count / 4; i++)
    found |= words[i] & ~((words[i] & 0x7F7F7F7Fu) + 0x7F7F7F7Fu);
  return !(found & 0x80808080u);
}

static int matrix_is_tame(const soda_matrix *matrix) {
  return matrix->scale >= 0 && matrix->scale <= MOST_SCALE &&
         holds_no_minus_128(matrix->weights, matrix->rows * matrix->columns);
}

/* The kernels agree only on numbers in these ranges. */
static int is_tame(const soda_layer *layer) {
  int is_lstm = layer->head.type == SODA_BILSTM, tame = 1;
  for (size_t way = 0; way <= (size_t)is_lstm; way++) {
    const soda_affine *input = &layer->input[way];
    for (size_t i = 0; i < input->matrix.rows; i++)
      tame &= (input->bias[i] >= -MOST_BIAS) & (input->bias[i] <= MOST_BIAS);
    tame &= matrix_is_tame(&input->matrix) && (!is_lstm || matrix_is_tame(&layer->recurrent[way]));
  }
  return tame && (layer->head.type != SODA_CHARACTER_CNN ||
                  holds_no_minus_128(layer->embeddings, 256 * (size_t)layer->head.detail));
}

static void reserve(soda_network *network, size_t fixed, size_t batched, size_t whole) {
  if (fixed > network->scratch.fixed) network->scratch.fixed = fixed;
  if (batched > network->scratch.batched) network->scratch.batched = batched;
  if (whole > network->scratch.whole) network->scratch.whole = whole;
}

static void reserve_scratch(soda_network *network, const soda_layer *layer) {
  size_t rows = layer->input[0].matrix.rows, size = layer->head.size, width = network->ends.character_width;
  switch (layer->head.type) {
    case SODA_CHARACTER_CNN: reserve(network, width * rows + (width + 2) * layer->head.detail / 4, 0, 0); break;
    case SODA_DENSE: reserve(network, 0, rows, 0); break;
    case SODA_BILSTM: reserve(network, soda_padded_rows(size) + SODA_ROW_BLOCK, rows, 0); break;
    case SODA_ATTENTION: reserve(network, size * SODA_BATCH, 0, rows + SODA_BATCH); break;
    case SODA_INTENTS: reserve(network, (2 * (size_t)layer->head.column_count + SODA_ROW_BLOCK) / 4 + 1, 0, 0); break;
    default: break;
  }
}

soda_status soda_network_open(soda_network *network, soda_network_ends ends, const uint8_t *bytes, size_t size) {
  *network = (soda_network){.ends = ends, .bytes = bytes, .size = size, .width = ends.projection_width};
  size_t tags = 0, intents = 0;
  for (size_t offset = 0, count = 0; offset < size; count++) {
    soda_layer layer;
    soda_status status = soda_network_layer(network, &offset, &layer);
    if (status != SODA_OK) return status;
    soda_layer_head head = layer.head;
    if (count == MOST_LAYERS || head.first_column > network->width ||
        head.column_count > network->width - head.first_column || network->width + layer.appended > MOST_COLUMNS ||
        (head.type == SODA_TAGS && tags) || (head.type == SODA_INTENTS && intents) || !is_tame(&layer))
      return SODA_DAMAGED_MODEL;
    if (head.type == SODA_TAGS) tags = head.size;
    if (head.type == SODA_INTENTS) intents = head.size;
    network->width += layer.appended;
    reserve_scratch(network, &layer);
  }
  if (tags != ends.tag_count || intents != ends.intent_count) return SODA_DAMAGED_MODEL;
  network->width += SODA_ROW_BLOCK;
  network->kernels = soda_available_kernels(0);
  return SODA_OK;
}

soda_activations soda_take_activations(const soda_network *network, size_t tokens, soda_arena *arena) {
  soda_activations activations;
  activations.features = SODA_TAKE(arena, int8_t, tokens * network->width);
  activations.characters = SODA_TAKE(arena, uint8_t, tokens * network->ends.character_width);
  size_t batched = (tokens < SODA_BATCH ? tokens : SODA_BATCH) * network->scratch.batched,
         whole = tokens * network->scratch.whole;
  activations.scratch = SODA_TAKE(arena, float, network->scratch.fixed + (batched > whole ? batched : whole));
  return activations;
}
