"""Every board that can come, with one standing for all that differ only in like suits."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from poker_fast.batches import evaluate_masks
from poker_fast.cards import mask_of
from poker_fast.pineapple.solver.holdings import RENAMINGS, Suits

_FULL = 5
_BOARDS_AT_ONCE = 16


def _renamed(card: int, suits: Suits) -> int:
    return card - card % 4 + suits[card % 4]


@dataclass(slots=True, eq=False, kw_only=True)
class Board:
    """``group`` holds the renamings of suits that change nothing here, and ``copies`` is how many
    cards its last one stands for."""

    index: int
    size: int
    mask: int
    group: tuple[Suits, ...]
    copies: int = 1
    children: dict[int, Board] = field(default_factory=dict)


def all_boards(cards: tuple[int, ...], group: tuple[Suits, ...]) -> list[Board]:
    """The root, then its children, then theirs."""
    boards = [Board(index=0, size=len(cards), mask=mask_of(cards), group=group)]
    for board in boards:
        for card in range(52 if board.size < _FULL else 0):
            like, bit = {_renamed(card, suits) for suits in board.group}, mask_of([card])
            if card == min(like) and not bit & board.mask:
                board.children[card] = Board(
                    index=len(boards),
                    size=board.size + 1,
                    mask=board.mask | bit,
                    group=tuple([suits for suits in board.group if suits[card % 4] == card % 4]),
                    copies=len(like),
                )
                boards.append(board.children[card])
    return boards


def find_boards(root: Board, dealt: tuple[int, ...]) -> tuple[list[Board], Suits]:
    """The boards that stand for these cards, from the root on, and the renaming to them."""
    path, renaming = [root], RENAMINGS[0]
    for card in dealt:
        card = _renamed(card, renaming)
        step = min(path[-1].group, key=lambda suits: _renamed(card, suits))
        renaming = tuple([step[suit] for suit in renaming])
        path.append(path[-1].children[_renamed(card, step)])
    return path, renaming


def strength_order(boards: list[Board], pairs: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """By board, ``value << 16 | pair`` for the masks of some pairs, weakest first."""
    order = np.zeros((len(boards), len(pairs)), np.uint32)
    rivers = [board for board in boards if board.size == _FULL]
    for first in range(0, len(rivers), _BOARDS_AT_ONCE):
        some = rivers[first : first + _BOARDS_AT_ONCE]
        hands = np.array([board.mask for board in some], np.uint64)[:, None] | pairs
        values = evaluate_masks(hands.ravel())
        order[[board.index for board in some]] = values.reshape(hands.shape)
    order <<= 16
    order |= np.arange(len(pairs), dtype=np.uint32)
    order.sort()
    return order
