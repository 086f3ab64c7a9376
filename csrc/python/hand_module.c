/* The module itself, and its one connection to the core and to the Python package. */
#include "python/hand_module.h"

static PyObject *bind_module(PyObject *module, PyObject *arguments) {
    module_state *state = PyModule_GetState(module);
    unsigned long long start, apply, payout, reveal;
    PyObject *objects;
    if (!PyArg_ParseTuple(arguments, "(KKKK)O!", &start, &apply, &payout, &reveal, &PyTuple_Type,
                          &objects))
        return NULL;
    if (state->start) /* hands may be using what it holds */
        return Py_NewRef(Py_None);
    if (PyTuple_Size(objects) != BOUND_OBJECTS)
        return PyErr_Format(PyExc_TypeError, "bind takes %d objects", BOUND_OBJECTS);
    PyObject *cards = PyTuple_GetItem(objects, CARDS), *view = PyTuple_GetItem(objects, VIEW_CLASS);
    if (!PyTuple_Check(cards) || PyTuple_Size(cards) != 52 ||
        !PyDict_CheckExact(PyTuple_GetItem(objects, MOVES)) || !PyType_Check(view) ||
        !PyType_IsSubtype((PyTypeObject *)view, (PyTypeObject *)state->view_type))
        return PyErr_Format(PyExc_TypeError, "bind needs the cards, the moves and a view's class");
    for (int at = 0; at < BOUND_OBJECTS; at++)
        state->bound[at] = Py_NewRef(PyTuple_GetItem(objects, at));
    for (int card = 0; card < 52; card++)
        state->cards[card] = PyTuple_GetItem(cards, card);
    state->reveal = (void (*)(const pf_hand *, pf_event *, size_t))(uintptr_t)reveal;
    state->payout = (size_t (*)(const pf_hand *, pf_event *))(uintptr_t)payout;
    state->apply =
        (pf_refusal (*)(pf_hand *, pf_move, uint64_t, pf_event *, size_t *))(uintptr_t)apply;
    state->start = (size_t (*)(pf_hand *, const pf_hand_setup *, pf_event *))(uintptr_t)start;
    return Py_NewRef(Py_None);
}

static int add_types(PyObject *module) {
    module_state *state = PyModule_GetState(module);
    if (!(state->hand_type = PyType_FromSpec(&hand_spec)) ||
        !(state->view_type = PyType_FromSpec(&view_spec)))
        return -1;
    if (PyModule_AddObjectRef(module, "Hand", state->hand_type) < 0)
        return -1;
    return PyModule_AddObjectRef(module, "View", state->view_type);
}

static int traverse(PyObject *module, visitproc visit, void *arg) {
    module_state *state = PyModule_GetState(module);
    Py_VISIT(state->hand_type);
    Py_VISIT(state->view_type);
    for (int at = 0; at < BOUND_OBJECTS; at++)
        Py_VISIT(state->bound[at]);
    return 0;
}

/* Each hand and view keeps the module alive, so none is left to use these. */
static void release(void *module) {
    module_state *state = PyModule_GetState(module);
    Py_CLEAR(state->hand_type);
    Py_CLEAR(state->view_type);
    for (int at = 0; at < BOUND_OBJECTS; at++)
        Py_CLEAR(state->bound[at]);
}

static PyMethodDef functions[] = {
    {"bind", bind_module, METH_VARARGS, "Connects the types to the core. Called once, at import."},
    {"start", (PyCFunction)(void (*)(void))start_hand, METH_FASTCALL, "Deals a new hand."},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, (void *)add_types},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "poker_fast._hand",
    .m_size = sizeof(module_state),
    .m_methods = functions,
    .m_slots = slots,
    .m_traverse = traverse,
    .m_free = release,
};

PyMODINIT_FUNC PyInit__hand(void) { return PyModuleDef_Init(&definition); }
