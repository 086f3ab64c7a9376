import os
import random
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from math import comb
from multiprocessing import get_context

import pytest

import poker_fast as pf
from poker_fast.cards import RANKS
from poker_fast.odds import _exact, _jobs
from tests.odds.plain import fields, plain_equity, random_job

SCALE = 30 if os.environ.get("POKER_FAST_THOROUGH") else 1
PINEAPPLE = {"game": "pineapple"}
SPOT = {"hands": ["AhKhAs", "JcTc9d"], "board": "9h8h2c", **PINEAPPLE}
TERMS = ["QQ+", "AKs", "A5s-A2s", "KTo+", "77-44", "T9s-65s", "AQ", "J9s+", "72o", "AhKh", "5c4c"]


def every_plan(hands, board="", dead="", game="holdem", discard="flop", high_low=False, throw=""):
    """The result of each way to count the job, with and without its symmetries, in odd chunks."""
    question = _jobs.make_query(hands, board, dead, game, discard, high_low, throw)
    job = _jobs.with_random_listed(question.job)
    for renamings in {1, _exact.core.symmetries(job)}:
        for plan in _exact._plans(job, renamings):
            yield _exact.count(question, plan._replace(cost=2 * _exact._CHUNK_COST), None, None)


def agrees_with_plain(**job):
    expected = plain_equity(**job)
    for result in (pf.equity(**job), *every_plan(**job)):
        assert fields(result) == expected, job


def test_published_holdem_figures():
    assert [round(share, 7) for share in pf.equity(["AhKh", "QsQd"]).equity] == [
        0.4621446,
        0.5378554,
    ]
    result = pf.equity(["Jc5c", "QdTd"])
    assert (result.wins, result.ties) == ((600_384, 1_096_118), (15_802, 15_802))
    assert (result.deals, result.exact, result.stderr, result.seed) == (
        1_712_304,
        True,
        (0, 0),
        None,
    )
    assert result.fractions[0] == Fraction(2 * 600_384 + 15_802, 2 * 1_712_304)


@pytest.mark.parametrize(
    ("choice", "wins"),
    [
        ({"throw": "Kh Tc"}, (716, 187)),
        ({"throw": "Kh 9d"}, (570, 333)),
        ({"throw": "As 9d", "discard": "turn"}, (610, 293)),
        ({"discard": "showdown"}, (575, 328)),
    ],
)
def test_published_pineapple_figures(choice, wins):
    result = pf.equity(**SPOT, **choice)
    assert (result.wins, result.ties, result.deals) == (wins, (0, 0), 903)


@pytest.mark.parametrize("seed", range(4))
def test_equals_plain_enumeration(seed, backend):
    rng = random.Random(f"{seed} {backend}")
    for _ in range(25 * SCALE):
        agrees_with_plain(**random_job(rng))


@pytest.mark.parametrize(
    ("hands", "board", "ranks", "rules"),
    [
        (["AKs,55:0.5", "AA"], "", "AK5", {}),
        (["AK", "random"], "Qc", "AKQ", {}),
        (["A2s", "33", "54s:0.3"], "2c3c4c", "A2345", {"high_low": True}),
        (["AhKh", "random"], "QhJh2h7h7c", RANKS, {}),
        (["AKQs", "JJ*"], "AcKd", "AKQJ", {**PINEAPPLE, "discard": "showdown"}),
        (["AhKh2s", "random"], "4h5h2c", "AK245", PINEAPPLE),
        (["random", "Ah4s"], "8h5h3h", "A3458", {**PINEAPPLE, "high_low": True}),
        (["Ah**", "KsKdQd"], "QhJhTc", "AKQJT", {**PINEAPPLE, "throw": "Ah"}),
        (["AhKhAs", "JcTc9d"], "9h8h2c", RANKS, {**PINEAPPLE, "high_low": True}),
    ],
)
def test_symmetric_and_wide_ranges_equal_plain_enumeration(hands, board, ranks, rules):
    dead = [rank + suit for rank in RANKS if rank not in ranks for suit in "cdhs"]
    agrees_with_plain(hands=hands, board=board, dead=dead, **rules)


@pytest.mark.parametrize("high_low", [False, True])
def test_a_whole_deck_equals_plain_enumeration(high_low):
    board = "" if SCALE > 1 else "4h5h"
    hands = ["7h6h", "Ah2h3c", "9h9s", "KcQc2s", "Ad3d", "5c4c", "Th8s"]
    agrees_with_plain(hands=hands, board=board, discard="showdown", high_low=high_low, **PINEAPPLE)


@pytest.mark.parametrize(("game", "size", "players"), [("holdem", 2, 23), ("pineapple", 3, 15)])
@pytest.mark.parametrize("discard", ["flop", "showdown"])
@pytest.mark.parametrize("high_low", [False, True])
def test_as_many_players_as_the_deck_allows(game, size, players, discard, high_low):
    deck = pf.Deck(seed=players)
    hands = [deck.deal(size) for _ in range(players)]
    agrees_with_plain(hands=hands, game=game, discard=discard, high_low=high_low)
    with pytest.raises(pf.LimitError):
        pf.equity([*hands, "random"], game=game)


