/* The constructor of poker_fast._support.records.Record. In Python it would cost four times as
 * much, and a hand's history has dozens of records. */
#include <Python.h>

typedef struct {
    PyObject *new_object; /* object.__new__, which refuses a class that it cannot make safely */
    PyObject *layout_name;
} state;

/* Returns the fields' values if the keywords plainly give them all. Otherwise it returns None. */
static PyObject *plain_values(PyObject *layout, PyObject *keywords) {
    PyObject *names, *defaults, *name;
    if (!PyArg_ParseTuple(layout, "O!O!", &PyDict_Type, &names, &PyDict_Type, &defaults))
        return NULL;
    PyObject *values = PyDict_Copy(keywords);
    if (!values ||
        (PyDict_Size(values) < PyDict_Size(names) && PyDict_Merge(values, defaults, 0))) {
        Py_XDECREF(values);
        return NULL;
    }
    int plain = PyDict_Size(values) == PyDict_Size(names);
    for (Py_ssize_t at = 0; plain && PyDict_Next(values, &at, &name, NULL);)
        plain = PyUnicode_CheckExact(name) && PyDict_Contains(names, name) > 0;
    if (plain)
        return values;
    Py_DECREF(values);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyObject *new_record(PyObject *module, PyObject *arguments, PyObject *keywords) {
    const state *s = PyModule_GetState(module);
    PyObject *kind = PyTuple_GetItem(arguments, 0);
    PyObject *layout = kind ? PyObject_GetAttr(kind, s->layout_name) : NULL;
    if (!layout)
        return NULL;
    const int by_keyword = Py_SIZE(arguments) == 1 && keywords && PyTuple_Check(layout);
    PyObject *values = by_keyword ? plain_values(layout, keywords) : Py_NewRef(Py_None);
    Py_DECREF(layout);
    if (values == Py_None) {
        Py_DECREF(values);
        values = PyObject_CallMethod(kind, "_checked_values", "NO",
                                     PyTuple_GetSlice(arguments, 1, Py_SIZE(arguments)),
                                     keywords ? keywords : Py_None);
    }
    PyObject *record = values ? PyObject_CallFunctionObjArgs(s->new_object, kind, NULL) : NULL;
    if (record && PyObject_GenericSetDict(record, values, NULL))
        Py_CLEAR(record);
    Py_XDECREF(values);
    return record;
}

static int set_up(PyObject *module) {
    state *s = PyModule_GetState(module);
    s->new_object = PyObject_GetAttrString((PyObject *)&PyBaseObject_Type, "__new__");
    s->layout_name = s->new_object ? PyUnicode_InternFromString("_layout") : NULL;
    return s->layout_name ? 0 : -1;
}

static void release(void *module) {
    state *s = PyModule_GetState(module);
    Py_CLEAR(s->new_object);
    Py_CLEAR(s->layout_name);
}

static PyMethodDef functions[] = {
    {"new_record", (PyCFunction)(void (*)(void))new_record, METH_VARARGS | METH_KEYWORDS,
     "Builds a record of the given class from its fields."},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, (void *)set_up},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,   .m_name = "poker_fast._record",
    .m_size = sizeof(state), .m_methods = functions,
    .m_slots = slots,        .m_free = release,
};

PyMODINIT_FUNC PyInit__record(void) { return PyModuleDef_Init(&definition); }
