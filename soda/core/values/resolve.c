/* Picks the grammar for a kind, and writes the result. A value counts only if it explains every word of the slot. */
#include "resolve.h"

#ifndef SODA_NO_RESOLVE
#include "../base/hash.h"
#include "../base/strings.h"
#include "../model/kinds.h"
#include "../model/manifest.h"

soda_now soda_now_at(const soda_datetime *now, bool prefers_past) {
  soda_now result = {SODA_NO_DAY, 0, SODA_NO_DAY, prefers_past};
  if (now && (uint32_t)now->hour < 24 && (uint32_t)now->minute < 60 && (uint32_t)now->second <= 60) {
    result.origin = result.today = soda_day_of(now->year, now->month, now->day);
    result.second_of_day = now->hour * SODA_HOUR + now->minute * SODA_MINUTE + now->second - (now->second == 60);
  }
  return result;
}

/* Text that does not fit is dropped, and leaves `at` on `end`. */
typedef struct {
  char *at, *end;
} value_writer;

static void put_text(value_writer *out, const char *text) {
  while (*text && out->at < out->end)
    *out->at++ = *text++;
  *out->at = 0;
}

/* `before`, and then the number with at least `width` digits. */
static void put_number(value_writer *out, const char *before, int32_t number, int width) {
  char digits[11], *first = digits + sizeof digits - 1;
  for (*first = 0; number || width > 0; number /= 10, width--)
    *--first = (char)('0' + number % 10);
  put_text(out, before);
  put_text(out, first);
}

static void put_day(value_writer *out, int32_t day, const char *mark) {
  soda_date date = soda_date_of(day);
  put_number(out, "", date.year, 4);
  put_number(out, mark, date.month, 2);
  put_number(out, mark, date.day, 2);
}

static void put_moment(value_writer *out, const soda_moment *moment, bool with_clock) {
  if (moment->has_days) put_day(out, moment->days.first, "-");
  if (moment->has_days && moment->days.last != moment->days.first) {
    put_text(out, "/");
    put_day(out, moment->days.last, "-");
  }
  if (moment->has_clock && with_clock) {
    int32_t seconds = moment->clock.seconds;
    put_number(out, moment->has_days ? "T" : "", seconds / SODA_HOUR, 2);
    put_number(out, ":", seconds / SODA_MINUTE % 60, 2);
    /* Leaving the seconds out tells an app that "at seven" did not say which seven. */
    if (!moment->clock.is_open) put_number(out, ":", seconds % 60, 2);
  }
  if (!moment->has_days && !moment->has_clock) put_text(out, "..");
}

static value_writer writer_of(soda_typed_value *value) {
  return (value_writer){value->text, value->text + sizeof value->text - 1};
}

void soda_write_moment(soda_kind kind, const soda_moment *moment, soda_typed_value *value) {
  value_writer out = writer_of(value);
  *value = (soda_typed_value){.kind = kind};
  put_moment(&out, moment, kind == SODA_KIND_TIME);
}

/* As RFC 5545, section 3.3.10, has it. */
static void put_rule(value_writer *out, const soda_recurrence *rule) {
  static const char FREQUENCIES[][9] = {"SECONDLY", "MINUTELY", "HOURLY", "DAILY", "WEEKLY",
                                        "",         "MONTHLY",  "",       "",      "YEARLY"};
  static const char WEEKDAYS[][3] = {"MO", "TU", "WE", "TH", "FR", "SA", "SU"};
  put_text(out, "FREQ=");
  put_text(out, FREQUENCIES[rule->unit]);
  if (rule->interval > 1) put_number(out, ";INTERVAL=", rule->interval, 1);
  if (rule->month) put_number(out, ";BYMONTH=", rule->month, 1);
  const char *before = ";BYMONTHDAY=";
  for (int day = 1; day <= 32; day++) {
    if (!(rule->month_days >> day % 32 & 1)) continue;
    put_text(out, before);
    put_number(out, day == 32 ? "-" : "", day == 32 ? 1 : day, 1);
    before = ",";
  }
  before = ";BYDAY=";
  for (int weekday = 0; weekday < 7; weekday++) {
    if (!(rule->weekdays >> weekday & 1)) continue;
    put_text(out, before);
    if (rule->place == SODA_LAST_PLACE)
      put_text(out, "-1");
    else
      put_number(out, "", rule->place, 0);
    put_text(out, WEEKDAYS[weekday]);
    before = ",";
  }
  if (rule->seconds != SODA_UNSAID) {
    put_number(out, ";BYHOUR=", rule->seconds / SODA_HOUR, 1);
    put_number(out, ";BYMINUTE=", rule->seconds / SODA_MINUTE % 60, 1);
    if (rule->seconds % 60) put_number(out, ";BYSECOND=", rule->seconds % 60, 1);
  }
  if (rule->count) put_number(out, ";COUNT=", rule->count, 1);
  if (rule->until != SODA_NO_DAY) {
    put_text(out, ";UNTIL=");
    put_day(out, rule->until, "");
    /* A rule with times needs an end with a time, or its last day would be lost. */
    if (rule->seconds != SODA_UNSAID || rule->unit < U_DAY) put_text(out, "T235959");
  }
}

