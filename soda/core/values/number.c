/* Numbers in words, in digits, and in both. */
#include "grammar.h"

#ifndef SODA_NO_RESOLVE
static uint64_t power_of_ten(int exponent) {
  uint64_t power = 1;
  while (exponent--)
    power = soda_capped_product(power, 10);
  return power;
}

bool soda_read_below_hundred(soda_reader *reader, bool ordinal) {
  const soda_value_word *start = reader->at;
  soda_meaning last = ordinal ? W_ORDINAL : W_CARDINAL;
  if (soda_takes(reader, W_CARDINAL) && reader->value >= 20) {
    int tens = reader->value;
    if (soda_takes(reader, last) && reader->value >= 1 && reader->value <= 9) {
      reader->value += tens;
      return true;
    }
  }
  reader->at = start;
  return soda_takes(reader, last);
}

/* The digits of "2 hundred" and "two thousand 500". `group` is what they would add to. */
static bool read_digit_group(soda_reader *reader, bool continues, uint64_t group) {
  const soda_value_word *start = reader->at;
  if (!soda_takes_digits(reader, 1, group ? 2 : 3)) return false;
  soda_reader next = *reader;
  return continues || soda_sees(&next, W_SCALE) || soda_sees(&next, W_ORDINAL_SCALE) || soda_back_to(reader, start);
}

/* Reads in one pass, and remembers the last place where the words so far were a number of the wanted sort. */
bool soda_read_spelled(soda_reader *reader, bool ordinal, uint64_t *number) {
  const soda_value_word *start = reader->at, *best = start;
  uint64_t total = 0, group = 0, ceiling = UINT64_MAX; /* what follows "thousand" must stay below a thousand */
  bool after_small = false;
  if (soda_takes(reader, W_A) || soda_sees(reader, W_SCALE) || soda_sees(reader, W_ORDINAL_SCALE)) {
    group = 1;
    after_small = true;
  }
  for (bool is_ordinal = false; !is_ordinal;) {
    if ((is_ordinal = ordinal && soda_takes(reader, W_ORDINAL_SCALE)) || soda_takes(reader, W_SCALE)) {
      uint64_t scale = power_of_ten(reader->value);
      if (!group || (scale == 100 && group >= 100) || (group *= scale) >= ceiling) break;
      if (scale > 100) {
        total += group;
        group = 0;
        ceiling = scale;
      }
      after_small = false;
    } else {
      if (after_small) break;
      bool continues = reader->at != start;
      if (continues && !soda_takes(reader, W_AND) && !group) soda_takes(reader, W_COMMA);
      is_ordinal = ordinal && soda_read_below_hundred(reader, true);
      if (!is_ordinal && !soda_read_below_hundred(reader, false) && !read_digit_group(reader, continues, group)) break;
      if (continues && !reader->value) break;
      group += (uint64_t)reader->value;
      after_small = true;
    }
    if (is_ordinal == ordinal) {
      best = reader->at;
      *number = total + group;
    }
  }
  reader->at = best;
  return best != start;
}

bool soda_read_fraction(soda_reader *reader, soda_ratio *fraction) {
  const soda_value_word *start = reader->at;
  if (soda_takes(reader, W_FRACTION_SIGN)) {
    *fraction = (soda_ratio){(uint64_t)(reader->value >> 4), (uint64_t)(reader->value & 15)};
    return true;
  }
  int top = 1;
  if (soda_takes(reader, W_CARDINAL) || soda_takes_digits(reader, 1, 1))
    top = reader->value;
  else if (!soda_takes(reader, W_A) && soda_sees(reader, W_ORDINAL))
    return false;
  /* "twenty fifth" is not twenty fifths. */
  if (!soda_takes(reader, W_FRACTION) || top >= reader->value) return soda_back_to(reader, start);
  *fraction = (soda_ratio){(uint64_t)top, (uint64_t)reader->value};
  return true;
}

bool soda_read_slashed(soda_reader *reader, soda_ratio *fraction) {
  const soda_value_word *start = reader->at;
  if (!soda_takes_digits(reader, 1, 1) || soda_sees_marked_digits(reader, W_SLASH) != 1 ||
      start[0].number >= start[2].number)
    return soda_back_to(reader, start);
  *fraction = (soda_ratio){start[0].number, start[2].number};
  reader->at += 2;
  return true;
}

static void add_decimals(soda_ratio *number, uint64_t decimals, int places) {
  uint64_t power = power_of_ten(places);
  soda_ratio sum = {soda_capped_product(number->top, power), 1};
  soda_ratio_add(&sum, decimals, 1);
  *number = (soda_ratio){sum.top, soda_capped_product(number->bottom, power)};
}

/* The length of the next group of digits: after `mark`, or after a space or an apostrophe. */
static int sees_group(const soda_reader *reader, soda_meaning mark) {
  if (mark != W_NO_MARK) return soda_sees_marked_digits(reader, mark);
  return soda_at_end(reader) ? 0 : reader->at->digits;
}

