"""Entries to a room's tournament: registering, withdrawing, add-ons, bots and barred players.

``Tournament`` says whether an entry is allowed. This part of the director adds the deadline for
entries, and moves the money through the ``Pool``.
"""

from __future__ import annotations

from poker_fast._support.checks import check_type, short_repr
from poker_fast.errors import IllegalActionError
from poker_fast.room import _bots
from poker_fast.room._names import house_name_error
from poker_fast.room.tournaments.director_base import DirectorBase
from poker_fast.room.tournaments.entrants import Entrant
from poker_fast.room.tournaments.pool import check_not_pool
from poker_fast.seating import check_stored_name


class Registration(DirectorBase):
    """The part of a ``Director`` that takes entries and add-ons, and gives them back."""

    def _check_may_enter(self, name: str) -> None:
        now, closes = self.unit.now, self.plan.entries_close
        if now > closes or (self.started and now == closes):
            raise IllegalActionError("the tournament's entries are closed")
        if self.unit.read("barred", self._key(check_stored_name(name))):
            raise IllegalActionError(
                f"{short_repr(name)} has been removed from the game by the house"
            )

    def check_not_bot(self, name: str) -> None:
        """Refuses a player's call in the name of one of the tournament's bots."""
        if (one := self.entrants.get(check_type("a name", name, str))) and one.bot:
            raise house_name_error("entrant", name)

    def register(self, name: str, bot: str | None = None) -> None:
        """Takes the buy-in and the fee. Once play has started, it also seats the player."""
        tournament = self.tournament
        self._check_may_enter(name)
        self.check_not_bot(name)
        check_not_pool(name)
        tournament._check_entry(name, self.unit.ledger)
        one = self.entrants.get(name) or Entrant(name=name, order=0, entries=0, bot=bot)
        self.pool.take(one, self.structure.buy_in, "buy-in", fee=self.plan.fee)
        self._begin_change()
        self.mark_entrant(tournament._add_entry(one))
        if self.started:
            tournament._seat(one)

    def add_bot(
        self, player: str, name: str | None, chips: int | None, chair: int | None, *, rebuy: bool
    ) -> str:
        player, ledger = _bots.check_player(self.structure.game, player), self.unit.ledger
        if chips is not None or chair is not None:
            raise IllegalActionError("a tournament gives a bot its chips and its chair")

        def is_taken(name: str) -> bool:
            return self.entrants.has_lookalike(name) or name in ledger

        name = _bots.unused_name(is_taken) if name is None else check_stored_name(name)
        if is_taken(name):
            raise IllegalActionError(
                f"{short_repr(name)} is a player's name, so a bot cannot take it"
            )
        self.register(name, player)
        return name

    def _entrant(self, name: str) -> Entrant:
        if check_type("a name", name, str) not in self.entrants:
            raise IllegalActionError(
                f"{short_repr(name)} is not registered for {short_repr(self.name)}"
            )
        return self.entrants[name]

    def unregister(self, name: str) -> None:
        """Refunds the buy-in and the fee, before the start."""
        one = self._entrant(name)
        if self.started:
            raise IllegalActionError(f"the tournament {short_repr(self.name)} has started")
        self.pool.pay(one, self.structure.buy_in, "refund", fee=self.plan.fee)
        self._begin_change()
        self.entrants.withdraw(name)
        self._changed_entrants[name] = None

    def add_on(self, name: str) -> None:
        """Sells a player the add-on."""
        self.tournament._check_add_on(name)
        self._check_may_enter(name)
        self.pool.take(one := self.entrants[name], self.structure.add_on, "add-on")
        self._begin_change()
        self.tournament.add_on(name)
        self.mark_entrant(one)
        self.tables[one.table].emit("added", name=name, chips=self.structure.add_on_chips)

    def kick(self, name: str) -> None:
        """Bars an entrant. Before the start they are refunded, and after it blinded off."""
        one = self._entrant(name)
        if not self.started:
            self.unregister(name)
        self._begin_change()
        if not one.bot:
            self.unit.write("barred", self._key(name), "1", live=False)
        table = self.tables.get(one.table)
        if table and (member := table.members.get(name)):
            member.kicked, member.away = True, "absent"
            table.emit("kicked", name=name)
