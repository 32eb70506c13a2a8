/* The class soda.core._native.Model. _native.pyi describes its methods. */
#include "python.h"

#include <string.h>

#include "../pipeline/parse.h"

/* ---- Opening ---- */

/* Gives `self`, or NULL after raising an error. */
static PyObject *fill_model(model_object *self, const char *file, size_t size) {
  self->memory = PyMem_Malloc(size + SODA_ALIGNMENT);
  if (!self->memory) return PyErr_NoMemory();
  soda_arena arena = {(uintptr_t)self->memory};
  void *aligned = memcpy(soda_take(&arena, size), file, size);
  soda_status status = soda_model_open(&self->model, aligned, size);
  if (status != SODA_OK) return soda_py_fail(status);

  soda_model_info info = soda_model_describe(&self->model);
  size_t label_count = info.intent_count + 2 * info.slot_count;
  self->labels = PyMem_Calloc(label_count + 1, sizeof *self->labels);
  if (!self->labels) return PyErr_NoMemory();
  self->label_count = label_count;
  return (PyObject *)self;
}

static PyObject *open_model(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
  const char *file;
  Py_ssize_t size;
  PyObject *classes;
  if (!PyArg_ParseTuple(arguments, "y#O!", &file, &size, &PyModule_Type, &classes)) return NULL;
  model_object *self = (model_object *)PyType_GenericAlloc(type, 0);
  if (!self) return NULL;
  self->classes = Py_NewRef(classes);
  if (!fill_model(self, file, (size_t)size)) Py_CLEAR(self);
  return (PyObject *)self;
}

static void close_model(model_object *self) {
  PyObject *type = (PyObject *)Py_TYPE((PyObject *)self);
  for (size_t i = 0; i < self->label_count; i++)
    Py_XDECREF(self->labels[i]);
  PyMem_Free(self->labels);
  PyMem_Free(self->memory);
  Py_XDECREF(self->classes);
  PyObject_Free(self);
  Py_DECREF(type);
}

static PyObject *describe(model_object *self, PyObject *Py_UNUSED(nothing)) { return soda_py_description(self); }

/* ---- One sentence ---- */

typedef struct {
  PyObject *object;
  soda_string utf8;
  size_t tokens;
} python_sentence;

/* Gives 0 after raising an error. */
static int read_sentence(PyObject *text, python_sentence *sentence) {
  sentence->object = text;
  if (!soda_py_utf8(text, &sentence->utf8)) return 0;
  soda_status status = soda_count_tokens(sentence->utf8.bytes, sentence->utf8.length, &sentence->tokens);
  if (status != SODA_OK) soda_py_fail(status);
  return status == SODA_OK;
}

static PyObject *encode(model_object *self, PyObject *text) {
  python_sentence sentence;
  if (!read_sentence(text, &sentence)) return NULL;
  soda_model_info info = soda_model_describe(&self->model);
  size_t tokens = sentence.tokens;
  PyObject *projection = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(tokens * info.projection_width * sizeof(float)));
  PyObject *characters = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(tokens * info.character_width * sizeof(int32_t)));
  if (projection && characters)
    soda_encode(&self->model, sentence.utf8.bytes, sentence.utf8.length, tokens, (void *)PyBytes_AsString(projection),
                (void *)PyBytes_AsString(characters));
  return Py_BuildValue("nNN", (Py_ssize_t)tokens, projection, characters);
}

/* Another runtime's scores, as the bytes of float32. `tags` is NULL if the engine is to run. */
typedef struct {
  const void *tags, *intents;
  Py_ssize_t tag_bytes, intent_bytes;
} python_scores;

static int scores_fit(const soda_model *model, const python_scores *scores, size_t tokens) {
  soda_model_info info = soda_model_describe(model);
  if ((size_t)scores->tag_bytes != tokens * info.tag_count * sizeof(float)) return 0;
  return (size_t)scores->intent_bytes >= info.intent_count * sizeof(float);
}

static PyObject *parse_one(model_object *self, PyObject *text, const soda_named_options *named,
                           const python_scores *scores) {
  const soda_model *model = &self->model;
  python_sentence sentence;
  if (!read_sentence(text, &sentence)) return NULL;
  if (scores->tags && sentence.tokens && !scores_fit(model, scores, sentence.tokens))
    return soda_py_fail(SODA_BACKEND_FAILED);
  size_t size = soda_workspace_size(model, sentence.tokens);
  void *workspace = PyMem_Malloc(size);
  if (!workspace) return PyErr_NoMemory();

  soda_string utf8 = sentence.utf8;
  soda_result result;
  soda_status status;
  PyThreadState *thread = PyEval_SaveThread();
  if (scores->tags) {
    status = soda_decode(model, utf8.bytes, utf8.length, sentence.tokens, scores->tags, scores->intents,
                         &named->options, workspace, size, &result);
  } else {
    status = soda_parse(model, utf8.bytes, utf8.length, &named->options, workspace, size, &result);
  }
  PyEval_RestoreThread(thread);

  PyObject *parsed = status == SODA_OK ? soda_py_parse(self, text, utf8, named->unit, &result) : soda_py_fail(status);
  PyMem_Free(workspace);
  return parsed;
}

