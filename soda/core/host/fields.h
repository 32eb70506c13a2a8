/* The fields of a parse and of a model's description, as every language has them. */
#ifndef SODA_FIELDS_H
#define SODA_FIELDS_H

#include "offsets.h"
#include "writer.h"

/* `result` is the parse of `text`. */
void soda_write_parse(soda_writer *out, const soda_model *model, soda_string text, soda_offset_unit unit,
                      const soda_result *result);

void soda_write_description(soda_writer *out, const soda_model *model);

#endif
