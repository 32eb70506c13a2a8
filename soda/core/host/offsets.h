/* Turns the core's offsets, which count bytes of UTF-8, into the unit that a host slices its strings by. */
#ifndef SODA_OFFSETS_H
#define SODA_OFFSETS_H

#include "../base/compiler.h"
#include "../soda.h"

typedef enum { SODA_CODE_POINTS, SODA_UTF8, SODA_UTF16 } soda_offset_unit;

/* Remembers the last offset, so that rising ones take one pass over the text. */
typedef struct {
  const char *text;
  soda_offset_unit unit;
  size_t bytes, units;
} soda_offsets;

static inline soda_offsets soda_offsets_in(const char *text, soda_offset_unit unit) {
  return (soda_offsets){text, unit, 0, 0};
}

static inline size_t soda_offset_of(soda_offsets *offsets, size_t byte) {
  if (offsets->unit == SODA_UTF8) return byte;
  if (byte < offsets->bytes) *offsets = soda_offsets_in(offsets->text, offsets->unit);
  size_t units = offsets->units;
  SODA_COMPACT
  for (size_t at = offsets->bytes; at < byte; at++) {
    uint8_t lead = (uint8_t)offsets->text[at];
    /* Bytes 10xxxxxx continue a character. Bytes from 0xF0 begin one that UTF-16 writes as a surrogate pair. */
    units += (lead & 0xC0) != 0x80;
    units += lead >= 0xF0 && offsets->unit == SODA_UTF16;
  }
  offsets->bytes = byte;
  offsets->units = units;
  return units;
}

#endif
