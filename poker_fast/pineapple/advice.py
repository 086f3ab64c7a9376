"""Advice on a bet: what the expert would do, and the figures to set beside it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import fsum, inf, isfinite
from operator import add, attrgetter, mul
from typing import Literal

import numpy as np

from poker_fast._support.checks import check_type
from poker_fast._support.notebooks import Tabular
from poker_fast.cards import cards_of
from poker_fast.errors import IllegalActionError
from poker_fast.odds import equity
from poker_fast.pineapple.actions import CALL, FOLD, Action
from poker_fast.pineapple.expert.player import own_strategy, read_ranges
from poker_fast.pineapple.hand import Hand
from poker_fast.pineapple.players import Strategy, is_to_bet
from poker_fast.pineapple.pots import build_pots
from poker_fast.pineapple.reading import Range, all_holes, hand_classes_at
from poker_fast.pineapple.streets import RIVER
from poker_fast.pineapple.views import View

_LISTED = 1500  # the most hands that stand for a range
_MOST_RANGES = 5  # a sample seldom finds a deal in which more of them do not clash
_SAMPLES = 50_000
RAREST = 0.002  # an action that a range takes less often than this says nothing of the hand
_TOLERANCE = 0.03  # of the pot: what advice may seem to give up, by its own figures
# The bets to come may move a hand's worth from its equity, by this much of the share that it lacks.
_BETS_TO_COME = 0.35


@dataclass(frozen=True, kw_only=True)
class Advice(Tabular):
    """The expert's advice to the seat that is to bet, as ``advise`` returns it.

    ``equity`` and ``needed`` leave out the bets to come.
    """

    chances: Mapping[Action, float] = field(hash=False)
    """Each action that ``expert_action`` weighs, with its chance."""
    equity: float
    """The seat's mean share of a showdown with every live opponent, on the ranges read."""
    pot: int
    """What the seat could win at that showdown, once everybody has called, less the rake."""
    needed: float
    """The equity at which a call breaks even, or 0 if there is no bet to call."""
    source: Literal["chart", "network", "solver"] = "network"
    """Whether the chances come from a preflop chart, the network or a solve of the street."""
    values: Mapping[Action, float] | None = field(default=None, hash=False)
    """Each action's value, if known: the chips won from here on, less those put in."""
    value_error: float = 0.0
    """The largest standard error of the ``values``, if they are sampled, as a chart's are."""
    range_known: bool = True
    """Whether the betting tells what the opponents hold. If not, ``equity`` is only a guess."""

    _notebook = "poker_fast.pineapple._notebook"


def _cost_and_pot(view: View, seat: int) -> tuple[int, int]:
    """Returns what a call costs, and what it can win after rake if every live seat calls too."""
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


def _range_for_equity(view: View, held: Range) -> dict[tuple[int, ...], float]:
    """Returns an opponent's range as ``equity`` takes it, less the cards that the seat has seen."""
    thrown = () if view.discarded is None else (view.discarded,)
    held = held.without(view.rules, view.cards, thrown)
    holes, weights = all_holes(view.rules.hole_cards), held.weights
    if view.board:
        classes = hand_classes_at(view)
        holes, weights = classes.holes, held.by_class(classes)
    if len(holes) > _LISTED:  # the hands at even steps through the sum of the weights
        weights = np.diff(np.floor(np.cumsum(weights) * _LISTED + 0.5), prepend=0)
    listed = np.flatnonzero(weights)
    shares = (weights[listed] / weights.max()).tolist()
    return dict(zip(map(cards_of, holes[listed].tolist()), shares, strict=True))


