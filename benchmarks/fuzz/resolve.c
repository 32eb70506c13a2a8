/* A libFuzzer target for typed values: `python -m benchmarks.fuzz resolve` builds and runs it.
 * An input is 7 bytes of `now`, then text that need not be UTF-8. Every kind reads it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "values/resolve.h"

enum { NOW_BYTES = 7 };

static void require(int holds) {
  if (!holds) abort();
}

/* Each gives the text after what it has checked. */
static const char *check_day(const char *iso) {
  static const int LENGTHS[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  int year, month, day, length = 0;
  require(sscanf(iso, "%4d-%2d-%2d%n", &year, &month, &day, &length) == 3 && length == 10);
  require(year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= LENGTHS[month - 1]);
  return iso + length;
}

static const char *check_clock(const char *iso) {
  unsigned hour, minute, second = 0;
  int fields = sscanf(iso, "%2u:%2u:%2u", &hour, &minute, &second);
  require(fields >= 2 && hour < 24 && minute < 60 && second < 60);
  require(fields == 3 || (hour >= 1 && hour <= 12));
  return iso + 3 * fields - 1;
}

static void check_moment(const char *iso, int may_have_clock) {
  const char *rest = iso[2] == ':' ? iso : check_day(iso);
  if (*rest == '/') {
    require(strncmp(iso, rest + 1, 10) < 0);
    rest = check_day(rest + 1);
  } else if (may_have_clock && *rest) {
    rest = check_clock(rest + (*rest == 'T'));
  }
  require(!*rest);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < NOW_BYTES) return 0;
  /* Each field reaches a little past its range. */
  soda_datetime now = {
      (data[0] << 8 | data[1]) % 10002 - 1, data[2] % 14, data[3] % 33, data[4] % 25, data[5] % 61, data[6] % 62};
  for (uint32_t kind = SODA_KIND_NUMBER; kind <= SODA_KIND_DATE; kind++) {
    soda_resolved resolved;
    soda_resolve((soda_kind)kind, (const char *)data + NOW_BYTES, size - NOW_BYTES, data[6] < 250 ? &now : NULL,
                 &resolved);
    if (resolved.kind == SODA_KIND_NONE) continue;
    require(resolved.kind == kind);
    if (kind >= SODA_KIND_TIME)
      check_moment(resolved.iso, kind == SODA_KIND_TIME);
    else
      require(resolved.number <= 1e15 && resolved.number >= (kind == SODA_KIND_DURATION ? 0 : -1e15));
  }
  return 0;
}
