"""Turning hands up: all at once, or each player in turn choosing to show or muck."""

from __future__ import annotations

from collections.abc import Sequence

from poker_fast.cards import Card
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.actions import MUCK, SHOW, Action, Choice, Event
from poker_fast.pineapple.betting import Betting
from poker_fast.pineapple.streets import RIVER

Cards = tuple[Card, ...]


def showing_order(betting: Betting) -> list[int]:
    """From the last to bet or raise on the river; if nobody did, from the button's left."""
    river = [event for event in betting.log if event.street == RIVER]
    first = next((e.seat for e in reversed(river) if e.kind in ("bet", "raise")), None) or 0
    return sorted(betting.live, key=lambda seat: seat < first)


def turn_up(
    betting: Betting, holes: Sequence[Cards], order: Sequence[int], mucks: Sequence[int]
) -> list[int]:
    """Shows every hand, but for a record's ``mucks``, and gives the seats shown."""
    log, street = betting.log, betting.street
    shown = [seat for seat in order if seat not in mucks] if mucks else list(order)
    for seat in shown:
        log.append(tuple.__new__(Event, ("show", seat, street, 0, 0, holes[seat])))
    if mucks:
        log += [Event("muck", seat, street) for seat in mucks if seat in order]
    return shown


def open_showdown(betting: Betting) -> None:
    """Asks each player still in, in order."""
    betting.waiting = showing_order(betting)[::-1]
    betting.log.append(Event("showdown", None, RIVER))


def is_showing(history: Sequence[Event]) -> bool:
    """Whether the seat to act, if there is one, must show or muck."""
    return bool(history) and history[-1].kind in ("showdown", "show", "muck")


def show_or_muck(betting: Betting, holes: Sequence[Cards], move: Action) -> None:
    """Takes the choice of the seat to act. The last hand left is not asked, and wins unseen."""
    seat, log = betting.waiting[-1], betting.log
    if move is SHOW:
        log.append(Choice("show", seat, RIVER, cards=holes[seat]))
    elif move is MUCK:
        log.append(Choice("muck", seat, RIVER))
    else:
        raise IllegalActionError.about(
            f"{{seat}} cannot {move.kind} now, and must show or muck", seat=seat
        )
    betting.waiting.pop()
    if len(_seats_that("muck", log)) == len(betting.live) - 1:
        betting.waiting.clear()


def _seats_that(kind: str, history: Sequence[Event]) -> list[int]:
    return [event.seat for event in history if event.kind == kind and event.seat is not None]


def shown_and_unseen(betting: Betting) -> tuple[list[int], list[int]]:
    """The seats that showed; and the others, in the order in which they let go of their cards."""
    shown, mucked = _seats_that("show", betting.log), _seats_that("muck", betting.log)
    return sorted(shown), mucked + [seat for seat in betting.live if seat not in shown + mucked]
