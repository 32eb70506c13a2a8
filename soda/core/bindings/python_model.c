/* The class soda.core._native.Model. */
#include "python.h"

#include <string.h>

enum { CACHE_LINE = 64 };
static const char values_capsule[] = "soda_values";

static PyObject *intent_label(const soda_model *model, size_t index) {
  return soda_py_string(soda_model_intent(model, index));
}

static PyObject *slot_label(const soda_model *model, size_t index) {
  soda_slot_info slot = soda_model_slot(model, index);
  return Py_BuildValue("NNN", soda_py_string(slot.name), soda_py_string(slot.role), soda_py_kind(slot.kind));
}

static PyObject *labels(const soda_model *model, size_t count, PyObject *(*label)(const soda_model *, size_t)) {
  PyObject *tuple = PyTuple_New((Py_ssize_t)count);
  for (size_t i = 0; tuple && i < count; i++) {
    PyObject *each = label(model, i);
    if (!each || PyTuple_SetItem(tuple, (Py_ssize_t)i, each)) Py_CLEAR(tuple);
  }
  return tuple;
}

static int fill_model(model_object *self, const char *file, size_t size) {
  if (!(self->memory = PyMem_Malloc(size + CACHE_LINE))) return PyErr_NoMemory() != NULL;
  char *aligned = (char *)self->memory + (CACHE_LINE - (uintptr_t)self->memory % CACHE_LINE);
  soda_status status = soda_model_open(&self->model, memcpy(aligned, file, size), size);
  if (status != SODA_OK) return soda_py_fail(status) != NULL;
  soda_model_info info = soda_model_describe(&self->model);
  return (self->intents = labels(&self->model, info.intent_count, intent_label)) &&
         (self->slots = labels(&self->model, info.slot_count, slot_label));
}

static PyObject *open_model(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
  const char *file;
  Py_ssize_t size;
  PyObject *classes[4], *t = (PyObject *)&PyType_Type;
  if (!PyArg_ParseTuple(arguments, "y#O!O!O!O!", &file, &size, t, classes, t, classes + 1, t, classes + 2, t,
                        classes + 3))
    return NULL;
  model_object *self = (model_object *)PyType_GenericAlloc(type, 0);
  if (self && !((self->classes = PyTuple_GetSlice(arguments, 1, 5)) && fill_model(self, file, (size_t)size)))
    Py_CLEAR(self);
  return (PyObject *)self;
}

static void close_model(model_object *self) {
  PyObject *type = (PyObject *)Py_TYPE((PyObject *)self);
  PyMem_Free(self->memory);
  Py_XDECREF(self->classes);
  Py_XDECREF(self->intents);
  Py_XDECREF(self->slots);
  PyObject_Free(self);
  Py_DECREF(type);
}

static PyObject *describe(model_object *self, PyObject *Py_UNUSED(nothing)) {
  soda_model_info info = soda_model_describe(&self->model);
  return Py_BuildValue("KIIOOIId", (unsigned long long)info.fingerprint, info.format_version, info.file_type,
                       self->intents, self->slots, info.projection_width, info.character_width, (double)info.threshold);
}

static int count_tokens(PyObject *text, soda_string *utf8, size_t *count) {
  if (!soda_py_utf8(text, utf8)) return 0;
  soda_status status = soda_count_tokens(utf8->bytes, utf8->length, count);
  return status == SODA_OK || soda_py_fail(status);
}

static PyObject *encode(model_object *self, PyObject *text) {
  soda_string utf8;
  size_t count;
  if (!count_tokens(text, &utf8, &count)) return NULL;
  soda_model_info info = soda_model_describe(&self->model);
  PyObject *projection = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(count * info.projection_width * sizeof(float)));
  PyObject *characters = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(count * info.character_width * sizeof(int32_t)));
  if (projection && characters)
    soda_encode(&self->model, utf8.bytes, utf8.length, count, (void *)PyBytes_AsString(projection),
                (void *)PyBytes_AsString(characters));
  return Py_BuildValue("nNN", (Py_ssize_t)count, projection, characters);
}

