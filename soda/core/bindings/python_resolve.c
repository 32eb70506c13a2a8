/* soda.resolve, and what soda/locales/values needs to pack a language. */
#include "python.h"

#ifndef SODA_NO_RESOLVE
#include "../base/strings.h"
#include "../host/decimal.h"
#include "../model/kinds.h"
#include "../values/words/words.h"

static uint32_t kind_named(const char *name) {
  uint32_t kind = SODA_KIND_NUMBER;
  while (soda_kind_name(kind) && !soda_string_is(soda_string_of(name), soda_kind_name(kind)))
    kind++;
  return kind;
}

PyObject *soda_py_resolve(PyObject *Py_UNUSED(module), PyObject *arguments) {
  const char *kind, *language;
  Py_ssize_t language_size;
  PyObject *text, *moment;
  int prefers_past;
  soda_string utf8;
  soda_datetime now;
  if (!PyArg_ParseTuple(arguments, "sOy#Op", &kind, &text, &language, &language_size, &moment, &prefers_past))
    return NULL;
  if (!soda_py_utf8(text, &utf8) || (moment != Py_None && !soda_py_moment(moment, &now))) return NULL;

  soda_typed_value value = {.size = sizeof value};
  soda_string words = {language_size ? language : NULL, (size_t)language_size};
  uint32_t prefer = prefers_past ? SODA_PREFER_PAST : SODA_PREFER_FUTURE;
  soda_status status =
      soda_resolve(words, kind_named(kind), utf8.bytes, utf8.length, moment == Py_None ? NULL : &now, prefer, &value);
  if (status != SODA_OK) return soda_py_fail(status);
  int64_t whole;
  if (value.kind == SODA_KIND_NONE) return Py_NewRef(Py_None);
  if (soda_kind_is_temporal(value.kind)) return Py_BuildValue("sz", value.text, value.unit);
  if (soda_is_whole(value.number, &whole)) return Py_BuildValue("Lz", (long long)whole, value.unit);
  return Py_BuildValue("dz", value.number, value.unit);
}

PyObject *soda_py_hash_spelling(PyObject *Py_UNUSED(module), PyObject *text) {
  soda_string utf8;
  uint64_t hash = 0;
  if (!soda_py_utf8(text, &utf8)) return NULL;
  size_t length = soda_hash_spelling(utf8.bytes, utf8.length, &hash);
  return Py_BuildValue("Kn", (unsigned long long)hash, (Py_ssize_t)length);
}

PyObject *soda_py_value_meanings(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
#define SPACED_NAME(name, least, most) #name " "
  return PyUnicode_FromString(SODA_MEANINGS(SPACED_NAME));
}
#endif
