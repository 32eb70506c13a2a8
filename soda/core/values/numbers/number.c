/* Numbers with decimals, fractions and factors. */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
static void add_decimals(soda_ratio *number, uint64_t decimals, int places) {
  uint64_t power = soda_power_of_ten(places);
  soda_ratio sum = {soda_capped_product(number->top, power), 1};
  soda_ratio_add(&sum, decimals, 1);
  *number = (soda_ratio){sum.top, soda_capped_product(number->bottom, power)};
}

/* The length of the next group of digits: after `mark`, or after a space or an apostrophe. */
static int sees_group(const soda_reader *reader, soda_meaning mark) {
  if (mark != W_NO_MARK) return soda_sees_marked_digits(reader, mark);
  return soda_at_end(reader) ? 0 : reader->at->digits;
}

/* Takes the groups of "1,250,000" and "1,25,000". Indian groups have two digits, but the last always has three. */
static void read_groups(soda_reader *reader, soda_meaning mark, soda_ratio *number) {
  bool may_be_indian = mark == W_COMMA && reader->at[-1].digits < 3;
  soda_reader ahead = *reader;
  soda_ratio grouped = *number;
  for (int digits; (digits = sees_group(&ahead, mark)) == 3 || (digits == 2 && may_be_indian);) {
    ahead.at += mark == W_NO_MARK ? 1 : 2;
    add_decimals(&grouped, ahead.at[-1].number, digits);
    if (digits == 2) continue;
    may_be_indian = false;
    number->top = grouped.top;
    reader->at = ahead.at;
  }
}

/* One mark before three digits is read by the language's custom. Any other form shows by itself which mark is which. */
bool soda_read_digits(soda_reader *reader, soda_ratio *number) {
  const soda_value_word *start = reader->at;
  bool has_decimal_comma = soda_has_custom(reader, C_DECIMAL_COMMA);
  soda_meaning decimal = has_decimal_comma ? W_COMMA : W_DOT, grouping = has_decimal_comma ? W_DOT : W_COMMA;
  *number = (soda_ratio){0, 1};
  if (soda_takes(reader, decimal)) { /* ".5" */
    if (soda_at_end(reader) || !reader->at->digits || !reader->at->touches) return soda_back_to(reader, start);
    add_decimals(number, reader->at->number, reader->at->digits);
    reader->at++;
    return true;
  }
  if (soda_at_end(reader) || !start->digits) return false;
  number->top = reader->at++->number;

  if (start->digits <= 3 && start->number >= soda_power_of_ten(start->digits - 1)) {
    if (sees_group(reader, W_NO_MARK)) {
      grouping = W_NO_MARK;
    } else if (soda_sees_marked_digits(reader, decimal) == 3) {
      soda_reader further = *reader;
      further.at += 2;
      if (soda_sees_marked_digits(&further, W_DOT) || soda_sees_marked_digits(&further, W_COMMA))
        grouping = decimal;
      else if (!has_decimal_comma && (uint32_t)reader->at[1].number % 10 == 0)
        return soda_back_to(reader, start); /* "1.500" is as likely German as padded English */
    }
    read_groups(reader, grouping, number);
  }
  bool has_groups = reader->at > start + 1;
  int places = has_groups && grouping == W_DOT ? 0 : soda_sees_marked_digits(reader, W_DOT);
  if (!places && !(has_groups && grouping == W_COMMA)) places = soda_sees_marked_digits(reader, W_COMMA);
  if (places) {
    add_decimals(number, reader->at[1].number, places);
    reader->at += 2;
  }
  return true;
}

/* The "e-3" of "2.5e-3". Its dash touches a letter, and so is a hyphen. */
static void read_exponent(soda_reader *reader, soda_ratio *number) {
  int digits = soda_sees_marked_digits(reader, W_EXPONENT);
  if (!digits || digits > 2 || reader->at->after_hyphen) return;
  uint64_t *part = reader->at[1].after_hyphen ? &number->bottom : &number->top;
  *part = soda_capped_product(*part, soda_power_of_ten((int)reader->at[1].number));
  reader->at += 2;
}

/* "point oh five", "point twenty five", "point 5", "coma doscientos diez". */
static bool read_spoken_decimals(soda_reader *reader, soda_ratio *number) {
  const soda_value_word *start = reader->at;
  if (!soda_takes(reader, W_POINT)) return false;
  uint64_t hundreds;
  if (soda_takes_digits(reader, 1, 9)) {
    add_decimals(number, (uint64_t)reader->value, start[1].digits);
  } else if (soda_sees(reader, W_CARDINAL) && reader->value >= 100) {
    if (!soda_read_spelled(reader, false, &hundreds) || hundreds > 999) return soda_back_to(reader, start);
    add_decimals(number, hundreds, 3);
  } else {
    while (soda_takes(reader, W_OH) || soda_read_below_hundred(reader, false))
      add_decimals(number, (uint64_t)reader->value, reader->value < 10 ? 1 : 2);
  }
  return reader->at > start + 1 || soda_back_to(reader, start);
}

