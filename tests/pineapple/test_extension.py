"""The extension types behind ``Hand`` and ``View``: their memory, and their misuse."""

import contextlib
import copy
import dataclasses
import gc
import pickle
import random
import sys
import threading
import tracemalloc
import weakref

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import _hand
from poker_fast.pineapple import Action, Hand, Rules, View
from poker_fast.pineapple.events import _read_event
from poker_fast.pineapple.machine import table_for
from poker_fast.pineapple.showdown import read_result
from tests.pineapple.play import SCALE, play, random_hand, random_room

ROOM = Rules(showdown="in_order", max_runs=2, high_low=True)
FIELDS = [field.name for field in dataclasses.fields(View)]
BAD_ACTIONS = ["check", "fold", "raise 1", "raise " + "9" * 24, "run 4", "muck", "discard 2c"]
BAD_ACTIONS += ["nonsense", None, Action("raise", -1), ("call", 0, None)]


def use_everything(rng, hand):
    """Plays a hand out by every method, rightly and wrongly."""
    while (seat := hand.player) is not None:
        for view in hand.view(seat), hand.copy().view(None), hand.view(np.int8(seat)):
            [getattr(view, name) for name in FIELDS]
        [getattr(hand, name, None) for name in (*FIELDS, "forced", "holes", "mucks", "bomb_pot")]
        for wrong in hand.payoffs, lambda: hand.view(99), lambda: hand.apply("call", seat=77):
            with pytest.raises(pf.PokerError):
                wrong()
        with contextlib.suppress(pf.PokerError, TypeError):
            hand.copy().apply(rng.choice(BAD_ACTIONS))
        hand.apply(action=rng.choice(hand.legal_actions()), seat=seat)
    return hand.payoffs(), hand.result, pickle.loads(pickle.dumps(hand.view(0))), hand.restarted()


@pytest.mark.unsanitized
def test_hands_and_views_leak_no_memory_and_no_reference():
    watched = [ROOM, ROOM.forced_bets(3), pf.Card("As"), _hand, Hand, View]

    def after_playing(hands):
        rng = random.Random(1)
        for seed in range(hands):
            use_everything(rng, Hand(ROOM, [10**12, 10**9, 10**15], pf.Deck(seed)))
        _read_event.cache_clear()
        read_result.cache_clear()
        getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()  # which keep names
        gc.collect()
        return tracemalloc.get_traced_memory()[0], [sys.getrefcount(one) for one in watched]

    tracemalloc.start()
    try:
        after_playing(150)
        (before, held), (after, still_held) = after_playing(150), after_playing(150)
    finally:
        tracemalloc.stop()
    assert still_held == held
    assert after - before < 150 * 16  # less than one int a hand


def test_a_hand_in_a_cycle_is_collected():
    class Tagged(Rules):
        pass

    rules = Tagged()
    hand = Hand(rules, [9, 9])
    vars(rules)["seen"] = hand, hand.view(0)
    gone = weakref.ref(rules)
    del rules, hand
    gc.collect()
    assert gone() is None


def test_threads_that_share_one_hand_cannot_crash_it_or_lose_a_chip():
    rng = random.Random(2)
    hands = [random_hand(rng, **random_room(rng)) for _ in range(40 * SCALE)]
    together, faults = threading.Barrier(4), []

    def meddle(rng, hand):
        view = hand.view(rng.randrange(hand.seat_count))
        twin, legal = hand.copy(), hand.legal_actions()
        assert sum(view.stacks) + view.pot == sum(view.starting_stacks) or view.player is None
        assert view.history == twin.view(None).history[: len(view.history)]
        with contextlib.suppress(pf.IllegalActionError):
            hand.apply(rng.choice(legal) if legal else "fold")
        with contextlib.suppress(pf.IllegalActionError):
            hand.payoffs()
        with pytest.raises(TypeError, match="dealt already"):
            hand.__init__(ROOM, [5] * 14)

    def work(seed):
        rng = random.Random(seed)
        try:
            for hand in hands:
                together.wait(timeout=120)
                while hand.player is not None:
                    meddle(rng, hand)
        except Exception as error:
            faults.append(error)
            together.abort()

    threads = [threading.Thread(target=work, args=(seed,)) for seed in range(4)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert faults == []
    for hand in hands:
        assert Hand.from_json(hand.to_json()).result == hand.result
        assert sum(hand.payoffs()) == -hand.result.rake


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="no allocation runs the collector")
def test_a_finalizer_may_play_the_hand_while_it_is_being_read():
    hand = Hand(Rules(discard=None), [10**6] * 2)

    def raise_again(phase, info):
        if hand.raise_range and hand.pot < 3000:  # so that the log is moved many times
            hand.apply(f"raise {hand.raise_range[0]}")

    thresholds = gc.get_threshold()
    gc.callbacks.append(raise_again)
    gc.set_threshold(1)
    try:
        kept = [(hand.view(0), hand.copy(), hand.bets) for _ in range(300)]
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(raise_again)
    assert len(hand.history) > 100
    for view, twin, _ in kept[::30]:
        assert sum(event.chips for event in view.history) == view.pot
        assert twin.history == hand.history[: len(twin.history)]


