/* The module soda.core._native: its errors, and the functions that need no model. _native.pyi describes it. */
#include "python.h"

#include "../base/hash.h"
#include "../values/resolve.h"
#include "../decode/listed_values.h"

PyObject *soda_py_fail(soda_status status) {
  const char *name = "SettingError";
  if (status == SODA_NOT_A_MODEL || status == SODA_NO_NETWORK) name = "ModelError";
  if (status == SODA_DAMAGED_MODEL) name = "DamagedModelError";
  if (status == SODA_NEWER_MODEL) name = "NewerModelError";
  if (status == SODA_INVALID_TEXT || status == SODA_TEXT_TOO_LONG || status == SODA_TOO_MANY_TOKENS) name = "TextError";
  PyObject *errors = PyImport_ImportModule("soda.errors"),
           *error = errors ? PyObject_GetAttrString(errors, name) : NULL;
  if (error) PyErr_SetString(error, soda_status_message(status));
  Py_XDECREF(error);
  Py_XDECREF(errors);
  return NULL;
}

int soda_py_utf8(PyObject *text, soda_string *utf8) {
  if (!PyUnicode_Check(text)) {
    PyErr_Format(PyExc_TypeError, "Expected a str, not %R.", Py_TYPE(text));
    return 0;
  }
  Py_ssize_t length = 0;
  utf8->bytes = PyUnicode_AsUTF8AndSize(text, &length);
  utf8->length = (size_t)length;
  if (!utf8->bytes && PyErr_ExceptionMatches(PyExc_UnicodeEncodeError)) {
    PyErr_Clear();
    soda_py_fail(SODA_INVALID_TEXT);
  }
  return utf8->bytes != NULL;
}

PyObject *soda_py_string(soda_string string) {
  return string.bytes ? PyUnicode_FromStringAndSize(string.bytes, (Py_ssize_t)string.length) : Py_NewRef(Py_None);
}

int soda_py_now(PyObject *tuple, soda_datetime *at, const soda_datetime **now) {
  *now = tuple == Py_None ? NULL : at;
  return !*now ||
         PyArg_ParseTuple(tuple, "iiiiii", &at->year, &at->month, &at->day, &at->hour, &at->minute, &at->second);
}

static int sentence_utf8(PyObject *text, soda_string *utf8) {
  if (!soda_py_utf8(text, utf8)) return 0;
  if (utf8->length > SODA_MAX_TEXT_BYTES) soda_py_fail(SODA_TEXT_TOO_LONG);
  return utf8->length <= SODA_MAX_TEXT_BYTES;
}

static PyObject *tokenize(PyObject *Py_UNUSED(module), PyObject *text) {
  soda_string utf8;
  if (!soda_py_utf8(text, &utf8)) return NULL;
  soda_token tokens[SODA_MAX_TOKENS];
  size_t count;
  soda_status status = soda_tokenize(utf8.bytes, utf8.length, tokens, SODA_MAX_TOKENS, &count);
  if (status != SODA_OK) return soda_py_fail(status);
  PyObject *list = PyList_New((Py_ssize_t)count);
  offset_counter counter = {utf8.bytes, 0, 0};
  for (size_t i = 0; list && i < count; i++) {
    soda_word word;
    uint8_t spelled[4 * SODA_LONGEST_WORD];
    soda_fold(utf8.bytes, tokens[i], &word);
    Py_ssize_t size = (Py_ssize_t)soda_write_word(&word, spelled), start = soda_py_offset(&counter, tokens[i].start);
    PyObject *token = Py_BuildValue("s#nn", spelled, size, start, soda_py_offset(&counter, tokens[i].end));
    if (!token || PyList_SetItem(list, (Py_ssize_t)i, token)) Py_CLEAR(list);
  }
  return list;
}

static PyObject *word_key(PyObject *Py_UNUSED(module), PyObject *folded) {
  soda_string utf8;
  soda_word word;
  if (!soda_py_utf8(folded, &utf8)) return NULL;
  soda_read_word(utf8.bytes, utf8.length, &word);
  return PyLong_FromUnsignedLongLong(soda_word_key(&word));
}

static PyObject *value_key(PyObject *Py_UNUSED(module), PyObject *text) {
  soda_string utf8;
  return sentence_utf8(text, &utf8) ? PyLong_FromUnsignedLongLong(soda_text_key(utf8.bytes, utf8.length)) : NULL;
}

static PyObject *checksum(PyObject *Py_UNUSED(module), PyObject *content) {
  char *bytes;
  Py_ssize_t size;
  if (PyBytes_AsStringAndSize(content, &bytes, &size)) return NULL;
  return PyLong_FromUnsignedLongLong(soda_murmur((const uint8_t *)bytes, (size_t)size, 0).low);
}

static PyObject *resolve(PyObject *Py_UNUSED(module), PyObject *arguments) {
  int kind;
  PyObject *text, *moment;
  soda_string utf8;
  soda_datetime storage;
  const soda_datetime *now;
  if (!PyArg_ParseTuple(arguments, "iOO", &kind, &text, &moment) || !sentence_utf8(text, &utf8) ||
      !soda_py_now(moment, &storage, &now))
    return NULL;
  if (kind < SODA_KIND_NUMBER || kind > SODA_KIND_DATE) return soda_py_fail(SODA_INVALID_ARGUMENT);
  soda_resolved resolved = {0};
#ifndef SODA_NO_RESOLVE
  soda_resolve((soda_kind)kind, utf8.bytes, utf8.length, now, &resolved);
#endif
  return soda_py_resolved_value(&resolved);
}

static PyObject *instruction_set(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
  return PyUnicode_FromString(soda_instruction_set());
}

static PyMethodDef functions[] = {
    {"tokenize", tokenize, METH_O, NULL},
    {"word_key", word_key, METH_O, NULL},
    {"value_key", value_key, METH_O, NULL},
    {"checksum", checksum, METH_O, NULL},
    {"resolve", resolve, METH_VARARGS, NULL},
    {"instruction_set", instruction_set, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "soda.core._native", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) {
  PyObject *module = PyModule_Create(&definition), *type = module ? PyType_FromSpec(&soda_py_model_spec) : NULL;
  if (!type || !soda_py_prepare_results() || PyModule_AddObjectRef(module, "Model", type) ||
      PyModule_AddIntConstant(module, "FORMAT_VERSION", SODA_FORMAT_VERSION))
    Py_CLEAR(module);
  Py_XDECREF(type);
  return module;
}
