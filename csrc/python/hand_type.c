/* A hand of Crazy Pineapple: the core's pf_hand, and the log of its events. */
#include "python/hand_module.h"

#include <string.h>

/* All but the hand and its log are set once, when it is dealt. */
typedef struct {
    PyObject ob_base;
    const module_state *state; /* NULL until it is dealt */
    PyObject *module, *rules, *forced;
    pf_event *log;
    size_t length, capacity;
    pf_hand hand;
} hand_object;

/* Returns the hand, or raises if __init__ has not dealt it. */
static hand_object *dealt(PyObject *self) {
    hand_object *h = (hand_object *)self;
    int is_dealt;
    LOCK(self);
    is_dealt = h->state != NULL;
    UNLOCK();
    if (!is_dealt)
        PyErr_SetString(PyExc_TypeError, "this hand has not been dealt");
    return is_dealt ? h : NULL;
}

/* Makes room in the log for so many more events. Returns 0, with no exception, if it cannot. */
static int reserve(hand_object *h, size_t events) {
    if (h->capacity - h->length >= events)
        return 1;
    const size_t capacity = h->length + h->length / 2 + events + PF_HAND_MOVE_EVENTS;
    pf_event *log = PyMem_Realloc(h->log, capacity * sizeof *log);
    if (log) {
        h->log = log;
        h->capacity = capacity;
    }
    return log != NULL;
}

/* Gives a hand that has not been dealt the state and the log of `source`. */
static int become(hand_object *h, const hand_object *source) {
    if (!reserve(h, source->length))
        return 0;
    memcpy(h->log, source->log, source->length * sizeof *h->log);
    h->length = source->length;
    h->hand = source->hand;
    h->module = Py_NewRef(source->module);
    h->rules = Py_NewRef(source->rules);
    h->forced = Py_NewRef(source->forced);
    h->state = source->state;
    return 1;
}

/* Dealing. Python has checked the arguments and worded any error, so this only keeps C safe. */

static int read_amounts(PyObject *tuple, Py_ssize_t seats, uint64_t *amounts) {
    if (!PyTuple_Check(tuple) || Py_SIZE(tuple) != seats)
        return 0;
    for (Py_ssize_t seat = 0; seat < seats; seat++)
        if ((amounts[seat] = PyLong_AsUnsignedLongLong(PyTuple_GetItem(tuple, seat))) == UINT64_MAX)
            return 0;
    return 1;
}

/* Returns the number of bytes copied, or -1 if they are no bytes or too many. */
static Py_ssize_t read_bytes(PyObject *bytes, void *out, size_t most) {
    char *data;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(bytes, &data, &size) || (size_t)size > most)
        return -1;
    memcpy(out, data, (size_t)size);
    return size;
}

enum { ARG_HAND, ARG_RULES, ARG_PACKED, ARG_FORCED, ARG_BOMB, ARG_STACKS, ARG_CARDS, ARG_MUCKS };

static int read_setup(PyObject *const *given, pf_hand_setup *setup) {
    PyObject *stacks = given[ARG_STACKS], *forced = given[ARG_FORCED];
    if (!PyTuple_Check(stacks) || Py_SIZE(stacks) > PF_PA_MOST_SEATS || !PyTuple_Check(forced) ||
        Py_SIZE(forced) != 4)
        return 0;
    pf_bet_forced *bets = &setup->forced;
    uint64_t *const kinds[] = {bets->blinds, bets->antes, bets->dead, bets->posts};
    for (int at = 0; at < 4; at++)
        if (!read_amounts(PyTuple_GetItem(forced, at), Py_SIZE(stacks), kinds[at]))
            return 0;
    const Py_ssize_t packed = read_bytes(given[ARG_PACKED], &setup->rules, sizeof setup->rules);
    const Py_ssize_t cards = read_bytes(given[ARG_CARDS], setup->cards, sizeof setup->cards);
    const Py_ssize_t mucks = read_bytes(given[ARG_MUCKS], setup->mucks, sizeof setup->mucks);
    bets->bomb_pot = given[ARG_BOMB] == Py_True;
    setup->seats = (uint8_t)Py_SIZE(stacks);
    setup->card_count = (uint8_t)cards;
    setup->muck_count = (uint8_t)mucks;
    return packed == sizeof setup->rules && cards >= 0 && mucks >= 0 &&
           read_amounts(stacks, setup->seats, setup->stacks);
}

