"""A real decision as a ``Spot``, which a player can solve for longer, walk and lock."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf, log
from typing import NamedTuple

import numpy as np

from poker_fast._support.checks import check_type
from poker_fast.cards import cards_of, format_cards
from poker_fast.errors import IllegalActionError, LimitError
from poker_fast.pineapple.actions import CHECK, Action
from poker_fast.pineapple.expert.player import expert_ranges
from poker_fast.pineapple.expert.replay import Step, replay
from poker_fast.pineapple.players import is_to_bet, own_masks
from poker_fast.pineapple.pricing.prices import legal_action
from poker_fast.pineapple.reading import Weights, all_holes, indexes_of, kept_cards
from poker_fast.pineapple.rules import Rules
from poker_fast.pineapple.solver.sizes import SEATS
from poker_fast.pineapple.solver.spot import Spot
from poker_fast.pineapple.streets import FLOP, PREFLOP, RIVER, STREET_NAMES, TURN
from poker_fast.pineapple.views import View

_LATER_BET = "75%"
_DIGITS = 3  # of a weight, as a share of the heaviest. A hand that rounds to 0 is left out
_OWN_WEIGHT = 0.01  # the least that the seat's own hand is given


class _UsualSizes(NamedTuple):
    """The sizes that a street's tree has beside the real ones.

    ``bets`` are in percent of the pot. One is left out if a real bet is within a factor of
    ``near``.
    """

    bets: tuple[int, ...]
    near: float
    raises: str


# Each size on the flop multiplies the rivers to solve, so there a real bet is the only one.
_USUAL_SIZES = {FLOP: _UsualSizes((50,), inf, "100%")} | dict.fromkeys(
    (TURN, RIVER), _UsualSizes((33, 75), 1.4, "75%")
)
_ONLY_REAL = _UsualSizes((), inf, "")


class _Move(NamedTuple):
    """An action of the solver's first or last ``seat``, and the bet that it faced."""

    seat: int
    action: Action
    faced: int


def _heads_up_actions(view: View, steps: Sequence[Step]) -> list[Action]:
    """Returns the actions of the street so far, as if only the two live seats had been dealt in.

    If a seat that has folded bet or raised, they are the fewest that lead to the bets as they are.
    """
    if all(action.kind != "raise" for seen, action in steps if seen.player not in view.live):
        return [action for seen, action in steps if seen.player in view.live]
    bets = sorted(view.bets[seat] for seat in view.live)
    raises = [Action("raise", bet) for bet in bets if bet]
    is_first = view.player == view.live[0]
    return [CHECK, *raises] if is_first == (len(raises) == 1) else raises


def _moves(actions: Sequence[Action], stack: int) -> Iterator[_Move]:
    level = 0
    for at, action in enumerate(actions):
        yield _Move(at % 2, action._replace(amount=min(action.amount, stack)), level)
        level = max(level, min(action.amount, stack))


def _sizes(raises: Sequence[_Move], pot: int, stack: int, usual: _UsualSizes) -> tuple[str, str]:
    """Returns one seat's bets and raises on the street: the real ones, and the ``usual`` too."""
    bets, multiples = [], []
    percents = list(usual.bets)
    for _, (_, total, _), faced in raises:
        if not faced:
            bets.append("all-in" if total == stack else f"{total}c")
            percents = [
                one for one in percents if abs(log(one * pot / 100 / total)) > log(usual.near)
            ]
        elif total == stack:
            multiples.append("all-in")
        else:
            # A size is open at every raise, and a multiple reaches all-in sooner than chips would.
            multiples.append(f"{total / faced:.{len(str(faced))}f}".rstrip("0").rstrip(".") + "x")
    bets += [f"{percent}%" for percent in percents]
    return ",".join(bets) or _LATER_BET, ",".join(dict.fromkeys(multiples)) or usual.raises


def _range(weights: Weights, own: int | None) -> dict[str, float]:
    """Returns weights by pair as a ``Spot`` takes them. The pair ``own`` is always included."""
    shares = np.round(weights / weights.max(), _DIGITS)
    if own is not None:
        shares[own] = max(shares[own], _OWN_WEIGHT)
    listed = np.flatnonzero(shares)
    hands = [format_cards(cards_of(mask), "") for mask in all_holes(2)[listed].tolist()]
    return dict(zip(hands, shares[listed].tolist(), strict=True))


def _rules(view: View) -> Rules:
    """Returns the rules without the discard, and with the cap on the rake that this table has."""
    rake = view.rules.rake
    if rake is not None:
        rake = replace(rake, cap=rake._cap_for(len(view.stacks)))
    return replace(view.rules, discard=None, max_runs=1, rake=rake)


def may_have_spot(view: View) -> bool:
    """Returns whether ``spot_at`` takes this kind of decision. It reads no range."""
    if view.seat is None or view.seat != view.player or not is_to_bet(view) or len(view.live) != 2:
        return False
    return view.street != PREFLOP and not view.rules.high_low and view.rules.discard != "showdown"


def spot_at(view: View, action: Action | str | None = None) -> tuple[Spot, str] | None:
    """Returns the ``Spot`` of a heads-up decision's street, and the line to the decision in it.

    The ranges are those that the expert reads, by the two cards kept, and the seat's own hand is in
    its range. The tree has the sizes that were really bet, and that of ``action`` if one is given.
    If others have folded on this street, what they put in is in the pot from its start.

    Returns ``None`` unless the view's seat is to bet against one opponent, from the flop on, in a
    game that the solver supports. Raises ``IllegalActionError`` if the action is not legal.
    """
    if not may_have_spot(check_type("view", view, View)):
        return None
    rules, seat = view.rules, view.seat
    assert seat is not None
    coming = [] if action is None else [legal_action(view, action)]
    if (replayed := replay(view)) is None:
        return None
    steps = [step for step in replayed.steps if step.view.street == view.street]
    root = steps[0].view if steps else replayed.now
    pot = view.pot - sum(view.bets[live] for live in view.live)
    stack = min(root.stacks[live] for live in view.live)
    before = _heads_up_actions(view, steps)
    moves = list(_moves(before + coming, stack))
    raises = [move for move in moves if move.action.amount > move.faced]

    kept = kept_cards(rules, view.board[:3], np.array(own_masks(view)[:1], np.uint64))
    own, read = int(indexes_of(kept, 2)[0]), expert_ranges(root, seat)
    ranges = [_range(read[live], own if live == seat else None) for live in view.live]
    street, later = STREET_NAMES[view.street], STREET_NAMES[view.street + 1 : RIVER + 1]
    later_raises = {} if view.street == FLOP else dict.fromkeys(later, _USUAL_SIZES[RIVER].raises)
    # After many small raises the tree has no room for other sizes, so the real ones are tried
    # alone.
    for usual in _USUAL_SIZES[view.street], _ONLY_REAL:
        sizes = {
            name: _sizes([move for move in raises if move.seat == at], pot, stack, usual)
            for at, name in enumerate(SEATS)
        }
        # A line that others made possible may not be legal for two, under a limit.
        with suppress(LimitError, IllegalActionError):
            spot = Spot(
                rules=_rules(view),
                board=view.board,
                ranges=ranges,
                pot=pot,
                stack=stack,
                bets={n: {street: sizes[n][0]} | dict.fromkeys(later, _LATER_BET) for n in SEATS},
                raises={name: {street: sizes[name][1]} | later_raises for name in SEATS},
            )
            return spot, spot.new_game().root.follow([m.action for m in moves[: len(before)]]).line
    return None
