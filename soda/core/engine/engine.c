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

/* How many of the tokens that are `left` the next product takes. */
static size_t batch_of(size_t left) { return left < SODA_BATCH ? left : SODA_BATCH; }

/* [columns]: what the layer reads of a token, and what it appends. */
static const int8_t *input_row(const layer_pass *pass, size_t token) { return pass->in + token * pass->width; }
static int8_t *output_row(const layer_pass *pass, size_t token) { return pass->out + token * pass->width; }

/* Clears `count` floats, or four times as many bytes. */
SODA_APART void clear_fours(void *memory, size_t count) {
  enum { AT_ONCE = 8 }; /* a compiler that is asked for small code vectorizes only loops of a known length */
  soda_four_bytes *at = memory;
  SODA_COMPACT
  for (; count >= AT_ONCE; count -= AT_ONCE, at += AT_ONCE)
    SODA_FILL(at, 0, AT_ONCE * sizeof *at);
  SODA_COMPACT
  for (size_t i = 0; i < count; i++)
    at[i] = 0;
}

/* These only hand work to the kernels. */
SODA_BEGIN_SMALL

/* From `count` vectors that lie `stride` apart to `out` [count, rows]. */
SODA_APART void apply_affine(const layer_pass *pass, const soda_affine *affine, const int8_t *in, size_t stride,
                             size_t count, float *out) {
  const soda_matrix *matrix = &affine->matrix;
  for (size_t done = 0; done < count; done += SODA_BATCH) {
    size_t batch = batch_of(count - done);
    pass->kernels->multiply(matrix, in + done * stride, stride, batch, affine->bias, out + done * matrix->rows);
  }
}

/* `ids` is [tokens, width]. A window of three characters is three rows of `embedded` in a row, so it needs no copy. */
static void run_character_cnn(const layer_pass *pass, const soda_layer *layer, const uint8_t *ids, size_t width) {
  size_t rows = layer->input[0].matrix.rows;
  size_t depth = layer->head.detail;
  size_t fours = depth / 4;                                            /* an embedding is copied four bytes at a time */
  const soda_four_bytes *embeddings = (const void *)layer->embeddings; /* [256, depth] */
  float *responses = pass->scratch;                                    /* [width, rows] */
  soda_four_bytes *embedded =
      (void *)(responses + width * rows); /* [1 + width + 1, depth], with zeros around the word */
  for (size_t t = 0; t < pass->tokens; t++, ids += width) {
    clear_fours(embedded, (width + 2) * fours);
    size_t length = 0;
    for (; length < width && ids[length]; length++) {
      SODA_COMPACT
      for (size_t i = 0; i < fours; i++)
        embedded[(length + 1) * fours + i] = embeddings[ids[length] * fours + i];
    }
    /* Windows of nothing but padding are all alike, so one of them is enough. */
    size_t windows = SODA_MIN(length + 2, width);
    apply_affine(pass, &layer->input[0], (const int8_t *)embedded, depth, windows, responses);
    pass->kernels->floats->squash(responses, windows, layer->head.size, output_row(pass, t));
  }
}

static void run_dense(const layer_pass *pass, const soda_layer *layer) {
  size_t rows = layer->input[0].matrix.rows;
  float *sums = pass->scratch; /* [batch, rows] */
  for (size_t done = 0; done < pass->tokens; done += SODA_BATCH) {
    size_t count = batch_of(pass->tokens - done);
    apply_affine(pass, &layer->input[0], input_row(pass, done), pass->width, count, sums);
    for (size_t i = 0; i < count; i++)
      pass->kernels->floats->squash(sums + i * rows, 1, layer->head.size, output_row(pass, done + i));
  }
}

static void run_lstm(const layer_pass *pass, const soda_layer *layer, size_t is_backward) {
  size_t units = layer->head.size;
  float *cell = pass->scratch;                   /* [units] */
  float *gates = cell + soda_padded_rows(units); /* [batch, 4, units] */
  clear_fours(cell, soda_padded_rows(units));
  clear_fours(gates + batch_of(pass->tokens) * 4 * units, SODA_ROW_BLOCK); /* read as padding */
  int8_t *hidden = NULL;                                                   /* [units], of the last step */
  for (size_t done = 0; done < pass->tokens; done += SODA_BATCH) {
    /* The inputs' part of the gates waits for no earlier step, so a batch of tokens shares one product. */
    size_t count = batch_of(pass->tokens - done);
    size_t first = is_backward ? pass->tokens - done - count : done;
    apply_affine(pass, &layer->input[is_backward], input_row(pass, first), pass->width, count, gates);
    for (size_t step = 0; step < count; step++) {
      size_t i = is_backward ? count - 1 - step : step;
      float *own_gates = gates + i * 4 * units;
      if (hidden) pass->kernels->multiply(&layer->recurrent[is_backward], hidden, 0, 1, own_gates, own_gates);
      hidden = output_row(pass, first + i) + is_backward * units;
      pass->kernels->floats->step(own_gates, units, cell, hidden);
    }
  }
}

/* Forward first, because it may write into the backward direction's columns. */
static void run_bilstm(const layer_pass *pass, const soda_layer *layer) {
  for (size_t is_backward = 0; is_backward < 2; is_backward++)
    run_lstm(pass, layer, is_backward);
}

