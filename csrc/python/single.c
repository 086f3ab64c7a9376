/* The calls that do not go through cffi, whose own cost is several times that of their work:
 * poker_fast.evaluate, and the two steps of a Deck.
 *
 * evaluate takes a list or tuple of ints; all else, errors included, goes to the Python twin. */
#include <Python.h>
#include <string.h>

#include "core/random.h"

#define SLOT_BITS 10

typedef struct {
    const PyObject *card;
    uint64_t bit, key;
} slot;

typedef struct {
    uint16_t (*evaluate)(uint64_t mask, uint64_t keys);
    PyObject *values; /* a list: by value, its HandValue, or None until the twin has made it */
    PyObject *twin;
    /* Python keeps one object for each small int, and we keep one for each Card. So a card is known
     * by its address, without a call to read its number. `cards` keeps those objects alive. */
    PyObject *cards;
    uint64_t multiplier;
    slot slots[1 << SLOT_BITS];
    size_t (*deal)(const uint8_t *random, size_t size, uint64_t dead, int cards, size_t n,
                   uint8_t *out);
    PyObject *by_number[52]; /* the Cards, which end `cards` */
} state;

static slot *slot_of(state *s, const PyObject *item) {
    return &s->slots[(uintptr_t)item * s->multiplier >> (64 - SLOT_BITS)];
}

/* Tries hashes until each card has a slot of its own, as about one in 200 gives. A card left
 * without a slot would only be slow. */
static void fill_slots(state *s, uint64_t (*key_of)(unsigned card)) {
    for (uint64_t attempt = 1, clashes = 1; clashes && attempt < 100000; attempt++) {
        s->multiplier = pf_mix(attempt) | 1;
        memset(s->slots, 0, sizeof s->slots);
        clashes = 0;
        for (Py_ssize_t i = 0; i < Py_SIZE(s->cards) && !clashes; i++) {
            unsigned card = (unsigned)(i % 52);
            slot filled = {PyTuple_GetItem(s->cards, i), pf_card_bit(card), key_of(card)};
            clashes = slot_of(s, filled.card)->card != NULL;
            *slot_of(s, filled.card) = filled;
        }
    }
}

#ifdef Py_GIL_DISABLED /* another thread may shorten the list, or free the item */
#define LIST_SIZE PyList_Size

/* Only to be compared: the item may be gone, and is NULL if the list has shrunk. */
static const PyObject *list_item(PyObject *list, Py_ssize_t i) {
    PyObject *item = PyList_GetItemRef(list, i);
    if (!item)
        PyErr_Clear();
    Py_XDECREF(item);
    return item;
}
#else
#define LIST_SIZE Py_SIZE
#define list_item PyList_GetItem
#endif

/* The value of 1 to 7 distinct cards, or 0 for anything that is not plainly that. */
static uint16_t value_of(state *s, PyObject *cards) {
    int is_list = PyList_CheckExact(cards);
    if (!is_list && !PyTuple_CheckExact(cards))
        return 0;
    Py_ssize_t count = is_list ? LIST_SIZE(cards) : Py_SIZE(cards);
    if (count > 7)
        return 0;
    uint64_t mask = 0, keys = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        const PyObject *item = is_list ? list_item(cards, i) : PyTuple_GetItem(cards, i);
        const slot *found = slot_of(s, item);
        if (found->card != item || !(found->bit & ~mask))
            return 0;
        mask |= found->bit;
        keys += found->key;
    }
    return s->evaluate(mask, keys);
}

static PyObject *evaluate(PyObject *module, PyObject *const *args, Py_ssize_t count,
                          PyObject *names) {
    state *s = PyModule_GetState(module);
    if (!s->twin)
        return PyErr_Format(PyExc_RuntimeError, "poker_fast is not set up");
    if (count + (names ? PyTuple_Size(names) : 0) != 1 ||
        (!count && PyUnicode_CompareWithASCIIString(PyTuple_GetItem(names, 0), "cards")))
        return PyErr_Format(PyExc_TypeError, "evaluate() takes one argument, cards");
    uint16_t number = value_of(s, args[0]);
    if (number) {
#ifdef Py_GIL_DISABLED
        PyObject *value = PyList_GetItemRef(s->values, number);
#else
        PyObject *value = Py_XNewRef(PyList_GetItem(s->values, number));
#endif
        if (value != Py_None)
            return value;
        Py_DECREF(value);
    }
    return PyObject_CallFunctionObjArgs(s->twin, args[0], NULL);
}