PyObject *start_hand(PyObject *module, PyObject *const *given, Py_ssize_t count) {
    const module_state *state = PyModule_GetState(module);
    pf_hand_setup setup = {0};
    pf_event log[PF_HAND_START_EVENTS];
    hand_object fresh;
    if (count != ARG_MUCKS + 1 || !state->start ||
        !PyObject_TypeCheck(given[ARG_HAND], (PyTypeObject *)state->hand_type) ||
        !read_setup(given, &setup) || !(fresh.length = state->start(&fresh.hand, &setup, log))) {
        PyErr_SetString(PyExc_TypeError, "the core refused the setup of a hand");
        return NULL;
    }
    fresh.state = state;
    fresh.module = module;
    fresh.rules = given[ARG_RULES];
    fresh.forced = given[ARG_FORCED];
    fresh.log = log;
    hand_object *h = (hand_object *)given[ARG_HAND];
    int was_dealt, done;
    LOCK(given[ARG_HAND]);
    was_dealt = h->state != NULL;
    done = !was_dealt && become(h, &fresh);
    UNLOCK();
    if (was_dealt)
        return PyErr_Format(PyExc_TypeError, "this hand has been dealt already");
    return done ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

static PyObject *copy(PyObject *self, PyObject *Py_UNUSED(unused)) {
    hand_object *h = dealt(self);
    PyObject *twin = h ? PyType_GenericAlloc(Py_TYPE(self), 0) : NULL;
    if (!twin)
        return NULL;
    int done;
    LOCK(self);
    done = become((hand_object *)twin, h);
    UNLOCK();
    if (done)
        return twin;
    Py_DECREF(twin);
    return PyErr_NoMemory();
}

/* Views and the log. */

/* Returns the whole log as bytes. The caller holds the lock: making bytes runs no Python code. */
static PyObject *log_bytes(const hand_object *h, int with_hidden_cards) {
    pf_event payout[PF_HAND_PAYOUT_EVENTS];
    const size_t more = h->state->payout(&h->hand, payout), size = sizeof(pf_event);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)((h->length + more) * size));
    if (!bytes)
        return NULL;
    pf_event *events = (pf_event *)(void *)PyBytes_AsString(bytes);
    memcpy(events, h->log, h->length * size);
    memcpy(events + h->length, payout, more * size);
    if (with_hidden_cards)
        h->state->reveal(&h->hand, events, h->length);
    return bytes;
}

static PyObject *dealers_log(PyObject *self, PyObject *Py_UNUSED(unused)) {
    PyObject *bytes = NULL;
    if (dealt(self)) {
        LOCK(self);
        bytes = log_bytes((hand_object *)self, 1);
        UNLOCK();
    }
    return bytes;
}

static PyObject *view_for(hand_object *h, unsigned seat) {
    view_object *view =
        (view_object *)PyType_GenericAlloc((PyTypeObject *)h->state->bound[VIEW_CLASS], 0);
    if (!view)
        return NULL;
    view->seat = (uint8_t)seat;
    view->fields[RULES] = Py_NewRef(h->rules);
    LOCK((PyObject *)h);
    view->table = h->hand.table;
    view->log = log_bytes(h, 0);
    if (seat != PF_NO_SEAT) {
        view->held_count = pf_hand_held(&h->hand, seat, view->held);
        view->has_discarded = h->hand.discarded[seat] != 0;
        view->discard = view->has_discarded ? pf_hand_discard(&h->hand, seat) : 0;
    }
    UNLOCK();
    if (view->log)
        view->module = Py_NewRef(h->module);
    else
        Py_CLEAR(view);
    return (PyObject *)view;
}

