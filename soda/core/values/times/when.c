/* Gathers the parts of a date and a time in whatever order they come, which is what lets one grammar serve "Friday next
 * week at 7", "a las 7 del viernes" and "来週の金曜日7時". Where words can be read in several ways, the first way that
 * makes a sensible whole counts. */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
/* No real date takes a tenth of this many steps. It bounds the time that any text can take. */
#define MAX_SEARCH_STEPS 300
#define LONGEST_CLOCK 10 /* words */

/* In the order in which they are tried. */
typedef enum {
  PART_DISTANCE,
  PART_CLOCK,
  PART_SHORTER_CLOCK,
  PART_NUMERIC_DATE,
  PART_DECADE,
  PART_YEAR,
  PART_STEP,
  PART_PLACE,
  PART_NEAR_DAY,
  PART_WEEKDAY,
  PART_MONTH,
  PART_DAY,
  PART_SHORTER_DAY,
  PART_OF_DAY,
  PART_RELATIVE,
  PART_EDGE,
  PART_BARE_UNIT,
  PART_NOW,
  PART_COUNT
} when_part;

typedef struct {
  const soda_value_word *first; /* of all the words */
  unsigned flags;
  int steps_left;
  soda_when *found;
} when_search;

static bool is_said(int16_t part) { return part != SODA_UNSAID; }

/* Takes a word of that meaning into `part`, unless that has been said. */
static bool take_part(soda_reader *reader, soda_meaning meaning, int16_t *part) {
  if (is_said(*part) || !soda_takes(reader, meaning)) return false;
  *part = (int16_t)reader->value;
  return true;
}

static bool follows(const when_search *search, const soda_value_word *word, soda_meaning meaning) {
  return word > search->first && soda_word_is(word - 1, meaning);
}

/* Whether that meaning is among the small words directly before `word`, as "at" is in "at about 7". */
static bool is_led_by(const when_search *search, const soda_value_word *word, soda_meaning meaning) {
  for (; word > search->first; word--) {
    if (soda_word_is(word - 1, meaning)) return true;
    if (!soda_word_is(word - 1, W_FILLER) && !soda_word_is(word - 1, W_THE)) break;
  }
  return false;
}

/* Whether a number beside this word could belong with it, as in "May 5 7". */
static bool draws_numbers(const soda_value_word *word) {
  bool is_suffix = soda_word_is(word, W_ORDINAL_SUFFIX) && word->touches;
  return soda_word_is_number(word) || soda_word_is(word, W_MONTH) || is_suffix || soda_word_is(word, W_SLASH) ||
         soda_word_is(word, W_MONTH_MARK) || soda_word_is(word, W_YEAR_MARK);
}

/* Whether the numbers from `start` up to the reader, with no word of a clock among them, may be a time. */
static bool may_be_bare_clock(const when_search *search, const soda_value_word *start, soda_reader next,
                              const soda_when *when) {
  bool is_after_at = is_led_by(search, start, W_AT);
  bool is_alone = soda_at_end(&next) && !soda_says_days(when) && !(search->flags & SODA_AS_INTERVAL);
  if (!is_after_at) {
    if (!(search->flags & SODA_BARE_HOURS)) return false;
    bool is_after_article = follows(search, start, W_THE) || follows(search, start, W_DAY_ARTICLE);
    if (is_after_article && !(is_alone && (follows(search, start, W_FILLER) || !follows(search, start, W_DAY_ARTICLE))))
      return false;
    bool is_in_pairs = !start->digits && next.at - start > 1 && when->clock.seconds % SODA_HOUR;
    bool could_be_year = when->clock.seconds >= 18 * SODA_HOUR &&
                         (start->digits == 4 || (is_in_pairs && when->clock.seconds < 21 * SODA_HOUR));
    if (could_be_year && !is_alone && !is_said(when->part_of_day)) return false;
    if (soda_sees(&next, W_UNIT) || soda_sees(&next, W_UNITS)) return false;
    const soda_value_word *before = start - follows(search, start, W_COMMA);
    if (before > search->first && draws_numbers(before - 1)) return false;
  }
  soda_reader month = next;
  if (soda_takes(&month, W_OF) && soda_sees(&month, W_MONTH)) return false;
  soda_takes(&next, W_COMMA);
  return soda_at_end(&next) || !draws_numbers(next.at);
}

