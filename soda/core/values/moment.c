/* Puts days, times of day and distances from now together. */
#include "grammar.h"

#ifndef SODA_NO_RESOLVE
typedef struct {
  int32_t today, second_of_day; /* now */
  int part_of_day;              /* or -1 */
} context;

/* "night" in "Friday night at ten" is noted once for the slot, and is then no more than a filler. */
static bool is_filler(const soda_value_word *word) {
  return soda_word_means(word, W_FILLER) >= 0 || soda_word_means(word, W_COMMA) >= 0 ||
         (soda_word_means(word, W_PART_OF_DAY) >= 0 && soda_word_means(word, W_DAY) < 0);
}

static soda_reader trimmed(const soda_value_word *at, const soda_value_word *end) {
  while (at < end && is_filler(at))
    at++;
  while (at < end && is_filler(end - 1))
    end--;
  return (soda_reader){at, end, 0};
}

/* "in 5" and "in 2030" are not times of day, though "in the morning at 5" is. */
static bool read_clock(const soda_value_word *at, const soda_value_word *end, const context *now, soda_clock *clock) {
  bool after_in = false;
  for (; at < end && is_filler(at); at++)
    after_in = soda_word_means(at, W_IN) >= 0 || (after_in && soda_word_means(at, W_PART_OF_DAY) < 0);
  return !after_in && soda_read_clock(trimmed(at, end), now->part_of_day, clock);
}

/* "in ten minutes", "two days ago", "a week from Friday". */
static bool read_distance(const soda_value_word *at, const soda_value_word *end, const context *now,
                          soda_moment *moment) {
  int sign = 0;
  for (; at < end && (is_filler(at) || soda_word_means(at, W_IN) >= 0); at++)
    sign |= soda_word_means(at, W_IN) >= 0;
  soda_reader reader = trimmed(at, end);
  /* "the week before Christmas" is not one day. */
  bool is_period = soda_sees(&reader, W_UNIT) && reader.value != U_DAY;
  soda_duration duration;
  if (!soda_read_duration(&reader, &duration)) return false;

  int32_t day = now->today;
  if (soda_takes(&reader, W_LATER)) {
    sign = 1;
  } else if (!sign && soda_takes(&reader, W_AGO)) {
    sign = -1;
  } else if (!soda_at_end(&reader)) {
    soda_days from;
    sign = soda_sees(&reader, W_BEFORE) ? -1 : 1;
    if (!soda_takes(&reader, W_FROM) && (is_period || !(soda_takes(&reader, W_AFTER) || soda_takes(&reader, W_BEFORE))))
      return false;
    if (duration.has_clock_unit || !soda_read_days(reader, now->today, &from) || from.first != from.last) return false;
    day = from.first;
    reader.at = reader.end;
  } else if (is_period) {
    return false; /* "in the week" */
  }

  int32_t months, days, seconds;
  if (!sign || day == SODA_NO_DAY || !soda_at_end(&reader) ||
      !soda_ratio_split(&duration.months, 1, &months, &seconds) ||
      !soda_ratio_split(&duration.seconds, SODA_DAY, &days, &seconds))
    return false;
  if ((day = soda_add_months(day, sign * months)) == SODA_NO_DAY) return false;
  *moment = (soda_moment){.has_days = true, .has_clock = duration.has_clock_unit || seconds};
  if (moment->has_clock) {
    seconds = now->second_of_day + sign * seconds + SODA_DAY;
    day += seconds / SODA_DAY - 1;
    moment->clock.seconds = seconds % SODA_DAY;
  }
  day += sign * days;
  moment->days = (soda_days){day, day};
  return day >= 0 && day <= SODA_LAST_DAY;
}

static bool read_days(const soda_value_word *at, const soda_value_word *end, const context *now, soda_moment *moment) {
  if (read_distance(at, end, now, moment)) return true;
  *moment = (soda_moment){.has_days = true};
  return soda_read_days(trimmed(at, end), now->today, &moment->days);
}

/* Whether a word shows that the numbers on its two sides are not one: "May 5 at 7", "tomorrow 7". */
static bool parts_numbers(const soda_value_word *word) {
  return (is_filler(word) && soda_word_means(word, W_COMMA) < 0) || soda_word_means(word, W_DAY) >= 0 ||
         soda_word_means(word, W_WEEKDAY) >= 0;
}

