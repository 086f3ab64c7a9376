"""Plays a hand again, to find what a seat saw at each of its moves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import check_int

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_NO_PART_OF_THE_PLAY = frozenset(("show", "muck", "run"))


def decisions(hand: AnyHand, seat: int) -> list[tuple[int, Any, Any]]:
    """Returns each of a seat's decisions: its number, the seat's view just before, and the action.

    The number is an index into ``hand.moves()``. The view and the action are of the hand's own
    game, and a seat in a round of Caribbean Stud gets the ``View`` of its own hand alone. Shows,
    mucks and the choice of runs are left out.
    """
    seat = check_int("seat", seat, 0, hand.seat_count - 1)
    again: Any = hand.restarted()
    if hand.game == "caribbean":  # each player makes one move, in the order of the seats
        moves = hand.moves()
        if seat >= len(moves):
            return []
        for move in moves[:seat]:
            again.apply(move)
        view = again.round_view(seat).alone(seat)
        return [(seat, view, next(one for one in view.legal_actions() if one == moves[seat]))]
    found = []
    chosen = [(event, action) for event in hand.history if (action := event.action) is not None]
    for number, (event, action) in enumerate(chosen):
        if event.seat == seat and event.kind not in _NO_PART_OF_THE_PLAY:
            found.append((number, again.view(seat), action))
        again.apply(action, seat=event.seat)
    return found
