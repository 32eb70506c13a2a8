#include "span.h"

#ifndef SODA_NO_RESOLVE
#include "../model/kinds.h"

/* The most words by which a span grows at one end: "and fifty five cents". It bounds the time, too. */
#define MAX_ADDED_WORDS 6

static bool is_small_word(const soda_value_word *word) {
  return soda_word_is(word, W_FILLER) || soda_word_is(word, W_THE) || soda_word_is(word, W_AT) ||
         soda_word_is(word, W_OF) || soda_word_is(word, W_AND) || word->is_closing;
}

static bool is_unit_of_time(const soda_value_word *word) {
  return soda_word_is(word, W_UNIT) || soda_word_is(word, W_UNITS);
}

/* "at ten to seven" is one time, and "from ten to seven" are two. */
static bool is_after_at(const soda_reader *around, const soda_value_word *word) {
  return word > around->at && !soda_word_is(word - 1, W_FROM) &&
         (soda_word_is(word - 1, W_AT) || soda_word_is(word - 1, W_FOR));
}

/* Whether `word`, and the words after it up to `span`, may join the span, given that they make a value with it. Each
 * refusal is a way in which words that stand beside a value only seem to belong to it. */
static bool may_start(soda_kind kind, const soda_reader *around, const soda_value_word *word, const soda_reader *span) {
  const soda_value_word *next = word + 1;
  bool is_first = word == around->at;
  for (const soda_value_word *added = word; added < span->at; added++) {
    /* "stay 3 days from Friday", "for a week from Friday", "my spending from January" */
    bool is_from = soda_word_is(added, W_FROM) || soda_word_is(added, W_ON);
    if (is_from && added > word && is_unit_of_time(added - 1)) {
      bool is_weeks = soda_word_has(added - 1, W_UNIT, U_WEEK) || soda_word_has(added - 1, W_UNITS, U_WEEK);
      if (!is_weeks || added == next || (!is_first && soda_word_is(word - 1, W_FOR))) return false;
    }
    if (added == word && soda_word_is(added, W_ORIGIN)) return false;
  }
  /* "room - 5", "5-10", "10 minus 5" */
  if (soda_word_is(word, W_MINUS) && !soda_kind_is_temporal(kind)) {
    if (soda_word_is(word, W_DASH) && (word->touches || !next->touches)) return false;
    return is_first || !soda_word_is_number(word - 1);
  }
  if (!is_first && word->touches && word->digits && word[-1].is_closing) return false; /* a part of "1.5" or "7:30" */
  if (kind == SODA_KIND_DURATION && is_unit_of_time(word)) return false;               /* "every day 10 minutes" */
  if (is_first && soda_word_is(word, W_RELATIVE)) return true;                         /* 下周五, unlike 查一下周五 */
  /* "start in March", unlike "start of March" */
  if (soda_word_is(word, W_COMMON)) return soda_word_is(next, W_OF) && !soda_word_is(next, W_IN);
  if (!soda_word_is_number(word) || (next->touches && !word->digits) || soda_word_is(word, W_ORDINAL)) return true;
  /* "volume 1 200", "channel five ten pm", "a table for 2 tomorrow" */
  if (next->touches) return true;
  if (!soda_kind_is_temporal(kind))
    return !next->digits || soda_sees_marked_digits(&(soda_reader){next + 1, around->end, NULL, 0}, W_SLASH);
  bool is_tens = soda_word_means(word, W_CARDINAL) >= 20 && soda_word_is_number(next);
  if (soda_word_is(next, W_TO) && is_after_at(around, word)) return true;
  return is_tens || soda_word_is(next, W_MONTH) || soda_word_is(next, W_OF) || soda_word_is(next, W_PAST) ||
         is_unit_of_time(next);
}

