"""Pineapple OFC: each placing against the adviser's."""

from __future__ import annotations

from math import sqrt

from poker_fast._games import OFC
from poker_fast.cards import Card, format_cards
from poker_fast.ofc import Action, Hand, View, auto_action
from poker_fast.ofc.adviser import check_budget, is_exact
from poker_fast.ofc.adviser_position import Position
from poker_fast.ofc.adviser_race import Budget, Race
from poker_fast.review._findings import STANDARD_ERRORS, Findings, Slip, seed_of

CHUNK_HANDS = 1

_WORTH_ERROR = 0.3  # of the measured worth of a Fantasyland, in points from each opponent


def _situation(view: View) -> str:
    cards = format_cards(sorted(view.cards, reverse=True))
    if view.seat is not None and view.fantasyland[view.seat]:
        return f"{cards} in Fantasyland"
    return f"{cards} on {view.board}" if view.board.cards else f"{cards} to open"


def _slip(view: View, played: Action) -> Slip | None:
    """The adviser's move is measured on fresh deals, for those that chose it would flatter it."""
    seed = seed_of(view.seen)
    better = auto_action(view, seed)
    if better == played:
        return None
    position = Position(view)
    exact = is_exact(position)
    race = Race(position, [(played.masks, 0.0), (better.masks, 0.0)], seed + 1)
    race.run(Budget(1) if exact else check_budget("auto", None))
    lead = race.sampled(1)
    ours, theirs = [tally.fantasylands / tally.endings for tally in race.tallies]
    error = _WORTH_ERROR * position.opponents * abs(theirs - ours)
    if not exact:
        error += STANDARD_ERRORS * sqrt(lead.variance)
    return Slip(
        situation=_situation(view),
        played=str(played),
        better=str(better),
        cost=round(lead.mean, 9) * view.stake,  # sheds the noise of sums
        error=error * view.stake,
    )


def examine(hand: Hand, seat: int, unknown: frozenset[Card]) -> Findings:
    """A placing is judged if the record has all the cards that the seat had seen."""
    again, views = hand.restarted(), []
    for event in hand.history:
        if event.action is not None:
            if event.seat == seat:
                views.append((again.view(seat), event.action))
            again.apply(event.action, seat=event.seat)
    known = [(view, action) for view, action in views if unknown.isdisjoint(view.seen)]
    return Findings(
        game=OFC.title,
        decisions=len(known),
        hidden_decisions=len(views) - len(known),
        slips=tuple(filter(None, [_slip(view, action) for view, action in known])),
    )
