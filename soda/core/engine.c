/* Runs the layers. Every activation is in [-1, 1], and is kept as int8 in steps of 1/127. */
#include "arithmetic.h"
#include "network.h"

typedef struct {
  const soda_kernels *kernels;
  size_t tokens, width;
  const int8_t *in; /* [tokens, width], from the layer's first column */
  int8_t *out;      /* [tokens, width], from the first column that it appends */
  float *scratch;
} pass;

static void apply(const pass *p, const soda_affine *affine, float *out) {
  p->kernels->multiply(&affine->matrix, p->in, p->width, p->tokens, affine->bias, out);
}

static void run_character_cnn(const pass *p, const soda_layer *layer, const uint8_t *ids, size_t width) {
  const soda_affine *filters = &layer->input[0];
  size_t rows = filters->matrix.rows, depth = layer->head.detail;
  float *responses = p->scratch;                           /* [width, rows] */
  int8_t *embedded = (int8_t *)(responses + width * rows); /* [1 + width + 1, depth], with zeros around the word */
  for (size_t t = 0; t < p->tokens; t++, ids += width) {
    size_t length = 0;
    for (size_t i = 0; i < (width + 2) * depth; i++) embedded[i] = 0;
    for (; length < width && ids[length]; length++)
      for (size_t i = 0; i < depth; i++) embedded[(length + 1) * depth + i] = layer->embeddings[ids[length] * depth + i];
    /* Windows of nothing but padding are all alike, so one of them is enough. */
    size_t windows = length + 2 < width ? length + 2 : width;
    p->kernels->multiply(&filters->matrix, embedded, depth, windows, filters->bias, responses);
    for (const float *row = responses + rows; row < responses + windows * rows; row += rows)
      for (size_t i = 0; i < rows; i++) responses[i] = row[i] > responses[i] ? row[i] : responses[i];
    p->kernels->squash(responses, layer->head.size, p->out + t * p->width);
  }
}

static void run_dense(const pass *p, const soda_layer *layer) {
  apply(p, &layer->input[0], p->scratch);
  for (size_t t = 0; t < p->tokens; t++)
    p->kernels->squash(p->scratch + t * layer->input[0].matrix.rows, layer->head.size, p->out + t * p->width);
}

static void run_bilstm(const pass *p, const soda_layer *layer) {
  size_t units = layer->head.size;
  float *gates = p->scratch, *cell = gates + p->tokens * 4 * units; /* [tokens, 4, units] and [units] */
  for (size_t way = 0; way < 2; way++) {
    apply(p, &layer->input[way], gates);
    for (size_t i = 0; i < units; i++) cell[i] = 0;
    int8_t *hidden = NULL;
    for (size_t done = 0; done < p->tokens; done++) {
      size_t t = way ? p->tokens - 1 - done : done;
      float *now = gates + t * 4 * units;
      if (hidden) p->kernels->multiply(&layer->recurrent[way], hidden, 0, 1, now, now);
      hidden = p->out + t * p->width + way * units;
      p->kernels->step(now, units, cell, hidden);
    }
  }
}

static void run_attention(const pass *p, const soda_layer *layer) {
  size_t size = layer->head.size, head_size = size / layer->head.detail, rows = layer->input[0].matrix.rows;
  float *projected = p->scratch;              /* [tokens, rows]: queries, keys and values, `size` of each */
  float *keys = projected + p->tokens * rows; /* [size, tokens] */
  float *weights = keys + size * p->tokens, *context = weights + p->tokens;
  apply(p, &layer->input[0], projected);
  for (size_t t = 0; t < p->tokens; t++)
    for (size_t i = 0; i < size; i++) keys[i * p->tokens + t] = projected[t * rows + size + i];
  for (size_t t = 0; t < p->tokens; t++) {
    for (size_t first = 0; first < size; first += head_size)
      p->kernels->attend(projected + t * rows + first, keys + first * p->tokens, projected + 2 * size + first, rows,
                         head_size, p->tokens, weights, context + first);
    p->kernels->squash(context, size, p->out + t * p->width);
  }
}

static void run_intents(const pass *p, const soda_layer *layer, float *scores) {
  size_t columns = layer->head.column_count;
  float *restrict sums = p->scratch;                    /* [columns] */
  int8_t *restrict pooled = (int8_t *)(sums + columns); /* [2, columns]: maxima, then means */
  for (size_t i = 0; i < columns; i++) sums[i] = pooled[i] = p->in[i];
  for (size_t t = 1; t < p->tokens; t++) {
    const int8_t *restrict row = p->in + t * p->width;
    for (size_t i = 0; i < columns; i++) {
      sums[i] += row[i];
      pooled[i] = row[i] > pooled[i] ? row[i] : pooled[i];
    }
  }
  float share = 1.0f / (127.0f * (float)p->tokens);
  for (size_t i = 0; i < columns; i++) pooled[columns + i] = soda_quantize(sums[i] * share);
  p->kernels->multiply(&layer->input[0].matrix, pooled, 0, 1, layer->input[0].bias, scores);
}

void soda_network_run(const soda_network *network, soda_activations activations, size_t tokens, float *tag_scores,
                      float *intent_scores) {
  pass p = {network->kernels, tokens, network->width, NULL, activations.features + network->ends.projection_width,
            activations.scratch};
  soda_layer layer;
  for (size_t offset = 0; offset < network->size; p.out += layer.appended) {
    if (soda_network_layer(network, &offset, &layer) != SODA_OK) return;
    p.in = activations.features + layer.head.first_column;
    switch ((soda_layer_type)layer.head.type) {
      case SODA_CHARACTER_CNN: run_character_cnn(&p, &layer, activations.characters, network->ends.character_width); break;
      case SODA_DENSE: run_dense(&p, &layer); break;
      case SODA_BILSTM: run_bilstm(&p, &layer); break;
      case SODA_ATTENTION: run_attention(&p, &layer); break;
      case SODA_TAGS: apply(&p, &layer.input[0], tag_scores); break;
      case SODA_INTENTS: run_intents(&p, &layer, intent_scores); break;
    }
  }
}