/* Likewise for the words from `span` up to `word`. */
static bool may_end(soda_kind kind, const soda_reader *around, const soda_value_word *word, const soda_reader *span) {
  const soda_value_word *before = word - 1;
  bool ends_phrase = word + 1 == around->end || is_small_word(word + 1);
  if (word->touches && !word->after_hyphen && !soda_has_custom(around, C_POSTPOSITIONS)) return true;
  bool is_direction = soda_word_is(word, W_AGO) || soda_word_is(word, W_LATER);
  if (is_direction && is_unit_of_time(before) && soda_has_custom(around, C_POSTPOSITIONS)) return true; /* 3日前 */
  if (kind == SODA_KIND_TIME && soda_word_is_number(span->at) && soda_word_is(span->end, W_RANGE) &&
      !is_after_at(around, span->at))
    return false;
  /* "the 3rd may work", "at 7 a table", "Friday next to the door", "1 fifth avenue" */
  if ((soda_word_is(word, W_COMMON) || soda_word_is(word, W_A)) && word == span->end) return false;
  if (soda_word_is(word, W_RELATIVE) && !soda_has_custom(around, C_ADJECTIVES_FOLLOW))
    return soda_word_is(before, W_AFTER);
  if (soda_word_is(word, W_ORDINAL) && !soda_kind_is_temporal(kind)) return kind == SODA_KIND_ORDINAL;
  if (!soda_word_is_number(word) || soda_word_is(word, W_ORDINAL)) return true;
  /* "twenty five" is one number, whatever it counts, and "seven thirty" is one time. */
  if (kind == SODA_KIND_TIME && soda_word_is_number(before))
    return ends_phrase || (word->digits ? soda_word_is(word + 1, W_LEAD) : !soda_word_is(word + 1, W_COUNTED));
  if (!word->digits && !before->digits && soda_word_is_number(before) && !soda_kind_is_temporal(kind)) return true;
  /* "May 5 2027", "March of 2027" */
  if (word->digits == 4 && soda_kind_is_temporal(kind) && (before->digits || soda_word_is(before, W_OF)))
    return ends_phrase;
  /* "Friday 13 guests", "20 dollars and 5 for Bob", "tomorrow for 2", "100 200" */
  if (soda_word_is(before, W_WITH)) return ends_phrase; /* "veinte con cincuenta" */
  if (soda_word_is(before, W_AND))
    return before > around->at &&
           (soda_word_is(before - 1, W_SCALE) ? ends_phrase || !word->digits : kind == SODA_KIND_TIME && ends_phrase);
  bool is_apart = (soda_word_is(before, W_FILLER) && !soda_word_is(before, W_AT) && !soda_word_is(before, W_RANGE)) ||
                  before->digits;
  return !is_apart && (ends_phrase || soda_word_is(before, W_SCALE) || soda_word_is(before, W_POINT));
}

/* Takes words off the ends of `wide`, though none of `core`, as long as its value stays the same. */
static void trim_value(soda_kind kind, soda_reader *wide, const soda_reader *core, const soda_now *now,
                       const soda_typed_value *value) {
  soda_typed_value other;
  soda_reader shorter = *wide;
  for (shorter.end = core->end; shorter.end < wide->end; shorter.end++) {
    /* What is taken in keeps its unit: "and fifty cents", "next week". */
    if (shorter.end > core->end && (is_unit_of_time(shorter.end) || soda_word_is(shorter.end, W_SUBUNIT))) continue;
    if (soda_resolve_words(kind, &shorter, now, &other) && soda_same_values(value, &other)) break;
  }
  wide->end = shorter.end;
  for (shorter.at = core->at; shorter.at > wide->at; shorter.at--)
    if (soda_resolve_words(kind, &shorter, now, &other) && soda_same_values(value, &other)) break;
  wide->at = shorter.at;
}

/* Sets `span` to the longest words around it that have a value. If the span `is_tagged` and has none itself, any
 * neighbour that gives it one is welcome. */
static bool find_longest(soda_kind kind, const soda_reader *around, bool is_tagged, const soda_now *now,
                         soda_reader *span, soda_typed_value *value) {
  int before = 0, after = 0;
  while (before < MAX_ADDED_WORDS && span->at - before > around->at && soda_is_known(span->at - before - 1))
    before++;
  while (after < MAX_ADDED_WORDS && span->end + after < around->end && soda_is_known(span->end + after))
    after++;
  for (int added = before + after; added > 0; added--) {
    for (int left = added < before ? added : before; left >= 0 && added - left <= after; left--) {
      soda_reader wide = *span;
      wide.at -= left;
      wide.end += added - left;
      if (left && (is_small_word(wide.at) && !soda_word_is(wide.at, W_IN) && !soda_word_is(wide.at, W_FROM) &&
                   !soda_word_is(wide.at, W_UNTIL)))
        continue;
      if (left < added && is_small_word(wide.end - 1)) continue;
      bool may_join = (!left || may_start(kind, around, wide.at, span)) &&
                      (left == added || may_end(kind, around, wide.end - 1, span));
      if (!may_join && (!is_tagged || added > 1 || soda_resolve_words(kind, span, now, value))) continue;
      if (!soda_resolve_words(kind, &wide, now, value)) continue;
      *span = wide;
      return true;
    }
  }
  return false;
}

