"""Advice on a bet: what the automatic player would do, and the figures to set beside it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from poker_fast._support.checks import instance
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.actions import Action
from poker_fast.pineapple.hand import Hand
from poker_fast.pineapple.players import chances
from poker_fast.pineapple.reading import equity_against_ranges


@dataclass(frozen=True, kw_only=True)
class Advice:
    """For the seat that is to bet. The figures leave out the bets to come, and any rake."""

    chances: Mapping[Action, float] = field(hash=False)
    """Each action that ``auto_action`` weighs, with its chance."""
    equity: float
    """The seat's mean share of a showdown with every live rival, on the ranges that it reads."""
    pot: int
    """What the seat could win at that showdown: the pot, once everybody has called."""
    needed: float
    """The equity at which a call breaks even, or 0 if there is no bet to call."""


def advise(hand: Hand) -> Advice:
    """Advice for the seat that is to bet. It reads only that seat's views, past and present."""
    seat = instance("hand", hand, Hand).player
    if seat is None:
        raise IllegalActionError("there is no bet to advise on: the hand is over")
    view = hand.view(seat)
    if view.discarding or view.showing or view.most_runs:
        raise IllegalActionError(f"there is no bet to advise on: seat {seat} is not to bet")
    stake = view.committed[seat] + view.to_call
    pot = view.dead + sum(
        min(stake, chips + view.stacks[other] * (other in view.live))
        for other, chips in enumerate(view.committed)
    )
    return Advice(
        chances=chances(view),
        equity=equity_against_ranges(hand, seat).equity[0],
        pot=pot,
        needed=view.to_call / pot,
    )
