/* Whole numbers in words. One grammar serves "two thousand and five", "mil millones", "4 lakh" and "3万4500". */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
uint64_t soda_power_of_ten(int exponent) {
  uint64_t power = 1;
  while (exponent-- > 0)
    power = soda_capped_product(power, 10);
  return power;
}

static bool takes_within(soda_reader *reader, soda_meaning meaning, int least, int most) {
  return soda_sees(reader, meaning) && reader->value >= least && reader->value <= most && soda_takes(reader, meaning);
}

/* 十, 二十 and 二十三. */
static bool read_counted_tens(soda_reader *reader) {
  const soda_value_word *start = reader->at;
  int tens = takes_within(reader, W_CARDINAL, 1, 9) ? reader->value : 1;
  if (!soda_takes(reader, W_TEN)) return soda_back_to(reader, start);
  reader->value = 10 * tens + (takes_within(reader, W_CARDINAL, 1, 9) ? reader->value : 0);
  return true;
}

bool soda_read_below_hundred(soda_reader *reader, bool ordinal) {
  const soda_value_word *start = reader->at;
  soda_meaning last = ordinal ? W_ORDINAL : W_CARDINAL;
  if (!ordinal && read_counted_tens(reader)) return true;
  /* "twenty first", and "vigésimo primero". */
  bool has_tens = (soda_has_custom(reader, C_TENS_THEN_UNITS) && takes_within(reader, W_CARDINAL, 20, 90)) ||
                  (ordinal && takes_within(reader, W_ORDINAL, 10, 90));
  int tens = reader->value;
  if (has_tens) soda_takes(reader, W_DASH); /* "fifty - two", as tokenized text has it */
  if (has_tens && tens % 10 == 0 && takes_within(reader, last, 1, 9)) {
    reader->value += tens;
    return true;
  }
  reader->at = start;
  return takes_within(reader, last, 0, 99);
}

bool soda_read_count(soda_reader *reader) {
  return soda_takes_digits(reader, 1, 2) || soda_read_below_hundred(reader, false);
}

bool soda_takes_ordinal_suffix(soda_reader *reader) {
  /* The "a" of "3a" is a suffix, but not that of "3 a 5". */
  if (!soda_sees(reader, W_ORDINAL_SUFFIX) || (!reader->at->touches && reader->at->entry_count > 1)) return false;
  /* Nor is the full stop of "3.5". */
  return !soda_sees_marked_digits(reader, W_DOT) && soda_takes(reader, W_ORDINAL_SUFFIX);
}

bool soda_read_small_ordinal(soda_reader *reader) {
  const soda_value_word *start = reader->at;
  if (soda_read_below_hundred(reader, true)) return true;
  bool has_prefix = soda_takes(reader, W_ORDINAL_PREFIX);
  if (!soda_read_count(reader)) return soda_back_to(reader, start);
  int place = reader->value;
  if (!soda_takes_ordinal_suffix(reader) && !has_prefix) return soda_back_to(reader, start);
  reader->value = place;
  return true;
}

/* A number so far: the parts that have a scale, from the largest down, and what has come since. */
typedef struct {
  struct {
    uint64_t value, scale;
  } parts[6];
  size_t count;
  uint64_t rest;
  uint64_t room; /* the next word's value must stay below this */
} number_so_far;

/* A scale multiplies all the smaller parts before it: "two hundred and five thousand". */
static bool apply_scale(number_so_far *sum, uint64_t scale) {
  uint64_t factor = sum->rest;
  if (scale == 100 && factor >= 100) return false;
  while (sum->count && sum->parts[sum->count - 1].scale < scale)
    factor += sum->parts[--sum->count].value;
  uint64_t value = soda_capped_product(factor ? factor : 1, scale);
  if (sum->count == sizeof sum->parts / sizeof sum->parts[0]) return false;
  if (sum->count && value >= sum->parts[sum->count - 1].scale) return false;
  sum->parts[sum->count].value = value;
  sum->parts[sum->count++].scale = scale;
  sum->rest = 0;
  sum->room = scale;
  return true;
}

static bool sees_scale(soda_reader *reader) { return soda_sees(reader, W_SCALE) || soda_sees(reader, W_ORDINAL_SCALE); }

/* The digits of "2 hundred" and "two thousand 500". */
static bool read_digit_group(soda_reader *reader, bool continues, uint64_t *value) {
  soda_ratio number;
  if (!soda_read_digits(reader, &number) || number.bottom != 1) return false;
  *value = number.top;
  return continues || sees_scale(reader);
}

/* Adds what stands between two scales. On failure the reader may have moved. */
static bool add_group(soda_reader *reader, bool continues, bool wants_ordinal, number_so_far *sum, bool *is_ordinal) {
  bool is_after_scale = continues && !sum->rest;
  if (soda_sees(reader, W_WITH)) return false;
  bool has_joint = continues && (soda_takes(reader, W_AND) || (sum->room > 100 && soda_takes(reader, W_COMMA)));
  /* 一千零十二 */
  if (is_after_scale && soda_has_custom(reader, C_DIGIT_BY_DIGIT)) has_joint |= soda_takes_value(reader, W_CARDINAL, 0);
  if (has_joint && sees_scale(reader)) return reader->value == 2; /* "mil e cem" */

  const soda_value_word *start = reader->at;
  uint64_t value;
  *is_ordinal = wants_ordinal && (soda_read_below_hundred(reader, true) || soda_takes(reader, W_ORDINAL));
  if (*is_ordinal || soda_read_below_hundred(reader, false) || soda_takes(reader, W_CARDINAL))
    value = (uint64_t)reader->value;
  else if (!read_digit_group(reader, continues, &value))
    return false;
  if (value >= sum->room || (!value && (continues || sees_scale(reader)))) return false;

  bool is_last_digit = is_after_scale && !has_joint && value < 10 && start->digits < 2 && !sees_scale(reader);
  if (is_last_digit && soda_has_custom(reader, C_SHORT_LAST_DIGIT))
    value *= soda_power_of_ten(soda_word_means(start - 1, W_SCALE) - 1);
  sum->rest += value;
  sum->room = value >= 100 && !start->digits ? 100 : 0; /* "doscientos" takes more */
  return true;
}

/* Reads in one pass, and remembers the last place where the words so far were a number of the wanted sort. */
bool soda_read_spelled(soda_reader *reader, bool ordinal, uint64_t *number) {
  const soda_value_word *start = reader->at, *best = start;
  number_so_far sum = {.room = UINT64_MAX};
  if (soda_takes(reader, W_A) && !sees_scale(reader)) reader->at = start;
  for (bool after_ordinal = false, is_ordinal;; after_ordinal = is_ordinal) {
    is_ordinal = ordinal && soda_takes(reader, W_ORDINAL_SCALE);
    if (is_ordinal || soda_takes(reader, W_SCALE)) {
      if (!apply_scale(&sum, soda_power_of_ten(reader->value))) break;
    } else if (!add_group(reader, reader->at != start, ordinal, &sum, &is_ordinal)) {
      break;
    }
    if (after_ordinal && !is_ordinal) break;
    if (is_ordinal != ordinal) continue;
    best = reader->at;
    *number = sum.rest;
    for (size_t i = 0; i < sum.count; i++)
      *number += sum.parts[i].value;
  }
  reader->at = best;
  return best != start;
}
#endif
