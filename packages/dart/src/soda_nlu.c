/* The plugin's library: the core, and what dart:ffi lacks without another package. */
#include "../../../soda/core/soda.c"

#include <stdlib.h>

SODA_API void *soda_dart_allocate(size_t size) { return malloc(size); }

SODA_API void soda_dart_free(void *memory) { free(memory); }
