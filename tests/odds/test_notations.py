"""Ranges as other tools write them."""

import zlib
from itertools import combinations

import numpy as np
import pytest

import poker_fast as pf
from poker_fast._binding.discard import policy_discard
from poker_fast.odds import RangeError, _hand_order, parse_range
from tests.odds.test_ranges import THREE, A, K, Q, named, where

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("plain", "others"),
    [
        (
            "AA,AKs:0.5",
            ["AA,[50]AKs[/50]", "AA,[50%]AKs[/50%]", "AA [50.0] AKs [/50]", "AA,AKs@50"],
        ),
        ("AKs:0.375,75:0.375,AA", ["[37.5]AKs,75[/37.5],AA", "[37,5]AKs 75[/37,5]AA"]),
        ("AhKh:0.75,QQ:0.1", ["[75]Ah Kh[/75],[10]QQ[/10]", "75:AhKh 10:QQ"]),
        ("AA,AKs,AQs:0.75", ["100: AA, AKs, 75: AQs", "AA,AKs,75:AQs", "100: AA AKs\n75: AQs"]),
        ("AA,22:0.75,33:0.75", ["100: AA, 75: 22, 33", "AA, 75: 33-22"]),
        ("AKs", ["AxKx", "AyKy", "kwaw"]),
        ("AKo", ["AxKy"]),
        ("AA", ["AxAy"]),
        ("Axs", ["Ax*x"]),
        ("ATs+", ["AxTx+", "AxKx-Ax10x"]),
        ("random", ["*", "100%", "0%-100%", "40%,40%-100%"]),
        ("TT-KK", ["TT+!AA", "TT+ ! AA", "(TT, JJ, QQ+)!AA", "['TT+!AA']"]),
        ("TT,QQ", ["TT+!AA!KK!JJ", "TT+!(KK+,JJ)"]),
        ("AA,KK:0.5", ["AA,KK+!AA:0.5", "AA,[50]KK+!AA[/50]"]),
        ("AKs-87s", ["AK-87s", "87-AKs"]),
        ("9h8h,8h7h,7h6h", ["9h8h-7h6h", "6h7h - 9h8h", "9♥8♥–7♥6♥"]),
        ("AhTh,AhJh,AhQh,AhKh", ["AhTh+", "10hAh+", "AhKh-AhTh"]),
        ("AsQs:0.5,AsKs:0.5", ["AsQs+:0.5", "[50]AsQs+[/50]"]),
        ("AhQd,AhKd,KcKs,AcAs", ["AhQd+,KsKc+", "QdAh-AhKd,KcKs-AsAc"]),
        ("AA", ["0.5%", ".5 %"]),
        ("KK,QQ", ["0.5%-1.4%", "0.5-1.4%", "1.4% - 0.5%", "1.4%!AA"]),
        ("AKs,QQ+", ["[AK]s,(QQ)+"]),
    ],
)
def test_spellings(plain, others):
    for other in others:
        assert parse_range(other) == parse_range(plain), other


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("*", lambda r, s: True),
        ("AxKxQx", lambda r, s: r == (A, K, Q) and len(set(s)) == 1),
        ("AxKyQz", lambda r, s: r == (A, K, Q) and len(set(s)) == 3),
        ("AxKyQx", lambda r, s: r == (A, K, Q) and s[0] == s[2] != s[1]),
        ("AKxQx", lambda r, s: r == (A, K, Q) and s[1] == s[2]),
        ("*x*x*y", lambda r, s: len(set(s)) == 2),
        ("AhQh+*!AhKh!AhQh,AAA", lambda r, s: r == (A, A, A)),
        ("AA*!AAA", lambda r, s: r.count(A) == 2),
        ("A**!AA!KK", lambda r, s: r.count(A) == 1 and r.count(K) < 2),
    ],
)
def test_three_card_terms(text, rule):
    assert named(text, "pineapple") == where(THREE, rule)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[AK]Q", r"'\[AK\]Q' has ranks in brackets"),
        ("AA*,A[KQ]", r"'A\[KQ\]' has ranks in brackets"),
        ("(AK)*", r"'\(AK\)\*' has ranks in brackets"),
        ("AA,[Z♠]Q", r"'\[Z♠\]Q' is not a hand"),
        ("A5s – K2s", "ends of 'A5s – K2s'"),
        ("[50]AKs", r"'\[50\]AKs' is not a hand"),
        ("[50]AKs[/60]", r"not closed by \[/50\]"),
        ("AKs[/50]", "not opened"),
        ("[150]AKs[/150]", "0 to 100"),
        ("[50]AKs:0.5[/50]", "two weights"),
        ("50: AA, 75:0.5", "two weights"),
        ({"50: AA": 1}, "two weights"),
        ("AA,98:75", "from 0 to 1"),
        ("7:22%", "'7' is not a hand"),
        ("AKs:0,5", "comma in '0,5'"),
        ("101%", "the most is 100%"),
        ("0.001%", "too narrow"),
        ("TT+,!AA", "both sides"),
        ("AA!AA", "empty"),
        ("AA!AAK", "three cards"),
        ("(TT+!AA,AK)!KK", "brackets beside"),
        ("AxKh", "not a hand"),
        ("9h8h-7d6d", "must have the same suits"),
        ("9h8h-7h5h", "share their top card"),
    ],
)
def test_errors_quote_the_text_as_typed(text, cause):
    with pytest.raises(RangeError, match=cause):
        parse_range(text, "pineapple")


