/* Finds slot values in the model's synonyms and in the app's lists. Both go by a 64-bit key of the value's words, which
 * ignores case, accents and the punctuation between words. */
#ifndef SODA_VALUES_H
#define SODA_VALUES_H

#include "../model/manifest.h"

/* One token's part of a key: 0 for a token that keys ignore. */
uint64_t soda_token_key(const char *text, soda_token token);

/* The key of tokens whose own keys are given. It is 0 if all of them are ignored. */
uint64_t soda_span_key(const uint64_t *token_keys, size_t count);

/* The key of valid UTF-8. */
uint64_t soda_text_key(const char *text, size_t length);

/* Both give a NULL string for an unknown value. */
soda_string soda_find_synonym(const soda_manifest *manifest, size_t slot, uint64_t key);
soda_string soda_find_listed(const soda_values *values, const soda_manifest *manifest, size_t slot, uint64_t key);

int soda_values_fit(const soda_values *values, const soda_manifest *manifest);
int soda_is_closed(const soda_values *values, const soda_manifest *manifest, size_t slot);

/* Raises `scores` [tokens, stride] where the sentence holds a listed value, and rules out a closed slot elsewhere.
 * `marks` is [tokens] of scratch. */
void soda_favour_listed(const soda_values *values, const soda_manifest *manifest, const uint64_t *token_keys,
                        size_t tokens, float *scores, size_t stride, uint8_t *marks);

#endif
