"""The learner's seat at one table, among opponents who are played in Python."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from poker_fast._binding.simulate import step_seed
from poker_fast._support.checks import check_choice, check_int, error_text, printable, short_repr
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, PokerError, RulesError
from poker_fast.rl import _shared
from poker_fast.rl._plain.base import Opponent, PlainTable

OpponentLike: TypeAlias = str | Callable[[Any], Any]
OpponentsLike: TypeAlias = OpponentLike | Sequence[OpponentLike]

_RANDOM = Opponent(name="random", decide=None)
_IDLE_ACTION = 1  # offered where there is nothing to decide, as in the core
_SEAT_DRAW, _MOVE_DRAW = 1, 2  # keep an episode's two kinds of draw apart


def _read_opponent(given: object, built_in: Sequence[Opponent]) -> Opponent:
    known = {opponent.name: opponent for opponent in (*built_in, _RANDOM)}
    if isinstance(given, str):
        return known[check_choice("opponent", given, known, PokerError)]
    if not callable(given):
        raise TypeError(f"an opponent is a name or a function of a view, not {short_repr(given)}")
    for opponent in built_in:
        if opponent.decide is given:  # so that `auto_action` is seeded as "auto" is
            return opponent
    name = printable(str(getattr(given, "__name__", type(given).__name__)))
    return Opponent(name=name, decide=given)


def read_opponents(given: object, table: PlainTable[Any, Any]) -> tuple[Opponent, ...]:
    """Returns the opponents clockwise from the learner, given one for all or a list of them."""
    count = table.players - 1
    if not isinstance(given, list | tuple):
        return (_read_opponent(given, table.built_in),) * count
    if len(given) != count:
        raise RulesError(
            f"give one opponent for all, or a list of {count} for {table.players} players, "
            f"not of {len(given)}"
        )
    return tuple([_read_opponent(one, table.built_in) for one in given])


def check_seat(seat: object, players: int, opponent: object) -> int | None:
    """Returns the learner's seat, or ``None`` if it is to be drawn."""
    if seat is None:
        return None
    if opponent is None:
        raise PokerError(
            f"seat={short_repr(seat)} needs an opponent: without one, every seat is yours"
        )
    return check_int("seat", seat, 0, players - 1)


def unfinished_turn() -> IllegalActionError:
    """Returns the error for a step that comes after an opponent has failed."""
    return IllegalActionError("an opponent did not finish its turn: call reset()")


class Learner:
    """Plays the opponents of one ``player``, and keeps what that player wins until it is paid."""

    def __init__(
        self, table: PlainTable[Any, Any], opponents: Sequence[Opponent], seat: int | None
    ) -> None:
        self.table, self._opponents, self._seat = table, opponents, seat
        self.player, self.done = seat or 0, False
        self._seed = self._moves = self._owed = 0

    def start(self, deck: Deck, seed: int, next_deck: Callable[[], Deck]) -> None:
        """Begins an episode. ``seed`` draws the seat, and the built-in opponents' moves."""
        self.table.start(deck)
        if self._seat is None:
            self.player = step_seed(seed, 0, _SEAT_DRAW) % self.table.players
        self._seed, self._moves, self._owed, self.done = seed, 0, 0, False
        self._let_opponents_play(next_deck)

    def legal_numbers(self, view: Any) -> Sequence[int]:
        """Returns the numbers that the learner may play, given its view."""
        return self.table.legal_numbers(view) or [_IDLE_ACTION]

    def play(self, action: Any, next_deck: Callable[[], Deck]) -> int:
        """Plays the action, and then the opponents. Returns the chips won since the last action.

        A hand that ended before the learner had a turn is paid for the idle action.
        """
        table = self.table
        if table.to_act() == self.player:
            self._owed += table.play(action, next_deck)[self.player]
            self._let_opponents_play(next_deck)
        elif table.to_act() is not None:
            raise unfinished_turn()
        elif not hasattr(action, "__index__"):
            raise IllegalActionError(f"the hand ended before your turn: step {_IDLE_ACTION}")
        elif (number := _shared.action_number(action, table.actions)) != _IDLE_ACTION:
            raise _shared.masked(number)
        won, self._owed, self.done = self._owed, 0, table.to_act() is None
        return won

    def _let_opponents_play(self, next_deck: Callable[[], Deck]) -> None:
        table = self.table
        while (player := table.to_act()) is not None and player != self.player:
            opponent = self._opponents[(player - self.player) % table.players - 1]
            view = table.view(player)
            who = f"the opponent {opponent.name}, in seat {view.seat}"
            try:
                action = self._choose(opponent, view)
            except Exception as error:
                error.add_note(f"in {who}")
                raise
            try:
                self._owed += table.play(action, next_deck)[self.player]
            except (PokerError, TypeError) as error:
                message = f"{who}, returned {short_repr(action)}: {error_text(error)}"
                raise IllegalActionError(message) from error

    def _choose(self, opponent: Opponent, view: Any) -> Any:
        self._moves += 1
        seed = step_seed(self._seed, self._moves, _MOVE_DRAW)
        if opponent.decide is None:
            legal = self.table.legal_numbers(view)
            return legal[seed % len(legal)]
        return opponent.decide(view, seed) if opponent.seeded else opponent.decide(view)
