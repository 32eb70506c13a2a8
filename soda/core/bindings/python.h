/* What the files of the Python binding share. It uses the stable ABI, so one build serves Python 3.11 and later. */
#ifndef SODA_PYTHON_H
#define SODA_PYTHON_H

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../soda.h"

/* The classes of soda.runtime.results. The caller hands them over, because the core imports no higher layer. */
enum { PARSE_CLASS, RANKED_CLASS, SLOT_CLASS, RESOLVED_CLASS };

typedef struct {
  PyObject_HEAD
  soda_model model;
  void *memory;      /* a copy of the file, aligned for the kernels */
  PyObject *classes; /* a tuple, in the order above */
  PyObject *intents; /* a tuple of names */
  PyObject *slots;   /* a tuple of (name, role, kind) */
} model_object;

extern PyType_Spec soda_py_model_spec;

/* Raises the error of soda.errors that fits, and gives NULL. */
PyObject *soda_py_fail(soda_status status);

/* A str's own UTF-8, which lives as long as the str. Gives 0 after raising an error. */
int soda_py_utf8(PyObject *text, soda_string *utf8);

/* Gives None for a NULL string. */
PyObject *soda_py_string(soda_string string);

/* Reads None, or (year, month, day, hour, minute, second) into `storage`. Gives 0 after raising an error. */
int soda_py_now(PyObject *tuple, soda_datetime *storage, const soda_datetime **now);

/* Turns rising byte offsets into code point offsets, in one pass over the text. */
typedef struct {
  const char *text;
  size_t byte;
  Py_ssize_t code_point;
} offset_counter;

static inline Py_ssize_t soda_py_offset(offset_counter *counter, size_t byte) {
  for (; counter->byte < byte; counter->byte++)
    counter->code_point += (counter->text[counter->byte] & 0xC0) != 0x80;
  return counter->code_point;
}

int soda_py_prepare_results(void);
PyObject *soda_py_kind(uint32_t kind);
PyObject *soda_py_resolved_value(const soda_resolved *resolved);
PyObject *soda_py_parse(const model_object *model, PyObject *text, soda_string utf8, const soda_result *result);

#endif
