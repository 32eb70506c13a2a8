/* Puts days, times of day and distances together. */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
/* Brings the clock back below a day, and the day along with it. */
static bool carry_days(soda_moment *moment) {
  int32_t carried = (moment->clock.seconds + SODA_DAY) / SODA_DAY - 1;
  moment->clock.seconds -= carried * SODA_DAY;
  moment->days.first += carried;
  moment->days.last += carried;
  return !moment->has_days || (moment->days.first >= 0 && moment->days.last <= SODA_LAST_DAY);
}

bool soda_shift(soda_moment *moment, const soda_distance *distance, int sign) {
  if (moment->has_days) {
    int32_t day = soda_add_months(moment->days.first, sign * distance->months);
    if (day == SODA_NO_DAY || moment->days.first != moment->days.last) return false;
    moment->days.first = moment->days.last = day + sign * distance->days;
  } else if (distance->months || distance->days) {
    return false;
  }
  moment->clock.seconds += sign * distance->seconds;
  if (moment->clock.is_open && distance->seconds) {
    /* Which day an open time moves to depends on the half that was not said. */
    bool stays = moment->clock.seconds >= SODA_HOUR && moment->clock.seconds < SODA_HALF_DAY;
    int32_t before = moment->clock.seconds - sign * distance->seconds;
    if (moment->has_days && (!stays || before >= SODA_HALF_DAY)) return false;
    moment->clock.seconds = (moment->clock.seconds + 2 * SODA_DAY - SODA_HOUR) % SODA_HALF_DAY + SODA_HOUR;
    if (moment->clock.seconds % SODA_MINUTE) return false;
  }
  return carry_days(moment);
}

static bool begin_at_now(const soda_now *now, bool has_clock, soda_moment *moment) {
  *moment = (soda_moment){true, has_clock, {now->today, now->today}, {.seconds = has_clock ? now->second_of_day : 0}};
  return now->today != SODA_NO_DAY;
}

/* "in two days", "three weeks ago on Friday". */
static bool count_from_now(const soda_when *when, const soda_now *now, soda_moment *moment) {
  const soda_distance *distance = &when->distance;
  if (!begin_at_now(now, distance->smallest_unit < U_DAY, moment) || !soda_shift(moment, distance, 1)) return false;
  if (when->weekday == SODA_UNSAID) return true;
  if (distance->smallest_unit != U_WEEK && distance->smallest_unit != U_FORTNIGHT)
    return moment->days.first % 7 == when->weekday;
  soda_when in_that_week = *when;
  soda_now then = *now;
  in_that_week.relative = R_SAME;
  then.today = moment->days.first;
  return when->near_day == SODA_UNSAID && soda_find_days(&in_that_week, &then, &moment->days);
}

bool soda_find_moment(const soda_when *when, const soda_now *now, soda_moment *moment) {
  const soda_distance *distance = &when->distance;
  bool is_shifted = distance->role == SODA_SHIFT;
  *moment = (soda_moment){.has_days = soda_says_days(when)};
  if (is_shifted && !distance->may_count_from_date) {
    if (!count_from_now(when, now, moment)) return false;
    is_shifted = false;
  } else if (when->is_now) {
    if (!begin_at_now(now, !distance->role || distance->smallest_unit < U_DAY, moment)) return false;
  } else if (moment->has_days && !soda_find_days(when, now, &moment->days)) {
    return false;
  }

  if (when->has_clock) {
    moment->has_clock = true;
    moment->clock = when->clock;
    if (when->part_of_day != SODA_UNSAID && !soda_fit_part_of_day(when->part_of_day, &moment->clock)) return false;
    /* Said at 1, "tonight at 3" is two hours off. */
    bool is_night_now =
        when->near_day == SODA_TODAY && when->part_of_day % 32 > 24 && now->second_of_day < 5 * SODA_HOUR;
    if (is_night_now && moment->clock.seconds - SODA_DAY > now->second_of_day) moment->clock.seconds -= SODA_DAY;
    if (moment->days.first != moment->days.last || !carry_days(moment)) return false;
  } else if (when->edge == E_END && !is_shifted && when->part_of_day == SODA_UNSAID &&
             (when->near_day != SODA_UNSAID || when->day != SODA_UNSAID || (uint16_t)when->weekday < SODA_WEEKEND)) {
    moment->has_clock = true;
    moment->clock.seconds = SODA_DAY - 1;
  }
  return !is_shifted || soda_shift(moment, distance, 1);
}

/* Words that look like a value and are none: "second" as a time, and "one night". */
static bool is_lookalike(soda_reader reader, bool wants_clock) {
  if (soda_takes(&reader, W_UNIT)) return wants_clock && soda_at_end(&reader);
  return soda_takes_value(&reader, W_CARDINAL, 1) && soda_takes(&reader, W_PART_OF_DAY) && soda_at_end(&reader);
}

bool soda_read_moment_parts(const soda_reader *reader, bool wants_clock, soda_when *when) {
  if (is_lookalike(*reader, wants_clock)) return false;
  bool is_date = !wants_clock && soda_read_when(reader, 0, when) && (soda_says_days(when) || !when->has_clock);
  if (!is_date && !soda_read_when(reader, SODA_BARE_HOURS, when)) return false;
  if (wants_clock || !when->has_clock || soda_says_days(when) || when->distance.role) return true;
  /* "22.04" reads as a time too. */
  when->has_clock = false;
  soda_reader date = *reader;
  soda_skip_fillers(&date);
  return soda_read_numeric_date(&date, 0, when) && soda_at_end(&date);
}

/* "the Monday after Christmas", "the Friday before the 20th". */
static bool read_weekday_beside(soda_reader reader, const soda_now *now, soda_moment *moment) {
  soda_skip_fillers(&reader);
  if (!soda_takes(&reader, W_WEEKDAY) || reader.value >= SODA_WEEKEND) return false;
  int weekday = reader.value, sign = soda_takes(&reader, W_AFTER) ? 1 : soda_takes(&reader, W_BEFORE) ? -1 : 0;
  soda_when when;
  if (!sign || !soda_read_when(&reader, 0, &when) || when.distance.role || !soda_find_moment(&when, now, moment) ||
      moment->has_clock || !moment->has_days || moment->days.first != moment->days.last)
    return false;
  int32_t days = (sign * (weekday - moment->days.first % 7) + 13) % 7 + 1;
  return soda_shift(moment, &(soda_distance){.days = days}, sign);
}

bool soda_read_moment(const soda_reader *reader, bool wants_clock, const soda_now *now, soda_moment *moment) {
  soda_when when;
  if (!soda_read_moment_parts(reader, wants_clock, &when)) return read_weekday_beside(*reader, now, moment);
  if (!soda_find_moment(&when, now, moment) || (!wants_clock && !moment->has_days)) return false;
  if (when.distance.role != SODA_LENGTH) return true;

  /* "for four days from today" */
  soda_moment after = *moment;
  if (moment->has_clock || !soda_shift(&after, &when.distance, 1)) return false;
  moment->days.last = after.days.first - 1;
  return moment->days.last >= moment->days.first;
}
#endif
