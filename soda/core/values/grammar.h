/* The forms of typed values, one file to each. docs/typed-values.md states the choices. */
#ifndef SODA_VALUE_GRAMMAR_H
#define SODA_VALUE_GRAMMAR_H

#include "numbers/ratio.h"
#include "words/reader.h"

enum { SODA_MINUTE = 60, SODA_HOUR = 3600, SODA_HALF_DAY = 43200, SODA_DAY = 86400 };

/* ---- numbers/whole_number.c ---- */

uint64_t soda_power_of_ten(int exponent);
/* 0 to 99 in words, into `reader->value`. */
bool soda_read_below_hundred(soda_reader *reader, bool ordinal);
/* 0 to 99 in digits or words, likewise. */
bool soda_read_count(soda_reader *reader);
/* 0 to 99 as an ordinal, likewise: "3rd", "third", "第三". */
bool soda_read_small_ordinal(soda_reader *reader);
bool soda_takes_ordinal_suffix(soda_reader *reader);
/* A whole number in words, or in words and digits. */
bool soda_read_spelled(soda_reader *reader, bool ordinal, uint64_t *number);

/* ---- numbers/number.c ---- */

/* "1,250.50", by the customs of the language. */
bool soda_read_digits(soda_reader *reader, soda_ratio *number);
/* "a half", "two thirds", "½", "三分の一". */
bool soda_read_fraction(soda_reader *reader, soda_ratio *fraction);
/* "3/4", which is a fraction only beside a whole number or a unit. */
bool soda_read_slashed(soda_reader *reader, soda_ratio *fraction);
/* "and a half", or "半", after a number or its unit. */
bool soda_read_added_fraction(soda_reader *reader, soda_ratio *fraction);
/* Applies the scale of "1.5 million", "half a million", "two dozen" and "5k". */
void soda_read_factor(soda_reader *reader, soda_ratio *number);
/* Any number without a sign. */
bool soda_read_number(soda_reader *reader, soda_ratio *number);

/* ---- numbers/amount.c: each must use all the words ---- */

typedef struct {
  soda_ratio number;
  bool is_negative;
  const char *unit; /* or NULL */
} soda_amount;

bool soda_read_plain_number(soda_reader reader, soda_amount *amount);
bool soda_read_ordinal(soda_reader reader, soda_amount *amount);
bool soda_read_percent(soda_reader reader, soda_amount *amount);
bool soda_read_money(soda_reader reader, soda_amount *amount);
bool soda_read_quantity(soda_reader reader, soda_amount *amount);

/* ---- times/duration.c ---- */

typedef struct {
  soda_ratio seconds, months;
  int smallest_unit; /* the soda_unit that was said last */
  bool has_number;   /* unlike "week" */
} soda_duration;

bool soda_read_duration(soda_reader *reader, soda_duration *duration);

/* ---- times/clock.c ---- */

typedef struct {
  int32_t seconds;     /* from the day's start; a day or more for midnight and the night after it */
  bool is_open;        /* nothing said which half of the day */
  bool may_be_12_hour; /* open, or "7:30:15", which a part of the day may still move */
  bool is_past_12;     /* its hour was said as 13 or more */
  bool is_only_count;  /* nothing but numbers, which could also belong to a date beside them */
} soda_clock;

/* Must use all the words. */
bool soda_read_clock(const soda_reader *reader, soda_clock *clock);
/* Moves the time into `part`, which is the value of a W_PART_OF_DAY. Gives false if it is at another time of day. */
bool soda_fit_part_of_day(int part, soda_clock *clock);

/* ---- times/calendar.c: a day is a count from Monday, 1 January of the year 1 ---- */

#define SODA_NO_DAY (-1)
#define SODA_LAST_DAY 3652058 /* 31 December 9999 */

typedef struct {
  int32_t year, month, day;
} soda_date;

/* SODA_NO_DAY if there is no such date. */
int32_t soda_day_of(int32_t year, int32_t month, int32_t day);
soda_date soda_date_of(int32_t day);
int32_t soda_month_length(int32_t year, int32_t month);
/* Easter Sunday of the Western churches, in a year from 1 to 9999. */
int32_t soda_easter_of(int32_t year);
/* The same day of the month, or the last of a shorter one. SODA_NO_DAY outside the calendar. */
int32_t soda_add_months(int32_t day, int32_t months);

/* ---- times/when.c: the parts of a date and a time, as they were said ---- */

enum { SODA_UNSAID = -1, SODA_LAST_PLACE = 100 };
/* In place of a month. The day is then the value of a W_EASTER. */
enum { SODA_BY_EASTER = 13 };

/* What a duration does among the parts. */
typedef enum {
  SODA_NO_DISTANCE,
  SODA_SHIFT,   /* in two days, a week before Christmas */
  SODA_LENGTH,  /* for four days from today */
  SODA_WITHIN,  /* within three days */
  SODA_ROLLING, /* the last 30 days */
} soda_distance_role;

