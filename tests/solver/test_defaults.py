"""A spot needs bets, a result says what was solved, and an output loses nothing."""

import csv
import json
import os
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import pineapple
from tests.solver.spots import HOLDEM, polarised, small, three_cards
from tests.solver.test_command import POLARISED, RIVER, SOLVE, go, opened
from tests.solver.test_spots import FILE, actions

LOCKED = FILE + '[locks."bet 61"]\nKK = { call = 0.25, fold = 0.75 }\n'
QUICK = *SOLVE, "spot.toml", "--iterations", 1


@pytest.fixture(autouse=True)
def spot_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("spot.toml").write_text(LOCKED)


@pytest.mark.parametrize("bets", [None, "", {}, {"flop": "50%"}, {"flop": "none"}, {"last": None}])
def test_a_spot_without_bets_is_refused(bets):
    with pytest.raises(pf.RulesError, match=r"no bets from the turn on.*'none'"):
        small(bets=bets)


def test_the_command_needs_bets_or_none(cli):
    assert cli(*SOLVE, *RIVER).refused("--bets", "'none'")
    Path("spot.toml").write_text(FILE.replace('bets = "60%"', ""))
    assert cli(*SOLVE, "spot.toml").refused("--bets", "'none'")
    assert "Bets: none." in cli(*SOLVE, "spot.toml", "--bets", "none").out


@pytest.mark.parametrize("betting", [pineapple.NoLimit(), pineapple.FixedLimit(4)])
def test_none_is_no_betting_in_any_structure(betting):
    spot = replace(small(bets="None"), rules=replace(HOLDEM, betting=betting))
    assert actions(spot) == actions(spot, "check, check, 2c") == ["check"]
    assert pineapple.Spot.from_dict(spot.to_dict()) == spot


def test_a_street_without_betting_is_shown_so():
    text = repr(pineapple.solve(small(bets={"turn": "60%"}), iterations=0))
    assert "(bets: turn 60% = 61; river none) (raises: turn 2.5x)" in text


def test_a_lock_is_not_widened_to_the_hands_with_another_discard():
    locks = {"discard Td, discard": "check"}
    with pytest.raises(pf.IllegalActionError, match="names the player's own discard"):
        three_cards(locks=locks)
    early = three_cards().to_dict() | {"locks": locks}
    del early["blinds"]  # as release 0.1 wrote it, when the lock held for every hand
    (lock,) = pineapple.Spot.from_dict(early).new_game().locks
    assert lock.public_state.line == "discard, discard" and (lock.strategy[0, 1:] == 1).all()


@pytest.mark.parametrize("boards", [[], ["--board", "Qs8h3h7s", "--board", "2c2d9sTs"]])
def test_the_text_has_the_sizes_the_locks_and_a_missed_target(boards, cli):
    lines = cli(*QUICK, *boards).out.splitlines()
    assert "It missed its target of 0.5% of the pot." in lines
    assert lines[-3:] == [
        "Bets: turn 60% = 61; river 60% = 61.",
        "Raises: turn 2.5x; river 2.5x.",
        "Locked after bet 61, KK: call 25%, fold 75%.",
    ]
    assert "missed" not in cli(*QUICK, *boards, "--target", "100%").out


@pytest.mark.parametrize(("target", "missed"), [(0.005, True), (1, False)])
def test_json_csv_and_python_have_them_too(target, missed, cli):
    flags = *QUICK, "--target", f"{100 * target}%"
    data = json.loads(cli(*flags, "--json").out)
    assert (data["target"], data["missed_target"]) == (target, missed)
    assert data["spot"]["locks"] == {"bet 61": {"KK": {"call": 0.25, "fold": 0.75}}}
    row = list(csv.DictReader(cli(*flags, "--csv").out.splitlines()))[1]
    assert (row["action"], row["sizes"], row["raises"]) == (
        "bet 61",
        "60%",
        "turn 2.5x; river 2.5x",
    )
    assert (row["missed_target"] == "yes", row["locks"][:16]) == (missed, "after bet 61, KK")
    text = repr(pineapple.solve(pineapple.Spot.from_toml(LOCKED), target, iterations=1))
    assert ("missing its target" in text) == missed and "60% = 61" in text and "locks: 1" in text


@pytest.mark.unsanitized
def test_the_page_has_them_too_and_counts_hundredths(browser, tmp_path):
    spot = polarised("5%,10%,100%", pot=5.5, stack=97.05, locks={"bet 1": "call"})
    with opened(browser, tmp_path / "page.html", pineapple.solve(spot, iterations=1)) as page:
        text = page.inner_text("#terms")
        assert "It missed its target of 0.5% of the pot." in text
        assert "5% = 1, 10% = 1, 100% = 5.5" in text and "bet 1, every hand: call 100%" in text
        go(page, "#actions >> text=bet 5.5 (100%)", "bet 5.5")
        assert (page.inner_text("#pot"), page.inner_text("#stacks")) == ("11", "91.55 / 97.05")


@pytest.mark.parametrize("flag", ["--save", "--html"])
@pytest.mark.parametrize("name", ["spot.toml", "other.zip", "notes.html", "club.sqlite3"])
def test_an_output_replaces_no_other_file(flag, name, cli, monkeypatch):
    pineapple.solve(polarised("50%"), iterations=0).save("other.zip")
    Path("notes.html").write_text("<!doctype html>\n<title>Mine, solved</title>")
    with closing(sqlite3.connect("club.sqlite3")) as database:
        database.execute("CREATE TABLE accounts (name)")
    before = Path(name).read_bytes()
    monkeypatch.setattr(pineapple, "solve", None)  # it is refused before the work
    assert cli(*QUICK, flag, name).refused(flag, "would replace", name)
    assert Path(name).read_bytes() == before


def test_an_output_replaces_its_own_kind_and_keeps_its_permissions(cli):
    outputs = "--save", "x", "--html", "page.html"
    assert cli(*QUICK, *outputs).status == 0
    for name in outputs[1::2]:
        os.chmod(name, 0o600)
    assert cli(*SOLVE, "--load", "x", "--iterations", 2, *outputs).status == 0
    assert pineapple.Solution.load("x").iterations == 3
    assert (
        os.name == "nt" or [os.stat(name).st_mode & 0o777 for name in outputs[1::2]] == [0o600] * 2
    )
    assert cli(*POLARISED, "--html", "page.html").status == 0
    assert cli(*QUICK, "--save", "page.html").refused("not a saved solution of this spot")
    assert cli(*QUICK, "--save", "new", "--html", "./new").refused("written twice")


def test_save_replaces_only_a_solution_of_the_same_spot():
    solution = pineapple.solve(small(), iterations=0)
    solution.save("x")
    pineapple.solve(solution, iterations=1).save("x")
    for name in "x", "spot.toml":
        with pytest.raises(pf.PokerError, match="not a saved solution of this spot"):
            pineapple.solve(small(locks={"": "check"}), iterations=0).save(name)
    assert (pineapple.Solution.load("x").iterations, Path("spot.toml").read_text()) == (1, LOCKED)
