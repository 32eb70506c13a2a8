/* Finds the kernels that this processor can run. */
#include "kernels.h"
#include "../../soda.h"

SODA_BEGIN_SMALL

enum { MOST_KERNELS = 4 };

/* Each `list_kernels` gives the kernels besides the portable ones or those of SSSE3, slowest first. */
#if defined(SODA_HAS_X86)
typedef struct {
  uint32_t a, b, c, d;
} registers;

#ifdef SODA_GNU
static registers cpuid(uint32_t leaf) {
  registers r;
  __asm__("cpuid" : "=a"(r.a), "=b"(r.b), "=c"(r.c), "=d"(r.d) : "a"(leaf), "c"(0));
  return r;
}

static uint32_t saved_state(void) {
  uint32_t low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}
#else
#include <intrin.h>

static registers cpuid(uint32_t leaf) {
  int r[4];
  __cpuidex(r, (int)leaf, 0);
  return (registers){(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
}

static uint32_t saved_state(void) { return (uint32_t)_xgetbv(0); }
#endif

static int has_bits(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

static size_t list_kernels(const soda_kernels **found) {
  /* Bits of CPUID's leaves 1 and 7, and of XCR0, from Intel's Software Developer's Manual. */
  enum { OSXSAVE = 1 << 27, AVX = 1 << 28, AVX2 = 1 << 5, AVX512F = 1 << 16, AVX512BW = 1 << 30, VNNI = 1 << 11 };
  enum { YMM_STATE = 0x06, ZMM_STATE = 0xE6 }; /* the registers that the system keeps across a switch of threads */
  if (!has_bits(cpuid(1).c, OSXSAVE | AVX)) return 0; /* a processor with AVX has leaf 7 */
  uint32_t state = saved_state();
  registers features = cpuid(7);
  if (!has_bits(state, YMM_STATE) || !has_bits(features.b, AVX2)) return 0;
  found[0] = &soda_avx2_kernels;
#ifdef SODA_HAS_AVX512
  if (!has_bits(state, ZMM_STATE) || !has_bits(features.b, AVX512F | AVX512BW)) return 1;
  found[1] = &soda_avx512_kernels;
  found[2] = &soda_vnni_kernels;
  return has_bits(features.c, VNNI) ? 3 : 2;
#else
  return 1;
#endif
}

#elif defined(SODA_HAS_DOTPROD)
#ifdef SODA_ASKS_FOR_ARM_FEATURES
/* Weak, so that the core still links where there is no C library. It then keeps to plain NEON. */
extern unsigned long getauxval(unsigned long type) __attribute__((weak, visibility("default")));
#endif

static size_t list_kernels(const soda_kernels **found) {
  size_t count = 0;
  found[count++] = &soda_neon_kernels;
  found[count++] = &soda_dotprod_kernels;
#ifdef SODA_HAS_I8MM
  found[count++] = &soda_i8mm_kernels;
#endif
#ifdef SODA_ASKS_FOR_ARM_FEATURES
  enum { HWCAP = 16, HAS_DOTPROD = 1 << 20, HWCAP2 = 26, HAS_I8MM = 1 << 13 }; /* from Linux's hwcap.h */
  if (!getauxval || !(getauxval(HWCAP) & HAS_DOTPROD)) return 1;
  if (!(getauxval(HWCAP2) & HAS_I8MM)) return 2;
#endif
  return count;
}

#else
static size_t list_kernels(const soda_kernels **found) {
#if defined(SODA_HAS_NEON)
  *found = &soda_neon_kernels;
#elif defined(SODA_HAS_ARM_DSP)
  *found = &soda_arm_dsp_kernels;
#elif defined(SODA_HAS_WASM_SIMD)
  *found = &soda_wasm_kernels;
#else
  *found = NULL;
#endif
  return *found != NULL;
}
#endif

const soda_kernels *soda_available_kernels(size_t rank) {
  const soda_kernels *found[MOST_KERNELS];
  size_t count = 0;
#if defined(SODA_HAS_PORTABLE)
  found[count++] = &soda_portable_kernels;
#elif defined(SODA_HAS_SSSE3)
  found[count++] = &soda_ssse3_kernels;
#endif
  count += list_kernels(found + count);
  return rank < count ? found[count - 1 - rank] : NULL;
}

const char *soda_instruction_set(void) { return soda_available_kernels(0)->name; }

SODA_END_SMALL
