"""A checkpoint resumes with the function that made it, and with no other."""

import json
import os
import random
import shutil
import subprocess
import sys
import threading
from collections import defaultdict
from fractions import Fraction
from functools import cache, partial, wraps
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc
from poker_fast.simulation._fingerprints import fingerprint
from tests.simulation.stored_players import AS_THEY_WERE, RUNS, STUD, Bot, at_least, closure

pytestmark = pytest.mark.lengthy
TESTS = Path(__file__).parents[1]
SAMPLES = [
    file.relative_to(TESTS / "stored").as_posix()
    for file in sorted(TESTS.glob("stored/*/players/*.json"))
]


@pytest.fixture
def play(tmp_path):
    return partial(pf.simulate, STUD, seed=1, checkpoint=tmp_path / "run.json")


def bound(value):
    return partial(at_least, note=value)


def around(inner):
    @wraps(ofc.quick_action)
    def outer(view):
        return inner(view)

    return outer


class Slotted:
    __slots__ = ("least", "lock", "source")

    def __init__(self, least):
        self.least, self.lock, self.source = least, threading.Lock(), "a book"

    def __call__(self, view):
        return at_least(view, self.least)


def by_class(n):
    return type("Sub", (Bot,), {"tuning": n})(1)


def circle(n):
    values = [n]
    values.append(values)
    return bound(values)


MAKERS = {
    "NumPy int": lambda n: bound(np.int64(n)),
    "NumPy float": lambda n: bound(np.float32(n)),
    "array": lambda n: bound(np.insert(np.zeros(5000), 2500, n)),
    "shape": lambda n: bound(np.zeros(4).reshape(n, -1)),
    "array of objects": lambda n: bound(np.array([[n], None], object)),
    "list": lambda n: bound([0] * 99 + [n]),
    "dict": lambda n: bound({"a": {"b": n}}),
    "defaultdict": lambda n: bound(defaultdict(lambda: n)),
    "set": lambda n: bound({"AKs", "QQ", "JTs", frozenset({"x", "y", n})}),
    "long text": lambda n: bound("x" * 999 + str(n)),
    "long number": lambda n: bound(10**5000 + n),
    "fraction": lambda n: bound(Fraction(1, n)),
    "record": lambda n: bound(SimpleNamespace(card=pf.Card(n))),
    "rules": lambda n: bound(caribbean.Rules(max_payout=n)),
    "generator": lambda n: bound((random.Random(1), np.random.default_rng(n))),
    "attribute": Bot,
    "slot": Slotted,
    "class attribute": by_class,
    "method": lambda n: Bot(n).play,
    "nested function": lambda n: around(closure(n)),
    "cached function": lambda n: bound(cache(closure(n))),
    "lambda": lambda n: [lambda view: "bet", lambda view: "fold"][n - 1],
    "circle": circle,
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_strategy_that_differs_is_refused(make, play):
    play(5, strategy=make(1))
    assert play(10, strategy=make(1)).hands == 10
    with pytest.raises(pf.FileFormatError, match="strategy is"):
        play(20, strategy=make(2))


def all_marks():
    return [fingerprint(make(1)) for make in MAKERS.values()]


@pytest.mark.unsanitized
def test_marks_are_the_same_in_another_process():
    code = "from tests.simulation.test_marks import all_marks; print(*all_marks())"
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    command = [sys.executable, "-c", code]
    printed = subprocess.check_output(command, cwd=TESTS.parent, env=environment, text=True)
    assert printed.split() == all_marks()


def test_an_object_may_count_its_calls(play):
    class Counter:
        calls = 0

        def __call__(self, view):
            self.calls += 1
            return "bet"

    counter = Counter()
    for hands in (10, 30):
        play(hands, strategy=counter)
    assert counter.calls == 30


def test_an_id_stands_for_the_function(play):
    play(5, strategy=bound([]), strategy_id="v1")
    assert play(10, strategy=bound(["a log"]), strategy_id="v1").hands == 10
    for other in ("v2", None):
        with pytest.raises(pf.FileFormatError, match=f"strategy_id is 'v1' there, and {other!r}"):
            play(20, strategy=bound([]), strategy_id=other)
    with pytest.raises(pf.PokerError, match="strategy_id is 1 to"):
        play(20, strategy_id=" ")


def test_too_much_data_is_not_read_and_an_id_is_asked_for(play):
    deep = []
    for _ in range(5000):
        deep = [deep]
    for value in (deep, np.broadcast_to(0, (10**6, 10**6))):
        with pytest.warns(UserWarning, match="strategy_id"):
            play(5, strategy=bound(value))


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_stored_checkpoint_resumes(sample, tmp_path):
    file = Path(shutil.copy(TESTS / "stored" / sample, tmp_path))
    rules, strategy = RUNS[file.stem]
    hands = json.loads(file.read_text())["tally"]["size"][0] + 1
    resumed = pf.simulate(rules, hands, strategy=strategy, checkpoint=file)
    assert resumed == pf.simulate(rules, hands, 1, strategy=AS_THEY_WERE.get(file.stem, strategy))


def test_version_1_still_refuses_what_it_could_tell_and_takes_an_id(play, tmp_path):
    shutil.copy(TESTS / "stored/1/players/closure.json", tmp_path / "run.json")
    with pytest.raises(pf.FileFormatError, match="strategy is"):
        play(9, strategy=closure(3), strategy_id="mine")
    play(9, strategy=closure(2), strategy_id="mine")
    with pytest.raises(pf.FileFormatError, match="strategy_id is 'mine'"):
        play(9, strategy=closure(2))
