"""The drills' scores and the missed decisions, and the file that keeps them between runs."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec

from poker_fast._support.checks import check_choice
from poker_fast._support.files import open_to_read, replacing
from poker_fast._support.stored import MAX_STATE_CHARS, dump_state, load_state
from poker_fast.errors import PokerError
from poker_fast.web.study._drill_kinds import KINDS

if TYPE_CHECKING:
    from poker_fast.hands import SeatView

FILE_NAME = "drills.json"
_KIND, _VERSION = "drill_scores", 1
# A missed decision waits for so many other answers or so many seconds, whichever passes first. It
# waits longer once it has been answered right, and is learnt when it has been so twice in a row.
_WAITS = (4, 600), (20, 86_400)
_MOST_MISSED, _MOST_LEARNT = 300, 10_000  # the oldest are dropped, so that the file stays small
_LOCK_SECONDS = 10

_Count = Annotated[int, msgspec.Meta(ge=0)]


class Tally(msgspec.Struct, kw_only=True):
    """The score in one kind of drill. ``cost`` is that of the wrong answers, in the game's unit."""

    answered: _Count = 0
    right: _Count = 0
    cost: Annotated[float, msgspec.Meta(ge=0)] = 0.0


class Missed(msgspec.Struct, kw_only=True, frozen=True):
    """A decision to come back. ``hand`` is its saved hand, unless it is from a reviewed one."""

    kind: str
    hand: str | None
    times_right: Annotated[int, msgspec.Meta(ge=0, lt=len(_WAITS))]
    due_answer: _Count
    due_time: float


@lru_cache(maxsize=2 * _MOST_MISSED)
def saved_view(kind: str, saved: str) -> SeatView:
    """Returns the view of the seat to act in a saved hand, or raises a ``PokerError``."""
    hand = KINDS[kind].game.load_hand(saved)
    if hand.player is None:
        raise PokerError("a missed decision's hand is over")
    return hand.view(hand.player)


class Scores(msgspec.Struct, kw_only=True):
    """``missed`` goes by each decision's key. ``learnt`` has the keys of reviewed mistakes."""

    tallies: dict[str, Tally]
    streak: _Count
    best_streak: _Count
    missed: dict[str, Missed]
    learnt: list[str]

    @property
    def answered(self) -> int:
        """The answers of all kinds."""
        return sum(tally.answered for tally in self.tallies.values())

    def due(self, now: float) -> list[str]:
        """Returns the keys of the missed decisions whose wait is over, the oldest first."""
        answered = self.answered
        waiting = self.missed.items()
        return [key for key, one in waiting if one.due_answer <= answered or one.due_time <= now]

    def count(self, *, key: str, kind: str, hand: str | None, cost: float, now: float) -> None:
        """Counts an answer, which is right if it has no ``cost``, and says when it comes back."""
        was_early = key in self.missed and key not in self.due(now)  # another page has just asked
        tally = self.tallies.setdefault(kind, Tally())
        tally.answered += 1
        tally.right += not cost
        tally.cost += cost
        self.streak = 0 if cost else self.streak + 1
        self.best_streak = max(self.best_streak, self.streak)
        was_missed = key in self.missed or (hand is None and key not in self.learnt)
        if not cost and (was_early or not was_missed):
            return
        before = self.missed.pop(key, None)
        times_right = 0 if cost else 1 + (before.times_right if before else 0)
        if times_right < len(_WAITS):
            answers, seconds = _WAITS[times_right]
            self.missed[key] = Missed(
                kind=kind,
                hand=hand,
                times_right=times_right,
                due_answer=self.answered + answers,
                due_time=now + seconds,
            )
            self.missed = dict(list(self.missed.items())[-_MOST_MISSED:])
        elif hand is None:
            self.learnt = [*self.learnt, key][-_MOST_LEARNT:]


def _no_scores() -> Scores:
    return Scores(tallies={}, streak=0, best_streak=0, missed={}, learnt=[])


def _parse(text: bytes) -> Scores:
    with load_state(_KIND, _VERSION, text) as state:
        try:
            scores = msgspec.convert(state, Scores)
        except msgspec.ValidationError as error:
            raise PokerError(str(error)) from None
        for kind in [*scores.tallies, *[one.kind for one in scores.missed.values()]]:
            check_choice("a kind of drill", kind, KINDS, PokerError)
        for one in scores.missed.values():
            if one.hand is not None:
                saved_view(one.kind, one.hand)
        return scores


class ScoreFile:
    """The scores in a folder, which several studies may share.

    A file that cannot be read is left as it is. While it cannot be read or written, ``problem``
    says why, and the scores are kept in memory.
    """

    def __init__(self, folder: Path) -> None:
        self._path, self._scores = folder / FILE_NAME, _no_scores()
        self._is_unwritable = False
        self.problem: str | None = None

    def _load(self) -> Scores:
        if not self._path.exists():
            return _no_scores()
        with open_to_read(self._path) as stream:
            return _parse(stream.read(MAX_STATE_CHARS + 1))

    def _report(self, error: Exception) -> None:
        cause = getattr(error, "strerror", None) or error
        self.problem = f"Your scores are not being saved, and {self._path} is left alone: {cause}."

    def read(self) -> Scores:
        """Returns the scores as they are now. It writes nothing."""
        if not self._is_unwritable:
            try:
                self._scores, self.problem = self._load(), None
            except (PokerError, OSError) as error:
                self._report(error)
        return self._scores

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """SQLite's lock works on every system, and ends with a process that is killed."""
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path.with_suffix(".lock"), _LOCK_SECONDS)) as lock:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
            yield

    def update(self, change: Callable[[Scores], None]) -> Scores:
        """Changes the latest scores, with no other study writing meanwhile, and returns them."""
        try:
            with self._locked():
                change(scores := self._load())
                text = dump_state(_KIND, _VERSION, msgspec.to_builtins(scores))
                with replacing(self._path.resolve()) as stream:
                    stream.write(text.encode())
            self._scores, self._is_unwritable, self.problem = scores, False, None
        except (PokerError, OSError, sqlite3.Error) as error:
            self._is_unwritable = True
            self._report(error)
            change(self._scores)
        return self._scores
