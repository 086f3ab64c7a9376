"""Crazy Pineapple's seating, which ``pineapple.Table`` keeps."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from poker_fast._support.checks import chips
from poker_fast.decks import Deck
from poker_fast.pineapple import Hand, Rules, Table
from poker_fast.pineapple.positions import clockwise
from poker_fast.room._seating import Seat, Seating, Terms


class PineappleSeating(Seating):
    """Players enter a cash game by posting, and are moved about a tournament for nothing."""

    def __init__(self, rules: Rules, terms: Terms) -> None:
        super().__init__(rules, terms)
        self._table = Table(
            rules,
            terms.chairs,
            min_buy_in=terms.min_buy_in,
            max_buy_in=terms.max_buy_in,
            seed=terms.seed,
            entry="free" if terms.tournament else "post",
        )

    @property
    def seats(self) -> list[Seat]:
        return [
            Seat(name=one.name, chair=one.chair, chips=one.chips, sitting_out=one.sitting_out)
            for one in self._table.players
        ]

    @property
    def can_deal(self) -> bool:
        return self._table.can_deal

    def join(self, seat: Seat, *, post: bool = False) -> None:
        self._table.join(seat.name, seat.chips, seat.chair, post=post)

    def leave(self, name: str) -> Seat:
        seat = self.seat(name)
        self._table.leave(name)
        return seat

    def add_chips(self, name: str, chips: int) -> None:
        self._table.buy_in(name, chips)

    def sit_out(self, name: str) -> None:
        self._table.sit_out(name)

    def sit_in(self, name: str, *, post: bool = False) -> None:
        self._table.sit_in(name, post=post)

    def set_stakes(self, rules: Rules, stake: int) -> None:
        super().set_stakes(rules, stake)
        self._table.rules = rules

    def at_level(self, rules: Rules, factor: int) -> None:
        # An absent player folds in turn, even with nothing to call.
        self.set_stakes(replace(rules.scaled(factor), open_fold=True), 1)

    def check_bomb_pot(self, ante: int) -> int:
        return chips("a bomb pot's ante", ante, 1)

    def draw_for_button(self) -> dict[str, str]:
        if self._table.draw or not self.can_deal:
            return {}
        self._table.draw_for_button()
        return {name: str(card) for name, card in self._table.draw.items()}

    def by_turn(self, chairs: Iterable[int]) -> list[int]:
        """The worst position is the big blind."""
        last = self._table.positions
        return clockwise(sorted(chairs), last.big_blind) if last else sorted(chairs)

    def _deal(self, deck: Deck, bomb_pot: int | None, meter: None) -> tuple[Hand, Sequence[str]]:
        return self._table.deal(deck, bomb_pot=bomb_pot), self._table.names

    def _settle(self, hand: Hand) -> None:
        """The table's chips follow its hand by themselves."""

    def resume(self, hand: Any) -> None:
        self.hand = self._table._hand = hand

    def _saved(self) -> str:
        return self._table.to_json()

    def _restore(self, saved: str) -> None:
        self._table = Table.from_json(saved)


SEATING = PineappleSeating
