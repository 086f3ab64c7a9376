"""Each public call is made with every argument in turn replaced by something odd."""

import functools
import inspect
import itertools
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean, fair, histories, odds, ofc, pineapple

ODD = [
    *(None, True, -1, 0, 2**64, -(10**5000), 1.5, float("nan"), float("inf"), 1j, object(), len),
    *(Fraction(1, 3), Decimal("NaN"), np.int8(2), np.float32(2), np.True_, np.array(2), type),
    *("", "x", "\ud800", "\0", "As", b"\xff", [], [None], [[]], [[None]], [1.5, 2], [-1, -1]),
    *(["As", "As"], {}, {"x": 1}, {1: 1}, {1, 2}, np.zeros((2, 2)), np.ones(3, int), range(10**20)),
]
BLINDS = pineapple.Rules(small_blind=1, big_blind=2)
BOARDS = ["QsQh2d / 9c9d9h3s4s / AcKcJc7c5c", "2c2h3c / 4c4d5d6d8h / AhAdKhKdJs"]
FIVES, FOURTEEN = ("AsKd9c5h2d", "QsQd8c4h3d"), pf.Deck(1).deal(14)
ROWS = pf.deal_many(3, 26, seed=1)
FOLDED = pineapple.Hand(BLINDS, [50, 50], pf.Deck(1))
FOLDED.apply("fold")


def opening():
    return ofc.Hand(deck=pf.Deck(1)).view(0)


def table():
    table = pineapple.Table(BLINDS, seed=1)
    table.join("Ann", 50)
    table.join("Bob", 50)
    return table


def match():
    return ofc.Match(stacks=[50, 50], seed=1)


def meter():
    return caribbean.Meter(caribbean.Progressive())


def betting():
    return pineapple.Hand(BLINDS, [50, 50], pf.Deck(1))


RIVER = {"board": "2c2d7h8sJs", "ranges": ["AA,43s", "KK"], "pot": 10, "stack": 9, "bets": "50%"}


@functools.cache
def solution():
    return pineapple.solve(pineapple.Spot(**RIVER), iterations=2)


PUSH = {"rules": pineapple.Rules(discard=None), "stacks": [9, 9], "raises": "all-in"}


@functools.cache
def preflop():
    return pineapple.solve(pineapple.Preflop(**PUSH), iterations=2)


SHUFFLE = fair.Shuffle()


def stud_history():
    hand = caribbean.Hand(deck=SHUFFLE.deck().copy())
    hand.apply("fold")
    return histories.loads(histories.dumps(hand, dealer=True))


def call(function, *arguments, **names):
    return pytest.param(lambda: function, arguments, names, id=function.__qualname__)


def method(make, name, *arguments):
    return pytest.param(lambda: getattr(make(), name), arguments, {}, id=f"{make.__name__}.{name}")


