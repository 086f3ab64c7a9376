"""The hands that a rival may hold: Bayes' rule on how the automatic player would have bet each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding import player as core
from poker_fast.batches import to_masks
from poker_fast.cards import cards_of, format_cards, mask_of
from poker_fast.odds import Equity, equity
from poker_fast.pineapple.actions import Action
from poker_fast.pineapple.hand import Hand
from poker_fast.pineapple.players import sight_of
from poker_fast.pineapple.views import View

_SLIP = 0.003  # the chance of any action with any hand, since a rival may play otherwise
_LISTED = 1500  # the hands that stand for a range
_SAMPLES = 50_000


@cache
def all_holes(size: int) -> NDArray[np.uint64]:
    """The mask of each way to be dealt so many cards."""
    return to_masks(np.array([*combinations(range(52), size)]))


def likelihoods(view: View, action: Action, holes: NDArray[np.uint64]) -> NDArray[np.float64]:
    """For each of the holes, how likely the seat to bet was to take this action.

    A raise stands for each of the player's own sizes, and the more for the nearer.
    """
    totals, chances = sight_of(view).chances_of_many(holes)
    parts = np.zeros(core.MOVES)
    if action.kind == "raise":
        level = max(view.bets)
        rises = np.maximum(np.array(totals, float) - level, 0) / (action.amount - level)
        nearness = np.minimum(rises, 1 / np.maximum(rises, 1)) ** 3
        parts = nearness / (nearness.max() or 1)
    else:
        parts[core.FOLD if action.kind == "fold" else core.STAY] = 1
    return np.asarray(chances @ parts + _SLIP)


def _bets_so_far(hand: Hand) -> Iterator[tuple[View, Action]]:
    """Each fold, check, call and raise, with what a spectator saw before it."""
    again = hand.restarted()
    for action in map(Action.parse, hand.moves()):
        if action.kind in ("fold", "check", "call", "raise"):
            yield again.view(None), action
        again.apply(action)


def _range_of(bets: Iterable[tuple[View, Action]], holes: NDArray[np.uint64]) -> dict[str, float]:
    weights = np.ones(len(holes))
    for view, action in bets:
        weights *= likelihoods(view, action, holes)
        weights /= weights.sum()
    drawn = np.random.default_rng(0).choice(holes, _LISTED, p=weights)
    masks, counts = np.unique(drawn, return_counts=True)
    shares = (counts / counts.max()).tolist()
    hands = [format_cards(cards_of(mask), "") for mask in masks.tolist()]
    return dict(zip(hands, shares, strict=True))


def equity_against_ranges(hand: Hand, seat: int) -> Equity:
    """That of a seat, first, and of its live rivals. It uses only what that seat has seen."""
    view, bets = hand.view(seat), list(_bets_so_far(hand))
    rules, thrown = view.rules, () if view.discarded is None else (view.discarded,)
    holes = all_holes(rules.hole_cards)
    holes = holes[holes & np.uint64(mask_of(view.cards, thrown, view.board)) == 0]
    by_rival = [
        [(seen, action) for seen, action in bets if seen.player == rival]
        for rival in view.live
        if rival != seat
    ]
    return equity(
        [view.cards, *[_range_of(own, holes) if own else "random" for own in by_rival]],
        view.board,
        thrown,
        game="pineapple" if rules.discard else "holdem",
        discard=rules.discard or "flop",
        samples=_SAMPLES,
        seed=0,
        high_low=rules.high_low,
    )
