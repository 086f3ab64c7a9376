/* poker_fast.evaluate: the one call that does not go through cffi, whose own cost is several times
 * that of judging a hand. It takes a list or tuple of ints; all else, errors included, goes to the
 * Python twin. */
#include <Python.h>
#include <stdint.h>

#include "../bits.h"

typedef struct {
    uint16_t (*evaluate)(uint64_t);
    PyObject *values; /* a list: by value, its HandValue, or None until the twin has made it */
    PyObject *card_type;
    PyObject *twin;
} state;

/* The card's bit, or 0 for anything that is not plainly a card. */
static uint64_t bit_of(const state *s, PyObject *item) {
    if (!PyLong_CheckExact(item) && (PyObject *)Py_TYPE(item) != s->card_type)
        return 0;
    int overflow;
    unsigned long card = (unsigned long)PyLong_AsLongAndOverflow(item, &overflow);
    return card < 52 ? pf_card_bit((unsigned)card) : 0;
}

static uint64_t list_bit(const state *s, PyObject *list, Py_ssize_t i) {
#ifdef Py_GIL_DISABLED /* another thread may shorten the list, or free the item */
    PyObject *item = PyList_GetItemRef(list, i);
    if (!item) {
        PyErr_Clear();
        return 0;
    }
    uint64_t bit = bit_of(s, item);
    Py_DECREF(item);
    return bit;
#else
    return bit_of(s, PyList_GetItem(list, i));
#endif
}

/* The mask of 1 to 7 distinct cards, or 0. */
static uint64_t mask_of(const state *s, PyObject *cards) {
    int is_list = PyList_CheckExact(cards);
    if (!is_list && !PyTuple_CheckExact(cards))
        return 0;
    Py_ssize_t count = is_list ? PyList_Size(cards) : PyTuple_Size(cards);
    if (count > 7)
        return 0;
    uint64_t mask = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        uint64_t bit = is_list ? list_bit(s, cards, i) : bit_of(s, PyTuple_GetItem(cards, i));
        if (!(bit & ~mask))
            return 0;
        mask |= bit;
    }
    return mask;
}

static PyObject *evaluate(PyObject *module, PyObject *const *args, Py_ssize_t count,
                          PyObject *names) {
    const state *s = PyModule_GetState(module);
    if (!s->twin)
        return PyErr_Format(PyExc_RuntimeError, "poker_fast is not set up");
    if (count + (names ? PyTuple_Size(names) : 0) != 1 ||
        (!count && PyUnicode_CompareWithASCIIString(PyTuple_GetItem(names, 0), "cards")))
        return PyErr_Format(PyExc_TypeError, "evaluate() takes one argument, cards");
    uint64_t mask = mask_of(s, args[0]);
    if (mask) {
#ifdef Py_GIL_DISABLED
        PyObject *value = PyList_GetItemRef(s->values, s->evaluate(mask));
#else
        PyObject *value = Py_XNewRef(PyList_GetItem(s->values, s->evaluate(mask)));
#endif
        if (value != Py_None)
            return value;
        Py_DECREF(value);
    }
    return PyObject_CallFunctionObjArgs(s->twin, args[0], NULL);
}

static int clear(PyObject *module) {
    state *s = PyModule_GetState(module);
    Py_CLEAR(s->twin);
    Py_CLEAR(s->values);
    Py_CLEAR(s->card_type);
    return 0;
}

static int traverse(PyObject *module, visitproc visit, void *arg) {
    state *s = PyModule_GetState(module);
    Py_VISIT(s->twin);
    Py_VISIT(s->values);
    Py_VISIT(s->card_type);
    return 0;
}

static PyObject *bind(PyObject *module, PyObject *args) {
    unsigned long long address;
    PyObject *values, *card_type, *twin;
    if (!PyArg_ParseTuple(args, "KO!OO", &address, &PyList_Type, &values, &card_type, &twin))
        return NULL;
    state *s = PyModule_GetState(module);
    clear(module);
    s->evaluate = (uint16_t (*)(uint64_t))(uintptr_t)address;
    s->values = Py_NewRef(values);
    s->card_type = Py_NewRef(card_type);
    s->twin = Py_NewRef(twin);
    return Py_NewRef(Py_None);
}

static PyMethodDef methods[] = {
    {"evaluate", (PyCFunction)(void (*)(void))evaluate, METH_FASTCALL | METH_KEYWORDS,
     "evaluate($module, /, cards)\n--\n\n"
     "The value of the best hand among 1 to 7 cards. The higher value wins."},
    {"bind", bind, METH_VARARGS, "Connects evaluate to the core. Called once, at import."},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,   .m_name = "poker_fast._single",
    .m_size = sizeof(state), .m_methods = methods,
    .m_slots = slots,        .m_traverse = traverse,
    .m_clear = clear,
};

PyMODINIT_FUNC PyInit__single(void) { return PyModuleDef_Init(&definition); }
