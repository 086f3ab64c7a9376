"""What one seat may know: from a hand, or typed in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from poker_fast._support.checks import whole
from poker_fast.cards import CardsLike, mask_of, parse_cards
from poker_fast.errors import CardError, IllegalActionError, PokerError, RulesError
from poker_fast.hands import is_to_act
from poker_fast.ofc.boards import (
    BOARD_CARDS,
    MAX_PLAYERS,
    Action,
    Board,
    BoardLike,
    Row,
    cards_on,
    joined,
    read_action,
    read_boards,
    row_text,
)
from poker_fast.ofc.moves import (
    LATER_CARDS,
    LATER_TURNS,
    NO_ACTIONS,
    OPENING_CARDS,
    LegalActions,
    check_action,
)
from poker_fast.ofc.rules import Rules, check_rules
from poker_fast.ofc.seats import check_seats

_TURNS_PLAYED = {0: 0, **{OPENING_CARDS + 2 * n: n + 1 for n in range(LATER_TURNS + 1)}}


@dataclass(frozen=True, init=False)
class View:
    """All that one seat may know. ``Hand.view`` gives one, and so does a position typed in.

    ``boards``, ``stacks``, ``fantasyland`` (the cards dealt there, or 0) and ``repeats`` go by
    seat. Another seat's Fantasyland board is empty until the showdown. ``cards`` are in this seat's
    hand and ``discards`` are its own. ``dead`` is for other cards that a typed position knows to be
    gone. ``player`` is the seat to act: by default this one, if it holds cards. With ``seat`` None
    it is a spectator's view, which has no cards and no ``board`` of its own.
    """

    rules: Rules
    seat: int | None
    boards: tuple[Board, ...]
    cards: Row
    discards: Row
    dead: Row
    player: int | None
    stake: int
    stacks: tuple[int, ...] | None
    fantasyland: tuple[int, ...]
    repeats: tuple[int, ...]

    def __init__(
        self,
        *,
        boards: Iterable[BoardLike],
        rules: Rules | None = None,
        seat: int | None = 0,
        cards: CardsLike = (),
        discards: CardsLike = (),
        dead: CardsLike = (),
        player: int | None = None,
        stake: int = 1,
        stacks: Iterable[int] | None = None,
        fantasyland: Iterable[int] | None = None,
        repeats: Iterable[int] | None = None,
    ) -> None:
        rules, seen = check_rules(rules), read_boards("boards", boards, MAX_PLAYERS)
        if len(seen) < 2:
            raise RulesError(f"a position has 2 or 3 boards, empty ones too, not {len(seen)}")
        if seat is not None:
            seat = whole("seat", seat, 0, len(seen) - 1)
        held = parse_cards(cards)
        if player is not None:
            player = whole("player", player, 0, len(seen) - 1)
        self.__dict__.update(
            check_seats(rules, len(seen), stake, stacks, fantasyland, repeats)._asdict(),
            rules=rules,
            seat=seat,
            boards=seen,
            cards=held,
            discards=parse_cards(discards),
            dead=parse_cards(dead),
            player=seat if player is None and held else player,
        )
        self._check()

    @classmethod
    def _of(cls, **known: Any) -> Self:
        """From every field, known to be good."""
        view = object.__new__(cls)
        view.__dict__.update(known)
        return view

    def _check(self) -> None:
        mask_of(self.seen)
        to_come = sum(self._cards_to_come(seat) for seat in range(len(self.boards)))
        if self.seat is not None:
            self._check_own_cards(self.seat)
        elif self.cards or self.discards:
            raise CardError("a spectator has no cards and no discards: give the seat")
        if self.player is not None and self.boards[self.player].complete:
            raise RulesError(f"seat {self.player} cannot be the one to act: its board is finished")
        if 52 - len(self.seen) < to_come - len(self.cards):
            raise CardError(f"{len(self.dead)} dead cards leave too few to finish the hand")

    def _check_own_cards(self, seat: int) -> None:
        placed, dealt = len(self.board.cards), self.fantasyland[seat]
        due = 0 if self.board.complete else dealt or (LATER_CARDS if placed else OPENING_CARDS)
        if len(self.cards) != due and (self.cards or self.player == self.seat):
            raise CardError(
                f"a seat with {placed} cards placed is dealt {due}, "
                f"not {len(self.cards)} ({row_text(self.cards)})"
            )
        later_turns = max(_TURNS_PLAYED[placed] - 1, 0)
        thrown = dealt - BOARD_CARDS if dealt and placed else later_turns
        if len(self.discards) > thrown:
            raise CardError(
                f"a seat with {placed} cards placed has discarded {thrown}, "
                f"not {len(self.discards)} ({row_text(self.discards)})"
            )

    def _cards_to_come(self, seat: int) -> int:
        """The cards that a seat has still to play from, those in its hand included."""
        board, dealt = self.boards[seat], self.fantasyland[seat]
        placed = len(board.cards)
        sizes = (0, BOARD_CARDS) if dealt else tuple(_TURNS_PLAYED)
        if placed not in sizes:
            when = "in Fantasyland" if dealt else "between turns"
            raise CardError(
                f"the board {board} has {placed} cards: {when} "
                f"a board has {', '.join(map(str, sizes[:-1]))} or {BOARD_CARDS}"
            )
        if not placed:
            return dealt or OPENING_CARDS + LATER_CARDS * LATER_TURNS
        return LATER_CARDS * (BOARD_CARDS - placed) // 2

    @property
    def board(self) -> Board:
        """This seat's own board."""
        if self.seat is None:
            raise PokerError("a spectator has no board: see boards")
        return self.boards[self.seat]

    @property
    def seen(self) -> Row:
        """Every card known to this seat: on a board, in its hand, discarded by it or dead."""
        return sum(cards_on(self.boards), self.cards + self.discards + self.dead)

    def legal_actions(self) -> LegalActions:
        """The actions open to this seat: none unless it is to act."""
        return LegalActions(self.board, self.cards) if is_to_act(self) else NO_ACTIONS

    def must_foul(self, action: Action | str | None = None) -> bool:
        """Whether this seat's board is sure to foul, whatever comes of the cards it has not seen.

        With an action: once that is played. Without one: however the cards in hand are played.
        """
        if action is not None:
            chosen = read_action(action)
            if not self.cards:
                raise IllegalActionError(f"cannot place {chosen}: seat {self.seat} holds no cards")
            check_action(self.board, self.cards, chosen)
            return joined(self.board, chosen).must_foul(self.seen)
        if not self.cards:
            return self.board.must_foul(self.seen)
        if len(self.cards) >= BOARD_CARDS:
            return False  # any 13 cards can be set live
        return all(map(self.must_foul, LegalActions(self.board, self.cards)))