/* Reads `given`, which is None or (intents, expect, threshold, now, values). */
static int read_options(PyObject *given, soda_options *options, soda_datetime *now) {
  PyObject *moment, *values;
  const char *intents;
  Py_ssize_t intent_bytes, expect_bytes;
  if (given == Py_None) return 1;
  if (!PyArg_ParseTuple(given, "z#z#fOO", &intents, &intent_bytes, &options->expect.bytes, &expect_bytes,
                        &options->threshold, &moment, &values))
    return 0;
  options->intents = (const void *)intents;
  options->intent_count = (size_t)intent_bytes / sizeof(uint32_t);
  options->expect.length = (size_t)expect_bytes;
  return soda_py_now(moment, now, &options->now) &&
         (values == Py_None || (options->values = PyCapsule_GetPointer(values, values_capsule)));
}

/* parse(text, options) runs the engine, and parse(text, options, tag_scores, intent_scores) decodes another's scores.
 */
static PyObject *parse(model_object *self, PyObject *arguments) {
  PyObject *text, *given;
  const char *tags = NULL, *intents = NULL;
  Py_ssize_t tag_bytes = 0, intent_bytes = 0;
  soda_options options = SODA_OPTIONS_DEFAULT;
  soda_datetime now;
  soda_string utf8;
  size_t count;
  if (!PyArg_ParseTuple(arguments, "OO|y#y#", &text, &given, &tags, &tag_bytes, &intents, &intent_bytes) ||
      !read_options(given, &options, &now) || !count_tokens(text, &utf8, &count))
    return NULL;
  if (tags && count) {
    soda_model_info info = soda_model_describe(&self->model);
    if ((size_t)tag_bytes != count * info.tag_count * sizeof(float) ||
        (size_t)intent_bytes < info.intent_count * sizeof(float))
      return soda_py_fail(SODA_DAMAGED_MODEL);
  }
  size_t size = soda_workspace_size(&self->model, count);
  void *workspace = PyMem_Malloc(size);
  if (!workspace) return PyErr_NoMemory();
  soda_result result;
  PyThreadState *thread = PyEval_SaveThread();
  soda_status status = tags ? soda_decode(&self->model, utf8.bytes, utf8.length, count, (const void *)tags,
                                          (const void *)intents, &options, workspace, size, &result)
                            : soda_parse(&self->model, utf8.bytes, utf8.length, &options, workspace, size, &result);
  PyEval_RestoreThread(thread);
  PyObject *parsed = status == SODA_OK ? soda_py_parse(self, text, utf8, &result) : soda_py_fail(status);
  PyMem_Free(workspace);
  return parsed;
}

typedef struct {
  soda_string text;
  soda_result result;
} parsed_text;

/* Needs no interpreter. Each result's slots move from the workspace to `slots`, which has room for one a token. */
static soda_status parse_each(const soda_model *model, const soda_options *options, parsed_text *parsed, size_t count,
                              soda_slot *slots, void *workspace, size_t size) {
  for (parsed_text *each = parsed; each < parsed + count; each++) {
    soda_status status =
        soda_parse(model, each->text.bytes, each->text.length, options, workspace, size, &each->result);
    if (status != SODA_OK) return status;
    for (size_t i = 0; i < each->result.slot_count; i++)
      slots[i] = each->result.slots[i];
    each->result.slots = slots;
    slots += each->result.slot_count;
  }
  return SODA_OK;
}

static PyObject *parse_texts(model_object *self, PyObject *texts, const soda_options *options, parsed_text *parsed,
                             size_t count) {
  size_t total = 0, longest = 0;
  for (size_t i = 0, tokens; i < count; i++) {
    if (!count_tokens(PyTuple_GetItem(texts, (Py_ssize_t)i), &parsed[i].text, &tokens)) return NULL;
    total += tokens;
    longest = tokens > longest ? tokens : longest;
  }
  size_t size = soda_workspace_size(&self->model, longest);
  soda_slot *slots = PyMem_Malloc(total * sizeof *slots + size);
  if (!slots) return PyErr_NoMemory();
  PyThreadState *thread = PyEval_SaveThread();
  soda_status status = parse_each(&self->model, options, parsed, count, slots, slots + total, size);
  PyEval_RestoreThread(thread);
  PyObject *list = status == SODA_OK ? PyList_New((Py_ssize_t)count) : soda_py_fail(status);
  for (Py_ssize_t i = 0; list && i < (Py_ssize_t)count; i++) {
    PyObject *one = soda_py_parse(self, PyTuple_GetItem(texts, i), parsed[i].text, &parsed[i].result);
    if (!one || PyList_SetItem(list, i, one)) Py_CLEAR(list);
  }
  PyMem_Free(slots);
  return list;
}