def test_the_usual_range_reads_the_same_with_spaces():
    terms = ["22+", "A2s+", "KTo+", "T9s", "75", "AKo"]
    for chosen in combinations(terms, 3):
        assert parse_range(",".join(chosen)) == parse_range(" , ".join(chosen))


@pytest.mark.parametrize("text", ["***!" * 100 + "AAA", "99%," * 100, "*x*y*z," * 100])
def test_every_form_counts_towards_the_limit(text):
    with pytest.raises(pf.LimitError, match="repeats"):
        parse_range(text, "pineapple")


def test_the_order_has_each_class_once():
    assert len(_hand_order.HOLDEM.split()) == 169 and len(_hand_order.PINEAPPLE.split()) == 1755
    assert named("100%", "pineapple") == set(THREE)


def test_the_order_never_changes():
    words = " ".join((_hand_order.HOLDEM + _hand_order.PINEAPPLE).split())
    assert zlib.crc32(words.encode()) == 3561879491


@pytest.mark.parametrize(("game", "total"), [("holdem", 1326), ("pineapple", 22100)])
def test_a_percentage_is_met_to_half_a_class(game, total):
    assert abs(len(named("15%", game)) - 0.15 * total) <= {"holdem": 6, "pineapple": 12}[game]
    assert named("5%-15%", game) == named("15%", game) - named("5%", game)


def dealt_equity(hand, deals=40_000):
    """Against a random hand, by dealing with NumPy. In Pineapple both follow the policy."""
    deck = np.tile(np.array([c for c in range(52) if c not in hand], np.uint8), (deals, 1))
    cards = np.random.default_rng(1).permuted(deck, axis=1)
    boards, values = cards[:, :5], []
    for holes in (np.tile(np.array(hand, np.uint8), (deals, 1)), cards[:, 5 : 5 + len(hand)]):
        if len(hand) == 3:
            thrown = list(map(policy_discard, holes.tolist(), boards[:, :3].tolist()))
            holes = holes[holes != np.array(thrown)[:, None]].reshape(deals, 2)
        values.append(pf.evaluate_many(np.hstack([holes, boards])).astype(int))
    return (np.sign(values[0] - values[1]).mean() + 1) / 2


@pytest.mark.parametrize(
    ("table", "places"),
    [
        (_hand_order.HOLDEM, (0, 2, 9, 40, 90, 140, 168)),
        (_hand_order.PINEAPPLE, (0, 300, 900, 1754)),
    ],
    ids=["holdem", "pineapple"],
)
def test_the_order_agrees_with_an_independent_count(table, places):
    hands = [pf.parse_cards(table.split()[place]) for place in places]
    equities = [dealt_equity(hand) for hand in hands]
    assert all(better > worse + 0.01 for better, worse in combinations(equities, 2))
