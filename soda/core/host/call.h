/* A result as a call: the intent is the function, and the slots are its arguments. */
#ifndef SODA_CALL_H
#define SODA_CALL_H

#include "../model/manifest.h"
#include "writer.h"

/* Writes null for a result without an intent. */
void soda_write_call(soda_writer *out, const char *field, const soda_manifest *manifest, const soda_result *result);

/* A whole number is an integer, so that "five" is 5 and not 5.0. */
void soda_write_amount(soda_writer *out, const char *field, double amount);

/* ---- arguments.c ---- */

/* One slot's value, as a parameter takes it. */
typedef struct {
  soda_string text;       /* NULL for a number; for a boolean, "true" or "false" */
  soda_typed_value typed; /* the number, or room for a text that is put together */
} soda_argument_value;

/* Gives 0 unless the slot at `place` is one of the parameter's, with a value that its schema allows. */
int soda_read_argument(const soda_manifest *manifest, const soda_result *result, const soda_parameter *parameter,
                       size_t place, soda_argument_value *value);

#endif
