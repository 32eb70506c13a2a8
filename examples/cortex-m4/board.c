#include "board.h"

enum { WRITE_CHARACTER = 0x03, GET_COMMAND_LINE = 0x15, EXIT = 0x20, APPLICATION_EXIT = 0x20026, FAULT_STATUS = 70 };

extern uint8_t zeroed_start[], zeroed_end[], stack_top[]; /* from board.ld */
int main(void);

int32_t board_semihost(uint32_t operation, const void *parameters) {
  register uint32_t r0 __asm__("r0") = operation;
  register const void *r1 __asm__("r1") = parameters;
  __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
  return (int32_t)r0;
}

void board_write(const char *bytes, size_t length) {
  for (size_t i = 0; i < length; i++)
    board_semihost(WRITE_CHARACTER, bytes + i);
}

char *board_command_line(void) {
  static char line[512];
  uintptr_t parameters[] = {(uintptr_t)line, sizeof line};
  board_semihost(GET_COMMAND_LINE, parameters);
  return line;
}

static void stop(int status) { board_semihost(EXIT, (uint32_t[]){APPLICATION_EXIT, (uint32_t)status}); }

static void fault(void) { stop(FAULT_STATUS); }

void reset(void) {
  *(volatile uint32_t *)0xE000ED88 |= 0xFu << 20; /* turns the floating-point unit on */
  __asm__ volatile("dsb\n isb");
  for (uint8_t *byte = zeroed_start; byte < zeroed_end; byte++)
    *byte = 0;
  stop(main());
}

__attribute__((section(".vectors"), used)) static const struct {
  void *stack;
  void (*reset)(void), (*non_maskable)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};
