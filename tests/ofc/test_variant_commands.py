"""Deuce to seven and jokers on the command line."""

import hashlib
import hmac
import json
import os
import random
import secrets

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import fair, histories, ofc
from poker_fast.cli import shuffle_tests

QUEENS = "X1 Qs 2d / 9c 9d 3h 3s 4s / Ac Kc Jc 7c 5c"
DEUCES = "X2 As 2h / Kh Kd 9h 4d 3d / 8c 8d 8h 5d 6d"
BEST_LOW = "Ks Kh 2d / 7c 5d 4h 3s 2c / 9c 9d 9h 8s Jd"
WHEEL = "Qs Qh 3d / Ac 5h 4s 3c 2h / Tc Td Th 6s 6d"
NO_LOW = "As Ah Ad Ac Ks Kh Kd Qs Qh Js Jh 2c 3d 4h"


def data(run):
    assert run.status == 0, run.err
    return json.loads(run.out)


@pytest.mark.parametrize("way", ["flag", "set", "file"])
def test_score_takes_either_variant_in_every_spelling(cli, tmp_path, way):
    def options(name, value):
        (file := tmp_path / "rules.toml").write_text(f"{name} = {json.dumps(value)}")
        ways = {"flag": (f"--{name}", value), "set": ("--set", f"{name}={value}")}
        return ways.get(way, ("--rules", file))

    run = cli("ofc", "score", QUEENS, DEUCES, *options("jokers", 2))
    assert "Seat 0: royalties 11, Fantasyland" in run.out and "Seat 1: royalties 0" in run.out
    assert "X1=Q" in run.out and "X2=2" in run.out
    sheet = data(cli("ofc", "score", BEST_LOW, WHEEL, *options("middle", "deuce"), "--json"))
    assert sheet["points"] == [22, -22]  # a scoop, kings and the best low
    assert [board["fantasyland"] for board in sheet["boards"]] == [15, 0]


def test_a_middle_royalty_is_still_set_by_name(cli):
    flushes = "2d 3d 4h / 9h 8h 6h 3h 2h / Ac Kc Jc 7c 5c", "2s 3s 4s / 5s 5d 7s 8s 9d / AsAdKsQdJs"
    run = cli("ofc", "score", *flushes, "--middle", "high", "--set", "middle.flush=9")
    assert "Seat 0: royalties 13" in run.out


def test_solve_says_what_jokers_stand_for(cli):
    held = "X2 X1 Ac Kc Qc 9d 9h 9s 5d 5h 4s 3d 2h 7s"
    best = data(cli("ofc", "solve", held, "--jokers", 2, "--json"))["settings"][0]
    assert best["royalties"] == 37 and "fouled" not in best  # a royal flush over a full house
    assert sorted(best["bottom"]["jokers"].values()) == ["Jc", "Tc"]


def test_cards_that_can_only_foul(cli):
    solve = "ofc", "solve", NO_LOW, "--middle", "deuce"
    assert cli(*solve).out.startswith("These cards can only foul")
    assert "Best: fouled" in cli(*solve).out
    assert data(cli(*solve, "--json"))["settings"][0]["fouled"] is True
    assert "can only foul" in cli("ofc", "advise", *solve[2:], "--samples", 12).out
    assert "foul" not in cli(*solve[:3]).out


