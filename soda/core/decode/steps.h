/* The steps of decoding, which decoder.c takes in turn. */
#ifndef SODA_STEPS_H
#define SODA_STEPS_H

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
} soda_decoding;

/* ---- intents.c ---- */

/* Turns the intents' scores into confidences, ranks the allowed ones, and decides whether to reject. */
void soda_choose_intent(const soda_decoding *decoding);

/* Ranks again, after `allowed` has changed. */
void soda_rank_intents(const soda_decoding *decoding);

/* ---- slots.c ---- */

typedef enum { SODA_SLOTS_OF_INTENT, SODA_EXPECTED_SLOTS } soda_slot_choice;

/* Fills the CRF's spans, each with its confidence. */
void soda_find_slot_spans(const soda_decoding *decoding, soda_slot_choice choice);

typedef struct {
  soda_slot slot;
  soda_slot_details details;
} soda_whole_slot;

/* Gives a span its text, value and typed value. Gives 0 if its slot is closed, and does not list it. */
int soda_read_span(const soda_decoding *decoding, soda_span span, soda_whole_slot *read);

/* Makes the CRF's spans the result's slots. */
void soda_keep_spans(const soda_decoding *decoding);

/* ---- answers.c ---- */

/* Takes the sentence as the answer to the app's question, unless it is a command in its own right. The result so far is
 * the ordinary parse, and stays if this gives 0. */
int soda_take_as_answer(const soda_decoding *decoding);

#endif
