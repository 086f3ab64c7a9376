"""What one seat may know: from a hand, or typed in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import add
from typing import Any

from poker_fast._support.checks import check_int, check_list
from poker_fast.cards import CardsLike, mask_of
from poker_fast.errors import CardError, IllegalActionError, PokerError, RulesError
from poker_fast.hands import card_names, is_to_act, offer, seat_to_act, view_data
from poker_fast.ofc.boards import (
    BOARD_CARDS,
    MAX_PLAYERS,
    Action,
    Board,
    BoardLike,
    Row,
    boards_under,
    cards_by_row,
    cards_on,
    in_one_deal,
    joined,
    read_action,
    read_boards,
    read_cards,
    row_text,
    rules_of,
)
from poker_fast.ofc.events import Event, Turn, events, turns_of
from poker_fast.ofc.moves import (
    LATER_CARDS,
    LATER_TURNS,
    NO_ACTIONS,
    OPENING_CARDS,
    LegalActions,
    cards_to_place,
    check_action,
)
from poker_fast.ofc.rules import FANTASYLAND_CARDS, Rules, check_cards
from poker_fast.ofc.scoring import settle
from poker_fast.ofc.seats import Seats, check_seats
from poker_fast.ofc.sheets import ScoreSheet
from poker_fast.ofc.solver import solve_fantasyland
from poker_fast.ofc.tables import ROWS

_TURNS_PLAYED = {0: 0, **{OPENING_CARDS + 2 * n: n + 1 for n in range(LATER_TURNS + 1)}}


@dataclass(frozen=True, init=False)
class View:
    """All that one seat may know. ``Hand.view`` returns one, and you can also type a position in.

    Attributes:
        rules: The table's rules. They default to those of the boards.
        seat: The seat whose view this is. A spectator's is ``None``, and has no cards or ``board``.
        boards: Each seat's board. Another seat's Fantasyland board is empty until the showdown.
        cards: The cards in this seat's hand.
        discards: The cards that this seat has discarded.
        dead: Other cards that a typed position knows to be gone.
        player: The seat to act. It defaults to this seat, if that holds cards.
        stake: The chips for a point.
        stacks: Each seat's chips at the start, or ``None`` without table stakes.
        fantasyland: The number of cards that each seat is dealt in Fantasyland, or 0.
        repeats: How often each seat has already stayed in Fantasyland.

    Raises:
        CardError: A card is invalid or repeated, or the numbers of cards fit no point in a hand.
        RulesError: There are fewer than two boards, or the rules do not allow these seats.

    Example:
        >>> from poker_fast import ofc
        >>> boards = ["KcKd2s / 3c5d9hAh / 7c7d7h8s", "/ / AcAd2c3d4h"]
        >>> ofc.View(boards=boards, cards="As 9d 2h").must_foul("/ 2h / As")
        True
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

    # The ``history`` is built from these when it is asked for. A typed position has none of them.
    turns: tuple[Turn, ...] = field(default=(), init=False, compare=False, repr=False)
    """All the hand's turns, in the order of play."""
    played: tuple[Action | None, ...] = field(default=(), init=False, compare=False, repr=False)
    """The action of each turn so far, or ``None`` where this seat has not seen it."""
    own_deals: tuple[Row, ...] = field(default=(), init=False, compare=False, repr=False)
    """The cards of each turn that this seat has played."""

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
        boards = check_list("boards", boards, MAX_PLAYERS, PokerError)
        *boards, cards, discards, dead = in_one_deal(*boards, cards, discards, dead)
        seen = read_boards(boards)
        rules = rules_of(seen, rules)
        if len(seen) < 2:
            raise RulesError(f"a position has 2 or 3 boards, empty ones too, not {len(seen)}")
        if seat is not None:
            seat = check_int("seat", seat, 0, len(seen) - 1)
        held = read_cards(cards, rules)
        if player is not None:
            player = check_int("player", player, 0, len(seen) - 1)
        self.__dict__.update(
            check_seats(rules, len(seen), stake, stacks, fantasyland, repeats)._asdict(),
            rules=rules,
            seat=seat,
            boards=boards_under(rules, seen),
            cards=held,
            discards=read_cards(discards, rules),
            dead=read_cards(dead, rules),
            player=seat if player is None and held else player,
        )
        self._check()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Release 0.1 pickled boards without their rules, and the past as one tuple."""
        known = vars(self)
        known.update(state, boards=boards_under(state["rules"], state["boards"]))
        if past := known.pop("_past", None):
            turns = past[2] if len(past) > 2 else turns_of(self.fantasyland)
            known.update(played=past[0], own_deals=tuple(past[1]), turns=turns)

    def _check(self) -> None:
        mask_of(check_cards(self.rules, self.seen))
        to_come = sum(self._cards_to_come(seat) for seat in range(len(self.boards)))
        if self.seat is not None:
            self._check_own_cards(self.seat)
        elif self.cards or self.discards:
            raise CardError("a spectator has no cards and no discards: give the seat")
        if self.player is not None and self.boards[self.player].complete:
            raise RulesError(f"seat {self.player} cannot be the one to act: its board is finished")
        if 52 + self.rules.jokers - len(self.seen) < to_come - len(self.cards):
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
        """Returns the number of cards that a seat has still to play from, its hand included."""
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
        """Returns this seat's own board. Raises ``PokerError`` for a spectator."""
        if self.seat is None:
            raise PokerError("a spectator has no board: see boards")
        return self.boards[self.seat]

    @property
    def seen(self) -> Row:
        """Returns every card known to this seat: in its hand, discarded, dead or on a board."""
        return self.cards + self.discards + self.dead + cards_on(self.boards)

    @property
    def history(self) -> tuple[Event, ...]:
        """Returns the events that this seat saw, in order. A typed position has none."""
        own = iter([*self.own_deals, self.cards])
        deals = [next(own, ()) if turn.seat == self.seat else () for turn in self.turns]
        return events(self.fantasyland, self.turns, deals, self.played)

    @property
    def result(self) -> ScoreSheet | None:
        """Returns the score sheet, once every board is finished."""
        if not all(board.complete for board in self.boards):
            return None
        seats = Seats(self.stake, self.stacks, self.fantasyland, self.repeats)
        return settle(self.rules, self.boards, seats)

    def _may_act(self) -> bool:
        return is_to_act(self) or _may_set_early(self)

    def legal_actions(self) -> LegalActions:
        """Returns this seat's legal actions: none unless it is to act or may set early."""
        return LegalActions(self.board, self.cards) if self._may_act() else NO_ACTIONS

    def default_action(self) -> Action:
        """Returns the action for a seat that is out of time.

        It avoids a certain foul if it can. In Fantasyland it is the solver's setting, which values
        a repeat if the seat may still earn one.
        """
        seat = acting_seat(self)
        if self.fantasyland[seat]:
            repeats = self.repeats[seat]
            return solve_fantasyland(self.cards, self.rules, repeats_so_far=repeats).action
        placings = LegalActions(self.board, tuple(sorted(self.cards, reverse=True)))
        return next((action for action in placings if not self.must_foul(action)), placings[0])

    def offers(self) -> list[dict[str, Any]]:
        """Returns how many cards this seat must place and each row's room, in JSON's types."""
        if not self._may_act():
            return []
        room = dict(zip(ROWS, self.board.room, strict=True))
        return [offer("place", count=cards_to_place(len(self.cards)), room=room)]

    def to_dict(self) -> dict[str, Any]:
        """Returns all that a client needs to draw the table and offer moves, in JSON's types."""
        sheet, seats = self.result, len(self.boards)
        starting_stacks = stacks = None
        if self.stacks is not None:
            starting_stacks = list(self.stacks)
            stacks = list(map(add, self.stacks, sheet.chips) if sheet else self.stacks)
        shared = view_data(
            self,
            game="ofc",
            seat_count=seats,
            legal_actions=self.offers(),
            result=None if sheet is None else {"payoffs": list(sheet.chips), **sheet.to_dict()},
        )
        return {
            **shared,
            "button": seats - 1,
            "starting_stacks": starting_stacks,
            "stacks": stacks,
            "discards": card_names(self.discards),
            "dead": card_names(self.dead),
            "boards": [cards_by_row(board) for board in self.boards],
            "stake": self.stake,
            "fantasyland": list(self.fantasyland),
            "repeats": list(self.repeats),
        }

    def must_foul(self, action: Action | str | None = None) -> bool:
        """Returns whether this seat's board is sure to foul, whichever unseen cards come.

        With an ``action``, the question is asked after that action. Without one, the answer is true
        only if every way to play the cards in hand is sure to foul.
        """
        if action is not None:
            chosen = read_action(action, self.cards)
            if not self.cards:
                who = "a spectator" if self.seat is None else "{seat}"
                template = f"cannot place {chosen}: {who} holds no cards"
                raise IllegalActionError.about(template, seat=self.seat)
            check_action(self.board, self.cards, chosen)
            return joined(self.board, chosen).must_foul(self.seen, self.rules)
        if not self.cards:
            return self.board.must_foul(self.seen, self.rules)
        if len(self.cards) >= BOARD_CARDS:
            return solve_fantasyland(self.cards, self.rules, 0).board.fouled
        return all(map(self.must_foul, LegalActions(self.board, self.cards)))


def view_of(**fields: Any) -> View:
    """Returns a view from every one of its fields, which are known to be good."""
    view = object.__new__(View)
    object.__setattr__(view, "__dict__", fields)
    return view


def _may_set_early(view: View) -> bool:
    return view.rules.early_fantasyland and len(view.cards) >= FANTASYLAND_CARDS


def acting_seat(view: View) -> int:
    """Returns the view's seat. Raises unless it is to act, or may set Fantasyland early."""
    return view.seat if view.seat is not None and _may_set_early(view) else seat_to_act(view)
