/* Model.index_values: the app's value lists, indexed in memory that a capsule owns. */
#include "python.h"

/* Reads (slot, closed, texts, values). Tuples keep their strings alive, and so the pointers valid. The caller frees
 * `list->values`. Gives 0 after raising an error. */
static int read_list(const soda_model *model, PyObject *given, soda_value_list *list) {
  PyObject *slot, *texts, *values;
  if (!PyArg_ParseTuple(given, "OpO!O!", &slot, &list->closed, &PyTuple_Type, &texts, &PyTuple_Type, &values)) return 0;
  if (!soda_py_utf8(slot, &list->slot)) return 0;
  soda_mistake mistake = soda_check_slot_name(model, list->slot);
  if (mistake.type) {
    soda_py_fail_for(model, mistake);
    return 0;
  }
  list->count = (size_t)PyTuple_Size(texts);
  soda_value *entries = PyMem_Calloc(list->count + 1, sizeof *entries);
  list->values = entries;
  if (!entries) {
    PyErr_NoMemory();
    return 0;
  }
  for (Py_ssize_t i = 0; i < (Py_ssize_t)list->count; i++) {
    PyObject *value = PyTuple_GetItem(values, i);
    if (!value || !soda_py_utf8(PyTuple_GetItem(texts, i), &entries[i].text)) return 0;
    if (!soda_py_utf8(value, &entries[i].value)) return 0;
  }
  return 1;
}

static void free_index(PyObject *capsule) { PyMem_Free(PyCapsule_GetContext(capsule)); }

static PyObject *build_index(const soda_model *model, const soda_value_list *lists, size_t count) {
  size_t size = soda_values_size(model, lists, count);
  void *memory = PyMem_Malloc(size);
  if (!memory) return PyErr_NoMemory();
  const soda_values *values;
  soda_status status = soda_values_build(model, lists, count, memory, size, &values);
  PyObject *capsule =
      status == SODA_OK ? PyCapsule_New((void *)values, SODA_VALUES_CAPSULE, free_index) : soda_py_fail(status);
  if (capsule) {
    PyCapsule_SetContext(capsule, memory);
  } else {
    PyMem_Free(memory);
  }
  return capsule;
}

PyObject *soda_py_index_values(model_object *model, PyObject *given) {
  size_t count = (size_t)PyTuple_Size(given);
  soda_value_list *lists = PyMem_Calloc(count + 1, sizeof *lists);
  if (!lists) return PyErr_NoMemory();
  size_t read = 0;
  while (read < count && read_list(&model->model, PyTuple_GetItem(given, (Py_ssize_t)read), &lists[read]))
    read++;
  PyObject *capsule = read == count ? build_index(&model->model, lists, count) : NULL;
  for (size_t i = 0; i < count; i++)
    PyMem_Free((void *)lists[i].values);
  PyMem_Free(lists);
  return capsule;
}
