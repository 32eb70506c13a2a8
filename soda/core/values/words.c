#include "words.h"

#ifndef SODA_NO_RESOLVE
#include "../text/tokens.h"

/* One string and one array of numbers, so that the table needs no relocations and stays in flash. */
static const char SPELLINGS[] =
#define WORDS(meaning, value, spellings) spellings
#include "english.h"
#undef WORDS
    "|";

static const struct {
  uint8_t meaning, length;
  uint16_t value;
} ROWS[] = {
#define WORDS(meaning, value, spellings) {meaning, sizeof(spellings) - 1, value},
#include "english.h"
#undef WORDS
};

#define ROW_COUNT (sizeof ROWS / sizeof ROWS[0])
_Static_assert(ROW_COUNT < 256, "a word holds its rows in bytes");

#define MAX_FOLDED_BYTES 320
#define MAX_DIGITS 15 /* a double holds these exactly */

/* In folded text each token comes after one of these two, and the last is followed by a SPACE. */
enum { TOUCH = 1, SPACE = ' ' };

static bool is_break(uint8_t byte) { return byte == SPACE || byte == TOUCH; }

/* Whether a token is only spelling, as in "o'clock", "Dec." and "ten-minute". `before` and `after` are the roles of
 * what touches it. */
static bool is_spelling(const soda_word *word, uint8_t before, uint8_t after) {
  uint32_t mark = word->length == 1 ? word->characters[0] : 0;
  if (mark == '\'') return (before == SODA_DIGIT) == (after == SODA_DIGIT); /* "1'000", but not "May '27" */
  if (mark == '.') return before == SODA_LETTER;
  return mark == '-' && before != SODA_SPACE && after != SODA_SPACE && (before == SODA_LETTER || after == SODA_LETTER);
}

/* Gives the length without closing punctuation, or 0 if it does not fit. */
static size_t fold_text(const char *text, size_t length, uint8_t folded[MAX_FOLDED_BYTES]) {
  size_t cursor = 0, used = 0, kept = 0;
  soda_token before = {0, 0, SODA_SPACE}, token, after = before;
  for (bool more = soda_next_token(text, length, &cursor, &after); more; before = token) {
    token = after;
    more = soda_next_token(text, length, &cursor, &after);
    bool touches = before.role != SODA_SPACE && before.end == token.start;
    bool joins = more && token.end == after.start;
    soda_word word;
    soda_fold(text, token, &word);
    if (is_spelling(&word, touches ? before.role : SODA_SPACE, joins ? after.role : SODA_SPACE)) continue;
    for (size_t i = 0; i < word.length; i++) {
      if (used + 6 > MAX_FOLDED_BYTES) return 0;
      if (!i) folded[used++] = touches ? TOUCH : SPACE;
      used += soda_utf8_write(word.characters[i], folded + used);
    }
    if (token.role != SODA_CLOSING) kept = used;
  }
  folded[kept] = SPACE;
  return cursor == length ? kept : 0; /* the tokenizer stops at bytes that are not UTF-8 */
}

static size_t match_digits(const uint8_t *text, soda_value_word *word) {
  size_t length = 0;
  for (; length < MAX_DIGITS && text[length] >= '0' && text[length] <= '9'; length++)
    word->number = word->number * 10 + (uint64_t)(text[length] - '0');
  word->digits = (uint8_t)(is_break(text[length]) ? length : 0);
  return word->digits;
}

static size_t match_spelling(const uint8_t *text, size_t length, const uint8_t *spelling) {
  size_t i = 0;
  for (; spelling[i] != '|'; i++)
    if (i == length || spelling[i] != (text[i] == TOUCH ? SPACE : text[i])) return 0;
  return is_break(text[i]) ? i : 0;
}

static size_t match_table(const uint8_t *text, size_t length, soda_value_word *word) {
  const uint8_t *spellings = (const uint8_t *)SPELLINGS;
  size_t longest = 0, found = 0, row = 0, row_end = 0;
  for (size_t at = 0; at < sizeof SPELLINGS - 2; at++) {
    if ((spellings[at] ^ '|') | (spellings[at + 1] ^ text[0])) continue;
    size_t matched = match_spelling(text, length, spellings + at + 1);
    if (!matched || matched < longest) continue;
    if (matched > longest) {
      while (found)
        word->entries[--found] = 0;
      longest = matched;
    }
    while (row_end <= at)
      row_end += ROWS[row++].length;
    if (found < SODA_MAX_MEANINGS) word->entries[found++] = (uint8_t)row;
  }
  return longest;
}

size_t soda_value_words(const char *text, size_t length, soda_value_word words[SODA_MAX_VALUE_WORDS]) {
  uint8_t folded[MAX_FOLDED_BYTES];
  size_t count = 0, end = length <= SODA_MAX_TEXT_BYTES ? fold_text(text, length, folded) : 0;
  for (size_t at = 0; at < end; count++) {
    if (count == SODA_MAX_VALUE_WORDS) return 0;
    words[count] = (soda_value_word){.touches = folded[at++] == TOUCH};
    size_t matched = match_digits(folded + at, &words[count]);
    if (!matched) matched = match_table(folded + at, end - at, &words[count]);
    if (!matched) return 0;
    at += matched;
  }
  return count;
}

int soda_word_means(const soda_value_word *word, soda_meaning meaning) {
  for (size_t i = 0; i < SODA_MAX_MEANINGS && word->entries[i]; i++)
    if (ROWS[word->entries[i] - 1].meaning == meaning) return ROWS[word->entries[i] - 1].value;
  return -1;
}

bool soda_sees(soda_reader *reader, soda_meaning meaning) {
  int value = soda_at_end(reader) ? -1 : soda_word_means(reader->at, meaning);
  if (value >= 0) reader->value = value;
  return value >= 0;
}

bool soda_takes(soda_reader *reader, soda_meaning meaning) {
  if (!soda_sees(reader, meaning)) return false;
  reader->at++;
  return true;
}

bool soda_takes_value(soda_reader *reader, soda_meaning meaning, int value) {
  return soda_sees(reader, meaning) && reader->value == value && soda_takes(reader, meaning);
}

bool soda_takes_unit(soda_reader *reader) { return soda_takes(reader, W_UNIT) || soda_takes(reader, W_UNITS); }

bool soda_takes_digits(soda_reader *reader, int least, int most) {
  if (soda_at_end(reader) || reader->at->digits < least || reader->at->digits > most) return false;
  reader->value = (int)reader->at++->number;
  return true;
}

int soda_sees_marked_digits(const soda_reader *reader, soda_meaning mark) {
  const soda_value_word *at = reader->at;
  return reader->end - at >= 2 && at[0].touches && at[1].touches && soda_word_means(at, mark) >= 0 ? at[1].digits : 0;
}
#endif
