/* Makes Python's objects of whatever host/fields.c writes: a record is an instance of the dataclass of that name, and a
 * list is a tuple, or a list if it is a call's argument. It names no field.
 *
 * It sets the slots of a blank instance, because a frozen dataclass's __init__ costs more than a small model's parse.
 */
#include "python.h"

#include "../host/fields.h"

typedef struct {
  PyObject *object;    /* borrowed from its parent */
  PyTypeObject *class; /* of a record; NULL for a tuple or a dict */
  Py_ssize_t items;    /* so far, of a tuple */
} open_container;

typedef struct {
  soda_writer writer; /* first, so that a pointer to it is a pointer to the whole */
  model_object *model;
  PyObject *whole;
  int failed; /* an error has been raised, and all further calls do nothing */
  soda_string sentence;
  /* The last piece of the sentence and its str: at first the caller's own, and then a slot's text, often its value too.
   */
  soda_string last_string;
  PyObject *last_object;
  PyObject *key; /* of the next value, if that has been named */
  size_t depth;
  open_container open[SODA_DEEPEST_NESTING];
} python_writer;

/* ---- Classes and their fields, each looked up by name only once ---- */

typedef struct {
  PyObject *owner;
  const char *name;
  PyObject *attribute;
  descrsetfunc set; /* of a field */
} known_attribute;

enum { ATTRIBUTE_PLACES = 256 };

/* A hash table by the two addresses. It keeps its objects alive for good, and the interpreter's lock guards it. */
static known_attribute attributes[ATTRIBUTE_PLACES];

static const known_attribute *learn_attribute(known_attribute *place, PyObject *owner, const char *name) {
  PyObject *attribute = PyObject_GetAttrString(owner, name);
  if (!attribute) return NULL;
  descrsetfunc set = (descrsetfunc)PyType_GetSlot(Py_TYPE(attribute), Py_tp_descr_set);
  *place = (known_attribute){Py_NewRef(owner), name, attribute, set};
  return place;
}

/* Gives NULL after raising an error. */
static const known_attribute *find_attribute(PyObject *owner, const char *name) {
  size_t first = ((uintptr_t)owner / 16 + (uintptr_t)name) % ATTRIBUTE_PLACES;
  for (size_t step = 0; step < ATTRIBUTE_PLACES; step++) {
    known_attribute *place = &attributes[(first + step) % ATTRIBUTE_PLACES];
    if (place->owner == owner && place->name == name) return place;
    if (!place->owner) return learn_attribute(place, owner, name);
  }
  /* Only reloading the classes' module again and again fills the table. */
  return learn_attribute(&attributes[first], owner, name);
}

/* ---- The writer ---- */

/* Takes over the reference to `value`. Gives 0 after raising an error. */
static int put_into(open_container *container, const char *field, PyObject *value) {
  if (!field && PyList_CheckExact(container->object))
    return !PyList_SetItem(container->object, container->items++, value);
  if (!field) return !PyTuple_SetItem(container->object, container->items++, value);
  int failed = 1;
  if (container->class) {
    const known_attribute *slot = find_attribute((PyObject *)container->class, field);
    if (slot && !slot->set) PyErr_Format(PyExc_TypeError, "The field %s of %R is no slot.", field, container->class);
    if (slot && slot->set) failed = slot->set(slot->attribute, container->object, value);
  } else {
    failed = PyDict_SetItemString(container->object, field, value);
  }
  Py_DECREF(value);
  return !failed;
}

/* Takes over the reference to `value`, which is NULL if it could not be made. */
static void put(soda_writer *out, const char *field, PyObject *value) {
  python_writer *python = (python_writer *)out;
  if (!value || python->failed) {
    Py_XDECREF(value);
    python->failed = 1;
  } else if (!python->depth) {
    python->whole = value;
  } else if (python->key) {
    python->failed = PyDict_SetItem(python->open[python->depth - 1].object, python->key, value) != 0;
    Py_DECREF(value);
  } else {
    python->failed = !put_into(&python->open[python->depth - 1], field, value);
  }
  Py_CLEAR(python->key);
}

static void open_object(soda_writer *out, const char *field, PyObject *object, PyTypeObject *class) {
  python_writer *python = (python_writer *)out;
  put(out, field, object);
  python->open[python->depth++] = (open_container){object, class, 0};
}

