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

/* Another runtime's scores, as the bytes of float32: those of each command in turn. */
typedef struct {
  soda_scorer scorer; /* first, so that a pointer to it is a pointer to the whole */
  soda_model_info info;
  const char *tags, *intents; /* what is left. `tags` is NULL if the engine is to run. */
  Py_ssize_t tag_bytes, intent_bytes;
} python_scores;

static int take_scores(soda_scorer *scorer, soda_string Py_UNUSED(command), size_t tokens) {
  python_scores *scores = (python_scores *)scorer;
  Py_ssize_t tag_bytes = (Py_ssize_t)(tokens * scores->info.tag_count * sizeof(float));
  Py_ssize_t intent_bytes = (Py_ssize_t)(scores->info.intent_count * sizeof(float));
  if (tag_bytes > scores->tag_bytes || intent_bytes > scores->intent_bytes) return 0;
  scorer->tag_scores = (const void *)scores->tags;
  scorer->intent_scores = (const void *)scores->intents;
  scores->tags += tag_bytes;
  scores->tag_bytes -= tag_bytes;
  scores->intents += intent_bytes;
  scores->intent_bytes -= intent_bytes;
  return 1;
}

/* Gives the parsing a workspace for the sentence, which the caller frees. Gives 0 after raising an error. */
static int make_room(soda_parsing *parsing, PyObject *text, python_sentence *sentence) {
  if (!read_sentence(text, sentence)) return 0;
  parsing->workspace_size = soda_workspace_size(parsing->model, sentence->tokens);
  parsing->workspace = PyMem_Malloc(parsing->workspace_size);
  if (!parsing->workspace) PyErr_NoMemory();
  return parsing->workspace != NULL;
}

static PyObject *commands(model_object *self, PyObject *text) {
  if (!soda_manifest_of(&self->model)->guard.network.size) return PyTuple_Pack(1, text);
  soda_parsing parsing = {.model = &self->model, .scorer = &(soda_scorer){.score = take_scores}};
  python_sentence sentence;
  if (!make_room(&parsing, text, &sentence)) return NULL;
  soda_command found[SODA_MAX_COMMANDS];
  size_t count;
  soda_status status = soda_commands_of(&parsing, sentence.utf8, found, &count);
  PyMem_Free(parsing.workspace);
  if (status != SODA_OK) return soda_py_fail(status);
  if (count < 2) return PyTuple_Pack(1, text);

  PyObject *texts = PyTuple_New((Py_ssize_t)count);
  for (size_t i = 0; texts && i < count; i++) {
    PyObject *each = PyUnicode_FromStringAndSize(sentence.utf8.bytes + found[i].start, found[i].end - found[i].start);
    if (!each || PyTuple_SetItem(texts, (Py_ssize_t)i, each)) Py_CLEAR(texts);
  }
  return texts;
}

static PyObject *parse_one(model_object *self, PyObject *text, const soda_named_options *named, python_scores *scores) {
  soda_parsing parsing = {.model = &self->model, .options = &named->options};
  python_sentence sentence;
  if (!make_room(&parsing, text, &sentence)) return NULL;
  if (scores->tags) {
    scores->info = soda_model_describe(&self->model);
    scores->scorer.score = take_scores;
    parsing.scorer = &scores->scorer;
  }

  soda_result result;
  PyThreadState *thread = PyEval_SaveThread();
  soda_status status = soda_parse_with(&parsing, sentence.utf8, &result);
  PyEval_RestoreThread(thread);

  if (status == SODA_OK && sentence.tokens && scores->tag_bytes) status = SODA_BACKEND_FAILED; /* too many */
  PyObject *parsed =
      status == SODA_OK ? soda_py_parse(self, text, sentence.utf8, named->unit, &result) : soda_py_fail(status);
  PyMem_Free(parsing.workspace);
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
static soda_status parse_items(soda_parsing parsing, batch_item *items, size_t count, char *results) {
  soda_status status = SODA_OK;
  for (batch_item *item = items; item < items + count && status == SODA_OK; item++) {
    parsing.results = results;
    results += soda_results_size(soda_manifest_of(parsing.model), item->sentence.tokens);
    status = soda_parse_with(&parsing, item->sentence.utf8, &item->result);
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
  size_t results_size = 0;
  size_t most_tokens = 0;
  for (size_t i = 0; i < count; i++) {
    python_sentence *sentence = &items[i].sentence;
    if (!read_sentence(PyTuple_GetItem(texts, (Py_ssize_t)i), sentence)) return NULL;
    results_size += soda_results_size(soda_manifest_of(&self->model), sentence->tokens);
    if (sentence->tokens > most_tokens) most_tokens = sentence->tokens;
  }
  size_t size = soda_workspace_size(&self->model, most_tokens);
  char *memory = PyMem_Malloc(size + results_size);
  if (!memory) return PyErr_NoMemory();

  soda_parsing parsing = {&self->model, &named->options, NULL, memory, size, NULL};
  PyThreadState *thread = PyEval_SaveThread();
  soda_status status = parse_items(parsing, items, count, memory + size);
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
    {"commands", (PyCFunction)commands, METH_O, NULL},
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
