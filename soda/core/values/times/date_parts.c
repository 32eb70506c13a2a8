/* The parts of a date that take more than one word. On failure each may have moved the reader and changed `when`. */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
/* Further off, a number that nothing marks as a year is more likely something else, such as a time. */
enum { FIRST_PLAIN_YEAR = 1800, LAST_PLAIN_YEAR = 2199 };

static bool has_year(const soda_when *when) { return when->year != SODA_UNSAID || when->short_year != SODA_UNSAID; }

static bool is_plain_year(uint64_t year) { return year >= FIRST_PLAIN_YEAR && year <= LAST_PLAIN_YEAR; }

int soda_steps_of(int relative) {
  static const int8_t STEPS[] = {-2, -1, 0, 1, 2, -1, 0, 1, 1, -1};
  return STEPS[relative];
}

static bool set_month_and_day(uint64_t month, uint64_t day, soda_when *when) {
  when->month = (int16_t)month;
  when->day = (int16_t)day;
  return month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

/* Two fields in the language's order, or in the only one that makes a date. */
static bool set_day_and_month(uint64_t first, uint64_t second, soda_date_order order, soda_when *when) {
  if (order == SODA_ANY_ORDER && first <= 12 && second <= 12 && first != second) return false;
  bool is_day_first = first > 12 || (order == SODA_DAY_FIRST && second <= 12);
  return is_day_first ? set_month_and_day(second, first, when) : set_month_and_day(first, second, when);
}

/* "2026-11" and "11 / 2026". */
static bool read_numeric_month(soda_reader *reader, soda_when *when) {
  const soda_value_word *words = reader->at;
  if (reader->end - words < 3) return false;
  const soda_value_word *year = words[0].digits == 4 ? words : words + 2, *month = year == words ? words + 2 : words;
  bool is_marked =
      soda_word_is(words + 1, W_SLASH) || soda_word_is(words + 1, W_DASH) || soda_word_is(words + 1, W_DOT);
  reader->at += 3;
  when->year = (int16_t)year->number;
  when->month = (int16_t)month->number;
  /* "2011-12" may as well be two years. */
  bool is_season = year == words && (uint32_t)year->number % 100 + 1 == month->number && month->digits == 2;
  return is_marked && is_plain_year(year->number) && month->number >= 1 && month->number <= 12 && !is_season;
}

/* "2026. 3. 20", "20 / 3 / 2026" and "20 3 2026". Only a whole year shows that numbers with spaces are one date. */
static bool read_spaced_date(soda_reader *reader, soda_when *when) {
  const soda_value_word *words = reader->at;
  if (reader->end - words < 3) return false;
  soda_meaning mark = soda_word_is(words + 1, W_SLASH) ? W_SLASH : soda_word_is(words + 1, W_DOT) ? W_DOT : W_DASH;
  bool is_marked = !words[1].digits;
  uint64_t fields[3];
  for (int i = 0; i < 3; i++) {
    if ((i && is_marked && !soda_takes(reader, mark)) || !soda_takes_digits(reader, 1, 4)) return false;
    if (i && reader->at[-1].touches) return false;
    fields[i] = (uint64_t)reader->value;
  }
  soda_when date = *when;
  soda_date_order order = reader->language->date_order;
  date.year = (int16_t)fields[is_plain_year(fields[0]) ? 0 : 2];
  bool is_date = is_plain_year(fields[0]) ? set_month_and_day(fields[1], fields[2], &date)
                                          : is_plain_year(fields[2]) && order != SODA_YEAR_FIRST &&
                                                set_day_and_month(fields[0], fields[1], order, &date);
  if (is_date) *when = date;
  return is_date;
}

bool soda_read_numeric_date(soda_reader *reader, unsigned flags, soda_when *when) {
  const soda_value_word *words = reader->at;
  soda_date_order order = reader->language->date_order;
  if (when->month != SODA_UNSAID || when->day != SODA_UNSAID) return false;
  if (soda_takes_digits(reader, 8, 8)) { /* 20260311 */
    uint32_t digits = (uint32_t)reader->value;
    if (has_year(when) || !is_plain_year(digits / 10000)) return false;
    when->year = (int16_t)(digits / 10000);
    return set_month_and_day(digits / 100 % 100, digits % 100, when);
  }
  if (!has_year(when) && read_spaced_date(reader, when)) return true;
  reader->at = words;
  if (!soda_takes_digits(reader, 1, 4)) return false;
  soda_meaning mark = soda_sees(reader, W_SLASH) ? W_SLASH : soda_sees(reader, W_DOT) ? W_DOT : W_DASH;
  int count = 1;
  for (; count < 3 && soda_sees_marked_digits(reader, mark); reader->at += 2)
    count++;
  if (count == 1 || (count == 2 && (words[0].digits == 4 || words[2].digits == 4))) {
    reader->at = words;
    return !has_year(when) && read_numeric_month(reader, when);
  }
  if (words[0].digits == 3 || words[2].digits > 2) return false;

  if (count == 2) {
    /* "10-15" is a range, and "13.5" a number, where dates are not written so. */
    bool is_whole_interval = (flags & (SODA_AS_INTERVAL | SODA_AS_END)) == SODA_AS_INTERVAL;
    if (mark == W_DASH && (!soda_has_custom(reader, C_DASHED_DATES) || is_whole_interval)) return false;
    if (mark == W_DOT && !soda_has_custom(reader, C_DOTTED_DATES) && words[2].digits != 2) return false;
    if (mark == W_DOT) soda_takes(reader, W_DOT); /* "22.04." */
    return set_day_and_month(words[0].number, words[2].number, order, when);
  }
  if (has_year(when)) return false;
  if (words[0].digits == 4 || (order == SODA_YEAR_FIRST && words[0].digits == 2 && words[4].digits <= 2)) {
    *(words[0].digits == 4 ? &when->year : &when->short_year) = (int16_t)words[0].number;
    return words[4].digits <= 2 && set_month_and_day(words[2].number, words[4].number, when);
  }
  /* With a short year, "25-12-26" could also start with it. */
  if (words[4].digits != 4 && (words[4].digits != 2 || (mark == W_DASH && order == SODA_ANY_ORDER))) return false;
  *(words[4].digits == 4 ? &when->year : &when->short_year) = (int16_t)words[4].number;
  /* Where the year comes first, a date that ends with it is in a foreign order. */
  return set_day_and_month(words[0].number, words[2].number, order == SODA_YEAR_FIRST ? SODA_ANY_ORDER : order, when);
}

/* "twenty twenty seven", "nineteen oh five". */
static bool read_year_in_pairs(soda_reader *reader, uint64_t *year) {
  if (!soda_takes(reader, W_CARDINAL) || reader->value < 18 || reader->value > 20) return false;
  *year = (uint64_t)reader->value * 100;
  bool after_oh = soda_takes(reader, W_OH);
  if (!soda_read_below_hundred(reader, false) || after_oh != (reader->value < 10)) return false;
  *year += (uint64_t)reader->value;
  return true;
}

static bool read_year_number(soda_reader *reader, uint64_t *year) {
  const soda_value_word *start = reader->at;
  if (soda_takes_digits(reader, 1, 4)) {
    *year = (uint64_t)reader->value;
    return true;
  }
  if (read_year_in_pairs(reader, year)) return true;
  reader->at = start;
  return soda_read_spelled(reader, false, year) && *year <= 9999;
}

bool soda_read_year(soda_reader *reader, soda_when *when) {
  uint64_t year;
  if (has_year(when)) return false;
  int era = soda_takes(reader, W_ERA) ? reader->value : 0;
  bool is_short = soda_takes(reader, W_APOSTROPHE);
  bool is_named = !era && soda_takes_value(reader, W_UNIT, U_YEAR);
  const soda_value_word *number = reader->at;
  if (!read_year_number(reader, &year)) return false;
  bool is_marked = soda_takes(reader, W_YEAR_MARK);
  when->year = (int16_t)(year + (uint64_t)era);
  if (era) return is_marked;
  if (is_plain_year(year) || (year >= 100 && (is_named || is_marked))) return !is_short;
  if (number->digits == 4 && when->day != SODA_UNSAID)
    return year >= 1000 && year < FIRST_PLAIN_YEAR && !(number[-1].digits);
  /* Two digits are a year where they can be neither a day nor a length: "August 99", "08年", "'27". */
  when->year = SODA_UNSAID;
  when->short_year = (int16_t)year;
  return number->digits == 2 && (is_short || (is_marked && year < 10) || (when->month != SODA_UNSAID && year > 59));
}

bool soda_read_decade(soda_reader *reader, bool after_article, soda_when *when) {
  uint64_t year;
  bool is_named = soda_takes(reader, W_DECADE_FIRST);
  if (is_named) soda_skip_fillers(reader);
  after_article |= soda_takes(reader, W_APOSTROPHE);
  if (when->decade != SODA_UNSAID || !read_year_number(reader, &year)) return false;
  /* "30s" alone is half a minute. */
  bool is_marked =
      soda_sees(reader, W_DECADE_MARK) && (after_article || year > 99 || !soda_word_is(reader->at, W_UNITS));
  if (is_marked) reader->at++;
  when->decade = (int16_t)year;
  /* The twenties may be of this century or the last. */
  return (is_named || is_marked) && when->decade % 10 == 0 && (is_plain_year(year) || (year >= 30 && year <= 90));
}

bool soda_read_month(soda_reader *reader, soda_when *when) {
  if (when->month != SODA_UNSAID) return false;
  if (soda_takes(reader, W_HOLIDAY))
    return when->day == SODA_UNSAID &&
           set_month_and_day((uint32_t)reader->value / 32, (uint32_t)reader->value % 32, when);
  /* "am dritten fünften" */
  bool is_after_day = when->day != SODA_UNSAID && !when->is_bare_day && soda_has_custom(reader, C_DOTTED_DATES);
  bool is_name = soda_takes(reader, W_MONTH) || (is_after_day && soda_read_small_ordinal(reader));
  if (!is_name && !soda_read_count(reader)) return false;
  when->month = (int16_t)reader->value;
  return (is_name || soda_takes(reader, W_MONTH_MARK)) && when->month >= 1 && when->month <= 12;
}

/* "the first Friday", "last week", "3rd quarter", "Q3", "week 23". */
bool soda_read_place(soda_reader *reader, soda_when *when) {
  if (when->place != SODA_UNSAID) return false;
  if (soda_takes(reader, W_NUMBERED)) {
    when->place_unit = (int16_t)reader->value;
    if (!soda_read_count(reader)) return false;
    when->place = (int16_t)reader->value;
    return when->place >= 1;
  }
  bool is_last = soda_takes(reader, W_FINAL);
  if (!is_last && !soda_read_small_ordinal(reader)) return false;
  when->place = (int16_t)(is_last ? SODA_LAST_PLACE : reader->value);
  if (soda_has_custom(reader, C_POSTPOSITIONS) && !soda_takes(reader, W_OF)) soda_takes(reader, W_CLASSIFIER);
  if (when->weekday == SODA_UNSAID && soda_takes(reader, W_WEEKDAY)) {
    when->weekday = (int16_t)reader->value;
    return when->place >= 1;
  }
  /* "the first ten days" */
  bool is_counted = (is_last || when->place == 1) && when->count == SODA_UNSAID && soda_read_count(reader);
  if (is_counted) when->count = (int16_t)reader->value;
  if (!(is_counted ? when->count && soda_takes_unit(reader) : soda_takes(reader, W_UNIT))) return false;
  when->place_unit = (int16_t)reader->value;
  return when->place >= 1 && reader->value >= U_DAY && reader->value < U_YEAR && reader->value != U_FORTNIGHT;
}

bool soda_set_distance(const soda_duration *duration, int sign, soda_distance *distance) {
  int32_t none;
  if (!soda_ratio_split(&duration->months, 1, &distance->months, &none) ||
      !soda_ratio_split(&duration->seconds, SODA_DAY, &distance->days, &distance->seconds))
    return false;
  distance->smallest_unit = distance->seconds && duration->smallest_unit > U_HOUR ? U_HOUR : duration->smallest_unit;
  distance->months *= sign;
  distance->days *= sign;
  distance->seconds *= sign;
  return true;
}

bool soda_takes_relative(soda_reader *reader) {
  if (soda_takes(reader, W_RELATIVE)) return true;
  soda_reader next = *reader;
  int sign = soda_takes(&next, W_AFTER) ? 1 : soda_takes(&next, W_BEFORE) ? -1 : 0;
  soda_takes(&next, W_THE);
  if (!sign || !soda_takes_value(&next, W_RELATIVE, sign > 0 ? R_NEXT : R_LAST)) return false;
  /* In "a week after next Friday" the two words do not belong together. */
  if (soda_sees(&next, W_WEEKDAY) || soda_sees(&next, W_UNIT) || soda_sees(&next, W_MONTH)) return false;
  reader->at = next.at;
  reader->value = sign > 0 ? R_TWO_ON : R_TWO_BACK;
  return true;
}

/* "next week", "la semana pasada", "the year after next". */
bool soda_read_step(soda_reader *reader, unsigned flags, bool after_article, soda_when *when) {
  bool may_be_final = soda_sees(reader, W_FINAL);
  int relative = soda_takes(reader, W_RELATIVE) ? reader->value : SODA_UNSAID;
  if (relative != SODA_UNSAID && soda_has_custom(reader, C_POSTPOSITIONS)) soda_takes(reader, W_OF);
  /* "The last two quarters" are those of the calendar. */
  if (relative != SODA_UNSAID && flags & SODA_AS_INTERVAL && when->count == SODA_UNSAID && soda_read_count(reader)) {
    when->count = (int16_t)reader->value;
    if (when->step != SODA_UNSAID || !when->count || !soda_takes_unit(reader)) return false;
    when->step = (int16_t)relative;
    when->step_unit = (int16_t)reader->value;
    return soda_at_end(reader) && relative >= R_LAST && relative != R_THIS &&
           (reader->value == U_QUARTER || reader->value == U_DECADE);
  }
  soda_takes(reader, W_CLASSIFIER);
  soda_reader unit = *reader;
  if (when->step != SODA_UNSAID || !soda_takes(reader, W_UNIT)) return false;
  when->step_unit = (int16_t)reader->value;
  if (relative == SODA_UNSAID) {
    if (soda_has_custom(reader, C_POSTPOSITIONS) || !soda_takes_relative(reader)) return false;
    relative = reader->value;
  }
  int sign = soda_steps_of(relative);
  if (when->step_unit == U_DAY) { /* "the next day" */
    when->step_unit = SODA_UNSAID;
    if (when->near_day != SODA_UNSAID || (sign && flags & SODA_AS_INTERVAL) || relative >= R_COMING || may_be_final)
      return false;
    when->near_day = (int16_t)(SODA_TODAY + sign);
    return true;
  }
  /* "the past week" and "the next month" start or end today. Quarters and longer units never do. */
  bool may_roll = relative >= R_COMING || (after_article && relative >= R_LAST && sign && soda_at_end(reader));
  bool rolls = when->step_unit < U_DAY ||
               (soda_has_custom(reader, C_ROLLING_PERIODS) && may_roll &&
                (when->step_unit == U_WEEK || when->step_unit == U_MONTH || when->step_unit == U_YEAR));
  if (!rolls) {
    when->step = (int16_t)relative;
    return true;
  }
  soda_duration duration;
  unit.end = unit.at + 1;
  when->step_unit = SODA_UNSAID;
  if (!(flags & SODA_AS_INTERVAL) || when->distance.role || (sign != 1 && sign != -1)) return false;
  when->distance.role = SODA_ROLLING;
  return soda_read_duration(&unit, &duration) && soda_set_distance(&duration, sign, &when->distance);
}

/* Takes the "last" or "next" of "the last 30 days", and gives its sign, or 0. */
static int take_direction(soda_reader *reader) {
  int sign = soda_sees(reader, W_RELATIVE) ? soda_steps_of(reader->value) : 0;
  if (sign != 1 && sign != -1) return 0;
  /* 下半周 is the second half of the week. */
  if (reader->value < R_LAST && reader->end - reader->at > 1 && soda_word_is(reader->at + 1, W_FRACTION)) return 0;
  reader->at++;
  return sign;
}

/* A duration, with a direction before it, inside it or after it: "last 3 days", "3 derniers jours", "3 días pasados".
 */
static bool read_rolling(soda_reader *reader, soda_duration *duration, int *sign) {
  *sign = take_direction(reader);
  if (*sign && soda_has_custom(reader, C_POSTPOSITIONS)) soda_takes(reader, W_OF);
  soda_reader inside = *reader;
  if (!*sign && soda_read_count(&inside)) {
    soda_value_word words[] = {{.number = (uint64_t)inside.value, .digits = 2}, {0}};
    if ((*sign = take_direction(&inside)) && !soda_at_end(&inside)) {
      soda_reader without = {words, words + 2, reader->language, 0};
      words[1] = *inside.at;
      reader->at = inside.at + 1;
      return soda_read_duration(&without, duration) && soda_at_end(&without);
    }
  }
  if (!soda_read_duration(reader, duration)) return false;
  if (!*sign && !soda_has_custom(reader, C_POSTPOSITIONS)) *sign = take_direction(reader);
  return *sign && duration->has_number;
}

/* "within 3 days", "the last 30 days", "3日以内". */
static bool read_stretch(soda_reader *reader, soda_distance *distance) {
  soda_duration duration;
  int sign;
  bool is_within = soda_takes(reader, W_WITHIN);
  if (is_within) soda_skip_fillers(reader);
  const soda_value_word *start = reader->at;
  bool rolls = read_rolling(reader, &duration, &sign);
  if (!rolls) {
    reader->at = start;
    sign = 1;
    if (!soda_read_duration(reader, &duration) || !duration.has_number) return false;
  }
  is_within |= soda_has_custom(reader, C_POSTPOSITIONS) && soda_takes(reader, W_WITHIN);
  distance->role = is_within && sign > 0 ? SODA_WITHIN : SODA_ROLLING;
  /* Several quarters or decades may be those of the calendar. */
  bool is_clear = duration.smallest_unit <= U_MONTH || duration.smallest_unit == U_YEAR;
  return (rolls || is_within) && is_clear && soda_set_distance(&duration, sign, distance);
}

/* "in ten minutes", "two days ago", "a week from", "for four days". */
bool soda_read_distance(soda_reader *reader, unsigned flags, soda_when *when) {
  const soda_value_word *start = reader->at;
  soda_distance *distance = &when->distance;
  if (distance->role) return false;
  if (flags & SODA_AS_INTERVAL && !(flags & SODA_AS_END) && read_stretch(reader, distance)) return true;
  reader->at = start;

  bool has_postpositions = soda_has_custom(reader, C_POSTPOSITIONS);
  bool is_after_from = has_postpositions && soda_says_days(when) && soda_takes(reader, W_FROM); /* 明日から3日後 */
  int sign = soda_takes(reader, W_IN) ? 1 : soda_takes(reader, W_AGO_FIRST) ? -1 : 0;
  bool is_length = !sign && soda_takes(reader, W_FOR);
  if (sign) soda_skip_fillers(reader);
  soda_duration duration;
  soda_reader length = *reader;
  if (!soda_read_duration(reader, &duration)) return false;
  *distance = (soda_distance){.role = SODA_SHIFT, .may_count_from_now = sign != 0};
  /* "na 8 uur" and 八点十分前 are as likely after and before those times. */
  soda_clock clock;
  length.end = reader->at;
  if ((has_postpositions || soda_word_is(start, W_AFTER)) && soda_read_clock(&length, &clock)) return false;

  const soda_value_word *word = reader->at;
  bool is_forward = soda_sees(reader, W_LATER) || soda_sees(reader, W_AFTER);
  bool is_back = !sign && (soda_sees(reader, W_AGO) || soda_sees(reader, W_BEFORE));
  if (sign >= 0 && (is_forward || is_back)) {
    reader->at++;
    sign = is_forward ? 1 : -1;
    distance->may_count_from_now |= soda_word_is(word, W_LATER) || soda_word_is(word, W_AGO);
    distance->may_count_from_date = soda_word_is(word, W_AFTER) || soda_word_is(word, W_BEFORE);
    /* In 2週後の月曜日 the Monday is what is found, and not what is counted from. */
    if (has_postpositions && !soda_says_days(when) && !when->has_clock) distance->may_count_from_date = false;
  } else if (sign >= 0 && !has_postpositions &&
             (soda_takes(reader, W_FROM) || (!sign && !is_length && soda_takes(reader, W_ON)))) {
    if (is_length || soda_word_is(word, W_STARTING)) distance->role = SODA_LENGTH;
    distance->may_count_from_date = true;
    return soda_set_distance(&duration, 1, distance);
  } else if (is_length || (is_after_from && !sign && !soda_word_is(word - 1, W_DAY_MARK) && flags & SODA_AS_INTERVAL)) {
    /* 明日から3日間, unlike 明日から15日 */
    distance->role = SODA_LENGTH;
    sign = 1;
  }
  /* "the day after tomorrow" is a day, but "the week before Christmas" and "in the week" are not. */
  bool is_counted =
      duration.has_number || (distance->may_count_from_date ? duration.smallest_unit == U_DAY : reader->at > word);
  return sign && is_counted && soda_set_distance(&duration, sign, distance);
}
#endif
