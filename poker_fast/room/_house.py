"""The calls by which the house runs its tables."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from types import EllipsisType
from typing import TYPE_CHECKING, Any, cast

from poker_fast._games import OFC, game_of
from poker_fast._support.checks import check_chips, check_type
from poker_fast.errors import IllegalActionError
from poker_fast.room._admission import Limits
from poker_fast.room._base import RoomBase, check_title
from poker_fast.room._cash_games import CASH_TABLES
from poker_fast.room._clock import Pace
from poker_fast.room._exports import NUMBER_SIGN
from poker_fast.room._seatings import new_seating
from poker_fast.seating import Terms

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.ofc import Match


def _given(**values: object) -> dict[str, Any]:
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
        """Opens a table for money, of the game whose rules these are.

        In Pineapple a buy-in is by default 20 to 250 big blinds. A player who comes back within
        ``return_seconds`` must bring the stack that they left with. ``clock`` is the seconds for a
        decision, or ``None``, and ``time_bank`` is each player's reserve beyond it. ``pause`` comes
        between hands, with ``runout_seconds`` more for each street of an all-in, and a bot waits
        ``bot_seconds`` to act. In OFC, ``stake`` is the chips for a point, or a list of stakes that
        each last ``level_hands``. Caribbean tables that name one ``meter`` share it.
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
        """Changes the rules or the stake of the hands to come, or makes the next a bomb pot.

        ``bomb_pot`` is its ante, and 0 calls it off. What is left out stays as it is.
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
        """Changes a table's buy-ins or timings, as ``open`` takes them. The others stay.

        A decision that is open starts again on a new ``clock``.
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
        """Closes a table, and frees its players' chips. Its feed and its last view stay.

        A hand in play raises ``IllegalActionError``, or with ``after_hand`` is played out first.
        """
        with self._changing(now):
            if check_type("after_hand", after_hand, bool):
                self._cash_table(table).close_after_hand()
            else:
                self._cash_table(table).close()

    def pause(self, table: str, *, now: float) -> None:
        """Stops a table or a whole tournament: no clock runs, nobody acts, and nothing is dealt."""
        with self._changing(now):
            self._part(table).pause()

    def resume(self, table: str, *, now: float) -> None:
        """Takes back ``pause``, or tries again what has failed. Each clock has the time it had."""
        with self._changing(now):
            self._part(table).resume()

    def kick(self, table: str, name: str, *, now: float) -> None:
        """Removes a player, who cannot undo it. Their hand is played out by the default action.

        At a cash table they then leave with their chips. In a tournament they are blinded off.
        """
        with self._changing(now):
            self._part(table).kick(name)

    def void(self, table: str, *, now: float) -> None:
        """Calls off the hand in play, and returns every stake. The button does not move."""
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
        """Seats an automatic player at a table or enters it in a tournament, and returns its name.

        It plays for the house, and ``tick`` moves it. ``player`` is ``"auto"``, ``"easy"`` or, in
        Pineapple, ``"expert"``. At a cash table it buys in for ``chips``, by default a usual stack,
        and unless ``rebuy`` is false does so again when it is broke. ``leave`` or ``kick`` removes
        it.
        """
        with self._changing(now):
            return self._part(table).add_bot(player, name, chips, chair, rebuy=rebuy)

    def failures(self) -> dict[str, str]:
        """Returns the error of each table or tournament that ``tick`` has set aside.

        It is for the house alone, as it may name a hidden card. It is also logged.
        """
        self._showing()
        return {part.name: part.failure for part in self._unit.parts.values() if part.failure}