/* "dos con cincuenta". One digit may be tenths or hundredths, and "con cincuenta céntimos" names its own unit. */
static void read_hundredths(soda_reader *reader, soda_ratio *number) {
  soda_reader next = *reader;
  if (!soda_takes(&next, W_WITH) || !soda_read_count(&next) || next.value < 10) return;
  int hundredths = next.value;
  if (!soda_at_end(&next) && !soda_sees(&next, W_CURRENCY)) return;
  add_decimals(number, (uint64_t)hundredths, 2);
  *reader = next;
}

/* A number with no fraction or factor. */
static bool read_decimal(soda_reader *reader, soda_ratio *number) {
  const soda_value_word *start = reader->at;
  *number = (soda_ratio){0, 1};
  if (!soda_read_spelled(reader, false, &number->top)) {
    if (!soda_read_digits(reader, number)) {
      *number = (soda_ratio){0, 1};
      soda_takes(reader, W_OH); /* "oh point five" */
      return read_spoken_decimals(reader, number) || soda_back_to(reader, start);
    }
    read_exponent(reader, number);
  }
  if (number->bottom == 1 && !read_spoken_decimals(reader, number)) read_hundredths(reader, number);
  return true;
}

static bool divide_by(soda_ratio *number, soda_ratio divisor) {
  *number =
      (soda_ratio){soda_capped_product(number->top, divisor.bottom), soda_capped_product(number->bottom, divisor.top)};
  return divisor.top != 0;
}

/* "half", "thirds", "twenty-fifth", "veinteavos". `top` is the numerator, or 0 if none was said. */
static bool read_denominator(soda_reader *reader, uint64_t top, uint64_t *bottom) {
  const soda_value_word *start = reader->at;
  if (soda_sees(reader, W_FRACTION)) {
    *bottom = (uint64_t)reader->value;
    /* "fifth", "twenty fifth" and "two hundredth" are ordinals. */
    bool may_be_ordinal = soda_word_is(start, W_ORDINAL) ? top >= 10 || top >= *bottom || !top
                                                         : soda_word_is(start, W_ORDINAL_SCALE) && top != 1;
    /* "a hundred thirty fifths" may be 130/5 or 100/35. */
    bool may_join = top > 100 && *bottom < 10 && soda_has_custom(reader, C_TENS_THEN_UNITS) &&
                    soda_word_means(start - 1, W_CARDINAL) % 10 <= 0;
    /* Nobody says "seven half" for 3.5. */
    if (may_be_ordinal || may_join || (top > 1 && soda_word_means(start, W_CLOCK_MINUTES) == 30)) return false;
    return soda_takes(reader, W_FRACTION);
  }
  if (top == 1 && soda_read_spelled(reader, true, bottom) && *bottom > 2) return true;
  reader->at = start;
  if (top && soda_read_spelled(reader, false, bottom) && *bottom > 2 && soda_takes(reader, W_FRACTION_SUFFIX))
    return true;
  return soda_back_to(reader, start);
}

bool soda_read_fraction(soda_reader *reader, soda_ratio *fraction) {
  const soda_value_word *start = reader->at;
  if (soda_takes(reader, W_FRACTION_SIGN)) {
    *fraction = (soda_ratio){(uint64_t)(reader->value >> 4), (uint64_t)(reader->value & 15)};
    return fraction->bottom || soda_back_to(reader, start);
  }
  soda_ratio first = {0, 1}, second;
  if (read_decimal(reader, &first)) {
    const soda_value_word *end = reader->at;
    if (soda_takes(reader, W_OVER) && read_decimal(reader, &second)) {
      *fraction = first;
      return divide_by(fraction, second) || soda_back_to(reader, start);
    }
    reader->at = end;
    if (soda_takes(reader, W_UNDER) && read_decimal(reader, fraction))
      return divide_by(fraction, first) || soda_back_to(reader, start);
    reader->at = end;
    if (first.bottom != 1 || !first.top) return soda_back_to(reader, start);
  } else {
    first.top = soda_takes(reader, W_A);
  }
  fraction->top = first.top ? first.top : 1;
  return read_denominator(reader, first.top, &fraction->bottom) || soda_back_to(reader, start);
}

bool soda_read_slashed(soda_reader *reader, soda_ratio *fraction) {
  const soda_value_word *start = reader->at;
  int digits = soda_takes_digits(reader, 1, 2) ? soda_sees_marked_digits(reader, W_SLASH) : 0;
  if (!digits || digits > 2 || start[0].number >= start[2].number) return soda_back_to(reader, start);
  *fraction = (soda_ratio){start[0].number, start[2].number};
  reader->at += 2;
  return true;
}