/* "5m" and "50 cents" have no value as a number, but they are not 5 and 50. */
static bool take_doubtful_unit(const soda_reader *around, soda_reader *span) {
  const soda_value_word *word = span->end;
  if (word == around->end || !soda_word_is_number(word - 1)) return false;
  bool is_scale = soda_word_is(word, W_MONEY_SCALE) && (word->touches || !soda_word_is(word, W_MEASURE));
  if (!is_scale && !soda_word_is(word, W_SUBUNIT_ALONE)) return false;
  span->end++;
  return true;
}

bool soda_widen_value(soda_kind kind, soda_reader around, const soda_now *now, soda_reader *span) {
  soda_typed_value value;
  soda_reader wide = *span;
  if (!find_longest(kind, &around, true, now, &wide, &value))
    return kind == SODA_KIND_NUMBER && take_doubtful_unit(&around, span);
  trim_value(kind, &wide, span, now, &value);
  bool is_wider = wide.at < span->at || wide.end > span->end;
  *span = wide;
  return is_wider;
}

static bool is_bare_number(soda_reader words) {
  soda_ratio number;
  if (!soda_read_number(&words, &number)) return false;
  soda_skip_fillers(&words);
  return soda_at_end(&words);
}

/* Whether `word`, at one end of `words`, leaves their value as it is: "5 people" and "level 5" are just 5. */
static bool adds_nothing(soda_kind kind, soda_reader words, const soda_value_word *word, const soda_now *now,
                         const soda_typed_value *value) {
  soda_typed_value other;
  if (soda_word_is_number(word)) return false; /* "one hundred" */
  if (word == words.at)
    words.at++;
  else if (word == words.end - 1)
    words.end--;
  else
    return false;
  return soda_resolve_words(kind, &words, now, &other) && soda_same_values(value, &other);
}

/* Whether `words` are only the number in a value such as "ten dollars", "two am" or "January first". Degrees and
 * percent do not count, since a plain number is often a setting in those. */
static bool is_in_other_value(const soda_reader *around, const soda_reader *words, const soda_now *now) {
  static const uint8_t OTHERS[] = {SODA_KIND_MONEY, SODA_KIND_QUANTITY, SODA_KIND_DURATION, SODA_KIND_TIME,
                                   SODA_KIND_DATE};
  if (words->end < around->end && soda_word_is(words->end, W_OCLOCK)) return true;
  for (size_t i = 0; i < sizeof OTHERS; i++) {
    soda_reader wide = *words;
    if (!soda_widen_value((soda_kind)OTHERS[i], *around, now, &wide)) continue;
    return !soda_has_word(&wide, W_DEGREES) && !soda_has_word(&wide, W_TEMPERATURE) && !soda_has_word(&wide, W_PERCENT);
  }
  return false;
}

bool soda_find_value(soda_kind kind, soda_reader *around, const soda_value_word *word, const soda_now *now,
                     soda_typed_value *value) {
  soda_reader core = {word, word + 1, around->language, 0}, found = core;
  if (!soda_is_known(word) || is_small_word(word)) return false;
  if (!find_longest(kind, around, false, now, &found, value) &&
      (soda_word_is(word, W_COMMON) || !soda_resolve_words(kind, &found, now, value)))
    return false;
  if (kind != SODA_KIND_NUMBER && is_bare_number(found)) return false;
  bool has_month = soda_has_word(&found, W_MONTH);
  trim_value(kind, &found, &core, now, value);
  if (kind == SODA_KIND_DATE && !has_month && is_bare_number(found)) return false; /* "for six at 8 pm" */
  /* The "March" of "March 20" adds nothing only in March. */
  if (!soda_kind_is_temporal(kind) && adds_nothing(kind, found, word, now, value)) return false;
  bool has_no_unit = kind == SODA_KIND_NUMBER || kind == SODA_KIND_ORDINAL || kind == SODA_KIND_PERCENT;
  if (has_no_unit && is_in_other_value(around, &found, now)) return false;
  *around = found;
  return true;
}
#endif
