/* Parses on a microcontroller: the model stays in flash, and there is no heap and no C library. */
#include "board.h"
#include "soda.h"

/* The Makefile names the file. */
__asm__(".section .rodata\n .balign 4\n model_start: .incbin \"" MODEL "\"\n model_end:\n .text");
extern const uint8_t model_start[], model_end[];

static uint8_t workspace[48000];

static void print(soda_string text) { board_write(text.bytes, text.length); }

static soda_string string(const char *text) {
  size_t length = 0;
  while (text[length])
    length++;
  return (soda_string){text, length};
}

int main(void) {
  soda_model model;
  soda_result result;
  soda_string text = string(board_command_line());
  soda_status status = soda_model_open(&model, model_start, (size_t)(model_end - model_start));
  if (status == SODA_OK)
    status = soda_parse(&model, text.bytes, text.length, NULL, workspace, sizeof workspace, &result);
  if (status != SODA_OK) {
    print(string(soda_status_message(status)));
    print(string("\n"));
    return 1;
  }
  print(result.intent.bytes ? result.intent : string("no intent"));
  for (size_t i = 0; i < result.slot_count; i++) {
    print(string("\n  "));
    print(result.slots[i].name);
    print(string(" = "));
    print(result.slots[i].value);
  }
  print(string("\n"));
  return 0;
}
