/* Cuts a sentence into its commands, by the guard's scores. */
#ifndef SODA_COMMANDS_H
#define SODA_COMMANDS_H

#include "../model/guard.h"
#include "../text/tokens.h"

typedef struct {
  uint16_t start, end; /* bytes of the whole text */
  uint16_t first;      /* its first token, among those of the whole text */
} soda_command;

/* Gives their number, at least 1. If that is over SODA_MAX_COMMANDS, only so many are filled in. Each has a word. */
size_t soda_find_commands(const soda_token *tokens, size_t count, size_t text_length, const soda_guard_row *scores,
                          soda_command commands[SODA_MAX_COMMANDS]);

#endif
