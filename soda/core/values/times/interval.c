/* Stretches of time: a period, two ends, or one end alone. */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
/* Keeps the first day of `start` and the last of `end`. Gives false if they are in the wrong order. */
static bool close_interval(soda_moment *start, soda_moment *end) {
  start->days.last = start->days.first;
  end->days.first = end->days.last;
  if (start->has_days != end->has_days) return false;
  if (!start->has_days) return true;
  if (start->days.first != end->days.first) return start->days.first < end->days.first;
  return !start->has_clock || !end->has_clock || start->clock.is_open || start->clock.seconds <= end->clock.seconds;
}

/* "the last 30 days", "within an hour". */
static bool find_stretch(const soda_distance *distance, const soda_now *now, soda_moment *start, soda_moment *end) {
  bool has_clock = distance->smallest_unit < U_DAY;
  bool is_past = distance->months < 0 || distance->days < 0 || distance->seconds < 0;
  if (now->today == SODA_NO_DAY) return false;
  *start = *end =
      (soda_moment){true, has_clock, {now->today, now->today}, {.seconds = has_clock ? now->second_of_day : 0}};
  if (!soda_shift(is_past ? start : end, distance, 1)) return false;
  /* The next three days start tomorrow, and the last 30 include today. The last month starts a month ago today. */
  if (!has_clock && distance->role == SODA_ROLLING && (!is_past || distance->smallest_unit == U_DAY))
    start->days.first++;
  return close_interval(start, end);
}

/* Words with no ends: "next week", "tomorrow", "the last 30 days", "from 9 for two hours", "the rest of the day". */
static bool read_period(soda_reader reader, const soda_now *now, soda_moment *start, soda_moment *end) {
  soda_when when;
  unsigned flags = SODA_AS_INTERVAL;
  if (soda_has_word(&reader, W_FOR) && soda_takes(&reader, W_FROM)) flags |= SODA_AS_END;
  /* "14 May from 9:30 for two hours" */
  if (!soda_read_when(&reader, flags, &when) &&
      !(soda_read_when(&reader, flags | SODA_AS_END | SODA_BARE_HOURS, &when) && when.distance.role == SODA_LENGTH))
    return false;
  if (when.distance.role >= SODA_WITHIN) return find_stretch(&when.distance, now, start, end);
  if (!soda_find_moment(&when, now, start)) return false;
  *end = *start;
  if (when.distance.role == SODA_LENGTH) {
    if (!soda_shift(end, &when.distance, 1)) return false;
    if (!end->has_clock) end->days.last--;
    return close_interval(start, end);
  }
  /* A morning has no agreed hours, and the end of a month no agreed days. */
  if (flags & SODA_AS_END || start->has_clock || when.part_of_day != SODA_UNSAID || when.edge == E_START ||
      when.edge == E_END)
    return false;
  if (when.edge == E_REST && when.near_day == SODA_TODAY) {
    start->has_clock = end->has_clock = true;
    start->clock.seconds = now->second_of_day;
    end->clock.seconds = SODA_DAY - 1;
  }
  return close_interval(start, end);
}

/* How little an end needs the other to find its place on the calendar. */
typedef enum { NO_DAYS, ONLY_DAY, WITHOUT_YEAR, FIXED_DAYS } end_rank;

static end_rank rank_of(const soda_when *when) {
  if (when->year != SODA_UNSAID || when->short_year != SODA_UNSAID || when->decade != SODA_UNSAID ||
      when->near_day != SODA_UNSAID || when->step != SODA_UNSAID || when->relative != SODA_UNSAID || when->is_now ||
      when->distance.role)
    return FIXED_DAYS;
  if (when->month != SODA_UNSAID || when->place != SODA_UNSAID) return WITHOUT_YEAR;
  return soda_says_days(when) ? ONLY_DAY : NO_DAYS;
}

/* Gives an open time the half of the day that puts it just after, or just before, a certain one. */
static void settle_half(soda_clock *open, const soda_clock *certain, bool is_after) {
  int32_t gap = is_after ? open->seconds - certain->seconds : certain->seconds - open->seconds;
  gap = (gap + SODA_DAY - 1) % SODA_HALF_DAY + 1;
  /* "10 to 23" and "18 to 8" are on the 24-hour clock at both ends. "13:30 to 3" more likely mixes the two clocks. */
  bool is_as_said =
      certain->is_past_12 && (!is_after || certain->seconds >= 17 * SODA_HOUR) && open->seconds < SODA_HALF_DAY;
  if (!is_as_said) open->seconds = (certain->seconds + (is_after ? gap : -gap) + SODA_DAY) % SODA_DAY;
  open->is_open = false;
}

