"""Pineapple OFC at a table played in Python."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import check_type
from poker_fast.cards import Joker
from poker_fast.decks import Deck
from poker_fast.errors import PokerError
from poker_fast.hands import is_to_act
from poker_fast.ofc import Action, Hand, Match, Rules, Setting, View
from poker_fast.ofc.adviser_position import Position
from poker_fast.ofc.boards import read_action
from poker_fast.ofc.moves import LATER_CARDS, OPENING_CARDS
from poker_fast.ofc.players import auto_action, quick_action
from poker_fast.ofc.rules import FANTASYLAND_CARDS, check_cards, check_rules
from poker_fast.rl import _shared
from poker_fast.rl._features import Features
from poker_fast.rl._packing._ofc import FANTASYLAND_SIZES, SETTINGS, check_players, features
from poker_fast.rl._plain.base import Opponent, PlainTable

_ROWS, _DISCARD = range(3), 3
# By number: where each card in hand goes, the highest card first.
_PLACES = (
    *product(_ROWS, repeat=OPENING_CARDS),
    *[(*two[:at], _DISCARD, *two[at:]) for at in range(3) for two in product(_ROWS, repeat=2)],
)
_NUMBERS = {places: number for number, places in enumerate(_PLACES)}
_CARD_FEATURES = 13 + 4
_POINTS = 100  # scales the points of a Fantasyland setting


@cache
def _fitting(held: int, room: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(
        number
        for number, places in enumerate(_PLACES)
        if len(places) == held and all(places.count(row) <= room[row] for row in _ROWS)
    )


def _settings(view: View) -> list[Setting]:
    in_fantasyland = is_to_act(view) and len(view.cards) >= FANTASYLAND_CARDS
    return Position(view).settings(SETTINGS) if in_fantasyland else []


class OfcTable(PlainTable[Action, View]):
    """A table of OFC, where an episode is a hand and the Fantasyland hands that follow."""

    built_in = (
        Opponent(name="quick", decide=quick_action),
        Opponent(name="auto", decide=auto_action, seeded=True),
    )

    rules: Rules

    def __init__(self, rules: Rules | None, players: int | None) -> None:
        self.rules, self.players = check_rules(rules), check_players(players)
        self.actions = len(_PLACES) + SETTINGS

    @property
    def features(self) -> Features:
        return features(self.players, self.jokers)

    @property
    def _hand(self) -> Hand:
        """Returns the match's own hand while one is in play, so that a copied table plays on."""
        return self._match.hand or self._finished

    def _deal(self, match: Match, deck: Deck) -> None:
        match.deal(deck)
        self._match: Match = match
        self._seats: tuple[int, ...] = match.seats

    def start(self, deck: Deck) -> None:
        self._deal(Match(self.rules, self.players), deck)

    def to_act(self) -> int | None:
        seat = self._hand.player
        return None if seat is None else self._seats[seat]

    def view(self, player: int) -> View:
        return self._hand.view(self._seats.index(player))

    def apply(self, action: Any, next_deck: Callable[[], Deck]) -> Sequence[int]:
        self._hand.apply(action)
        if self._hand.player is not None:
            return ()
        self._finished: Hand = self._hand
        match, points = self._match, self._match.settle().chips  # at one chip a point
        won = [points[self._seats.index(player)] for player in range(len(points))]
        if any(match.fantasyland):
            self._deal(match, next_deck())
        return won

    def legal_numbers(self, view: View) -> Sequence[int]:
        if not is_to_act(check_type("view", view, View)):
            return ()
        if len(view.cards) in (LATER_CARDS, OPENING_CARDS):
            return _fitting(len(view.cards), view.board.room)
        return range(len(_PLACES), len(_PLACES) + len(_settings(view)))

    def _meaning(self, view: View, number: int) -> Action:
        if number >= len(_PLACES):
            return _settings(view)[number - len(_PLACES)].action
        placed = list(zip(sorted(view.cards, reverse=True), _PLACES[number], strict=True))
        return Action(*[[card for card, place in placed if place == row] for row in _ROWS])

    def _number(self, view: View, action: object) -> int | None:
        move = read_action(action)
        if settings := [setting.action for setting in _settings(view)]:
            return len(_PLACES) + settings.index(move) if move in settings else None
        rows = {card: row for row, cards in enumerate(move.rows) for card in cards}
        places = tuple([rows.pop(card, _DISCARD) for card in sorted(view.cards, reverse=True)])
        return None if rows else _NUMBERS.get(places)

    def observation(self, view: View) -> NDArray[np.float32]:
        players = len(check_type("view", view, View).boards)
        if players != self.players or view.seat is None:
            raise PokerError(f"the view must be that of one of {self.players} seats")
        check_cards(self.rules, view.seen)
        deck = 52 + self.jokers
        in_order = np.zeros((OPENING_CARDS, _CARD_FEATURES))
        if len(view.cards) <= OPENING_CARDS:
            for at, card in enumerate(sorted(view.cards, reverse=True)):
                wild = isinstance(card, Joker)  # of every rank and suit
                in_order[at, slice(None) if wild else [card.rank, 13 + card.suit]] = 1
        settings = np.zeros((SETTINGS, 3))
        for at, one in enumerate(_settings(view)):
            settings[at] = one.royalties / _POINTS, 0.5 + one.points / (4 * _POINTS), one.repeats
        parts: list[Any] = [_shared.card_flags((view.cards, view.discards + view.dead), deck)]
        parts += in_order.ravel(), settings.clip(0, 1).ravel()
        for seat in [(view.seat + step) % players for step in range(players)]:
            flags = seat == players - 1, seat == view.player, view.repeats[seat] > 0
            sizes = [view.fantasyland[seat] == size for size in FANTASYLAND_SIZES]
            parts += _shared.card_flags(view.boards[seat].rows, deck), flags, sizes
        return np.concatenate(parts, dtype=np.float32)

    def text(self, names: Sequence[str]) -> str:
        hand, names = self._hand, [names[player] for player in self._seats]
        if hand.result:
            return hand.explain(names)
        view = hand.view(None)
        seats = zip(names, view.boards, view.fantasyland, strict=True)
        return "\n".join(f"{name}: {'Fantasyland' if hidden else b}" for name, b, hidden in seats)


TABLE = OfcTable
