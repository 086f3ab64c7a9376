"""The OFC adviser's time at its default budget, on the slowest kinds of table."""

import pytest

import poker_fast as pf
from poker_fast import ofc

TABLES = {
    "heads-up": (ofc.Rules(), (0, 0)),
    "three players": (ofc.Rules(), (0, 0, 0)),
    "against Fantasyland of 17 and 14": (ofc.Rules(progressive=True), (0, 17, 14)),
    "deuce to seven, heads-up": (ofc.Rules(middle="deuce"), (0, 0)),
    "deuce to seven, three players": (ofc.Rules(middle="deuce"), (0, 0, 0)),
    "deuce to seven, against Fantasyland of 15 and 14": (ofc.Rules(middle="deuce"), (0, 15, 14)),
    "two jokers, heads-up": (ofc.Rules(jokers=2), (0, 0)),
    "two jokers, three players": (ofc.Rules(jokers=2), (0, 0, 0)),
    "two jokers, against Fantasyland of 17 and 14": (
        ofc.Rules(jokers=2, progressive=True),
        (0, 17, 14),
    ),
}


def first_seat(table, placed, seed):
    """The first seat has the most to play out: every opponent is still to act."""
    rules, fantasyland = TABLES[table]
    hand = ofc.Hand(rules, deck=pf.Deck(seed, jokers=rules.jokers), fantasyland=fantasyland)
    while hand.player or len(hand.boards[0].cards) < placed:
        hand.apply(ofc.quick_action(hand.view(hand.player)))
    return hand.view(0)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("street", "placed", "seconds"), [("opening", 0, 1.0), ("second", 5, 0.2)])
def bench_advice(race, table, street, placed, seconds):
    views = [first_seat(table, placed, seed) for seed in range(2 if street == "opening" else 4)]

    def work():
        return [ofc.advise(view, seed=1) for view in views]

    name = f"OFC advice, {street} street, {table}"
    race.within(name, work, units=len(views), seconds=seconds, checksum=work(), rounds=2)
