/* system.h on the C library, whose allocations the sanitizers watch. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include "programs/system.h"

void *system_allocate(size_t size) {
  void *memory;
  return posix_memalign(&memory, 64, size) ? NULL : memory;
}

const uint8_t *system_read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END)) return NULL;
  uint8_t *bytes = system_allocate(*size = (size_t)ftell(file));
  rewind(file);
  return fread(bytes, 1, *size, file) == *size && !fclose(file) ? bytes : NULL;
}

void system_write(const char *bytes, size_t size) { fwrite(bytes, 1, size, stdout); }

int main(int count, char **arguments) { return run_program((size_t)count, arguments); }
