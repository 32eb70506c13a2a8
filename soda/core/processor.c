/* Finds the kernels that this processor can run. */
#include "kernels.h"
#include "soda.h"

#ifdef SODA_HAS_AVX2
#include <cpuid.h>

static int has_avx2(void) {
  unsigned a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return 0;
  __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
  return (a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}
#endif

const soda_kernels *soda_available_kernels(size_t rank) {
#ifdef SODA_HAS_AVX2
  if (has_avx2() && rank-- == 0) return &soda_avx2_kernels;
#endif
  return rank == 0 ? &soda_portable_kernels : NULL;
}

const char *soda_instruction_set(void) { return soda_available_kernels(0)->name; }
