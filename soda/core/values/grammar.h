/* The forms of typed values, one file to each. docs/typed-values.md states the choices. */
#ifndef SODA_RESOLVE_GRAMMAR_H
#define SODA_RESOLVE_GRAMMAR_H

#include "ratio.h"
#include "words.h"

enum { SODA_MINUTE = 60, SODA_HOUR = 3600, SODA_DAY = 86400 };

/* ---- number.c ---- */

/* 0 to 99 in words, into `reader->value`. */
bool soda_read_below_hundred(soda_reader *reader, bool ordinal);
/* A whole number in words. */
bool soda_read_spelled(soda_reader *reader, bool ordinal, uint64_t *number);
/* "a half", "two thirds", "½". */
bool soda_read_fraction(soda_reader *reader, soda_ratio *fraction);
/* "3/4", which is a fraction only beside a whole number or a unit. */
bool soda_read_slashed(soda_reader *reader, soda_ratio *fraction);
/* Any number without a sign. */
bool soda_read_number(soda_reader *reader, soda_ratio *number);

/* ---- duration.c ---- */

typedef struct {
  soda_ratio seconds, months;
  bool has_clock_unit; /* hours, minutes or seconds were said */
} soda_duration;

bool soda_read_duration(soda_reader *reader, soda_duration *duration);

/* ---- clock.c ---- */

typedef struct {
  int32_t seconds;    /* from the day's start; a day or more for midnight and the night after it */
  bool is_open;       /* nothing said which half of the day */
  bool is_only_count; /* nothing but numbers, which could also belong to a date beside them */
} soda_clock;

/* Must use all the words. `part_of_day` is the value of a W_PART_OF_DAY said elsewhere in the slot, or -1. */
bool soda_read_clock(soda_reader reader, int part_of_day, soda_clock *clock);

/* ---- calendar.c: a day is a count from Monday, 1 January of the year 1 ---- */

#define SODA_NO_DAY (-1)
#define SODA_LAST_DAY 3652058 /* 31 December 9999 */

typedef struct {
  int32_t year, month, day;
} soda_date;

/* SODA_NO_DAY if there is no such date. */
int32_t soda_day_of(int32_t year, int32_t month, int32_t day);
soda_date soda_date_of(int32_t day);
int32_t soda_month_length(int32_t year, int32_t month);
/* The same day of the month, or the last of a shorter one. SODA_NO_DAY outside the calendar. */
int32_t soda_add_months(int32_t day, int32_t months);

/* ---- date.c ---- */

typedef struct {
  int32_t first, last;
} soda_days;

/* A day or a period by its name. Must use all the words. `today` may be SODA_NO_DAY. */
bool soda_read_days(soda_reader reader, int32_t today, soda_days *days);

/* ---- moment.c ---- */

typedef struct {
  bool has_days, has_clock;
  soda_days days;
  soda_clock clock; /* below a day */
} soda_moment;

/* Days, or a day and a time; with `prefer_clock` also a time alone. Must use all the words. */
bool soda_read_moment(soda_reader reader, bool prefer_clock, int32_t today, int32_t second_of_day, soda_moment *moment);

#endif
