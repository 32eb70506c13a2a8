/* Finds the parts of a date on the calendar: the largest period first, and then the place in it. */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
static bool set_days(int32_t first, int32_t length, soda_days *days) {
  *days = (soda_days){first, first + length - 1};
  return first >= 0 && days->last <= SODA_LAST_DAY;
}

static bool set_months(int32_t year, int32_t month, int32_t count, soda_days *days) {
  int32_t first = soda_day_of(year, month, 1);
  int32_t last = first == SODA_NO_DAY ? first : soda_add_months(first, count - 1);
  if (last == SODA_NO_DAY) return false;
  soda_date date = soda_date_of(last);
  return set_days(first, last + soda_month_length(date.year, date.month) - first, days);
}

static int32_t months_in(int unit) {
  static const uint8_t MONTHS[] = {1, 3, 6, 12, 120};
  return MONTHS[unit - U_MONTH];
}

/* Weeks start on Monday. */
static int32_t monday_of(int32_t day) { return day - day % 7; }

/* A weekday, the weekend or the working days, in the week that starts on `monday`. */
static bool set_in_week(int32_t monday, int weekday, soda_days *days) {
  if (weekday == SODA_WORKWEEK) return set_days(monday, 5, days);
  return weekday == SODA_WEEKEND ? set_days(monday + 5, 2, days) : set_days(monday + weekday, 1, days);
}

/* "next week", "last quarter". */
static bool find_stepped(int relative, int unit, int32_t today, soda_days *days) {
  int32_t steps = soda_steps_of(relative);
  if (today == SODA_NO_DAY) return false;
  if (unit < U_MONTH)
    return set_days(monday_of(today) + (unit == U_WEEK ? 7 : 14) * steps, unit == U_WEEK ? 7 : 14, days);
  soda_date date = soda_date_of(today);
  /* Each remainder is written out, because armv7 divides only by constants. */
  int32_t size = months_in(unit), into = date.year % 10 * 12 + date.month - 1;
  int32_t first = date.year * 12 + date.month - 1 + steps * size;
  first -= unit == U_MONTH       ? 0
           : unit == U_QUARTER   ? into % 3
           : unit == U_HALF_YEAR ? into % 6
           : unit == U_YEAR      ? into % 12
                                 : into;
  return first >= 12 && set_months(first / 12, first % 12 + 1, size, days);
}

/* "the last two quarters". */
static bool find_several_stepped(const soda_when *when, int32_t today, soda_days *days) {
  if (!find_stepped(when->step, when->step_unit, today, days)) return false;
  int32_t size = months_in(when->step_unit), more = soda_steps_of(when->step) < 0 ? when->count - 1 : 0;
  int32_t first = soda_add_months(days->first, -more * size);
  soda_date date = soda_date_of(first == SODA_NO_DAY ? 0 : first);
  return first != SODA_NO_DAY && set_months(date.year, date.month, when->count * size, days);
}

/* Narrows a month, a quarter or a year to its "third week" or "last Friday". */
static bool narrow_to_place(const soda_when *when, soda_days *days) {
  soda_days period = *days;
  bool is_last = when->place == SODA_LAST_PLACE;
  int32_t earlier = when->place - 1;
  if (when->place_unit >= U_MONTH) {
    int32_t size = months_in(when->place_unit);
    int32_t first = is_last ? soda_add_months(period.last, 1 - size) : soda_add_months(period.first, earlier * size);
    if (first < period.first || first > period.last) return false;
    soda_date date = soda_date_of(first);
    return set_months(date.year, date.month, size, days) && days->last <= period.last;
  }
  if (when->place_unit == U_DAY)
    return set_days(is_last ? period.last : period.first + earlier, 1, days) && days->last <= period.last;
  /* As in ISO 8601, a week belongs to the period that has its Thursday. A weekend goes by its Saturday. */
  enum { THURSDAY = 3, SATURDAY = 5 };
  bool is_week = when->place_unit == U_WEEK;
  int32_t weekday = is_week || when->weekday == SODA_WORKWEEK ? THURSDAY
                    : when->weekday == SODA_WEEKEND           ? SATURDAY
                                                              : when->weekday;
  int32_t day = is_last ? period.last - (period.last + 7 - weekday) % 7
                        : period.first + (weekday + 7 - period.first % 7) % 7 + 7 * earlier;
  if (day > period.last) return false;
  return when->weekday == SODA_UNSAID ? set_days(monday_of(day), 7, days)
                                      : set_in_week(monday_of(day), when->weekday, days);
}

