/* Days and periods by name. Each form gets a reader of its own, and must use all its words. */
#include "grammar.h"

#ifndef SODA_NO_RESOLVE
static bool span(int32_t first, int32_t length, soda_days *days) {
  *days = (soda_days){first, first + length - 1};
  return first >= 0 && days->last <= SODA_LAST_DAY;
}

static bool month_span(int32_t year, int32_t month, soda_days *days) {
  return span(soda_day_of(year, month, 1), soda_month_length(year, month), days);
}

static bool year_span(int32_t year, soda_days *days) {
  return span(soda_day_of(year, 1, 1), 337 + soda_month_length(year, 2), days);
}

/* -1, 0 or 1 from "last", "this" or "next". "The past week" and "the coming week" may not be calendar weeks. */
static bool read_step(soda_reader *reader, int *step) {
  if (!soda_sees(reader, W_RELATIVE) || reader->value > R_NEXT) return false;
  *step = reader->value - R_THIS;
  reader->at++;
  return true;
}

/* "next week" or "the week after next", for one unit. */
static bool read_stepped(soda_reader *reader, soda_unit unit, int *step) {
  const soda_value_word *start = reader->at;
  soda_takes(reader, W_THE);
  bool has_step = read_step(reader, step);
  if (!soda_takes_value(reader, W_UNIT, (int)unit)) return soda_back_to(reader, start);
  if (!has_step) *step = 2;
  return has_step || soda_takes(reader, W_AFTER_NEXT) || soda_back_to(reader, start);
}

/* "2027", "twenty twenty seven", "two thousand and five", "next year", as the last words. */
static bool read_year(soda_reader reader, int32_t today, int32_t *year) {
  int step;
  uint64_t number;
  if (!soda_takes(&reader, W_COMMA)) soda_takes(&reader, W_OF);
  if (read_stepped(&reader, U_YEAR, &step)) {
    if (today == SODA_NO_DAY) return false;
    *year = soda_date_of(today).year + step;
    return soda_at_end(&reader);
  }
  soda_takes(&reader, W_THE);
  soda_takes_value(&reader, W_UNIT, U_YEAR);
  const soda_value_word *start = reader.at;
  if (soda_takes_digits(&reader, 4, 4)) {
    *year = reader.value;
  } else if (soda_read_spelled(&reader, false, &number) && soda_at_end(&reader)) {
    *year = number < 10000 ? (int32_t)number : 0;
  } else {
    reader.at = start;
    if (!soda_takes(&reader, W_CARDINAL)) return false;
    *year = reader.value * 100;
    bool after_oh = soda_takes(&reader, W_OH);
    if (!soda_read_below_hundred(&reader, false) || after_oh != (reader.value < 10)) return false;
    *year += reader.value;
  }
  /* Further off, four digits are more likely something else, such as a time. */
  return soda_at_end(&reader) && *year >= 1800 && *year < 2200;
}

/* The first such date from today on. A `month` of 0 is any. */
static int32_t next_date(int32_t today, int32_t month, int32_t day) {
  if (today == SODA_NO_DAY) return SODA_NO_DAY;
  soda_date now = soda_date_of(today);
  /* 29 February can be eight years away. */
  for (int32_t months = now.month - 1; months < 9 * 12; months++) {
    if (month && months % 12 + 1 != month) continue;
    int32_t found = soda_day_of(now.year + months / 12, months % 12 + 1, day);
    if (found >= today) return found;
  }
  return SODA_NO_DAY;
}

/* The words that are left are nothing, or a year. */
static bool finish_date(soda_reader reader, int32_t today, int32_t month, int32_t day, soda_days *days) {
  int32_t year;
  if (soda_at_end(&reader)) return span(next_date(today, month, day), 1, days);
  return read_year(reader, today, &year) && span(soda_day_of(year, month, day), 1, days);
}

/* "May", "next May", "May 2027", "next month". */
static bool read_month(soda_reader reader, int32_t today, soda_days *days) {
  int step;
  int32_t year;
  if (read_stepped(&reader, U_MONTH, &step)) {
    int32_t day = today == SODA_NO_DAY ? today : soda_add_months(today, step);
    if (day == SODA_NO_DAY || !soda_at_end(&reader)) return false;
    soda_date date = soda_date_of(day);
    return month_span(date.year, date.month, days);
  }
  int relative = soda_takes(&reader, W_RELATIVE) ? reader.value : -1;
  if (!soda_takes(&reader, W_MONTH)) return false;
  int32_t month = reader.value;
  if (!soda_at_end(&reader)) return relative < 0 && read_year(reader, today, &year) && month_span(year, month, days);
  if (today == SODA_NO_DAY) return false;
  soda_date now = soda_date_of(today);
  if (relative == R_LAST || relative == R_PAST) return month_span(now.year - (month >= now.month), month, days);
  if (relative == R_THIS && month < now.month) return false; /* said in June, "this March" may be either */
  return month_span(now.year + (month < now.month || (month == now.month && relative > R_THIS)), month, days);
}