/* "1,250.50", "1.250,50", "1 250,5", "1,25,000", "21,5", ".5". A comma before three digits groups them. */
static bool read_digits(soda_reader *reader, soda_ratio *number) {
  const soda_value_word *start = reader->at;
  *number = (soda_ratio){0, 1};
  if (soda_takes(reader, W_DOT)) {
    if (soda_at_end(reader) || !reader->at->digits || !reader->at->touches) return soda_back_to(reader, start);
    add_decimals(number, reader->at->number, reader->at->digits);
    reader->at++;
    return true;
  }
  if (soda_at_end(reader) || !start->digits) return false;
  number->top = reader->at++->number;

  bool may_group = start->digits <= 3 && start->number >= power_of_ten(start->digits - 1);
  soda_meaning grouping = sees_group(reader, W_NO_MARK) ? W_NO_MARK : W_COMMA;
  if (may_group && soda_sees_marked_digits(reader, W_DOT) == 3) {
    soda_reader further = {reader->at + 2, reader->end, 0};
    if (soda_sees_marked_digits(&further, W_DOT) || soda_sees_marked_digits(&further, W_COMMA))
      grouping = W_DOT;
    else if ((uint32_t)reader->at[1].number % 10 == 0)
      return soda_back_to(reader, start); /* "1.500" is as likely German as padded English */
  }
  /* Indian groups have two digits, but the last always has three. */
  soda_reader ahead = *reader;
  soda_ratio grouped = *number;
  for (int digits, widest = 2; may_group && (digits = sees_group(&ahead, grouping)) >= widest && digits <= 3;) {
    if (digits == 2 && (grouping != W_COMMA || start->digits == 3)) break;
    ahead.at += grouping == W_NO_MARK ? 1 : 2;
    add_decimals(&grouped, ahead.at[-1].number, digits);
    if ((widest = digits) == 3) {
      number->top = grouped.top;
      reader->at = ahead.at;
    }
  }
  int places = soda_sees_marked_digits(reader, grouping == W_DOT ? W_COMMA : W_DOT);
  if (!places && (reader->at == start + 1 || grouping == W_NO_MARK)) places = soda_sees_marked_digits(reader, W_COMMA);
  if (places) {
    add_decimals(number, reader->at[1].number, places);
    reader->at += 2;
  }
  return true;
}

/* "point oh five", "point twenty five", "point 5". */
static bool read_spoken_decimals(soda_reader *reader, soda_ratio *number) {
  const soda_value_word *start = reader->at;
  if (!soda_takes(reader, W_POINT)) return false;
  if (soda_takes_digits(reader, 1, 9)) {
    add_decimals(number, (uint64_t)reader->value, start[1].digits);
    return true;
  }
  while (soda_takes(reader, W_OH) || soda_read_below_hundred(reader, false))
    add_decimals(number, (uint64_t)reader->value, reader->value < 10 ? 1 : 2);
  return reader->at > start + 1 || soda_back_to(reader, start);
}

/* "and a half" or "1/2" after a whole number. */
static void read_added_fraction(soda_reader *reader, soda_ratio *number) {
  const soda_value_word *start = reader->at;
  soda_ratio fraction;
  bool is_said = soda_takes(reader, W_AND) || soda_sees(reader, W_FRACTION_SIGN);
  if ((is_said && soda_read_fraction(reader, &fraction)) || soda_read_slashed(reader, &fraction))
    soda_ratio_add(number, fraction.top, fraction.bottom);
  else
    reader->at = start;
}

/* The scale of "1.5 million", "half a million", "two dozen" and "5k". */
static void read_factor(soda_reader *reader, soda_ratio *number) {
  while (soda_sees(reader, W_SCALE) || soda_sees(reader, W_MULTIPLE)) {
    uint64_t factor = soda_sees(reader, W_SCALE) ? power_of_ten(reader->value) : (uint64_t)reader->value;
    if (number->top >= soda_capped_product(number->bottom, factor)) return; /* "a hundred hundred" */
    number->top = soda_capped_product(number->top, factor);
    reader->at++;
  }
}

bool soda_read_number(soda_reader *reader, soda_ratio *number) {
  const soda_value_word *start = reader->at;
  *number = (soda_ratio){0, 1};
  if (soda_read_fraction(reader, number)) {
    const soda_value_word *end = reader->at;
    soda_takes(reader, W_OF);
    if (!soda_takes(reader, W_A) || soda_at_end(reader)) reader->at = end;
  } else if (soda_takes(reader, W_COUPLE)) {
    *number = (soda_ratio){2, 1};
  } else if (soda_read_spelled(reader, false, &number->top) || read_digits(reader, number)) {
    /* "a million and a half" is not 1,000,000.5. */
    bool takes_fraction = number->bottom == 1 && soda_word_means(reader->at - 1, W_SCALE) < 0;
    if (number->bottom == 1 && !read_spoken_decimals(reader, number) && takes_fraction)
      read_added_fraction(reader, number);
  } else {
    soda_takes(reader, W_OH); /* "oh point five" */
    if (!read_spoken_decimals(reader, number)) {
      reader->at = start;
      soda_takes(reader, W_A);
      if (!soda_sees(reader, W_MULTIPLE)) return soda_back_to(reader, start);
      number->top = 1;
    }
  }
  read_factor(reader, number);
  return true;
}
#endif