/* "the first ten days", "the last two weeks". */
static bool narrow_to_several(const soda_when *when, soda_days *days) {
  soda_days period = *days;
  int sign = when->place == SODA_LAST_PLACE ? -1 : 1;
  int32_t start = sign > 0 ? period.first : period.last + 1;
  if (start > SODA_LAST_DAY) return false;
  int32_t end = when->place_unit >= U_MONTH ? soda_add_months(start, sign * when->count * months_in(when->place_unit))
                                            : start + sign * when->count * (when->place_unit == U_WEEK ? 7 : 1);
  *days = sign > 0 ? (soda_days){start, end - 1} : (soda_days){end, start - 1};
  return days->first >= period.first && days->last <= period.last && days->first <= days->last;
}

/* Narrows the period that holds all the other parts. */
static bool narrow(const soda_when *when, soda_days *days) {
  if (when->month == SODA_BY_EASTER)
    return set_days(soda_easter_of(soda_date_of(days->first).year) + when->day - SODA_EASTER_DAY, 1, days);
  if (when->month != SODA_UNSAID && !set_months(soda_date_of(days->first).year, when->month, 1, days)) return false;
  if (when->place != SODA_UNSAID)
    return when->count == SODA_UNSAID ? narrow_to_place(when, days) : narrow_to_several(when, days);
  if (when->day != SODA_UNSAID) {
    /* The period is a month, or a week that may reach into the next month. */
    soda_date start = soda_date_of(days->first);
    int32_t day = days->first + when->day - start.day;
    if (day < days->first) day += soda_month_length(start.year, start.month);
    if (day > days->last || soda_date_of(day).day != when->day) return false;
    return set_days(day, 1, days);
  }
  return when->weekday == SODA_UNSAID || set_in_week(days->first, when->weekday, days);
}

/* The first match that has not ended by `origin`, or the last that has begun. Years are tried in turn, or months for a
 * day alone, or weeks for a weekday alone. */
static bool find_nearest(const soda_when *when, int32_t origin, bool looks_back, soda_days *days) {
  enum { MAX_TRIES = 10 }; /* 29 February can be eight years away */
  if (origin < 0 || origin > SODA_LAST_DAY) return false;
  bool is_yearly = when->month != SODA_UNSAID || when->place != SODA_UNSAID;
  int unit = is_yearly ? U_YEAR : when->day != SODA_UNSAID ? U_MONTH : U_WEEK;
  soda_days period;
  bool has_period = find_stepped(R_SAME, unit, origin, &period);
  for (int tries = 0; has_period && tries < MAX_TRIES; tries++) {
    *days = period;
    if (narrow(when, days) && (looks_back ? days->first <= origin : days->last >= origin)) return true;
    has_period = find_stepped(looks_back ? R_ONE_BACK : R_ONE_ON, unit, period.first, &period);
  }
  return false;
}

static bool has_its_weekday(const soda_when *when, const soda_days *days) {
  bool is_one_day = when->day != SODA_UNSAID || when->near_day != SODA_UNSAID;
  if (!is_one_day || when->weekday == SODA_UNSAID) return true;
  return when->weekday == SODA_WEEKEND ? days->first % 7 >= 4 : days->first % 7 == when->weekday;
}

