/* The module soda.core._native: its errors, and the functions that need no model. _native.pyi describes it. */
#include "python.h"

#include "../decode/keys.h"
#include "../text/projection.h"

/* Takes over the reference to `message`, which is NULL if it could not be made. */
static PyObject *raise_error(soda_status status, PyObject *message) {
  PyObject *errors = message ? PyImport_ImportModule("soda.errors") : NULL;
  PyObject *error = errors ? PyObject_GetAttrString(errors, soda_error_name(status)) : NULL;
  if (error) PyErr_SetObject(error, message);
  Py_XDECREF(error);
  Py_XDECREF(errors);
  Py_XDECREF(message);
  return NULL;
}

PyObject *soda_py_fail(soda_status status) {
  return raise_error(status, PyUnicode_FromString(soda_status_message(status)));
}

PyObject *soda_py_fail_for(const soda_model *model, soda_mistake mistake) {
  soda_buffer measured = {NULL, 0, 0};
  soda_append_mistake(&measured, model, mistake);
  soda_buffer buffer = {PyMem_Malloc(measured.length), measured.length, 0};
  if (!buffer.bytes) return PyErr_NoMemory();
  soda_append_mistake(&buffer, model, mistake);
  PyObject *message = PyUnicode_FromStringAndSize(buffer.bytes, (Py_ssize_t)buffer.length);
  PyMem_Free(buffer.bytes);
  return raise_error(SODA_INVALID_ARGUMENT, message);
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

static int sentence_utf8(PyObject *text, soda_string *utf8) {
  if (!soda_py_utf8(text, utf8)) return 0;
  if (utf8->length > SODA_MAX_TEXT_BYTES) soda_py_fail(SODA_TEXT_TOO_LONG);
  return utf8->length <= SODA_MAX_TEXT_BYTES;
}

/* (folded word, start, end) */
static PyObject *make_token(soda_offsets *offsets, soda_token token) {
  soda_word word;
  uint8_t spelled[4 * SODA_LONGEST_WORD];
  soda_fold(offsets->text, token, &word);
  Py_ssize_t size = (Py_ssize_t)soda_write_word(&word, spelled);
  Py_ssize_t start = (Py_ssize_t)soda_offset_of(offsets, token.start);
  Py_ssize_t end = (Py_ssize_t)soda_offset_of(offsets, token.end);
  return Py_BuildValue("s#nn", spelled, size, start, end);
}

static PyObject *tokenize(PyObject *Py_UNUSED(module), PyObject *text) {
  soda_string utf8;
  if (!soda_py_utf8(text, &utf8)) return NULL;
  soda_token tokens[SODA_MAX_TOKENS];
  size_t count;
  soda_status status = soda_tokenize(utf8.bytes, utf8.length, tokens, SODA_MAX_TOKENS, &count);
  if (status != SODA_OK) return soda_py_fail(status);
  PyObject *list = PyList_New((Py_ssize_t)count);
  soda_offsets offsets = soda_offsets_in(utf8.bytes, SODA_CODE_POINTS);
  for (size_t i = 0; list && i < count; i++) {
    PyObject *token = make_token(&offsets, tokens[i]);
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

static PyObject *instruction_set(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
  return PyUnicode_FromString(soda_instruction_set());
}

static PyMethodDef functions[] = {
    {"tokenize", tokenize, METH_O, NULL},
    {"word_key", word_key, METH_O, NULL},
    {"value_key", value_key, METH_O, NULL},
    {"checksum", checksum, METH_O, NULL},
#ifndef SODA_NO_RESOLVE
    {"resolve", soda_py_resolve, METH_VARARGS, NULL},
    {"hash_spelling", soda_py_hash_spelling, METH_O, NULL},
    {"value_meanings", soda_py_value_meanings, METH_NOARGS, NULL},
#endif
    {"instruction_set", instruction_set, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "soda.core._native",
    .m_size = -1,
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit__native(void) {
  PyObject *module = PyModule_Create(&definition);
  PyObject *type = module ? PyType_FromSpec(&soda_py_model_spec) : NULL;
  if (!type || PyModule_AddObjectRef(module, "Model", type)) Py_CLEAR(module);
  if (module && PyModule_AddIntConstant(module, "FORMAT_VERSION", SODA_FORMAT_VERSION)) Py_CLEAR(module);
  Py_XDECREF(type);
  return module;
}
