"""``report``: reads in this thread, judges in chunks, and adds up each hand once, in time order."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from poker_fast._games import game_named
from poker_fast._support.checks import check_int
from poker_fast._support.chunks import Progress, check_progress, run_chunks
from poker_fast.review._identity import Identity
from poker_fast.review._reader import Read, Reader
from poker_fast.review._records import Judged, Problem, Record, judge, part_for
from poker_fast.review._results import MAX_MISTAKES, Report
from poker_fast.review._solves import Plan, Solves, check_solves
from poker_fast.review._sources import Source, listed
from poker_fast.review._store import Store, temporary_store
from poker_fast.review._tallies import Tallies

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_READ = 1000  # hands in a chunk, with those that the player was not in


class _Chunk(NamedTuple):
    """The player's hands among the next that were ``read``, and those that are left out."""

    hands: list[Record | Problem]
    read: int


def _chunks(reader: Iterable[Read]) -> Iterator[_Chunk]:
    hands, read, load = list[Record | Problem](), 0, 0.0
    for hand in reader:
        read += 1
        if hand is not None:
            hands.append(hand)
        if isinstance(hand, Record):
            load += 1 / part_for(hand.game).CHUNK_HANDS
        if load >= 1 or read == _MOST_READ:
            yield _Chunk(hands, read)
            hands, read, load = [], 0, 0.0
    yield _Chunk(hands, read)


def _judge_all(betting: bool, records: list[Record]) -> list[tuple[Judged, Identity] | Problem]:
    return [judge(record, betting) for record in records]


class _Review:
    """One run of ``report``. A hand that waits for a solve is not yet counted as done."""

    def __init__(
        self,
        store: Store[Judged],
        tallies: Tallies,
        executor: Executor | None,
        progress: Progress | None,
    ) -> None:
        self._store, self._tallies = store, tallies
        self._executor, self._progress = executor, progress
        self._expected = self._read = self._waiting = 0
        self._last_progress = 0, 0

    def _report_progress(self) -> None:
        step = self._read - self._waiting, max(self._read, self._expected)
        if self._progress and step != self._last_progress:
            self._last_progress = step
            self._progress(*step)

    def read(self, reader: Reader, betting: bool) -> None:
        """Judges all that needs no solve, and stores each record."""
        chunks, self._expected = deque[_Chunk](), reader.count() if self._progress else 0

        def tasks() -> Iterator[list[Record]]:
            for chunk in _chunks(reader):
                chunks.append(chunk)
                yield [hand for hand in chunk.hands if isinstance(hand, Record)]

        with closing(run_chunks(partial(_judge_all, betting), tasks(), self._executor)) as results:
            for outcomes in map(iter, results):
                chunk = chunks.popleft()
                for hand in chunk.hands:
                    if isinstance(hand, Problem):
                        self._tallies.leave_out(hand)
                    elif isinstance(outcome := next(outcomes), Problem):
                        self._tallies.leave_out(outcome)
                    else:
                        self._keep(hand, *outcome)
                self._read += chunk.read
                self._report_progress()
        self._expected = 0
        self._report_progress()

    def _keep(self, record: Record, judged: Judged, identity: Identity) -> None:
        self._tallies.meet(record.unit)
        self._store.add(record, judged, identity)
        self._waiting += judged.findings.unsolved is not None

    def _count_solved(self) -> None:
        self._waiting -= 1
        self._report_progress()

    def add_up(self, most_solves: int) -> None:
        """Drops the duplicates, spends the solves, and gives each hand to the tallies."""
        store = self._store
        store.merge_duplicates()
        if not self._waiting:
            self._tallies.add_all(store.hands(), len(store))
            return
        plan = Plan(store, most_solves)
        self._waiting = plan.count
        self._report_progress()
        with closing(plan.hands(self._executor, self._count_solved)) as hands:
            self._tallies.add_all(hands, len(store))


def report(
    sources: Source | Iterable[Source],
    player: str | None = None,
    *,
    game: str | None = None,
    mistakes: int = 100,
    solves: Solves = "auto",
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Report:
    """Reviews one player's hands, and returns their results, statistics, luck and mistakes.

    Each hand counts once, however many sources have it. A hand that cannot be played is counted in
    the report's ``left_out``.

    Args:
        sources: A history or a ledger, as a path or open, or a folder of them, or a list of those.
        player: The player's exact name. Seats without names are ``"p1"`` and so on. By default it
            is the player whose view the histories are.
        game: Keeps only ``"caribbean"``, ``"ofc"``, or ``"pineapple"``, which includes hold'em.
        mistakes: The most mistakes to list. The totals count them all.
        solves: The most turns and rivers to solve, on the largest pots: a number, ``"auto"`` for
            400, or ``"all"``. With 0 only the charts judge betting, and with ``"none"`` nothing
            does.
        executor: A ``concurrent.futures.Executor`` or a Dask ``Client`` to spread the judging
            over. It changes no figure.
        progress: A function that is called with the hands finished and the hands in all.

    Raises:
        PokerError: The player has no hand, or none was named and the histories are not one
            player's view. The message lists the names to choose from.
        OSError: A path does not exist, or the temporary file cannot be written.

    Example:
        >>> import io
        >>> import poker_fast as pf
        >>> from poker_fast import caribbean, histories, review
        >>> hand = caribbean.Hand(ante=10, deck=pf.Deck.stacked("9s9d7c4h2c Kh"))
        >>> hand.apply("fold")
        >>> report = review.report(io.StringIO(histories.dumps(hand, seat=0)))
        >>> report.net, report.mistakes[0].leak
        (-10, 'folding a pair or better')
    """
    check_progress(progress)
    tallies = Tallies(check_int("mistakes", mistakes, 0, MAX_MISTAKES))
    most_solves, name = check_solves(solves), None if game is None else game_named(game).name
    with closing(Reader(listed(sources), name)) as reader, temporary_store() as store:
        player = reader.choose(player)
        review = _Review(store, tallies, executor, progress)
        review.read(reader, betting=most_solves is not None)
        review.add_up(most_solves or 0)
    result = tallies.report(player)
    if result is None:
        raise reader.not_found(tallies.problems)
    return result
