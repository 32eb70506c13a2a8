/* The app's own values, such as this phone's contacts. They make their slot likelier, and give its `value`. */
#ifndef SODA_VALUE_LISTS_H
#define SODA_VALUE_LISTS_H

#include "../model/manifest.h"

/* Whether the lists were built for this model. */
int soda_values_fit(const soda_values *values, const soda_manifest *manifest);

/* By a key of keys.h. Gives a NULL string for a value that is not listed. */
soda_string soda_find_listed(const soda_values *values, size_t family, uint64_t key);

int soda_is_closed(const soda_values *values, size_t family);

/* Raises `scores` [tokens, stride] where the sentence holds a listed value, and rules out a closed slot elsewhere.
 * `marks` is [tokens] of scratch. */
void soda_favour_listed(const soda_values *values, const soda_manifest *manifest, const uint64_t *token_keys,
                        size_t tokens, float *scores, size_t stride, uint8_t *marks);

#endif
