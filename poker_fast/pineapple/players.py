"""The ``auto`` player's Python side. Its network is in csrc/pineapple/player."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from poker_fast._binding import player as core
from poker_fast._support.checks import check_type, seed_or_fresh
from poker_fast.cards import mask_of
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.actions import CALL, CHECK, FOLD, RUNS, Action
from poker_fast.pineapple.events import Event
from poker_fast.pineapple.views import View

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BETTING = {"fold": "fold", "check": "check", "call": "call", "bet": "raise", "raise": "raise"}


class Strategy(NamedTuple):
    """How a player bets each of many hands at one decision.

    The ``actions`` are a fold if there is a bet to call, a check or call unless a chart has
    none, and the raises from the smallest. The arrays are by hand and action. A value is of the
    chips won from here on, less those put in, so a fold is worth 0. The network gives no values,
    and a chart's have standard ``errors``.
    """

    actions: tuple[Action, ...]
    chances: NDArray[np.float32]
    source: Literal["chart", "network", "solver"]
    values: NDArray[np.float32] | None = None
    errors: NDArray[np.float32] | None = None


def own_turn(view: View) -> int:
    """Returns the view's seat. Raises ``IllegalActionError`` unless that seat is to act."""
    seat = check_type("view", view, View).seat
    if seat is None or seat != view.player:
        turn = "the hand is over" if view.player is None else f"seat {view.player} is to act"
        whose = "a spectator" if seat is None else f"seat {seat}"
        raise IllegalActionError(f"there is no action for {whose}: {turn}")
    return seat


def _betting_actions(history: Iterable[Event]) -> Iterator[tuple[int, int, str, int, int]]:
    """Yields the seat, street, kind and chips of each betting action, and the pot before it."""
    pot = 0
    for event in history:
        if event.kind in _BETTING and event.seat is not None:
            yield event.seat, event.street, _BETTING[event.kind], event.chips, pot
        pot += -event.chips if event.kind == "return" else event.chips


def public_state_of(view: View, *, network_only: bool = False) -> core.PublicState:
    """Returns the public part of a view in which a seat is to bet, as the core takes it."""
    rules, (least, most) = view.rules, view.raise_range or (0, 0)
    return core.PublicState(
        actions=_betting_actions(view.history),
        stacks=view.stacks,
        bets=view.bets,
        collected=view.collected,
        dead=view.dead,
        board=view.board,
        rake=None if rules.rake is None else rules.rake._terms(len(view.stacks)),
        structure=rules.betting.name,
        discard=rules.discard,
        high_low=rules.high_low,
        pot=view.pot,
        big_blind=rules.big_blind,
        options={"to_call": view.to_call, "least": least, "most": most},
        seat=view.player,
        live=sum(1 << seat for seat in view.live),
        street=view.street,
        network_only=network_only,
    )


def action_of(view: View, move: int, total: int) -> Action:
    """Returns the action for one of the network's moves. ``total`` is what it raises to, or 0."""
    if total:
        return Action("raise", total)
    return FOLD if move == core.FOLD else CALL if view.to_call else CHECK


def is_to_bet(view: View) -> bool:
    """Returns whether the seat to act must bet, rather than discard, show or choose the runs."""
    return view.player is not None and not (view.discarding or view.showing or view.most_runs)


def own_masks(view: View) -> tuple[int, int]:
    """Returns the masks of the cards that the view's seat holds, and of its discard."""
    return mask_of(view.cards), 0 if view.discarded is None else mask_of([view.discarded])


def is_safe_call(view: View) -> bool:
    """Returns whether the seat's hand cannot lose on any runout, and a call gains after rake."""
    return public_state_of(view).is_safe_call(*own_masks(view))


def _moves_on_offer(view: View, totals: Sequence[int]) -> list[int]:
    return [
        move
        for move, total in enumerate(totals)
        if total or move == core.CHECK_OR_CALL or (move == core.FOLD and view.to_call)
    ]


def auto_strategy(
    view: View, held: NDArray[np.uint64], thrown: NDArray[np.uint64] | None = None
) -> Strategy:
    """Returns how ``auto_action`` would bet each of many hands in ``view.player``'s place.

    Only the public part of the view is read. ``held`` has the masks of the hands, and ``thrown``
    those of their discards.
    """
    totals, rows = public_state_of(view).chances_of_many(held, thrown)
    moves = _moves_on_offer(view, totals)
    actions = tuple([action_of(view, move, totals[move]) for move in moves])
    return Strategy(actions, rows[:, moves], "network")


def auto_action(view: View, seed: int | None = None) -> Action:
    """Returns a strong, fast player's action for the seat to act, under any rules.

    A neural network trained by self-play gives the chance of each move, from the seat's cards, the
    stacks, its position and each opponent's betting in this hand. The player never folds a hand
    that cannot lose, if a call gains. It discards by the discard policy, takes all the runs on
    offer, and mucks only a beaten hand.

    Args:
        view: The view of the seat to act.
        seed: The same view and seed give the same action. With no seed, the draw comes from the
            operating system.

    Raises:
        IllegalActionError: The view's seat is not the one to act.

    Example:
        >>> from poker_fast import Deck, pineapple
        >>> hand = pineapple.Hand(pineapple.Rules(), [200, 200, 200], Deck(7))
        >>> while hand.player is not None:
        ...     hand.apply(pineapple.auto_action(hand.view(hand.player), seed=1))
        >>> sum(hand.payoffs())
        0
    """
    return _draw_action(view, seed, network_only=False)


def network_action(view: View, seed: int | None = None) -> Action:
    """Returns ``auto_action`` without its test for a safe call, as checkpoints of 0.1 need."""
    return _draw_action(view, seed, network_only=True)


def _draw_action(view: View, seed: int | None, network_only: bool) -> Action:
    own_turn(view)
    seed = seed_or_fresh(seed)
    if view.discarding or view.showing:
        return view.default_action()
    if view.most_runs:
        return RUNS[view.most_runs - 1]
    state, (held, thrown) = public_state_of(view, network_only=network_only), own_masks(view)
    totals, row = state.chances(held, thrown)
    move = state.draw(held, row, seed)
    return action_of(view, move, totals[move])
