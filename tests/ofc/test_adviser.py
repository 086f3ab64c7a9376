"""The adviser's budgets, seeds, executors and refusals, and its command."""

import io
import json
import pickle
import random
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from itertools import count
from multiprocessing import get_context

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast._binding import core
from poker_fast._binding import ofc_advise as binding
from poker_fast.ofc.adviser_position import Position
from poker_fast.ofc.adviser_worth import SelfPlay, worth_from
from tests.ofc import model
from tests.ofc.positions import played_to, unseen, view_at

SECOND_STREET = ofc.View(boards=["Qs / 9c9d / AcKc", "Ah / 5s5d6s / JhJd2h"], cards="Qh4c7d")


def test_every_legal_move_is_listed_once_best_first():
    rng = random.Random(1)
    for seed in range(25):
        players = rng.choice([2, 3])
        seat, placed = rng.randrange(players), (0, 5, 7, 9, 11)[seed % 5]
        fantasyland = [14 * (other != seat and rng.random() < 0.3) for other in range(players)]
        view = view_at(seed, seat, placed, model.random_rules(rng), fantasyland)
        moves = ofc.advise(view, rng.choice([1, 13, 100]), seed=seed)
        assert len(moves) == len(view.legal_actions())
        assert {move.action for move in moves} == set(view.legal_actions())
        assert [move.ev for move in moves] == sorted((move.ev for move in moves), reverse=True)
        for move in moves:
            assert 0 <= move.foul <= 1 and 0 <= move.fantasyland <= 1 - move.foul + 1e-12
            assert (move.stderr == 0) == move.exact
            if view.must_foul(move.action):
                assert move.foul == 1


def test_a_deck_with_no_card_to_spare_is_played_out():
    for placed, needed in (0, 29), (5, 21), (9, 9), (11, 3):
        view = view_at(1, 0, placed)
        dead = [*view.discards, *unseen(view)[needed:]]
        assert ofc.advise(ofc.View(boards=view.boards, cards=view.cards, dead=dead), 12, seed=1)


@pytest.mark.parametrize("other", ["//", "Ah / 5s5d / JhJd", "AhAd2s / 5s5d6s6d2c / JhJdJc8h8d"])
def test_an_opponent_may_be_on_any_street(other):
    view = ofc.View(boards=["QsQd / 9c9d3h3d / AcKc7cTc3c", other], cards="4h5h9h")
    best = ofc.advise(view, 120, seed=1)[0]
    assert (best.foul, best.fantasyland) == (0, 1)
    assert "9h" not in str(best.action).split("/")[1]  # a full house would beat the flush
    held = ofc.View(boards=["//", other], cards="KsKhKd3c4c5c7c9cQsQhQdTsTd4d", fantasyland=(14, 0))
    assert ofc.advise(held, 24, seed=1)[0].foul == 0


def test_a_seed_gives_one_answer_on_every_backend_and_platform(backend):
    views = [view_at(3, 1, 0), SECOND_STREET, view_at(3, 0, 7, fantasyland=(0, 14, 0))]
    advice = [ofc.advise(view, 120, seed=9) for view in views]
    core.select_backend("portable")
    assert advice == [ofc.advise(view, 120, seed=9) for view in views]
    # Recorded on x86-64, to hold other platforms to it. New weights or sampling change these.
    assert [(str(moves[1].action), moves[1].ev, moves[1].stderr) for moves in advice] == [
        ("- / 7h / 6s6h3d3c", 3.764669602, 0.9736806213037317),
        ("Qh / 4c / -", 3.447518016, 1.4627428723597686),
        ("- / 2s / 5h", -16.436459636, 2.7080129967105715),
    ]


@pytest.mark.parametrize("rules", [ofc.Rules(), ofc.Rules(middle="deuce"), ofc.Rules(jokers=2)])
def test_a_moves_samples_do_not_depend_on_the_moves_beside_it(rules, backend):
    """Moves that have a row in common share the network's work on it."""
    for seed, placed in (1, 0), (2, 5), (3, 7):
        hand = played_to(seed, 1, placed, rules, deck=pf.Deck(seed, jokers=rules.jokers))
        position = Position(hand.view(1))
        table = position.objective, position.packed
        first, *others = [masks for masks, _ in binding.options(*table)][::3][:12]
        together = binding.sample(*table, [first, *others], seed, range(1))
        apart = [binding.sample(*table, [first, other], seed, range(1))[1] for other in others]
        assert together[1:] == apart


