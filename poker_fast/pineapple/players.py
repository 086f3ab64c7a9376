"""The automatic player, as a view reaches it. It lives in csrc/pineapple/player."""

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
    """The view's seat, which must be the one to act."""
    seat = check_type("view", view, View).seat
    if seat is None or seat != view.player:
        turn = "the hand is over" if view.player is None else f"seat {view.player} is to act"
        whose = "a spectator" if seat is None else f"seat {seat}"
        raise IllegalActionError(f"there is no action for {whose}: {turn}")
    return seat


def _betting_actions(history: Iterable[Event]) -> Iterator[tuple[int, int, str, int, int]]:
    pot = 0
    for event in history:
        if event.kind in _BETTING and event.seat is not None:
            yield event.seat, event.street, _BETTING[event.kind], event.chips, pot
        pot += -event.chips if event.kind == "return" else event.chips


def sight_of(view: View, *, network_only: bool = False) -> core.Sight:
    """The public part of a view in which a seat is to bet."""
    rules, (least, most) = view.rules, view.raise_range or (0, 0)
    return core.Sight(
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
    """What one of the core's moves means in a view."""
    if total:
        return Action("raise", total)
    return FOLD if move == core.FOLD else CALL if view.to_call else CHECK


def is_to_bet(view: View) -> bool:
    """Whether the seat to act is to bet, and not to discard, to show or to choose the runs."""
    return view.player is not None and not (view.discarding or view.showing or view.most_runs)


def own_masks(view: View) -> tuple[int, int]:
    """The masks of the cards that the view's seat holds, and of its discard."""
    return mask_of(view.cards), 0 if view.discarded is None else mask_of([view.discarded])


def is_safe_call(view: View) -> bool:
    """Whether the seat's hand cannot lose, whatever cards come, and a call gains after rake."""
    return sight_of(view).is_safe_call(*own_masks(view))


def _moves_on_offer(view: View, totals: Sequence[int]) -> list[int]:
    return [
        move
        for move, total in enumerate(totals)
        if total or move == core.STAY or (move == core.FOLD and view.to_call)
    ]


def auto_strategy(
    view: View, held: NDArray[np.uint64], thrown: NDArray[np.uint64] | None = None
) -> Strategy:
    """The chances by which ``auto_action`` would bet each of many hands in ``view.player``'s place.

    Only the public part of the view is read. ``held`` has the masks of the hands, and ``thrown``
    those of their discards.
    """
    totals, rows = sight_of(view).chances_of_many(held, thrown)
    moves = _moves_on_offer(view, totals)
    actions = tuple([action_of(view, move, totals[move]) for move in moves])
    return Strategy(actions, rows[:, moves], "network")


def auto_action(view: View, seed: int | None = None) -> Action:
    """A strong player's action for the seat to act, in any structure, timing or split.

    It draws among its moves by chances learnt in self-play, from its cards, the stacks, its
    position and each rival's betting in this hand. It never folds a hand that cannot lose, if a
    call gains. It discards by the discard policy, takes all the runs on offer, and mucks only a
    beaten hand. The same view and seed give the same action; with no seed, the draw comes from the
    operating system.
    """
    return _draw_action(view, seed, network_only=False)


def network_action(view: View, seed: int | None = None) -> Action:
    """``auto_action`` without its test for a safe call. Checkpoints of 0.1 were played by it."""
    return _draw_action(view, seed, network_only=True)


def _draw_action(view: View, seed: int | None, network_only: bool) -> Action:
    own_turn(view)
    seed = seed_or_fresh(seed)
    if view.discarding or view.showing:
        return view.default_action()
    if view.most_runs:
        return RUNS[view.most_runs - 1]
    sight, (held, thrown) = sight_of(view, network_only=network_only), own_masks(view)
    totals, row = sight.chances(held, thrown)
    move = sight.draw(held, row, seed)
    return action_of(view, move, totals[move])
