/* A Cortex-M4 board whose console is the debugger's or the emulator's, through Arm's semihosting. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

int32_t board_semihost(uint32_t operation, const void *parameters);
void board_write(const char *bytes, size_t length);
char *board_command_line(void);

#endif
