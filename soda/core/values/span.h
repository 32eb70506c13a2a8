/* Finds where a value starts and ends among a sentence's words. */
#ifndef SODA_VALUE_SPAN_H
#define SODA_VALUE_SPAN_H

#include "resolve.h"

/* `span` is a part of `around`. Widens it over the neighbours that change its value, such as a sign, a multiplier, a
 * fraction or a unit. Gives whether it did. */
bool soda_widen_value(soda_kind kind, soda_reader around, const soda_now *now, soda_reader *span);

/* The same, for a word that no slot has: narrows `around` to the value that holds `word`. Gives false if there is none,
 * or if it is no sign of the kind: a bare number is one only of `number`, and a part of another kind's value of none.
 */
bool soda_find_value(soda_kind kind, soda_reader *around, const soda_value_word *word, const soda_now *now,
                     soda_typed_value *value);

#endif