static bool resolve_calendar(soda_kind kind, soda_reader reader, const soda_now *now, soda_typed_value *value) {
  value_writer out = writer_of(value);
  soda_moment start, end;
  soda_recurrence rule;
  if (kind == SODA_KIND_RECURRENCE) {
    if (!soda_read_recurrence(reader, now, &rule)) return false;
    put_rule(&out, &rule);
  } else if (kind == SODA_KIND_INTERVAL) {
    if (!soda_read_interval(reader, now, &start, &end)) return false;
    put_moment(&out, &start, true);
    put_text(&out, "/");
    put_moment(&out, &end, true);
  } else {
    if (!soda_read_moment(&reader, kind == SODA_KIND_TIME, now, &start)) return false;
    put_moment(&out, &start, kind == SODA_KIND_TIME);
  }
  return out.at < out.end;
}

static bool read_seconds(soda_reader reader, soda_amount *amount) {
  soda_duration duration;
  do
    soda_skip_fillers(&reader);
  while (soda_takes(&reader, W_IN) || soda_takes(&reader, W_FOR) || soda_takes(&reader, W_MORE));
  /* "for the next two hours" */
  if (!soda_takes_value(&reader, W_RELATIVE, R_NEXT)) soda_takes_value(&reader, W_RELATIVE, R_COMING);
  if (!soda_read_duration(&reader, &duration)) return false;
  if (!soda_takes(&reader, W_LATER)) soda_takes(&reader, W_MORE);
  *amount = (soda_amount){duration.seconds, false, NULL};
  /* Months and years have no fixed length. */
  return soda_at_end(&reader) && !duration.months.top;
}

static bool resolve_amount(soda_kind kind, soda_reader reader, soda_typed_value *value) {
  soda_amount amount;
  bool found;
  switch (kind) {
    case SODA_KIND_NUMBER: found = soda_read_plain_number(reader, &amount); break;
    case SODA_KIND_ORDINAL: found = soda_read_ordinal(reader, &amount); break;
    case SODA_KIND_PERCENT: found = soda_read_percent(reader, &amount); break;
    case SODA_KIND_DURATION: found = read_seconds(reader, &amount); break;
    case SODA_KIND_MONEY: found = soda_read_money(reader, &amount); break;
    case SODA_KIND_QUANTITY: found = soda_read_quantity(reader, &amount); break;
    default: return false;
  }
  if (!found || !soda_ratio_to_double(&amount.number, amount.is_negative, &value->number)) return false;
  value->unit = amount.unit;
  return true;
}

static void clear_value(soda_typed_value *value) {
  value->kind = SODA_KIND_NONE;
  value->number = 0;
  value->unit = NULL;
  value->text[0] = 0;
}

bool soda_trim_words(soda_kind kind, soda_reader *words) {
  while (!soda_at_end(words) && words->end[-1].is_closing)
    words->end--;
  for (const soda_value_word *word = words->at; word < words->end; word++)
    if (!soda_is_known(word)) return false;
  if (kind != SODA_KIND_INTERVAL) soda_takes(words, W_LEAD);
  while (soda_takes_last(words, W_TRAILER))
    continue;
  if (kind != SODA_KIND_INTERVAL && soda_has_custom(words, C_POSTPOSITIONS)) soda_takes_last(words, W_LEAD);
  return !soda_at_end(words);
}

bool soda_resolve_words(soda_kind kind, const soda_reader *given, const soda_now *now, soda_typed_value *value) {
  soda_reader words = *given;
  clear_value(value);
  if (!soda_trim_words(kind, &words)) return false;
  bool found =
      soda_kind_is_temporal(kind) ? resolve_calendar(kind, words, now, value) : resolve_amount(kind, words, value);
  if (!found) clear_value(value);
  value->kind = found ? kind : SODA_KIND_NONE;
  return found;
}

bool soda_resolve_text(soda_kind kind, const soda_language *language, const char *text, size_t length,
                       const soda_now *now, soda_typed_value *value) {
  soda_value_word words[SODA_MAX_VALUE_WORDS];
  soda_reader reader = {words, words + soda_value_words(language, text, 0, length, words), language, 0};
  return soda_resolve_words(kind, &reader, now, value);
}

bool soda_same_values(const soda_typed_value *one, const soda_typed_value *other) {
  /* As bits, because a Cortex-M4 compares doubles only through a library. */
  return one->kind && one->kind == other->kind && one->unit == other->unit &&
         soda_read_64((const uint8_t *)&one->number) == soda_read_64((const uint8_t *)&other->number) &&
         soda_string_is(soda_string_of(one->text), other->text);
}

soda_string soda_model_language(const soda_model *model) {
  if (!soda_is_open(model)) return SODA_NO_STRING;
  const soda_language *language = soda_manifest_of(model)->language;
  return (soda_string){(const char *)language, soda_language_size(language)};
}

soda_status soda_resolve(soda_string language, uint32_t kind, const char *text, size_t length, const soda_datetime *now,
                         uint32_t prefer, soda_typed_value *value) {
  if (!value || value->size < sizeof *value) return SODA_INVALID_ARGUMENT;
  clear_value(value);
  if (!soda_kind_name(kind) || (!text && length) || prefer > SODA_PREFER_PAST || (uintptr_t)language.bytes % 4)
    return SODA_INVALID_ARGUMENT;
  if (length > SODA_MAX_TEXT_BYTES) return SODA_TEXT_TOO_LONG;
  if (!soda_is_utf8(text, length)) return SODA_INVALID_TEXT;
  soda_status status = language.bytes ? soda_check_language(language.bytes, language.length) : SODA_OK;
  if (status != SODA_OK) return status;
  soda_now moment = soda_now_at(now, prefer == SODA_PREFER_PAST);
  const soda_language *words = language.bytes ? (const void *)language.bytes : soda_built_in_language();
  soda_resolve_text((soda_kind)kind, words, text, length, &moment, value);
  return SODA_OK;
}
#endif
