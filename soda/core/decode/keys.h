/* A value's words as one 64-bit key, by which synonyms and the app's lists find it. A key ignores case, accents and the
 * punctuation between words. Models store keys, so the rules here never change. */
#ifndef SODA_KEYS_H
#define SODA_KEYS_H

#include "../base/hash.h"
#include "../text/tokens.h"

/* Of a folded character, whose accents are already apart from it. Gives 0 for an accent. */
uint32_t soda_without_accent(uint32_t character);

/* One token's part of a key: 0 for a token that keys ignore. */
uint64_t soda_token_key(const char *text, soda_token token);

/* The key of the words so far, which is 0 for none, and one more token. */
uint64_t soda_extend_key(uint64_t key, uint64_t token_key);

/* The key of valid UTF-8. */
uint64_t soda_text_key(const char *text, size_t length);

#endif
