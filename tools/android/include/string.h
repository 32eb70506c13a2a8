/* What the JNI binding takes from Android's C library, for a build without the NDK's headers. */
#include <stddef.h>

void *memcpy(void *restrict to, const void *restrict from, size_t size);
size_t strlen(const char *text);
