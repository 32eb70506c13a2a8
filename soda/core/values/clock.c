/* Times of day. */
#include "grammar.h"

#ifndef SODA_NO_RESOLVE
#define HALF_DAY (12 * SODA_HOUR)

static bool read_count(soda_reader *reader) {
  return soda_takes_digits(reader, 1, 2) || soda_read_below_hundred(reader, false);
}

/* The minutes of "quarter past", "ten to" and "half seven"; negative before the hour. */
static bool read_minutes_before_hour(soda_reader *reader, int *minutes, bool *could_be_range) {
  const soda_value_word *start = reader->at;
  bool is_bare = false;
  soda_takes(reader, W_A);
  if (soda_takes_value(reader, W_FRACTION, 2)) {
    soda_takes(reader, W_PAST);
    *minutes = 30;
    return true;
  }
  if (!soda_sees(reader, W_ORDINAL) && soda_takes_value(reader, W_FRACTION, 4)) {
    *minutes = 15;
  } else {
    if (!read_count(reader) || reader->value < 1 || reader->value > 59) return soda_back_to(reader, start);
    *minutes = reader->value;
    is_bare = !soda_takes_value(reader, W_UNIT, U_MINUTE) && !soda_takes_value(reader, W_UNITS, U_MINUTE);
  }
  if (soda_takes(reader, W_PAST)) return true;
  /* "two to four" is a range. */
  if (!soda_takes(reader, W_TO) || (is_bare && *minutes % 5)) return soda_back_to(reader, start);
  *could_be_range = is_bare;
  *minutes = -*minutes;
  return true;
}

/* The minutes of "seven thirty", "seven oh five", "7 30" and "seven hundred and thirty". */
static bool read_spoken_minutes(soda_reader *reader, int *minutes) {
  const soda_value_word *start = reader->at;
  if (soda_takes_value(reader, W_SCALE, 2)) {
    bool after_and = soda_takes(reader, W_AND);
    *minutes = soda_read_below_hundred(reader, false) ? reader->value : 0;
    return *minutes || !after_and || soda_back_to(reader, start);
  }
  bool found = soda_takes(reader, W_OH)
                   ? soda_takes(reader, W_OH) || (read_count(reader) && reader->value < 10)
                   : soda_takes_digits(reader, 2, 2) || (soda_read_below_hundred(reader, false) && reader->value >= 10);
  if (found) *minutes = reader->value;
  return found || soda_back_to(reader, start);
}

static bool takes_field(soda_reader *reader, soda_meaning mark, int *field) {
  if (soda_sees_marked_digits(reader, mark) != 2) return false;
  *field = (int)reader->at[1].number;
  reader->at += 2;
  return true;
}

/* The hour, and unless `hour_only` what follows it. On failure the reader may have moved. */
static bool read_face(soda_reader *reader, bool hour_only, soda_clock *clock) {
  const soda_value_word *start = reader->at;
  int hour, minute = 0, second = 0;
  bool is_24_hour = false, has_minutes = false;
  if (!hour_only && soda_takes_digits(reader, 3, 4)) {
    hour = reader->value / 100;
    minute = reader->value % 100;
    has_minutes = true;
    is_24_hour = start->digits == 4 && hour < 10;
  } else {
    is_24_hour = soda_takes(reader, W_OH); /* "oh seven hundred" */
    if (is_24_hour && !(soda_sees(reader, W_CARDINAL) && reader->value < 10)) reader->at = start;
    if (!read_count(reader)) return false;
    hour = reader->value;
    is_24_hour |= start->digits == 2 && hour < 10;
    if (!hour_only && (takes_field(reader, W_COLON, &minute) || takes_field(reader, W_DOT, &minute))) {
      is_24_hour |= takes_field(reader, W_COLON, &second);
      has_minutes = true;
      clock->is_only_count = false;
    } else if (!hour_only) {
      has_minutes = read_spoken_minutes(reader, &minute);
    }
  }
  if (has_minutes && soda_takes_value(reader, W_UNITS, U_HOUR)) is_24_hour = true; /* "0700 hours" */
  if (hour > 24 || minute > 59 || second > 59 || (hour == 24 && minute + second)) return false;
  clock->seconds = hour * SODA_HOUR + minute * SODA_MINUTE + second;
  clock->is_open = hour >= 1 && hour <= 12 && !is_24_hour;
  return true;
}

/* Settles the half of the day by "am", "pm" or "noon". On failure the reader may have moved. */
static bool read_half_of_day(soda_reader *reader, int minutes, soda_clock *clock) {
  int32_t hour = clock->seconds / SODA_HOUR;
  if (soda_takes(reader, W_NOON)) {
    if (clock->seconds != HALF_DAY) return false;
    clock->seconds = reader->value * SODA_HOUR;
  } else if (soda_takes(reader, W_HALF_OF_DAY)) {
    /* "15 am" and "0 pm" contradict themselves. In "ten to twelve pm" the "pm" may belong to either. */
    if (hour == 24 || (reader->value ? hour == 0 : hour > 12) || (hour == 12 && minutes < 0)) return false;
    clock->seconds = clock->seconds % HALF_DAY + reader->value * SODA_HOUR;
  } else {
    return true;
  }
  clock->is_open = clock->is_only_count = false;
  return true;
}

/* Moves the time into the part of the day that starts at the hour `first`. The night runs on to 5 the next morning. */
static bool fit_part_of_day(int first, soda_clock *clock) {
  int32_t end = (first == 0 ? 12 : first == 12 ? 20 : first == 16 ? 25 : 29) * SODA_HOUR;
  int32_t step = clock->is_open ? HALF_DAY : SODA_DAY;
  /* Two steps reach any part of the day. A loop would compile to a division, which armv7 lacks. */
  if (clock->seconds >= step) clock->seconds -= step;
  if (clock->seconds < first * SODA_HOUR) clock->seconds += step;
  if (clock->seconds < first * SODA_HOUR) clock->seconds += step;
  clock->is_open = false;
  return clock->seconds < end;
}

bool soda_read_clock(soda_reader reader, int part_of_day, soda_clock *clock) {
  int minutes = 0;
  bool could_be_range = false;
  bool has_offset = read_minutes_before_hour(&reader, &minutes, &could_be_range);
  if (!has_offset) minutes = 0;
  *clock = (soda_clock){HALF_DAY, false, !has_offset};
  if (!soda_sees(&reader, W_NOON) && !read_face(&reader, has_offset, clock)) return false;
  if (soda_takes(&reader, W_OCLOCK)) clock->is_only_count = false;
  /* "ten to eleven" is a time, but "5 to 7" and "five to seven pm" are as likely ranges. */
  if (could_be_range && -minutes * SODA_HOUR < clock->seconds &&
      (reader.at[-1].digits || soda_sees(&reader, W_HALF_OF_DAY)))
    return false;
  if (!read_half_of_day(&reader, minutes, clock) || !soda_at_end(&reader)) return false;

  clock->seconds += minutes * SODA_MINUTE;
  if (clock->seconds < 0) clock->seconds += SODA_DAY;
  if (clock->is_open && clock->seconds < SODA_HOUR) clock->seconds += HALF_DAY; /* "quarter to one" */
  return part_of_day < 0 || fit_part_of_day(part_of_day, clock);
}
#endif