/* Completes two times, of which at most one says its day. `to` is what was said of the end. */
static bool join_clocks(const soda_when *to, soda_moment *start, soda_moment *end) {
  if (start->clock.is_open && !end->clock.is_open) settle_half(&start->clock, &end->clock, false);
  if (end->clock.is_open && !start->clock.is_open) settle_half(&end->clock, &start->clock, true);
  if (!start->has_days && !end->has_days) return true;
  bool passes_midnight = !start->clock.is_open && end->clock.seconds <= start->clock.seconds;
  if (!start->has_days) {
    /* "Midnight on Friday", "2 on Friday night" and "2 am tomorrow" are ends of the evening before them. "Until 12 am
     * on Friday" ends Friday, and "10 pm to 2 am on Friday" may start or end on that day. */
    bool is_own_day = to->clock.seconds >= SODA_DAY || to->part_of_day % 32 > 24 || to->near_day == SODA_TODAY + 1;
    if (passes_midnight && !is_own_day && end->clock.seconds) return false;
    start->days.first = start->days.last = end->days.first - (passes_midnight && is_own_day);
  }
  end->days = start->days;
  end->days.last += passes_midnight;
  start->has_days = end->has_days = true;
  return start->days.first >= 0 && end->days.last <= SODA_LAST_DAY;
}

/* Finds first the end that says more, and then the other from there. */
static bool join_ends(const soda_when *from, const soda_when *to, const soda_now *now, soda_moment *start,
                      soda_moment *end) {
  end_rank from_rank = rank_of(from), to_rank = rank_of(to);
  /* Of two months, the second finds the range that is under way. Weekdays are rather those of the coming week. */
  bool is_backward = to_rank > from_rank || (to_rank == WITHOUT_YEAR && from_rank == to_rank && !now->looks_back) ||
                     (to_rank == ONLY_DAY && from_rank == to_rank && now->looks_back);
  soda_moment *first = is_backward ? end : start, *second = is_backward ? start : end;
  const soda_when *first_said = is_backward ? to : from, *second_said = is_backward ? from : to;
  if (!soda_find_moment(first_said, now, first)) return false;
  soda_now beside = *now;
  if (first->has_days) {
    bool is_period = first->days.first != first->days.last;
    /* A day's number needs a day at the other end: "3-2026" is not from the 3rd. */
    if (is_period && rank_of(second_said) == ONLY_DAY && first_said->weekday == SODA_UNSAID) return false;
    beside.looks_back = is_backward;
    beside.origin = is_backward ? first->days.last : first->days.first;
  }
  if (!soda_find_moment(second_said, &beside, second)) return false;

  /* "now" is a day beside a day, and the end of a day is that day. */
  if (!from->has_clock && !to->has_clock && !(start->has_clock && end->has_clock))
    start->has_clock = end->has_clock = false;
  if (start->has_days && end->has_days) {
    bool is_same_day = start->days.first == end->days.last && start->has_clock && end->has_clock;
    if (is_same_day && start->clock.is_open != end->clock.is_open) {
      end->has_days = false;
      if (!join_clocks(to, start, end)) return false;
    }
    return close_interval(start, end);
  }
  return start->has_clock && end->has_clock && join_clocks(to, start, end) && close_interval(start, end);
}

/* People differ on whether "until 2028" and "until May" include that period. */
static bool is_doubtful_end(const soda_when *when) {
  bool is_period = when->day == SODA_UNSAID && when->weekday == SODA_UNSAID && when->near_day == SODA_UNSAID &&
                   when->place_unit != U_DAY && soda_says_days(when);
  return is_period && when->edge == SODA_UNSAID && !when->distance.role;
}

/* "From March to May" includes May. With "between", or from one year to another, the last period is in doubt. */
static bool has_clear_ends(const soda_when *from, const soda_when *to, soda_reader words) {
  /* "From the end of March" may start in March or after it. */
  if (from->edge == E_END && !from->has_clock) return false;
  if (!is_doubtful_end(to) || soda_has_word(&words, W_INCLUSIVE)) return true;
  bool is_from_month = from->month != SODA_UNSAID && from->day == SODA_UNSAID && rank_of(from) == WITHOUT_YEAR;
  bool is_to_month = to->month != SODA_UNSAID && to->place == SODA_UNSAID;
  return is_from_month && is_to_month && !soda_has_word(&words, W_BETWEEN) && !soda_has_word(&words, W_EXCLUSIVE);
}

