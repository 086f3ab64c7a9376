import itertools
from itertools import combinations, cycle
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import poker_fast as pf
from poker_fast._binding.equity import read_plain_range
from poker_fast.odds import RangeError, parse_range, ranges

TWO, THREE = (list(combinations(range(51, -1, -1), size)) for size in (2, 3))
A, K, Q, J, T = 12, 11, 10, 9, 8
HEARTS = 2


def named(text, game="holdem"):
    return set(parse_range(text, game))


def where(hands, rule):
    """The hands whose ranks (highest first) and suits pass the rule."""
    return {h for h in hands if rule(tuple(c >> 2 for c in h), tuple(c & 3 for c in h))}


@pytest.mark.parametrize(
    ("text", "count", "rule"),
    [
        ("QQ", 6, lambda r, s: r == (Q, Q)),
        ("QQ+", 18, lambda r, s: r[0] == r[1] >= Q),
        ("99-66", 24, lambda r, s: r[0] == r[1] and 4 <= r[0] <= 7),
        ("AK", 16, lambda r, s: r == (A, K)),
        ("AKs", 4, lambda r, s: r == (A, K) and s[0] == s[1]),
        ("AKo", 12, lambda r, s: r == (A, K) and s[0] != s[1]),
        ("A5s-A2s", 16, lambda r, s: r[0] == A and r[1] <= 3 and s[0] == s[1]),
        ("KTo+", 36, lambda r, s: r[0] == K and T <= r[1] < K and s[0] != s[1]),
        ("A2+", 192, lambda r, s: r[0] == A != r[1]),
        ("T8s+", 8, lambda r, s: r[0] == T and 6 <= r[1] < T and s[0] == s[1]),
        ("J9s-64s", 24, lambda r, s: r[0] - r[1] == 2 and 4 <= r[0] <= J and s[0] == s[1]),
        ("AhKh", 1, lambda r, s: r == (A, K) and s == (HEARTS, HEARTS)),
        ("Axs", 48, lambda r, s: r[0] == A and s[0] == s[1]),
        ("Ax", 198, lambda r, s: A in r),
        ("Ah*", 51, lambda r, s: (r[0], s[0]) == (A, HEARTS) or (r[1], s[1]) == (A, HEARTS)),
        ("*h*h", 78, lambda r, s: s == (HEARTS, HEARTS)),
        ("random", 1326, lambda r, s: True),
        ("random,AA:0", 1320, lambda r, s: r != (A, A)),
    ],
)
def test_two_card_terms(text, count, rule):
    assert named(text) == where(TWO, rule)
    assert len(named(text)) == count


def has_two(ranks, suits, rule):
    return any(rule(ranks[i], ranks[j], suits[i] == suits[j]) for i, j in ((0, 1), (0, 2), (1, 2)))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("random", lambda r, s: True),
        ("AKQ", lambda r, s: r == (A, K, Q)),
        ("KAA", lambda r, s: r == (A, A, K)),
        ("AKQs", lambda r, s: r == (A, K, Q) and len(set(s)) == 1),
        ("AKQo", lambda r, s: r == (A, K, Q) and len(set(s)) == 3),
        ("AKsQ", lambda r, s: r == (A, K, Q) and s[0] == s[1]),
        ("AA*", lambda r, s: r.count(A) >= 2),
        ("Axx", lambda r, s: A in r),
        ("***s", lambda r, s: len(set(s)) == 1),
        ("*h*h*", lambda r, s: s.count(HEARTS) >= 2),
        ("AhKh*", lambda r, s: {(A, HEARTS), (K, HEARTS)} <= set(zip(r, s, strict=True))),
        ("QQ+*", lambda r, s: has_two(r, s, lambda a, b, _: a == b >= Q)),
        ("AKs*", lambda r, s: has_two(r, s, lambda a, b, same: (a, b) == (A, K) and same)),
        ("A5s-A2sx", lambda r, s: has_two(r, s, lambda a, b, same: a == A and b <= 3 and same)),
    ],
)
def test_three_card_terms(text, rule):
    assert named(text, "pineapple") == where(THREE, rule)


