/* poker_fast._hand: the extension types behind pineapple.Hand and pineapple.View.
 *
 * No rule lives here. The core plays the hand, and Python words the errors and builds the events
 * and the result. These types keep the state, and make a Python value of a field when it is read.
 *
 * Any allocation may run Python code, and so let another thread in. A hand therefore changes only
 * in one call to the core, and its log is never read across a call that could run Python. */
#ifndef PF_PYTHON_HAND_MODULE_H
#define PF_PYTHON_HAND_MODULE_H

#include <Python.h>

#include "pineapple/hand.h"

#ifdef Py_GIL_DISABLED
#define LOCK(object) Py_BEGIN_CRITICAL_SECTION(object)
#define UNLOCK() Py_END_CRITICAL_SECTION()
#else
#define LOCK(object) {
#define UNLOCK() }
#endif

/* The Python objects that `bind` is given, in its order. */
enum {
    CARDS,         /* a tuple of the 52 */
    MOVES,         /* a dict: for the usual texts of actions, what ENCODE_ACTION gives */
    VIEW_CLASS,    /* pineapple.View */
    ENCODE_ACTION, /* (action) -> (pf_move, argument), or raises */
    CHECK_SEAT,    /* (seat, seats) -> int, or raises */
    REFUSE,        /* (pf_refusal, action, a spectator's view) raises */
    NOT_OVER,      /* (a spectator's view) raises */
    READ_HISTORY,  /* (log) -> events */
    READ_RESULT,   /* (log, view) -> Showdown */
    BOUND_OBJECTS
};

typedef struct {
    size_t (*start)(pf_hand *, const pf_hand_setup *, pf_event *);
    pf_refusal (*apply)(pf_hand *, pf_move, uint64_t, pf_event *, size_t *);
    size_t (*payout)(const pf_hand *, pf_event *);
    void (*reveal)(const pf_hand *, pf_event *, size_t);
    PyObject *hand_type, *view_type;
    PyObject *bound[BOUND_OBJECTS];
    PyObject *cards[52]; /* borrowed from bound[CARDS] */
} module_state;

/* A view's fields. Those before TABLE_FIELDS are read from the pf_table alone. */
typedef enum {
    PLAYER,
    STREET,
    DISCARDING,
    SHOWING,
    MOST_RUNS,
    BOARD,
    STARTING_STACKS,
    STACKS,
    BETS,
    COLLECTED,
    DEAD,
    POT,
    LIVE,
    TO_CALL,
    MAY_FOLD,
    RAISE_RANGE,
    TABLE_FIELDS,
    SEAT = TABLE_FIELDS,
    RULES,
    HELD,
    DISCARDED,
    HISTORY,
    RESULT,
    VIEW_FIELDS
} field;

/* A snapshot. It holds nothing of the hand, and no card that its seat may not see. */
typedef struct {
    PyObject ob_base;
    PyObject *module, *log;        /* both NULL in a view that was built from its fields */
    PyObject *fields[VIEW_FIELDS]; /* each is NULL until it is first read */
    pf_table table;
    uint8_t seat, held_count, held[3], has_discarded, discard;
} view_object;

extern PyType_Spec hand_spec, view_spec;

PyObject *start_hand(PyObject *module, PyObject *const *arguments, Py_ssize_t count);

PyObject *table_field(const module_state *state, const pf_table *table, field which);
PyObject *tuple_of_cards(const module_state *state, const uint8_t *cards, unsigned count);

/* Ends a deallocation, once the object has dropped what it holds. */
static inline void free_object(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    PyObject_GC_Del(object);
    Py_DECREF(type);
}

#define GETTER(name, get, which, doc) {name, get, NULL, doc, (void *)(intptr_t)(which)}

#endif
