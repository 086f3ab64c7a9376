"""The subclass of ``CashTable`` for each game, and ``CASH_TABLES``, which finds it by name.

The rules of play are in each game's own package. These classes add only what a room must do
differently for the game, such as waiting for the antes in Caribbean Stud.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import check_chips
from poker_fast.decks import Deck
from poker_fast.ledger import Entry
from poker_fast.room._cash_table import CashTable
from poker_fast.room._hand_events import Event
from poker_fast.room._jackpots import Jackpot
from poker_fast.room._views import fantasyland_stake

if TYPE_CHECKING:
    from poker_fast.caribbean.seating import StudSeating
    from poker_fast.hands import AnyHand
    from poker_fast.ofc import Match
    from poker_fast.pineapple import Table


class PineappleTable(CashTable):
    """A Crazy Pineapple table. It draws for the first button when full, and deals bomb pots."""

    seating: Table

    def _usual_stack(self) -> int:
        return 100 * self.seating.rules.big_blind

    def _after_seating(self) -> None:
        table = self.seating
        if not (table.free_chairs or table.draw or table.hands_dealt) and table.can_deal:
            table.draw_for_button()
            self.emit("draw", cards={name: str(card) for name, card in table.draw.items()})

    def _void_hand(self) -> None:
        hand = self.seating.last_hand
        # A voided bomb pot is dealt again, unless the house has ordered another since.
        self.bomb_pot = self.bomb_pot or (hand and hand.bomb_pot) or None
        super()._void_hand()

    def _check_bomb_pot(self, ante: int) -> int:
        return check_chips("a bomb pot's ante", ante)

    def _deal_from(self, deck: Deck) -> AnyHand:
        bomb_pot, self.bomb_pot = self.bomb_pot, None
        return self.seating.deal(deck, bomb_pot=bomb_pot)


class OpenFaceTable(CashTable):
    """An OFC table. Its stake may rise, and a Fantasyland keeps the stake that earned it."""

    seating: Match

    def _usual_stack(self) -> int:
        return 200 * self.seating.level_stake

    def details(self) -> Event:
        rise = self.seating.next_level
        rising = {"next_stake": {"stake": rise[1], "hands": rise[0]}} if rise else {}
        return {"stake": self.seating.level_stake, **rising, **fantasyland_stake(self.seating)}


class StudTable(CashTable):
    """A Caribbean Stud table, which may share a progressive meter with others.

    A deal waits for the antes for the length of one shot clock, and whoever has not put one up by
    then is sat out. Bots put up the least ante as the hand is dealt.
    """

    seating: StudSeating
    bars_ratholing = False  # no other player has a claim on what was won from the house
    _jackpot: Jackpot | None = None
    _antes_open_since: float | None = None

    def _usual_stack(self) -> int:
        return 100 * self.seating.rules.balance_needed()

    def _is_broke(self, name: str) -> bool:
        return self.seating.chips_of(name) < self.seating.rules.balance_needed()

    def take_meter(self, shared: str | None) -> None:
        name = shared or self.name
        jackpot = self.unit.jackpots.get(name)
        if meter := self.seating.take_meter(jackpot.meter if jackpot else None):
            self.mark_changed()
            self._share(jackpot or Jackpot(name, meter))
            self._store_meter()
        else:
            super().take_meter(shared)

    def _share(self, jackpot: Jackpot) -> None:
        """Makes this table one of those that feed a jackpot, and that hear when it changes."""
        self._jackpot = self.unit.jackpots[jackpot.name] = jackpot
        jackpot.tables[self.name] = lambda reading: self.announce("meter", meter=reading)

    def _store_meter(self) -> None:
        if self._jackpot:
            self.unit.write("meter", self._jackpot.name, self._jackpot.meter.to_json())
            self._jackpot.announce(self.name)

    def _extra_state(self) -> dict[str, Any]:
        meter = self._jackpot.name if self._jackpot else None
        return super()._extra_state() | {"meter": meter, "antes_open_since": self._antes_open_since}

    def restore(self, state: Mapping[str, Any], entry: Entry | None, *, restart: bool) -> None:
        self._antes_open_since = None if restart else state["antes_open_since"]
        super().restore(state, entry, restart=restart)
        if state["meter"] is not None:
            jackpot = self.unit.jackpots[state["meter"]]
            self.seating.take_meter(jackpot.meter)
            self._share(jackpot)

    def close(self) -> None:
        super().close()
        if self._jackpot:
            del self._jackpot.tables[self.name]

    def details(self) -> Event:
        return {"meter": self._jackpot.meter.reading} if self._jackpot else {}

    def ante(self, name: str, chips: int, *, progressive: bool, five_plus_one: int) -> None:
        was_out = self.seating.occupant(name).sitting_out
        self.seating.ante(name, chips, progressive=progressive, five_plus_one=five_plus_one)
        if was_out:
            self.emit("sat_in", name=name, **self.seating.status(name))
        self.emit("ante", name=name, **self.seating.stakes_of(name))

    def _deal_due(self) -> float | None:
        """Returns when to deal. The first ante starts a wait of one clock for the other people."""
        late = self.seating.yet_to_ante
        people = [name for name in late if not self.members[name].bot]
        a_bot_will_ante = len(people) < len(late)
        if not (self.seating.can_deal or a_bot_will_ante):
            self._antes_open_since = None
            return None
        if not people:
            return 0.0
        if self._antes_open_since is None:
            self._antes_open_since = self.unit.now
        return None if self.pace.clock is None else self._antes_open_since + self.pace.clock

    def _delay(self, seconds: float) -> None:
        self._antes_open_since = None
        super()._delay(seconds)

    def _deal_from(self, deck: Deck) -> AnyHand:
        for name in self.seating.yet_to_ante:
            if self.members[name].bot:
                self.ante(name, self.seating.rules.min_ante, progressive=False, five_plus_one=0)
            else:
                self.sit_out(name)
        hand, self._antes_open_since = self.seating.deal(deck), None
        self._store_meter()
        return hand

    def _between_hands(self) -> None:
        self._store_meter()
        super()._between_hands()


CASH_TABLES: dict[str, type[CashTable]] = {
    "caribbean": StudTable,
    "pineapple": PineappleTable,
    "ofc": OpenFaceTable,
}
