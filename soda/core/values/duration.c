/* Lengths of time: amounts of units, from the largest down. */
#include "grammar.h"

#ifndef SODA_NO_RESOLVE
static void add(soda_duration *duration, const soda_ratio *amount, int unit) {
  static const uint32_t SIZES[] = {1, SODA_MINUTE, SODA_HOUR, SODA_DAY, 7 * SODA_DAY, 14 * SODA_DAY, 1, 12};
  soda_ratio_add(unit >= U_MONTH ? &duration->months : &duration->seconds,
                 soda_capped_product(amount->top, SIZES[unit]), amount->bottom);
  duration->has_clock_unit |= unit < U_DAY;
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
  add(duration, &count, first_unit - colons);
  return true;
}

/* Leaves the unit in `reader->value`. */
static bool read_amount(soda_reader *reader, bool is_first, soda_ratio *amount) {
  const soda_value_word *start = reader->at;
  if (soda_read_slashed(reader, amount)) {
    soda_takes(reader, W_OF);
    soda_takes(reader, W_A);
  } else if (!soda_read_number(reader, amount)) {
    bool after_a = soda_takes(reader, W_A);
    /* "a ten minute", "another 5 minutes"; else "an hour", or the "day" of "day after tomorrow". */
    if (!(after_a && is_first && soda_read_number(reader, amount))) {
      if (!after_a && !(is_first && soda_sees(reader, W_UNIT))) return false;
      *amount = (soda_ratio){1, 1};
    }
  }
  soda_takes(reader, W_MORE);
  return soda_takes_unit(reader) || soda_back_to(reader, start);
}

bool soda_read_duration(soda_reader *reader, soda_duration *duration) {
  *duration = (soda_duration){{0, 1}, {0, 1}, false};
  if (read_stopwatch(reader, duration)) return true;
  soda_ratio amount;
  if (!read_amount(reader, true, &amount)) return false;
  for (int unit = reader->value;; unit = reader->value) {
    add(duration, &amount, unit);
    const soda_value_word *end = reader->at;
    soda_takes(reader, W_COMMA);
    bool after_and = soda_takes(reader, W_AND);
    const soda_value_word *next = reader->at;
    if (read_amount(reader, false, &amount) && reader->value < unit) continue;
    reader->at = next;
    if (after_and && (soda_read_fraction(reader, &amount) || soda_read_slashed(reader, &amount))) {
      add(duration, &amount, unit); /* "an hour and a half" */
    } else if ((unit == U_HOUR || unit == U_MINUTE) &&
               (soda_takes_digits(reader, 1, 2) || soda_read_below_hundred(reader, false)) && reader->value < 60) {
      amount = (soda_ratio){(uint64_t)reader->value, 1};
      add(duration, &amount, unit - 1); /* "1h30" */
    } else {
      reader->at = end;
    }
    return true;
  }
}
#endif