static bool read_day_of_month(soda_reader *reader, bool *is_ordinal) {
  if (soda_takes_digits(reader, 1, 2)) {
    int day = reader->value;
    *is_ordinal = soda_takes(reader, W_ORDINAL_SUFFIX);
    reader->value = day;
    return true;
  }
  return (*is_ordinal = soda_read_below_hundred(reader, true)) || soda_read_below_hundred(reader, false);
}

/* "March 3rd", "March the third, 2027", "Christmas". */
static bool read_month_first(soda_reader reader, int32_t today, soda_days *days) {
  bool is_ordinal;
  if (soda_takes(&reader, W_HOLIDAY)) return finish_date(reader, today, reader.value / 32, reader.value % 32, days);
  if (!soda_takes(&reader, W_MONTH)) return false;
  int32_t month = reader.value;
  soda_takes(&reader, W_THE);
  soda_reader shorter = reader;
  if (read_day_of_month(&reader, &is_ordinal) && finish_date(reader, today, month, reader.value, days)) return true;
  /* The "two" of "March twenty two thousand and five" belongs to the year. */
  return soda_takes(&shorter, W_CARDINAL) && finish_date(shorter, today, month, shorter.value, days);
}

/* "the 3rd", "3 March 2027", "the third of next month". */
static bool read_day_first(soda_reader reader, int32_t today, soda_days *days) {
  bool is_ordinal;
  if (!read_day_of_month(&reader, &is_ordinal)) return false;
  int32_t day = reader.value;
  if (soda_at_end(&reader)) return is_ordinal && span(next_date(today, 0, day), 1, days);
  if (is_ordinal) soda_takes_value(&reader, W_UNIT, U_DAY);
  if (!soda_takes(&reader, W_OF)) soda_takes(&reader, W_DOT);
  if (soda_takes(&reader, W_MONTH)) return finish_date(reader, today, reader.value, day, days);
  return day >= 1 && read_month(reader, today, days) && days->first + day - 1 <= days->last &&
         span(days->first + day - 1, 1, days);
}

/* "the first Friday of May", "the last day of the month". */
static bool read_place_in_month(soda_reader reader, int32_t today, soda_days *days) {
  bool is_ordinal = true, is_last = soda_takes_value(&reader, W_RELATIVE, R_LAST);
  if (!is_last && !(read_day_of_month(&reader, &is_ordinal) && is_ordinal && reader.value)) return false;
  int32_t place = reader.value, weekday = soda_takes(&reader, W_WEEKDAY) ? reader.value : -1;
  if ((weekday < 0 && !(is_last && soda_takes_value(&reader, W_UNIT, U_DAY))) || !soda_takes(&reader, W_OF))
    return false;
  if (!read_month(reader, today, days)) {
    bool is_this_month = soda_takes(&reader, W_THE) && soda_takes_value(&reader, W_UNIT, U_MONTH);
    if (!is_this_month || !soda_at_end(&reader) || today == SODA_NO_DAY) return false;
    soda_date now = soda_date_of(today);
    month_span(now.year, now.month, days);
  }
  if (weekday < 0) return span(days->last, 1, days);
  int32_t day = is_last ? days->last - (days->last + 7 - weekday) % 7
                        : days->first + (weekday + 7 - days->first % 7) % 7 + 7 * (place - 1);
  return day <= days->last && span(day, 1, days);
}

/* "2027-03-04", and "25/12" or "12/25/2027" where only one order makes a date. */
static bool read_numeric(soda_reader reader, int32_t today, soda_days *days) {
  const soda_value_word *words = reader.at;
  if (!soda_takes_digits(&reader, 1, 4)) return false;
  soda_meaning mark = soda_sees(&reader, W_SLASH) ? W_SLASH : soda_sees(&reader, W_DOT) ? W_DOT : W_DASH;
  int32_t fields[3] = {(int32_t)words->number, 0, 0};
  int count = 1;
  for (int digits; count < 3 && (digits = soda_sees_marked_digits(&reader, mark)) && digits <= 4; reader.at += 2)
    fields[count++] = (int32_t)reader.at[1].number;
  if (count == 1 || !soda_at_end(&reader) || words[2].digits > 2) return false;
  if (words->digits == 4) return count == 3 && span(soda_day_of(fields[0], fields[1], fields[2]), 1, days);

  int32_t month = fields[0] < fields[1] ? fields[0] : fields[1], day = fields[0] + fields[1] - month;
  if (words->digits > 2 || !month || (day <= 12 && day != month)) return false;
  /* "10-15" is a range, and "13.5" a number. */
  if (count == 2)
    return (mark == W_SLASH || (mark == W_DOT && words[2].digits == 2)) && span(next_date(today, month, day), 1, days);
  int32_t year = fields[2];
  /* With a short year, "25-12-26" could also start with it. */
  if (words[4].digits == 2 && mark != W_DASH && today != SODA_NO_DAY)
    year += (soda_date_of(today).year + 50 - year) / 100 * 100;
  else if (words[4].digits != 4)
    return false;
  return span(soda_day_of(year, month, day), 1, days);
}

