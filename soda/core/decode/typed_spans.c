/* The grammar of values helps the tagger: it speaks for words that form a value, and makes each value whole. */
#include "../model/kinds.h"
#include "../values/span.h"
#include "steps.h"
#include "lists/value_lists.h"

#ifndef SODA_NO_RESOLVE
/* How far around a span words are read. It holds the most words that a span can take in, in Japanese too. */
#define SURROUNDING_TOKENS 10
/* Added to the tag scores of words that form a value. It makes them about twenty times as likely. */
#define VALUE_BONUS 3.0f
/* An intent that is less sure than this is more likely wrong than right, and then so are its slots. */
#define LIKELY_INTENT 0.5f

/* The words of the tokens `first` to `last`. Finding them costs more than the grammar does, and in a command of usual
 * length every token has the same surroundings. So they are kept until others are needed. */
typedef struct {
  size_t first, last;
  soda_value_word words[SODA_MAX_VALUE_WORDS];
  soda_reader all;
} surroundings;

static void read_surroundings(const soda_decoding *decoding, size_t first, size_t last, surroundings *around) {
  const soda_scored_sentence *sentence = decoding->sentence;
  const soda_language *language = decoding->manifest->language;
  first = first > SURROUNDING_TOKENS ? first - SURROUNDING_TOKENS : 0;
  last = last + SURROUNDING_TOKENS < sentence->count ? last + SURROUNDING_TOKENS : sentence->count - 1;
  if (first == around->first && last == around->last) return;
  around->first = first;
  around->last = last;
  size_t count = soda_value_words(language, sentence->text, sentence->tokens[first].start, sentence->tokens[last].end,
                                  around->words);
  around->all = (soda_reader){around->words, around->words + count, language, 0};
}

/* The words that have a part in the tokens `first` to `last`. */
static soda_reader words_of_tokens(const soda_decoding *decoding, const soda_reader *given, size_t first, size_t last) {
  soda_reader words = *given;
  const soda_token *tokens = decoding->sentence->tokens;
  while (!soda_at_end(&words) && words.at->end <= tokens[first].start)
    words.at++;
  while (!soda_at_end(&words) && words.end[-1].start >= tokens[last].end)
    words.end--;
  return words;
}

/* Widens `span` to the tokens of those words. */
static void cover_words(const soda_decoding *decoding, const soda_reader *words, soda_span *span) {
  const soda_scored_sentence *sentence = decoding->sentence;
  while (span->first && sentence->tokens[span->first].start > words->at->start)
    span->first--;
  while (span->last + 1u < sentence->count && sentence->tokens[span->last].end < words->end[-1].end)
    span->last++;
}

static soda_kind kind_of_slot(const soda_decoding *decoding, size_t slot) {
  return (soda_kind)decoding->manifest->slots[slot].kind;
}

/* A caller may have given no day, and should still get the same spans. */
static soda_now now_or_any_day(const soda_decoding *decoding, size_t slot) {
  soda_now now = soda_now_for_slot(decoding, slot);
  if (now.today == SODA_NO_DAY) now.today = now.origin = soda_day_of(2026, 1, 1);
  return now;
}

static bool starts_with_day(const soda_typed_value *time) { return time->text[2] != ':'; }

/* ---- Evidence ---- */

/* Any sentence may hold a number or a date, so a value speaks for a slot only in a command that is understood. The
 * call's own threshold has no say, so that it changes no slots. */
static bool is_understood(const soda_decoding *decoding) {
  float confidence = decoding->result->confidence;
  return !decoding->result->ranking_count ||
         (confidence >= LIKELY_INTENT && confidence >= decoding->manifest->head->threshold);
}

static bool has_live_kind(const soda_decoding *decoding, soda_kind kind) {
  const soda_crf *crf = &decoding->space->crf;
  for (size_t i = 0; i < crf->live_count; i++)
    if (kind_of_slot(decoding, crf->live[i]) == kind) return true;
  return false;
}

/* Whether the token has no typed slot, though the bonus could give it this one. */
static bool is_within_reach(const soda_decoding *decoding, size_t t, size_t slot) {
  const soda_crf *crf = &decoding->space->crf;
  const float *row = crf->scores + t * crf->stride;
  size_t chosen = 0;
  for (const soda_span *span = crf->spans; crf->path[t] != SODA_OUTSIDE && span < crf->spans + crf->span_count;
       span++) {
    if (span->first > t || span->last < t) continue;
    if (kind_of_slot(decoding, span->slot)) return false;
    chosen = span->first == t ? soda_begin_tag(span->slot) : soda_inside_tag(span->slot);
  }
  float least = row[chosen] - VALUE_BONUS;
  return row[soda_begin_tag(slot)] > least || row[soda_inside_tag(slot)] > least;
}

