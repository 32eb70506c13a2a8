/* The steps of decoding, which decoder.c takes in turn. */
#ifndef SODA_STEPS_H
#define SODA_STEPS_H

#include "../values/resolve.h"
#include "decoder.h"

/* One sentence on its way to a result. */
typedef struct {
  const soda_model *model;
  const soda_manifest *manifest;
  const soda_scored_sentence *sentence;
  const soda_options *options;
  soda_decoder *space;
  soda_result *result;
  soda_result_memory *memory; /* the result's slots and details */
  const soda_labelling *kept; /* NULL unless it is a training sentence that the model keeps */
} soda_decoding;

/* ---- intents.c ---- */

/* Turns the intents' scores into confidences, ranks the allowed ones, and decides whether to reject. */
void soda_choose_intent(const soda_decoding *decoding);

/* Ranks again, after `allowed` has changed. */
void soda_rank_intents(const soda_decoding *decoding);

/* ---- moods.c ---- */

/* The last step, for a sentence that has the guard's scores. */
void soda_heed_guard(const soda_decoding *decoding);

/* ---- kept_labels.c, for a sentence that is kept ---- */

/* Once the intents' scores are confidences, and before they are ranked. */
void soda_favour_kept_intent(const soda_decoding *decoding);

/* Before the CRF runs. */
void soda_favour_kept_slots(const soda_decoding *decoding);

/* ---- slots.c ---- */

typedef enum { SODA_SLOTS_OF_INTENT, SODA_EXPECTED_SLOTS } soda_slot_choice;

/* Fills the CRF's spans, each with its confidence. */
void soda_find_slot_spans(const soda_decoding *decoding, soda_slot_choice choice);

typedef struct {
  soda_slot slot;
  soda_slot_details details;
#ifndef SODA_NO_RESOLVE
  soda_typed_value typed; /* soda_keep_spans puts it into the other two */
#endif
} soda_whole_slot;

/* The kind of the typed value that a span has, if any. */
static inline uint32_t soda_resolved_kind(const soda_whole_slot *read) {
#ifdef SODA_NO_RESOLVE
  (void)read;
  return SODA_KIND_NONE;
#else
  return read->typed.kind;
#endif
}

/* Gives a span its text, value and typed value. Gives 0 if its slot is closed, and does not list it. */
int soda_read_span(const soda_decoding *decoding, soda_span span, soda_whole_slot *read);

/* Makes the CRF's spans the result's slots. */
void soda_keep_spans(const soda_decoding *decoding);

/* ---- lists/named_intents.c ---- */

/* Puts a likely intent first, if only it can take a listed value that the sentence names. */
void soda_favour_named_intent(const soda_decoding *decoding);

/* ---- lists/mentions.c ---- */

/* After Viterbi: raises the live slots' scores where the sentence names a listed value, rules out the closed ones
 * elsewhere, and decodes again. */
void soda_find_mentions(const soda_decoding *decoding);

/* Takes those changes back, before other slots become live. */
void soda_forget_mentions(const soda_decoding *decoding);

/* ---- typed_spans.c ---- */

/* In place of soda_weigh_spans, for a model with typed slots: the grammar of values may add spans, and widen them. */
void soda_weigh_typed_spans(const soda_decoding *decoding, soda_slot_choice choice);

/* ---- typed_slots.c ---- */

soda_now soda_now_for_slot(const soda_decoding *decoding, size_t slot);

/* Fills `read->typed`. */
void soda_resolve_slot(const soda_decoding *decoding, soda_whole_slot *read);

/* Makes it the value of the result's slot at `place`. */
void soda_keep_typed_value(const soda_decoding *decoding, size_t place, const soda_typed_value *value);

/* Settles the result's dates and times by each other. */
void soda_join_typed_slots(const soda_decoding *decoding);

/* ---- answers.c ---- */

/* Takes the sentence as the answer to the app's question, unless it is a command in its own right. The result so far is
 * the ordinary parse, and stays if this gives 0. */
int soda_take_as_answer(const soda_decoding *decoding);

#endif
