"""Three rows of cards: a board, and the action that adds to one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from poker_fast._binding import ofc as binding
from poker_fast._support.checks import check_type, short_repr
from poker_fast.cards import (
    ALL_NAMES,
    JOKERS,
    MAX_TEXT,
    CardsLike,
    mask_of,
    name_jokers,
    parse_with_jokers,
)
from poker_fast.errors import CardError, IllegalActionError, LimitError, PokerError, RulesError
from poker_fast.hands import card_names
from poker_fast.ofc.rules import Rules, check_cards, check_rules, packed_rules, row_royalties
from poker_fast.ofc.tables import ROWS
from poker_fast.ofc.variants import Row as Row
from poker_fast.ofc.variants import ShownRow, Values

BoardLike: TypeAlias = "Board | str"

ROW_SIZES = (3, 5, 5)
BOARD_CARDS = sum(ROW_SIZES)
MAX_PLAYERS = 3
_set = object.__setattr__
_OTHER_BREAKS = re.compile(r"[|;\\]|\s*[\r\n]\s*")


def read_cards(cards: CardsLike, rules: Rules) -> Row:
    """Returns the parsed cards, or raises if one is not in the deck that these rules deal."""
    return check_cards(rules, parse_with_jokers(cards, rules.jokers))


def row_text(cards: Iterable[int]) -> str:
    """Returns the cards as text with no spaces, or a dash if there are none."""
    return "".join([ALL_NAMES[card] for card in cards]) or "-"


@dataclass(frozen=True, eq=False, init=False, repr=False)
class _Rows:
    """A top, a middle and a bottom row. Each keeps its cards' order, which ``==`` ignores."""

    top: Row
    middle: Row
    bottom: Row

    def __init__(self, top: CardsLike = (), middle: CardsLike = (), bottom: CardsLike = ()) -> None:
        rows = [parse_with_jokers(row, len(JOKERS)) for row in name_jokers(top, middle, bottom)]
        for name, row, size in zip(ROWS, rows, ROW_SIZES, strict=True):
            if len(row) > size:
                raise CardError(
                    f"the {name} row holds {size} cards, not {len(row)} ({row_text(row)})"
                )
        mask_of(*rows)
        self.__dict__.update(zip(ROWS, rows, strict=True))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Returns the rows that are written as ``"top / middle / bottom"``.

        An empty row is left blank, or written ``-``. Raises ``CardError`` for an invalid or
        repeated card, an overfull row, or text that is not three rows.
        """
        if len(check_type("the text", text, str)) > MAX_TEXT:
            raise LimitError(f"{short_repr(text)} is too long: the most is {MAX_TEXT} characters")
        rows = text.split("/") if "/" in text else _OTHER_BREAKS.split(text.strip())
        if len(rows) != len(ROWS):
            raise CardError(f"{short_repr(text)} is not three rows: write top / middle / bottom")
        return cls(*rows)

    @property
    def rows(self) -> tuple[Row, Row, Row]:
        """Returns the top, middle and bottom rows."""
        return self.top, self.middle, self.bottom

    @property
    def cards(self) -> Row:
        """Returns the cards of all three rows, from the top."""
        return self.top + self.middle + self.bottom

    @property
    def masks(self) -> tuple[int, int, int]:
        """Returns the top, middle and bottom rows as bit masks of their cards."""
        return mask_of(self.top), mask_of(self.middle), mask_of(self.bottom)

    def __eq__(self, other: object) -> bool:
        return self.masks == other.masks if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.masks)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).parse, (str(self),)

    def __str__(self) -> str:
        return " / ".join(map(row_text, self.rows))

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse({str(self)!r})"


def cards_by_row(rows: _Rows) -> dict[str, list[str]]:
    """Returns a board or an action in JSON's types."""
    return dict(zip(ROWS, map(card_names, rows.rows), strict=True))


class Action(_Rows):
    """The cards that a turn adds to each row. Any cards left in hand are discarded.

    Attributes:
        top: The cards added to the top row.
        middle: The cards added to the middle row.
        bottom: The cards added to the bottom row.
    """


def action_of(top: Row, middle: Row, bottom: Row) -> Action:
    """Returns an action from rows that are known to be good."""
    action = object.__new__(Action)
    _set(action, "__dict__", {"top": top, "middle": middle, "bottom": bottom})
    return action


def in_one_deal(*groups: Any) -> tuple[Any, ...]:
    """Returns the groups with each ``JK`` named as a joker that no other group holds.

    This is ``name_jokers``, except that a group may also be a board or an action.
    """
    placed = [group.cards for group in groups if isinstance(group, _Rows)]
    return name_jokers(*groups, *placed)[: len(groups)]


def read_action(action: object, held: Row = ()) -> Action:
    """Returns the action that an ``Action``, a ``Board`` or text stands for.

    ``JK`` in the text is a joker among the cards ``held``.
    """
    if isinstance(action, _Rows):
        return action if isinstance(action, Action) else action_of(*action.rows)
    if not isinstance(action, str):
        raise TypeError(f"an action is an ofc.Action or text, not {short_repr(action)}")
    try:
        return Action.parse(*name_jokers(action, held=held))
    except PokerError as error:
        raise IllegalActionError(str(error)) from None