def test_advise_at_the_last_turn(cli):
    opponent = "--opponent", "2s 3c 4c / 6c 6h 7h Td Jd / Qc Qd Ts Th Js"
    board = "--board", "Qs 2d / 9c 9d 3h 3s 4s / Ac Kc Jc 7c"
    moves = data(cli("ofc", "advise", "X1 5c 8d", *board, *opponent, "--jokers", 1, "--json"))
    assert ofc.Action.parse(moves["moves"][0]["action"]) == ofc.Action("X1", "", "5c")
    board = "--board", "Ks Kh / 7c 5d 4h 3s / 9c 9d 9h 8s Jh"
    run = cli("ofc", "advise", "2c 6s Ad", *board, *opponent, "--middle", "deuce")
    assert "Best: KsKh6s / 7c5d4h3s2c /" in run.out or "Best: KsKhAd / 7c5d4h3s2c /" in run.out
    assert run.out.splitlines()[-1].count("/") == 1  # the worth of 14 cards, and of 15


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["ofc", "score", QUEENS, DEUCES], "X1 is a joker"),
        (["ofc", "score", QUEENS, DEUCES, "--jokers", 1], "X2 is a joker"),
        (["ofc", "solve", "X1", NO_LOW], "X1 is a joker"),
        (["ofc", "advise", "X1 As Kd 2c 3h", "--middle", "deuce"], "X1 is a joker"),
        (["ofc", "solve", NO_LOW, "--middle", "low"], "'high', 'deuce'"),
        (["ofc", "solve", NO_LOW, "--jokers", 3], "from 0 to 2"),
        (["simulate", "ofc", "--middle", "deuce", "--progressive"], "does not go with"),
        (["deal", "ofc", "--middle", "deuce", "--jokers", 1], "does not go with"),
        (["deal", "caribbean", "--jokers", 1], "--jokers is an option of deal ofc"),
        (["deal", "pineapple", "--middle", "deuce"], "--middle is an option of deal ofc"),
        (["shuffle-test", "--generator", "batch", "--jokers", 1], "deals no jokers"),
        (["shuffle-test", "--jokers", 3], "from 0 to 2"),
        (["verify", "--jokers", -1], "from 0 to 2"),
        (["eval", "X1", "As"], "X1 is a joker"),
        (["equity", "X1As", "KdKc"], "X1"),
        (["equity", "AsAh", "KdKc", "--board", "X2 2c 3d"], "X2 is a joker"),
        (["discards", "X1AsKd", "QcQd2h", "--board", "2c 3d 4h"], "X1"),
        (["caribbean", "advise", "X1 As Kd 2c 3h", "--upcard", "4d"], "X1 is a joker"),
    ],
)
def test_refusals(cli, args, words):
    assert cli(*args).refused(words)


@pytest.mark.parametrize(
    "text",
    [
        "X1 As Kd 2c 3h\nAs Ks\n",
        "AsX1X2\nAs Ks\n",
        "name,hand\nbob,As Kd,X1\n",
        "first,second,third\nAs,X1,Kd\n",
    ],
)
def test_a_joker_in_a_file_of_hands_is_never_passed_over(cli, tmp_path, text):
    (file := tmp_path / "hands.csv").write_text(text)
    run = cli("eval", "--file", file)
    assert run.status == 2 and "X1" in run.err.splitlines()[-1] and not run.out


def test_a_label_in_a_file_of_hands_is_no_joker(cli, tmp_path):
    (file := tmp_path / "hands.csv").write_text("table,hand\nX1,As Kd\n")
    assert cli("eval", "--file", file).status == 0


def test_deal(cli):
    run = cli("deal", "ofc", "--middle", "deuce", "--seed", 1)
    assert run.out.startswith("Pineapple OFC at deuce to seven,") and " low" in run.out
    told = data(cli("deal", "ofc", "--jokers", 2, "--players", 3, "--seed", 1, "--json"))
    assert told["play"][0].startswith("Pineapple OFC with 2 jokers,")
    hand = ofc.Hand.from_json(json.dumps(told["hand"]))
    assert hand.rules.jokers == 2
    assert set(hand.history[0].cards) == set(pf.Deck(1, jokers=2).deal(5))


def test_simulate(cli):
    run = cli("simulate", "ofc", "--middle", "deuce", "--hands", 20, "--seed", 1, "--workers", 1)
    middles = [line.split("  ")[0] for line in run.out.splitlines() if line.startswith("middle")]
    kinds = "no", "ten-high", "nine-high", "eight-high", "seven-high", "7-5-4-3-2"
    assert middles == [f"middle {kind} low" for kind in kinds]
    result = data(cli("simulate", "ofc", "--jokers", 1, "--hands", 20, "--workers", 1, "--json"))
    assert result["rules"]["jokers"] == 1


@pytest.fixture
def dealt(tmp_path):
    """A reveal's file, the deck of 54 that its scheme gives, and a hand that was dealt from it."""
    shuffle = fair.Shuffle("00" * 32)
    parts = b"poker_fast shuffle 1", bytes(32)
    key = hashlib.sha256(b"".join(len(part).to_bytes(4, "big") + part for part in parts)).digest()
    names = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"] + ["X1", "X2"]
    order = sorted(range(54), key=lambda card: hmac.digest(key, bytes([card]), "sha256"))
    hand = ofc.Hand(ofc.Rules(jokers=2), 3, deck=shuffle.deck(jokers=2))
    while hand.player is not None:
        hand.apply(hand.view(hand.player).default_action())
    (file := tmp_path / "reveal.json").write_text(shuffle.reveal().to_json())
    return file, [names[card] for card in order], hand