def test_a_hand_that_was_never_dealt_refuses_everything():
    hand = Hand.__new__(Hand)
    for name in dir(_hand.Hand):
        if not name.startswith("__"):
            with pytest.raises(TypeError, match="not been dealt"):
                getattr(hand, name)(*{"apply": ["call"], "view": [0]}.get(name, []))


def test_an_unsound_setup_is_refused_by_the_core():
    packed, forced, _, _ = table_for(ROOM, 2)
    good = [ROOM, packed, forced, False, (9, 9), bytes(range(14)), b""]
    _hand.start(Hand.__new__(Hand), *good)
    bad = {
        1: [b"", packed[1:], b"\xff" * len(packed), None],
        2: [(), ((1,),) * 4, ((-1, 0),) * 4, None],
        4: [(9,), (9,) * 15, (9, 0), (9, 2**64), (9, "9"), [9, 9]],
        5: [bytes(13), bytes(14), bytes(range(40, 54)), bytes(range(53)), "As"],
        6: [b"\2", b"\0\0", bytes(15), None],
    }
    for at, values in bad.items():
        for value in values:
            with pytest.raises(TypeError, match="refused"):
                _hand.start(Hand.__new__(Hand), *good[:at], value, *good[at + 1 :])
    with pytest.raises(TypeError, match="refused"):
        _hand.start(object(), *good)


@pytest.mark.parametrize(
    ("arguments", "keywords"),
    [((), {}), (("call", 1, 1), {}), (("call",), {"action": "call"}), ((), {"seat": 1})],
)
def test_a_call_with_the_wrong_arguments_is_a_type_error(arguments, keywords):
    with pytest.raises(TypeError, match=r"apply\(action, seat=None\)"):
        Hand(ROOM, [9, 9]).apply(*arguments, **keywords)


def test_a_view_is_a_snapshot_even_of_fields_that_are_read_later():
    hand = Hand(ROOM, [50, 50], pf.Deck(1))
    unread, read = hand.view(0), pickle.loads(pickle.dumps(hand.view(0)))
    play(hand, "all-in, call")
    assert unread == read == copy.deepcopy(unread) != hand.view(0)
    assert hash(unread) == hash(read)
    with pytest.raises(AttributeError):
        unread.pot = 0


def test_a_views_memory_does_not_depend_on_a_card_that_its_seat_cannot_see():
    """Two deals differ in every card but seat 0's and the flop, and seat 0's views are alike."""
    ctypes = pytest.importorskip("ctypes")

    def memory(opponent, later):
        hand = Hand(
            ROOM, [50, 50], pf.Deck.stacked(f"AsKsQs {opponent} {later[:2]} 2c3c4c {later[2:]}")
        )
        view = play(hand, f"call, check, discard Qs, discard {opponent[:2]}").view(0)
        assert not any(isinstance(held, Hand) for held in gc.get_referents(view))
        pointers = object.__basicsize__ + ctypes.sizeof(ctypes.c_void_p) * (2 + len(FIELDS))
        return ctypes.string_at(id(view) + pointers, View.__basicsize__ - pointers), view.history

    assert memory("9h9d8h", "5d6d7d8dTd") == memory("JhJd2h", "5s6s7s8sTs")


def test_a_refusal_carries_its_amounts():
    hand = Hand(Rules(big_blind=1000), [5000, 5000])
    with pytest.raises(pf.IllegalActionError) as raised:
        hand.apply("raise 1500")
    error = raised.value
    assert (error.seat, error.amount, error.least, error.most) == (1, 1500, 2000, 5000)
    with pytest.raises(pf.IllegalActionError) as raised:
        hand.apply("check")
    assert (raised.value.seat, raised.value.to_call, raised.value.amount) == (1, 500, None)


def test_a_win_in_a_later_run_has_no_total():
    hand = play(Hand(Rules(discard=None, max_runs=2), [50, 50]), "all-in, call, run 2, run 2")
    events = [event.to_dict() for event in hand.view(None).history]
    assert {event["kind"] for event in events if event["total"]} == {"blind", "raise", "call"}
    assert {event["run"] for event in events if event["kind"] == "win"} == {0, 1}
    assert [event["runs"] for event in events if "runs" in event] == [2, 2, 2]