/* Puts a call's arguments in the order of their `names`, of which the first is required. */
static int read_arguments(const char *method, const char *const *names, Py_ssize_t most,
                          PyObject *const *given, Py_ssize_t count, PyObject *keywords,
                          PyObject **values) {
    int sound = count <= most;
    for (Py_ssize_t at = 0; sound && at < count; at++)
        values[at] = given[at];
    for (Py_ssize_t key = 0; sound && keywords && key < Py_SIZE(keywords); key++) {
        PyObject *keyword = PyTuple_GetItem(keywords, key);
        Py_ssize_t at = count;
        while (at < most && PyUnicode_CompareWithASCIIString(keyword, names[at]))
            at++;
        sound = at < most;
        if (sound)
            values[at] = given[count + key];
    }
    if (!sound || !values[0])
        PyErr_Format(PyExc_TypeError, "the call must be %s", method);
    return sound && values[0];
}

/* Returns the number that a plain int below `limit` is, or else -1. */
static long small_int(PyObject *value, unsigned limit) {
    int overflow;
    const long number = PyLong_CheckExact(value) ? PyLong_AsLongAndOverflow(value, &overflow) : -1;
    return 0 <= number && number < (long)limit ? number : -1;
}

static PyObject *view(PyObject *self, PyObject *const *given, Py_ssize_t count,
                      PyObject *keywords) {
    static const char *const NAMES[] = {"seat"};
    hand_object *h = dealt(self);
    PyObject *seat = NULL;
    if (!h || !read_arguments("view(seat)", NAMES, 1, given, count, keywords, &seat))
        return NULL;
    if (seat == Py_None)
        return view_for(h, PF_NO_SEAT);
    const unsigned seats = h->hand.table.betting.seats;
    long number = small_int(seat, seats);
    if (number < 0) {
        PyObject *checked = PyObject_CallFunction(h->state->bound[CHECK_SEAT], "OI", seat, seats);
        if (!checked)
            return NULL;
        number = small_int(checked, seats);
        Py_DECREF(checked);
    }
    return number < 0 ? PyErr_Format(PyExc_TypeError, "that is no seat")
                      : view_for(h, (unsigned)number);
}

/* Playing. */

static long player_of(hand_object *h) {
    long player;
    LOCK((PyObject *)h);
    player = h->hand.table.player;
    UNLOCK();
    return player;
}

/* Returns 0, with an exception, unless this seat is to act. */
static int check_turn(hand_object *h, PyObject *seat) {
    if (small_int(seat, PF_PA_MOST_SEATS) == player_of(h))
        return 1;
    PyObject *passed = PyObject_CallMethod((PyObject *)h, "_check_turn", "(O)", seat);
    Py_XDECREF(passed);
    return passed != NULL;
}

/* Returns 0, with an exception, if the action is not well formed. */
static int read_action(const module_state *state, PyObject *action, pf_move *move,
                       uint64_t *argument) {
    PyObject *encoded = NULL;
    if (PyUnicode_CheckExact(action)) /* nothing changes this dict, so borrowing is safe */
        encoded = Py_XNewRef(PyDict_GetItemWithError(state->bound[MOVES], action));
    if (!encoded && !PyErr_Occurred())
        encoded = PyObject_CallFunctionObjArgs(state->bound[ENCODE_ACTION], action, NULL);
    if (!encoded)
        return 0;
    uint64_t pair[2];
    const int sound = read_amounts(encoded, 2, pair) && pair[0] <= PF_MOVE_RUN;
    Py_DECREF(encoded);
    if (!sound) {
        PyErr_SetString(PyExc_TypeError, "the core refused an action");
        return 0;
    }
    *move = (pf_move)pair[0];
    *argument = pair[1];
    return 1;
}

