/* Builds the objects of soda.runtime.results. Their own __init__ would cost more than a small model's whole parse. */
#include "python.h"

enum { TEXT, INTENT, CONFIDENCE, REJECTED, RANKING, SLOTS, NAME, ROLE, VALUE, RESOLVED, START, END, KIND, FIRST_KIND };
static const char *const spellings[] = {"text",    "intent",  "confidence", "rejected", "ranking", "slots", "name",
                                        "role",    "value",   "resolved",   "start",    "end",     "kind",  "number",
                                        "ordinal", "percent", "duration",   "time",     "date"};
static PyObject *names[sizeof spellings / sizeof *spellings];

int soda_py_prepare_results(void) {
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (!(names[i] = PyUnicode_InternFromString(spellings[i]))) return 0;
  return 1;
}

PyObject *soda_py_kind(uint32_t kind) { return Py_NewRef(kind ? names[FIRST_KIND + kind - 1] : Py_None); }

PyObject *soda_py_resolved_value(const soda_resolved *resolved) {
  double number = resolved->number;
  if (resolved->kind == SODA_KIND_NONE) return Py_NewRef(Py_None);
  if (resolved->kind >= SODA_KIND_TIME) return PyUnicode_FromString(resolved->iso);
  int whole = number > -9e18 && number < 9e18 && number == (double)(long long)number;
  return whole ? PyLong_FromLongLong((long long)number) : PyFloat_FromDouble(number);
}

static PyObject *blank(const model_object *model, Py_ssize_t which) {
  return PyType_GenericAlloc((PyTypeObject *)PyTuple_GetItem(model->classes, which), 0);
}

/* Takes over the reference to `value`. If that is NULL, or cannot be set, `*object` becomes NULL. */
static void set(PyObject **object, size_t field, PyObject *value) {
  if (*object && (!value || PyObject_GenericSetAttr(*object, names[field], value))) Py_CLEAR(*object);
  Py_XDECREF(value);
}

static PyObject *item(PyObject *tuple, size_t index) { return Py_NewRef(PyTuple_GetItem(tuple, (Py_ssize_t)index)); }

static PyObject *make_resolved(const model_object *model, const soda_resolved *resolved) {
  if (!resolved->kind) return Py_NewRef(Py_None);
  PyObject *object = blank(model, RESOLVED_CLASS);
  set(&object, KIND, soda_py_kind(resolved->kind));
  set(&object, VALUE, soda_py_resolved_value(resolved));
  return object;
}

static PyObject *make_slot(const model_object *model, offset_counter *counter, const soda_slot *slot) {
  soda_string own = {counter->text + slot->start, slot->end - slot->start};
  PyObject *object = blank(model, SLOT_CLASS), *label = PyTuple_GetItem(model->slots, slot->index);
  PyObject *text = soda_py_string(own);
  set(&object, NAME, item(label, 0));
  set(&object, ROLE, item(label, 1));
  set(&object, VALUE, slot->value.bytes == own.bytes ? Py_XNewRef(text) : soda_py_string(slot->value));
  set(&object, TEXT, text);
  set(&object, RESOLVED, make_resolved(model, &slot->resolved));
  set(&object, START, PyLong_FromSsize_t(soda_py_offset(counter, slot->start)));
  set(&object, END, PyLong_FromSsize_t(soda_py_offset(counter, slot->end)));
  set(&object, CONFIDENCE, PyFloat_FromDouble(slot->confidence));
  return object;
}

static PyObject *make_slots(const model_object *model, soda_string text, const soda_result *result) {
  PyObject *slots = PyTuple_New((Py_ssize_t)result->slot_count);
  offset_counter counter = {text.bytes, 0, 0};
  for (size_t i = 0; slots && i < result->slot_count; i++) {
    PyObject *slot = make_slot(model, &counter, &result->slots[i]);
    if (!slot || PyTuple_SetItem(slots, (Py_ssize_t)i, slot)) Py_CLEAR(slots);
  }
  return slots;
}

static PyObject *make_ranking(const model_object *model, const soda_result *result) {
  PyObject *ranking = PyTuple_New((Py_ssize_t)result->ranking_count);
  for (size_t i = 0; ranking && i < result->ranking_count; i++) {
    PyObject *ranked = blank(model, RANKED_CLASS);
    set(&ranked, INTENT, item(model->intents, result->ranking[i].index));
    set(&ranked, CONFIDENCE, PyFloat_FromDouble(result->ranking[i].confidence));
    if (!ranked || PyTuple_SetItem(ranking, (Py_ssize_t)i, ranked)) Py_CLEAR(ranking);
  }
  return ranking;
}

PyObject *soda_py_parse(const model_object *model, PyObject *text, soda_string utf8, const soda_result *result) {
  PyObject *object = blank(model, PARSE_CLASS);
  set(&object, TEXT, Py_NewRef(text));
  set(&object, INTENT, result->intent.bytes ? item(model->intents, result->ranking[0].index) : Py_NewRef(Py_None));
  set(&object, CONFIDENCE, PyFloat_FromDouble(result->confidence));
  set(&object, REJECTED, PyBool_FromLong(result->rejected));
  set(&object, RANKING, make_ranking(model, result));
  set(&object, SLOTS, make_slots(model, utf8, result));
  return object;
}