/* A range may end on the hour at which its part of the day does: "10 to 12 in the morning". */
static void stretch_part_of_day(soda_when *to) {
  bool is_said_hour =
      to->has_clock && !to->clock.may_be_12_hour && to->clock.seconds == to->part_of_day % 32 * SODA_HOUR;
  bool is_noon = to->has_clock && to->clock.seconds == SODA_HALF_DAY && to->part_of_day % 32 == 12;
  if (to->part_of_day == SODA_UNSAID || !(is_said_hour || is_noon)) return;
  to->part_of_day = SODA_UNSAID;
  to->clock.is_open = false;
}

/* Bare numbers are hours if both ends can be times, and else days. */
static bool read_ends(const soda_reader *whole, const soda_reader *left, const soda_reader *right, const soda_now *now,
                      soda_moment *start, soda_moment *end) {
  enum { AS_END = SODA_AS_INTERVAL | SODA_AS_END };
  soda_when from, to;
  bool are_times = soda_read_when(left, AS_END | SODA_BARE_HOURS, &from) &&
                   soda_read_when(right, AS_END | SODA_BARE_HOURS, &to) && (from.has_clock || from.is_now) &&
                   (to.has_clock || to.is_now);
  /* "Friday 11 to Tuesday 15" */
  if (are_times && from.weekday != SODA_UNSAID && to.weekday != SODA_UNSAID && from.clock.is_only_count &&
      to.clock.is_only_count && !soda_has_word(left, W_AT))
    are_times = false;
  if (!are_times && !(soda_read_when(left, AS_END, &from) && soda_read_when(right, AS_END, &to))) return false;
  if (from.distance.role > SODA_SHIFT || to.distance.role > SODA_SHIFT || !has_clear_ends(&from, &to, *whole))
    return false;
  stretch_part_of_day(&to);
  if ((from.part_of_day != SODA_UNSAID && !from.has_clock) || (to.part_of_day != SODA_UNSAID && !to.has_clock))
    return false;
  /* In "8 am to 3" and "3 to 5 pm" the bare number is no day. */
  if ((from.is_bare_day && from.month == SODA_UNSAID && to.has_clock) ||
      (to.is_bare_day && to.month == SODA_UNSAID && from.has_clock))
    if (!are_times) return false;
  /* Where days come before their times, that of 2点到明天4点 is not the start's too. */
  if (soda_has_custom(whole, C_POSTPOSITIONS) && are_times && rank_of(&from) == NO_DAYS && rank_of(&to) != NO_DAYS &&
      to.near_day != SODA_TODAY) {
    if (to.near_day != SODA_TODAY + 1) return false;
    from.near_day = SODA_TODAY;
  }
  /* "March 1 to 15" is "March 1 to March 15", which may be under way. A year may follow. */
  bool is_bare_end = to.month == SODA_UNSAID && (rank_of(&to) == ONLY_DAY || to.year != SODA_UNSAID);
  if (rank_of(&from) == WITHOUT_YEAR && is_bare_end && from.month < SODA_BY_EASTER && from.day != SODA_UNSAID &&
      to.day > from.day)
    to.month = from.month;
  return join_ends(&from, &to, now, start, end);
}

/* Tries each word that may stand between two ends. */
static bool read_range(soda_reader reader, const soda_now *now, soda_moment *start, soda_moment *end) {
  soda_reader whole = reader;
  bool is_between = soda_has_word(&reader, W_BETWEEN);
  soda_takes_last(&reader, W_INCLUSIVE);
  if (soda_has_custom(&reader, C_POSTPOSITIONS))
    while (soda_takes_last(&reader, W_UNTIL) || soda_takes_last(&reader, W_BETWEEN) || soda_takes_last(&reader, W_OF))
      continue;
  for (const soda_value_word *cut = reader.at + 1; cut < reader.end; cut++) {
    soda_reader left = reader, right = reader;
    left.end = right.at = cut;
    /* The hyphen of "Mon-Fri", but not of "twenty-one". */
    bool is_hyphen =
        cut->after_hyphen && !(soda_word_is(cut - 1, W_CARDINAL) && !cut->digits && soda_word_is_number(cut));
    bool is_cut =
        soda_takes(&right, W_RANGE) || soda_takes(&right, W_DASH) || (is_between && soda_takes(&right, W_AND));
    /* Nor is the first dash of "23-9-2026" a cut. */
    bool is_in_date = soda_sees_marked_digits(&(soda_reader){cut, reader.end, NULL, 0}, W_DASH) && cut[-1].digits &&
                      soda_sees_marked_digits(&(soda_reader){cut + 2, reader.end, NULL, 0}, W_DASH) == 4;
    if ((is_cut || is_hyphen) && !is_in_date && read_ends(&whole, &left, &right, now, start, end)) return true;
  }
  return false;
}