typedef struct {
  soda_distance_role role;
  int32_t months, days, seconds; /* all of one sign, and `seconds` less than a day */
  int smallest_unit;
  bool may_count_from_now, may_count_from_date;
} soda_distance;

/* Each number is SODA_UNSAID until it is said. */
typedef struct {
  int16_t year, month, day;
  int16_t short_year;        /* 26, in whichever century is nearest */
  int16_t decade;            /* 1990, or 90 */
  int16_t weekday;           /* or SODA_WEEKEND, or SODA_WORKWEEK */
  int16_t near_day;          /* the value of a W_DAY */
  int16_t relative;          /* the "next" of "next Friday" or "next May" */
  int16_t step, step_unit;   /* "next week": a soda_relative and a soda_unit */
  int16_t bare_unit;         /* the "week" of "the week of May 5" */
  int16_t place, place_unit; /* "third week". With no unit, the place is the weekday's */
  int16_t edge, part_of_day;
  int16_t count; /* of the step's or the place's unit: "the last two quarters", "the first ten days" */
  bool has_clock, is_now;
  bool is_bare_day; /* nothing but a month beside it would show that the day's number is a day */
  soda_clock clock;
  soda_distance distance;
} soda_when;

typedef enum {
  SODA_BARE_HOURS = 1,  /* a bare number is rather an hour than a day */
  SODA_AS_INTERVAL = 2, /* the words are a whole interval, or one end of it */
  SODA_AS_END = 4       /* they are one end, which the other may complete */
} soda_when_flags;

/* Must use all the words. */
bool soda_read_when(const soda_reader *reader, unsigned flags, soda_when *when);
bool soda_says_days(const soda_when *when);

/* ---- times/date_parts.c: each reads one part into `when`, unless that part has been said ---- */

bool soda_read_numeric_date(soda_reader *reader, unsigned flags, soda_when *when);
bool soda_read_year(soda_reader *reader, soda_when *when);
bool soda_read_decade(soda_reader *reader, bool after_article, soda_when *when);
bool soda_read_month(soda_reader *reader, soda_when *when);
bool soda_read_place(soda_reader *reader, soda_when *when);
/* Takes "next" or "after next" into `reader->value`. */
bool soda_takes_relative(soda_reader *reader);
bool soda_read_step(soda_reader *reader, unsigned flags, bool after_article, soda_when *when);
bool soda_read_distance(soda_reader *reader, unsigned flags, soda_when *when);
/* Gives false for a length that is not whole seconds or whole months. */
bool soda_set_distance(const soda_duration *duration, int sign, soda_distance *distance);
/* The weeks, months or years by which a soda_relative moves. */
int soda_steps_of(int relative);

/* ---- times/days.c ---- */

typedef struct {
  int32_t today; /* may be SODA_NO_DAY */
  int32_t second_of_day;
  /* "March 3" and "Friday" are the first such day from `origin` on, or the last up to it. */
  int32_t origin;
  bool looks_back;
} soda_now;

typedef struct {
  int32_t first, last;
} soda_days;

/* The day or period that the parts name, before any distance. */
bool soda_find_days(const soda_when *when, const soda_now *now, soda_days *days);

/* ---- times/moment.c ---- */

typedef struct {
  bool has_days, has_clock;
  soda_days days;
  soda_clock clock; /* below a day */
} soda_moment;

/* Days, a time, or both. */
bool soda_find_moment(const soda_when *when, const soda_now *now, soda_moment *moment);
/* Moves a moment of one day. With `sign` -1 it moves the other way. */
bool soda_shift(soda_moment *moment, const soda_distance *distance, int sign);
/* With `wants_clock` a time may stand alone, and a bare number is one. Must use all the words. */
bool soda_read_moment_parts(const soda_reader *reader, bool wants_clock, soda_when *when);
bool soda_read_moment(const soda_reader *reader, bool wants_clock, const soda_now *now, soda_moment *moment);

/* ---- times/interval.c ---- */

/* An end that has neither days nor a clock is open. Must use all the words. */
bool soda_read_interval(soda_reader reader, const soda_now *now, soda_moment *start, soda_moment *end);

/* ---- times/recurrence.c ---- */

typedef struct {
  int unit, interval;  /* a soda_unit from U_SECOND to U_YEAR, and how many of it */
  int month;           /* or 0 */
  uint32_t month_days; /* bit 1 is the 1st, and bit 0 the last */
  uint32_t weekdays;   /* bit 0 is Monday */
  int place;           /* of those weekdays in their month; 0 for all, and SODA_LAST_PLACE for the last */
  int32_t seconds;     /* the time of day, or SODA_UNSAID */
  int count;           /* or 0 */
  int32_t until;       /* or SODA_NO_DAY */
} soda_recurrence;

/* Must use all the words. */
bool soda_read_recurrence(soda_reader reader, const soda_now *now, soda_recurrence *rule);

#endif
