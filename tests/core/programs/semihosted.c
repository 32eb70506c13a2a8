/* system.h on the board of examples/cortex-m4, with the 16 MB of external RAM that qemu's MPS2 has. */
#include "board.h"
#include "programs/system.h"

enum { OPEN = 0x01, READ = 0x06, LENGTH = 0x0C, BINARY = 1, EXTERNAL_RAM = 0x21000000, MOST_ARGUMENTS = 16 };

void *system_allocate(size_t size) {
  static size_t used;
  uintptr_t start = EXTERNAL_RAM + used;
  used += (size + 63) / 64 * 64;
  return used > 16u << 20 ? NULL : (void *)start;
}

const uint8_t *system_read_file(const char *path, size_t *size) {
  size_t length = 0;
  while (path[length])
    length++;
  int32_t file = board_semihost(OPEN, (uintptr_t[]){(uintptr_t)path, BINARY, length});
  uint8_t *bytes = file < 0 ? NULL : system_allocate(*size = (size_t)board_semihost(LENGTH, &file));
  return bytes && !board_semihost(READ, (uintptr_t[]){(uintptr_t)file, (uintptr_t)bytes, *size}) ? bytes : NULL;
}

void system_write(const char *bytes, size_t size) { board_write(bytes, size); }

int main(void) {
  char *arguments[MOST_ARGUMENTS] = {board_command_line()};
  size_t count = 1;
  for (char *at = arguments[0]; *at && count < MOST_ARGUMENTS; at++)
    if (*at == ' ') *at = 0, arguments[count++] = at + 1;
  return run_program(count, arguments);
}
