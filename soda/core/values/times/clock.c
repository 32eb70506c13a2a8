/* Times of day. */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
/* "ten", "ten minutes", "a quarter", into `reader->value`. `is_bare` tells that it was a number alone. */
static bool read_minutes(soda_reader *reader, bool *is_bare) {
  const soda_value_word *start = reader->at;
  *is_bare = false;
  if (soda_takes(reader, W_CLOCK_MINUTES)) return true;
  bool after_one = soda_takes_one(reader);
  if (after_one && soda_takes(reader, W_CLOCK_MINUTES)) return true;
  reader->at = start;
  if (soda_takes(reader, W_A) && soda_takes_this_unit(reader, U_MINUTE)) {
    reader->value = 1;
    return true;
  }
  reader->at = start;
  if (!soda_read_count(reader) || reader->value > 59) return soda_back_to(reader, start);
  int minutes = reader->value;
  *is_bare = !soda_takes_this_unit(reader, U_MINUTE);
  reader->value = minutes;
  return true;
}

/* The minutes of "quarter past", "ten to", "差五分", "half seven" and "fünf vor halb"; negative before the hour. */
static int read_minutes_before_hour(soda_reader *reader, bool *could_be_range) {
  const soda_value_word *start = reader->at;
  bool is_bare, is_less = soda_takes(reader, W_LESS);
  int minutes = read_minutes(reader, &is_bare) ? reader->value : 0;
  if (minutes && is_less) return -minutes;
  if (minutes && soda_takes(reader, W_PAST)) {
    soda_skip_fillers(reader);
  } else if (minutes && soda_takes(reader, W_TO)) {
    /* "two to four" is a range, unlike "zwei vor vier". */
    *could_be_range = is_bare && soda_word_is(reader->at - 1, W_RANGE);
    minutes = *could_be_range && minutes % 5 ? 0 : -minutes;
    soda_skip_fillers(reader);
  } else {
    minutes = 0;
  }
  if (!minutes) reader->at = start;
  if (soda_takes(reader, W_BEFORE_HOUR)) return minutes - reader->value;
  if (!minutes && soda_takes(reader, W_AFTER_HOUR)) return reader->value;
  return minutes;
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
                   ? soda_takes(reader, W_OH) || (soda_read_count(reader) && reader->value < 10)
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

/* The hour and, unless `hour_only`, the minutes that follow it with no word between. `has_minutes` tells whether there
 * were any. On failure the reader may have moved. */
static bool read_face(soda_reader *reader, bool hour_only, soda_clock *clock, bool *has_minutes) {
  const soda_value_word *start = reader->at;
  int hour, minute = 0, second = 0;
  bool is_24_hour = false, has_seconds = false;
  if (!hour_only && soda_takes_digits(reader, 3, 4)) {
    hour = reader->value / 100;
    minute = reader->value % 100;
    *has_minutes = true;
    is_24_hour = start->digits == 4 && hour < 10;
  } else {
    is_24_hour = soda_takes(reader, W_OH); /* "oh seven hundred" */
    if (is_24_hour && !(soda_sees(reader, W_CARDINAL) && reader->value < 10)) reader->at = start;
    if (!soda_read_count(reader)) return false;
    hour = reader->value;
    is_24_hour |= start->digits == 2 && hour < 10;
    if (!hour_only && (takes_field(reader, W_COLON, &minute) || takes_field(reader, W_DOT, &minute))) {
      has_seconds = takes_field(reader, W_COLON, &second);
      *has_minutes = true;
      clock->is_only_count = false;
    } else if (!hour_only) {
      *has_minutes = read_spoken_minutes(reader, &minute);
    }
  }
  /* "0700 hours" */
  if (*has_minutes && !soda_sees(reader, W_OCLOCK) && soda_takes_value(reader, W_UNITS, U_HOUR)) is_24_hour = true;
  bool is_late = hour > 24 || (hour == 24 && minute + second);
  if ((is_late && !soda_has_custom(reader, C_LATE_HOURS)) || hour > 29 || minute > 59 || second > 59) return false;
  clock->seconds = hour * SODA_HOUR + minute * SODA_MINUTE + second;
  clock->is_past_12 = hour > 12;
  clock->may_be_12_hour = hour >= 1 && hour <= 12 && !is_24_hour;
  clock->is_open = clock->may_be_12_hour && !has_seconds;
  return true;
}

/* The seconds that "y media", "moins dix", "15分前" and the "vierzig" of "acht Uhr vierzig" add to an hour. */
static int32_t read_minutes_after_hour(soda_reader *reader, bool after_oclock, soda_clock *clock) {
  const soda_value_word *start = reader->at;
  int sign = soda_takes(reader, W_LESS) ? -1 : 1;
  bool is_joined = sign < 0 || (soda_has_custom(reader, C_AND_MINUTES) && soda_takes(reader, W_AND));
  if (!is_joined && !after_oclock) return 0;
  soda_takes(reader, W_THE); /* "moins le quart" */
  soda_reader counted = *reader;
  bool is_bare, is_seconds = soda_read_count(&counted) && soda_takes_this_unit(&counted, U_SECOND);
  if (!is_seconds && reader->end - reader->at > 1) soda_takes(reader, W_OH);
  if (!is_seconds && !read_minutes(reader, &is_bare)) return soda_back_to(reader, start);
  int32_t seconds = is_seconds ? 0 : reader->value * SODA_MINUTE;

  counted = *reader;
  if (soda_read_count(&counted) && counted.value < 60) {
    int more = counted.value;
    if (soda_takes_this_unit(&counted, U_SECOND)) {
      *reader = counted;
      seconds += more;
      clock->is_open = false; /* an open time has no place for seconds */
    }
  }
  clock->is_only_count = false;
  return soda_takes(reader, W_SHORT) ? -seconds : sign * seconds;
}

/* Settles the half of the day by "am", "pm" or "noon". On failure the reader may have moved. */
static bool read_half_of_day(soda_reader *reader, bool is_before_hour, soda_clock *clock) {
  int32_t hour = clock->seconds / SODA_HOUR;
  if (reader->end - reader->at > 1 && soda_word_is(reader->at + 1, W_HALF_OF_DAY))
    soda_takes(reader, W_DOT); /* "9.am" */
  if (soda_takes(reader, W_NOON)) {
    if (clock->seconds != SODA_HALF_DAY) return false;
    clock->seconds = reader->value * SODA_HOUR;
  } else if (soda_takes(reader, W_HALF_OF_DAY)) {
    /* "15 am" and "0 pm" contradict themselves. In "ten to twelve pm" the "pm" may belong to either. */
    if (hour >= 24 || (reader->value ? hour == 0 : hour > 12) || (hour == 12 && is_before_hour)) return false;
    clock->seconds = clock->seconds % SODA_HALF_DAY + reader->value * SODA_HOUR;
  } else {
    return true;
  }
  clock->is_open = clock->may_be_12_hour = clock->is_only_count = false;
  return true;
}

bool soda_fit_part_of_day(int part, soda_clock *clock) {
  int32_t first = part / 32 * SODA_HOUR, end = part % 32 * SODA_HOUR;
  int32_t step = clock->may_be_12_hour ? SODA_HALF_DAY : SODA_DAY;
  /* Two steps reach any part of the day. A loop would compile to a division, which armv7 lacks. */
  if (clock->seconds >= step) clock->seconds -= step;
  if (clock->seconds < first) clock->seconds += step;
  if (clock->seconds < first) clock->seconds += step;
  clock->is_open = clock->may_be_12_hour = false;
  return clock->seconds < end;
}

bool soda_read_clock(const soda_reader *given, soda_clock *clock) {
  soda_reader reader = *given;
  const soda_value_word *start = reader.at;
  bool could_be_range = false, has_minutes = false;
  int32_t offset = SODA_MINUTE * read_minutes_before_hour(&reader, &could_be_range);
  bool has_offset = reader.at != start;
  *clock = (soda_clock){.seconds = SODA_HALF_DAY, .is_only_count = !has_offset};
  if (!soda_sees(&reader, W_NOON) && !read_face(&reader, has_offset, clock, &has_minutes)) return false;
  bool has_oclock = soda_takes(&reader, W_OCLOCK);
  if (has_oclock) clock->is_only_count = false;
  /* "ten to eleven" is a time, but "5 to 7" and "five to seven pm" are as likely ranges. */
  if (could_be_range && offset < 0 && -offset * 60 < clock->seconds &&
      (reader.at[-1].digits || soda_sees(&reader, W_HALF_OF_DAY)))
    return false;

  /* Minutes may come before or after the half of the day: "8 y diez pm", "8 pm y diez", "midi dix". */
  bool wants_minutes = !has_offset && !has_minutes;
  const soda_value_word *after_hour = reader.at;
  if (wants_minutes) offset = read_minutes_after_hour(&reader, has_oclock, clock);
  wants_minutes &= reader.at == after_hour;
  bool is_noon = soda_sees(&reader, W_NOON) && soda_has_custom(&reader, C_AND_MINUTES);
  if (!read_half_of_day(&reader, offset < 0, clock)) return false;
  if (wants_minutes && reader.at != after_hour) offset = read_minutes_after_hour(&reader, is_noon, clock);
  if (!soda_at_end(&reader)) return false;

  clock->seconds += offset;
  if (clock->seconds < 0) clock->seconds += SODA_DAY;
  if (clock->is_open && clock->seconds < SODA_HOUR) clock->seconds += SODA_HALF_DAY; /* "quarter to one" */
  if (clock->is_open && clock->seconds >= SODA_HALF_DAY + SODA_HOUR) clock->seconds -= SODA_HALF_DAY;
  return true;
}
#endif
