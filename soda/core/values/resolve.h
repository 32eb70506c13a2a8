/* Turns the words of a typed slot into its value. Building with -DSODA_NO_RESOLVE leaves this out. */
#ifndef SODA_RESOLVE_H
#define SODA_RESOLVE_H

#include "../soda.h"

/* Resolves a slot's own text. Where that would be a guess, `resolved->kind` is SODA_KIND_NONE.
 * `now` may be NULL. */
void soda_resolve(soda_kind kind, const char *text, size_t length, const soda_datetime *now, soda_resolved *resolved);

#endif
