"""The players of the checkpoints in tests/stored/*/players. Their source is in those: keep it."""

from functools import partial

import numpy as np

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.simulation import call_down


def at_least(view, category=1, note=None):
    return bool(pf.evaluate(view.cards).category >= category)


def closure(least):
    def play(view):
        return at_least(view, least)

    return play


class Bot:
    def __init__(self, least):
        self.least = least

    def __call__(self, view):
        return at_least(view, self.least)

    def play(self, view):
        return self(view)


STUD, HEADS_UP, OPEN_FACE = caribbean.Rules(), pineapple.Rules(), ofc.Rules()
RUNS = {
    "function": (STUD, at_least),
    "partial": (STUD, partial(at_least, category=2, note="long text " * 20)),
    "numpy": (STUD, partial(at_least, category=np.int64(2), note=[1.5, {"a", "b"}])),
    "closure": (STUD, closure(2)),
    "object": (STUD, Bot(2)),
    "method": (STUD, Bot(2).play),
    "table": (STUD, caribbean.Strategy("akj83")),
    "caribbean_auto_action": (STUD, caribbean.auto_action),
    "pineapple_auto": (HEADS_UP, ["auto", "call"]),
    "pineapple_functions": (HEADS_UP, [partial(pineapple.auto_action, seed=1), call_down]),
    "pineapple_network": (HEADS_UP, ["auto", "basic"]),
    "ofc_quick": (OPEN_FACE, "quick"),
    "ofc_auto": (OPEN_FACE, ["auto", "random"]),
    "ofc_quick_action": (OPEN_FACE, ofc.quick_action),
}
# Who plays on in the files that were written when Pineapple's automatic player was the basic one.
AS_THEY_WERE = {
    "pineapple_auto": ["basic", "call"],
    "pineapple_functions": [partial(pineapple.basic_action, seed=1), call_down],
}
