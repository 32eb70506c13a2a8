/* The values of typed slots, alone and together. */
#include "../model/kinds.h"
#include "../values/resolve.h"
#include "steps.h"

#ifndef SODA_NO_RESOLVE
soda_now soda_now_for_slot(const soda_decoding *decoding, size_t slot) {
  uint32_t prefer = decoding->options->prefer;
  bool looks_back = prefer ? prefer == SODA_PREFER_PAST : soda_slot_prefers_past(decoding->manifest, slot);
  return soda_now_at(decoding->options->now, looks_back);
}

void soda_resolve_slot(const soda_decoding *decoding, soda_whole_slot *read) {
  const soda_language *language = decoding->manifest->language;
  soda_kind kind = (soda_kind)decoding->manifest->slots[read->slot.index].kind;
  soda_now now = soda_now_for_slot(decoding, read->slot.index);
  soda_string text = read->details.text, value = read->slot.value;
  /* A synonym such as "max" for 100 resolves through its value. */
  if (!soda_resolve_text(kind, language, text.bytes, text.length, &now, &read->typed) && value.bytes)
    soda_resolve_text(kind, language, value.bytes, value.length, &now, &read->typed);
}

void soda_keep_typed_value(const soda_decoding *decoding, size_t place, const soda_typed_value *value) {
  soda_result_memory *memory = decoding->memory;
  soda_resolved *resolved = &memory->slots[place].resolved;
  soda_slot_details *details = &memory->slot_details[place];
  *resolved = (soda_resolved){.kind = value->kind, .number = value->number};
  details->unit = value->unit;
  details->resolved_text = NULL;
  if (!soda_kind_is_temporal(value->kind)) return;
  char *text =
      soda_kind_is_long(value->kind) ? decoding->space->result.texts + place * sizeof value->text : resolved->iso;
  details->resolved_text = text;
  for (const char *from = value->text; (*text++ = *from++);)
    continue;
}

static soda_kind kind_at(const soda_decoding *decoding, size_t place) {
  return (soda_kind)decoding->manifest->slots[decoding->memory->slots[place].index].kind;
}

static soda_reader words_between(const soda_decoding *decoding, size_t start, size_t end, soda_value_word *words) {
  const soda_language *language = decoding->manifest->language;
  return (soda_reader){words, words + soda_value_words(language, decoding->sentence->text, start, end, words), language,
                       0};
}

static bool read_slot_parts(const soda_decoding *decoding, size_t place, bool wants_clock, soda_when *when) {
  soda_value_word words[SODA_MAX_VALUE_WORDS];
  const soda_slot *slot = &decoding->memory->slots[place];
  soda_reader reader = words_between(decoding, slot->start, slot->end, words);
  return soda_trim_words(SODA_KIND_DATE, &reader) && soda_read_moment_parts(&reader, wants_clock, when);
}

/* The part of the day that the words from `start` to `end` name, if they say no more than that. */
static int part_of_day_in(const soda_decoding *decoding, size_t start, size_t end, bool *is_all_filler) {
  soda_value_word words[SODA_MAX_VALUE_WORDS];
  soda_reader reader = words_between(decoding, start, end, words);
  do
    soda_skip_fillers(&reader);
  while (soda_takes(&reader, W_COMMA) || soda_takes(&reader, W_OF) || soda_takes(&reader, W_FROM) ||
         soda_takes(&reader, W_EVERY) || soda_takes(&reader, W_WEEKDAY) ||
         soda_takes_value(&reader, W_RELATIVE, R_THIS));
  int part = soda_takes(&reader, W_PART_OF_DAY) ? reader.value : SODA_UNSAID;
  do
    soda_skip_fillers(&reader);
  while (soda_takes(&reader, W_OF));
  *is_all_filler = soda_at_end(&reader);
  return *is_all_filler ? part : SODA_UNSAID;
}

/* "tomorrow evening" and "at 7" are 19:00, and "tomorrow" and "at midnight" are the day after. `date` is a place among
 * the slots, or SIZE_MAX if there is none; then only `part` can settle the time. */