static PyObject *parse(model_object *self, PyObject *arguments) {
  PyObject *text, *given;
  python_scores scores = {0};
  if (!PyArg_ParseTuple(arguments, "OO|y#y#", &text, &given, &scores.tags, &scores.tag_bytes, &scores.intents,
                        &scores.intent_bytes))
    return NULL;
  python_options options;
  PyObject *parsed =
      soda_py_read_options(self, given, &options) ? parse_one(self, text, &options.named, &scores) : NULL;
  PyMem_Free(options.memory);
  return parsed;
}

/* ---- Many sentences ----
 *
 * This lets go of the interpreter once for them all: threads that pass it back and forth spend their time asleep. */

typedef struct {
  python_sentence sentence;
  soda_result result;
} batch_item;

/* Needs no interpreter. The sentences share the workspace, and each takes its result's memory from `results`. */
static soda_status parse_items(const soda_named_options *named, batch_item *items, size_t count, void *workspace,
                               size_t size, soda_arena results) {
  soda_status status = SODA_OK;
  for (batch_item *item = items; item < items + count && status == SODA_OK; item++) {
    soda_result_layout apart = soda_take_result(soda_manifest_of(named->model), item->sentence.tokens, &results);
    status =
        soda_parse_apart(named->model, item->sentence.utf8, &named->options, workspace, size, &apart, &item->result);
  }
  return status;
}

static PyObject *list_of_parses(model_object *self, const batch_item *items, size_t count, soda_offset_unit unit) {
  PyObject *list = PyList_New((Py_ssize_t)count);
  for (size_t i = 0; list && i < count; i++) {
    PyObject *parsed = soda_py_parse(self, items[i].sentence.object, items[i].sentence.utf8, unit, &items[i].result);
    if (!parsed || PyList_SetItem(list, (Py_ssize_t)i, parsed)) Py_CLEAR(list);
  }
  return list;
}

static PyObject *parse_batch(model_object *self, PyObject *texts, const soda_named_options *named, batch_item *items,
                             size_t count) {
  soda_arena all_results = {0};
  size_t most_tokens = 0;
  for (size_t i = 0; i < count; i++) {
    python_sentence *sentence = &items[i].sentence;
    if (!read_sentence(PyTuple_GetItem(texts, (Py_ssize_t)i), sentence)) return NULL;
    soda_take_result(soda_manifest_of(&self->model), sentence->tokens, &all_results);
    if (sentence->tokens > most_tokens) most_tokens = sentence->tokens;
  }
  size_t size = soda_workspace_size(&self->model, most_tokens);
  char *memory = PyMem_Malloc(size + SODA_ALIGNMENT + all_results.next);
  if (!memory) return PyErr_NoMemory();

  PyThreadState *thread = PyEval_SaveThread();
  soda_status status = parse_items(named, items, count, memory, size, (soda_arena){(uintptr_t)(memory + size)});
  PyEval_RestoreThread(thread);

  PyObject *list = status == SODA_OK ? list_of_parses(self, items, count, named->unit) : soda_py_fail(status);
  PyMem_Free(memory);
  return list;
}

static PyObject *parse_many(model_object *self, PyObject *arguments) {
  PyObject *texts, *given;
  if (!PyArg_ParseTuple(arguments, "O!O", &PyTuple_Type, &texts, &given)) return NULL;
  size_t count = (size_t)PyTuple_Size(texts);
  batch_item *items = PyMem_Calloc(count + 1, sizeof *items);
  if (!items) return PyErr_NoMemory();
  python_options options;
  int has_options = soda_py_read_options(self, given, &options);
  PyObject *list = has_options ? parse_batch(self, texts, &options.named, items, count) : NULL;
  PyMem_Free(options.memory);
  PyMem_Free(items);
  return list;
}

static PyObject *check_options(model_object *self, PyObject *given) {
  python_options options;
  int are_right = soda_py_read_options(self, given, &options);
  PyMem_Free(options.memory);
  return are_right ? Py_NewRef(Py_None) : NULL;
}

static PyMethodDef methods[] = {
    {"describe", (PyCFunction)describe, METH_NOARGS, NULL},
    {"encode", (PyCFunction)encode, METH_O, NULL},
    {"parse", (PyCFunction)parse, METH_VARARGS, NULL},
    {"parse_many", (PyCFunction)parse_many, METH_VARARGS, NULL},
    {"check_options", (PyCFunction)check_options, METH_O, NULL},
    {"index_values", (PyCFunction)soda_py_index_values, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot type_slots[] = {
    {Py_tp_new, open_model},
    {Py_tp_dealloc, close_model},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec soda_py_model_spec = {"soda.core._native.Model", sizeof(model_object), 0, Py_TPFLAGS_DEFAULT, type_slots};
