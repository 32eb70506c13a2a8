#include "tokens.h"

#include "../base/compiler.h"

int soda_is_utf8(const char *text, size_t length) {
  uint32_t character;
  for (size_t at = 0, size; at < length; at += size) {
    size = (uint8_t)text[at] < 0x80 ? 1 : soda_utf8_read((const uint8_t *)text + at, length - at, &character);
    if (!size) return 0;
  }
  return 1;
}

/* Letters and digits each come in runs, and a mark stays with whatever is before it. */
static int continues_token(soda_role role, const soda_token *token) {
  int comes_in_runs = role == SODA_LETTER || role == SODA_DIGIT;
  return role == SODA_MARK || (comes_in_runs && role == token->role);
}

int soda_next_token(const char *text, size_t length, size_t *cursor, soda_token *token) {
  int found = 0;
  for (size_t size; *cursor < length; *cursor += size) {
    uint32_t character = (uint8_t)text[*cursor];
    size = character < 0x80 ? 1 : soda_utf8_read((const uint8_t *)text + *cursor, length - *cursor, &character);
    if (!size) break;
    soda_role role = soda_character_role(character);
    if (role == SODA_INVISIBLE || (!found && role == SODA_SPACE)) continue;
    if (!found) {
      token->start = (uint16_t)*cursor;
      token->role = (uint8_t)(role == SODA_MARK ? SODA_SYMBOL : role);
      found = 1;
    } else if (!continues_token(role, token)) {
      break;
    }
    token->end = (uint16_t)(*cursor + size);
  }
  return found;
}

SODA_BEGIN_SMALL

static int is_ascii_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

/* Whether the text from `start` to `end` is like "p.m.", whose last full stop belongs to it. */
static int is_initialism(const char *text, size_t start, size_t end) {
  const char *c = text + start;
  return end - start == 4 && is_ascii_letter(c[0]) && c[1] == '.' && is_ascii_letter(c[2]) && c[3] == '.';
}

soda_status soda_tokenize(const char *text, size_t length, soda_token *tokens, size_t capacity, size_t *count) {
  *count = 0;
  if (length > SODA_MAX_TEXT_BYTES) return SODA_TEXT_TOO_LONG;
  if (!soda_is_utf8(text, length)) return SODA_INVALID_TEXT;

  size_t seen = 0;
  size_t kept = 0; /* all but the punctuation that closes the sentence */
  size_t cursor = 0;
  uint16_t starts[4] = {0}; /* of the last four tokens, in a ring */
  int has_word = 0;
  for (soda_token token; soda_next_token(text, length, &cursor, &token);) {
    if (seen < capacity) tokens[seen] = token;
    starts[seen % 4] = token.start;
    seen++;
    has_word |= token.role != SODA_SYMBOL && token.role != SODA_CLOSING;
    int may_close = token.role == SODA_CLOSING && !(seen >= 4 && is_initialism(text, starts[seen % 4], token.end));
    if (!may_close) kept = seen;
  }
  if (!has_word) return SODA_OK;
  if (kept > SODA_MAX_TOKENS) return SODA_TOO_MANY_TOKENS;
  *count = kept;
  return SODA_OK;
}

/* Unicode's canonical order, so that marks typed in either order give one word. */
SODA_APART void order_marks(soda_word *word) {
  uint32_t *characters = word->characters;
  for (size_t i = 1; i < word->length; i++) {
    uint32_t mark = characters[i];
    uint32_t order = soda_combining_class(mark);
    size_t place = i;
    for (; order && place && order < soda_combining_class(characters[place - 1]); place--)
      characters[place] = characters[place - 1];
    characters[place] = mark;
  }
}

SODA_END_SMALL

void soda_fold(const char *text, soda_token token, soda_word *word) {
  int ascii = 1;
  word->length = 0;
  for (size_t at = token.start; at < token.end && word->length < SODA_LONGEST_WORD;) {
    uint32_t character = (uint8_t)text[at];
    if (character < 0x80) {
      word->characters[word->length++] = character >= 'A' && character <= 'Z' ? character + 32 : character;
      at++;
      continue;
    }
    ascii = 0;
    at += soda_utf8_read((const uint8_t *)text + at, token.end - at, &character);
    if (soda_character_role(character) == SODA_INVISIBLE) continue;
    uint32_t folded[SODA_FOLD_CAPACITY];
    size_t count = soda_fold_character(character, folded);
    for (size_t i = 0; i < count && word->length < SODA_LONGEST_WORD; i++) {
      /* Turkish capital dotted I folds to i and U+0307, the combining dot above. */
      int dot_of_capital_i = folded[i] == 0x307 && word->length && word->characters[word->length - 1] == 'i';
      if (!dot_of_capital_i) word->characters[word->length++] = folded[i];
    }
  }
  if (!ascii) order_marks(word);
}
