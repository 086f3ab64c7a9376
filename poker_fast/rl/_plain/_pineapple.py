"""Crazy Pineapple at a table played in Python."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import check_type
from poker_fast.decks import Deck
from poker_fast.errors import PokerError
from poker_fast.hands import is_to_act
from poker_fast.pineapple import Action, Hand, Rules, View
from poker_fast.pineapple.actions import ALL_IN, CALL, CHECK, DISCARDS, FOLD, read_action
from poker_fast.pineapple.basic import basic_action
from poker_fast.pineapple.expert.player import expert_action
from poker_fast.pineapple.players import auto_action
from poker_fast.pineapple.streets import STREET_NAMES
from poker_fast.rl import _shared
from poker_fast.rl._features import Features
from poker_fast.rl._packing._pineapple import (
    RAISE_SIZES,
    check_chips_fit,
    check_raise_sizes,
    features,
    play_defaults,
    sample_hand,
)
from poker_fast.rl._plain.base import Opponent, PlainTable
from poker_fast.simulation import call_down

_FOLD, _STAY, _FIRST_DISCARD = range(3)
_LEAST_RAISE = _FIRST_DISCARD + 52
_STREETS = len(STREET_NAMES)
_RAISES_COUNTED = 4


class PineappleTable(PlainTable[Action, View]):
    """A table of Crazy Pineapple, where an episode is one hand."""

    built_in = (
        Opponent(name="call", decide=call_down),
        Opponent(name="auto", decide=auto_action, seeded=True),
        Opponent(name="basic", decide=basic_action, seeded=True),
        Opponent(name="expert", decide=expert_action, seeded=True),
    )

    rules: Rules

    def __init__(
        self,
        rules: Rules | None,
        players: int | None,
        stacks: int | Iterable[int] | None = None,
        raise_sizes: Iterable[float] = RAISE_SIZES,
    ) -> None:
        self._hand = sample_hand(rules, players, stacks)
        self.rules, self.stacks = self._hand.rules, self._hand.starting_stacks
        self._sizes = check_raise_sizes(raise_sizes)
        self.players, self.actions = len(self.stacks), _LEAST_RAISE + 2 + len(self._sizes)

    @property
    def features(self) -> Features:
        return features(self.players, self.jokers)

    def check_rewards_fit(self) -> None:
        check_chips_fit(self.stacks)

    def start(self, deck: Deck) -> None:
        self._hand = Hand(self.rules, self.stacks, deck)
        play_defaults(self._hand)

    def to_act(self) -> int | None:
        return self._hand.player

    def view(self, player: int) -> View:
        return self._hand.view(player)

    def apply(self, action: Any, next_deck: Callable[[], Deck]) -> Sequence[int]:
        self._hand.apply(action)
        play_defaults(self._hand)
        return self._hand.payoffs() if self._hand.player is None else ()

    def _raises(self, view: View) -> dict[int, int]:
        """Returns the total that each number raises to. Of equal raises, the first is kept."""
        if view.raise_range is None:
            return {}
        least, most = view.raise_range
        level, pot = view.bets[view.player or 0] + view.to_call, view.pot + view.to_call
        totals = [least, most, *[level + int(size * pot) for size in self._sizes]]
        return {_LEAST_RAISE + totals.index(to): to for to in totals if least <= to <= most}

    def legal_numbers(self, view: View) -> Sequence[int]:
        if not is_to_act(check_type("view", view, View)):
            return ()
        if view.discarding:
            return [_FIRST_DISCARD + card for card in view.cards]
        fold = [_FOLD] if view.may_fold else []
        return [*fold, _STAY, *self._raises(view)]

    def _meaning(self, view: View, number: int) -> Action:
        if number >= _LEAST_RAISE:
            return Action("raise", self._raises(view)[number])
        if number >= _FIRST_DISCARD:
            return DISCARDS[number - _FIRST_DISCARD]
        return FOLD if number == _FOLD else CALL if view.to_call else CHECK

    def _number(self, view: View, action: object) -> int | None:
        move = read_action(action)
        if move is ALL_IN:
            seat = view.player or 0
            stack = view.stacks[seat]
            move = CALL if stack == view.to_call else Action("raise", view.bets[seat] + stack)
        return next((n for n in self.legal_numbers(view) if self._meaning(view, n) == move), None)

    def observation(self, view: View) -> NDArray[np.float32]:
        seats = len(check_type("view", view, View).stacks)
        if seats != len(self.stacks) or view.seat is None:
            raise PokerError(f"the view must be that of one of {len(self.stacks)} seats")
        chips, board = sum(view.starting_stacks), view.board
        paid, raised = ([[0] * _STREETS for _ in range(seats)] for _ in range(2))
        for event in view.history:
            if event.kind in ("blind", "call", "bet", "raise") and event.seat is not None:
                paid[event.seat][event.street] += event.chips
                if event.kind in ("bet", "raise"):
                    raised[event.seat][event.street] += 1
        thrown = () if view.discarded is None else (view.discarded,)
        cards = _shared.card_flags((view.cards, thrown, board[:3], board[3:4], board[4:]))
        amounts = view.rules.big_blind, view.pot, view.to_call, *(view.raise_range or (0, 0))
        numbers: list[float] = [street == view.street for street in range(_STREETS)]
        numbers += view.discarding, *[min(amount / chips, 1) for amount in amounts]
        for seat in [(view.seat + step) % seats for step in range(seats)]:
            numbers += seat == view.button, seat == view.player, seat in view.live
            own = view.stacks[seat], view.bets[seat], view.collected[seat], *paid[seat]
            numbers += [amount / chips for amount in own]
            numbers += [min(count / _RAISES_COUNTED, 1) for count in raised[seat]]
        return np.concatenate((cards, numbers), dtype=np.float32)

    def text(self, names: Sequence[str]) -> str:
        return "\n".join(e.describe(names) for e in self._hand.view(None).history)


TABLE = PineappleTable
