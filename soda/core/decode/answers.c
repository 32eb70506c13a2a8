/* The option `expect`: the app has asked "For how long?", and the user says only "ten minutes". */
#include "../base/arithmetic.h"
#include "keys.h"
#include "steps.h"

/* A name that the network has never seen may get any intent, though seldom firmly. So a sentence of at most this many
 * tokens, with no slot and an intent less sure than this, may be a name. */
enum { LONGEST_NAME_TOKENS = 3 };
#define SODA_FIRM_INTENT 0.8f

/* The most tokens that may stand around an answer, as in "the one for". */
enum { LONGEST_FRAME_TOKENS = 3 };

/* Of a whole sentence that is taken as the answer when nothing speaks for that but the question. */
#define SODA_LAST_RESORT_CONFIDENCE 0.5f

/* The whole sentence, or all of it that matters, read as the expected slot. */
typedef struct {
  soda_span span;
  soda_whole_slot read;
  int is_typed;
  int is_allowed; /* the slot is not closed, or lists it */
  int is_known;   /* it is a typed value, a listed one, a synonym, or what the network finds in another role */
} whole_answer;

SODA_BEGIN_SMALL

static int intent_has_expected_slot(const soda_decoding *decoding, size_t intent) {
  for (size_t slot = 0; slot < decoding->manifest->head->slot_count; slot++)
    if (decoding->space->expected[slot] && soda_intent_has_slot(decoding->manifest, intent, slot)) return 1;
  return 0;
}

/* Two functions may give one name two kinds. If the app says which it asks about, only that one's is expected. */
static void expect_of_one_function(const soda_decoding *decoding) {
  const soda_options *options = decoding->options;
  if (!options->intents || options->intent_count != 1 || !intent_has_expected_slot(decoding, *options->intents)) return;
  for (size_t slot = 0; slot < decoding->manifest->head->slot_count; slot++)
    if (!soda_intent_has_slot(decoding->manifest, *options->intents, slot)) decoding->space->expected[slot] = 0;
}

/* Fills `expected`, and gives the first such slot. */
static uint16_t mark_expected(const soda_decoding *decoding) {
  uint8_t *expected = decoding->space->expected;
  for (size_t slot = 0; slot < decoding->manifest->head->slot_count; slot++)
    expected[slot] = (uint8_t)soda_slot_is_called(decoding->manifest, slot, decoding->options->expect);
  if (decoding->manifest->functions.parameters) expect_of_one_function(decoding);
  uint16_t first = 0;
  while (!expected[first])
    first++;
  return first;
}

/* Articles, possessives and "please", which frame an answer and command nothing: "the savings one", "my savings". The
 * slot's own name does too. */
static int is_framing(const soda_decoding *decoding, size_t t, size_t slot) {
  static const char framing[] =
      "the my our that this one please der die das den dem mein meine bitte le la les mon ma "
      "el los las mi il mio het mijn o meu 我 的 那 个 で す";
  const soda_scored_sentence *sentence = decoding->sentence;
  uint64_t key = soda_token_key(sentence->text, sentence->tokens[t]);
  soda_string lists[] = {{framing, sizeof framing - 1}, soda_model_slot(decoding->model, slot).name};
  for (const soda_string *list = lists; list < lists + 2; list++) {
    size_t cursor = 0;
    for (soda_token word; soda_next_token(list->bytes, list->length, &cursor, &word);)
      if (soda_token_key(list->bytes, word) == key) return 1;
  }
  return !key;
}

static int read_as_answer(const soda_decoding *decoding, soda_span span, whole_answer *whole) {
  whole->span = span;
  whole->is_typed = decoding->manifest->slots[span.slot].kind != SODA_KIND_NONE;
  whole->is_allowed = soda_read_span(decoding, span, &whole->read);
  int has_value = whole->read.slot.value.bytes != whole->read.details.text.bytes;
  whole->is_known = whole->is_allowed && (soda_resolved_kind(&whole->read) || has_value);
  if (!whole->is_known) whole->span.confidence = SODA_LAST_RESORT_CONFIDENCE;
  return whole->is_known;
}