class Board(_Rows):
    """A player's three rows, finished or not. ``==`` compares only the cards.

    Attributes:
        top: The top row, of up to three cards.
        middle: The middle row, of up to five cards.
        bottom: The bottom row, of up to five cards.
        rules: The rules that the board was played under, if it comes from a hand, a view, a score
            sheet or the solver. A typed board has ``None``, and is judged by the default rules.

    Example:
        >>> from poker_fast import ofc
        >>> board = ofc.Board.parse("QsQh2d / 9c9d9h3s4s / AcKcJc7c5c")
        >>> board.fouled, ofc.royalties(board)
        (False, 13)
    """

    rules: Rules | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), None if self.rules is None else {"rules": self.rules}

    @property
    def room(self) -> tuple[int, int, int]:
        """Returns the number of empty places in the top, middle and bottom rows."""
        return 3 - len(self.top), 5 - len(self.middle), 5 - len(self.bottom)

    @property
    def complete(self) -> bool:
        """Returns whether all 13 cards are placed."""
        return len(self.cards) == BOARD_CARDS

    @property
    def values(self) -> Values:
        """Returns the hand value of each row, with each joker as the card that it stands for."""
        return check_rules(self.rules).variant.values(finished(self).rows)

    @property
    def fouled(self) -> bool:
        """Returns whether the board fouls under its rules."""
        return fouled(self)

    def shown_rows(self, rules: Rules | None = None) -> list[ShownRow]:
        """Returns each row of a finished board as people read it.

        Each has its ``cards`` in reading order, its ``hand`` in words, its ``royalty``, and the
        ``stand_ins`` for its jokers. ``rules`` defaults to the board's own.
        """
        rules = rules_of([self], rules)
        return rules.variant.show(self.rows, royalties_by_row(self, rules))

    def after(self, action: Action | str) -> Board:
        """Returns a new board with the action's cards added.

        Raises ``IllegalActionError`` if a row would overflow, and ``CardError`` for a repeated
        card.
        """
        added = read_action(action, tuple([joker for joker in JOKERS if joker not in self.cards]))
        check_room(self, added)
        mask_of(self.cards, added.cards)
        return joined(self, added)

    def must_foul(self, gone: CardsLike = (), rules: Rules | None = None) -> bool:
        """Returns whether every way to finish this board fouls, if the cards ``gone`` cannot come.

        The answer is exact. ``gone`` may hold the board's own cards too. ``rules`` defaults to the
        board's own.
        """
        rules = rules_of([self], rules)
        others = [joker for joker in JOKERS[: rules.jokers] if joker not in self.cards]
        (gone,) = name_jokers(gone, held=others)
        out = mask_of({*read_cards(gone, rules), *check_cards(rules, self.cards)})
        if 52 + rules.jokers - out.bit_count() < sum(self.room):
            raise CardError(f"too many cards are gone to finish the board {self}")
        return binding.must_foul(packed_rules(rules), self.masks, out)


def finished(board: Board) -> Board:
    """Returns the board, or raises ``CardError`` unless all its cards are placed."""
    if not board.complete:
        short = next(name for name, room in zip(ROWS, board.room, strict=True) if room)
        raise CardError(f"the board {board} is not finished: its {short} row is short")
    return board


def board_under(rules: Rules | None, top: Row = (), middle: Row = (), bottom: Row = ()) -> Board:
    """Returns a board that answers by these rules, from rows that are known to be good."""
    board = object.__new__(Board)
    _set(board, "__dict__", {"top": top, "middle": middle, "bottom": bottom, "rules": rules})
    return board


def boards_under(rules: Rules | None, boards: Iterable[Board]) -> tuple[Board, ...]:
    """Returns the same boards, answering by these rules."""
    return tuple([one if one.rules is rules else board_under(rules, *one.rows) for one in boards])


def rules_of(boards: Iterable[Board], rules: Rules | None) -> Rules:
    """Returns the caller's rules, or else those of the boards, or else the default ones."""
    own = [board.rules for board in boards if board.rules is not None] if rules is None else []
    if not own:
        return check_rules(rules)
    if any(other != own[0] for other in own[1:]):
        raise RulesError("these boards were played under different rules: give the rules")
    return own[0]


def fouled(board: BoardLike, rules: Rules | None = None) -> bool:
    """Returns whether a finished board fouls.

    ``rules`` defaults to the board's own. An unfinished board raises ``CardError``.
    """
    board = read_board(board)
    variant = rules_of([board], rules).variant
    return variant.foul(variant.strengths(finished(board).rows)) is not None


def royalties_by_row(board: Board, rules: Rules) -> tuple[int, int, int]:
    """Returns what each row of a finished board earns, which is nothing if it is fouled."""
    values = rules.variant.strengths(finished(board).rows)
    return (0, 0, 0) if rules.variant.foul(values) else row_royalties(rules, values)


def joined(board: Board, action: Action) -> Board:
    """Returns the board with the action's cards added, for an action known to be legal."""
    return board_under(
        board.rules,
        board.top + action.top,
        board.middle + action.middle,
        board.bottom + action.bottom,
    )


def check_room(board: Board, action: Action) -> None:
    """Raises if the action would overfill a row."""
    for name, row, room in zip(ROWS, action.rows, board.room, strict=True):
        if len(row) > room:
            space = f"has room for {room} more" if room else "is full"
            raise IllegalActionError(f"the {name} row {space}, and cannot take {len(row)}")


def read_board(board: object) -> Board:
    """Returns the board that a ``Board`` or its text stands for."""
    if isinstance(board, Board):
        return board
    if not isinstance(board, str):
        raise TypeError(f"a board is an ofc.Board or text, not {short_repr(board)}")
    return Board.parse(board)


def read_boards(boards: Iterable[BoardLike]) -> tuple[Board, ...]:
    """Returns the parsed boards, or raises if two of them share a card."""
    read = tuple(map(read_board, in_one_deal(*boards)))
    mask_of(*[board.cards for board in read])
    return read


def cards_on(boards: Iterable[Board]) -> Row:
    """Returns the cards of all the boards."""
    return sum([board.cards for board in boards], ())
