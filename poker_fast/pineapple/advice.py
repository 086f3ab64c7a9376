"""Advice on a bet: what the automatic player would do, and the figures to set beside it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from operator import add

from poker_fast._support.checks import instance
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.actions import Action
from poker_fast.pineapple.hand import Hand
from poker_fast.pineapple.players import chances
from poker_fast.pineapple.pots import build_pots
from poker_fast.pineapple.reading import equity_against_ranges
from poker_fast.pineapple.views import View


@dataclass(frozen=True, kw_only=True)
class Advice:
    """For the seat that is to bet. The figures leave out the bets to come."""

    chances: Mapping[Action, float] = field(hash=False)
    """Each action that ``auto_action`` weighs, with its chance."""
    equity: float
    """The seat's mean share of a showdown with every live rival, on the ranges that it reads."""
    pot: int
    """What the seat could win at that showdown, once everybody has called, less the rake."""
    needed: float
    """The equity at which a call breaks even, or 0 if there is no bet to call."""


def _cost_and_pot(view: View, seat: int) -> tuple[int, int]:
    """What a call costs, and what it can win after the rake, if every live seat calls too."""
    level = view.bets[seat] + view.to_call
    bets = [
        max(bet, min(level, bet + stack)) if other in view.live else bet
        for other, (bet, stack) in enumerate(zip(view.bets, view.stacks, strict=True))
    ]
    called = sorted(bets)[-2]  # chips above this go back, and pay no rake
    bets = [min(bet, called) for bet in bets]
    rake = view.rules.rake._terms(len(bets)) if view.rules.rake else None
    pots = build_pots(list(map(add, view.collected, bets)), view.dead, view.live, rake)
    winnable = sum(pot.amount for pot in pots if seat in pot.eligible)
    return max(bets[seat] - view.bets[seat], 0), winnable


def advise(hand: Hand) -> Advice:
    """Advice for the seat that is to bet. It reads only that seat's views, past and present."""
    seat = instance("hand", hand, Hand).player
    if seat is None:
        raise IllegalActionError("there is no bet to advise on: the hand is over")
    view = hand.view(seat)
    if view.discarding or view.showing or view.most_runs:
        raise IllegalActionError(f"there is no bet to advise on: seat {seat} is not to bet")
    cost, pot = _cost_and_pot(view, seat)
    return Advice(
        chances=chances(view),
        equity=equity_against_ranges(hand, seat).equity[0],
        pot=pot,
        needed=cost / pot if pot else inf if cost else 0.0,
    )
