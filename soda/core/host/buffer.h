/* Text that is written into the caller's memory. */
#ifndef SODA_BUFFER_H
#define SODA_BUFFER_H

#include "../base/strings.h"

/* What does not fit is only counted, so afterwards `length` tells how much room the whole text needs. */
typedef struct {
  char *bytes;
  size_t capacity;
  size_t length;
} soda_buffer;

SODA_BEGIN_SMALL

static inline void soda_append_byte(soda_buffer *buffer, char byte) {
  if (buffer->length < buffer->capacity) buffer->bytes[buffer->length] = byte;
  buffer->length++;
}

static inline void soda_append(soda_buffer *buffer, soda_string string) {
  SODA_COMPACT
  for (size_t i = 0; i < string.length; i++)
    soda_append_byte(buffer, string.bytes[i]);
}

static inline void soda_append_literal(soda_buffer *buffer, const char *literal) {
  while (*literal)
    soda_append_byte(buffer, *literal++);
}

SODA_END_SMALL

#endif
