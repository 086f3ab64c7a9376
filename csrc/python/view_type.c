/* What one seat may know of a hand. Each field becomes a Python value when it is first read. */
#include "python/hand_module.h"

PyObject *tuple_of_cards(const module_state *state, const uint8_t *cards, unsigned count) {
    PyObject *tuple = PyTuple_New(count);
    for (unsigned at = 0; tuple && at < count; at++)
        PyTuple_SetItem(tuple, at, Py_NewRef(state->cards[cards[at]]));
    return tuple;
}

static PyObject *tuple_of_numbers(const uint64_t *numbers, unsigned count) {
    PyObject *tuple = PyTuple_New(count);
    for (unsigned at = 0; tuple && at < count; at++) {
        PyObject *number = PyLong_FromUnsignedLongLong(numbers[at]);
        if (number)
            PyTuple_SetItem(tuple, at, number);
        else
            Py_CLEAR(tuple);
    }
    return tuple;
}

static PyObject *tuple_of_seats(unsigned set) {
    uint64_t seats[PF_PA_MOST_SEATS];
    unsigned count = 0;
    PF_EACH_SEAT(seat, set) { seats[count++] = seat; }
    return tuple_of_numbers(seats, count);
}

static PyObject *seat_or_none(unsigned seat) {
    return seat == PF_NO_SEAT ? Py_NewRef(Py_None) : PyLong_FromLong((long)seat);
}

PyObject *table_field(const module_state *state, const pf_table *table, field which) {
    const pf_betting *b = &table->betting;
    const pf_bet_options *options = &table->options;
    switch (which) {
    case PLAYER:
        return seat_or_none(table->player);
    case STREET:
        return PyLong_FromLong(b->street);
    case DISCARDING:
        return PyBool_FromLong(table->decision == PF_TO_DISCARD);
    case SHOWING:
        return PyBool_FromLong(table->decision == PF_TO_SHOW);
    case MOST_RUNS:
        return PyLong_FromLong(table->most_runs);
    case BOARD:
        return tuple_of_cards(state, table->board, table->board_size);
    case STARTING_STACKS:
        return tuple_of_numbers(table->starting_stacks, b->seats);
    case STACKS:
        return tuple_of_numbers(b->stacks, b->seats);
    case BETS:
        return tuple_of_numbers(b->bets, b->seats);
    case COLLECTED:
        return tuple_of_numbers(b->collected, b->seats);
    case DEAD:
        return PyLong_FromUnsignedLongLong(b->dead);
    case POT:
        return PyLong_FromUnsignedLongLong(pf_bet_pot(b));
    case LIVE:
        return tuple_of_seats(b->live);
    case TO_CALL:
        return PyLong_FromUnsignedLongLong(options->to_call);
    case MAY_FOLD:
        return PyBool_FromLong(options->actions >> PF_FOLD & 1);
    default:
        if (!options->most)
            return Py_NewRef(Py_None);
        return tuple_of_numbers((const uint64_t[]){options->least, options->most}, 2);
    }
}

static PyObject *make_field(view_object *view, field which) {
    const module_state *state = PyModule_GetState(view->module);
    switch (which) {
    case SEAT:
        return seat_or_none(view->seat);
    case HELD:
        return tuple_of_cards(state, view->held, view->held_count);
    case DISCARDED:
        return Py_NewRef(view->has_discarded ? state->cards[view->discard] : Py_None);
    case HISTORY:
        return PyObject_CallFunctionObjArgs(state->bound[READ_HISTORY], view->log, NULL);
    case RESULT:
        if (view->table.decision != PF_HAND_OVER)
            return Py_NewRef(Py_None);
        return PyObject_CallFunctionObjArgs(state->bound[READ_RESULT], view->log, view, NULL);
    default:
        return table_field(state, &view->table, which);
    }
}

static PyObject *get_field(PyObject *self, void *which) {
    view_object *view = (view_object *)self;
    PyObject **kept = &view->fields[(intptr_t)which], *value;
    LOCK(self);
    value = Py_XNewRef(*kept);
    UNLOCK();
    if (value)
        return value;
    if (!view->module) /* only the collector's list of objects can hand out such a view */
        return PyErr_Format(PyExc_TypeError, "this view is still being built");
    value = make_field(view, (field)(intptr_t)which);
    LOCK(self);
    if (!*kept) /* another thread may have made it meanwhile */
        *kept = Py_XNewRef(value);
    UNLOCK();
    return value;
}

