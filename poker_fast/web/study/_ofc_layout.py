"""An OFC position as the player lays it out, and its address.

The parts of an address are the rules, the number of opponents who act before the player, the cards
in hand, the discards, the player's board, and one or two opponents' boards from the player's left.
A board is ``top-middle-bottom``. In Fantasyland the player's is ``fantasyland``, or ``repeat`` once
they have stayed there, and an opponent's is the number of cards dealt.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from poker_fast._support.checks import short_repr
from poker_fast._support.stored import compact_json
from poker_fast.cards import format_cards, mask_of
from poker_fast.errors import PokerError
from poker_fast.ofc import Action, Board, Rules, View
from poker_fast.ofc.boards import BOARD_CARDS, Row, cards_on, read_cards
from poker_fast.ofc.moves import LATER_CARDS, OPENING_CARDS, without
from poker_fast.ofc.rules import FANTASYLAND_CARDS, most_cards
from poker_fast.ofc.typed import typed_view
from poker_fast.ofc.views import acting_seat

VARIANTS = {
    "usual": ("The usual game", Rules()),
    "progressive": ("Progressive Fantasyland", Rules(progressive=True)),
    "joker": ("One joker", Rules(jokers=1)),
    "jokers": ("Two jokers", Rules(jokers=2)),
    "progressive-jokers": ("Two jokers, progressive", Rules(jokers=2, progressive=True)),
    "deuce": ("Deuce to seven", Rules(middle="deuce")),
}
_PLACED = 0, 5, 7, 9, 11, 13  # after each turn
_IN_FANTASYLAND = "fantasyland", "repeat"


def read_rules(text: str) -> Rules:
    """Returns the rules that an address names, or spells out as JSON."""
    if text in VARIANTS:
        return VARIANTS[text][1]
    try:
        changes = json.loads(text)
    except (ValueError, RecursionError):
        changes = None
    if not isinstance(changes, dict):
        raise PokerError(f"there is no variant of OFC called {short_repr(text)}")
    try:
        return Rules.from_dict(changes)
    except TypeError as error:
        raise PokerError(str(error)) from None


def _rules_text(rules: Rules) -> str:
    named = [name for name, (_, one) in VARIANTS.items() if one == rules]
    return named[0] if named else compact_json(rules.to_dict())


def _read_board(text: str, rules: Rules) -> Board:
    rows = text.split("-")
    if len(rows) != 3:
        raise PokerError(f"{short_repr(text)} is not a board: write top-middle-bottom")
    return Board(*[read_cards(row, rules) for row in rows])


def _board_text(board: Board | int) -> str:
    if isinstance(board, int):
        return str(board)
    return "-".join(format_cards(row, "") for row in board.rows)


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count or 'no'} cards"


@dataclass(frozen=True, kw_only=True)
class Layout:
    """A position that may be unfinished. The last ``ahead`` opponents act before the player."""

    rules: Rules
    ahead: int
    cards: Row
    discards: Row
    board: Board
    in_fantasyland: bool
    has_repeated: bool
    opponents: tuple[Board | int, ...]

    @classmethod
    def read(cls, address: Sequence[str]) -> Self:
        """Returns the layout at an address, or raises a ``PokerError`` that says what is wrong."""
        if len(address) not in (6, 7) or address[1] not in ("0", "1", "2")[: len(address) - 4]:
            raise PokerError("this address is not that of a position: start a new hand")
        variant, ahead, cards, discards, own, *others = address
        rules, dealt = read_rules(variant), {str(count): count for count in range(14, 18)}
        layout = cls(
            rules=rules,
            ahead=int(ahead),
            cards=read_cards(cards, rules),
            discards=read_cards(discards, rules),
            board=Board() if own in _IN_FANTASYLAND else _read_board(own, rules),
            in_fantasyland=own in _IN_FANTASYLAND,
            has_repeated=own == "repeat",
            opponents=tuple(dealt.get(text) or _read_board(text, rules) for text in others),
        )
        mask_of(layout.cards, layout.discards, cards_on(layout.boards))
        return layout

    @property
    def address(self) -> list[str]:
        """The parts that ``read`` takes."""
        own = _IN_FANTASYLAND[self.has_repeated] if self.in_fantasyland else _board_text(self.board)
        held = [format_cards(cards, "") for cards in (self.cards, self.discards)]
        others = map(_board_text, self.opponents)
        return [_rules_text(self.rules), str(self.ahead), *held, own, *others]

    @property
    def boards(self) -> list[Board]:
        """The boards that lie face up, the player's first."""
        return [self.board, *[one for one in self.opponents if isinstance(one, Board)]]

    def after(self, action: Action) -> Self:
        """Returns the layout once the player has made a move."""
        return replace(
            self,
            cards=(),
            discards=self.discards + without(self.cards, action.cards),
            board=self.board.after(action),
            in_fantasyland=False,
        )

    def missing(self) -> str | None:
        """Says what is still to be laid out before the player's turn, if anything is.

        Raises a ``PokerError`` if something has to be taken away instead.
        """
        placed = len(self.board.cards)
        if placed not in _PLACED:
            return f"Your board has {_cards(placed)}, and between turns it has 5, 7, 9 or 11."
        turns = _PLACED.index(placed)
        if len(self.discards) > (thrown := max(turns - 1, 0)):
            raise PokerError(
                f"with {_cards(placed)} placed you have discarded {_cards(thrown)}, "
                f"not {len(self.discards)}"
            )
        wants = [self._missing_from_hand(placed)]
        wants += [self._missing_from(at, turns) for at in range(len(self.opponents))]
        return " ".join(filter(None, wants)) or None

    def _missing_from_hand(self, placed: int) -> str | None:
        least = most = LATER_CARDS if placed else OPENING_CARDS
        when = "after the opening" if placed else "for the opening"
        if self.in_fantasyland:
            least, most, when = FANTASYLAND_CARDS, most_cards(self.rules), "in this Fantasyland"
        if len(self.cards) > most:
            raise PokerError(f"you hold {len(self.cards)} cards, and {when} a hand has {most}")
        if len(self.cards) >= least:
            return None
        return f"Add {_cards(least - len(self.cards))} to your hand."

    def _missing_from(self, at: int, turns: int) -> str | None:
        """An opponent's board may be left empty, by a player who does not remember it."""
        board, count = self.opponents[at], len(self.opponents)
        if not isinstance(board, Board) or not (placed := len(board.cards)):
            return None
        name = "the opponent" if count == 1 else f"opponent {at + 1}"
        is_ahead = at >= count - self.ahead
        due = _PLACED[turns + is_ahead]
        if self.in_fantasyland:  # some tables let it be set at any time
            due = next(size for size in _PLACED if size >= placed)
        if placed > due:
            hint = "" if is_ahead else ", or change who acts first"
            raise PokerError(
                f"{name} acts {'before' if is_ahead else 'after'} you, and so has {_cards(due)} "
                f"placed at this turn, not {placed}: take some off{hint}"
            )
        return f"Add {_cards(due - placed)} to {name}'s board." if placed < due else None

    def view(self) -> View:
        """Returns the player's view, once nothing is ``missing``."""
        return typed_view(
            self.rules,
            cards=self.cards,
            board=self.board,
            opponents=self.opponents,
            dead=self.discards,
            repeats=int(self.has_repeated),
        )


def ofc_address(view: View) -> list[str]:
    """Returns the parts after ``#/ofc`` that open the decision of a hand's seat to act."""
    seat, count = acting_seat(view), len(view.boards)
    others = [(seat + step) % count for step in range(1, count)]
    is_hidden = [
        dealt and len(board.cards) < BOARD_CARDS
        for dealt, board in zip(view.fantasyland, view.boards, strict=True)
    ]
    return Layout(
        rules=view.rules,
        ahead=seat,
        cards=view.cards,
        discards=view.discards,
        board=view.board,
        in_fantasyland=view.fantasyland[seat] > 0,
        has_repeated=view.repeats[seat] > 0,
        opponents=tuple(
            view.fantasyland[other] if is_hidden[other] else view.boards[other] for other in others
        ),
    ).address
