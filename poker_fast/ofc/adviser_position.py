"""Turns a seat's view into what the core plays from."""

from __future__ import annotations

from functools import lru_cache

from poker_fast._binding import ofc_advise as binding
from poker_fast._binding.ofc_advise import Masks
from poker_fast._support.checks import check_type
from poker_fast.cards import ALL_BITS, mask_of
from poker_fast.ofc.adviser_worth import Worth, WorthLike, check_worth, repeat_worth
from poker_fast.ofc.boards import Action, action_of
from poker_fast.ofc.rules import Rules, packed_rules
from poker_fast.ofc.solver import Setting, best_settings
from poker_fast.ofc.views import View, acting_seat

_pack_objective = lru_cache(maxsize=64)(binding.pack_objective)


def packed_objective(rules: Rules, fantasyland_value: WorthLike = None, repeats: int = 0) -> bytes:
    """Returns what the quick player maximises under these rules, packed for the binding."""
    return _pack_objective(packed_rules(rules, repeats), check_worth(fantasyland_value, rules))


class Position:
    """The view of a seat that may act, packed for the core along with Fantasyland's worth."""

    def __init__(self, view: View, fantasyland_value: WorthLike = None) -> None:
        own = acting_seat(check_type("view", view, View))
        players = len(view.boards)
        seats = [(own + step) % players for step in range(players)]
        boards = [view.boards[seat] for seat in seats]
        self.view, self.dealt = view, view.fantasyland[own]
        self.repeats = view.repeats[own]
        self.opponents = players - 1
        self.finished = [board for board in boards[1:] if board.complete]
        worth = check_worth(fantasyland_value, view.rules)
        # The core reads the first entry, that for 14 cards, as the worth of a repeat.
        self.worth: Worth = (repeat_worth(worth, view.rules, self.dealt), *worth[1:])
        self.objective = _pack_objective(packed_rules(view.rules, self.repeats), self.worth)
        self.packed = binding.pack_position(
            [board.masks for board in boards],
            mask_of(view.cards),
            mask_of(view.discards, view.dead),
            [0 if view.boards[seat].complete else view.fantasyland[seat] for seat in seats],
        )

    def action(self, masks: Masks) -> Action:
        """Returns the action that adds these masks to the rows."""
        cards = sorted(self.view.cards, reverse=True)
        return action_of(*[tuple([c for c in cards if ALL_BITS[c] & mask]) for mask in masks])

    def settings(self, count: int) -> list[Setting]:
        """Returns the solver's best ``count`` settings for a seat in Fantasyland."""
        return best_settings(
            self.view.cards,
            self.view.rules,
            self.worth[0] * self.opponents,
            count=count,
            opponents=self.finished,
            unseen=self.opponents - len(self.finished),
            repeats_so_far=self.repeats,
        )
