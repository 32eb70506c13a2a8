/* The Gregorian calendar, for the years 1 to 9999. */
#include "../../base/compiler.h"
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
SODA_APART int32_t days_before_year(int32_t year) {
  int32_t past = year - 1;
  return past * 365 + past / 4 - past / 100 + past / 400;
}

SODA_APART int is_leap(int32_t year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

int32_t soda_month_length(int32_t year, int32_t month) {
  if (month == 2) return 28 + is_leap(year);
  return 30 + ((month + (month > 7)) & 1);
}

int32_t soda_day_of(int32_t year, int32_t month, int32_t day) {
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > soda_month_length(year, month))
    return SODA_NO_DAY;
  while (--month)
    day += soda_month_length(year, month);
  return days_before_year(year) + day - 1;
}

soda_date soda_date_of(int32_t day) {
  soda_date date = {day / 366 + 1, 1, 0};
  while (days_before_year(date.year + 1) <= day)
    date.year++;
  date.day = day - days_before_year(date.year) + 1;
  while (date.day > soda_month_length(date.year, date.month))
    date.day -= soda_month_length(date.year, date.month++);
  return date;
}

/* The first Sunday after the Paschal full moon, which the Gregorian epact gives. */
int32_t soda_easter_of(int32_t year) {
  int32_t golden = year % 19, century = year / 100;
  int32_t after_equinox = (19 * golden + 15 + century - century / 4 - (8 * century + 13) / 25) % 30;
  if (after_equinox == 29 || (after_equinox == 28 && golden > 10)) after_equinox--;
  int32_t full_moon = soda_day_of(year, 3, 21) + after_equinox;
  return full_moon + 7 - (full_moon + 1) % 7;
}

int32_t soda_add_months(int32_t day, int32_t months) {
  soda_date date = soda_date_of(day);
  months += date.year * 12 + date.month - 1;
  if (months < 12) return SODA_NO_DAY;
  int32_t year = months / 12, month = months % 12 + 1, length = soda_month_length(year, month);
  return soda_day_of(year, month, date.day < length ? date.day : length);
}
#endif
