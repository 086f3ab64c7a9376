"""The calls that a server makes for a player."""

from __future__ import annotations

from poker_fast._support.checks import check_type, short_repr
from poker_fast.errors import IllegalActionError
from poker_fast.room._base import RoomBase
from poker_fast.room._decisions import Member
from poker_fast.room._table import LiveTable


def _check_own_seat(table: LiveTable, name: str) -> None:
    """Refuses a member who calls by the name of a seat that plays for the house."""
    if table.is_stranger(check_type("a name", name, str)):
        raise IllegalActionError(f"the seat named {short_repr(name)} plays for the house")


class PlayerCalls(RoomBase):
    """The part of ``Room`` that players' requests reach. It trusts each ``name``."""

    def sit(
        self,
        table: str,
        name: str,
        chips: int,
        *,
        now: float,
        chair: int | None = None,
        post: bool = False,
        house: bool = False,
    ) -> int:
        """Seats a player with free chips of their account, and returns the chair.

        In Pineapple they wait for the big blind unless they ``post``. A player for the ``house``
        has no account, and the caller acts for it.
        """
        with self._changing(now):
            member = Member(house=check_type("house", house, bool))
            return self._cash_table(table).sit(name, chips, chair, member, post=post)

    def wait(self, table: str, name: str, *, now: float) -> None:
        """Puts a player on the waiting list. In their turn, a chair is kept for a minute.

        Raises ``BalanceError`` if they could not afford to sit down.
        """
        with self._changing(now):
            self._cash_table(table).wait(name)

    def add_chips(self, table: str, name: str, chips: int, *, now: float) -> None:
        """Adds free chips to a stack. They play from the next hand."""
        with self._changing(now):
            _check_own_seat(cash := self._cash_table(table), name)
            cash.add_chips(name, chips)

    def leave(self, table: str, name: str, *, now: float) -> None:
        """Frees a player's chair and chips, or takes them off the waiting list.

        A player in a hand leaves when it is over, and is away until then.
        """
        with self._changing(now):
            if (cash := self._cash_table(table)).is_namesake(check_type("a name", name, str)):
                _check_own_seat(cash, name)
            cash.leave(name)

    def sit_out(self, table: str, name: str, *, now: float) -> None:
        """Deals a player out from the next hand. In a tournament, folds their hands instead."""
        with self._changing(now):
            _check_own_seat(live := self._table(table), name)
            live.sit_out(name)

    def sit_in(self, table: str, name: str, *, now: float, post: bool = False) -> None:
        """Takes back ``sit_out``, a time-out or a ``leave`` that is waiting."""
        with self._changing(now):
            _check_own_seat(live := self._table(table), name)
            live.sit_in(name, post=post)

    def ante(
        self,
        table: str,
        name: str,
        chips: int,
        *,
        now: float,
        progressive: bool = False,
        five_plus_one: int = 0,
    ) -> None:
        """Puts up a player's stakes for the next deal of Caribbean Stud."""
        with self._changing(now):
            _check_own_seat(cash := self._cash_table(table), name)
            cash.ante(name, chips, progressive=progressive, five_plus_one=five_plus_one)

    def add_seed(self, table: str, name: str, seed: str, *, now: float) -> None:
        """Mixes a seated player's text into the table's next shuffle, once for each hand."""
        with self._changing(now):
            _check_own_seat(live := self._table(table), name)
            live.add_seed(name, seed)

    def act(self, table: str, name: str, action: object, *, now: float, turn: str) -> None:
        """Plays a player's action or its text.

        ``turn`` is the label that came with their view or their ``turn`` event. Any other raises
        ``IllegalActionError``, so no action is played twice, or in answer to a later bet.
        """
        if not self._in_batch:
            with self._batch():
                return self.act(table, name, action, now=now, turn=turn)
        self._begin_call(now)
        try:  # it writes nothing before it can be refused, so it needs no savepoint
            _check_own_seat(live := self._table(table), name)
            live.act(name, action, check_type("turn", turn, str))
            self._end_call()
        except BaseException as error:
            self._note_failure(error)
            raise

    def act_in_advance(
        self, table: str, name: str, choice: str | None, *, now: float, turn: str
    ) -> None:
        """Chooses a Pineapple player's bet before their turn, or with ``None`` takes it back.

        The choices and the ``turn`` are those under ``in_advance`` in their view. A choice lasts
        for one round of betting, and lapses if the bet changes so that it no longer fits.
        """
        with self._changing(now):
            _check_own_seat(live := self._table(table), name)
            text = None if choice is None else check_type("choice", choice, str)
            live.choose_in_advance(name, text, turn)
