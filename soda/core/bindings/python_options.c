/* Sets the options of host/options.c from a dict. It names no option. */
#include "python.h"

int soda_py_moment(PyObject *tuple, soda_datetime *moment) {
  int32_t parts[6];
  for (Py_ssize_t i = 0; i < 6; i++) {
    PyObject *part = PyTuple_GetItem(tuple, i);
    long number = part ? PyLong_AsLong(part) : -1;
    if (number == -1 && PyErr_Occurred()) return 0;
    parts[i] = (int32_t)number;
  }
  *moment = (soda_datetime){parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]};
  return 1;
}

/* Sets an option to `value`, which was read from `given`. If that is a mistake, the message spells `given` as `spell`
 * does. Gives 0 after raising an error. */
static int set_option(soda_named_options *named, const soda_option *option, const soda_option_value *value,
                      PyObject *given, PyObject *(*spell)(PyObject *)) {
  soda_mistake mistake = option->set(named, value);
  if (!mistake.type) return 1;
  PyObject *spelled = spell ? spell(given) : Py_NewRef(given);
  if (spelled && soda_py_utf8(spelled, &mistake.given)) soda_py_fail_for(named->model, mistake);
  Py_XDECREF(spelled);
  return 0;
}

static int set_text_option(soda_named_options *named, const soda_option *option, PyObject *given) {
  Py_ssize_t length;
  const char *utf8 = PyUnicode_AsUTF8AndSize(given, &length);
  if (utf8) {
    soda_option_value value = {.text = {utf8, (size_t)length}};
    return set_option(named, option, &value, given, NULL);
  }
  /* What is no str, or has a lone surrogate, is as unknown as any other wrong name. No name has this byte. */
  PyErr_Clear();
  soda_option_value value = {.text = {"\xFF", 1}};
  return set_option(named, option, &value, given, PyObject_ASCII);
}

static int set_texts_option(soda_named_options *named, const soda_option *option, PyObject *tuple) {
  Py_ssize_t count = PyTuple_Size(tuple);
  if (count < 0) return 0;
  option->set(named, &(soda_option_value){0});
  for (Py_ssize_t i = 0; i < count; i++)
    if (!set_text_option(named, option, PyTuple_GetItem(tuple, i))) return 0;
  return 1;
}

static int set_number_option(soda_named_options *named, const soda_option *option, PyObject *given) {
  double number = PyFloat_AsDouble(given);
  if (number == -1 && PyErr_Occurred()) return 0;
  soda_option_value value = {.number = (float)number};
  return set_option(named, option, &value, given, PyObject_Str);
}

static int set_moment_option(soda_named_options *named, const soda_option *option, PyObject *given) {
  soda_option_value value = {0};
  return soda_py_moment(given, &value.moment) && set_option(named, option, &value, given, PyObject_Str);
}

static int set_by_name(soda_named_options *named, PyObject *name, PyObject *given) {
  soda_string utf8;
  const soda_option *option;
  if (!soda_py_utf8(name, &utf8)) return 0;
  soda_mistake mistake = soda_find_option(utf8, &option);
  if (mistake.type) {
    soda_py_fail_for(named->model, mistake);
    return 0;
  }
  switch (option->type) {
    case SODA_TEXT_OPTION: return set_text_option(named, option, given);
    case SODA_TEXTS_OPTION: return set_texts_option(named, option, given);
    case SODA_NUMBER_OPTION: return set_number_option(named, option, given);
    case SODA_MOMENT_OPTION: return set_moment_option(named, option, given);
  }
  return 1;
}

int soda_py_read_options(const model_object *model, PyObject *given, python_options *options) {
  soda_arena measured = {0};
  soda_take_named_options(&model->model, &measured);
  options->memory = PyMem_Malloc(measured.next + SODA_ALIGNMENT);
  if (!options->memory) {
    PyErr_NoMemory();
    return 0;
  }
  soda_arena arena = {(uintptr_t)options->memory};
  options->named = soda_take_named_options(&model->model, &arena);
  if (given == Py_None) return 1;

  PyObject *by_name, *values;
  if (!PyArg_ParseTuple(given, "O!O", &PyDict_Type, &by_name, &values)) return 0;
  if (values != Py_None) {
    options->named.options.values = PyCapsule_GetPointer(values, SODA_VALUES_CAPSULE);
    if (!options->named.options.values) return 0;
  }
  PyObject *name, *value;
  for (Py_ssize_t position = 0; PyDict_Next(by_name, &position, &name, &value);)
    if (value != Py_None && !set_by_name(&options->named, name, value)) return 0;
  return 1;
}