static PyObject *apply(PyObject *self, PyObject *const *given, Py_ssize_t count,
                       PyObject *keywords) {
    static const char *const NAMES[] = {"action", "seat"};
    hand_object *h = dealt(self);
    PyObject *values[] = {NULL, Py_None};
    pf_move move;
    uint64_t argument;
    if (!h ||
        !read_arguments("apply(action, seat=None)", NAMES, 2, given, count, keywords, values) ||
        (values[1] != Py_None && !check_turn(h, values[1])) ||
        !read_action(h->state, values[0], &move, &argument))
        return NULL;
    int has_room;
    pf_refusal refusal = PF_LEGAL;
    LOCK(self);
    has_room = reserve(h, PF_HAND_MOVE_EVENTS);
    if (has_room)
        refusal = h->state->apply(&h->hand, move, argument, h->log, &h->length);
    UNLOCK();
    if (!has_room)
        return PyErr_NoMemory();
    if (!refusal)
        return Py_NewRef(Py_None);
    return PyObject_CallFunction(h->state->bound[REFUSE], "iON", (int)refusal, values[0],
                                 view_for(h, PF_NO_SEAT));
}

static PyObject *payoffs(PyObject *self, PyObject *Py_UNUSED(unused)) {
    hand_object *h = dealt(self);
    if (!h)
        return NULL;
    if (player_of(h) != PF_NO_SEAT)
        return PyObject_CallFunction(h->state->bound[NOT_OVER], "(N)", view_for(h, PF_NO_SEAT));
    const pf_table *table = &h->hand.table; /* which never changes once the hand is over */
    PyObject *nets = PyTuple_New(table->betting.seats);
    for (unsigned seat = 0; nets && seat < table->betting.seats; seat++) {
        const uint64_t before = table->starting_stacks[seat], after = table->betting.stacks[seat];
        PyObject *net = after < before ? PyLong_FromLongLong(-(long long)(before - after))
                                       : PyLong_FromUnsignedLongLong(after - before);
        if (net)
            PyTuple_SetItem(nets, seat, net);
        else
            Py_CLEAR(nets);
    }
    return nets;
}

/* Fields. */

static PyObject *get_table_field(PyObject *self, void *which) {
    hand_object *h = dealt(self);
    PyObject *value = NULL;
    if (h) {
        LOCK(self);
        value = table_field(h->state, &h->hand.table, (field)(intptr_t)which);
        UNLOCK();
    }
    return value;
}

typedef enum { SET_RULES, SET_FORCED, SET_SEATS, SET_BOMB_POT, SET_CARDS, SET_MUCKS } setup_field;

static PyObject *get_setup_field(PyObject *self, void *which) {
    const hand_object *h = dealt(self);
    if (!h)
        return NULL;
    switch ((setup_field)(intptr_t)which) {
    case SET_RULES:
        return Py_NewRef(h->rules);
    case SET_FORCED:
        return Py_NewRef(h->forced);
    case SET_SEATS:
        return PyLong_FromLong((long)h->hand.table.betting.seats);
    case SET_BOMB_POT:
        return PyBool_FromLong(h->hand.bomb_pot);
    case SET_CARDS:
        return tuple_of_cards(h->state, h->hand.cards, h->hand.card_count);
    default:
        return PyBytes_FromStringAndSize((const char *)h->hand.mucks, h->hand.muck_count);
    }
}

