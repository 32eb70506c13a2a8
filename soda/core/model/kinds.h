/* The kinds of typed value that this version knows. A model with any other is newer than the library. */
#ifndef SODA_KINDS_H
#define SODA_KINDS_H

#include "../soda.h"

/* As every language spells it. Gives NULL for SODA_KIND_NONE, and for a kind that this version lacks. */
static inline const char *soda_kind_name(uint32_t kind) {
  switch (kind) {
    case SODA_KIND_NUMBER: return "number";
    case SODA_KIND_ORDINAL: return "ordinal";
    case SODA_KIND_PERCENT: return "percent";
    case SODA_KIND_DURATION: return "duration";
    case SODA_KIND_TIME: return "time";
    case SODA_KIND_DATE: return "date";
    case SODA_KIND_MONEY: return "money";
    case SODA_KIND_QUANTITY: return "quantity";
    case SODA_KIND_INTERVAL: return "interval";
    case SODA_KIND_RECURRENCE: return "recurrence";
    default: return NULL;
  }
}

/* The text of such a value may not fit soda_resolved. */
static inline int soda_kind_is_long(uint32_t kind) { return kind >= SODA_KIND_INTERVAL; }

/* Such a value is text in place of a number, and may depend on the clock. */
static inline int soda_kind_is_temporal(uint32_t kind) {
  return kind == SODA_KIND_TIME || kind == SODA_KIND_DATE || soda_kind_is_long(kind);
}

#endif