/* The longest time that starts here or, with `skipped` 1, the next longest. */
static bool read_clock_part(const when_search *search, soda_reader *reader, int skipped, soda_when *when) {
  const soda_value_word *start = reader->at;
  if (when->has_clock) return false;
  bool may_start = soda_word_is_number(start) || soda_sees(reader, W_NOON) || soda_sees(reader, W_CLOCK_MINUTES) ||
                   soda_sees(reader, W_BEFORE_HOUR) || soda_sees(reader, W_A) || soda_sees(reader, W_OH) ||
                   soda_sees(reader, W_LESS);
  /* "in 5" and "in 2030" are not times of day, and nor is the "sept" of "12 de sept". */
  bool is_length = is_led_by(search, start, W_IN) || is_led_by(search, start, W_DURING);
  if (!may_start || (is_length && !is_led_by(search, start, W_AT) && !(search->flags & SODA_AS_END))) return false;
  if (soda_sees(reader, W_MONTH) && is_said(when->day) && !is_said(when->month) && !follows(search, start, W_AT))
    return false;
  soda_reader clock = *reader;
  if (clock.end - start > LONGEST_CLOCK) clock.end = start + LONGEST_CLOCK;
  for (; clock.end > start; clock.end--)
    if (soda_read_clock(&clock, &when->clock) && !skipped--) break;
  if (clock.end == start) return false;
  reader->at = clock.end;
  when->has_clock = true;
  /* "ten to twenty five June" is a range of days, and nothing may part its "twenty five". */
  if (!soda_at_end(reader) && soda_word_is(reader->at - 1, W_CARDINAL) && soda_word_is_number(reader->at)) return false;
  return !when->clock.is_only_count || may_be_bare_clock(search, start, *reader, when);
}

/* A day of the month. With `is_shorter`, only the "twenty" of "March twenty two thousand and five". */
static bool read_day_part(const when_search *search, soda_reader *reader, bool is_shorter, soda_when *when) {
  const soda_value_word *start = reader->at;
  /* The Portuguese "sexta" is Friday, and never the 6th. */
  if (is_said(when->day) || soda_sees(reader, W_WEEKDAY)) return false;
  bool is_ordinal = !is_shorter && soda_read_small_ordinal(reader);
  if (!is_ordinal && !(is_shorter ? soda_takes(reader, W_CARDINAL) : soda_read_count(reader))) return false;
  when->day = (int16_t)reader->value;
  if (is_shorter && !(is_said(when->month) && soda_sees(reader, W_CARDINAL))) return false;
  /* "the first Sunday", 第1の日曜日 */
  if (is_ordinal && soda_sees(reader, W_WEEKDAY) && !soda_sees(reader, W_MONTH)) return false;
  if (soda_word_is(start, W_ORDINAL_PREFIX)) return false;
  if (is_ordinal) soda_takes_value(reader, W_UNIT, U_DAY);
  bool is_marked = soda_takes(reader, W_DAY_MARK) || is_ordinal || is_led_by(search, start, W_DAY_ARTICLE);
  if (!is_marked && follows(search, start, W_AT) && !follows(search, start, W_RANGE)) return false;
  /* "Friday 13", "Friday the 13", and "15 at 8:00". */
  const soda_value_word *before = start - follows(search, start, W_THE);
  before -= follows(search, before, W_COMMA);
  is_marked |= follows(search, before, W_WEEKDAY) && !soda_sees(reader, W_PART_OF_DAY) && !soda_sees(reader, W_OF);
  soda_reader next = *reader;
  if (!soda_sees(&next, W_AT)) soda_takes(&next, W_FILLER);
  is_marked |= before == search->first && (soda_sees(&next, W_AT) || soda_sees(reader, W_COMMA));
  when->is_bare_day = !is_marked;
  if (!is_marked && soda_sees(reader, W_UNIT) && reader->value == U_DAY) return false; /* 5天 */
  /* Of two bare numbers, the first is the day. */
  if (!is_marked && when->has_clock && when->clock.is_only_count && !soda_sees(&next, W_MONTH)) return false;
  return when->day >= 1 && when->day <= 31;
}

