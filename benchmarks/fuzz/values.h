/* What every typed value must be like, whatever the text and the language. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/kinds.h"

#define UNIT_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-"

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

/* A day, a time, or both. */
static const char *check_moment(const char *iso) {
  if (iso[2] == ':') return check_clock(iso);
  const char *rest = check_day(iso);
  return *rest == 'T' ? check_clock(rest + 1) : rest;
}

static void check_interval(const char *iso) {
  const char *slash = iso[0] == '.' ? iso + 2 : check_moment(iso);
  require(*slash == '/' && strcmp(iso, "../.."));
  require(!strcmp(slash, "/..") || !*check_moment(slash + 1));
  if (iso[4] == '-' && slash[1] != '.') require(strncmp(iso, slash + 1, 10) <= 0);
}

static void check_value(const soda_typed_value *value) {
  const char *text = value->text;
  if (value->unit) require(value->kind == SODA_KIND_MONEY || value->kind == SODA_KIND_QUANTITY);
  if (value->unit) require(strspn(value->unit, UNIT_LETTERS) == strlen(value->unit));
  if (!soda_kind_is_temporal(value->kind)) {
    require(value->number <= 1e15 && value->number >= (value->kind == SODA_KIND_DURATION ? 0 : -1e15));
  } else if (value->kind == SODA_KIND_RECURRENCE) {
    require(!strncmp(text, "FREQ=", 5) && strstr(text, "LY") && !strstr(text, "=;"));
  } else if (value->kind == SODA_KIND_INTERVAL) {
    check_interval(text);
  } else if (strchr(text, '/')) {
    require(strncmp(text, text + 11, 10) < 0 && *check_day(text) == '/' && !*check_day(text + 11));
  } else {
    require(!*(value->kind == SODA_KIND_TIME ? check_moment(text) : check_day(text)));
  }
}

/* Reads the text as every kind. A unit's name must be shorter than `unit_limit`. Gives 0 if the language is refused. */
static int resolve_every_kind(soda_string language, soda_string text, const soda_datetime *now, uint32_t prefer,
                              size_t unit_limit) {
  int is_accepted = 1;
  for (uint32_t kind = SODA_KIND_NUMBER; soda_kind_name(kind); kind++) {
    soda_typed_value value = {.size = sizeof value};
    soda_status status = soda_resolve(language, kind, text.bytes, text.length, now, prefer, &value);
    is_accepted &= status == SODA_OK || status == SODA_INVALID_TEXT;
    if (value.kind == SODA_KIND_NONE) continue;
    require(status == SODA_OK && value.kind == kind);
    require(!value.unit || strlen(value.unit) < unit_limit);
    check_value(&value);
  }
  return is_accepted;
}
