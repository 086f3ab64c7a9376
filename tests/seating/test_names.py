"""One check of a player's name, wherever a player can come in."""

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.ledger import Ledger
from poker_fast.room import Room, Tournament

GOOD = ["x" * 200, "山田\u3000太郎", "علی\u200cرضا", "Zoë O'Neil"]
BAD = ["x" * 201, "", " ", "\u3000", "\u200c", "\x1b[2J", "a\nb", "a\u202eb", "Ann\u200b", "\ud800"]


def in_a_room(rules):
    def sit(name, ledger):
        room = Room(ledger, now=0)
        room.open("t", rules, now=0)
        room.sit("t", name, 100, now=0, house=True)

    return sit


def in_a_stored_hand(name, ledger):
    ledger.begin(ledger.table("t"), ofc.Hand(), [name, "Bo"], {name: 0}, money=False)


WAYS_IN = {
    "Table.join": lambda name, _: pineapple.Table(pineapple.Rules()).join(name, 10),
    "Match": lambda name, _: ofc.Match(names=[name, "Bo"]),
    "Match.join": lambda name, _: ofc.Match().join(name),
    "Tournament": lambda name, _: Tournament(ofc.Rules(), [name, "Bo"], chips=10),
    "Ledger.buy_in": lambda name, ledger: ledger.buy_in(name, 10),
    "Ledger.begin": in_a_stored_hand,
    **{
        f"Room.sit {game.__name__}": in_a_room(game.Rules()) for game in (caribbean, pineapple, ofc)
    },
}


@pytest.mark.parametrize("enter", WAYS_IN.values(), ids=WAYS_IN)
def test_every_way_in_takes_the_same_names(tmp_path, enter):
    def is_taken(name):
        with Ledger(tmp_path / f"ledger {(GOOD + BAD).index(name)}") as ledger:
            try:
                enter(name, ledger)
            except pf.PokerError as error:
                assert str(error).startswith("a name") and not ledger.accounts()
                return False
            return True

    assert list(filter(is_taken, GOOD + BAD)) == GOOD


def test_a_room_refuses_a_tournament_of_another_ledgers_odd_name(tmp_path):
    game = Tournament(ofc.Rules(), ["a\nb", "Bo"], chips=10, accounts={"a\nb"})
    with Ledger(tmp_path / "ledger") as ledger, pytest.raises(pf.RulesError, match="printable"):
        Room(ledger, now=0).start("cup", game, now=0)


def join_a_table(names):
    table = pineapple.Table(pineapple.Rules())
    for name in names:
        table.join(name, 10)


TOGETHER = {
    "Table.join": join_a_table,
    "Match": lambda names: ofc.Match(names=names),
    "Match.join": lambda names: ofc.Match(names=[names[0], "Bo"]).join(names[1]),
    "Tournament": lambda names: Tournament(ofc.Rules(), names, chips=10),
}
ALIKE = [("Ann", "Ann "), ("A  B", "A\u3000B"), ("Zo\u00eb", "Zoe\u200d\u0308"), ("A", "\uff21")]


@pytest.mark.parametrize("seat", TOGETHER.values(), ids=TOGETHER)
def test_names_that_look_the_same_do_not_play_together(seat):
    for names in ALIKE:
        with pytest.raises(pf.RulesError, match="looks the same"):
            seat(names)
    seat(["Ann", "ann"])