static void join_date_and_time(const soda_decoding *decoding, size_t date, size_t time, int part) {
  soda_when day, hour;
  if (!read_slot_parts(decoding, time, true, &hour) || !hour.has_clock || soda_says_days(&hour) || hour.distance.role)
    return;
  bool has_day = date != SIZE_MAX && read_slot_parts(decoding, date, false, &day) && !day.has_clock;
  if (has_day && day.part_of_day != SODA_UNSAID) part = day.part_of_day;
  if (hour.part_of_day != SODA_UNSAID) part = hour.part_of_day;
  if (part != SODA_UNSAID && !soda_fit_part_of_day(part, &hour.clock)) return;

  soda_typed_value value;
  soda_moment moment = {.has_clock = true, .clock = hour.clock};
  moment.clock.seconds %= SODA_DAY;
  soda_write_moment(SODA_KIND_TIME, &moment, &value);
  soda_keep_typed_value(decoding, time, &value);
  if (!has_day || hour.clock.seconds < SODA_DAY || !decoding->memory->slots[date].resolved.kind) return;
  soda_now now = soda_now_for_slot(decoding, decoding->memory->slots[date].index);
  day.has_clock = true;
  day.clock = hour.clock;
  day.part_of_day = SODA_UNSAID;
  if (day.distance.role > SODA_SHIFT || !soda_find_moment(&day, &now, &moment)) return;
  soda_write_moment(SODA_KIND_DATE, &moment, &value);
  soda_keep_typed_value(decoding, date, &value);
}

/* A time goes with the command's only date if it is the only time, and else with a date directly beside it. A part of
 * the day counts too if another slot beside the time holds it. */
static void settle_time(const soda_decoding *decoding, size_t time, size_t only_date) {
  const soda_slot *slots = decoding->memory->slots;
  size_t date = only_date;
  int part = SODA_UNSAID;
  for (int side = 0; side < 2; side++) {
    size_t other = side ? time + 1 : time - 1;
    if (other >= decoding->result->slot_count) continue;
    bool is_date = kind_at(decoding, other) == SODA_KIND_DATE, is_beside;
    size_t start = side ? slots[time].end : is_date ? slots[other].end : slots[other].start;
    size_t end = !side ? slots[time].start : is_date ? slots[other].start : slots[other].end;
    int found = part_of_day_in(decoding, start, end, &is_beside);
    if (part == SODA_UNSAID) part = found;
    if (is_date && is_beside && date == SIZE_MAX) date = other;
  }
  if (date != SIZE_MAX || part != SODA_UNSAID) join_date_and_time(decoding, date, time, part);
}

/* In "leave on Friday and return the next day", that is not tomorrow. */
static bool counts_from_another_day(const soda_decoding *decoding, size_t place) {
  soda_value_word words[SODA_MAX_VALUE_WORDS];
  const soda_slot *slot = &decoding->memory->slots[place];
  soda_reader reader = words_between(decoding, slot->start, slot->end, words);
  bool has_step = false, has_day = false;
  for (; !soda_at_end(&reader); reader.at++) {
    has_step |= soda_sees(&reader, W_RELATIVE) && soda_steps_of(reader.value);
    has_day |= soda_word_has(reader.at, W_UNIT, U_DAY) || soda_word_is(reader.at, W_PART_OF_DAY);
    if (soda_word_is(reader.at, W_WEEKDAY) || (soda_word_is_number(reader.at) && !has_day)) return false;
  }
  return has_step && has_day;
}

void soda_join_typed_slots(const soda_decoding *decoding) {
  size_t count = decoding->result->slot_count, dates = 0, times = 0, last_date = SIZE_MAX;
  for (size_t place = 0; count > 1 && place < count; place++) {
    soda_kind kind = kind_at(decoding, place);
    if (kind == SODA_KIND_DATE && dates && counts_from_another_day(decoding, place))
      soda_keep_typed_value(decoding, place, &(soda_typed_value){.kind = SODA_KIND_NONE});
    if (kind == SODA_KIND_DATE) last_date = place;
    dates += kind == SODA_KIND_DATE;
    times += kind == SODA_KIND_TIME;
  }
  for (size_t place = 0; times && place < count; place++)
    if (kind_at(decoding, place) == SODA_KIND_TIME)
      settle_time(decoding, place, dates == 1 && times == 1 ? last_date : SIZE_MAX);
}
#endif