static bool read_when_part(const when_search *search, when_part part, soda_reader *reader, soda_when *when) {
  const soda_value_word *word = reader->at;
  switch (part) {
    case PART_DISTANCE: return soda_read_distance(reader, search->flags, when);
    case PART_CLOCK: return read_clock_part(search, reader, 0, when);
    case PART_SHORTER_CLOCK: return read_clock_part(search, reader, 1, when);
    case PART_NUMERIC_DATE: return soda_read_numeric_date(reader, search->flags, when);
    case PART_DECADE: return soda_read_decade(reader, follows(search, word, W_THE), when);
    case PART_YEAR: return soda_read_year(reader, when);
    case PART_STEP: return soda_read_step(reader, search->flags, follows(search, word, W_THE), when);
    case PART_PLACE: return soda_read_place(reader, when);
    case PART_NEAR_DAY:
      /* After a day, "Morgen" is its morning. */
      if (soda_word_is(word, W_PART_OF_DAY) && (soda_says_days(when) || is_said(when->relative))) return false;
      return take_part(reader, W_DAY, &when->near_day);
    case PART_WEEKDAY:
      /* "mar" is Tuesday, but March after a day's number. */
      return !(soda_word_is(word, W_MONTH) && is_said(when->day)) && take_part(reader, W_WEEKDAY, &when->weekday);
    case PART_MONTH:
      /* "le sept" is the 7th. */
      if (soda_word_is(word, W_MONTH) && soda_word_is_number(word) && !is_said(when->day) &&
          follows(search, word, W_DAY_ARTICLE))
        return false;
      if (!is_said(when->month) && take_part(reader, W_EASTER, &when->day)) {
        when->month = SODA_BY_EASTER;
        return true;
      }
      return soda_read_month(reader, when);
    case PART_DAY: return read_day_part(search, reader, false, when);
    case PART_SHORTER_DAY: return read_day_part(search, reader, true, when);
    case PART_OF_DAY: return take_part(reader, W_PART_OF_DAY, &when->part_of_day);
    case PART_RELATIVE:
      /* At the end, 之前 is "before", and not "last". */
      if (soda_has_custom(reader, C_POSTPOSITIONS) && word + 1 == reader->end) return false;
      if (is_said(when->relative) || !soda_takes_relative(reader)) return false;
      when->relative = (int16_t)reader->value;
      return true;
    case PART_EDGE: return take_part(reader, W_EDGE, &when->edge);
    case PART_BARE_UNIT:
      /* The British "tomorrow week" is eight days off. */
      if (is_said(when->near_day) && soda_word_has(word, W_UNIT, U_WEEK) && !soda_has_custom(reader, C_POSTPOSITIONS))
        return false;
      return take_part(reader, W_UNIT, &when->bare_unit) && when->bare_unit >= U_DAY;
    default: return !when->is_now && (when->is_now = soda_takes(reader, W_NOW));
  }
}

/* Whether a month's name is among the words that no space parts from the next one. */
static bool touches_month(const when_search *search, soda_reader reader) {
  while (reader.at > search->first && reader.at->touches)
    reader.at--;
  do
    if (soda_takes(&reader, W_MONTH)) return true;
  while (++reader.at < reader.end && reader.at->touches);
  return false;
}

/* Takes a word that only stands between parts. */
static bool take_joint(const when_search *search, soda_reader *reader, const soda_when *when) {
  const soda_value_word *word = reader->at;
  bool is_last = word + 1 == reader->end;
  if (soda_sees(reader, W_SLASH) || soda_sees(reader, W_DASH) || soda_sees(reader, W_DOT)) {
    /* "23/Sep/2026", "16. Nov", "6 Jan 2027 - 6:37", "Q3-2026", but not "May 1-5". */
    bool is_by_month = follows(search, word, W_MONTH) || (!is_last && soda_word_is(word + 1, W_MONTH));
    bool is_by_year = word > search->first && !is_last && (word[-1].digits == 4) != (word[1].digits == 4) &&
                      (is_said(when->place) || !word[1].digits || touches_month(search, *reader) ||
                       (is_said(when->day) && is_said(when->month)));
    reader->at++;
    return is_by_month || is_by_year;
  }
  if (search->flags & SODA_AS_END && !is_last &&
      (soda_takes(reader, W_FROM) || soda_takes(reader, W_BETWEEN) || soda_takes(reader, W_SINCE)))
    return true;
  if (when->distance.role == SODA_LENGTH && soda_takes(reader, W_FROM)) return true;
  /* A second part of the day must hold most of the first, as in "tonight in the evening" and 今夜午後10時. */
  if (is_said(when->part_of_day) && soda_takes(reader, W_PART_OF_DAY))
    return when->part_of_day / 32 + 4 <= reader->value % 32 && reader->value / 32 <= when->part_of_day / 32 + 1;
  /* "today's", but not "1990s". */
  if (is_last && word > search->first && !word[-1].digits && soda_takes(reader, W_POSSESSIVE)) return true;
  return soda_takes(reader, W_FILLER) || soda_takes(reader, W_THE) || soda_takes(reader, W_AT) ||
         soda_takes(reader, W_OF) || soda_takes(reader, W_COMMA) || (!is_last && soda_takes(reader, W_DAY_ARTICLE));
}