/* "next Friday", "last May", "this Christmas". */
static bool find_relative(const soda_when *when, const soda_now *now, soda_days *days) {
  int32_t today = now->today, steps = soda_steps_of(when->relative);
  bool is_weekday = when->month == SODA_UNSAID && when->day == SODA_UNSAID;
  if (today == SODA_NO_DAY) return false;
  /* "Next Friday" is the Friday of next week. */
  if (is_weekday && (when->relative <= R_TWO_ON || when->relative == R_NEXT))
    return set_in_week(monday_of(today) + 7 * steps, when->weekday, days);
  if (!steps) {
    if (!find_nearest(when, today, now->looks_back, days)) return false;
    /* Said in June, "this March" may be either. */
    return when->month == SODA_UNSAID || soda_date_of(days->first).year == soda_date_of(today).year;
  }
  /* The others never hold today. */
  if ((steps != 1 && steps != -1) || !find_nearest(when, today, steps < 0, days)) return false;
  /* Said in November, "last September" may be this year's or last year's. */
  bool is_month = when->month != SODA_UNSAID && when->day == SODA_UNSAID && when->place == SODA_UNSAID;
  if (is_month && when->relative == R_LAST && days->last < today &&
      soda_date_of(days->last).year == soda_date_of(today).year)
    return false;
  if (days->first > today || days->last < today) return true;
  return find_nearest(when, steps < 0 ? days->first - 1 : days->last + 1, steps < 0, days);
}

static bool find_named(const soda_when *when, const soda_now *now, soda_days *days) {
  int32_t year = when->year, this_year = now->today == SODA_NO_DAY ? 0 : soda_date_of(now->today).year;
  if (when->decade != SODA_UNSAID) {
    if (when->decade < 100 && this_year < 100) return false;
    /* "The nineties" are the last that have begun. */
    year = when->decade < 100 ? when->decade + (this_year - when->decade) / 100 * 100 : when->decade;
    return set_months(year, 1, months_in(U_DECADE), days);
  }
  if (when->near_day != SODA_UNSAID) {
    if (!this_year || !set_days(now->today + when->near_day - SODA_TODAY, 1, days)) return false;
    soda_date date = soda_date_of(days->first); /* "tomorrow, March 12" */
    return (when->day == SODA_UNSAID || when->day == date.day) &&
           (when->month == SODA_UNSAID || when->month == date.month) && (year == SODA_UNSAID || year == date.year);
  }
  if (when->short_year != SODA_UNSAID) {
    if (!this_year) return false;
    int32_t latest = this_year + (now->looks_back ? 10 : 50);
    year = when->short_year + (latest - when->short_year) / 100 * 100;
  }
  if (year != SODA_UNSAID && when->day != SODA_UNSAID && when->month == SODA_UNSAID) return false;
  if (year != SODA_UNSAID) return set_months(year, 1, 12, days) && narrow(when, days);
  if (when->step != SODA_UNSAID && when->count != SODA_UNSAID && when->place == SODA_UNSAID)
    return find_several_stepped(when, now->today, days);
  if (when->step != SODA_UNSAID)
    return find_stepped(when->step, when->step_unit, now->today, days) && narrow(when, days);
  if (when->relative != SODA_UNSAID) return find_relative(when, now, days);
  /* People use the numbers of weeks on both sides of today, so the nearest counts. */
  if (when->place_unit == U_WEEK && when->month == SODA_UNSAID && now->origin == now->today && this_year)
    return find_nearest(when, now->today - 26 * 7, false, days);
  if (!find_nearest(when, now->origin, now->looks_back, days)) return false;
  /* A weekday may show that the date on the other side of today is meant. */
  return has_its_weekday(when, days) || find_nearest(when, now->origin, !now->looks_back, days);
}

bool soda_find_days(const soda_when *when, const soda_now *now, soda_days *days) {
  if (!find_named(when, now, days) || !has_its_weekday(when, days)) return false;
  /* "the week of May 2", "the weekend of May 2" */
  if (when->bare_unit == U_WEEK) {
    if (!set_days(monday_of(days->first), 7, days)) return false;
  } else if (when->weekday == SODA_WEEKEND && when->day != SODA_UNSAID) {
    if (!set_in_week(monday_of(days->first), SODA_WEEKEND, days)) return false;
  }
  switch (when->edge) {
    case E_START: return set_days(days->first, 1, days);
    /* To many, a week ends on Friday. */
    case E_END: return days->last - days->first != 6 && set_days(days->last, 1, days);
    case E_REST:
    case E_SO_FAR:
      if (now->today < days->first || now->today > days->last) return false;
      *(when->edge == E_REST ? &days->first : &days->last) = now->today;
      return true;
    default: return true;
  }
}
#endif