def test_executors_give_the_same_answer():
    alone = ofc.advise(SECOND_STREET, 3000, seed=2)
    assert alone != ofc.advise(SECOND_STREET, 3000, seed=3)
    assert pickle.loads(pickle.dumps(alone)) == alone
    for pool in ThreadPoolExecutor(3), ProcessPoolExecutor(2, get_context("spawn")):
        with pool:
            assert ofc.advise(SECOND_STREET, 3000, seed=2, executor=pool) == alone


def test_without_a_seed_each_call_draws_afresh():
    assert ofc.advise(SECOND_STREET, 24) != ofc.advise(SECOND_STREET, 24)


def test_more_samples_give_a_smaller_error():
    few, many = (ofc.advise(SECOND_STREET, samples, seed=1)[0] for samples in (240, 3840))
    assert (few.samples, many.samples) == (240, 3840)
    assert 2.5 < few.stderr / many.stderr < 6


@pytest.mark.parametrize("threads", [0, 2])
def test_seconds_end_the_work(threads):
    with ThreadPoolExecutor(2) as pool:
        began = time.monotonic()
        moves = ofc.advise(SECOND_STREET, seconds=0.2, executor=pool if threads else None)
        assert 0.15 < time.monotonic() - began < 10  # some clocks tick coarsely
    assert len(moves) == 27 and all(move.samples for move in moves)
    assert len(ofc.advise(SECOND_STREET, seconds=1e-9)) == 27
    assert ofc.advise(SECOND_STREET, 24, seconds=3600)[0].samples == 24


def test_progress_rises_to_the_end():
    calls = []
    ofc.advise(SECOND_STREET, 600, progress=lambda done, total: calls.append(done / total))
    assert calls == sorted(calls) and len(calls) > 3 and calls[-1] == 1


def test_the_worth_of_fantasyland_steers_the_choice():
    view = ofc.View(boards=["Qs / 4c7d8h / TcTd9s", "Jc / 3c3d / 6s6h7s7h"], cards="Qh2c5d")
    timid, bold = (ofc.advise(view, 600, seed=1, fantasyland_value=w)[0] for w in (0, 200))
    assert pf.Card("Qh") in bold.action.top and pf.Card("Qh") not in timid.action.top
    assert bold.fantasyland > timid.fantasyland and bold.foul > timid.foul
    for same in (Fraction(200), np.float32(200), [200], np.full(4, 200)):
        assert ofc.advise(view, 600, seed=1, fantasyland_value=same)[0] == bold


def test_the_default_worth_follows_the_rules():
    def worth(**rules):
        return ofc.fantasyland_values(ofc.Rules(**rules))

    assert worth() == ofc.fantasyland_values() == worth()[:1] * 4
    assert worth(fantasyland=False) == (0, 0, 0, 0)
    rising = worth(progressive=True)
    assert rising[0] < rising[1] < rising[2] < rising[3]
    assert worth(progressive=True, repeat="never")[3] < worth(progressive=True, repeat="classic")[3]
    assert rising[3] < worth(progressive=True, repeat_same_cards=True)[3]


def test_the_worth_is_what_a_chain_of_hands_gains():
    """By the expected points of a long match, in which the two players' trips are independent."""
    points, repeat, entry = 12, 0.2, 0.3
    one = np.array([[1 - entry, entry], [1 - repeat, repeat]])
    chain, pay = np.kron(one, one), np.array([0, -points, points, 0])
    gained = sum(np.linalg.matrix_power(chain, hands) @ pay for hands in range(100))
    worth = worth_from(SelfPlay((points,), (repeat,), (entry,)), ofc.Rules())
    assert worth[0] == pytest.approx(gained[2], abs=0.05)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        *[("samples", n, pf.PokerError) for n in (0, -1, 10**9 + 1, 10**5000, "many")],
        *[("samples", n, TypeError) for n in (None, 1.5, True)],
        *[("seconds", n, pf.PokerError) for n in (0, -1, float("nan"), float("inf"), 10**400)],
        ("seconds", "1", TypeError),
        ("seed", -1, pf.PokerError),
        *[
            ("fantasyland_value", n, pf.PokerError)
            for n in (-1, float("nan"), 1e9, [], [1, 2], count())
        ],
        *[("fantasyland_value", n, TypeError) for n in ("9", True, [[1]], {14: 9}, 1j)],
        ("executor", 4, TypeError),
        ("progress", True, TypeError),
    ],
    ids=lambda value: type(value).__name__,
)
def test_bad_arguments_are_refused_by_name(name, value, error):
    with pytest.raises(error, match=name):
        ofc.advise(SECOND_STREET, **{name: value})


