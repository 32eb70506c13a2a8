/* What repeats: "every other Monday at 4 pm", "the last Friday of each month", "毎朝7時". */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
/* What has been said, beyond what the rule holds. */
typedef struct {
  soda_recurrence *rule;
  soda_clock clock;
  int part_of_day;
  bool repeats; /* there was an "every", or a range of weekdays */
  bool has_clock;
  bool is_listing; /* an "and" or a comma has come since the last day of the month */
} repeat_parts;

static uint32_t weekday_bits(int weekday) {
  enum { SATURDAY_AND_SUNDAY = 0x60, MONDAY_TO_FRIDAY = 0x1F };
  return weekday == SODA_WEEKEND ? SATURDAY_AND_SUNDAY : weekday == SODA_WORKWEEK ? MONDAY_TO_FRIDAY : 1u << weekday;
}

static bool set_frequency(soda_recurrence *rule, int unit, int interval) {
  static const uint8_t SIZES[] = {1, 1, 1, 1, 1, 2, 1, 3, 6, 1, 10};
  bool is_first = rule->unit == SODA_UNSAID && rule->interval == 1;
  rule->unit = unit == U_FORTNIGHT                        ? U_WEEK
               : unit == U_DECADE                         ? U_YEAR
               : unit == U_QUARTER || unit == U_HALF_YEAR ? U_MONTH
                                                          : unit;
  rule->interval = interval * SIZES[unit];
  return is_first && interval >= 1;
}

/* Each of the functions below reads one part. On failure it may have moved the reader and changed the parts. */

/* "every 3 days", "every other week", "every half hour", or an "every" that another part follows. */
static bool read_every(soda_reader *reader, repeat_parts *parts) {
  soda_recurrence *rule = parts->rule;
  if (!soda_takes(reader, W_EVERY)) return false;
  parts->repeats = true;
  soda_takes(reader, W_THE); /* "tous les jours" */
  soda_reader next = *reader;
  /* "todo dia 15" is every 15th. */
  if (soda_sees(&next, W_UNIT) && soda_takes(&next, W_DAY_ARTICLE) && soda_read_count(&next) &&
      (soda_at_end(&next) || soda_sees(&next, W_AT) || soda_sees(&next, W_AND)))
    return true;
  next = *reader;
  /* "every second" is a unit, and "every second week" is not. */
  int nth = soda_takes(&next, W_OTHER) ? 2 : soda_read_small_ordinal(&next) ? next.value : 0;
  if (nth && soda_takes_unit(&next)) {
    *reader = next;
    return set_frequency(rule, next.value, nth);
  }
  if (nth && soda_word_is(reader->at, W_OTHER)) {
    reader->at++;
    rule->interval = 2;
    return rule->unit == SODA_UNSAID;
  }
  if (nth && soda_sees(&next, W_WEEKDAY)) return true;
  soda_duration duration;
  int32_t count, rest;
  next = *reader;
  soda_takes(&next, W_CLASSIFIER);
  /* In 毎月15日 and 毎日7時 what follows the unit is no part of a duration. */
  if (soda_takes_unit(&next)) {
    int unit = next.value;
    *reader = next;
    /* But "every hour and a half" is one. */
    if (!soda_read_added_fraction(&next, &duration.seconds)) return set_frequency(rule, unit, 1);
    reader->at--;
  }
  if (!soda_read_duration(reader, &duration)) return true;
  if (duration.months.top) {
    bool is_years = duration.smallest_unit >= U_YEAR;
    return !duration.seconds.top && soda_ratio_split(&duration.months, is_years ? 12 : 1, &count, &rest) && !rest &&
           count < 1000 && set_frequency(rule, is_years ? U_YEAR : U_MONTH, count);
  }
  static const uint32_t SECONDS[] = {1, SODA_MINUTE, SODA_HOUR, SODA_DAY, 7 * SODA_DAY};
  for (int unit = duration.smallest_unit < U_WEEK ? duration.smallest_unit : U_WEEK; unit >= U_SECOND; unit--)
    if (soda_ratio_split(&duration.seconds, SECONDS[unit], &count, &rest) && !rest)
      return count < 10000 && set_frequency(rule, unit, count);
  return false;
}

/* "3日ごと" */
static bool read_every_after(soda_reader *reader, repeat_parts *parts) {
  if (!soda_has_custom(reader, C_POSTPOSITIONS) || !soda_read_count(reader)) return false;
  int count = reader->value;
  soda_takes(reader, W_CLASSIFIER);
  if (!soda_takes_unit(reader)) return false;
  int unit = reader->value;
  parts->repeats = true;
  return soda_takes(reader, W_EVERY) && set_frequency(parts->rule, unit, count);
}

