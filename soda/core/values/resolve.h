/* Turns the words of a typed slot into its value. Building with -DSODA_NO_RESOLVE leaves this out. */
#ifndef SODA_RESOLVE_H
#define SODA_RESOLVE_H

#include "grammar.h"

/* `now` may be NULL. */
soda_now soda_now_at(const soda_datetime *now, bool prefers_past);

/* Drops closing punctuation, and such words as "please". Gives false if a word is unknown, or none is left. */
bool soda_trim_words(soda_kind kind, soda_reader *words);

/* Resolves words, all of which must belong to the value. */
bool soda_resolve_words(soda_kind kind, const soda_reader *words, const soda_now *now, soda_typed_value *value);

bool soda_resolve_text(soda_kind kind, const soda_language *language, const char *text, size_t length,
                       const soda_now *now, soda_typed_value *value);

/* Gives false if either has no value. */
bool soda_same_values(const soda_typed_value *one, const soda_typed_value *other);

/* Writes a moment as a value of the kind `time` or `date`. */
void soda_write_moment(soda_kind kind, const soda_moment *moment, soda_typed_value *value);

#endif