static void copy_strided(const float *from, size_t from_step, float *to, size_t to_step, size_t count) {
  SODA_COMPACT
  for (size_t i = 0; i < count; i++)
    to[i * to_step] = from[i * from_step];
}

static void run_attention(const layer_pass *pass, const soda_layer *layer) {
  size_t size = layer->head.size;
  size_t rows = layer->input[0].matrix.rows;
  float *projected = pass->scratch;                     /* [tokens, rows]: queries, keys and values, of `size` each */
  float *weights = projected + pass->tokens * rows;     /* [tokens, batch] */
  float *queries = weights + pass->tokens * SODA_BATCH; /* [size, batch]: turned, so that each lane is a token */
  apply_affine(pass, &layer->input[0], pass->in, pass->width, pass->tokens, projected);

  for (size_t done = 0; done < pass->tokens; done += SODA_BATCH) {
    size_t count = batch_of(pass->tokens - done);
    float *batch = projected + done * rows;
    clear_fours(queries, size * SODA_BATCH);
    for (size_t t = 0; t < count; t++)
      copy_strided(batch + t * rows, 1, queries + t, SODA_BATCH, size);

    for (size_t first = 0; first < size; first += layer->head_size) {
      soda_attention_head head = {
          .keys = projected + size + first,
          .values = projected + 2 * size + first,
          .tokens = pass->tokens,
          .size = layer->head_size,
          .stride = rows,
      };
      pass->kernels->floats->attend(&head, queries + first * SODA_BATCH, count, weights);
    }

    /* Each query has become its context. */
    for (size_t t = 0; t < count; t++) {
      copy_strided(queries + t, SODA_BATCH, batch + t * rows, 1, size);
      pass->kernels->floats->squash(batch + t * rows, 1, size, output_row(pass, done + t));
    }
  }
}

SODA_END_SMALL

/* Both pool over the tokens, and write whole blocks of columns. */
SODA_APART void pool_maxima(const layer_pass *pass, size_t columns, int8_t *out) {
  SODA_COMPACT
  for (size_t first = 0; first < columns; first += SODA_ROW_BLOCK) {
    int8_t most[SODA_ROW_BLOCK];
    SODA_COPY(most, pass->in + first, SODA_ROW_BLOCK);
    SODA_COMPACT
    for (size_t t = 1; t < pass->tokens; t++) {
      const int8_t *row = input_row(pass, t) + first;
      for (size_t i = 0; i < SODA_ROW_BLOCK; i++)
        most[i] = SODA_MAX(row[i], most[i]);
    }
    SODA_COPY(out + first, most, SODA_ROW_BLOCK);
  }
}

SODA_APART void pool_means(const layer_pass *pass, size_t columns, int8_t *out) {
  float share = 1.0f / (127.0f * (float)pass->tokens);
  SODA_COMPACT
  for (size_t first = 0; first < columns; first += SODA_ROW_BLOCK) {
    int32_t sums[SODA_ROW_BLOCK] = {0};
    SODA_COMPACT
    for (size_t t = 0; t < pass->tokens; t++) {
      const int8_t *row = input_row(pass, t) + first;
      SODA_AS_VECTORS
      for (size_t i = 0; i < SODA_ROW_BLOCK; i++)
        sums[i] += row[i];
    }
    SODA_NOT_UNROLLED
    for (size_t i = 0; i < SODA_ROW_BLOCK; i++)
      soda_quantize(out + first + i, (float)sums[i] * share);
  }
}

SODA_BEGIN_SMALL

static void run_intents(const layer_pass *pass, const soda_layer *layer, float *scores) {
  size_t columns = layer->head.column_count;
  int8_t *pooled = (int8_t *)pass->scratch; /* [2, columns] */
  /* The maxima's last block runs into the means, and so they come first. */
  pool_maxima(pass, columns, pooled);
  pool_means(pass, columns, pooled + columns);
  apply_affine(pass, &layer->input[0], pooled, 0, 1, scores);
}

void soda_network_run(const soda_network *network, soda_activations activations, size_t tokens, float *tag_scores,
                      float *intent_scores) {
  layer_pass pass = {
      .kernels = network->kernels,
      .tokens = tokens,
      .width = network->width,
      .out = activations.features + network->ends.projection_width,
      .scratch = activations.scratch,
  };
  size_t character_width = network->ends.character_width;
  for (size_t offset = 0; offset < network->size;) {
    soda_layer layer;
    if (soda_network_layer(network, &offset, &layer) != SODA_OK) return;
    pass.in = activations.features + layer.head.first_column;
    switch ((soda_layer_type)layer.head.type) {
      case SODA_CHARACTER_CNN: run_character_cnn(&pass, &layer, activations.characters, character_width); break;
      case SODA_DENSE: run_dense(&pass, &layer); break;
      case SODA_BILSTM: run_bilstm(&pass, &layer); break;
      case SODA_ATTENTION: run_attention(&pass, &layer); break;
      case SODA_TAGS: apply_affine(&pass, &layer.input[0], pass.in, pass.width, tokens, tag_scores); break;
      case SODA_INTENTS: run_intents(&pass, &layer, intent_scores); break;
    }
    pass.out += layer.appended;
  }
}

SODA_END_SMALL
