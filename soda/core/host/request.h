/* Reads the JSON that a host sends. soda.h shows its two forms. */
#ifndef SODA_REQUEST_H
#define SODA_REQUEST_H

#include "json_reader.h"
#include "options.h"

soda_mistake soda_read_parse_request(soda_json_reader *json, soda_named_options *named, soda_string *text);

/* With NULL arrays, it only counts. */
typedef struct {
  soda_value_list *lists;
  soda_value *values; /* of all the lists, one after another */
  size_t list_count, value_count;
} soda_requested_lists;

soda_mistake soda_read_lists_request(soda_json_reader *json, const soda_model *model, soda_requested_lists *requested);

#endif
