import json
import os
import subprocess
import sys

import pytest

import poker_fast as pf

pytestmark = pytest.mark.lengthy
GAMES = ["caribbean", "pineapple", "ofc"]


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_deals_its_deck_and_settles_to_zero(cli, game):
    for seed in range(4):
        report = json.loads(cli("deal", game, "--seed", seed, "--json").out)
        hand = getattr(pf, game).Hand.from_json(json.dumps(report["hand"]))
        assert list(hand.payoffs()) == report["payoffs"]
        assert sum(report["payoffs"]) == 0
        first = next(event.cards for event in hand.history if event.kind == "deal")
        assert first == pf.Deck(seed).deal(len(first))
        assert cli("deal", game.upper(), "--seed", seed).out.endswith(hand.explain() + "\n")


@pytest.mark.parametrize("game", GAMES)
def test_unseeded_deals_differ_and_a_pipe_gets_no_colour(cli, game):
    first, second = cli("deal", game).out, cli("deal", game).out
    assert first != second
    assert "\x1b" not in first


def test_a_full_table(cli):
    assert len(json.loads(cli("deal", "pineapple", "--players", 14, "--json").out)["payoffs"]) == 14


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(("snap",), "'snap'"), (("ofc", "--players", 4), "not 4"), (("ofc", "--seed", -1), "-1")],
)
def test_bad_arguments(cli, arguments, named):
    assert cli("deal", *arguments).refused(named)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_cards_are_in_colour_on_a_terminal(no_color):
    ours, theirs = pytest.importorskip("pty").openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color, "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "poker_fast", "deal", "caribbean", "--seed", "1"]
    subprocess.run(command, stdout=theirs, env=environment, check=True)
    shown = os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)
    assert ("\x1b[1;31m" in shown and "♥" in shown) == (not no_color)
