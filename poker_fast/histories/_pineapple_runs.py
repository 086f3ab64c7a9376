"""A board that is run more than once, and the burns of every run.

PHH deals one run after the other, each without the cards that lay there at the all-in.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from poker_fast.cards import CARDS, Card, exactly
from poker_fast.errors import CardError, FileFormatError
from poker_fast.histories._notation import VERSION_FIELD, Fields, Part, Step, amount, amounts, field
from poker_fast.histories._pineapple_cards import Cards
from poker_fast.pineapple import Hand, Rules
from poker_fast.pineapple.streets import BOARD_SIZES, FLOP, MAX_RUNS, RIVER, STREET_NAMES, TURN

RUNS = "_runs"
NEW_CARDS = {FLOP: 3, TURN: 1, RIVER: 1}
_MOVES = ("f", "cc", "cbr", "sd")


class Runs(NamedTuple):
    """The most runs that were ``offered``, each seat's choice, and the ``streets`` of one."""

    offered: int = 1
    chosen: tuple[int, ...] = ()
    streets: tuple[int, ...] = ()

    @property
    def burns(self) -> int:
        """Returns the most burns that a record may name: three, plus those of further runs."""
        asked = [count for count in self.chosen if count > 0]
        return 3 + len(self.streets) * (min(asked, default=1) - 1)

    def choose(self, hand: Hand) -> None:
        """Answers for every seat, if that is what the hand waits for."""
        while self.chosen and hand.most_runs and (seat := hand.player) is not None:
            hand.apply(f"run {self.chosen[seat]}")


ONCE = Runs()


def write_runs(hand: Hand) -> dict[str, Any]:
    """Returns the field ``_runs``, if runs were offered. A seat that was not asked has 0."""
    offered, chosen = 0, [0] * hand.seat_count
    for event in hand.history:
        if event.kind == "runs":
            offered = event.runs
        elif event.kind == "run" and event.seat is not None:
            chosen[event.seat] = event.runs
    return {RUNS: {"offered": offered, "chosen": chosen}} if offered else {}


def _streets_to_come(steps: Sequence[Step]) -> tuple[int, ...]:
    """Returns the streets that were still to be dealt after the last move."""
    dealt = shared = 0
    for verb, _, cards in steps:
        if verb == "db":
            dealt += len(cards)
        elif verb in _MOVES:
            shared = dealt
    return tuple([street for street in NEW_CARDS if BOARD_SIZES[street] > shared])


def read_runs(fields: Fields, rules: Rules, steps: Sequence[Step], cards: Cards) -> Runs:
    """Returns the runs of a record. In another program's, all chose the runs that it deals."""
    seats = len(cards.holes)
    if VERSION_FIELD in fields:
        if rules.max_runs == 1 or RUNS not in fields:
            return ONCE
        table = field(fields, RUNS, dict)
        offered = amount("offered", field(table, "offered", object))
        if not 1 < offered <= rules.max_runs:
            raise FileFormatError(f"2 to {rules.max_runs} runs can be offered, not {offered}")
        return Runs(offered, amounts(table, "chosen", seats), _streets_to_come(steps))
    if not cards.reruns or not (streets := _streets_to_come(steps)):
        return ONCE
    whole, part = divmod(len(cards.reruns), sum(NEW_CARDS[street] for street in streets))
    count = whole + 2 if part else whole + 1
    if count > MAX_RUNS:
        raise FileFormatError(f"a board is run at most {MAX_RUNS} times, not {count}")
    return Runs(count, (count,) * seats, streets)


def read_burns(fields: Fields, most: int = 3) -> tuple[Card, ...]:
    """Returns the burns of the first run, and then those of the others."""
    if "_burns" not in fields or VERSION_FIELD not in fields:
        return ()
    return exactly("_burns", field(fields, "_burns", str), 0, most)


def further_cards(runs: Runs, cards: Cards, burns: Sequence[Card], left: int) -> list[Card]:
    """Returns the deck after the river, where ``left`` cards remain, with these ``burns``."""
    streets = runs.streets * (runs.offered - 1)
    if len(streets) + sum(NEW_CARDS[street] for street in streets) > left:
        raise CardError(f"the deck has too few cards for {runs.offered} runs and their burns")
    deck, dealt, filled = [], 0, cards.sightings.with_stand_ins
    for at, street in enumerate(streets):
        size = NEW_CARDS[street]
        deck += filled(burns[at : at + 1], 1) + filled(cards.reruns[dealt : dealt + size], size)
        dealt += size
    return deck


def table_parts(fields: Fields, cards: Cards, hand: Hand) -> Iterator[Part]:
    """Yields the deck after the hole cards: each street of each run, after its burn."""
    streets = [(0, street) for street in NEW_CARDS]
    streets += [(one.run, one.street) for one in hand.history if one.kind == "board" and one.run]
    burns, board = iter(read_burns(fields, len(CARDS))), iter(cards.board + cards.reruns)
    for run, street in streets:
        name = f"the {STREET_NAMES[street]}" + (f" of run {run + 1}" if run else "")
        yield Part(f"the burn before {name}", 1, list(islice(burns, 1)))
        yield Part(name, NEW_CARDS[street], list(islice(board, NEW_CARDS[street])))


def board_cards(hand: Hand) -> int:
    """Returns how many board cards the hand has dealt, in all its runs."""
    if hand.rules.max_runs == 1:
        return len(hand.board)
    return sum(len(event.cards) for event in hand.history if event.kind == "board")
