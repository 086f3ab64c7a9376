"""Running the board more than once: the choice, the cards of each run, and its part of a pot."""

from __future__ import annotations

from collections.abc import Sequence

from poker_fast.cards import Card
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.actions import Action, Event
from poker_fast.pineapple.betting import Betting
from poker_fast.pineapple.pots import Pot
from poker_fast.pineapple.streets import BURNS, RIVER, STREET_CARDS, TABLE_CARDS

Cards = tuple[Card, ...]


def _cards_to_come(street: int) -> int:
    """In one run, with the burns."""
    return -BURNS[street + 1]


def offer_runs(betting: Betting, spare: Cards) -> None:
    """Asks each player still in, if there are board cards to come and ``spare`` ones to rerun."""
    if betting.street == RIVER:
        return
    most = min(betting.rules.max_runs, 1 + len(spare) // _cards_to_come(betting.street))
    if most > 1:
        betting.log.append(Event("runs", None, betting.street, total=most))
        betting.waiting = betting.live[::-1]


def _offer(history: Sequence[Event]) -> Event:
    return next(event for event in reversed(history) if event.kind == "runs")


def most_runs(history: Sequence[Event]) -> int:
    """The most that the seat to act may choose, or 0 if that is not what it has to decide."""
    return _offer(history).total if history and history[-1].kind in ("runs", "run") else 0


def choose_runs(betting: Betting, move: Action) -> None:
    """Takes the choice of the seat to act."""
    seat, most = betting.waiting[-1], most_runs(betting.log)
    if move.kind != "run" or move.amount > most:
        what = move if move.kind == "run" else move.kind
        raise IllegalActionError.about(
            f"{{seat}} cannot {what} now, and must run 1 up to {most}", seat=seat
        )
    betting.waiting.pop()
    betting.log.append(Event("run", seat, betting.street, total=move.amount))


def cards_of_run(history: Sequence[Event], cards: Cards, spare: Cards, run: int) -> Cards:
    """A run's burns and board, at the end as ``streets`` has them. Runs count from 0."""
    if not run:
        return cards
    size = _cards_to_come(_offer(history).street)
    return cards[-TABLE_CARDS:-size] + spare[(run - 1) * size : run * size]


def run_out(betting: Betting, board: Cards, cards: Cards, spare: Cards) -> list[Cards]:
    """Deals the rest of the board, as often as the least choice says, and gives each board."""
    log, boards = betting.log, []
    for run in range(min((event.total for event in log if event.kind == "run"), default=1)):
        dealt, whole_board = cards_of_run(log, cards, spare, run), board
        for street in range(betting.street + 1, RIVER + 1):
            new = dealt[STREET_CARDS[street]]
            whole_board += new
            log.append(Event("burn", None, street, total=run))
            log.append(Event("board", None, street, total=run, cards=new))
        boards.append(whole_board)
    betting.street = RIVER
    return boards


def part_for_run(pot: Pot, run: int, runs: int) -> Pot:
    """An equal part, with the odd chips for the first run."""
    each, odd = divmod(pot.amount, runs)
    return Pot(each if run else each + odd, pot.eligible)