static bool overlaps_other_typed_slot(const soda_decoding *decoding, const soda_span *value) {
  const soda_crf *crf = &decoding->space->crf;
  for (const soda_span *span = crf->spans; span < crf->spans + crf->span_count; span++) {
    bool overlaps = span->first <= value->last && span->last >= value->first;
    if (overlaps && span->slot != value->slot && kind_of_slot(decoding, span->slot)) return true;
  }
  return false;
}

/* Finds the value of the slot's kind that holds token `span->first`. */
static bool find_value_at(const soda_decoding *decoding, surroundings *around, soda_span *span) {
  soda_typed_value value;
  soda_kind kind = kind_of_slot(decoding, span->slot);
  soda_now now = now_or_any_day(decoding, span->slot);
  read_surroundings(decoding, span->first, span->first, around);
  soda_reader word = words_of_tokens(decoding, &around->all, span->first, span->first), found = around->all;
  if (soda_at_end(&word)) return false;
  if (!soda_find_value(kind, &found, word.at, &now, &value)) {
    /* "On Mondays" is better a date's text than lost. */
    bool takes_repeats = kind == SODA_KIND_DATE && !has_live_kind(decoding, SODA_KIND_RECURRENCE);
    if (!takes_repeats || !soda_find_value(SODA_KIND_RECURRENCE, &found, word.at, &now, &value)) return false;
  }
  /* A day belongs to the date, if the command can have one. */
  if (kind == SODA_KIND_TIME && starts_with_day(&value) && has_live_kind(decoding, SODA_KIND_DATE)) return false;
  cover_words(decoding, &found, span);
  return !overlaps_other_typed_slot(decoding, span);
}

static void add_bonus(soda_crf *crf, soda_span span, float bonus) {
  for (size_t t = span.first; t <= span.last; t++)
    crf->scores[t * crf->stride + (t == span.first ? soda_begin_tag(span.slot) : soda_inside_tag(span.slot))] += bonus;
}

static bool is_in_slot(const soda_crf *crf, size_t t, size_t slot) {
  for (const soda_span *span = crf->spans; span < crf->spans + crf->span_count; span++)
    if (span->slot == slot && span->first <= t && span->last >= t) return true;
  return false;
}

/* After Viterbi: adds to the scores of words that form a value of a live slot's kind, and decodes again. */
static void favour_typed_values(const soda_decoding *decoding, surroundings *around) {
  enum { MOST_VALUES = 8 }; /* more than a command has; it bounds the time that a long text takes */
  enum { MOST_TRIES = 64 };
  soda_crf *crf = &decoding->space->crf;
  soda_span values[MOST_VALUES];
  uint16_t doubted[MOST_VALUES]; /* the token of each that the slot lacked */
  size_t count = 0, tries = 0;
  for (size_t i = 0; i < crf->live_count; i++) {
    uint16_t slot = crf->live[i];
    if (!kind_of_slot(decoding, slot)) continue;
    size_t free = 0; /* the first token that has no bonus for this slot yet */
    for (uint16_t t = 0; t < crf->tokens && count < MOST_VALUES; t++) {
      doubted[count] = t;
      values[count] = (soda_span){slot, t, t, 1};
      if (!is_within_reach(decoding, t, slot) || tries++ >= MOST_TRIES) continue;
      if (!find_value_at(decoding, around, &values[count]) || values[count].first < free) continue;
      t = values[count++].last;
      free = t + 1u;
    }
  }
  if (!count) return;
  for (size_t i = 0; i < count; i++)
    add_bonus(crf, values[i], VALUE_BONUS);
  soda_find_spans(crf);
  /* Evidence that lost takes no confidence from the spans that won. */
  bool has_lost = false;
  for (size_t i = 0; i < count; i++) {
    if (is_in_slot(crf, doubted[i], values[i].slot)) continue;
    add_bonus(crf, values[i], -VALUE_BONUS);
    has_lost = true;
  }
  if (has_lost) soda_find_spans(crf);
}

/* ---- Whole values ---- */

static bool has_date_span(const soda_decoding *decoding) {
  const soda_crf *crf = &decoding->space->crf;
  for (size_t i = 0; i < crf->span_count; i++)
    if (kind_of_slot(decoding, crf->spans[i].slot) == SODA_KIND_DATE) return true;
  return false;
}

