/* What the core takes from the header of this name that comes with Microsoft's compiler. */
static void __cpuidex(int r[4], int leaf, int subleaf) {
  __asm__("cpuid" : "=a"(r[0]), "=b"(r[1]), "=c"(r[2]), "=d"(r[3]) : "a"(leaf), "c"(subleaf));
}

static unsigned long long _xgetbv(unsigned index) {
  unsigned low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(index));
  return (unsigned long long)high << 32 | low;
}
