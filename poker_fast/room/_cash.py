"""A table for money: players come and go, and their chips are held for the sitting."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from poker_fast._games import CARIBBEAN, PINEAPPLE
from poker_fast._support import checks
from poker_fast._support.checks import instance, show
from poker_fast._support.stored import load_state
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.fair import Shuffle
from poker_fast.room._feed import Event
from poker_fast.room._table import KIND, VERSION, LiveTable
from poker_fast.seating import check_name

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.caribbean.seating import StudSeating
    from poker_fast.hands import AnyHand
    from poker_fast.pineapple import Table


class CashTable(LiveTable):
    """Each method changes the ledger before the seating, since only the ledger can roll back."""

    for_money = True
    meter_name: str | None = None
    _bomb_pot: int | None = None
    _away: tuple[str, ...] = ()  # dealt in while sitting out, to play a Fantasyland that was due

    @property
    def _stud(self) -> StudSeating | None:
        return cast("StudSeating", self.seating) if self.seating.game is CARIBBEAN else None

    @property
    def _pineapple(self) -> Table | None:
        return cast("Table", self.seating) if self.seating.game is PINEAPPLE else None

    def _own_state(self) -> dict[str, Any]:
        return {"meter": self.meter_name, "bomb_pot": self._bomb_pot, "away": self._away}

    def restore(self, state: Mapping[str, Any], now: float) -> None:
        self.meter_name, self._bomb_pot = state["meter"], state["bomb_pot"]
        if state["version"] == 1:
            for name in state["leaving"]:
                self.seating.leave_after_hand(name)
        else:
            self._away = tuple(state["away"])
        if self._stud and self.meter_name:
            self._stud.take_meter(self.unit.meters[self.meter_name])
        super().restore(state, now)

    def open(self) -> None:
        """A table that opens again deals from the shuffle that it was last committed to."""
        if self._row.state:
            with load_state(KIND, VERSION, self._row.state) as state:
                self.shuffle, self._seeders = Shuffle.from_json(state["shuffle"]), state["seeders"]
        super().open()

    def take_meter(self, shared: str | None) -> None:
        """If the rules need a meter, finds or makes that of this name, or else of the table's."""
        name = shared or self.name
        if self._stud and (meter := self._stud.take_meter(self.unit.meters.get(name))):
            self.unit.changed[self] = None
            self.meter_name, self.unit.meters[name] = name, meter
            self._keep_meter()
        elif shared is not None:
            raise RulesError(f"these rules have no progressive for the meter {show(shared)}")

    def _keep_meter(self) -> None:
        if self.meter_name:
            self.unit.keep("meter", self.meter_name, self.unit.meters[self.meter_name].to_json())

    def _details(self) -> Event:
        if self.meter_name:
            return {"meter": self.unit.meters[self.meter_name].reading}
        return super()._details()

    def _is_absent(self, name: str) -> bool:
        return name in self._away

    def _yet_to_ante(self) -> list[str]:
        return self._stud.yet_to_ante if self._stud else []

    def sit(self, name: str, chips: int, chair: int | None, *, post: bool, house: bool) -> int:
        """Seats a player, and returns the chair."""
        seating, ledger = self.seating, self.unit.ledger
        chair = seating.chair_for(check_name(name, ledger), chair)
        if seating.in_play and name in seating.seat_names:
            raise IllegalActionError(f"{show(name)} is the dealer's name until this hand is over")
        chips, post = checks.chips("a buy-in", chips, 1), instance("post", post, bool)
        if not instance("house", house, bool):
            ledger.hold(name, self._row.table, chips)
        seating.seat_player(name, chips, chair)
        seating.sit_in(name, post=post)
        if house:
            self.house.append(name)
        self.emit("sat", name=name, chair=chair, chips=chips)
        table = self._pineapple
        if table and not (table.free_chairs or table.draw) and table.can_deal:
            table.draw_for_button()
            self.emit("draw", cards={name: str(card) for name, card in table.draw.items()})
        return chair

    def add_chips(self, name: str, chips: int) -> None:
        """Moves free chips to a player's stack."""
        chips = checks.chips("a buy-in", chips, 1)
        if self.seating.occupant(name).name not in self.house:
            self.unit.ledger.hold(name, self._row.table, chips)
        self.seating.buy_in(name, chips)
        self.emit("added", name=name, chips=chips)

    def leave(self, name: str) -> None:
        """Frees a player's chair at once, or else when their hand is over."""
        if not self.seating.is_playing(name):
            self._stand_up(name)
        elif not self.seating.occupant(name).leaving:
            self.seating.leave_after_hand(name)
            self.emit("leaving", name=name)

    def _stand_up(self, name: str) -> None:
        if self.seating.occupant(name).name in self.house:
            self.house.remove(name)
        else:
            self.unit.ledger.release(name, self._row.table)
        chips, _ = self.seating.unseat_player(name)
        self.emit("left", name=name, chips=chips)

    def sit_out(self, name: str, now: float, *, timed_out: bool = False) -> None:
        if not self.seating.occupant(name).sitting_out:
            self.seating.sit_out(name, timed_out=timed_out)
            self.emit("sat_out", name=name)

    def sit_in(self, name: str, now: float, *, post: bool = False) -> None:
        self.seating.sit_in(name, post=post)
        self.emit("sat_in", name=name)
        if name in self._away:
            self._away = tuple([other for other in self._away if other != name])
            self._restart_clock_of(name, now)

    def ante(self, name: str, chips: int, *, progressive: bool, five_plus_one: int) -> None:
        """Puts up a player's stakes for the next deal."""
        if not (stud := self._stud):
            raise IllegalActionError("this game takes no stakes before the deal")
        stud.ante(name, chips, progressive=progressive, five_plus_one=five_plus_one)
        self.emit("ante", name=name, **stud.stakes_of(name))

    def set_stakes(self, rules: BaseRules | None, stake: int | None, bomb_pot: int | None) -> None:
        """Changes the stakes of the hands to come. A bomb pot is for the next one only."""
        seating = self.seating
        if bomb_pot is not None:
            if not self._pineapple:
                raise IllegalActionError("this game has no bomb pots")
            bomb_pot = checks.chips("a bomb pot's ante", bomb_pot, 1)
        seating.set_stakes(seating.rules if rules is None else rules, stake)
        self._bomb_pot = bomb_pot
        stakes = {"rules": seating.rules.to_dict(), "stake": seating.level_stake}
        self.emit("stakes", **stakes, bomb_pot=bomb_pot)

    def close(self) -> None:
        """Frees every chair, and closes the table."""
        if self.seating.in_play:
            raise IllegalActionError(f"the table {show(self.name)} has an unfinished hand")
        for name in self.stacks():
            self._stand_up(name)
        self.closed = True
        self.emit("closed")

    def _start_hand(self, deck: Deck, now: float) -> AnyHand:
        seating, table = self.seating, self._pineapple
        bomb_pot, self._bomb_pot = self._bomb_pot, None
        hand = table.deal(deck, bomb_pot=bomb_pot) if table else seating.deal(deck)
        self._away = tuple([n for n in seating.dealt_in if seating.occupant(n).sitting_out])
        self._keep_meter()
        return hand

    def _end_hand(self) -> None:
        self.seating.end_hand()
        self._away = ()
        self._keep_meter()
        self.emit("stacks", stacks=self.stacks(), **self._details())
        for name in self.seating.leaving:
            self._stand_up(name)
