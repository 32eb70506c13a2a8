/* The matrix product, cut into tiles whose sums stay in registers. An instruction set's file first defines:
 *
 *   block_sums, no_sums()                 the sums of a block of 16 rows, and zeros
 *   block_weights, load_weights(bytes)    16 rows by 4 columns, in the form that add_products likes
 *   block_inputs, load_inputs(bytes)      4 inputs, likewise
 *   add_products(sums, weights, inputs)
 *   store_sums(out, sums, excess, scale, start)
 *   TILE_BLOCKS by TILE_VECTORS           the largest tile: at most 6 vectors
 *   LONE_BLOCKS                           the tile for a single vector
 *
 * With SODA_STORES_APART, all tiles share one copy of store_sums, which saves room and costs a trip through memory.
 * If its sums come out too large, it also defines SODA_EXCESS(inputs, columns) as by how much. */
#ifndef SODA_EXCESS
#define SODA_EXCESS(inputs, columns) 0
#endif

typedef struct {
  soda_matrix matrix;
  const int8_t *in;
  size_t stride;
  const float *start;
  float *out;
  const int32_t *excess; /* for each vector */
} product;

#ifdef SODA_STORES_APART
/* `sums` is [vectors], for the block of rows from `row` on. */
SODA_TARGET SODA_APART void store_block(const product *job, size_t row, size_t first, size_t vectors,
                                        const block_sums *sums) {
  SODA_COMPACT
  for (size_t v = first; v < first + vectors; v++)
    store_sums(job->out + v * job->matrix.rows + row, *sums++, job->excess[v], job->matrix.scale, job->start + row);
}
#endif

/* `blocks` of 16 rows from `row` on, by `vectors` from `first` on. Both counts are constants wherever this is inlined.
 */
SODA_TARGET SODA_INLINE void multiply_tile(const product *job, size_t row, size_t blocks, size_t first,
                                           size_t vectors) {
  size_t columns = job->matrix.columns;
  const int8_t *weights = job->matrix.weights + row * columns;
  const int8_t *in = job->in + first * job->stride;
  const int8_t *end = in + columns;
  block_sums sums[TILE_VECTORS][LONE_BLOCKS];
  SODA_UNROLLED
  for (size_t v = 0; v < vectors; v++) {
    SODA_UNROLLED
    for (size_t b = 0; b < blocks; b++)
      sums[v][b] = no_sums();
  }
  do {
    block_weights w[LONE_BLOCKS];
    SODA_UNROLLED
    for (size_t b = 0; b < blocks; b++)
      w[b] = load_weights(weights + b * SODA_ROW_BLOCK * columns);
    SODA_UNROLLED
    for (size_t v = 0; v < vectors; v++) {
      block_inputs x = load_inputs(in + v * job->stride);
      SODA_UNROLLED
      for (size_t b = 0; b < blocks; b++)
        sums[v][b] = add_products(sums[v][b], w[b], x);
    }
    weights += SODA_ROW_BLOCK * SODA_COLUMN_BLOCK;
  } while ((in += SODA_COLUMN_BLOCK) < end);
#ifdef SODA_STORES_APART
  SODA_UNROLLED
  for (size_t b = 0; b < blocks; b++) {
    block_sums stored[TILE_VECTORS];
    SODA_UNROLLED
    for (size_t v = 0; v < vectors; v++)
      stored[v] = sums[v][b];
    store_block(job, row + b * SODA_ROW_BLOCK, first, vectors, stored);
  }
#else
  SODA_UNROLLED
  for (size_t v = 0; v < vectors; v++) {
    float *out = job->out + (first + v) * job->matrix.rows;
    SODA_UNROLLED
    for (size_t b = 0; b < blocks; b++) {
      size_t at = row + b * SODA_ROW_BLOCK;
      store_sums(out + at, sums[v][b], job->excess[first + v], job->matrix.scale, job->start + at);
    }
  }
#endif
}

/* The weights of these rows come from memory once, and stay in the nearest cache for all the vectors. */
SODA_TARGET SODA_INLINE void multiply_rows(const product *job, size_t row, size_t blocks, size_t count) {
  size_t done = 0;
  for (; done + TILE_VECTORS <= count; done += TILE_VECTORS)
    multiply_tile(job, row, blocks, done, TILE_VECTORS);
  /* A tile of its own for each number of vectors that may be left. */
#define REST(vectors) \
  if (vectors < TILE_VECTORS && count - done == vectors) multiply_tile(job, row, blocks, done, vectors)
  REST(1);
  REST(2);
  REST(3);
  REST(4);
  REST(5);
#undef REST
}

SODA_TARGET static void multiply(const soda_matrix *matrix, const int8_t *in, size_t stride, size_t count,
                                 const float *start, float *out) {
  int32_t excess[SODA_BATCH];
  for (size_t v = 0; v < count; v++)
    excess[v] = SODA_EXCESS(in + v * stride, matrix->columns);
  const product job = {*matrix, in, stride, start, out, excess};
  size_t rows = matrix->rows;
  size_t row = 0;
  /* The tallest tiles first, then lower ones for the rows that are left. Conditions on constants cost nothing. */
  if (LONE_BLOCKS > TILE_BLOCKS && count == 1)
    for (; row + LONE_BLOCKS * SODA_ROW_BLOCK <= rows; row += LONE_BLOCKS * SODA_ROW_BLOCK)
      multiply_tile(&job, row, LONE_BLOCKS, 0, 1);
  for (; row + TILE_BLOCKS * SODA_ROW_BLOCK <= rows; row += TILE_BLOCKS * SODA_ROW_BLOCK)
    multiply_rows(&job, row, TILE_BLOCKS, count);
  if (TILE_BLOCKS > 2 && row + 2 * SODA_ROW_BLOCK <= rows) {
    multiply_rows(&job, row, 2, count);
    row += 2 * SODA_ROW_BLOCK;
  }
  if (TILE_BLOCKS > 1 && row < rows) multiply_rows(&job, row, 1, count);
}
