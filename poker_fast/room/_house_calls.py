"""The calls of ``Room`` by which the house opens, changes, pauses and closes its tables.

Each finds the table or the tournament that it names, and leaves the work to that. A server must let
no player reach these calls.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from types import EllipsisType
from typing import TYPE_CHECKING, Any, cast

from poker_fast._games import OFC, game_of
from poker_fast._support.checks import check_chips, check_type
from poker_fast.errors import IllegalActionError
from poker_fast.room._admission import Limits
from poker_fast.room._cash_games import CASH_TABLES
from poker_fast.room._clock import Pace
from poker_fast.room._names import NUMBER_SIGN, check_title
from poker_fast.room._room_base import RoomBase
from poker_fast.room._seatings import new_seating
from poker_fast.seating import Terms

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.ofc import Match


def _given(**values: object) -> dict[str, Any]:
    """Returns the arguments that the caller gave, which are those that are not ``...``."""
    return {name: value for name, value in values.items() if value is not ...}


class HouseCalls(RoomBase):
    """The part of ``Room`` that only the house may call."""

    def open(
        self,
        table: str,
        rules: BaseRules,
        *,
        now: float,
        chairs: int | None = None,
        min_buy_in: int | None = None,
        max_buy_in: int | None = None,
        return_seconds: float = 3600,
        clock: float | None = 30,
        time_bank: float = 0,
        pause: float = 3,
        bot_seconds: float = 0,
        runout_seconds: float = 0,
        stake: int | Iterable[int] = 1,
        level_hands: int | None = None,
        meter: str | None = None,
    ) -> None:
        """Opens a cash table.

        Args:
            table: A name of 1 to 64 printable characters, without ``#``.
            rules: The ``Rules`` of one of the games, which also say which game is played.
            now: The time, in seconds.
            chairs: How many players may sit. Each game has its own default.
            min_buy_in: The least buy-in. The default is 20 big blinds in Pineapple, and otherwise 1
                chip.
            max_buy_in: The largest buy-in. The default is 250 big blinds in Pineapple, and
                otherwise no limit.
            return_seconds: A player who comes back within this time must bring the stack that they
                left with, except in Caribbean Stud.
            clock: The seconds for each decision, or ``None`` for no limit.
            time_bank: Each player's reserve of seconds beyond the clock.
            pause: The seconds between hands.
            bot_seconds: The seconds that a bot waits before it acts.
            runout_seconds: The seconds added to the pause for each street dealt after an all-in.
            stake: In OFC, the chips for a point, or a list of stakes that rise.
            level_hands: In OFC, the hands for which each stake of that list lasts.
            meter: In Caribbean Stud, the name of a progressive meter. Tables that name the same
                meter share it.

        Raises:
            IllegalActionError: An open table or an unfinished tournament has this name, or
                ``level_hands`` is given for another game than OFC.
            RulesError: The name, the chairs or the stakes are not valid for the game.
        """
        with self._batch():
            if self._unit.has_closed(check_type("a table's name", table, str)):
                self._store()  # the new table goes on from the old one's feed
            with self._changing(now):
                name, game = check_title("a table's name", table, NUMBER_SIGN), game_of(rules)
                self._check_name_is_free(name)
                pace = Pace(
                    clock=clock,
                    pause=pause,
                    time_bank=time_bank,
                    bot_seconds=bot_seconds,
                    runout_seconds=runout_seconds,
                )
                limits = Limits(
                    min_buy_in=min_buy_in, max_buy_in=max_buy_in, return_seconds=return_seconds
                )
                chairs = game.usual_chairs if chairs is None else chairs
                seating = new_seating(rules, Terms(chairs=chairs))
                seating.set_buy_ins(*limits.buy_ins(rules))
                if game is OFC:
                    cast("Match", seating).set_schedule(stake, level_hands)
                elif level_hands is not None:
                    raise IllegalActionError("only OFC has a stake that rises by level_hands")
                else:
                    seating.set_stakes(rules, check_chips("stake", stake, 1))
                opened = CASH_TABLES[game.name](self._unit, name, seating, pace, limits)
                opened.take_meter(None if meter is None else check_title("a meter's name", meter))
                opened.open()

    def set_stakes(
        self,
        table: str,
        *,
        now: float,
        rules: BaseRules | None = None,
        stake: int | None = None,
        bomb_pot: int | None = None,
    ) -> None:
        """Changes the stakes of a cash table, from its next hand. What is left out stays as it is.

        Args:
            table: The table's name.
            now: The time, in seconds.
            rules: New rules, which must be of the same game.
            stake: In OFC, the chips for a point.
            bomb_pot: In Pineapple, the ante of a bomb pot for the next hand. 0 calls one off.

        Raises:
            IllegalActionError: No such cash table is open, or its game has no bomb pots.
            RulesError: The table cannot be played with these rules or this stake.
        """
        with self._changing(now):
            self._cash_table(table).set_stakes(rules, stake, bomb_pot)

    def set_terms(
        self,
        table: str,
        *,
        now: float,
        min_buy_in: int | EllipsisType | None = ...,
        max_buy_in: int | EllipsisType | None = ...,
        return_seconds: float | EllipsisType = ...,
        clock: float | EllipsisType | None = ...,
        time_bank: float | EllipsisType = ...,
        pause: float | EllipsisType = ...,
        bot_seconds: float | EllipsisType = ...,
        runout_seconds: float | EllipsisType = ...,
    ) -> None:
        """Changes a table's buy-ins or timings. What is left out stays as it is.

        The arguments are those of ``open``. If ``clock`` changes, each open decision starts again
        with the whole of the new clock.

        Raises:
            IllegalActionError: No such table is open, or buy-ins are given for a tournament's.
        """
        timings = _given(clock=clock, time_bank=time_bank, pause=pause)
        timings |= _given(bot_seconds=bot_seconds, runout_seconds=runout_seconds)
        limits = _given(min_buy_in=min_buy_in, max_buy_in=max_buy_in, return_seconds=return_seconds)
        with self._changing(now):
            pace = replace(self._table(table).pace, **timings)
            if limits:
                cash = self._cash_table(table)
                cash.set_limits(replace(cash.limits, **limits))
            self._table(table).set_pace(pace)

    def close(self, table: str, *, now: float, after_hand: bool = False) -> None:
        """Closes a cash table, and frees its players' chips. Its feed and its last view stay.

        With ``after_hand``, a hand in play is finished first, and the table then closes by itself.

        Raises:
            IllegalActionError: No such cash table is open, or it has a hand in play and
                ``after_hand`` is not set.
        """
        with self._changing(now):
            if check_type("after_hand", after_hand, bool):
                self._cash_table(table).close_after_hand()
            else:
                self._cash_table(table).close()

    def pause(self, table: str, *, now: float) -> None:
        """Stops a table or a whole tournament: no clock runs, nobody acts, and nothing is dealt.

        Raises:
            IllegalActionError: No open table or unfinished tournament has this name.
        """
        with self._changing(now):
            self._part(table).pause()

    def resume(self, table: str, *, now: float) -> None:
        """Restarts a table or a tournament that was paused, or that is listed in ``failures``.

        Each shot clock goes on with the time that it had left.

        Raises:
            IllegalActionError: No open table or unfinished tournament has this name, or it is one
                table of a tournament that is paused as a whole.
            FileFormatError: Its stored state could not be read when the room opened.
        """
        with self._changing(now):
            self._part(table).resume()

    def kick(self, table: str, name: str, *, now: float) -> None:
        """Removes a player from a table or a tournament, in a way that they cannot undo.

        The room plays out their hand as for a player who is away. At a cash table they then leave
        with their chips. In a tournament they are refunded before the start, and blinded off after
        it.

        Raises:
            IllegalActionError: There is no such table or tournament, or the player is not in it.
        """
        with self._changing(now):
            self._part(table).kick(name)

    def void(self, table: str, *, now: float) -> None:
        """Calls off a table's hand in play, and returns every stake. The button does not move.

        Raises:
            IllegalActionError: No such table is open, or it has no hand in play.
        """
        with self._changing(now):
            self._table(table).void()

    def add_bot(
        self,
        table: str,
        *,
        now: float,
        player: str = "auto",
        name: str | None = None,
        chips: int | None = None,
        chair: int | None = None,
        rebuy: bool = True,
    ) -> str:
        """Seats a bot at a cash table or enters it in a tournament, and returns its name.

        A bot plays with the house's chips, and ``tick`` moves it. ``kick`` removes it, and so does
        ``leave`` at a cash table.

        Args:
            table: The name of a cash table or of a tournament.
            now: The time, in seconds.
            player: How it plays: ``"auto"``, ``"easy"`` or, in Pineapple, ``"expert"``.
            name: Its name, which no account may have. By default the room chooses one.
            chips: At a cash table, its buy-in. The default is a usual stack for the game.
            chair: At a cash table, its chair. The default is the first that is free.
            rebuy: At a cash table, whether it buys in again when it is broke.

        Raises:
            IllegalActionError: There is no chair for it, entries are closed, or the name is taken.
            RulesError: The game has no such ``player``, or ``chips`` is outside the limits.
        """
        with self._changing(now):
            return self._part(table).add_bot(player, name, chips, chair, rebuy=rebuy)

    def failures(self) -> dict[str, str]:
        """Returns by name the error of each table or tournament that has failed.

        These are the ones that ``tick`` has paused, and those that could not be read when the room
        opened. An error may name a hidden card, so it is for the house alone. It is also logged.
        """
        self._begin_read()
        return {part.name: part.failure for part in self._unit.parts.values() if part.failure}
