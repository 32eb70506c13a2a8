/* Lengths of time: amounts of units, from the largest down. */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
static void add_units(soda_duration *duration, const soda_ratio *amount, int unit) {
  /* In seconds, and from U_MONTH on in months. */
  static const uint32_t SIZES[] = {1, SODA_MINUTE, SODA_HOUR, SODA_DAY, 7 * SODA_DAY, 14 * SODA_DAY, 1, 3, 6, 12, 120};
  soda_ratio_add(unit >= U_MONTH ? &duration->months : &duration->seconds,
                 soda_capped_product(amount->top, SIZES[unit]), amount->bottom);
  duration->smallest_unit = unit;
}

/* "1:30:00" and "2:30 minutes". With one colon and no unit it could be hours or minutes. */
static bool read_stopwatch(soda_reader *reader, soda_duration *duration) {
  const soda_value_word *start = reader->at;
  if (!soda_takes_digits(reader, 1, 3)) return false;
  soda_ratio count = {start->number, 1};
  int colons = 0;
  for (; colons < 2 && soda_sees_marked_digits(reader, W_COLON) == 2 && reader->at[1].number < 60; colons++) {
    count.top = count.top * 60 + reader->at[1].number;
    reader->at += 2;
  }
  int first_unit = soda_takes_unit(reader) ? reader->value : colons == 2 ? U_HOUR : U_SECOND;
  if (!colons || first_unit > U_HOUR || first_unit < colons) return soda_back_to(reader, start);
  add_units(duration, &count, first_unit - colons);
  return true;
}

/* What follows a number. Leaves the unit in `reader->value`. On failure the reader may have moved. */
static bool takes_counted_unit(soda_reader *reader) {
  /* 5月 is May, and 2020年 a year of the calendar. */
  if (soda_sees(reader, W_MONTH_MARK) || (soda_sees(reader, W_YEAR_MARK) && reader->at[-1].digits == 4)) return false;
  soda_takes(reader, W_CLASSIFIER);
  soda_takes(reader, W_MORE);
  return soda_takes_unit(reader);
}

/* A number and its unit, which it leaves in `reader->value`. */
static bool read_units(soda_reader *reader, bool is_first, soda_ratio *amount) {
  const soda_value_word *start = reader->at;
  if (soda_read_slashed(reader, amount)) {
    soda_takes(reader, W_OF);
    soda_takes(reader, W_A);
    return takes_counted_unit(reader) || soda_back_to(reader, start);
  }
  if (soda_read_number(reader, amount) && takes_counted_unit(reader)) return true;
  reader->at = start;
  *amount = (soda_ratio){1, 1};
  /* The "quarters" of "three quarters" may be the unit. */
  if (soda_read_count(reader)) {
    amount->top = (uint64_t)reader->value;
    if (takes_counted_unit(reader)) return true;
  }
  reader->at = start;
  /* "an hour", "a ten minute", "another 5 minutes", "eine Dreiviertelstunde". */
  bool is_article = soda_sees(reader, W_A);
  if (!soda_takes_one(reader)) return false;
  bool may_have_number = is_first && (is_article || soda_has_custom(reader, C_COMPOUNDS));
  if (!may_have_number || !soda_read_number(reader, amount)) *amount = (soda_ratio){1, 1};
  return takes_counted_unit(reader) || soda_back_to(reader, start);
}

bool soda_read_duration(soda_reader *reader, soda_duration *duration) {
  *duration = (soda_duration){{0, 1}, {0, 1}, U_SECOND, true};
  if (read_stopwatch(reader, duration)) return true;
  soda_ratio amount;
  if (!read_units(reader, true, &amount)) {
    /* The "day" of "day after tomorrow", and "hora y media". */
    if (!soda_takes(reader, W_UNIT)) return false;
    amount = (soda_ratio){1, 1};
    duration->has_number = false;
  }
  for (int unit = reader->value;; unit = reader->value) {
    add_units(duration, &amount, unit);
    const soda_value_word *end = reader->at;
    soda_takes(reader, W_COMMA);
    soda_takes(reader, W_AND);
    const soda_value_word *next = reader->at;
    if (read_units(reader, false, &amount) && reader->value < unit) continue;
    reader->at = end;
    if (soda_read_added_fraction(reader, &amount)) { /* "an hour and a half" */
      add_units(duration, &amount, unit);
      duration->has_number = true;
      return true;
    }
    reader->at = next;
    if ((unit == U_HOUR || unit == U_MINUTE) && soda_read_count(reader) && reader->value < 60) { /* "1h30" */
      amount = (soda_ratio){(uint64_t)reader->value, 1};
      add_units(duration, &amount, unit - 1);
    } else {
      reader->at = end;
    }
    return true;
  }
}
#endif
