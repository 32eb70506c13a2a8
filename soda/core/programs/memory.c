/* All that the core needs of a C library, for a program that has none. Compile it with -ffreestanding, or the loops
 * become calls to themselves. */
#include <stddef.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)to)[i] = ((const char *)from)[i];
  return to;
}

void *memset(void *to, int byte, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)to)[i] = (char)byte;
  return to;
}

#ifdef __ARM_EABI__
/* The names by which 32-bit Arm code calls them, for each alignment. */
#define FOR_ALIGNMENT(bytes)                                                                      \
  void __aeabi_memcpy##bytes(void *to, const void *from, size_t size) { memcpy(to, from, size); } \
  void __aeabi_memclr##bytes(void *to, size_t size) { memset(to, 0, size); }
FOR_ALIGNMENT()
FOR_ALIGNMENT(4)
FOR_ALIGNMENT(8)

/* Arm's unwind tables name these. Only C++ exceptions call them. */
void __aeabi_unwind_cpp_pr0(void) {}
void __aeabi_unwind_cpp_pr1(void) {}
#endif