/* A day on one side of `cut` and a time on the other. */
static bool read_cut(const soda_value_word *at, const soda_value_word *cut, const soda_value_word *end, bool day_first,
                     const context *now, soda_moment *moment) {
  soda_clock clock;
  if (!read_clock(day_first ? cut : at, day_first ? end : cut, now, &clock)) return false;
  if (clock.is_only_count && !parts_numbers(cut - 1) && !parts_numbers(cut)) return false;
  /* "ten to twenty five June" is a range of days, and no cut may part its "twenty five". */
  bool is_number_next = soda_word_means(cut, W_CARDINAL) >= 0 || soda_word_means(cut, W_ORDINAL) >= 0;
  if (!day_first && is_number_next && soda_word_means(cut - 1, W_CARDINAL) >= 0) return false;
  /* The "in" of "tomorrow in 5" must not pass as the end of the day's words. */
  if (day_first && is_filler(cut - 1)) return false;
  bool could_be_year = clock.is_only_count && clock.seconds > 19 * SODA_HOUR && clock.seconds < 21 * SODA_HOUR;
  if (day_first && could_be_year && now->part_of_day < 0 && soda_word_means(cut, W_AT) < 0) return false;
  if (!read_days(day_first ? at : cut, day_first ? cut : end, now, moment)) return false;
  if (moment->has_clock || moment->days.first != moment->days.last) return false;
  moment->days.last = moment->days.first += clock.seconds / SODA_DAY;
  clock.seconds %= SODA_DAY;
  moment->clock = clock;
  moment->has_clock = true;
  return moment->days.last <= SODA_LAST_DAY;
}

/* Tries every cut, and gives up if two disagree. The limit on words keeps that cheap. */
static bool read_day_and_clock(const soda_value_word *at, const soda_value_word *end, const context *now,
                               soda_moment *moment) {
  bool found = false;
  for (const soda_value_word *cut = at + 1; cut < end; cut++) {
    if (cut->touches && !is_filler(cut - 1) && !is_filler(cut)) continue;
    for (int day_first = 0; day_first < 2; day_first++) {
      soda_moment other;
      if (!read_cut(at, cut, end, day_first, now, &other)) continue;
      if (found && (other.days.first != moment->days.first || other.clock.seconds != moment->clock.seconds))
        return false;
      *moment = other;
      found = true;
    }
  }
  return found;
}

/* Words that look like a value and are none: "second" as a time, "one night", "the last month" (to today?). */
static bool is_lookalike(soda_reader reader, bool prefer_clock) {
  if (soda_takes(&reader, W_UNIT)) return prefer_clock && soda_at_end(&reader);
  if (soda_takes_value(&reader, W_CARDINAL, 1)) return !soda_sees(&reader, W_DAY) && soda_takes(&reader, W_PART_OF_DAY);
  while (!soda_sees(&reader, W_THE) && soda_takes(&reader, W_FILLER))
    continue;
  return soda_takes(&reader, W_THE) && soda_takes(&reader, W_RELATIVE) && reader.value != R_THIS &&
         soda_takes(&reader, W_UNIT) && soda_at_end(&reader);
}

bool soda_read_moment(soda_reader reader, bool prefer_clock, int32_t today, int32_t second_of_day,
                      soda_moment *moment) {
  context now = {today, second_of_day, -1};
  const soda_value_word *at = reader.at, *end = reader.end;
  /* "today's", but not "1990s" or "in 30s". */
  if (end - at > 1 && soda_word_means(end - 1, W_POSSESSIVE) >= 0 && !end[-2].digits) end--;
  if (is_lookalike((soda_reader){at, end, 0}, prefer_clock)) return false;
  for (const soda_value_word *word = at; word < end; word++) {
    int part = soda_word_means(word, W_PART_OF_DAY);
    if (part >= 0 && now.part_of_day >= 0 && part != now.part_of_day) return false;
    if (part >= 0) now.part_of_day = part;
  }

  reader = trimmed(at, end);
  *moment = (soda_moment){.has_clock = true};
  if (prefer_clock && read_clock(at, end, &now, &moment->clock)) {
    moment->clock.seconds %= SODA_DAY;
    return true;
  }
  if (soda_takes(&reader, W_NOW)) {
    *moment = (soda_moment){true, true, {today, today}, {second_of_day, false, false}};
    return today != SODA_NO_DAY && soda_at_end(&reader);
  }
  return read_days(at, end, &now, moment) || read_day_and_clock(at, end, &now, moment);
}
#endif
