/* For a binding that parses many sentences before it reads any result. */
#ifndef SODA_PARSE_H
#define SODA_PARSE_H

#include "../decode/results.h"

/* As soda_parse, but the result lies in `apart`, which soda_take_result gave for this sentence's tokens, and so
 * outlives the next parse in the workspace. */
soda_status soda_parse_apart(const soda_model *model, soda_string text, const soda_options *options, void *workspace,
                             size_t workspace_size, const soda_result_layout *apart, soda_result *result);

#endif