/* Lets go of the interpreter once for all the texts: threads that pass it back and forth spend their time asleep. */
static PyObject *parse_many(model_object *self, PyObject *arguments) {
  PyObject *texts, *given;
  soda_options options = SODA_OPTIONS_DEFAULT;
  soda_datetime now;
  if (!PyArg_ParseTuple(arguments, "O!O", &PyTuple_Type, &texts, &given) || !read_options(given, &options, &now))
    return NULL;
  size_t count = (size_t)PyTuple_Size(texts);
  parsed_text *parsed = PyMem_Calloc(count + 1, sizeof *parsed);
  PyObject *list = parsed ? parse_texts(self, texts, &options, parsed, count) : PyErr_NoMemory();
  PyMem_Free(parsed);
  return list;
}

/* Reads (slot, closed, texts, values). Tuples keep their strings alive, and so the pointers valid. */
static int read_list(PyObject *given, soda_value_list *list) {
  PyObject *slot, *texts, *values;
  if (!PyArg_ParseTuple(given, "OpO!O!", &slot, &list->closed, &PyTuple_Type, &texts, &PyTuple_Type, &values) ||
      !soda_py_utf8(slot, &list->slot))
    return 0;
  list->count = (size_t)PyTuple_Size(texts);
  soda_value *entries = PyMem_Calloc(list->count + 1, sizeof *entries);
  if (!(list->values = entries)) return PyErr_NoMemory() != NULL;
  for (Py_ssize_t i = 0; i < (Py_ssize_t)list->count; i++) {
    PyObject *value = PyTuple_GetItem(values, i);
    if (!value || !soda_py_utf8(PyTuple_GetItem(texts, i), &entries[i].text) || !soda_py_utf8(value, &entries[i].value))
      return 0;
  }
  return 1;
}

static void free_values(PyObject *capsule) { PyMem_Free(PyCapsule_GetContext(capsule)); }

static PyObject *build_values(const soda_model *model, const soda_value_list *lists, size_t count) {
  size_t size = soda_values_size(model, lists, count);
  void *memory = PyMem_Malloc(size);
  if (!memory) return PyErr_NoMemory();
  const soda_values *values;
  soda_status status = soda_values_build(model, lists, count, memory, size, &values);
  PyObject *capsule =
      status == SODA_OK ? PyCapsule_New((void *)values, values_capsule, free_values) : soda_py_fail(status);
  if (capsule)
    PyCapsule_SetContext(capsule, memory);
  else
    PyMem_Free(memory);
  return capsule;
}

static PyObject *index_values(model_object *self, PyObject *given) {
  size_t count = (size_t)PyTuple_Size(given), read = 0;
  soda_value_list *lists = PyMem_Calloc(count + 1, sizeof *lists);
  if (!lists) return PyErr_NoMemory();
  while (read < count && read_list(PyTuple_GetItem(given, (Py_ssize_t)read), &lists[read]))
    read++;
  PyObject *values = read == count ? build_values(&self->model, lists, count) : NULL;
  for (size_t i = 0; i < count; i++)
    PyMem_Free((void *)lists[i].values);
  PyMem_Free(lists);
  return values;
}

static PyMethodDef methods[] = {
    {"describe", (PyCFunction)describe, METH_NOARGS, NULL},
    {"encode", (PyCFunction)encode, METH_O, NULL},
    {"parse", (PyCFunction)parse, METH_VARARGS, NULL},
    {"parse_many", (PyCFunction)parse_many, METH_VARARGS, NULL},
    {"index_values", (PyCFunction)index_values, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot type_slots[] = {
    {Py_tp_new, open_model}, {Py_tp_dealloc, close_model}, {Py_tp_methods, methods}, {0, NULL}};

PyType_Spec soda_py_model_spec = {"soda.core._native.Model", sizeof(model_object), 0, Py_TPFLAGS_DEFAULT, type_slots};
