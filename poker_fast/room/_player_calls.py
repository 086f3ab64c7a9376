"""The calls of ``Room`` that a server makes for a player at a table.

Each finds the table, checks that the name is not that of a house seat, and leaves the work to the
table. A player's calls about a tournament's entries are in ``_tournament_calls.py``.
"""

from __future__ import annotations

from poker_fast._support.checks import check_type
from poker_fast.room._room_base import RoomBase
from poker_fast.room._table_state import Member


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
        """Seats a player at a cash table, and returns the number of their chair.

        Args:
            table: The table's name.
            name: The player, who has an account in the ledger.
            chips: The buy-in. The account holds these chips for the table until the player leaves.
            now: The time, in seconds.
            chair: The chair to take, from 0. The default is the first that is free.
            post: In Pineapple, whether to post a blind and play at once, rather than wait for the
                big blind.
            house: Whether the player has no account, and plays with the house's chips. The caller
                acts for such a player, unlike a bot.

        Raises:
            BalanceError: The account has too few free chips.
            IllegalActionError: No such cash table is open, the player sits there already, or the
                chair is taken or kept for the waiting list.
            RulesError: The buy-in is outside the limits, or the name looks like another player's.
        """
        with self._changing(now):
            member = Member(house=check_type("house", house, bool))
            return self._cash_table(table).sit(name, chips, chair, member, post=post)

    def wait(self, table: str, name: str, *, now: float) -> None:
        """Puts a player on a cash table's waiting list.

        When their turn comes, a chair is kept for a minute, and they take it with ``sit``. A bot
        gives up its chair for a player who waits.

        Raises:
            BalanceError: The player could not afford the least buy-in.
            IllegalActionError: No such cash table is open, or the player sits or waits there.
            LimitError: The list has 100 names already.
        """
        with self._changing(now):
            self._cash_table(table).wait(name)

    def add_chips(self, table: str, name: str, chips: int, *, now: float) -> None:
        """Adds chips from a player's account to their stack. They play from the next hand.

        Raises:
            BalanceError: The account has too few free chips.
            IllegalActionError: The player is not seated at this cash table, or has been kicked.
            RulesError: The stack would be outside the limits of a buy-in.
        """
        with self._changing(now):
            cash = self._cash_table(table)
            cash.check_own_seat(name)
            cash.add_chips(name, chips)

    def leave(self, table: str, name: str, *, now: float) -> None:
        """Frees a player's chair and chips, or takes them off the waiting list.

        A player in a hand leaves when it is over. Until then the room acts for them.

        Raises:
            IllegalActionError: The player neither sits nor waits at this cash table.
        """
        with self._changing(now):
            cash = self._cash_table(table)
            cash.check_own_seat(name, allow_bot=True)  # the house removes its bots by this call
            cash.leave(name)

    def sit_out(self, table: str, name: str, *, now: float) -> None:
        """Deals a player out from the next hand. In a tournament, folds their hands instead.

        Raises:
            IllegalActionError: The player is not seated at this table.
        """
        with self._changing(now):
            live = self._table(table)
            live.check_own_seat(name)
            live.sit_out(name)

    def sit_in(self, table: str, name: str, *, now: float, post: bool = False) -> None:
        """Brings a player back after ``sit_out`` or a timeout, or cancels a pending ``leave``.

        In Pineapple, a player who has missed the blinds waits for the big blind unless they
        ``post``.

        Raises:
            IllegalActionError: The player is not seated at this table, or has been kicked.
        """
        with self._changing(now):
            live = self._table(table)
            live.check_own_seat(name)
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
        """Puts up a player's stakes for the next deal of Caribbean Stud.

        Args:
            table: The table's name.
            name: The player.
            chips: The ante.
            now: The time, in seconds.
            progressive: Whether to make the progressive side bet.
            five_plus_one: The chips on the 5+1 side bet.

        Raises:
            IllegalActionError: The player is not seated at this table, or it is of another game.
            PokerError: The rules or the player's stack do not allow these stakes.
        """
        with self._changing(now):
            cash = self._cash_table(table)
            cash.check_own_seat(name)
            cash.ante(name, chips, progressive=progressive, five_plus_one=five_plus_one)

    def add_seed(self, table: str, name: str, seed: str, *, now: float) -> None:
        """Mixes a player's text into the table's next shuffle, so that the house cannot choose it.

        Raises:
            IllegalActionError: The player is not seated at this table, or has given a seed for the
                next hand already.
        """
        with self._changing(now):
            live = self._table(table)
            live.check_own_seat(name)
            live.add_seed(name, seed)

    def act(self, table: str, name: str, action: object, *, now: float, turn: str) -> None:
        """Plays a player's action in the hand at a table.

        Args:
            table: The table's name.
            name: The player.
            action: An action of the game, or its text, such as ``"call"``.
            now: The time, in seconds.
            turn: The label that came with the player's view or their ``turn`` event. It ensures
                that no action is played twice, or in answer to a later bet.

        Raises:
            IllegalActionError: The action is not legal, it is not the player's turn, ``turn`` is
                out of date, or the table is paused.
        """
        if not self._in_batch:
            with self._batch():
                return self.act(table, name, action, now=now, turn=turn)
        self._begin_call(now)
        # This is ``_changing`` without its savepoint, to make the commonest call quicker. An action
        # that is refused has written nothing to the ledger, so there is nothing to roll back.
        try:
            live = self._table(table)
            live.check_own_seat(name)
            live.act(name, action, check_type("turn", turn, str))
            self._end_call()
        except BaseException as error:
            self._note_failure(error)
            raise

    def act_in_advance(
        self, table: str, name: str, choice: str | None, *, now: float, turn: str
    ) -> None:
        """Chooses a Pineapple player's action before their turn, such as ``"check/fold"``.

        A choice lasts for one round of betting, and lapses if the bet changes so that it no longer
        fits. If the player's turn has come meanwhile, it is played at once.

        Args:
            table: The table's name.
            name: The player.
            choice: One of the choices under ``in_advance`` in the player's view, or ``None`` to
                take a choice back.
            now: The time, in seconds.
            turn: The label under ``in_advance`` in that view.

        Raises:
            IllegalActionError: The choice is not on offer, or ``turn`` is out of date.
        """
        with self._changing(now):
            live = self._table(table)
            live.check_own_seat(name)
            text = None if choice is None else check_type("choice", choice, str)
            live.choose_in_advance(name, text, turn)