@pytest.mark.parametrize(
    ("plain", "others"),
    [
        ("AhKh", ["kh ah", "AH, KH", "[Ah Kh]", "A♥ K♥", "Ah-Kh", [50, 46], ("Ah", "Kh")]),
        ("AhKh", [np.array([50, 46], np.uint8), b"\x32\x2e", "Ah Kh:1", {(50, 46): 1}]),
        (
            "QQ+,AKs",
            ["qq+ aks", "QQ+ ; KAs,", "\ufeffQQ+\r\nAKs\r\n", '"AA,KK,QQ,AKs"', "QQ+\tAKS"],
        ),
        ("A5s-A2s", ["A2s-A5s", "A5s - A2s", "A5s–A2s"]),
        ("TT+,ATs", ["1010+,A10s", "AA-TT,ATs"]),
        ("AsKs,AsQs", ["As Ks, As Qs", "AsKs AsQs", "A♠K♠ A♠Q♠", "[As Ks], [As Qs]"]),
        ("AKo:0.5,AA", ["AKo:.5 AA", "AKo: 50%, AA:1.0", "AKo:5e-1,AA", {"AKo": 0.5, "AA": 1}]),
        ("random", ["Random", "any", "xx", "**"]),
    ],
)
def test_spellings(plain, others):
    for other in others:
        assert parse_range(other) == parse_range(plain), other


def test_weights():
    weights = parse_range("AK:0.25,AKs,AhKh:0,QQ:0.33333,JJ:0.000001")
    assert sorted(weights.values()) == [0.0001] * 6 + [0.25] * 12 + [0.3333] * 6 + [1.0] * 3
    assert parse_range(weights) == weights
    assert pf.equity([weights, "T9s"], "2c3d4h") == pf.equity(
        ["AKo:0.25,AcKc,AdKd,AsKs,QQ:0.3333,JJ:0.0001", "T9s"], "2c3d4h"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("AA:0", "empty"),
        ("A", "not a hand"),
        ("Ah", "not a hand"),
        ("AhKhQhJh", "not a hand"),
        ("AA,ZZ", "'ZZ' is not a hand"),
        ("AAs", "no hand"),
        ("A5s-K2s", "ends of"),
        ("AA-A2", "ends of"),
        ("A5s-A2o", "both be suited"),
        ("Ax+", "wild card"),
        ("AA:2", "from 0 to 1"),
        ("AA:nan", "from 0 to 1"),
        ("AA:-1", "from 0 to 1"),
        ("AA:", "from 0 to 1"),
        ("AA:1e999", "from 0 to 1"),
        ("AKQ", "pineapple"),
        ("AA:0,AKQ", "pineapple"),
        ({"AA": float("nan")}, "from 0 to 1"),
        ({"AA": 10**400}, "from 0 to 1"),
        ({"AA:0.5": 1}, "two weights"),
    ],
)
def test_bad_ranges_name_their_cause(text, cause):
    with pytest.raises(RangeError, match=cause):
        parse_range(text)


@given(st.text("AKT952shoxc*+-:.,% 01", max_size=12), st.sampled_from(["holdem", "pineapple"]))
def test_any_text_is_a_range_or_a_poker_error(text, game):
    try:
        weights = parse_range(text, game)
    except pf.PokerError:
        return
    assert all(0 < weight <= 1 and len(set(h)) == len(h) for h, weight in weights.items())


GOOD = ["AhKh", "QsQd"]
THREES = {"hands": ["AhKhAs", "JcTc9d"], "game": "pineapple"}