/* The span, with the words that belong to its value. It stays between the tokens `first` and `last`. */
static soda_span widened(const soda_decoding *decoding, surroundings *around, soda_span span, size_t first,
                         size_t last) {
  soda_now now = now_or_any_day(decoding, span.slot);
  read_surroundings(decoding, span.first, span.last, around);
  soda_reader free = words_of_tokens(decoding, &around->all, first, last);
  soda_reader words = words_of_tokens(decoding, &free, span.first, span.last);
  if (soda_at_end(&words)) return span;
  soda_kind kind = kind_of_slot(decoding, span.slot);
  soda_typed_value value;
  /* The tagger may also have cut a word of several tokens, such as "per cent". */
  const soda_token *tokens = decoding->sentence->tokens;
  bool is_cut = words.at->start < tokens[span.first].start || words.end[-1].end > tokens[span.last].end;
  soda_span wide = span;
  soda_reader tagged = words;
  bool is_wider = soda_widen_value(kind, free, &now, &words);
  if (!is_wider && !is_cut) return span;
  bool was_time = kind == SODA_KIND_TIME && has_date_span(decoding) &&
                  soda_resolve_words(kind, &tagged, &now, &value) && !starts_with_day(&value);
  bool has_value = soda_resolve_words(kind, &words, &now, &value);
  /* In "heute Morgen um 7" the day has a slot of its own. */
  if (was_time && has_value && starts_with_day(&value)) return span;
  /* "La mañana" is the morning, and so is better no date than tomorrow. */
  if (is_wider || has_value || (kind == SODA_KIND_DATE && soda_word_is(words.at, W_PART_OF_DAY)))
    cover_words(decoding, &words, &wide);
  return wide.first >= first && wide.last <= last ? wide : span;
}

static bool may_widen(const soda_decoding *decoding, soda_span span) {
  size_t family = decoding->manifest->slots[span.slot].family;
  return kind_of_slot(decoding, span.slot) && !soda_is_closed(decoding->options->values, family);
}

/* Whether the tokens `t` - 2 to `t` are a part of one number, as in "2.499". */
static bool is_inside_number(const soda_scored_sentence *sentence, size_t t) {
  const soda_token *before = sentence->tokens + t - 2, *after = sentence->tokens + t;
  if (before->role != SODA_DIGIT || after->role != SODA_DIGIT || before->end + 1 != after->start) return false;
  return sentence->text[before->end] == '.' || sentence->text[before->end] == ',';
}

/* The tagger may cut "Montag 2.499 Euro" after "2.". The next span then gets all of the number, if it can read it. */
static void mend_cut_number(const soda_decoding *decoding, surroundings *around, soda_span *span, soda_span *next) {
  size_t first = next->first;
  while (first > span->first + 2u && is_inside_number(decoding->sentence, first))
    first -= 2;
  if (first > span->last || !may_widen(decoding, *next)) return;
  if (widened(decoding, around, *next, first, next->last).first != first) return;
  next->first = (uint16_t)first;
  span->last = (uint16_t)(first - 1);
}

/* Widens each typed span over the sign, multiplier, fraction or unit that belongs to its value. */
static void make_values_whole(const soda_decoding *decoding, surroundings *around) {
  soda_crf *crf = &decoding->space->crf;
  size_t kept = 0;
  for (size_t i = 0; i < crf->span_count; i++) {
    soda_span span = crf->spans[i];
    size_t first = kept ? crf->spans[kept - 1].last + 1u : 0;
    soda_span *next = i + 1 < crf->span_count ? &crf->spans[i + 1] : NULL;
    if (next) mend_cut_number(decoding, around, &span, next);
    size_t last = next ? next->first - 1u : crf->tokens - 1;
    if (may_widen(decoding, span)) {
      /* The tagger may have split one value into two spans: "2" and "million". */
      bool may_join = next && next->slot == span.slot;
      soda_span joined = may_join ? widened(decoding, around, span, first, next->last) : span;
      if (may_join && joined.last == next->last) {
        joined.confidence = next->confidence < span.confidence ? next->confidence : span.confidence;
        crf->spans[i + 1] = joined;
        continue;
      }
      if (span.first > first || span.last < last) span = widened(decoding, around, span, first, last);
    }
    crf->spans[kept++] = span;
  }
  crf->span_count = kept;
}

void soda_weigh_typed_spans(const soda_decoding *decoding, soda_slot_choice choice) {
  surroundings around;
  around.first = around.last = SIZE_MAX; /* none are read yet */
  if (choice == SODA_SLOTS_OF_INTENT && is_understood(decoding)) favour_typed_values(decoding, &around);
  soda_weigh_spans(&decoding->space->crf);
  make_values_whole(decoding, &around);
}
#endif