def _equity(view: View, opponents: Sequence[Range]) -> float:
    """Returns the seat's equity against these ranges.

    Of many opponents, only those whose actions were rarest are given their ranges. The others hold
    random hands.
    """
    rules = view.rules
    read = sorted([one for one in opponents if one.has_acted], key=attrgetter("rarest"))[
        :_MOST_RANGES
    ]
    return equity(
        [
            view.cards,
            *[_range_for_equity(view, one) if one in read else "random" for one in opponents],
        ],
        view.board,
        () if view.discarded is None else (view.discarded,),
        game="pineapple" if rules.discard else "holdem",
        discard=rules.discard or "flop",
        samples=_SAMPLES,
        seed=0,
        high_low=rules.high_low,
    ).equity[0]


def is_last_bet(view: View) -> bool:
    """Returns whether two seats are left, and a call would end their betting."""
    behind = [view.stacks[seat] - view.to_call * (seat == view.player) for seat in view.live]
    return len(behind) == 2 and (view.street == RIVER or not all(behind))


def _agrees_with_pot_odds(
    view: View, chances: Mapping[Action, float], share: float, needed: float
) -> bool:
    """Returns whether the chances fold and call about as this share of the pot suggests."""
    against = chances.get(FOLD if share > needed else CALL, 0)
    leeway = 0 if is_last_bet(view) else _BETS_TO_COME * (1 - share)
    return not against or against * (abs(share - needed) - leeway) <= _TOLERANCE


def _values(strategy: Strategy, pot: int) -> tuple[dict[Action, float] | None, float]:
    """Returns one hand's values and their error, if its mix is worth nearly as much as the best."""
    if strategy.values is None:
        return None, 0.0
    values = strategy.values[0].tolist()
    error = 0.0 if strategy.errors is None else float(strategy.errors[0].max())
    mix = fsum(map(mul, values, strategy.chances[0].tolist()))
    if not (isfinite(mix + error) and max(values) - mix <= _TOLERANCE * pot + 2 * error):
        return None, 0.0
    return dict(zip(strategy.actions, values, strict=True)), error


def advise(hand: Hand) -> Advice:
    """Returns the expert's advice for the seat that is to bet.

    It reads only that seat's view, so it never uses a hidden card.

    Args:
        hand: A hand in which a seat is to bet.

    Returns:
        The chance of each action, their values where those are known, the seat's equity, and the
            equity that a call needs.

    Raises:
        IllegalActionError: The hand is over, or the seat to act must discard, show or choose the
            runs.

    Example:
        >>> from poker_fast import pineapple
        >>> rules = pineapple.Rules(discard=None)
        >>> hand = pineapple.Hand.from_cards(rules, [200, 200], [None, "AsAd"])
        >>> advice = pineapple.advise(hand)
        >>> advice.needed
        0.25
        >>> max(advice.chances, key=advice.chances.get).kind
        'raise'
    """
    seat = check_type("hand", hand, Hand).player
    if seat is None:
        raise IllegalActionError("there is no bet to advise on: the hand is over")
    view = hand.view(seat)
    if not is_to_bet(view):
        raise IllegalActionError(f"there is no bet to advise on: seat {seat} is not to bet")
    cost, pot = _cost_and_pot(view, seat)
    needed = cost / pot if pot else inf if cost else 0.0
    strategy = own_strategy(view)
    chances = dict(zip(strategy.actions, strategy.chances[0].tolist(), strict=True))
    ranges = read_ranges(hand.view(None), seat)
    unread = Range.of_any_hand(view.rules)
    opponents = [ranges[other] if ranges else unread for other in view.live if other != seat]
    share = _equity(view, opponents)
    is_known = ranges is not None and all(opponent.rarest >= RAREST for opponent in opponents)
    if any(opponent.has_acted for opponent in opponents) and not _agrees_with_pot_odds(
        view, chances, share, needed
    ):
        is_known = False  # the strategy expects other hands than those that were read
    values, error = _values(strategy, pot) if is_known else (None, 0.0)
    return Advice(
        chances=chances,
        equity=share,
        pot=pot,
        needed=needed,
        source=strategy.source,
        values=values,
        value_error=error,
        range_known=is_known,
    )