CALLS = [
    *(call(f, "AsKd") for f in (pf.parse_cards, pf.format_cards, pf.evaluate, pf.best_five)),
    *(call(f, 40452) for f in (pf.describe, pf.HandValue)),
    *(call(pf.Card, 3), call(pf.Deck), call(pf.Deck.stacked, "As"), method(pf.Deck, "deal")),
    *(call(f, ROWS[:, :7]) for f in (pf.evaluate_many, pf.to_masks)),
    *(call(pf.evaluate_masks, [3]), call(pf.categories, [3]), call(pf.deal_many, 2, 5)),
    call(pf.parse_many, ["AsKd"]),
    call(pf.equity, ["AhKh", "QQ"], "9h8h2c3d"),
    call(pf.equity, ["AhKhAs", "random"], "9h8h2c", game="pineapple", samples=100),
    call(pf.icm, [5, 3, 2], [7, 3]),
    call(odds.parse_range, "QQ+"),
    *map(call, (caribbean.Rules, caribbean.Paytable, caribbean.Progressive, caribbean.FivePlusOne)),
    *(call(caribbean.Hand), call(caribbean.Rules.from_dict, caribbean.Rules().to_dict())),
    *(call(caribbean.settle, *FIVES), call(caribbean.advise, FIVES[0], "Qs")),
    call(caribbean.settle_many, ROWS[:, :5], ROWS[:, 5:10]),
    *(call(caribbean.analyze), call(caribbean.Strategy), call(caribbean.chart)),
    *(
        call(caribbean.auto_action, caribbean.Hand().view(0)),
        call(caribbean.Rules.from_toml, "max_payout = 9"),
    ),
    *(method(caribbean.Hand, "apply", "bet"), method(caribbean.Hand, "view", 0)),
    *(method(caribbean.Rules, "payout", 3, 1), method(caribbean.Rules, "balance_needed")),
    call(caribbean.Round),
    call(caribbean.Meter, caribbean.Progressive()),
    method(meter, "deal", caribbean.Rules(progressive=caribbean.Progressive()), [1, 2]),
    call(pineapple.Rules, small_blind=1, big_blind=2),
    *(call(pineapple.FixedLimit, 2), call(pineapple.SpreadLimit, 2, 9), call(pineapple.PotLimit)),
    *(call(pineapple.Hand, BLINDS, [9, 9]), call(pineapple.Rules.from_dict, BLINDS.to_dict())),
    call(pineapple.Hand.from_cards, BLINDS, [9, 9], ["AsKsQs", None]),
    *(method(betting, "apply", "call"), method(betting, "view", 0)),
    call(pineapple.Rake, percent=5, cap=30),
    call(pineapple.auto_action, betting().view(1)),
    call(pineapple.advise, betting()),
    call(pineapple.basic_action, betting().view(1)),
    call(pineapple.expert_action, betting().view(1)),
    *(call(pineapple.Spot, **RIVER), call(pineapple.solve, pineapple.Spot(**RIVER), iterations=2)),
    *(method(solution, "strategy", "check", "KsKh"), method(solution, "node", "check")),
    *(call(pineapple.Preflop, **PUSH), call(pineapple.chart)),
    *(method(preflop, "strategy", "all-in", "KsKh"), method(preflop, "node", "all-in")),
    *(method(preflop, "action_values", "", "KsKh"), method(preflop, "as_chart")),
    call(pineapple.discards, "AhKhAs", "9h8h2c", ["JcTc9d"]),
    *(call(pineapple.Table, BLINDS), method(table, "join", "Cy", 9), method(table, "deal")),
    *(method(table, "buy_in", "Ann", 9), method(table, "leave", "Ann")),
    *map(call, (ofc.Rules, ofc.Royalties, ofc.Board, ofc.Action, ofc.Hand, ofc.Match)),
    *(call(ofc.Board.parse, BOARDS[0]), call(ofc.royalties, BOARDS[0]), call(ofc.score, BOARDS)),
    *(call(ofc.score_sheet, BOARDS), call(ofc.Rules.from_dict, ofc.Rules().to_dict())),
    *(call(ofc.score_many, ROWS.reshape(3, 2, 13)), call(ofc.judge_many, ROWS[:, :13])),
    *(call(ofc.solve_fantasyland, FOURTEEN), call(ofc.best_settings, FOURTEEN)),
    *(call(ofc.View, boards=["//", "//"], cards=FIVES[0]), call(ofc.quick_action, opening())),
    *(call(ofc.advise, opening(), 1), call(ofc.auto_action, opening(), samples=1)),
    *(method(opening, "must_foul"), method(ofc.Hand, "view", 0), method(match, "deal")),
    *(method(match, "add_chips", 0, 9), method(match, "leave", 0)),
    *(call(fair.Shuffle), method(fair.Shuffle, "add_seed", "Ann")),
    call(ofc.Rake, 5),
    method(match, "join", "Cy", 9),
    call(fair.Reveal, commitment="0" * 64, secret="0" * 64),
    call(caribbean.Hand.from_json, caribbean.Hand().to_json()),
    *(call(histories.dumps, FOLDED, dealer=True), call(histories.dumps_many, [FOLDED], seat=0)),
    call(histories.loads, histories.dumps(FOLDED, dealer=True)),
    method(stud_history, "verify", SHUFFLE.reveal()),
    *(call(pf.simulate, rules, 3) for rules in (BLINDS, ofc.Rules())),
    call(pf.simulate, caribbean.Rules(), 3, strategy="always"),
    call(pineapple.settle_many, ROWS[:, :4].reshape(3, 2, 2), ROWS[:, 4:9], 10),
]


@pytest.mark.parametrize(("find", "arguments", "names"), CALLS)
def test_only_poker_errors_and_type_errors_come_out(find, arguments, names, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some text is taken as a file to write
    signature = inspect.signature(find())
    good = signature.bind(*arguments, **names).arguments
    find()(**good)
    faults = []
    for name in signature.parameters:
        for at, odd in enumerate([*ODD, itertools.repeat(1), itertools.repeat("As")]):
            try:
                find()(**{**good, name: odd})
            except (pf.PokerError, TypeError):
                continue
            except Exception as error:
                if name == "checkpoint" and isinstance(error, OSError):
                    continue  # a file name that this system refuses
                faults.append(f"{name}=ODD[{at}] ({type(odd).__name__}): {error!r:.100}")
    assert not faults, "\n".join(faults)
