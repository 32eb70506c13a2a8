/* The network of a .soda file: a short list of layers over one table of int8 features, a row for each token.
 * The projection fills the first columns. Each layer reads a range of columns, and appends its output. */
#ifndef SODA_NETWORK_H
#define SODA_NETWORK_H

#include "../base/arena.h"
#include "kernels/kernels.h"
#include "../soda.h"

typedef enum {
  SODA_CHARACTER_CNN = 1, /* `size` filters over windows of 3 characters, each embedded in `detail` numbers */
  SODA_DENSE = 2,         /* `size` outputs, through tanh */
  SODA_BILSTM = 3,        /* `size` units each way */
  SODA_ATTENTION = 4,     /* `size` outputs from `detail` heads, through tanh */
  SODA_TAGS = 5,          /* `size` scores for each token */
  SODA_INTENTS = 6        /* `size` scores from each column's maximum and mean */
} soda_layer_type;

typedef struct {
  uint32_t type, first_column, column_count, size, detail;
} soda_layer_head;

typedef uint32_t SODA_MAY_ALIAS soda_four_bytes;

/* A matrix with its bias. */
typedef struct {
  soda_matrix matrix;
  const float *bias; /* [rows] */
} soda_affine;

typedef struct {
  soda_layer_head head;
  size_t appended;          /* columns */
  size_t head_size;         /* the attention's size / detail */
  const int8_t *embeddings; /* the character CNN's [256, detail] */
  soda_affine input[2];     /* a BiLSTM has two: forward and backward */
  soda_matrix recurrent[2];
} soda_layer;

/* What the manifest says that the network takes and gives. */
typedef struct {
  uint32_t projection_width, character_width, tag_count, intent_count;
} soda_network_ends;

/* Counts of floats. */
typedef struct {
  size_t fixed;
  size_t batched; /* for each token of a batch */
  size_t whole;   /* for each token of the sentence */
} soda_scratch;

typedef struct {
  soda_network_ends ends;
  const uint8_t *bytes;
  size_t size;
  size_t width;         /* of the table of features, with SODA_ROW_BLOCK spare columns */
  soda_scratch scratch; /* the most that any layer needs */
  const soda_kernels *kernels;
} soda_network;

typedef struct {
  int8_t *features;    /* [T, width] */
  uint8_t *characters; /* [T, C] */
  float *scratch;
} soda_activations;

/* Checks every size and number, so that running needs no checks, and meets neither NaN nor infinity. */
soda_status soda_network_open(soda_network *network, soda_network_ends ends, const uint8_t *bytes, size_t size);

/* Reads the layer at `*offset`, and moves past it. */
soda_status soda_network_layer(const soda_network *network, size_t *offset, soda_layer *layer);

/* Lets two networks with the same inputs take turns on the activations of `first`, so that tokens are projected once.
 */
void soda_share_activations(soda_network *first, soda_network *second);

soda_activations soda_take_activations(const soda_network *network, size_t tokens, soda_arena *arena);

/* Runs on features whose projection is filled in. Both kinds of scores are padded as by soda_padded_rows. */
void soda_network_run(const soda_network *network, soda_activations activations, size_t tokens, float *tag_scores,
                      float *intent_scores);

#endif