/* "Monday", "Monday to Friday", "first Monday", "last day". */
static bool read_weekdays(soda_reader *reader, repeat_parts *parts) {
  soda_recurrence *rule = parts->rule;
  /* The Portuguese "segunda" is Monday. It is "second" only in "segunda quarta do mês". */
  const soda_value_word *word = reader->at;
  bool is_weekday = soda_sees(reader, W_WEEKDAY) &&
                    !(reader->end - word > 2 && soda_word_is(word + 1, W_WEEKDAY) && soda_word_is(word + 2, W_OF));
  int place = soda_takes(reader, W_FINAL) ? SODA_LAST_PLACE : 0;
  if (!place && !is_weekday && soda_read_small_ordinal(reader)) place = reader->value;
  if (place && soda_has_custom(reader, C_POSTPOSITIONS) && !soda_takes(reader, W_OF)) soda_takes(reader, W_CLASSIFIER);
  if (place == SODA_LAST_PLACE && soda_takes_value(reader, W_UNIT, U_DAY)) {
    rule->month_days |= 1;
    return true;
  }
  if (!soda_takes(reader, W_WEEKDAY)) return false;
  int day = reader->value;
  if (rule->weekdays && (place || rule->place)) return false;
  rule->place = place;
  rule->weekdays |= weekday_bits(day);
  if (place) return day < SODA_WEEKEND && (place <= 5 || place == SODA_LAST_PLACE);

  soda_reader next = *reader;
  bool is_range =
      soda_takes(&next, W_RANGE) || soda_takes(&next, W_DASH) || (!soda_at_end(&next) && next.at->after_hyphen);
  soda_takes(&next, W_EVERY); /* "montags bis freitags" */
  soda_skip_fillers(&next);
  if (!is_range || !soda_takes(&next, W_WEEKDAY)) return true;
  if (day >= SODA_WEEKEND || next.value >= SODA_WEEKEND) return false;
  while (day != next.value)
    rule->weekdays |= 1u << (day = day == 6 ? 0 : day + 1);
  parts->repeats = true;
  *reader = next;
  return true;
}

/* "15th", "March 3", "el 15", "15日". */
static bool read_month_day(soda_reader *reader, repeat_parts *parts) {
  soda_recurrence *rule = parts->rule;
  soda_when when = {.month = SODA_UNSAID, .day = SODA_UNSAID};
  soda_reader next = *reader;
  if (!rule->month && soda_read_month(&next, &when)) {
    *reader = next;
    rule->month = when.month;
    if (when.day != SODA_UNSAID) rule->month_days |= 1u << when.day;
    if (when.day != SODA_UNSAID || rule->month_days || !soda_read_count(&next)) return true;
    /* "March 3", unless more of an ordinal follows. */
    if (next.value < 1 || next.value > 31) return false;
    int day = next.value;
    if (soda_read_small_ordinal(reader))
      day = reader->value;
    else
      *reader = next;
    soda_takes(reader, W_DAY_MARK);
    rule->month_days |= 1u << (day & 31);
    return day >= 1 && day <= 31;
  }
  /* "del 1 al 5" is no list. */
  if (rule->month_days && !parts->is_listing) return false;
  parts->is_listing = false;
  /* "the end of every month", but not "of every quarter". */
  if (soda_takes_value(reader, W_EDGE, E_END)) {
    rule->month_days |= 1;
    next = *reader;
    soda_takes(&next, W_OF);
    soda_takes(&next, W_EVERY);
    return soda_takes_this_unit(&next, U_MONTH) || (rule->unit == U_MONTH && rule->interval == 1);
  }
  bool is_marked = soda_takes(reader, W_DAY_ARTICLE), is_ordinal = soda_read_small_ordinal(reader);
  if (!is_ordinal && !soda_read_count(reader)) return false;
  int day = reader->value;
  if (is_ordinal && soda_sees(reader, W_WEEKDAY)) return false; /* "el primer lunes" */
  is_marked |= is_ordinal;
  is_marked |= soda_takes(reader, W_DAY_MARK) || soda_takes_value(reader, W_UNIT, U_DAY);
  next = *reader;
  is_marked |= soda_takes(&next, W_OF) && soda_takes_this_unit(&next, U_MONTH); /* "tous les 15 du mois" */
  if (day < 1 || day > 31 || !(is_marked || soda_sees(&next, W_MONTH))) return false;
  rule->month_days |= 1u << day;
  return true;
}

static bool read_time_of_day(soda_reader *reader, repeat_parts *parts) {
  soda_reader clock = *reader;
  while (!soda_at_end(&clock) && !soda_read_clock(&clock, &parts->clock))
    clock.end--;
  if (parts->has_clock || soda_at_end(&clock)) return false;
  reader->at = clock.end;
  parts->has_clock = true;
  return true;
}

/* "for five times". Without "for", it may be five times in each day or week. */
static bool read_times(soda_reader *reader, repeat_parts *parts) {
  if (!parts->repeats || parts->rule->count || !soda_read_count(reader)) return false;
  parts->rule->count = reader->value;

  return parts->rule->count && soda_takes(reader, W_TIMES) && soda_at_end(reader);
}

/* "until June 30". */
static bool read_until(soda_reader *reader, const soda_now *now, repeat_parts *parts) {
  soda_moment start, end;
  soda_now ahead = *now;
  ahead.looks_back = false;
  if (!soda_sees(reader, W_UNTIL) || !soda_read_interval(*reader, &ahead, &start, &end)) return false;
  reader->at = reader->end;
  parts->rule->until = end.days.last;
  return !start.has_days && !start.has_clock && end.has_days && !end.has_clock;
}

