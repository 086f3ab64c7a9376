"""Many tables of one game: in the core where it has the players, and otherwise in Python."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding import vector as core
from poker_fast._binding.simulate import step_seed
from poker_fast._games import Game
from poker_fast._support.checks import MAX_SEED, short_repr
from poker_fast.decks import Deck
from poker_fast.rl._features import Features
from poker_fast.rl._opponents import Learner, check_seat, read_opponents, unfinished_turn
from poker_fast.rl._plain.base import Opponent, PlainTable


class _Decks:
    """A table's decks, as the core deals them: each has the seed after that of the last."""

    def __init__(self, seed: int, jokers: int) -> None:
        self.seed, self._jokers = seed, jokers

    def __call__(self) -> Deck:
        self.seed = (self.seed + 1) & MAX_SEED
        return Deck(self.seed, jokers=self._jokers)


class PlainTables:
    """Tables with the interface of ``core.Tables``, whose opponents are played in Python.

    Call ``reset`` before the first step.
    """

    def __init__(
        self,
        game: PlainTable[Any, Any],
        count: int,
        opponents: Sequence[Opponent],
        seat: int | None,
    ) -> None:
        self.game, self.count = game, count
        self.observation = np.zeros((count, len(game.features)), np.float32)
        self.mask = np.zeros((count, game.actions), np.bool_)
        self.player = np.zeros(count, np.int64)
        self._learners = [Learner(copy(game), opponents, seat) for _ in range(count)]
        self._decks: list[_Decks] = []
        self._legal: list[Sequence[int]] = [()] * count  # the caller may write to `mask`
        self._ready = False  # false while opponents play, so it stays so if one of them fails

    def reset(self, seed: int) -> None:
        """Begins an episode at each table."""
        self._ready = False
        self._decks = [_Decks(step_seed(seed, at, 0), self.game.jokers) for at in range(self.count)]
        for table in range(self.count):
            self._advance(table, None)
        self._ready = True

    def deck_seed(self, table: int) -> int:
        """Returns the seed of the hand at a table."""
        return self._decks[table].seed

    def step(self, actions: NDArray[Any]) -> core.Step:
        """Plays a number at each table. One that was done begins an episode instead."""
        if not self._ready:
            raise unfinished_turn()
        rewards, done = np.zeros(self.count, np.int64), np.zeros(self.count, np.bool_)
        numbers = actions.tolist()
        for table, number in enumerate(numbers):
            if number not in self._legal[table]:
                return core.Step(rewards, done, table)
        self._ready = False
        for table, learner in enumerate(self._learners):
            rewards[table] = self._advance(table, None if learner.done else numbers[table])
            done[table] = learner.done
        self._ready = True
        return core.Step(rewards, done, None)

    def _advance(self, table: int, number: int | None) -> int:
        """Plays a number, or without one begins an episode. Returns the learner's reward."""
        learner, decks, reward = self._learners[table], self._decks[table], 0
        try:
            if number is None:
                deck = decks()
                learner.start(deck, decks.seed, decks)
            else:
                reward = learner.play(number, decks)
        except Exception as error:
            if self.count > 1:
                error.add_note(f"at table {table}")
            raise
        view = learner.table.view(learner.player)
        self._legal[table] = learner.legal_numbers(view)
        self.observation[table] = self.game.observation(view)
        self.mask[table] = False
        self.mask[table, list(self._legal[table])] = True
        self.player[table] = learner.player
        return reward


Tables: TypeAlias = core.Tables | PlainTables


def open_tables(
    game: Game,
    rules: object,
    players: int | None,
    options: Mapping[str, Any],
    *,
    count: int,
    opponent: object,
    seat: object,
    seed: int | None,
) -> tuple[Tables, Features]:
    """Returns tables, and the names of their features. Without a seed they await a ``reset``."""
    packing = game.part("poker_fast.rl._packing")
    for name in options:
        if name not in packing.OPTIONS:
            known = ", ".join(packing.OPTIONS) or "none"
            raise TypeError(f"{game.title} has no option {short_repr(name)}: it takes {known}")
    if game.against_house and opponent is not None:
        raise TypeError(f"{game.title} has no opponent: it is played against the house")

    if opponent is None or (isinstance(opponent, str) and opponent in packing.CORE_OPPONENTS):
        packed: core.Game = packing.for_vector(rules, players, **options)
        in_core = core.NOBODY if opponent is None else packing.CORE_OPPONENTS[opponent]
        chosen = check_seat(seat, packed.players, opponent)
        features = packing.features(packed.players, packed.jokers)
        return core.Tables(packed, count, seed or 0, in_core, chosen), features

    table = game.part("poker_fast.rl._plain").TABLE(rules, players, **options)
    table.check_rewards_fit()
    chosen = check_seat(seat, table.players, opponent)
    tables = PlainTables(table, count, read_opponents(opponent, table), chosen)
    if seed is not None:
        tables.reset(seed)
    return tables, table.features