static int has_word_outside_spans(const soda_decoding *decoding) {
  for (size_t t = 0; t < decoding->sentence->count; t++) {
    int is_word = decoding->sentence->tokens[t].role < SODA_SYMBOL;
    if (is_word && decoding->space->crf.path[t] == SODA_OUTSIDE) return 1;
  }
  return 0;
}

/* How many tokens at each end of the sentence only frame an answer. */
typedef struct {
  size_t before, after;
} answer_frame;

static answer_frame frame_of(const soda_decoding *decoding, size_t slot) {
  size_t count = decoding->sentence->count, most = SODA_MIN(count - 1, LONGEST_FRAME_TOKENS);
  answer_frame frame = {0, 0};
  while (frame.before < most && is_framing(decoding, frame.before, slot))
    frame.before++;
  while (frame.after < most && is_framing(decoding, count - 1 - frame.after, slot))
    frame.after++;
  return frame;
}

/* The ordinary parse has one slot, most likely the expected one in another role, and little speaks for its choice. */
static int has_other_role(const soda_decoding *decoding, size_t slot, answer_frame frame) {
  const soda_result *result = decoding->result;
  const soda_crf *crf = &decoding->space->crf;
  const soda_slot_entry *slots = decoding->manifest->slots;
  if (crf->span_count != 1 || !result->slot_count || decoding->space->expected[crf->spans->slot]) return 0;
  size_t before = crf->spans->first, after = crf->tokens - 1 - crf->spans->last;
  int is_framed = before <= frame.before && after <= frame.after;
  if (slots[crf->spans->slot].family != slots[slot].family)
    return is_framed && before && after && !slots[slot].kind &&
           result->confidence < SODA_FIRM_INTENT; /* "the Turku one" */
  if (is_framed) return 1;
  /* "From savings" names its role, and "freeze savings" is another command. */
  int is_same_command = !result->ranking_count || intent_has_expected_slot(decoding, result->ranking[0].index);
  float confidence = is_same_command ? crf->spans->confidence : result->confidence;
  return before + after <= LONGEST_FRAME_TOKENS && confidence < SODA_FIRM_INTENT;
}

static void read_whole_answer(const soda_decoding *decoding, uint16_t slot, whole_answer *whole) {
  size_t count = decoding->sentence->count;
  soda_span all = {.slot = slot, .first = 0, .last = (uint16_t)(count - 1), .confidence = 1};
  if (read_as_answer(decoding, all, whole)) return;
  answer_frame frame = frame_of(decoding, slot);
  /* A value may itself start or end with such words, so the fewest are dropped. A typed one has its grammar for that.
   */
  for (size_t dropped = 1; !whole->is_typed && dropped < count && dropped <= frame.before + frame.after; dropped++) {
    for (size_t before = 0; before <= frame.before && before <= dropped; before++) {
      soda_span inner = {slot, (uint16_t)before, (uint16_t)(all.last + before - dropped), 1};
      if (dropped - before <= frame.after && read_as_answer(decoding, inner, whole)) return;
    }
  }
  if (!has_other_role(decoding, slot, frame)) {
    read_as_answer(decoding, all, whole);
    return;
  }
  soda_span found = *decoding->space->crf.spans;
  found.slot = slot;
  found.confidence = SODA_MAX(found.confidence, SODA_LAST_RESORT_CONFIDENCE);
  read_as_answer(decoding, found, whole);
  whole->span = found;
  whole->is_known = whole->is_allowed;
}

static int has_expected_slot(const soda_decoding *decoding) {
  for (size_t i = 0; i < decoding->result->slot_count; i++)
    if (decoding->space->expected[decoding->result->slots[i].index]) return 1;
  return 0;
}