/* "next Christmas", "last March 3rd": never today. "This" holds only for a day still to come this year. */
static bool read_yearly(soda_reader reader, int32_t today, soda_days *days) {
  if (today < 1 || !soda_takes(&reader, W_RELATIVE)) return false;
  int relative = reader.value;
  soda_days dated;
  /* No year may follow. Only a date with its year resolves without today's. */
  if (read_month_first(reader, SODA_NO_DAY, &dated) || soda_word_means(reader.end - 1, W_UNIT) >= 0) return false;
  if (relative == R_LAST || relative == R_PAST)
    return read_month_first(reader, soda_add_months(today, -12), days) && days->first < today;
  if (relative != R_THIS) return today < SODA_LAST_DAY && read_month_first(reader, today + 1, days);
  return read_month_first(reader, today, days) && soda_date_of(days->first).year == soda_date_of(today).year;
}

static bool read_calendar_day(soda_reader reader, int32_t today, soda_days *days) {
  soda_takes(&reader, W_THE);
  if (soda_takes(&reader, W_DAY))
    return today != SODA_NO_DAY && soda_at_end(&reader) && span(today + reader.value - 1, 1, days);
  return read_numeric(reader, today, days) || read_month_first(reader, today, days) ||
         read_yearly(reader, today, days) || read_day_first(reader, today, days) ||
         read_place_in_month(reader, today, days);
}

/* "Friday", "next Friday", "Friday next week", "Friday the 13th". */
static bool read_weekday(soda_reader reader, int32_t today, soda_days *days) {
  int step = 0;
  bool has_week = read_stepped(&reader, U_WEEK, &step);
  if (has_week && !soda_takes(&reader, W_COMMA)) soda_takes(&reader, W_FILLER);
  int relative = !has_week && soda_takes(&reader, W_RELATIVE) ? reader.value : -1;
  if (!soda_takes(&reader, W_WEEKDAY)) return false;
  int32_t weekday = reader.value;
  if (!has_week && relative < 0 && !soda_at_end(&reader)) {
    if (!soda_takes(&reader, W_COMMA)) soda_takes(&reader, W_OF);
    if (soda_takes(&reader, W_AFTER_NEXT))
      step = 2;
    else if (!read_stepped(&reader, U_WEEK, &step))
      return read_calendar_day(reader, today, days) && days->first % 7 == weekday;
    has_week = true;
  }
  if (today == SODA_NO_DAY || !soda_at_end(&reader)) return false;
  int32_t day = today - today % 7 + weekday; /* in this week */
  if (has_week) return span(day + 7 * step, 1, days);
  if (relative == R_NEXT) return span(day + 7, 1, days);
  if (relative == R_LAST || relative == R_PAST) return span(day < today ? day : day - 7, 1, days);
  return span(day < today || (day == today && relative == R_COMING) ? day + 7 : day, 1, days);
}

/* "next week", "this weekend". Weeks start on Monday. */
static bool read_week(soda_reader reader, int32_t today, soda_days *days) {
  int step = 0;
  int32_t monday = today - today % 7;
  if (today == SODA_NO_DAY) return false;
  if (read_stepped(&reader, U_WEEK, &step)) return soda_at_end(&reader) && span(monday + 7 * step, 7, days);
  int relative = soda_takes(&reader, W_RELATIVE) ? reader.value : -1;
  if (!soda_takes(&reader, W_WEEKEND)) return false;
  step = relative == R_LAST || relative == R_PAST ? -1 : relative == R_NEXT || (relative == R_COMING && today % 7 >= 5);
  if (relative < 0 && soda_takes(&reader, W_AFTER_NEXT)) step = 2;
  return soda_at_end(&reader) && span(monday + 7 * step + 5, 2, days);
}

bool soda_read_days(soda_reader reader, int32_t today, soda_days *days) {
  int32_t year;
  soda_takes(&reader, W_THE);
  return read_calendar_day(reader, today, days) || read_weekday(reader, today, days) ||
         read_week(reader, today, days) || read_month(reader, today, days) ||
         (read_year(reader, today, &year) && year_span(year, days));
}
#endif
