/* What the core would otherwise take from <string.h>. */
#ifndef SODA_STRINGS_H
#define SODA_STRINGS_H

#include "../soda.h"
#include "compiler.h"

#define SODA_NO_STRING ((soda_string){NULL, 0})
#define SODA_HEX_DIGITS "0123456789abcdef"

SODA_BEGIN_SMALL

/* From text that ends in NUL. NULL gives SODA_NO_STRING. */
static inline soda_string soda_string_of(const char *terminated) {
  /* Through a volatile pointer, or a compiler turns the loop into a call of strlen. */
  const volatile char *end = terminated;
  while (end && *end)
    end++;
  return (soda_string){terminated, terminated ? (size_t)(end - terminated) : 0};
}

/* Below, at or above 0, as `a` comes before, is, or comes after `b`. For UTF-8 this is the order of code points. */
SODA_SHARED int soda_compare_strings(soda_string a, soda_string b) {
  size_t shorter = a.length < b.length ? a.length : b.length;
  SODA_COMPACT
  for (size_t i = 0; i < shorter; i++)
    if (a.bytes[i] != b.bytes[i]) return (uint8_t)a.bytes[i] - (uint8_t)b.bytes[i];
  return (a.length > shorter) - (b.length > shorter);
}

static inline int soda_same_strings(soda_string a, soda_string b) {
  return a.length == b.length && !soda_compare_strings(a, b);
}

static inline int soda_string_is(soda_string string, const char *literal) {
  size_t i = 0;
  while (i < string.length && literal[i] && string.bytes[i] == literal[i])
    i++;
  return i == string.length && !literal[i];
}

SODA_END_SMALL

#endif
