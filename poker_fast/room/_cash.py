"""A table for money: players come and go, and their chips are held for the sitting."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from poker_fast._support import checks
from poker_fast._support.checks import instance, show, whole
from poker_fast._support.stored import load_state
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.fair import Shuffle
from poker_fast.room._feed import Event
from poker_fast.room._seating import AnyHand, Seat, check_name
from poker_fast.room._table import KIND, VERSION, LiveTable


class CashTable(LiveTable):
    """The ledger goes first in each call, since a refusal there undoes itself."""

    for_money = True
    meter_name: str | None = None
    _leaving: tuple[str, ...] = ()
    _bomb_pot: int | None = None

    def _own_state(self) -> dict[str, Any]:
        return {"meter": self.meter_name, "leaving": self._leaving, "bomb_pot": self._bomb_pot}

    def restore(self, state: Mapping[str, Any], now: float) -> None:
        self.meter_name, self._bomb_pot = state["meter"], state["bomb_pot"]
        self._leaving = tuple(state["leaving"])
        super().restore(state, now)

    def open(self) -> None:
        """A table that opens again deals from the shuffle that it was last committed to."""
        if self._row.state:
            with load_state(KIND, VERSION, self._row.state) as state:
                self._shuffle, self._seeders = Shuffle.from_json(state["shuffle"]), state["seeders"]
        super().open()

    @property
    def _meter(self) -> Any:
        return self.desk.meters.get(self.meter_name or "")

    def take_meter(self, shared: str | None) -> None:
        """If the rules need a meter, finds or makes that of this name, or else of the table's."""
        name = shared or self.name
        meter = self.seating.meter_for(self.desk.meters.get(name))
        if meter is not None:
            self.desk.changed[self] = None
            self.meter_name, self.desk.meters[name] = name, meter
            self._keep_meter()
        elif shared is not None:
            raise RulesError(f"these rules have no progressive for the meter {show(shared)}")

    def _details(self) -> Event:
        return {"meter": self._meter.reading} if self._meter else {}

    def sit(self, name: str, chips: int, chair: int | None, *, post: bool, house: bool) -> int:
        """Seats a player, and returns the chair."""
        seating, free = self.seating, self.seating.free_chairs
        if check_name("a name", name) in self.stacks():
            raise IllegalActionError(f"{show(name)} is already at the table")
        if not free:
            raise IllegalActionError(f"all {seating.terms.chairs} chairs are taken")
        if seating.in_play and name in seating.names:
            raise IllegalActionError(f"{show(name)} is the dealer's name until this hand is over")
        chair = free[0] if chair is None else whole("chair", chair, 0, seating.terms.chairs - 1)
        if chair not in free:
            raise IllegalActionError(f"chair {chair} is taken")
        chips = checks.chips("a buy-in", chips, 1)
        if not instance("house", house, bool):
            self.desk.ledger.hold(name, self._row.table, chips)
        seating.join(Seat(name=name, chair=chair, chips=chips), post=instance("post", post, bool))
        if house:
            self.house.append(name)
        self.tell("sat", name=name, chair=chair, chips=chips)
        if len(free) == 1 and (cards := seating.draw_for_button()):
            self.tell("draw", cards=cards)
        return chair

    def add_chips(self, name: str, chips: int) -> None:
        """Moves free chips to a player's stack."""
        chips = checks.chips("a buy-in", chips, 1)
        if self.seating.seat(name).name not in self.house:
            self.desk.ledger.hold(name, self._row.table, chips)
        self.seating.add_chips(name, chips)
        self.tell("added", name=name, chips=chips)

    def leave(self, name: str) -> None:
        """At once, or else when the player's hand is over."""
        if not self.seating.is_playing(name):
            self._stand_up(name)
        elif name not in self._leaving:
            self._leaving += (name,)
            self.tell("leaving", name=name)

    def _stand_up(self, name: str) -> None:
        if self.seating.seat(name).name in self.house:
            self.house.remove(name)
        else:
            self.desk.ledger.release(name, self._row.table)
        self.tell("left", name=name, chips=self.seating.leave(name).chips)

    def sit_out(self, name: str, now: float) -> None:
        if not self.seating.seat(name).sitting_out:
            self.seating.sit_out(name)
            self.tell("sat_out", name=name)

    def sit_in(self, name: str, now: float, *, post: bool = False) -> None:
        self.seating.sit_in(name, post=instance("post", post, bool))
        self._leaving = tuple([other for other in self._leaving if other != name])
        self.tell("sat_in", name=name)

    def ante(self, name: str, **stakes: Any) -> None:
        """Puts up a player's stakes for the next deal."""
        self.seating.put_up(name, **stakes)
        self.tell("ante", name=name, **self.seating.seat(name).carried)

    def set_stakes(self, rules: Any, stake: int | None, bomb_pot: int | None) -> None:
        """For the hands to come. A bomb pot is for the next one only."""
        seating = self.seating
        if bomb_pot is not None:
            bomb_pot = seating.check_bomb_pot(bomb_pot)
        rules = seating.rules if rules is None else instance("rules", rules, type(seating.rules))
        seating.set_stakes(
            rules, seating.stake if stake is None else checks.chips("stake", stake, 1)
        )
        self._bomb_pot = bomb_pot
        self.tell("stakes", rules=rules.to_dict(), stake=seating.stake, bomb_pot=bomb_pot)

    def close(self) -> None:
        """Sends everyone home."""
        if self.seating.in_play:
            raise IllegalActionError(f"the table {show(self.name)} has an unfinished hand")
        for name in self.stacks():
            self._stand_up(name)
        self.closed = True
        self.tell("closed")

    def _keep_meter(self) -> None:
        self.desk.keep("meter", self.meter_name or "", self._meter.to_json())

    def _start_hand(self, deck: Deck, now: float) -> AnyHand:
        bomb_pot, self._bomb_pot = self._bomb_pot, None
        hand = self.seating.deal(deck, bomb_pot=bomb_pot, meter=self._meter)
        if self._meter:
            self._keep_meter()
        return hand

    def _book(self, now: float) -> None:
        self.seating.settle()
        if self._meter:
            self._meter.settle(self.seating.hand)
            self._keep_meter()
        self.tell("stacks", stacks=self.stacks(), **self._details())
        leaving, self._leaving = self._leaving, ()
        for name in leaving:
            self._stand_up(name)
