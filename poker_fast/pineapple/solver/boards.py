"""The chance outcomes: every board that can follow a spot's, as a tree.

Cards are isomorphic if they differ only in suits that the board, the ranges and the locks all treat
alike. Only one of them is dealt, and it counts for all. This module also ranks the hands on each
river, for the core's showdowns.
"""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from poker_fast.batches import evaluate_masks
from poker_fast.cards import mask_of
from poker_fast.pineapple.solver.holdings import RENAMINGS, Suits

_RIVER_CARDS = 5
_BOARDS_AT_ONCE = 16


def _renamed(card: int, suits: Suits) -> int:
    return card - card % 4 + suits[card % 4]


@dataclass(slots=True, eq=False, kw_only=True)
class Board:
    """One canonical board.

    Attributes:
        index: Its place in the list of all boards.
        size: The number of its cards.
        mask: Its cards, as bits.
        group: The renamings of suits that change nothing on it.
        copies: How many isomorphic cards its last card stands for.
        children: The boards with one card more, by that card.
    """

    index: int
    size: int
    mask: int
    group: tuple[Suits, ...]
    copies: int = 1
    children: dict[int, Board] = field(default_factory=dict)


def all_boards(cards: tuple[int, ...], group: tuple[Suits, ...]) -> list[Board]:
    """Returns the canonical boards, breadth first from the one with these cards."""
    boards = [Board(index=0, size=len(cards), mask=mask_of(cards), group=group)]
    for board in boards:
        if board.size == _RIVER_CARDS:
            continue
        for card in range(52):
            isomorphic, bit = {_renamed(card, suits) for suits in board.group}, mask_of([card])
            if card == min(isomorphic) and not bit & board.mask:
                board.children[card] = Board(
                    index=len(boards),
                    size=board.size + 1,
                    mask=board.mask | bit,
                    group=tuple([suits for suits in board.group if suits[card % 4] == card % 4]),
                    copies=len(isomorphic),
                )
                boards.append(board.children[card])
    return boards


def find_boards(root: Board, dealt: tuple[int, ...]) -> tuple[list[Board], Suits]:
    """Returns the canonical boards along some dealt cards, and the renaming of their suits."""
    path, renaming = [root], RENAMINGS[0]  # the first renaming changes nothing
    for card in dealt:
        card = _renamed(card, renaming)
        step = min(path[-1].group, key=lambda suits: _renamed(card, suits))
        renaming = tuple([step[suit] for suit in renaming])
        path.append(path[-1].children[_renamed(card, step)])
    return path, renaming


def strength_order(boards: list[Board], pairs: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """Returns, by board, ``value << 16 | pair`` for each of some pairs of cards, weakest first.

    ``value`` is the strength of the hand, and ``pair`` is an index into ``pairs``. On a board
    before the river, every value is 0.
    """
    order = np.zeros((len(boards), len(pairs)), np.uint32)
    rivers = [board for board in boards if board.size == _RIVER_CARDS]
    for first in range(0, len(rivers), _BOARDS_AT_ONCE):
        some = rivers[first : first + _BOARDS_AT_ONCE]
        hands = np.array([board.mask for board in some], np.uint64)[:, None] | pairs
        values = evaluate_masks(hands.ravel())
        order[[board.index for board in some]] = values.reshape(hands.shape)
    order <<= 16
    order |= np.arange(len(pairs), dtype=np.uint32)
    order.sort()
    return order
