"""A position as a player gives it: their own cards and board, and then each opponent."""

from __future__ import annotations

from collections.abc import Sequence

from poker_fast.cards import CardsLike
from poker_fast.ofc.boards import Board, Row
from poker_fast.ofc.rules import FANTASYLAND_CARDS, Rules
from poker_fast.ofc.views import View


def typed_view(
    rules: Rules,
    *,
    cards: Row,
    board: Board,
    opponents: Sequence[Board | int],
    dead: CardsLike,
    repeats: int,
) -> View:
    """Returns the view of seat 0, which is to place ``cards``: 14 or more in Fantasyland.

    The ``opponents`` go from its left. Each is a board, or the number of cards that it was dealt in
    Fantasyland. Raises a ``PokerError`` for a position that a ``View`` refuses.
    """
    dealt = len(cards) if len(cards) >= FANTASYLAND_CARDS else 0
    return View(
        rules=rules,
        boards=[board, *[one if isinstance(one, Board) else Board() for one in opponents]],
        cards=cards,
        dead=dead,
        player=0,
        fantasyland=[dealt, *[0 if isinstance(one, Board) else one for one in opponents]],
        repeats=[repeats] + [0] * len(opponents),
    )