bool soda_read_added_fraction(soda_reader *reader, soda_ratio *fraction) {
  const soda_value_word *start = reader->at;
  soda_takes(reader, W_CLASSIFIER);
  bool is_joined = soda_takes(reader, W_AND) || soda_sees(reader, W_FRACTION_SIGN) ||
                   (soda_has_custom(reader, C_DIGIT_BY_DIGIT) && soda_sees(reader, W_FRACTION) && reader->value == 2);
  if (is_joined && soda_read_fraction(reader, fraction))
    return fraction->top < fraction->bottom || soda_back_to(reader, start);
  if (is_joined) soda_takes(reader, W_A); /* "2 and a 1/2" */
  return soda_read_slashed(reader, fraction) || soda_back_to(reader, start);
}

void soda_read_factor(soda_reader *reader, soda_ratio *number) {
  while (soda_sees(reader, W_SCALE) || soda_sees(reader, W_MULTIPLE)) {
    uint64_t factor = soda_sees(reader, W_SCALE) ? soda_power_of_ten(reader->value) : (uint64_t)reader->value;
    /* Not "a hundred hundred". Dozens are counted up to 99. */
    if (number->top >= soda_capped_product(number->bottom, factor < 100 ? 100 : factor)) return;
    number->top = soda_capped_product(number->top, factor);
    reader->at++;
  }
}

/* Adds the fraction that follows a whole number. After millions it is a fraction of a million. */
static bool add_fraction(soda_reader *reader, soda_ratio *number) {
  int scale = soda_word_means(reader->at - 1, W_SCALE);
  soda_ratio fraction;
  if (!soda_read_added_fraction(reader, &fraction)) return false;
  if (scale > 2 && soda_sees(reader, W_SCALE)) { /* "a billion and a half million" */
    if (reader->value >= scale) return false;
    scale = soda_word_means(reader->at++, W_SCALE);
  } else if (scale == 3 || (scale > 3 && soda_has_custom(reader, C_DIGIT_BY_DIGIT))) {
    return false; /* "a thousand and a half" may be 1500 or 1000.5 */
  }
  soda_ratio_add(number, soda_capped_product(fraction.top, scale > 2 ? soda_power_of_ten(scale) : 1), fraction.bottom);
  return true;
}

/* A whole number and a fraction. In "a hundred and three quarters" the whole number ends before `longest`, where
 * it could. */
static bool read_mixed(soda_reader *reader, const soda_value_word *longest, soda_ratio *number) {
  soda_reader whole = *reader;
  for (const soda_value_word *cut = longest; cut > reader->at; cut--) {
    if (cut < longest && !soda_word_is(cut, W_AND)) continue;
    whole.at = reader->at;
    whole.end = cut;
    if (!read_decimal(&whole, number) || !soda_at_end(&whole) || number->bottom != 1) continue;
    whole.end = reader->end;
    if (!add_fraction(&whole, number)) continue;
    reader->at = whole.at;
    return true;
  }
  return false;
}

/* Whether the decimal from `start` up to `after` cannot be a part of a fraction. That is so of most numbers, and spares
 * reading them twice more. */
static bool stands_alone(const soda_value_word *start, soda_reader *after) {
  for (const soda_value_word *word = start; word < after->at; word++)
    if (soda_word_is(word, W_AND) || soda_word_is(word, W_FRACTION_SIGN)) return false;
  return soda_at_end(after) || (after->at->entry_count == 1 && (soda_sees(after, W_UNIT) || soda_sees(after, W_UNITS)));
}

bool soda_read_number(soda_reader *reader, soda_ratio *number) {
  const soda_value_word *start = reader->at;
  soda_reader after = *reader;
  bool has_decimal = read_decimal(&after, number);
  bool is_alone = has_decimal && stands_alone(start, &after);
  soda_ratio decimal = *number;
  if (soda_takes(reader, W_COUPLE)) {
    *number = (soda_ratio){2, 1};
  } else if (has_decimal && !is_alone && read_mixed(reader, after.at, number)) {
    /* "two and a half million" has its factor still to come. */
  } else if (!is_alone && soda_read_fraction(reader, number)) {
    /* "three quarters of an hour", "un quart d'heure" */
    const soda_value_word *end = reader->at;
    soda_takes(reader, W_OF);
    soda_takes_one(reader);
    if (soda_at_end(reader)) reader->at = end;
  } else if (has_decimal) {
    reader->at = after.at;
    *number = decimal;
  } else {
    soda_takes(reader, W_A);
    if (!soda_sees(reader, W_MULTIPLE)) return soda_back_to(reader, start);
    *number = (soda_ratio){1, 1};
  }
  soda_read_factor(reader, number);
  return true;
}
#endif
