/* Reads and checks the layers. engine.c runs them. */
#include "network.h"

enum { MOST_LAYERS = 32, MOST_COLUMNS = 16384, MOST_SIZE = 8192, MOST_EMBEDDING = 64, WEIGHT_ALIGNMENT = 64 };

typedef struct {
  const uint8_t *bytes;
  size_t size, offset;
  int failed;
} reader;

static const void *take(reader *from, size_t count, size_t size, size_t alignment) {
  size_t start = (from->offset + alignment - 1) & ~(alignment - 1);
  uint64_t bytes = (uint64_t)count * size;
  from->failed |= start > from->size || bytes > from->size - start;
  if (from->failed) return NULL;
  from->offset = start + (size_t)bytes;
  return from->bytes + start;
}

static soda_matrix read_matrix(reader *from, size_t rows, size_t columns) {
  const float *scale = take(from, 1, sizeof(float), 4);
  rows = soda_padded_rows(rows);
  from->failed |= !columns || columns % SODA_COLUMN_BLOCK;
  return (soda_matrix){rows, columns, scale ? *scale : 0, take(from, rows, columns, WEIGHT_ALIGNMENT)};
}

static soda_affine read_affine(reader *from, size_t rows, size_t columns) {
  const float *bias = take(from, soda_padded_rows(rows), sizeof(float), 4);
  return (soda_affine){read_matrix(from, rows, columns), bias};
}

soda_status soda_network_layer(const soda_network *network, size_t *offset, soda_layer *layer) {
  reader from = {network->bytes, network->size, *offset, 0};
  const soda_layer_head *head = take(&from, 1, sizeof *head, 4);
  if (!head || !head->size || head->size > MOST_SIZE || head->column_count > MOST_COLUMNS) return SODA_DAMAGED_MODEL;
  size_t size = head->size, columns = head->column_count, detail = head->detail;
  layer->head = *head;
  layer->appended = size;
  switch (head->type) {
    case SODA_CHARACTER_CNN:
      if (detail > MOST_EMBEDDING) return SODA_DAMAGED_MODEL;
      layer->embeddings = take(&from, 256, detail, 4);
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
      if (!detail || size % detail) return SODA_DAMAGED_MODEL;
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

static void reserve(soda_network *network, size_t fixed, size_t for_a_token) {
  if (fixed > network->scratch) network->scratch = fixed;
  if (for_a_token > network->scratch_for_a_token) network->scratch_for_a_token = for_a_token;
}

static void reserve_scratch(soda_network *network, const soda_layer *layer) {
  size_t rows = layer->input[0].matrix.rows, size = layer->head.size, width = network->ends.character_width;
  switch (layer->head.type) {
    case SODA_CHARACTER_CNN: reserve(network, width * rows + (width + 2) * layer->head.detail / 4, 0); break;
    case SODA_DENSE: reserve(network, 0, rows); break;
    case SODA_BILSTM: reserve(network, size, rows); break;
    case SODA_ATTENTION: reserve(network, size, rows + size + 1); break;
    case SODA_INTENTS: reserve(network, 2 * (size_t)layer->head.column_count, 0); break;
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
        (head.type == SODA_TAGS && tags) || (head.type == SODA_INTENTS && intents))
      return SODA_DAMAGED_MODEL;
    if (head.type == SODA_TAGS) tags = head.size;
    if (head.type == SODA_INTENTS) intents = head.size;
    network->width += layer.appended;
    reserve_scratch(network, &layer);
  }
  if (tags != ends.tag_count || intents != ends.intent_count) return SODA_DAMAGED_MODEL;
  network->kernels = soda_available_kernels(0);
  return SODA_OK;
}

soda_activations soda_take_activations(const soda_network *network, size_t tokens, soda_arena *arena) {
  soda_activations activations;
  activations.features = SODA_TAKE(arena, int8_t, tokens * network->width);
  activations.characters = SODA_TAKE(arena, uint8_t, tokens * network->ends.character_width);
  activations.scratch = SODA_TAKE(arena, float, network->scratch + tokens * network->scratch_for_a_token);
  return activations;
}