bool soda_says_days(const soda_when *when) {
  return is_said(when->year) || is_said(when->short_year) || is_said(when->decade) || is_said(when->month) ||
         is_said(when->day) || is_said(when->weekday) || is_said(when->near_day) || is_said(when->step) ||
         is_said(when->place);
}

/* Gives "this" and a unit without a number the meanings that they have beside the other parts. */
static bool settle_loose_words(soda_when *when, bool is_whole_interval) {
  bool is_this = when->relative == R_THIS || when->relative == R_SAME;
  bool is_near = is_this || when->relative == R_NEXT || when->relative == R_LAST;
  if (!soda_says_days(when) && ((is_near && is_said(when->part_of_day)) || (is_this && when->bare_unit == U_DAY))) {
    when->near_day = (int16_t)(SODA_TODAY + soda_steps_of(when->relative)); /* "this evening", "the next morning" */
    when->relative = SODA_UNSAID;
    if (when->bare_unit == U_DAY) when->bare_unit = SODA_UNSAID;
  }
  if (is_said(when->relative)) {
    bool has_name = is_said(when->weekday) || is_said(when->month);
    bool is_fixed = is_said(when->year) || is_said(when->short_year) || is_said(when->step) || is_said(when->near_day);
    if (!has_name || is_fixed || (is_said(when->place) && !is_said(when->month))) return false;
  }
  int16_t unit = when->bare_unit;
  if (!is_said(unit)) return true;
  bool is_one_day = is_said(when->day) || is_said(when->near_day);
  if (unit == U_WEEK && is_one_day) return !when->has_clock; /* "the week of May 5" */
  when->bare_unit = SODA_UNSAID;
  /* "the month of May", "el día de mañana" */
  if (unit == U_MONTH && is_said(when->month)) return !is_one_day;
  if (unit == U_YEAR && is_said(when->year)) return true;
  if (unit == U_DAY && (is_one_day || is_said(when->weekday))) return true;
  /* "The 3rd of the month" is the next 3rd, as "the 3rd" is. */
  if (unit == U_MONTH && is_said(when->day) && !is_said(when->step)) {
    when->is_bare_day = false;
    return true;
  }
  /* "the end of the month", "the first Friday of the month" */
  bool is_period =
      is_whole_interval && !soda_says_days(when) && !when->has_clock && !when->distance.role; /* "the month" */
  bool holds_part = is_said(when->edge) || is_said(when->place);
  if (is_said(when->step) || !(holds_part || is_period)) return false;
  if (unit == U_DAY) {
    when->near_day = SODA_TODAY;
  } else {
    when->step = R_SAME;
    when->step_unit = unit;
  }
  return true;
}

