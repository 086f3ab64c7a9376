"""Spends a review's solves on the largest pots, once each hand is known to count."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Literal, TypeAlias

from poker_fast._support.checks import check_choice, check_int
from poker_fast._support.chunks import run_chunks
from poker_fast.errors import PokerError
from poker_fast.review._findings import Unsolved
from poker_fast.review._records import Judged, solve
from poker_fast.review._store import Store

if TYPE_CHECKING:
    from concurrent.futures import Executor

Solves: TypeAlias = int | Literal["auto", "all", "none"]

AUTO_SOLVES, MAX_SOLVES = 400, 10**9
_BY_NAME = {"auto": AUTO_SOLVES, "all": MAX_SOLVES, "none": None}


def check_solves(solves: Solves) -> int | None:
    """Returns the most solves to spend, or ``None`` if no betting is to be judged at all."""
    if isinstance(solves, str):
        return _BY_NAME[check_choice("solves, if not a number,", solves, _BY_NAME, PokerError)]
    return check_int("solves", solves, 0, MAX_SOLVES)


class Plan:
    """The hands of a store that get solves. There are ``count`` of them.

    If the solves are enough for every river, rivers come first. Otherwise size alone decides.
    """

    def __init__(self, store: Store[Judged], most: int) -> None:
        self._store, self.count = store, 0
        self._chosen: set[int] | None = None  # by their places in the store, unless all are
        needed = for_rivers = 0
        for _, unsolved in self._unsolved():
            self.count += 1
            needed += unsolved.solves
            for_rivers += unsolved.solves if unsolved.has_river else 0
        if needed > most:
            self._chosen = self._choose(most, rivers_first=for_rivers <= most)
            self.count = len(self._chosen)

    def _unsolved(self) -> Iterator[tuple[int, Unsolved]]:
        for place, hand in enumerate(self._store.hands()):
            if hand.findings.unsolved:
                yield place, hand.findings.unsolved

    def _choose(self, most: int, rivers_first: bool) -> set[int]:
        def priority(candidate: tuple[int, Unsolved]) -> tuple[bool, float]:
            return rivers_first and candidate[1].has_river, candidate[1].pot

        chosen = set()
        for place, unsolved in heapq.nlargest(most, self._unsolved(), priority):
            if unsolved.solves <= most:
                chosen.add(place)
                most -= unsolved.solves
        return chosen

    def _marked(self) -> Iterator[tuple[Judged, bool]]:
        for place, hand in enumerate(self._store.hands()):
            chosen = self._chosen is None or place in self._chosen
            yield hand, chosen and hand.findings.unsolved is not None

    def hands(
        self, executor: Executor | None, on_solved: Callable[[], object]
    ) -> Generator[Judged, None, None]:
        """Yields every hand of the store in its order, with those that were chosen solved."""
        to_solve = (hand for hand, chosen in self._marked() if chosen)
        with closing(run_chunks(solve, to_solve, executor)) as solved:
            for hand, chosen in self._marked():
                yield next(solved) if chosen else hand
                if chosen:
                    on_solved()
