/* Runs the layers. Every activation is in [-1, 1], and is kept as int8 in steps of 1/127.
 *
 * A kernel may write a few columns past a layer's own. The next layer, or the table's spare columns, take that. */
#include "../base/arithmetic.h"
#include "network.h"

typedef struct {
  const soda_kernels *kernels;
  size_t tokens, width;
  const int8_t *in; /* [tokens, width], from the layer's first column */
  int8_t *out;      /* [tokens, width], from the first column that it appends */
  float *scratch;
} layer_pass;

static size_t batch_of(size_t left) { return left < SODA_BATCH ? left : SODA_BATCH; }

SODA_APART void clear(void *floats_or_bytes, size_t fours) {
  for (size_t i = 0; i < fours; i++)
    ((soda_four_bytes *)floats_or_bytes)[i] = 0;
}

SODA_APART void apply(const layer_pass *p, const soda_affine *affine, const int8_t *in, size_t stride, size_t count,
                      float *out) {
  for (size_t done = 0; done < count; done += SODA_BATCH)
    p->kernels->multiply(&affine->matrix, in + done * stride, stride, batch_of(count - done), affine->bias,
                         out + done * affine->matrix.rows);
}

static void run_character_cnn(const layer_pass *p, const soda_layer *layer, const uint8_t *ids, size_t width) {
  size_t rows = layer->input[0].matrix.rows, depth = layer->head.detail, fours = depth / 4;
  float *responses = p->scratch; /* [width, rows] */
  /* [1 + width + 1, depth], with zeros around the word. Four bytes are copied at a time. */
  soda_four_bytes *embedded = (void *)(responses + width * rows);
  const soda_four_bytes *table = (const void *)layer->embeddings;
  for (size_t t = 0; t < p->tokens; t++, ids += width) {
    size_t length = 0;
    clear(embedded, (width + 2) * fours);
    for (; length < width && ids[length]; length++)
      SODA_COMPACT
    for (size_t i = 0; i < fours; i++)
      embedded[(length + 1) * fours + i] = table[ids[length] * fours + i];
    /* Windows of nothing but padding are all alike, so one of them is enough. */
    size_t windows = length + 2 < width ? length + 2 : width;
    apply(p, &layer->input[0], (const int8_t *)embedded, depth, windows, responses);
    p->kernels->floats->squash(responses, windows, layer->head.size, p->out + t * p->width);
  }
}

static void run_dense(const layer_pass *p, const soda_layer *layer) {
  for (size_t t = 0; t < p->tokens; t++) {
    if (t % SODA_BATCH == 0)
      apply(p, &layer->input[0], p->in + t * p->width, p->width, batch_of(p->tokens - t), p->scratch);
    const float *row = p->scratch + t % SODA_BATCH * layer->input[0].matrix.rows;
    p->kernels->floats->squash(row, 1, layer->head.size, p->out + t * p->width);
  }
}

/* Forward first, because it may write into the backward direction's columns. */
static void run_bilstm(const layer_pass *p, const soda_layer *layer) {
  size_t units = layer->head.size, padded = soda_padded_rows(units);
  float *cell = p->scratch, *gates = cell + padded;               /* [units] and [batch, 4, units] */
  clear(gates + batch_of(p->tokens) * 4 * units, SODA_ROW_BLOCK); /* read as padding */
  for (size_t way = 0; way < 2; way++) {
    clear(cell, padded);
    int8_t *hidden = NULL;
    for (size_t done = 0; done < p->tokens; done += SODA_BATCH) {
      size_t count = batch_of(p->tokens - done), first = way ? p->tokens - done - count : done;
      apply(p, &layer->input[way], p->in + first * p->width, p->width, count, gates);
      for (size_t step = 0; step < count; step++) {
        size_t i = way ? count - 1 - step : step;
        float *now = gates + i * 4 * units;
        if (hidden) p->kernels->multiply(&layer->recurrent[way], hidden, 0, 1, now, now);
        hidden = p->out + (first + i) * p->width + way * units;
        p->kernels->floats->step(now, units, cell, hidden);
      }
    }
  }
}

