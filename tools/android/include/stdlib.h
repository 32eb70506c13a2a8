/* What the JNI binding takes from Android's C library, for a build without the NDK's headers. */
#include <stddef.h>

void *malloc(size_t size);
int posix_memalign(void **memory, size_t alignment, size_t size);
void free(void *memory);