static void open_record(soda_writer *out, const char *field, const char *type) {
  python_writer *python = (python_writer *)out;
  if (!type) {
    open_object(out, field, PyDict_New(), NULL);
    return;
  }
  const known_attribute *found = python->failed ? NULL : find_attribute(python->model->classes, type);
  PyTypeObject *class = found ? (PyTypeObject *)found->attribute : NULL;
  open_object(out, field, class ? PyType_GenericAlloc(class, 0) : NULL, class);
}

static void open_list(soda_writer *out, const char *field, size_t count) {
  int is_argument = ((python_writer *)out)->key != NULL;
  open_object(out, field, (is_argument ? PyList_New : PyTuple_New)((Py_ssize_t)count), NULL);
}

static void close_object(soda_writer *out) { ((python_writer *)out)->depth--; }

static PyObject *make_string(soda_string string) {
  return PyUnicode_FromStringAndSize(string.bytes, (Py_ssize_t)string.length);
}

static void write_key(soda_writer *out, soda_string name, soda_string role) {
  python_writer *python = (python_writer *)out;
  if (python->failed) return;
  python->key = make_string(name);
  if (python->key && role.bytes) {
    PyObject *first = python->key, *second = make_string(role);
    python->key = second ? PyUnicode_FromFormat("%U:%U", first, second) : NULL;
    Py_DECREF(first);
    Py_XDECREF(second);
  }
  python->failed = !python->key;
}

static void write_string(soda_writer *out, const char *field, soda_string value) {
  python_writer *python = (python_writer *)out;
  if (!value.bytes || python->failed) {
    put(out, field, Py_NewRef(Py_None));
  } else if (value.bytes == python->last_string.bytes && value.length == python->last_string.length) {
    put(out, field, Py_NewRef(python->last_object));
  } else if ((uintptr_t)value.bytes - (uintptr_t)python->sentence.bytes >= python->sentence.length) {
    put(out, field, make_string(value));
  } else {
    python->last_string = value;
    python->last_object = make_string(value);
    put(out, field, python->last_object);
  }
}

static void write_label(soda_writer *out, const char *field, soda_string value, size_t index) {
  if (!value.bytes) {
    put(out, field, Py_NewRef(Py_None));
    return;
  }
  PyObject **label = &((python_writer *)out)->model->labels[index];
  if (!*label) *label = make_string(value);
  put(out, field, Py_XNewRef(*label));
}

static void write_boolean(soda_writer *out, const char *field, int value) { put(out, field, PyBool_FromLong(value)); }

static void write_integer(soda_writer *out, const char *field, int64_t value) {
  put(out, field, PyLong_FromLongLong(value));
}

static void write_float32(soda_writer *out, const char *field, float value) {
  put(out, field, PyFloat_FromDouble(value));
}

static void write_float64(soda_writer *out, const char *field, double value) {
  put(out, field, PyFloat_FromDouble(value));
}

static void begin_writing(python_writer *python, model_object *model) {
  python->writer = (soda_writer){
      .open_record = open_record,
      .open_list = open_list,
      .close = close_object,
      .key = write_key,
      .string = write_string,
      .label = write_label,
      .boolean = write_boolean,
      .integer = write_integer,
      .float32 = write_float32,
      .float64 = write_float64,
  };
  python->model = model;
  python->whole = NULL;
  python->failed = 0;
  python->sentence = SODA_NO_STRING;
  python->last_string = SODA_NO_STRING;
  python->key = NULL;
  python->depth = 0;
}

static PyObject *end_writing(python_writer *python) {
  if (python->failed) Py_CLEAR(python->whole);
  return python->whole;
}

PyObject *soda_py_parse(model_object *model, PyObject *text, soda_string utf8, soda_offset_unit unit,
                        const soda_result *result) {
  python_writer python;
  begin_writing(&python, model);
  python.sentence = utf8;
  python.last_string = utf8;
  python.last_object = text;
  soda_write_parse(&python.writer, &model->model, utf8, unit, result);
  return end_writing(&python);
}

PyObject *soda_py_description(model_object *model) {
  python_writer python;
  begin_writing(&python, model);
  soda_write_description(&python.writer, &model->model);
  return end_writing(&python);
}
