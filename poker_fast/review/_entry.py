"""``report``: reads in this thread, judges in chunks, and adds up each hand once, in time order."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from poker_fast._games import game_named
from poker_fast._support.checks import show, whole
from poker_fast._support.chunks import Progress, run_chunks
from poker_fast.review._identity import Identity
from poker_fast.review._reader import Read, Reader
from poker_fast.review._records import Judged, Problem, Record, judge, part_for
from poker_fast.review._results import MAX_MISTAKES, Report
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


def _judge_all(records: list[Record]) -> list[tuple[Judged, Identity] | Problem]:
    return list(map(judge, records))


def _run(
    reader: Reader,
    store: Store[Judged],
    tallies: Tallies,
    executor: Executor | None,
    progress: Progress | None,
) -> None:
    waiting, done, total = deque[_Chunk](), 0, reader.count() if progress else 0

    def tasks() -> Iterator[list[Record]]:
        for chunk in _chunks(reader):
            waiting.append(chunk)
            yield [hand for hand in chunk.hands if isinstance(hand, Record)]

    with closing(run_chunks(_judge_all, tasks(), executor)) as results:
        for verdicts in map(iter, results):
            chunk = waiting.popleft()
            for hand in chunk.hands:
                if isinstance(hand, Problem):
                    tallies.leave_out(hand)
                elif isinstance(verdict := next(verdicts), Problem):
                    tallies.leave_out(verdict)
                else:
                    tallies.meet(hand.unit)
                    store.add(hand, *verdict)
            done += chunk.read
            if progress and chunk.read:
                progress(done, max(done, total))
    if progress and done < total:
        progress(done, done)


def report(
    sources: Source | Iterable[Source],
    player: str | None = None,
    *,
    game: str | None = None,
    mistakes: int = 100,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Report:
    """A player's net, all-in luck and costliest ``mistakes``, in one ``game`` or all.

    A source is a history or a ledger, as a path or open, or a folder of them. Each hand counts
    once, however many of them have it, and one that cannot be played is counted in ``left_out``.

    Seats without names are ``"p1"`` and so on. With no ``player``, it is the one whose view the
    histories are. If there is no such player, or several, or the player has no hand at all,
    ``PokerError`` is raised, and lists the names to choose from.

    ``executor`` spreads the judging and changes no digit. ``progress(done, total)`` counts the
    hands read.
    """
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of (done, total), not {show(progress)}")
    most = whole("mistakes", mistakes, 0, MAX_MISTAKES)
    name, tallies = None if game is None else game_named(game).name, Tallies(most)
    with closing(Reader(listed(sources), name)) as reader, temporary_store() as store:
        player = reader.choose(player)
        _run(reader, store, tallies, executor, progress)
        store.join_twins()
        tallies.add_all(store.hands(), len(store))
    result = tallies.report(player)
    if result is None:
        raise reader.not_found(tallies.problems)
    return result