static PyObject *shuffled(PyObject *module, PyObject *random) {
    state *s = PyModule_GetState(module);
    char *bytes;
    Py_ssize_t size;
    uint8_t order[52];
    if (!s->twin)
        return PyErr_Format(PyExc_RuntimeError, "poker_fast is not set up");
    if (PyBytes_AsStringAndSize(random, &bytes, &size))
        return NULL;
    size_t decks = s->deal((const uint8_t *)bytes, (size_t)size, 0, 52, 1, order);
    return PyBytes_FromStringAndSize((const char *)order, decks ? 52 : 0);
}

static PyObject *as_cards(PyObject *module, PyObject *numbers) {
    state *s = PyModule_GetState(module);
    char *bytes;
    Py_ssize_t size;
    if (!s->twin)
        return PyErr_Format(PyExc_RuntimeError, "poker_fast is not set up");
    if (PyBytes_AsStringAndSize(numbers, &bytes, &size))
        return NULL;
    PyObject *cards = PyTuple_New(size);
    for (Py_ssize_t i = 0; cards && i < size; i++) {
        uint8_t number = (uint8_t)bytes[i];
        if (number >= 52) {
            Py_DECREF(cards);
            return PyErr_Format(PyExc_IndexError, "%d is not a card", number);
        }
        PyTuple_SetItem(cards, i, Py_NewRef(s->by_number[number]));
    }
    return cards;
}

static int clear(PyObject *module) {
    state *s = PyModule_GetState(module);
    Py_CLEAR(s->twin);
    Py_CLEAR(s->values);
    Py_CLEAR(s->cards);
    return 0;
}

static int traverse(PyObject *module, visitproc visit, void *arg) {
    state *s = PyModule_GetState(module);
    Py_VISIT(s->twin);
    Py_VISIT(s->values);
    Py_VISIT(s->cards);
    return 0;
}

static PyObject *bind(PyObject *module, PyObject *args) {
    unsigned long long evaluate_keyed, card_key, deal_random;
    PyObject *values, *cards, *twin;
    if (!PyArg_ParseTuple(args, "KKKO!O!O", &evaluate_keyed, &card_key, &deal_random, &PyList_Type,
                          &values, &PyTuple_Type, &cards, &twin))
        return NULL;
    if (Py_SIZE(cards) < 52)
        return PyErr_Format(PyExc_ValueError, "a deck has 52 cards");
    state *s = PyModule_GetState(module);
    clear(module);
    s->evaluate = (uint16_t (*)(uint64_t, uint64_t))(uintptr_t)evaluate_keyed;
    s->values = Py_NewRef(values);
    s->cards = Py_NewRef(cards);
    fill_slots(s, (uint64_t (*)(unsigned))(uintptr_t)card_key);
    s->deal = (size_t (*)(const uint8_t *, size_t, uint64_t, int, size_t, uint8_t *))(
        uintptr_t)deal_random;
    for (Py_ssize_t i = 0; i < 52; i++)
        s->by_number[i] = PyTuple_GetItem(cards, Py_SIZE(cards) - 52 + i);
    s->twin = Py_NewRef(twin);
    return Py_NewRef(Py_None);
}

static PyMethodDef methods[] = {
    {"evaluate", (PyCFunction)(void (*)(void))evaluate, METH_FASTCALL | METH_KEYWORDS,
     "evaluate($module, /, cards)\n--\n\n"
     "Returns the value of the best poker hand among 1 to 7 cards. The higher value wins.\n\n"
     "Args:\n"
     "    cards: Text, or an iterable of ints or names. A list or tuple of ints is fastest.\n\n"
     "Raises:\n"
     "    CardError: A card is bad or repeated, or there are not 1 to 7 of them.\n\n"
     "Example:\n"
     "    >>> import poker_fast as pf\n"
     "    >>> pf.evaluate(\"Ks Kd 4c 4h Ad\") > pf.evaluate(\"As Ah Kd Qc Jh\")\n"
     "    True\n"},
    {"shuffled", shuffled, METH_O, "Returns the deck that random bytes shuffle, if they suffice."},
    {"as_cards", as_cards, METH_O, "Returns the Card of each byte, as a tuple."},
    {"bind", bind, METH_VARARGS, "Connects these to the core. Called once, at import."},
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
