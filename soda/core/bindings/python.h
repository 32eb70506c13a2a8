/* What the files of the Python binding share. It uses the stable ABI, so one build serves Python 3.11 and later. */
#ifndef SODA_PYTHON_H
#define SODA_PYTHON_H

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../host/options.h"

typedef struct {
  PyObject_HEAD
  soda_model model;
  void *memory;      /* a copy of the file, aligned for the kernels */
  PyObject *classes; /* the module of the results' classes. The caller gives it, as the core imports no higher layer. */
  PyObject **labels; /* [label_count]: each intent, name and role as a str, once it has been needed */
  size_t label_count;
} model_object;

/* ---- python.c ---- */

/* Each raises the error of soda.errors that fits, and gives NULL. */
PyObject *soda_py_fail(soda_status status);
PyObject *soda_py_fail_for(const soda_model *model, soda_mistake mistake);

/* A str's own UTF-8, which lives as long as the str. Gives 0 after raising an error. */
int soda_py_utf8(PyObject *text, soda_string *utf8);

/* ---- python_model.c ---- */

extern PyType_Spec soda_py_model_spec;

/* ---- python_options.c ---- */

typedef struct {
  soda_named_options named;
  void *memory; /* to be given to PyMem_Free, whether reading succeeded or not */
} python_options;

/* Reads None, or a dict of options by name and what index_values gave. Gives 0 after raising an error. */
int soda_py_read_options(const model_object *model, PyObject *given, python_options *options);

/* From a tuple that starts with the year, month, day, hour, minute and second. Gives 0 after raising an error. */
int soda_py_moment(PyObject *tuple, soda_datetime *moment);

/* ---- python_values.c ---- */

#define SODA_VALUES_CAPSULE "soda_values"

PyObject *soda_py_index_values(model_object *model, PyObject *lists);

/* ---- python_resolve.c ---- */

PyObject *soda_py_resolve(PyObject *module, PyObject *arguments);
PyObject *soda_py_hash_spelling(PyObject *module, PyObject *text);
PyObject *soda_py_value_meanings(PyObject *module, PyObject *nothing);

/* ---- python_writer.c ---- */

/* `utf8` is that of `text`, and `result` is its parse. */
PyObject *soda_py_parse(model_object *model, PyObject *text, soda_string utf8, soda_offset_unit unit,
                        const soda_result *result);
PyObject *soda_py_description(model_object *model);

#endif
