"""Pineapple OFC for PettingZoo."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding.ofc import MOST_CARDS
from poker_fast._support.checks import instance, whole
from poker_fast.cards import Joker
from poker_fast.decks import Deck
from poker_fast.errors import PokerError, RulesError
from poker_fast.hands import is_to_act
from poker_fast.ofc import Action, Match, Rules, Setting, View
from poker_fast.ofc.adviser_position import Position
from poker_fast.ofc.boards import MAX_PLAYERS, read_action
from poker_fast.ofc.moves import LATER_CARDS, OPENING_CARDS
from poker_fast.ofc.rules import FANTASYLAND_CARDS, check_cards, check_rules
from poker_fast.rl import _shared
from poker_fast.rl._table import TableEnv

_ROWS, _DISCARD = range(3), 3
# By number: where each card in hand goes, the highest card first.
_PLACES = (
    *product(_ROWS, repeat=OPENING_CARDS),
    *[(*two[:at], _DISCARD, *two[at:]) for at in range(3) for two in product(_ROWS, repeat=2)],
)
_NUMBERS = {places: number for number, places in enumerate(_PLACES)}
_SETTINGS = 10
_SIZES = range(FANTASYLAND_CARDS, MOST_CARDS + 1)
_CARD_FEATURES = 13 + 4
# Without the flags of cards: two decks of one's own, and three for each seat.
_OWN_FEATURES = OPENING_CARDS * _CARD_FEATURES + 3 * _SETTINGS
_SEAT_FEATURES = 3 + len(_SIZES)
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
    return Position(view).settings(_SETTINGS) if in_fantasyland else []


class OfcEnv(TableEnv[Action, View]):
    """An episode is a hand and the Fantasyland hands that follow. Each pays its points as it ends,
    less any rake.

    With the cards in hand sorted from the highest, and the rows 0 (top) to 2: actions 0 to 242 give
    the opening five cards' rows as digits in base 3. 243 + 9d + 3a + b discards card d of three,
    and puts the others in rows a and b. 270 to 279 are the solver's best settings of Fantasyland.
    """

    metadata = {  # noqa: RUF012
        "name": "pineapple_ofc_v0",
        "render_modes": [*_shared.RENDER_MODES],
        "is_parallelizable": False,
    }

    rules: Rules

    def __init__(
        self, rules: Rules | None = None, players: int = 2, *, render_mode: str | None = None
    ) -> None:
        self.rules = check_rules(rules)
        players = whole("players", players, 2, MAX_PLAYERS, RulesError)
        self._deck = deck = 52 + self.rules.jokers
        features = 2 * deck + _OWN_FEATURES + (3 * deck + _SEAT_FEATURES) * players
        super().__init__(players, features, len(_PLACES) + _SETTINGS, render_mode)

    def _start(self, deck: Deck) -> None:
        match = Match(self.rules, names=self.possible_agents)
        self._hand, self._seats = match.deal(deck), match.seats
        self._match = match

    def _to_act(self) -> int | None:
        seat = self._hand.player
        return None if seat is None else self._seats[seat]

    def _view(self, player: int) -> View:
        return self._hand.view(self._seats.index(player))

    def _apply(self, action: Any) -> Sequence[int]:
        self._hand.apply(action)
        if self._hand.player is not None:
            return ()
        match, points = self._match, self._match.settle().chips  # at one chip a point
        won = [points[self._seats.index(player)] for player in range(len(points))]
        if any(match.fantasyland):
            deck = _shared.next_deck(self._random, jokers=self.rules.jokers)
            self._hand, self._seats = match.deal(deck), match.seats
        return won

    def _open(self, view: View) -> Sequence[int]:
        if not is_to_act(instance("view", view, View)):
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

    def _features(self, view: View) -> NDArray[np.float32]:
        players = len(instance("view", view, View).boards)
        if players != len(self.possible_agents) or view.seat is None:
            raise PokerError(f"the view must be that of one of {len(self.possible_agents)} seats")
        check_cards(self.rules, view.seen)
        in_order = np.zeros((OPENING_CARDS, _CARD_FEATURES))
        if len(view.cards) <= OPENING_CARDS:
            for at, card in enumerate(sorted(view.cards, reverse=True)):
                wild = isinstance(card, Joker)  # of every rank and suit
                in_order[at, slice(None) if wild else [card.rank, 13 + card.suit]] = 1
        settings = np.zeros((_SETTINGS, 3))
        for at, one in enumerate(_settings(view)):
            settings[at] = one.royalties / _POINTS, 0.5 + one.points / (4 * _POINTS), one.repeats
        parts: list[Any] = [_shared.card_flags((view.cards, view.discards + view.dead), self._deck)]
        parts += in_order.ravel(), settings.clip(0, 1).ravel()
        for seat in [(view.seat + step) % players for step in range(players)]:
            flags = seat == players - 1, seat == view.player, view.repeats[seat] > 0
            sizes = [view.fantasyland[seat] == size for size in _SIZES]
            parts += _shared.card_flags(view.boards[seat].rows, self._deck), flags, sizes
        return np.concatenate(parts, dtype=np.float32)

    def _text(self) -> str:
        hand, names = self._hand, [self.possible_agents[player] for player in self._seats]
        if hand.result:
            return hand.explain(names)
        view = hand.view(None)
        seats = zip(names, view.boards, view.fantasyland, strict=True)
        return "\n".join(f"{name}: {'Fantasyland' if hidden else b}" for name, b, hidden in seats)