/* Judges by the ordinary parse. */
static int is_command_of_its_own(const soda_decoding *decoding, const whole_answer *whole) {
  const soda_result *result = decoding->result;
  int is_short = decoding->sentence->count <= LONGEST_NAME_TOKENS;
  int may_be_name = !whole->is_typed && is_short && !result->slot_count && result->confidence < SODA_FIRM_INTENT;
  if (result->rejected || may_be_name || !has_word_outside_spans(decoding)) return 0;
  return has_expected_slot(decoding) || !whole->is_known;
}

/* Decodes again with only the expected slots, made likelier, and keeps the spans that they can hold. */
static void find_expected_spans(const soda_decoding *decoding) {
  const soda_head *head = decoding->manifest->head;
  soda_crf *crf = &decoding->space->crf;
  soda_forget_mentions(decoding);
  for (size_t slot = 0; slot < head->slot_count; slot++) {
    if (!decoding->space->expected[slot]) continue;
    for (size_t t = 0; t < crf->tokens; t++) {
      float *row = crf->scores + t * crf->stride;
      row[soda_begin_tag(slot)] += head->expected_bonus;
      row[soda_inside_tag(slot)] += head->expected_bonus;
    }
  }
  soda_find_slot_spans(decoding, SODA_EXPECTED_SLOTS);
  size_t kept = 0;
  for (size_t i = 0; i < crf->span_count; i++) {
    soda_whole_slot read;
    if (soda_read_span(decoding, crf->spans[i], &read)) crf->spans[kept++] = crf->spans[i];
  }
  crf->span_count = kept;
}

/* "For ten minutes" resolves whole, but the model knows better where the slot starts. */
static int model_found_same_value(const soda_decoding *decoding, const whole_answer *whole) {
#ifdef SODA_NO_RESOLVE
  (void)decoding;
  (void)whole;
  return 0;
#else
  const soda_crf *crf = &decoding->space->crf;
  soda_whole_slot found;
  if (!whole->is_typed || crf->span_count != 1 || !soda_read_span(decoding, crf->spans[0], &found)) return 0;
  return found.slot.end == whole->read.slot.end && soda_same_values(&found.typed, &whole->read.typed);
#endif
}

/* Leaves only the intents that have the expected slot, if any of the allowed ones does. */
static void prefer_intents_that_expect(const soda_decoding *decoding) {
  enum { ALLOWED = 1, PREFERRED = 2 };
  uint8_t *allowed = decoding->space->allowed;
  size_t count = decoding->manifest->head->intent_count;
  int any = 0;
  for (size_t intent = 0; intent < count; intent++) {
    if (allowed[intent] != ALLOWED || !intent_has_expected_slot(decoding, intent)) continue;
    allowed[intent] = PREFERRED;
    any = 1;
  }
  for (size_t intent = 0; any && intent < count; intent++)
    allowed[intent] = allowed[intent] == PREFERRED;
  soda_rank_intents(decoding);
}

int soda_take_as_answer(const soda_decoding *decoding) {
  whole_answer whole;
  read_whole_answer(decoding, mark_expected(decoding), &whole);
  if (is_command_of_its_own(decoding, &whole)) return 0;

  soda_crf *crf = &decoding->space->crf;
  soda_span *ordinary_spans = crf->spans;
  size_t ordinary_count = crf->span_count;
  crf->spans = decoding->space->answer_spans;
  find_expected_spans(decoding);
  int is_last_resort = !crf->span_count && whole.is_allowed && !whole.is_typed;
  if (is_last_resort || (whole.is_known && !model_found_same_value(decoding, &whole))) {
    crf->spans[0] = whole.span;
    crf->span_count = 1;
  }
  int is_answer = crf->span_count != 0;
  if (is_answer) {
    prefer_intents_that_expect(decoding);
  } else {
    crf->spans = ordinary_spans;
    crf->span_count = ordinary_count;
  }
  soda_keep_spans(decoding); /* either way, as the second run has overwritten the slots */
  return is_answer;
}

SODA_END_SMALL
