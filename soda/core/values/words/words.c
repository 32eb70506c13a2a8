#include "words.h"

#ifndef SODA_NO_RESOLVE
#include "../../text/tokens.h"
#include "reader.h"

#define MAX_FOLDED_BYTES 384
#define MAX_FOLDED_TOKENS 96
#define MAX_DIGITS 15 /* a double holds these exactly */
/* Splitting a compound may have to undo its choices. This many look-ups are far more than any real word takes. */
#define MAX_COMPOUND_TRIES 600

/* In folded text each token comes after one of these, and the last is followed by a SPACE. */
enum { TOUCH = 1, HYPHEN = 2, SPACE = ' ' };

typedef struct {
  uint8_t bytes[MAX_FOLDED_BYTES];
  soda_token tokens[MAX_FOLDED_TOKENS];
  size_t length;
} folded_text;

static bool is_break(uint8_t byte) { return byte == SPACE || byte == TOUCH || byte == HYPHEN; }

/* Whether a mark is only spelling, as in "o'clock", "Dec." and "ten-minute". `before` and `after` are the roles of
 * what touches it. */
static bool is_spelling(uint32_t mark, uint8_t before, uint8_t after) {
  /* "1'000", but not "May '27". */
  if (mark == '\'')
    return (before == SODA_DIGIT) == (after == SODA_DIGIT) && (before != SODA_SPACE || after != SODA_SPACE);
  if (mark == '.') return before == SODA_LETTER;
  return mark == '-' && before != SODA_SPACE && after != SODA_SPACE && (before == SODA_LETTER || after == SODA_LETTER);
}

/* People leave these out when they type, and speech recognizers disagree on them. */
static bool is_accent(uint32_t character) { return character >= 0x300 && character <= 0x36F; }

/* Gives false if the text does not fit, or is not UTF-8. */
static bool fold_text(const char *text, size_t cursor, size_t end, folded_text *folded) {
  size_t used = 0, count = 0;
  bool after_hyphen = false;
  soda_token before = {0, 0, SODA_SPACE}, token, after = before;
  for (bool more = soda_next_token(text, end, &cursor, &after); more; before = token) {
    token = after;
    more = soda_next_token(text, end, &cursor, &after);
    bool touches = before.role != SODA_SPACE && before.end == token.start;
    bool joins = more && token.end == after.start;
    soda_word word;
    soda_fold(text, token, &word);
    uint32_t mark = word.length == 1 ? word.characters[0] : 0;
    if (is_spelling(mark, touches ? before.role : SODA_SPACE, joins ? after.role : SODA_SPACE)) {
      after_hyphen = mark == '-';
      continue;
    }
    if (count == MAX_FOLDED_TOKENS || word.length == SODA_LONGEST_WORD) return false;
    folded->tokens[count++] = token;
    folded->bytes[used++] = after_hyphen ? HYPHEN : touches ? TOUCH : SPACE;
    after_hyphen = false;
    size_t first = used;
    for (size_t i = 0; i < word.length; i++) {
      if (used + 7 > MAX_FOLDED_BYTES) return false;
      /* A few signs fold to several words, and must still count as one token. */
      uint32_t character = word.characters[i] <= SPACE ? '_' : word.characters[i];
      if (used == first || !is_accent(character)) used += soda_utf8_write(character, folded->bytes + used);
    }
  }
  folded->bytes[used] = SPACE;
  folded->length = used;
  return cursor == end; /* the tokenizer stops at bytes that are not UTF-8 */
}

static uint64_t hash_on(uint64_t hash, uint8_t byte) { return soda_spell_on(hash, is_break(byte) ? SPACE : byte); }

size_t soda_hash_spelling(const char *text, size_t length, uint64_t *hash) {
  folded_text folded;
  if (length > SODA_MAX_TEXT_BYTES || !fold_text(text, 0, length, &folded) || !folded.length) return 0;
  *hash = SODA_SPELLING_START;
  for (size_t i = 1; i < folded.length; i++)
    *hash = hash_on(*hash, folded.bytes[i]);
  return folded.length - 1;
}

typedef struct {
  const soda_language *table;
  const uint8_t *end; /* of the folded text */
  soda_value_word *words;
  size_t count; /* may pass SODA_MAX_VALUE_WORDS, though no more are stored */
  int tries_left;
} word_finder;

static void add_word(word_finder *finder, soda_value_word word) {
  if (finder->count < SODA_MAX_VALUE_WORDS) finder->words[finder->count] = word;
  finder->count++;
}

/* Adds a word for each place among a spelling's entries. */
static void add_spelling(word_finder *finder, const soda_entry *entries, size_t count) {
  for (size_t first = 0, next; first < count; first = next) {
    next = first + 1;
    while (next < count && soda_entry_place(entries + next) == soda_entry_place(entries + first))
      next++;
    add_word(finder, (soda_value_word){.entries = entries + first, .entry_count = (uint8_t)(next - first)});
  }
}

/* Each of these three gives the end of what it matched, or NULL. */

static const uint8_t *match_digits(word_finder *finder, const uint8_t *at) {
  soda_value_word word = {0};
  for (; word.digits < MAX_DIGITS && *at >= '0' && *at <= '9'; word.digits++)
    word.number = word.number * 10 + (uint64_t)(*at++ - '0');
  if (!word.digits || !is_break(*at)) return NULL;
  add_word(finder, word);
  return at;
}

