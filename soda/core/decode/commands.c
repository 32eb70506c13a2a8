#include "commands.h"

size_t soda_find_commands(const soda_token *tokens, size_t count, size_t text_length, const soda_guard_row *scores,
                          soda_command commands[SODA_MAX_COMMANDS]) {
  size_t found = 1;
  size_t end = 0; /* of the latest command so far, without a joiner such as "and then" behind it */
  int has_word = 0;
  commands[0] = (soda_command){0, (uint16_t)text_length, 0};
  for (size_t t = 0; t < count; t++) {
    int is_word = tokens[t].role < SODA_SYMBOL;
    if (has_word && is_word && scores[t][SODA_BEGINS_COMMAND] > 0) {
      if (found == SODA_MAX_COMMANDS) return found + 1;
      commands[found - 1].end = (uint16_t)end;
      commands[found++] = (soda_command){tokens[t].start, (uint16_t)text_length, (uint16_t)t};
    } else if (scores[t][SODA_JOINS_COMMANDS] > 0) {
      continue;
    }
    has_word |= is_word;
    end = tokens[t].end;
  }
  return found;
}
