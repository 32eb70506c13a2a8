/* WebAssembly SIMD. A module cannot ask for it at run time, so -msimd128 decides. */
#include "kernels.h"

#ifdef SODA_HAS_WASM_SIMD
#include <wasm_simd128.h>

#define SODA_SET wasm
#include "begin.h"
#define SODA_TARGET

typedef struct {
  v128_t quarter[4];
} block_sums;

/* Bytes widened to 16 bits: columns 0 and 2, and columns 1 and 3. */
typedef struct {
  v128_t even, odd;
} block_inputs;

typedef struct {
  block_inputs quarter[4];
} block_weights;

enum { TILE_BLOCKS = 1, TILE_VECTORS = 4, LONE_BLOCKS = 1 };

SODA_INLINE block_sums no_sums(void) { return (block_sums){0}; }

SODA_INLINE block_inputs widen(v128_t bytes) {
  return (block_inputs){wasm_i16x8_shr(wasm_i16x8_shl(bytes, 8), 8), wasm_i16x8_shr(bytes, 8)};
}

SODA_INLINE block_weights load_weights(const int8_t *bytes) {
  block_weights w;
  SODA_UNROLLED
  for (size_t i = 0; i < 4; i++)
    w.quarter[i] = widen(wasm_v128_load(bytes + 16 * i));
  return w;
}

SODA_INLINE block_inputs load_inputs(const int8_t *bytes) { return widen(wasm_v128_load32_splat(bytes)); }

SODA_INLINE block_sums add_products(block_sums sums, block_weights w, block_inputs x) {
  SODA_UNROLLED
  for (size_t i = 0; i < 4; i++) {
    v128_t even = wasm_i32x4_dot_i16x8(w.quarter[i].even, x.even), odd = wasm_i32x4_dot_i16x8(w.quarter[i].odd, x.odd);
    sums.quarter[i] = wasm_i32x4_add(sums.quarter[i], wasm_i32x4_add(even, odd));
  }
  return sums;
}

SODA_INLINE void store_sums(float *out, block_sums sums, int32_t excess, float scale, const float *start) {
  (void)excess;
  SODA_UNROLLED
  for (size_t i = 0; i < 4; i++) {
    v128_t scaled = wasm_f32x4_mul(wasm_f32x4_convert_i32x4(sums.quarter[i]), wasm_f32x4_splat(scale));
    wasm_v128_store(out + 4 * i, wasm_f32x4_add(scaled, wasm_v128_load(start + 4 * i)));
  }
}

SODA_INLINE void store_bytes(int8_t *out, v128_t ints) {
  v128_t shorts = wasm_i16x8_narrow_i32x4(ints, ints);
  wasm_v128_store32_lane(out, wasm_i8x16_narrow_i16x8(shorts, shorts), 0);
}

#define SODA_LANES 4
#define SODA_LARGER(a, b) ((soda_floats)wasm_f32x4_pmax((v128_t)(b), (v128_t)(a)))
#define SODA_SMALLER(a, b) ((soda_floats)wasm_f32x4_pmin((v128_t)(b), (v128_t)(a)))
#define SODA_STORE_BYTES(out, ints) store_bytes(out, (v128_t)(ints))
#include "floats.h"
#include "multiply.h"

static const soda_float_kernels wasm_floats = SODA_FLOAT_KERNELS;
const soda_kernels soda_wasm_kernels = {"wasm-simd", multiply, &wasm_floats};

#include "end.h"
#endif