/* The "month" of "the first Monday of the month", and a part of the day. */
static bool read_setting(soda_reader *reader, repeat_parts *parts) {
  if (soda_takes(reader, W_PART_OF_DAY)) {
    if (parts->part_of_day != SODA_UNSAID) return false;
    parts->part_of_day = reader->value;
    return true;
  }
  parts->repeats |= parts->rule->place != 0;
  return (parts->rule->place || parts->rule->month_days) && soda_takes_value(reader, W_UNIT, U_MONTH) &&
         set_frequency(parts->rule, U_MONTH, 1);
}

/* Takes a word that only stands between parts. */
static bool take_repeat_joint(soda_reader *reader, repeat_parts *parts) {
  /* "From" may start a range of weekdays. Before anything else it tells when the rule starts, which a rule cannot. */
  bool is_from = soda_sees(reader, W_FROM) && !soda_sees(reader, W_OF);
  if (is_from) return soda_has_word(reader, W_RANGE) && soda_takes(reader, W_FROM);
  if (soda_takes(reader, W_COMMA) || soda_takes(reader, W_AND)) return parts->is_listing = true;
  return soda_takes(reader, W_FILLER) || soda_takes(reader, W_THE) || soda_takes(reader, W_AT) ||
         soda_takes(reader, W_OF) || soda_takes(reader, W_DAY_ARTICLE);
}

static bool read_repeat_part(soda_reader *reader, const soda_now *now, repeat_parts *parts) {
  enum { PART_READERS = 8 };
  soda_recurrence *rule = parts->rule;
  for (int which = 0; which < PART_READERS; which++) {
    soda_reader next = *reader;
    soda_recurrence changed = *rule;
    repeat_parts more = *parts;
    more.rule = &changed;
    bool found;
    switch (which) {
      case 0: found = read_every(&next, &more); break;
      case 1: found = read_every_after(&next, &more); break;
      case 2: found = read_weekdays(&next, &more); break;
      case 3: found = read_month_day(&next, &more); break;
      case 4: found = soda_takes(&next, W_FOR) && read_times(&next, &more); break;
      case 5: found = read_time_of_day(&next, &more); break;
      case 6: found = read_until(&next, now, &more); break;
      default: found = read_setting(&next, &more); break;
    }
    if (!found) continue;
    *reader = next;
    *rule = changed;
    *parts = more;
    parts->rule = rule;
    return true;
  }
  return take_repeat_joint(reader, parts);
}

/* Finds the frequency that no word gave, and checks that the parts fit it. */
static bool settle_frequency(soda_recurrence *rule, bool has_time) {
  /* "every second Monday" is every other one. "Every third Monday" may be that of each month. */
  if (rule->unit == SODA_UNSAID && !rule->month && rule->place > 1 && rule->place != SODA_LAST_PLACE) {
    if (rule->place != 2) return false;
    rule->place = 0;
    rule->interval = 2;
  }
  bool is_by_month = rule->month_days || rule->place;
  if (rule->unit == SODA_UNSAID)
    rule->unit = rule->month      ? U_YEAR
                 : is_by_month    ? U_MONTH
                 : rule->weekdays ? U_WEEK
                 : has_time       ? U_DAY
                                  : SODA_UNSAID;
  if (rule->unit == U_DAY && rule->interval == 1 && rule->weekdays) rule->unit = U_WEEK; /* "daily, Monday to Friday" */
  if (rule->month && rule->month_days >> 1 >> soda_month_length(4, rule->month)) return false;
  if (rule->month) return rule->unit == U_YEAR;
  if (is_by_month) return rule->unit == U_MONTH && !(rule->month_days && rule->place);
  return rule->unit != SODA_UNSAID && !(rule->weekdays && rule->unit > U_WEEK);
}

bool soda_read_recurrence(soda_reader reader, const soda_now *now, soda_recurrence *rule) {
  *rule = (soda_recurrence){.unit = SODA_UNSAID, .interval = 1, .seconds = SODA_UNSAID, .until = SODA_NO_DAY};
  repeat_parts parts = {.rule = rule, .part_of_day = SODA_UNSAID};
  while (!soda_at_end(&reader))
    if (!read_repeat_part(&reader, now, &parts)) return false;
  if (!parts.repeats || !settle_frequency(rule, parts.part_of_day != SODA_UNSAID)) return false;
  if (!parts.has_clock) return true;
  if (parts.part_of_day != SODA_UNSAID && !soda_fit_part_of_day(parts.part_of_day, &parts.clock)) return false;
  rule->seconds = parts.clock.seconds % SODA_DAY;
  /* A rule cannot leave the half of the day open, and a night's small hours are on another weekday than was said. */
  bool is_on_next_day = parts.clock.seconds >= SODA_DAY && (rule->weekdays || rule->month_days);
  return !parts.clock.is_open && rule->unit >= U_DAY && !is_on_next_day;
}
#endif