/* Takes the word that opens an interval, from whichever end the language has it at. */
static bool take_opener(soda_reader *reader, soda_meaning meaning) {
  return soda_takes(reader, meaning) || (soda_has_custom(reader, C_POSTPOSITIONS) && soda_takes_last(reader, meaning));
}

/* "since January", "after 7 pm", "until Friday". */
static bool read_one_end(soda_reader reader, const soda_now *now, soda_moment *start, soda_moment *end) {
  soda_now from_here = *now;
  bool is_inclusive = soda_has_word(&reader, W_INCLUSIVE);
  bool may_be_origin = soda_sees(&reader, W_ORIGIN);
  bool may_be_from = soda_sees(&reader, W_FROM);
  bool is_since = take_opener(&reader, W_SINCE);
  bool is_from = is_since || take_opener(&reader, W_FROM);
  bool is_after = !is_from && take_opener(&reader, W_AFTER);
  bool is_until = !is_from && !is_after && take_opener(&reader, W_UNTIL);
  bool is_before = !is_from && !is_after && !is_until && take_opener(&reader, W_BEFORE);
  if (!is_from && !is_after && !is_until && !is_before) return false;
  bool is_onward = is_from && soda_takes_last(&reader, W_ONWARD);
  if (is_until) soda_takes_last(&reader, W_INCLUSIVE);

  soda_when when;
  *start = *end = (soda_moment){0};
  soda_moment *said = is_from || is_after ? start : end;
  /* "since 2019" is a year. */
  bool is_moment = soda_read_when(&reader, SODA_AS_INTERVAL | SODA_BARE_HOURS, &when);
  /* "seit drei Tagen". "Depuis 2 heures" may be a length or a time. */
  soda_duration length;
  soda_reader rest = reader;
  if (is_since && (!is_moment || when.clock.is_open) && soda_read_duration(&rest, &length) && soda_at_end(&rest)) {
    soda_moment present;
    soda_distance ago = {.role = SODA_SHIFT};
    return !is_moment && length.has_number && soda_set_distance(&length, -1, &ago) &&
           find_stretch(&ago, now, start, &present);
  }
  if (!is_moment || when.distance.role > SODA_SHIFT || (when.part_of_day != SODA_UNSAID && !when.has_clock))
    return false;
  if (is_since && may_be_from && when.month != SODA_UNSAID && !now->looks_back)
    from_here.origin -= 26 * 7; /* "desde" is both "since" and "from", so the nearest such date counts */
  else
    from_here.looks_back |= is_since && !(may_be_from && is_onward);
  if (!soda_find_moment(&when, &from_here, said)) return false;
  if (is_until && !is_inclusive && is_doubtful_end(&when)) return false;
  if (!said->has_days) return true;
  /* "The payments from last month" are not all since then. */
  if (may_be_origin && !is_onward && !said->has_clock &&
      (said->days.first != said->days.last || said->days.first < now->today))
    return false;
  /* A day is outside what comes before or after it. */
  int32_t day = is_from || is_before ? said->days.first : said->days.last;
  if (!said->has_clock) day += is_after - is_before;
  said->days = (soda_days){day, day};
  return day >= 0 && day <= SODA_LAST_DAY;
}

bool soda_read_interval(soda_reader reader, const soda_now *now, soda_moment *start, soda_moment *end) {
  /* "by Friday" and "dal 15 marzo" are open, though their first words may also stand before a plain date. */
  bool is_open = soda_sees(&reader, W_UNTIL) || soda_sees(&reader, W_SINCE);
  return (!is_open && read_period(reader, now, start, end)) || read_range(reader, now, start, end) ||
         read_one_end(reader, now, start, end);
}
#endif