def test_verify_rebuilds_the_larger_deck(cli, dealt):
    file, deck, _ = dealt
    assert data(cli("verify", file, "--jokers", 2, "--json"))["deck"] == deck
    assert data(cli("verify", file, "--json"))["deck"] == [c for c in deck if c[0] != "X"]
    run = cli("verify", file, "--jokers", 2, "--cards", " ".join(deck))
    assert run.status == 0 and run.out.endswith(f"  53  {deck[52]} {deck[53]}\n")
    assert cli("verify", file, "--jokers", 2, "--cards", " ".join(deck[1:])).status == 1
    assert cli("verify", file, "--jokers", 1, "--cards", "X2").refused("X2", "--jokers")


@pytest.mark.parametrize("seat", [{"dealer": True}, {"seat": 1}])
def test_a_history_gives_verify_its_jokers(cli, tmp_path, dealt, seat):
    file, deck, hand = dealt
    (history := tmp_path / "hand.phh").write_text(histories.dumps(hand, **seat))
    verify = "verify", file, "--history", history
    report = data(cli(*verify, "--cards", " ".join(deck), "--json"))
    assert report["deck"] == deck and report["cards_checked"] == (43 if "seat" in seat else 51)
    assert cli(*verify, "--jokers", 2).status == 0
    assert cli(*verify, "--jokers", 1).refused("deal 2 jokers, not --jokers 1")


@pytest.mark.parametrize(
    ("rules", "held", "setting", "told"),
    [
        ({"jokers": 2}, f"{QUEENS} 6s / {DEUCES} 7s", (QUEENS, DEUCES), "X1=Q"),
        ({"middle": "deuce"}, f"{BEST_LOW} 6c / {WHEEL} 7s", (BEST_LOW, WHEEL), "7-5-4-3-2 low"),
    ],
    ids=["jokers", "deuce"],
)
def test_replay_and_review(cli, tmp_path, rules, held, setting, told):
    deck = pf.Deck.stacked(held.replace("/", ""))
    hand = ofc.Hand(ofc.Rules(**rules), deck=deck, fantasyland=(14, 14))
    for board in setting:
        hand.apply(board)
    (history := tmp_path / "hand.phh").write_text(histories.dumps(hand, dealer=True))
    run = cli("replay", history, "--explain")
    assert run.status == 0 and told in run.out
    run = cli("review", history, "--player", "p2", "--html", tmp_path / "review.html")
    assert run.status == 0 and "in Fantasyland" in run.out


@pytest.mark.lengthy
@pytest.mark.parametrize("generator", ["deck", "system"])
def test_a_deck_with_jokers_passes(cli, monkeypatch, generator):
    monkeypatch.setattr(os, "urandom", random.Random(1).randbytes)
    monkeypatch.setattr(secrets, "randbelow", random.Random(2).randrange)
    run = cli("shuffle-test", "--generator", generator, "--jokers", 2, "--decks", 60_000, "--json")
    report = data(run)
    assert report["jokers"] == 2 and all(test["passed"] for test in report["tests"])
    assert [test["degrees"] for test in report["tests"]] == [53 * 53, 54 * 51 + 1, 54**2 - 1, 719]


@pytest.mark.lengthy
@pytest.mark.parametrize("fault", ["never last", "six bits modulo"])
def test_a_joker_that_is_placed_unevenly_is_caught(cli, monkeypatch, fault):
    draws = iter(np.random.default_rng(1).integers(0, 256 * 52, 120_000).tolist())
    place = {"never last": lambda n: next(draws) % (n - 1)}.get(fault)
    monkeypatch.setattr(secrets, "randbelow", place or (lambda n: next(draws) % 64 % n))
    run = cli("shuffle-test", "--jokers", 1, "--decks", 60_000)
    assert run.status == 1 and "60,000 decks with 1 joker from the system" in run.out
    assert next(line for line in run.out.splitlines() if "by position" in line).endswith("FAIL")


@pytest.mark.lengthy
def test_the_statistics_of_54_cards_average_their_degrees_of_freedom():
    rng = np.random.default_rng(4)

    def shuffler(chunk, n, size):
        return rng.permuted(np.tile(np.arange(size, dtype=np.uint8), (n, 1)), axis=1)

    runs = [shuffle_tests.examine(shuffler, 1000, jokers=2) for _ in range(100)]
    for findings in zip(*runs, strict=True):
        degrees = findings[0].degrees
        mean = np.mean([finding.chi_square for finding in findings])
        assert abs(mean - degrees) < 4 * np.sqrt(2 * degrees / len(runs))