@pytest.mark.parametrize(
    ("job", "error", "cause"),
    [
        ({"hands": "AhKh"}, TypeError, "list"),
        ({"hands": set(GOOD)}, TypeError, "no order"),
        ({"hands": ["AhKh", None]}, TypeError, "None"),
        ({"hands": ["AhKh", {"AA": "1"}]}, TypeError, "number"),
        ({"hands": ["AhKh"]}, pf.PokerError, "at least 2"),
        ({"hands": itertools.repeat("random")}, pf.LimitError, "23"),
        ({"hands": ["AhKh", itertools.count()]}, pf.CardError, "52"),
        ({"hands": ["AhKh", [1]]}, pf.CardError, "2 to 3 cards"),
        ({"hands": ["AhKh", "AhQd"]}, pf.DuplicateCardError, "Ah"),
        ({"hands": ["AhAh", "QsQd"]}, pf.DuplicateCardError, "Ah"),
        ({"hands": ["AhKh", "AA," * 200_000]}, pf.LimitError, "characters"),
        ({"hands": ["AhKh", "xx," * 1000]}, pf.LimitError, "repeats"),
        ({"board": "Qs2c3c"}, pf.DuplicateCardError, "Qs"),
        ({"board": "2c3c4c", "dead": "2c"}, pf.DuplicateCardError, "2c"),
        ({"board": "2c3c4c5c6c7c"}, pf.CardError, "0 to 5"),
        ({"hands": ["random"] * 2, "dead": range(44)}, pf.LimitError, "53 cards"),
        ({"game": "omaha"}, pf.RulesError, "omaha"),
        ({"discard": "river"}, pf.RulesError, "river"),
        ({"high_low": "no"}, TypeError, "bool"),
        ({"throw": "Ah"}, pf.RulesError, "hold'em"),
        ({**THREES, "throw": "Ah", "discard": "showdown"}, pf.RulesError, "showdown"),
        ({**THREES, "throw": "2c"}, pf.CardError, "no player"),
        ({**THREES, "throw": "Ah Kh"}, pf.CardError, "only one card"),
        ({**THREES, "throw": "Kh", "board": "Kh2c3c"}, pf.DuplicateCardError, "Kh"),
        ({**THREES, "hands": ["AhKh2c", "QsQd2c"], "board": "Ad9c8c"}, pf.DuplicateCardError, "2c"),
        ({**THREES, "hands": ["AA,AKQ", "random"]}, RangeError, "mixes"),
        ({"samples": 0}, pf.PokerError, "samples"),
        ({"samples": 10**13}, pf.PokerError, "samples"),
        ({"samples": True}, TypeError, "samples"),
        ({"samples": 1.5}, TypeError, "samples"),
        ({"samples": "many"}, TypeError, "samples"),
        ({"seed": -1}, pf.PokerError, "seed"),
        ({"target_error": 0}, pf.PokerError, "target_error"),
        ({"target_error": float("nan")}, pf.PokerError, "target_error"),
        ({"target_error": "0.1"}, TypeError, "target_error"),
        ({"progress": 3}, TypeError, "progress"),
        ({"executor": 4}, TypeError, "executor"),
    ],
)
def test_bad_questions_name_their_cause(job, error, cause):
    with pytest.raises(error, match=cause):
        pf.equity(**{"hands": GOOD, **job})


def test_the_short_cuts_read_what_the_whole_grammar_reads():
    rng = Random(1)

    def shape():
        return "".join(rng.choices("AKQT932", k=2)) + rng.choice(["", "", "s", "o"])

    def term():
        hand = "".join([rng.choice("AK2") + rng.choice("cdhs") for _ in range(2)])
        start = shape()
        run = f"{start}-{rng.choice([start[0], 'K', '3'])}{rng.choice('KQ32')}{start[2:]}"
        return rng.choice([start, start + "+", run, run, f"{start}-{shape()}", hand, hand + "+"])

    def outcome(read, text, size):
        try:
            return read(text, size)
        except pf.PokerError as error:
            return type(error), str(error)

    whole_deck = "22+," + ",".join([f"{rank}2+" for rank in "AKQJT987654"]) + ",32"
    texts = [whole_deck, "", "AA,", ",AA", "AA,,KK", "AA, ", "AA\0", "AA,K", "AhKh,KhAh", "A♥K♥"]
    texts += [rng.choice([",", ", "]).join([term() for _ in range(n % 3 + 1)]) for n in range(900)]
    assert sum(map(bool, map(read_plain_range, texts))) > 100
    for size, text in zip(cycle([2, 2, 3]), texts):
        assert outcome(ranges.read_range, text, size) == outcome(ranges._read, text, size), text
