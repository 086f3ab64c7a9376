from functools import cache

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.caribbean import FivePlusOne, Paytable, Rules, settle, settle_many
from tests.caribbean.cases import ODD, SIDE_BETS

RARE = [
    *("As Ks Qs Js Ts Ad Kc 4d 3d 2d", "5h 4h 3h 2h Ah 6h 6c 4d 3d 2d"),
    *("9s 9h 9c 9d 5s Ad Kc 4d 3d 2d", "As Kh 4s 3s 2s Ad Kc 4d 3d 2d"),
    *("As Ks Qs Js Ts Ah Kh Qh Jh Th", "8s 8h 8c 5s 5h 8d Qc Jd Td 2d"),
]
CARDS = np.vstack([np.array(list(map(pf.parse_cards, RARE)), np.uint8), pf.deal_many(995, 10, 1)])
PLAYER, DEALER, N = CARDS[:, :5], CARDS[:, 5:], len(CARDS)
ROWS = np.arange(N)


@cache
def plain():
    return [settle(row[:5], row[5:]) for row in CARDS.tolist()]


@pytest.mark.parametrize(
    "rules", [ODD, Rules(progressive=ODD.progressive, five_plus_one=FivePlusOne())]
)
@pytest.mark.parametrize(
    ("ante", "bet", "side"),
    [(7, True, 5), (3, False, 0), (1 + ROWS % 200, ROWS % 7 < 6, 2), (9, True, ROWS % 3)],
    ids=["bet", "fold", "antes by row", "side bets by row"],
)
def test_a_batch_equals_its_rows_settled_one_by_one(backend, rules, ante, bet, side):
    options = {"rules": rules, "progressive": True, "meter": 777}
    rows = zip(CARDS.tolist(), *(np.broadcast_to(x, N) for x in (ante, bet, side)), strict=True)
    expected = [settle(c[:5], c[5:], a, b, five_plus_one=s, **options) for c, a, b, s in rows]
    nets = settle_many(PLAYER, DEALER, ante, bet, five_plus_one=side, **options)
    assert nets.dtype == np.int64 and nets.tolist() == expected


def test_a_strategy_decides_each_row(backend):
    best = caribbean.Strategy()
    cards = np.insert(pf.deal_many(4000, 7, 3, dead="As Kd Qs"), [0, 0, 0], [51, 45, 43], axis=1)
    bets = [best.action(row[:5], row[5]) == "bet" for row in cards.tolist()]
    hands = cards[:, :5], cards[:, 5:]
    assert np.array_equal(settle_many(*hands, bet=best), settle_many(*hands, bet=bets))


def test_a_long_batch_has_no_seams():
    cards = np.tile(CARDS, (40, 1))
    hands = cards[:, :5], cards[:, 5:]
    for ante in (1, np.ones(len(cards), np.uint8)):
        assert settle_many(*hands, ante).tolist() == 40 * plain()


@pytest.mark.parametrize(
    "reshape",
    [
        np.ascontiguousarray,
        np.asfortranarray,
        np.ndarray.tolist,
        lambda cards: cards[::-1, ::-1].copy()[::-1, ::-1],
        *(lambda cards, kind=kind: cards.astype(kind) for kind in ("i1", ">i2", "u4", ">u8", "i8")),
    ],
)
def test_any_integer_layout_will_do(reshape):
    assert settle_many(reshape(PLAYER), reshape(DEALER)).tolist() == plain()


def test_one_hand_can_be_broadcast_and_a_batch_can_be_empty():
    dealers = pf.deal_many(70, 5, 1, dead=PLAYER[0])
    nets = settle_many(np.broadcast_to(PLAYER[0], dealers.shape), dealers)
    assert nets.tolist() == [settle(PLAYER[0], dealer) for dealer in dealers]
    assert settle_many([], []).shape == settle_many(PLAYER[:0], DEALER[:0], [], []).shape == (0,)


def test_out_is_filled_even_if_strided():
    out = np.zeros(2 * N, np.int64)[::2]
    assert settle_many(PLAYER, DEALER, out=out) is out and out.tolist() == plain()


@pytest.mark.parametrize("row", [0, 63, 64, N - 1])
@pytest.mark.parametrize(("card", "kind"), [(52, "u1"), (-1, "i1"), (300, "i2"), (None, "u1")])
def test_a_bad_row_is_named_and_nothing_is_written(row, card, kind):
    cards, out = CARDS.astype(kind), np.zeros(N, np.int64)
    cards[row, 9] = cards[row, 0] if card is None else card
    with pytest.raises(pf.CardError, match=f"row {row}: .*{'twice' if card is None else card}"):
        settle_many(cards[:, :5], cards[:, 5:], out=out)
    assert not out.any()


def test_a_cap_keeps_huge_stakes_exact():
    rules = Rules(paytable=Paytable(royal_flush=10**18), max_payout=10**18, max_ante=10**18)
    antes = 10**18 - ROWS
    expected = [settle(c[:5], c[5:], a, True, rules) for c, a in zip(CARDS, antes, strict=True)]
    assert settle_many(PLAYER, DEALER, antes, True, rules).tolist() == expected


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"player_cards": PLAYER * 1.0}, TypeError, "integers"),
        ({"player_cards": CARDS}, pf.CardError, "5 cards, not 10"),
        ({"player_cards": PLAYER[0]}, pf.PokerError, "dimension"),
        ({"dealer_cards": DEALER[1:]}, pf.PokerError, "1,000"),
        ({"ante": ROWS}, pf.RulesError, "row 0: ante"),
        ({"ante": [1, 2]}, pf.PokerError, "shape"),
        ({"ante": np.ones(N)}, TypeError, "integers"),
        ({"bet": "fold"}, TypeError, "bool"),
        ({"bet": ROWS}, TypeError, "bool"),
        ({"bet": [True]}, pf.PokerError, "shape"),
        ({"five_plus_one": ROWS % 2}, pf.RulesError, "no 5"),
        (SIDE_BETS, pf.RulesError, "offer no"),
        ({"out": np.empty(N, np.int32)}, TypeError, "int64"),
        ({"out": np.empty(N - 1, np.int64)}, pf.PokerError, "shape"),
        ({"rules": Rules(paytable=Paytable(flush=10**18)), "ante": 5}, pf.LimitError, "64-bit"),
    ],
)
def test_bad_input_is_refused(changes, error, words):
    with pytest.raises(error, match=words):
        settle_many(**{"player_cards": PLAYER, "dealer_cards": DEALER} | changes)
