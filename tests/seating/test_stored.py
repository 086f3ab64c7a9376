"""Tables, matches, tournaments and rooms as release 0.1 stored them (2), and as 0.2 does (3).

In OFC, the first seat has won 8 points and Fantasyland at a stake of 2, and any schedule has risen.
In Pineapple, Ann has raised to 6 on the button, Bo has added 20 chips, and Cy has asked to leave.
"""

import pickle
import random
import shutil
from pathlib import Path

import pytest

from poker_fast import ofc, pineapple
from poker_fast.ledger import Ledger
from poker_fast.room import Room, Tournament
from tests.ofc.model import play_out
from tests.room.play import act, play
from tests.room.test_tournaments import HOLDEM, field
from tests.room.test_tournaments import play_out as play_at_random

STORED = Path(__file__).parents[1] / "stored"
either_release = pytest.mark.parametrize("folder", ["2", "3"])


def opened(tmp_path):
    return Ledger(shutil.copy(STORED / "2" / "seating.sqlite3", tmp_path))


@pytest.mark.parametrize(("folder", "stake"), [("2", 5), ("3", 2)])
def test_a_match_plays_fantasyland_at_the_stake_that_it_had_announced(folder, stake):
    due, dealt = (
        ofc.Match.from_json((STORED / folder / f"seating_match_{state}.json").read_bytes())
        for state in ("due", "in_fantasyland")
    )
    assert (due.stacks, due.fantasyland, due.stake) == ((316, 284), (14, 0), stake)
    assert due.deal().view(0).cards == dealt.hand.view(0).cards
    assert (dealt.hand.stake, len(dealt.hand.moves()), dealt.hands_played) == (stake, 1, 1)
    won = play_out(dealt.hand).payoffs()[0]
    dealt.settle()
    assert (dealt.net, dealt.level_stake) == ((16 + won, -16 - won), 9)


@either_release
def test_a_table_in_mid_hand(folder):
    table = pineapple.Table.from_json((STORED / folder / "seating_table.json").read_bytes())
    assert [player.chips for player in table.players] == [94, 119, 98, 50]
    assert (table.leaving, table.waiting, table.rules.big_blind) == (("Cy",), ("Di",), 4)
    table.hand.apply("fold")
    table.hand.apply("fold")
    assert (table.leave("Cy"), table.player("Ann").chips) == (98, 103)
    assert table.deal().rules.big_blind == 4 and table.rules.big_blind == 10


def test_the_records_that_were_tuples():
    assert pickle.loads((STORED / "2" / "seating_records.pickle").read_bytes()) == [
        pineapple.Player(name="Di", chair=3, chips=50, sitting_out=False, owes_blind=True),
        pineapple.Positions(button=0, small_blind=1, big_blind=2),
        ofc.Standing(place=1, player=0, name="Ann", net=16, playing=True),
    ]


@either_release
def test_a_tournament_with_fantasyland_due(folder):
    game = Tournament.from_json((STORED / folder / "seating_tournament.json").read_bytes())
    assert sorted(game.tables[1].values()) == [284, 316] and game.level == 1
    hand = game.deal(1)
    assert (hand.fantasyland, hand.stacks, hand.stake) == ((14, 0), (316, 284), 2)


def test_a_room_with_a_leaver_and_fantasyland_due(tmp_path):
    with opened(tmp_path) as ledger:
        room = Room(ledger, now=0)
        for name in "Bo", "Cy":
            play(room, "pineapple", name, "fold", now=0)
        assert ledger.holds("room/main/table/pineapple") == {"Ann": 103, "Bo": 119}
        Room(ledger, now=0).tick(0)
        room = Room(ledger, now=0)
        for table in "ofc", "Friday#1":
            hand = room.hand(table)
            assert (hand.fantasyland, hand.stacks, hand.stake) == ((14, 0), (316, 284), 2)
        assert room.view("ofc")["names"] == ["Ann", "Bo"]  # and Cy, the newcomer, waits
        ledger.audit()


def test_a_terminal_table_with_fantasyland_due(tmp_path):
    pytest.importorskip("textual")
    from poker_fast.table.ofc.game import OpenFace
    from poker_fast.table.sitting import Sitting

    with opened(tmp_path) as ledger:
        sitting = Sitting.open(ledger, "Flo", OpenFace)
        assert sitting.game.headline == "2 a point for Fantasyland"
        hand = sitting.deal().scene.hand
        assert (hand.fantasyland, hand.stacks, hand.stake) == ((14, 0), (416, 384), 2)


ODD_ACCOUNTS = ["Ann ", "tab\there\x1b[2J", " ", "x" * 200]


@pytest.mark.parametrize("rules", [pineapple.Rules(), ofc.Rules()], ids=["pineapple", "ofc"])
@pytest.mark.parametrize("name", ODD_ACCOUNTS, ids=range(4))
def test_a_stored_account_plays_whatever_its_name(tmp_path, rules, name):
    with opened(tmp_path) as ledger:
        room, rng, anns = Room(ledger, now=0, name="new"), random.Random(1), ledger.account("Ann")
        ledger.buy_in(name, 5)
        room.open("t", rules, now=0)
        for player in name, "Flo":
            room.sit("t", player, 100, now=0)
        game = Tournament(rules, [name, "Flo"], chips=50, buy_in=1, accounts=ledger)
        room.start("cup", game, now=0)
        room.tick(0)
        room = Room(ledger, now=0, name="new")
        for table in "t", "cup#1":
            while table in room.tables() and act(room, table, rng, 0):
                pass
        assert ledger.account(name).hands == len(list(room.histories(name))) == 2
        assert ledger.account("Ann") == anns
        ledger.audit()


def test_a_seeded_tournament_ends_as_it_did_in_the_last_release():
    game, rng = Tournament(HOLDEM, field(40), chips=40, chairs=6, seed=5), random.Random(1)
    while ready := game.ready:
        for table in ready:
            game.deal(table)
        for table in rng.sample(ready, len(ready)):
            play_at_random(game.hand(table), rng)
            game.settle(table)
    assert [one.name for one in game.finishes[:6]] == ["p16", "p36", "p4", "p24", "p21", "p7"]