/* Whether each part of the calendar has the larger one that it needs, and none is said twice. */
static bool has_sensible_days(const soda_when *when, bool is_end) {
  int step_unit = is_said(when->step) ? when->step_unit : SODA_UNSAID;
  bool has_year = is_said(when->year) || is_said(when->short_year) || step_unit == U_YEAR;
  bool has_month = is_said(when->month) || step_unit == U_MONTH;
  if (is_said(when->day) && !has_month && !is_end && (has_year || when->is_bare_day)) return false;
  if (is_said(when->step) && (is_said(when->year) || is_said(when->short_year) || is_said(when->near_day)))
    return false;
  if (is_said(when->step) && step_unit != U_YEAR && is_said(when->month)) return false;
  if (is_said(when->day) && is_said(when->step) && step_unit > U_WEEK && !has_month) return false;
  if (is_said(when->near_day) && (is_said(when->place) || (!is_said(when->day) && (has_year || has_month))))
    return false;
  if (is_said(when->decade)) {
    soda_when rest = *when;
    rest.decade = SODA_UNSAID;
    return !soda_says_days(&rest);
  }
  bool is_in_week = step_unit == U_WEEK || when->place_unit == U_WEEK;
  if (is_said(when->place)) {
    bool stands_alone = !is_said(when->count) && when->place_unit > U_DAY && when->place_unit != U_MONTH &&
                        when->place != SODA_LAST_PLACE;
    bool has_period = has_month || has_year || step_unit >= U_QUARTER;
    if (is_said(when->day) || step_unit == U_WEEK || (!has_period && !stands_alone)) return false;
    if (has_month && when->place_unit > U_WEEK) return false;
    return !is_said(when->weekday) || !is_said(when->place_unit) || is_in_week;
  }
  return !is_said(when->weekday) || is_said(when->day) || is_in_week || !(has_month || has_year || is_said(when->step));
}

static bool names_one_day(const soda_when *when) {
  return is_said(when->day) || is_said(when->near_day) || (is_said(when->weekday) && when->weekday < SODA_WEEKEND) ||
         (when->place_unit == U_DAY && !is_said(when->count));
}

/* Also settles whether the distance counts from now or from the date. */
static bool has_sensible_distance(soda_when *when) {
  soda_distance *distance = &when->distance;
  bool has_days = soda_says_days(when), is_in_hours = distance->smallest_unit < U_DAY;
  bool has_start = when->is_now || (is_in_hours ? when->has_clock : names_one_day(when));
  if (is_said(when->edge) && distance->role != SODA_SHIFT) return false;
  if (distance->role == SODA_LENGTH) return has_start;
  if (distance->role != SODA_SHIFT) return !has_days && !when->has_clock && !is_said(when->part_of_day);
  distance->may_count_from_date &= has_start || (is_said(when->edge) && !is_in_hours);
  /* "morgen in einer Woche" */
  distance->may_count_from_date |= distance->may_count_from_now && distance->smallest_unit >= U_WEEK &&
                                   is_said(when->near_day) && !is_said(when->weekday);
  if (distance->may_count_from_date) return true;
  /* Counted from now, it leaves room only for a weekday or a time: "in two weeks on Friday at 7". */
  soda_when rest = *when;
  rest.weekday = SODA_UNSAID;
  if (rest.near_day == SODA_TODAY) rest.near_day = SODA_UNSAID; /* "heute in einer Woche" */
  if (!distance->may_count_from_now || soda_says_days(&rest) || is_said(when->relative) || is_said(when->edge))
    return false;
  return !is_in_hours || !(when->has_clock || is_said(when->weekday));
}

static bool is_sensible(const when_search *search, soda_when *when) {
  unsigned flags = search->flags;
  bool has_article = soda_word_is(search->first, W_THE) || soda_word_is(search->first, W_FILLER);
  if (!settle_loose_words(when, flags == SODA_AS_INTERVAL && has_article) ||
      !has_sensible_days(when, flags & SODA_AS_END))
    return false;
  bool has_days = soda_says_days(when);
  if (when->is_now && (has_days || when->has_clock || is_said(when->part_of_day))) return false;
  if (when->has_clock && ((has_days && !names_one_day(when)) || is_said(when->edge))) return false;
  if (when->distance.role) return has_sensible_distance(when);
  return has_days || when->has_clock || when->is_now;
}

static bool search_from(when_search *search, soda_reader reader, const soda_when *when) {
  soda_when more;
  while (!soda_at_end(&reader)) {
    if (search->steps_left-- <= 0) return false;
    for (when_part part = 0; part < PART_COUNT; part++) {
      soda_reader next = reader;
      more = *when;
      if (read_when_part(search, part, &next, &more) && search_from(search, next, &more)) return true;
    }
    if (!take_joint(search, &reader, when)) return false;
  }
  *search->found = *when;
  return is_sensible(search, search->found);
}

bool soda_read_when(const soda_reader *reader, unsigned flags, soda_when *when) {
  enum { NO = SODA_UNSAID };
  static const soda_when NOTHING = {NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, NO, .has_clock = false};
  when_search search = {reader->at, flags, MAX_SEARCH_STEPS, when};
  return !soda_at_end(reader) && search_from(&search, *reader, &NOTHING);
}
#endif
