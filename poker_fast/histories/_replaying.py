"""Plays histories through the engines, and compares the stacks with the recorded ones."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from dataclasses import field as attribute
from decimal import Decimal
from functools import cache, cached_property
from itertools import islice
from operator import add
from types import ModuleType
from typing import IO, Any

from poker_fast._games import GAMES, PINEAPPLE
from poker_fast._support.checks import printable, reason, show
from poker_fast._support.stored import check_version
from poker_fast.errors import FileFormatError, LimitError, PokerError
from poker_fast.hands import BaseHand
from poker_fast.histories._fields import read_fields
from poker_fast.histories._notation import (
    VERSION,
    VERSION_FIELD,
    Fields,
    Played,
    StepError,
    field,
    numbers,
    shown,
)
from poker_fast.histories._splitting import Chunk, batches

_GAME_OF_VARIANT = {"NT": PINEAPPLE, "FT": PINEAPPLE} | GAMES
_VARIANTS = {name.lower(): name for name in _GAME_OF_VARIANT}


@dataclass(frozen=True)
class Replay:
    """One hand of a history, played again.

    ``label`` is its name in a file of many hands, and ``line`` where it starts. ``fields`` are the
    file's own, with ``Decimal`` for floats. ``finishing_stacks`` are as computed here. If the hand
    could not be played, they are ``None``, and ``error`` names the file, the hand and the cause.
    """

    file: str
    label: str | None
    line: int
    fields: Mapping[str, Any] = attribute(default_factory=dict, repr=False)
    finishing_stacks: tuple[int, ...] | None = None
    recorded_stacks: tuple[int | Decimal, ...] | None = None
    error: PokerError | None = None

    @cached_property
    def _played(self) -> Played | None:
        return None if self.finishing_stacks is None else _play(self.fields)

    @property
    def where(self) -> str:
        """The file and the hand, for a message."""
        return _where(self.file, self.label)

    @property
    def hand(self) -> BaseHand[Any, Any] | None:
        """The finished hand, if the record gives every card that was dealt to a player."""
        return self._played.hand if self._played and self._played.exact else None

    @property
    def status(self) -> str:
        """``"match"``, ``"differs"``, ``"unrecorded"`` (the file gives no stacks) or ``"error"``.

        Or ``"odd_chip"``: the only difference is that the record splits a chip, and we do not.
        """
        ours, theirs = self.finishing_stacks, self.recorded_stacks
        if ours is None:
            return "error"
        if theirs is None:
            return "unrecorded"
        if ours == theirs:
            return "match"
        near = all(mine - 1 < other < mine + 1 for mine, other in zip(ours, theirs, strict=True))
        return "odd_chip" if near and round(sum(theirs)) == sum(ours) else "differs"

    def explain(self) -> str:
        """Who won and why, from the cards that were shown."""
        if self._played is None:
            raise self.error or PokerError("the hand was not played")
        names = [f"p{seat + 1}" for seat in range(self._played.hand.seat_count)]
        players = self.fields.get("players")
        if isinstance(players, list) and len(players) == len(names):
            given = [printable(name)[:50] if isinstance(name, str) else "" for name in players]
            if all(map(str.strip, given)) and len(set(given)) == len(names):
                names = given
        return self._played.hand.explain(names)


def _where(file: str, label: str | None) -> str:
    return printable(file if label is None else f"{file}, hand {label[:60]}")


@cache
def _reader(variant: str) -> ModuleType:
    """Each has ``replay``. It may have ``quick_stacks`` too, which need not build the hand."""
    return _GAME_OF_VARIANT[variant].part("poker_fast.histories")


def _variant(fields: dict[str, Any]) -> str:
    """Checks the variant and the version, and puts the variant in its proper case."""
    given = field(fields, "variant", str)
    variant = _VARIANTS.get(given.strip().lower())
    if variant is None:
        raise FileFormatError(
            f"the variant {show(given)} cannot be replayed, only {', '.join(_GAME_OF_VARIANT)}"
        )
    fields["variant"] = variant
    if VERSION_FIELD in fields or variant in GAMES:
        check_version(VERSION_FIELD, field(fields, VERSION_FIELD, object), VERSION)
    return variant


def _play(fields: Fields) -> Played:
    played: Played = _reader(fields["variant"]).replay(fields)
    return played


def _recorded(fields: Fields, seats: int) -> tuple[int | Decimal, ...] | None:
    name = "finishing_stacks"
    if name not in fields:
        return None
    stacks = field(fields, name, list)
    if len(stacks) != seats:
        raise FileFormatError(f"there are {seats} players, but {len(stacks)} amounts in {name}")
    return numbers(name, stacks)


def _failed(file: str, chunk: Chunk, fields: Fields, error: Exception) -> Replay:
    where = _where(file, chunk.label)
    if isinstance(error, StepError):
        where += f", action {error.at + 1}, {shown(fields['actions'][error.at])}"
    kind = LimitError if isinstance(error, LimitError) else FileFormatError
    return Replay(file, chunk.label, chunk.line, fields, error=kind(f"{where}: {reason(error)}"))


def _replay_chunk(file: str, chunk: Chunk, fields: dict[str, Any] | PokerError) -> Replay:
    if isinstance(fields, PokerError):
        return _failed(file, chunk, {}, fields)
    played = None
    try:
        quick_stacks = getattr(_reader(_variant(fields)), "quick_stacks", None)
        stacks = quick_stacks(fields) if quick_stacks else None
        if stacks is None:
            played = _play(fields)
            stacks = tuple(map(add, played.stacks, played.hand.payoffs()))
        recorded = _recorded(fields, len(stacks))
    except (PokerError, TypeError) as error:  # rules raise TypeError for an ill-typed setting
        return _failed(file, chunk, fields, error)
    result = Replay(file, chunk.label, chunk.line, fields, stacks, recorded)
    if played:
        vars(result)["_played"] = played
    return result


def _replay_stream(stream: IO[Any], file: str) -> Iterator[Replay]:
    found = False
    try:
        for batch in batches(stream):
            # Parsing many hands and then playing them is a fifth faster than taking turns.
            for chunk, fields in [(chunk, read_fields(chunk)) for chunk in batch]:
                if fields or chunk.label is not None:
                    found = True
                    yield _replay_chunk(file, chunk, fields)
        if not found:
            raise FileFormatError("it holds no hand")
    except (FileFormatError, UnicodeError) as error:
        yield _failed(file, Chunk(None, 1, None), {}, error)


def _replay_path(path: str) -> Iterator[Replay]:
    with open(path, "rb") as stream:
        yield from _replay_stream(stream, path)


def replay(file: str | os.PathLike[str] | IO[Any]) -> Iterator[Replay]:
    """Each hand of a ``.phh`` or ``.phhs`` file, given as a path or open, one at a time.

    A hand that cannot be played comes with its ``error``, and the next ones still follow.
    """
    if isinstance(file, str | os.PathLike):
        return _replay_path(os.fsdecode(file))
    if not hasattr(file, "read"):
        raise TypeError(f"a history is a path or an open file, not {show(file)}")
    name = getattr(file, "name", None)
    return _replay_stream(file, name if isinstance(name, str) else "<history>")


def loads(text: str | bytes) -> Replay:
    """The one hand of a history's text. Raises if it cannot be played."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"a history is text, not {show(text)}")
    stream = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    first, *others = islice(replay(stream), 2)
    if first.error:
        raise first.error
    if others:
        raise FileFormatError("the history holds more than one hand: use replay")
    return first