static void run_attention(const layer_pass *p, const soda_layer *layer) {
  size_t size = layer->head.size, rows = layer->input[0].matrix.rows;
  float *projected = p->scratch;                                             /* [tokens, rows]: queries, keys, values */
  float *weights = projected + p->tokens * rows;                             /* [tokens, batch] */
  float (*queries)[SODA_BATCH] = (void *)(weights + p->tokens * SODA_BATCH); /* [size, batch] */
  apply(p, &layer->input[0], p->in, p->width, p->tokens, projected);
  for (size_t done = 0; done < p->tokens; done += SODA_BATCH) {
    size_t count = batch_of(p->tokens - done);
    float *own = projected + done * rows;
    clear(queries, size * SODA_BATCH);
    for (size_t t = 0; t < count; t++)
      for (size_t i = 0; i < size; i++)
        queries[i][t] = own[t * rows + i];
    for (size_t first = 0; first < size; first += layer->head_size) {
      soda_attention_head head = {projected + size + first, projected + 2 * size + first, p->tokens, layer->head_size,
                                  rows};
      p->kernels->floats->attend(&head, (float *)queries + first * SODA_BATCH, count, weights);
    }
    for (size_t t = 0; t < count; t++) {
      for (size_t i = 0; i < size; i++)
        own[t * rows + i] = queries[i][t];
      p->kernels->floats->squash(own + t * rows, 1, size, p->out + (done + t) * p->width);
    }
  }
}

static void run_intents(const layer_pass *p, const soda_layer *layer, float *scores) {
  size_t columns = layer->head.column_count;
  int8_t *pooled = (int8_t *)p->scratch; /* [2, columns]: maxima, then means */
  float share = 1.0f / (127.0f * (float)p->tokens);
  /* The last block's maxima run into the means, and so come first. */
  for (size_t first = 0; first < columns; first += SODA_ROW_BLOCK) {
    int8_t most[SODA_ROW_BLOCK];
    SODA_COPY(most, p->in + first, SODA_ROW_BLOCK);
    for (size_t t = 1; t < p->tokens; t++) {
      const int8_t *row = p->in + t * p->width + first;
      for (size_t i = 0; i < SODA_ROW_BLOCK; i++)
        most[i] = row[i] > most[i] ? row[i] : most[i];
    }
    SODA_COPY(pooled + first, most, SODA_ROW_BLOCK);
  }
  for (size_t first = 0; first < columns; first += SODA_ROW_BLOCK) {
    int32_t sums[SODA_ROW_BLOCK] = {0};
    for (size_t t = 0; t < p->tokens; t++)
      for (size_t i = 0; i < SODA_ROW_BLOCK; i++)
        sums[i] += p->in[t * p->width + first + i];
    for (size_t i = 0; i < SODA_ROW_BLOCK; i++)
      soda_quantize(pooled + columns + first + i, (float)sums[i] * share);
  }
  apply(p, &layer->input[0], pooled, 0, 1, scores);
}

void soda_network_run(const soda_network *network, soda_activations activations, size_t tokens, float *tag_scores,
                      float *intent_scores) {
  layer_pass p = {
      network->kernels,   tokens, network->width, NULL, activations.features + network->ends.projection_width,
      activations.scratch};
  soda_layer layer;
  for (size_t offset = 0; offset < network->size; p.out += layer.appended) {
    if (soda_network_layer(network, &offset, &layer) != SODA_OK) return;
    p.in = activations.features + layer.head.first_column;
    switch ((soda_layer_type)layer.head.type) {
      case SODA_CHARACTER_CNN:
        run_character_cnn(&p, &layer, activations.characters, network->ends.character_width);
        break;
      case SODA_DENSE: run_dense(&p, &layer); break;
      case SODA_BILSTM: run_bilstm(&p, &layer); break;
      case SODA_ATTENTION: run_attention(&p, &layer); break;
      case SODA_TAGS: apply(&p, &layer.input[0], p.in, p.width, tokens, tag_scores); break;
      case SODA_INTENTS: run_intents(&p, &layer, intent_scores); break;
    }
  }
}
