"""The ways to place a turn's cards."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product
from math import comb, prod
from operator import index

from poker_fast.cards import Card
from poker_fast.errors import IllegalActionError
from poker_fast.ofc.boards import (
    BOARD_CARDS,
    Action,
    Board,
    Row,
    action_of,
    check_room,
    read_action,
)

OPENING_CARDS, LATER_CARDS, LATER_TURNS = 5, 3, 4


def cards_to_place(held: int) -> int:
    """Returns how many of the cards held are placed: all of five, two of three, or else 13."""
    return held - 1 if held == LATER_CARDS else min(held, BOARD_CARDS)


def check_action(board: Board, cards: Row, action: Action) -> None:
    """Raises unless the action is a way to play these cards on this board.

    A message may reach other players, so it names no card that is in hand.
    """
    placed, due = action.cards, cards_to_place(len(cards))
    if len(placed) != due:
        raise IllegalActionError(f"place {due} of the {len(cards)} cards, not {len(placed)}")
    check_room(board, action)
    for card in placed:
        if card not in cards:
            raise IllegalActionError(f"cannot place {card}: it is not among the cards in hand")


def without(cards: Row, gone: Row) -> Row:
    """Returns the cards that are not in ``gone``, in their order."""
    return tuple([card for card in cards if card not in gone])


def _combination(cards: Row, size: int, at: int) -> Row:
    """Returns ``list(combinations(cards, size))[at]`` without building the list."""
    chosen: list[Card] = []
    for place, card in enumerate(cards):
        if len(chosen) == size:
            break
        with_card = comb(len(cards) - place - 1, size - len(chosen) - 1)
        if at < with_card:
            chosen.append(card)
        else:
            at -= with_card
    return tuple(chosen)


class LegalActions:
    """Every way to play the cards in hand, fouls included. Only iteration lists them."""

    __slots__ = ("_board", "_cards")

    def __init__(self, board: Board, cards: Row) -> None:
        self._board, self._cards = board, cards

    def _splits(self) -> Iterator[tuple[int, int, int]]:
        """Yields each possible number of cards for the top, the middle and the bottom."""
        due, (top, middle, bottom) = cards_to_place(len(self._cards)), self._board.room
        for up, between in product(range(top + 1), range(middle + 1)):
            if due and 0 <= due - up - between <= bottom:
                yield up, between, due - up - between

    def __iter__(self) -> Iterator[Action]:
        for up, between, down in self._splits():
            for top in combinations(self._cards, up):
                rest = without(self._cards, top)
                for middle in combinations(rest, between):
                    for bottom in combinations(without(rest, middle), down):
                        yield action_of(top, middle, bottom)

    def _ways(self, up: int, between: int, down: int) -> tuple[int, int, int]:
        """Counts the ways to choose the top's cards, then the middle's, then the bottom's."""
        held = len(self._cards)
        return comb(held, up), comb(held - up, between), comb(held - up - between, down)

    def __len__(self) -> int:
        return sum(prod(self._ways(*split)) for split in self._splits())

    def __getitem__(self, at: int) -> Action:
        at = range(len(self))[index(at)]
        for up, between, down in self._splits():
            tops, middles, bottoms = self._ways(up, between, down)
            if at < tops * middles * bottoms:
                break
            at -= tops * middles * bottoms
        top = _combination(self._cards, up, at // (middles * bottoms))
        rest = without(self._cards, top)
        middle = _combination(rest, between, at // bottoms % middles)
        return action_of(top, middle, _combination(without(rest, middle), down, at % bottoms))

    def __contains__(self, action: object) -> bool:
        try:
            check_action(self._board, self._cards, read_action(action, self._cards))
        except (IllegalActionError, TypeError):
            return False
        return bool(self._cards)

    def __repr__(self) -> str:
        return f"<{len(self):,} legal actions>"


NO_ACTIONS = LegalActions(Board(), ())
