/* The options of a parse, by name. options.c has a row for each.
 *
 * A host finds an option, reads its own value as the row's type says, and sets it. request.c does that from JSON, and
 * Python's binding from a dict. Neither knows any option's name. */
#ifndef SODA_OPTIONS_H
#define SODA_OPTIONS_H

#include "../base/arena.h"
#include "mistakes.h"
#include "offsets.h"

/* The options so far. It points into itself, so it must not be copied once an option is set. */
typedef struct {
  const soda_model *model;
  soda_options options;
  soda_offset_unit unit;
  soda_datetime now;
  uint32_t *chosen_intents; /* [intents]: indices, each at most once */
  uint8_t *is_chosen;       /* [intents] */
} soda_named_options;

typedef enum {
  SODA_TEXT_OPTION,
  SODA_TEXTS_OPTION, /* is set with a NULL text to begin the list, and then with each item */
  SODA_NUMBER_OPTION,
  SODA_MOMENT_OPTION
} soda_option_type;

typedef struct {
  soda_string text; /* must outlive the parse. For a number it is how a message spells it. */
  float number;
  soda_datetime moment;
} soda_option_value;

typedef struct {
  const char *name;
  soda_option_type type;
  soda_mistake (*set)(soda_named_options *named, const soda_option_value *value);
} soda_option;

/* The defaults, with memory from `arena`. */
soda_named_options soda_take_named_options(const soda_model *model, soda_arena *arena);

soda_mistake soda_find_option(soda_string name, const soda_option **option);

/* Whether a list of values may be for the slot of this name. */
soda_mistake soda_check_slot_name(const soda_model *model, soda_string name);

#endif