def test_equals_ompeval():
    theirs = pytest.importorskip("pokerfast.equity")
    if not theirs.available():
        pytest.skip("no OMPEval for this platform")
    rng = random.Random(1)
    terms = [term for term in TERMS if "-" not in term]  # it has no dashes
    for turn in range(40 * SCALE):
        deck = pf.Deck(seed=turn)
        shown = rng.choice([0, 3, 4, 5])
        board, dead = (pf.format_cards(deck.deal(n), "") for n in (shown, rng.choice([0, 0, 2])))
        hands = [pf.format_cards(deck.deal(2), "") for _ in range(rng.randint(2, 6))]
        if turn % 2:
            del hands[3:]
            for seat in range(2 if shown else 1):
                hands[seat] = ",".join(rng.sample(terms, 3 if shown else 2))
        ours = pf.equity(hands, board, dead).equity
        assert ours == pytest.approx(theirs.equity(hands, board, dead), abs=1e-9), (hands, board)
    for hands, board in (["random", "22+,A2s+,KTo+"], "9h8h2c"), (["AhKh", "random"], ""):
        assert pf.equity(hands, board).equity == pytest.approx(
            theirs.equity(hands, board), abs=1e-9
        )


def test_random_against_random_is_even():
    result = pf.equity(["random", "random"], "9h8h2c")
    assert result.fractions == (Fraction(1, 2),) * 2
    assert result.deals == comb(49, 2) * comb(47, 2) * comb(45, 2)


def test_a_weight_mixes_the_parts_of_a_range():
    parts = [pf.equity([part, "JhTh"], "9h8h2c") for part in ("AA", "AKo")]
    mixed = pf.equity(["AA,AKo:0.25", "JhTh"], "9h8h2c")
    assert mixed.deals == 4 * parts[0].deals + parts[1].deals
    assert mixed.wins[0] == 4 * parts[0].wins[0] + parts[1].wins[0]


def test_counts_pass_64_bits():
    hands = [
        f"{a}:0.9999,{b}:0.0001"
        for a, b in (("AsAh", "2c7d"), ("KsKh", "2d7c"), ("QsQh", "3c8d"), ("JsJh", "3d8c"))
    ]
    result = pf.equity(hands)
    assert result.deals == 10_000**4 * comb(44, 5) > 2**64
    assert sum(result.fractions) == 1
    with pytest.raises(pf.LimitError, match=r"fine weights.*samples="):
        pf.equity([*hands, "TsTh:0.9999,4c9d:0.0001"])


def test_the_discard_sees_no_later_card_and_no_other_hand():
    thrown = pf.equity(**SPOT).discards[0]
    for board, other in (
        ("9h8h2c 3h4h", "JcTc9d"),
        ("9h8h2c AdAc", "QhJh7h"),
        ("9h8h2c Kd", "random"),
    ):
        assert pf.equity(["AhKhAs", other], board, game="pineapple").discards[0] == thrown
    assert pf.equity(["AhKhAs", "JcTc9d"], game="pineapple").discards == (None, None)


def test_a_discard_is_a_dead_card():
    as_holdem = pf.equity(["AhAs", "Jc9d"], "9h8h2c", dead="Kh Tc")
    assert fields(pf.equity(**SPOT, throw="Tc Kh")) == fields(as_holdem)


@pytest.mark.parametrize(
    "job", [{"hands": ["random"] * 6}, {"hands": ["random"] * 2, "game": "pineapple"}]
)
def test_a_large_job_is_refused_at_once_with_its_size(job):
    start = time.process_time()
    with pytest.raises(pf.LimitError, match=r"up to \d[\d,.e+]+ deals.*samples="):
        pf.equity(**job)
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    "fault",
    [
        {"board": b"\x34"},
        {"board": b"\x32"},
        {"dead": 1 << 13},
        {"cards": (2, 3)},
        {"discard": 3},
        {"ranges": (b"\xff" * 4,) * 2},
        {"ranges": (b"", b"")},
    ],
)
def test_the_core_refuses_an_unsound_job(fault):
    job = _jobs.make_query(["AhKh", "QQ+"], "", "", "holdem", "flop", False, "").job._replace(
        **fault
    )
    with pytest.raises(TypeError, match="unsound"):
        _exact.core.count_lineups(job, 1, -1, (0, 1))
    with pytest.raises(TypeError, match="unsound"):
        _exact.core.count_sweep(job, 1, (0, 1))


def test_executors_change_no_digit(monkeypatch):
    monkeypatch.setattr(_exact, "_CHUNK_COST", 100_000)
    job = {"hands": ["QQ+,AKs", "JJ-99:0.5,AQs"], "high_low": True}
    seen = []
    alone = pf.equity(**job, progress=lambda *report: seen.append(report))
    assert len(seen) > 3
    assert seen == [(done + 1, len(seen)) for done in range(len(seen))]
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(1, get_context("spawn")) as process:
        assert pf.equity(**job, executor=threads) == pf.equity(**job, executor=process) == alone
