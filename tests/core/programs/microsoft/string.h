/* Stands in for glibc's, which does not compile once the compiler hides its name. */
#include <stddef.h>

void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