@pytest.mark.parametrize("ask", [ofc.advise, ofc.auto_action, ofc.quick_action])
def test_only_the_seat_to_act_is_advised(ask):
    hand = played_to(1, 0, 5, fantasyland=(0, 14))
    with pytest.raises(pf.IllegalActionError, match="seat 0 is to act"):
        ask(hand.view(1))
    with pytest.raises(TypeError, match="view"):
        ask(hand)


def test_the_core_refuses_what_the_checks_would_have():
    position = Position(SECOND_STREET)
    boards, cards = [board.masks for board in SECOND_STREET.boards], 0b111 << 8
    for bad in (
        binding.pack_position(boards[:1], cards, 0, [0]),
        binding.pack_position(boards, 0b111 << 13, 0, [0, 0]),
        binding.pack_position([boards[0]] * 2, cards, 0, [0, 0]),
        binding.pack_position(boards, cards, 0, [0, 14]),
        b"",
    ):
        with pytest.raises(TypeError):
            binding.options(position.objective, bad)
    with pytest.raises(TypeError):
        binding.sample(position.objective, position.packed, [(1, 2, 4)], 1, range(1))


POSITION = ["Qh4c7d", "--board", "Qs / 9c9d / AcKc", "--opponent", "Ah / 5s5d6s / JhJd2h"]


def test_the_command_gives_the_librarys_advice(cli):
    flags = ["--dead", "2s", "--dead", "Qd", "--samples", "240", "--seed", 4, "--workers", 2]
    run = cli("ofc", "advise", *POSITION, *flags, "--fantasyland-value", 5, "--json")
    view = ofc.View(boards=SECOND_STREET.boards, cards="Qh4c7d", dead="2sQd")
    expected = ofc.advise(view, 240, seed=4, fantasyland_value=5)
    report = json.loads(run.out)
    assert [(m["action"], m["ev"], m["foul"]) for m in report["moves"]] == [
        (str(move.action), move.ev, move.foul) for move in expected
    ]
    lines = cli("ofc", "advise", *POSITION, *flags, "--fantasyland-value", 5).out.splitlines()
    assert lines[1].startswith(str(expected[0].action)) and f"{expected[0].ev:+.2f}" in lines[1]
    assert "22 more" in lines[6]


def test_the_command_reads_every_kind_of_table(cli, monkeypatch):
    def moves(*args):
        run = cli("ofc", "advise", *args, "--samples", 12, "--seed", 1, "--json")
        return json.loads(run.out)["moves"]

    opening = moves("Qs", "9c", "9d", "Ac", "Kc")
    assert len(opening) == 232
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfqs, 9c 9d\r\nAc Kc"))
    )
    assert moves("-") == opening
    assert len(moves(*POSITION, "--opponent", "Fantasyland:17", "--progressive", "--best", 3)) == 3
    held = "AsAdAhKsKd2c3c4c5c7c9h9dTsJs"
    best = moves(held, "--opponent", "2d2h3d / 4d4h5d6h7h / 8s8c8dQsQh")[0]
    assert best["samples"] == 0 and len(best["discards"]) == 1


@pytest.mark.parametrize(
    ("args", "word"),
    [
        (["Qh4c7d"], "--board"),
        (["Qh4c7d2c"], "not 4"),
        ([*POSITION, "--dead", "Qs"], "Qs is given twice"),
        ([*POSITION, "--opponent", "Xx //"], "--opponent"),
        ([*POSITION, "--opponent", "//", "--opponent", "//"], "twice"),
        ([*POSITION, "--opponent", "fl:16"], "progressive"),
        ([*POSITION, "--opponent", "fl:0"], "fl:0"),
        ([*POSITION, "--samples", "lots"], "--samples"),
        ([*POSITION, "--seconds", "nan"], "seconds"),
        ([*POSITION, "--fantasyland-value", "a"], "--fantasyland-value"),
        ([*POSITION, "--best", "-1"], "--best"),
    ],
)
def test_the_command_refuses_a_bad_position(cli, args, word):
    assert cli("ofc", "advise", *args).refused(word)
