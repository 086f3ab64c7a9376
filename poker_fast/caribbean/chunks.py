"""Seeded hands played in the core, a chunk at a time, for simulations to merge."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from poker_fast._binding import caribbean as core
from poker_fast._support.checks import MAX_SEED, check_int, check_seed
from poker_fast.caribbean.rules import Rules, check_rules, check_stakes
from poker_fast.caribbean.settlement import Outcome, case_of, nets_by_code, winnings
from poker_fast.caribbean.strategies import BEST, Strategy, StrategyLike, table_of
from poker_fast.errors import LimitError
from poker_fast.values import Category

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_CHUNK_HANDS = 1 << 28  # the core cannot be interrupted, so a call must end in seconds


class Case(NamedTuple):
    """The hands that ended one way, and the net chips of each on each wager.

    ``with_upcard`` is the category that the 5+1 bet was paid on, if it was placed.
    """

    hands: int
    outcome: Outcome
    category: Category
    with_upcard: Category | None
    ante: int
    bet: int
    progressive: int
    five_plus_one: int

    @property
    def net(self) -> int:
        return self.ante + self.bet + self.progressive + self.five_plus_one


class ChunkPlayer:
    """Plays seeded hands at one table with one strategy. It pickles, and threads may share it.

    Chunk ``i`` of a seed is the rows of ten cards in stream ``i``, so chunk 0 is
    ``deal_many(hands, 10, seed)``. A row is dealt as ``Hand`` deals a deck. The meter never moves.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        ante: int | None = None,
        strategy: StrategyLike = BEST,
        *,
        progressive: bool = False,
        five_plus_one: int = 0,
        meter: int | None = None,
    ) -> None:
        self.rules = check_rules(rules)
        self.stakes = check_stakes(self.rules, ante, progressive, five_plus_one, meter)
        self.strategy = Strategy(strategy, self.rules, self.stakes.ante)
        self.nets = tuple(nets_by_code(self.rules, self.stakes))

    def _play(
        self, seed: int, chunk: int, hands: int, codes: NDArray[np.uint16] | None = None
    ) -> list[int]:
        table = table_of(self.strategy, self.rules, self.stakes.ante)
        seed, chunk = check_seed(seed), check_int("chunk", chunk, 0, MAX_SEED - 1)
        return core.play(table, bool(self.stakes.five_plus_one), seed, chunk, hands, codes)

    def __call__(self, seed: int, chunk: int, hands: int) -> list[int]:
        """Counts a chunk's hands by case. Counts add, and line up with ``nets``."""
        hands = check_int("hands", hands, 0, MAX_CHUNK_HANDS, LimitError)
        return self._play(seed, chunk, hands)[: len(self.nets)]

    def codes(self, seed: int, chunk: int, hands: int) -> NDArray[np.uint16]:
        """Returns the case of each hand of a chunk, in order, as an index into ``nets``."""
        import numpy as np

        codes = np.empty(check_int("hands", hands, 0, MAX_CHUNK_HANDS, LimitError), np.uint16)
        self._play(seed, chunk, len(codes), codes)
        return codes

    def hand_nets(self, seed: int, chunk: int, hands: int) -> NDArray[np.int64]:
        """Returns the player's net chips on each hand of a chunk, in order."""
        from poker_fast.caribbean.batches import as_int64

        return as_int64(self.nets).take(self.codes(seed, chunk, hands))

    def cases(self, counts: Sequence[int]) -> Iterator[Case]:
        """Yields a ``Case`` for each count that is not zero."""
        for code, hands in enumerate(counts):
            if hands:
                outcome, category, six = case = case_of(code)
                chips = winnings(self.rules, self.stakes, *case)
                yield Case(
                    hands, outcome, category, six if self.stakes.five_plus_one else None, *chips
                )

    def fingerprint(self) -> str:
        """Returns a digest of the strategy for checkpoints, the same on every platform."""
        from hashlib import sha256

        rows, cells, suit_sets = table_of(self.strategy, self.rules, self.stakes.ante)
        return sha256(f"{rows.tolist()}{cells.tolist()}".encode() + suit_sets).hexdigest()
