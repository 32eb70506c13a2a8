/* Picks the grammar for a kind, and writes the result. A value counts only if it explains every word of the slot. */
#include "resolve.h"

#ifndef SODA_NO_RESOLVE
#include "grammar.h"

static void skip_fillers(soda_reader *reader) {
  while (soda_takes(reader, W_FILLER) || soda_takes(reader, W_NUMBER_LABEL))
    continue;
}

static bool resolve_number(soda_reader reader, double *result) {
  soda_ratio number;
  skip_fillers(&reader);
  bool negative = soda_takes(&reader, W_MINUS);
  soda_takes(&reader, W_NUMBER_LABEL);
  if (!soda_read_number(&reader, &number)) return false;
  soda_takes(&reader, W_PERCENT);
  while (soda_takes(&reader, W_COUNTED))
    continue;
  negative = negative || soda_takes(&reader, W_BELOW_ZERO);
  return soda_at_end(&reader) && soda_ratio_to_double(&number, negative, result);
}

static bool resolve_ordinal(soda_reader reader, double *result) {
  soda_ratio number = {0, 1};
  skip_fillers(&reader);
  if (!soda_read_spelled(&reader, true, &number.top)) {
    if (!soda_read_number(&reader, &number) || number.bottom != 1) return false;
    const soda_value_word *last = reader.at - 1;
    if (soda_word_means(last, W_COUPLE) >= 0 || soda_word_means(last, W_MULTIPLE) >= 0) return false;
    if (!(last->digits && soda_takes(&reader, W_ORDINAL_SUFFIX)) && !soda_at_end(&reader)) return false;
  }
  /* "the second one" */
  soda_takes_value(&reader, W_CARDINAL, 1);
  return soda_at_end(&reader) && soda_ratio_to_double(&number, false, result);
}

static bool resolve_percent(soda_reader reader, double *result) {
  soda_ratio number = {100, 1};
  skip_fillers(&reader);
  bool negative = soda_takes(&reader, W_MINUS);
  soda_reader share = reader;
  if (soda_read_fraction(&share, &number) && soda_at_end(&share)) {
    number.top *= 100; /* "half", unlike "half a percent" */
    return soda_ratio_to_double(&number, negative, result);
  }
  number = (soda_ratio){100, 1};
  if (!soda_takes(&reader, W_FULL)) {
    bool sign_first = soda_takes(&reader, W_PERCENT); /* "%50", as in Turkish */
    if (!soda_read_number(&reader, &number)) return false;
    if (!sign_first) soda_takes(&reader, W_PERCENT);
  }
  return soda_at_end(&reader) && soda_ratio_to_double(&number, negative, result);
}

static bool resolve_duration(soda_reader reader, double *result) {
  soda_duration duration;
  while (soda_takes(&reader, W_FILLER) || soda_takes(&reader, W_IN))
    continue;
  soda_takes_value(&reader, W_RELATIVE, R_NEXT); /* "for the next two hours" */
  if (!soda_read_duration(&reader, &duration)) return false;
  if (!soda_takes(&reader, W_LATER)) soda_takes(&reader, W_MORE);
  /* Months and years have no fixed length. */
  return soda_at_end(&reader) && !duration.months.top && soda_ratio_to_double(&duration.seconds, false, result);
}

/* Writes two digits after `mark`, if that is not 0. */
static char *write_pair(char *out, char mark, int32_t pair) {
  if (mark) *out++ = mark;
  *out++ = (char)('0' + pair / 10);
  *out++ = (char)('0' + pair % 10);
  return out;
}

static char *write_day(char *out, char mark, int32_t day) {
  soda_date date = soda_date_of(day);
  out = write_pair(write_pair(out, mark, date.year / 100), 0, date.year % 100);
  return write_pair(write_pair(out, '-', date.month), '-', date.day);
}

static bool resolve_moment(soda_reader reader, bool wants_clock, const soda_datetime *now, char *iso) {
  int32_t today = SODA_NO_DAY, second_of_day = 0;
  if (now && (uint32_t)now->hour < 24 && (uint32_t)now->minute < 60 && (uint32_t)now->second <= 60) {
    today = soda_day_of(now->year, now->month, now->day);
    second_of_day = now->hour * SODA_HOUR + now->minute * SODA_MINUTE + now->second - (now->second == 60);
  }
  soda_moment moment;
  if (!soda_read_moment(reader, wants_clock, today, second_of_day, &moment)) return false;
  if (moment.has_days) {
    iso = write_day(iso, 0, moment.days.first);
    if (moment.days.last != moment.days.first) iso = write_day(iso, '/', moment.days.last);
  }
  if (moment.has_clock && wants_clock) {
    int32_t seconds = moment.clock.seconds;
    iso = write_pair(iso, moment.has_days ? 'T' : 0, seconds / SODA_HOUR);
    iso = write_pair(iso, ':', seconds / SODA_MINUTE % 60);
    /* Leaving the seconds out tells an app that "at seven" did not say which seven. */
    if (!moment.clock.is_open) iso = write_pair(iso, ':', seconds % 60);
  }
  *iso = 0;
  return true;
}

void soda_resolve(soda_kind kind, const char *text, size_t length, const soda_datetime *now, soda_resolved *resolved) {
  soda_value_word words[SODA_MAX_VALUE_WORDS];
  *resolved = (soda_resolved){SODA_KIND_NONE, 0, {0}};
  if (kind == SODA_KIND_NONE) return;
  soda_reader reader = {words, words + soda_value_words(text, length, words), 0};
  soda_takes(&reader, W_LEAD);
  while (!soda_at_end(&reader) && soda_word_means(reader.end - 1, W_TRAILER) >= 0)
    reader.end--;
  if (soda_at_end(&reader)) return;

  bool found = false;
  switch (kind) {
    case SODA_KIND_NUMBER: found = resolve_number(reader, &resolved->number); break;
    case SODA_KIND_ORDINAL: found = resolve_ordinal(reader, &resolved->number); break;
    case SODA_KIND_PERCENT: found = resolve_percent(reader, &resolved->number); break;
    case SODA_KIND_DURATION: found = resolve_duration(reader, &resolved->number); break;
    case SODA_KIND_TIME:
    case SODA_KIND_DATE: found = resolve_moment(reader, kind == SODA_KIND_TIME, now, resolved->iso); break;
    default: break;
  }
  if (found) resolved->kind = kind;
}
#endif