/* The longest spelling of whole tokens. */
static const uint8_t *match_tokens(word_finder *finder, const uint8_t *at) {
  const soda_entry *longest = NULL;
  const uint8_t *longest_end = NULL;
  size_t longest_count = 0, count;
  uint64_t hash = SODA_SPELLING_START;
  for (size_t length = 0; length < finder->table->longest && at < finder->end; length++) {
    hash = hash_on(hash, *at++);
    const soda_entry *found = is_break(*at) ? soda_find_spelling(finder->table, hash, &count) : NULL;
    if (found) {
      longest = found;
      longest_count = count;
      longest_end = at;
    }
  }
  add_spelling(finder, longest, longest_count);
  return longest_end;
}

/* The rest of one token as spellings that join, the longest first: "drei", "hundert", "und", "vier". */
static const uint8_t *match_compound(word_finder *finder, const uint8_t *at, size_t depth) {
  /* A token has at most SODA_LONGEST_WORD characters, and no real one is made of more parts than this. */
  enum { MAX_PARTS = 16 };
  if (is_break(*at)) return at;
  uint32_t lengths = 0; /* a bit for each length that a joining spelling has here */
  uint64_t hash = SODA_SPELLING_START;
  size_t count, length = 0, kept = finder->count;
  while (depth < MAX_PARTS && length < 31 && !is_break(at[length]) && finder->tries_left-- > 0) {
    hash = hash_on(hash, at[length++]);
    const soda_entry *found = soda_find_spelling(finder->table, hash, &count);
    if (found && soda_entry_joins(found)) lengths |= 1u << length;
  }
  for (; length; length--) {
    if (!(lengths >> length & 1)) continue;
    hash = SODA_SPELLING_START;
    for (size_t i = 0; i < length; i++)
      hash = hash_on(hash, at[i]);
    const soda_entry *found = soda_find_spelling(finder->table, hash, &count);
    add_spelling(finder, found, count);
    const uint8_t *end = match_compound(finder, at + length, depth + 1);
    if (end) return end;
    finder->count = kept;
  }
  return NULL;
}

static int digit_of(const soda_value_word *word) {
  int value = soda_word_means(word, W_CARDINAL);
  return value < 10 ? value : -1;
}

/* Makes 二〇二六 one run of digits. Two alone are left apart, since 三五 means "three to five", unless one is zero. */
static size_t join_spelled_digits(soda_value_word *words, size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count;) {
    soda_value_word joined = words[i];
    size_t run = 0;
    bool has_zero = false;
    for (; i + run < count && run < MAX_DIGITS && digit_of(words + i + run) >= 0; run++) {
      /* The 四 of 零四十 goes with its ten. */
      if (i + run + 1 < count && soda_word_is(words + i + run + 1, W_TEN)) break;
      joined.number = joined.number * 10 + (uint64_t)digit_of(words + i + run);
      joined.end = words[i + run].end;
      has_zero |= digit_of(words + i + run) == 0;
    }
    joined.digits = (uint8_t)run;
    joined.entry_count = 0;
    bool joins = run > 2 || (run == 2 && has_zero);
    words[kept++] = joins ? joined : words[i];
    i += joins ? run : 1;
  }
  return kept;
}

/* The apostrophe of "l'11 marzo" and "all'8" is spelling, unlike that of "marzo '11". */
static bool ends_elided_article(const soda_value_word *word) {
  return soda_word_is(word, W_APOSTROPHE) && (soda_word_is(word - 1, W_DAY_ARTICLE) || soda_word_is(word - 1, W_AT));
}

size_t soda_value_words(const soda_language *language, const char *text, size_t start, size_t end,
                        soda_value_word words[SODA_MAX_VALUE_WORDS]) {
  folded_text folded;
  if (end > SODA_MAX_TEXT_BYTES || !fold_text(text, start, end, &folded)) return 0;
  word_finder finder = {soda_words_of(language), folded.bytes + folded.length, words, 0, 0};
  const soda_token *token = folded.tokens;
  for (const uint8_t *at = folded.bytes; at < finder.end;) {
    uint8_t gap = *at++;
    size_t first = finder.count;
    finder.tries_left = MAX_COMPOUND_TRIES;
    const uint8_t *matched = match_digits(&finder, at);
    if (!matched) matched = match_tokens(&finder, at);
    if (!matched && language->customs & C_COMPOUNDS) matched = match_compound(&finder, at, 0);
    if (!matched || finder.count == first) {
      add_word(&finder, (soda_value_word){0});
      for (matched = at; !is_break(*matched);)
        matched++;
    }
    if (finder.count > SODA_MAX_VALUE_WORDS) return 0;
    if (first && gap == TOUCH && ends_elided_article(words + first)) finder.count = first;

    const soda_token *last = token;
    for (; at < matched; at++)
      last += is_break(*at);
    for (size_t i = first; i < finder.count; i++) {
      words[i].start = token->start;
      words[i].end = last->end;
      words[i].touches = i > first || gap != SPACE;
      words[i].after_hyphen = i == first && gap == HYPHEN;
      words[i].is_closing = token == last && token->role == SODA_CLOSING;
    }
    token = last + 1;
  }
  return language->customs & C_DIGIT_BY_DIGIT ? join_spelled_digits(words, finder.count) : finder.count;
}
#endif