static PyGetSetDef getters[] = {
    GETTER("rules", get_setup_field, SET_RULES, "The rules that the hand is played under."),
    GETTER("forced", get_setup_field, SET_FORCED,
           "The blinds and antes that were due, whether or not each stack could pay them."),
    GETTER("seat_count", get_setup_field, SET_SEATS, "The number of seats dealt in."),
    GETTER("_is_bomb_pot", get_setup_field, SET_BOMB_POT, NULL),
    GETTER("_cards", get_setup_field, SET_CARDS, NULL),
    GETTER("_mucks", get_setup_field, SET_MUCKS, NULL),
    GETTER("player", get_table_field, PLAYER,
           "The seat to act, or ``None`` when the hand is over."),
    GETTER("discarding", get_table_field, DISCARDING, "Whether the seat to act must discard."),
    GETTER("showing", get_table_field, SHOWING, "Whether the seat to act must show or muck."),
    GETTER("most_runs", get_table_field, MOST_RUNS,
           "The most runs that the seat to act may ask for, or 0 if it is not choosing the runs."),
    GETTER("street", get_table_field, STREET,
           "The street, from 0 before the flop to 3 on the river."),
    GETTER("board", get_table_field, BOARD,
           "The board cards so far. If the board was run several times, this is the first run."),
    GETTER("starting_stacks", get_table_field, STARTING_STACKS,
           "The chips that each seat had before the antes and blinds."),
    GETTER(
        "stacks", get_table_field, STACKS,
        "The chips that each seat has behind. Once the hand is over, they include its winnings."),
    GETTER("bets", get_table_field, BETS, "The chips that each seat has bet in this round."),
    GETTER("pot", get_table_field, POT,
           "All the chips that have been put in, including this round's bets."),
    GETTER("to_call", get_table_field, TO_CALL,
           "The chips that a call would cost the seat to act, which are at most its stack."),
    GETTER("raise_range", get_table_field, RAISE_RANGE,
           "The least and the most that the seat to act may raise to, or ``None`` if it may not."),
    {NULL, NULL, NULL, NULL, NULL},
};

static PyMethodDef methods[] = {
    {"apply", (PyCFunction)(void (*)(void))apply, METH_FASTCALL | METH_KEYWORDS,
     "apply($self, /, action, seat=None)\n--\n\n"
     "Plays an action, then deals and settles until a seat must act or the hand is over.\n\n"
     "Args:\n"
     "    action: An ``Action``, or text such as ``\"call\"``, ``\"raise 12\"`` or\n"
     "        ``\"discard Kh\"``. A raise is to its amount, not by it.\n"
     "    seat: The seat that is acting. If it is given, it must be the seat to act.\n\n"
     "Raises:\n"
     "    IllegalActionError: The action is not legal, or it is not that seat's turn. The hand\n"
     "        is left as it was."},
    {"view", (PyCFunction)(void (*)(void))view, METH_FASTCALL | METH_KEYWORDS,
     "view($self, /, seat)\n--\n\n"
     "Returns a snapshot of all that ``seat`` may know, or for ``None`` all that a spectator may."},
    {"payoffs", payoffs, METH_NOARGS,
     "payoffs($self, /)\n--\n\n"
     "Returns the chips that each seat won or lost. They add up to minus the ``rake``.\n\n"
     "Raises ``IllegalActionError`` until the hand is over."},
    {"copy", copy, METH_NOARGS,
     "copy($self, /)\n--\n\n"
     "Returns a copy that can be played on independently, with the same cards to come."},
    {"_dealers_log", dealers_log, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static int traverse(PyObject *self, visitproc visit, void *arg) {
    hand_object *h = (hand_object *)self;
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(h->module);
    Py_VISIT(h->rules);
    Py_VISIT(h->forced);
    return 0;
}

static void deallocate(PyObject *self) {
    hand_object *h = (hand_object *)self;
    PyObject_GC_UnTrack(self);
    PyMem_Free(h->log);
    Py_XDECREF(h->module);
    Py_XDECREF(h->rules);
    Py_XDECREF(h->forced);
    free_object(self);
}

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)PyType_GenericNew},
    {Py_tp_dealloc, (void *)deallocate},
    {Py_tp_traverse, (void *)traverse},
    {Py_tp_getset, getters},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec hand_spec = {
    .name = "poker_fast._hand.Hand",
    .basicsize = sizeof(hand_object),
    .flags =
        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_IMMUTABLETYPE,
    .slots = slots,
};
