/* What a caller got wrong, and the message that says so in every language. */
#ifndef SODA_MISTAKES_H
#define SODA_MISTAKES_H

#include "buffer.h"

typedef enum {
  SODA_NO_MISTAKE,
  SODA_UNKNOWN_INTENT,
  SODA_UNKNOWN_SLOT,       /* by its name */
  SODA_UNKNOWN_SLOT_LABEL, /* by its name, or name:role */
  SODA_OTHER_MISTAKE
} soda_mistake_type;

/* The message of a SODA_OTHER_MISTAKE is `before`, `given` and `after` in a row. */
typedef struct {
  soda_mistake_type type;
  soda_string given;
  const char *before, *after;
} soda_mistake;

#define SODA_ALL_RIGHT ((soda_mistake){SODA_NO_MISTAKE, {NULL, 0}, NULL, NULL})

static inline soda_mistake soda_unknown_name(soda_mistake_type type, soda_string given) {
  return (soda_mistake){type, given, NULL, NULL};
}

static inline soda_mistake soda_other_mistake(const char *before, soda_string given, const char *after) {
  return (soda_mistake){SODA_OTHER_MISTAKE, given, before, after};
}

/* Always valid UTF-8, and of modest length, whatever was given. */
void soda_append_mistake(soda_buffer *buffer, const soda_model *model, soda_mistake mistake);

#endif
