/* An input is the size of a language's data in 2 bytes, that data as a model holds it, and text. A language is either
 * refused, or reads the text as well-formed values. */
#include "values.h"

enum { SIZE_BYTES = 2 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const soda_datetime now = {2027, 3, 11, 14, 20, 5};
  size_t language_size = size < SIZE_BYTES ? 0 : (size_t)(data[0] | data[1] << 8);
  if (!language_size || language_size > size - SIZE_BYTES) return 0;
  /* A copy of the exact size, so that a read past its end is found. */
  char *language = memcpy(malloc(language_size), data + SIZE_BYTES, language_size);
  soda_string text = {(const char *)data + SIZE_BYTES + language_size, size - SIZE_BYTES - language_size};
  /* The input spells its own units, at any length. */
  resolve_every_kind((soda_string){language, language_size}, text, &now, SODA_PREFER_FUTURE, SIZE_MAX);
  free(language);
  return 0;
}