static PyGetSetDef getters[] = {
    GETTER("seat", get_field, SEAT, "The seat whose view this is, or ``None`` for a spectator."),
    GETTER("rules", get_field, RULES, "The rules that the hand is played under."),
    GETTER("player", get_field, PLAYER, "The seat to act, or ``None`` when the hand is over."),
    GETTER("street", get_field, STREET, "The street, from 0 before the flop to 3 on the river."),
    GETTER("discarding", get_field, DISCARDING, "Whether the seat to act must discard."),
    GETTER("showing", get_field, SHOWING, "Whether the seat to act must show or muck."),
    GETTER("most_runs", get_field, MOST_RUNS,
           "The most runs that the seat to act may ask for, or 0 if it is not choosing the runs."),
    GETTER("cards", get_field, HELD, "The hole cards that this seat has not discarded."),
    GETTER("discarded", get_field, DISCARDED,
           "The card that this seat has discarded, or ``None``."),
    GETTER("board", get_field, BOARD,
           "The board cards so far. If the board was run several times, this is the first run."),
    GETTER("starting_stacks", get_field, STARTING_STACKS,
           "The chips that each seat had before the antes and blinds."),
    GETTER(
        "stacks", get_field, STACKS,
        "The chips that each seat has behind. Once the hand is over, they include its winnings."),
    GETTER("bets", get_field, BETS, "The chips that each seat has bet in this round."),
    GETTER("collected", get_field, COLLECTED,
           "The chips that each seat put in as an ante and in earlier rounds."),
    GETTER(
        "dead", get_field, DEAD,
        "The dead money, such as a big-blind ante, which is in the main pot but is nobody's bet."),
    GETTER("pot", get_field, POT,
           "All the chips that have been put in, including this round's bets."),
    GETTER("live", get_field, LIVE, "The seats that have not folded."),
    GETTER("to_call", get_field, TO_CALL, "The chips that a call would cost the seat to act."),
    GETTER("may_fold", get_field, MAY_FOLD, "Whether the seat to act may fold."),
    GETTER("raise_range", get_field, RAISE_RANGE,
           "The least and the most that the seat to act may raise to, or ``None`` if it may not."),
    GETTER("history", get_field, HISTORY, "The events so far, as a spectator saw them."),
    GETTER("result", get_field, RESULT, "How the hand ended, or ``None`` until it has."),
    {NULL, NULL, NULL, NULL, NULL},
};

/* Builds a view from a mapping that has every field, as for a pickle. */
static PyObject *view_from_fields(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    PyObject *values;
    if (keywords && PyDict_Size(keywords))
        return PyErr_Format(PyExc_TypeError, "a view's fields come in one mapping");
    if (!PyArg_ParseTuple(arguments, "O", &values))
        return NULL;
    view_object *view = (view_object *)PyType_GenericAlloc(type, 0);
    for (const PyGetSetDef *getter = getters; view && getter->name; getter++)
        if (!(view->fields[(intptr_t)getter->closure] =
                  PyMapping_GetItemString(values, getter->name)))
            Py_CLEAR(view);
    return (PyObject *)view;
}

static int traverse(PyObject *self, visitproc visit, void *arg) {
    view_object *view = (view_object *)self;
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(view->module);
    for (int at = 0; at < VIEW_FIELDS; at++)
        Py_VISIT(view->fields[at]);
    return 0;
}

static void deallocate(PyObject *self) {
    view_object *view = (view_object *)self;
    PyObject_GC_UnTrack(self);
    Py_XDECREF(view->module);
    Py_XDECREF(view->log);
    for (int at = 0; at < VIEW_FIELDS; at++)
        Py_XDECREF(view->fields[at]);
    free_object(self);
}

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)view_from_fields},
    {Py_tp_dealloc, (void *)deallocate},
    {Py_tp_traverse, (void *)traverse},
    {Py_tp_getset, getters},
    {0, NULL},
};

PyType_Spec view_spec = {
    .name = "poker_fast._hand.View",
    .basicsize = sizeof(view_object),
    .flags =
        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
