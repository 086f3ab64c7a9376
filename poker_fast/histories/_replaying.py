"""Plays histories through the engines, and compares the stacks with the recorded ones."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from dataclasses import field as attribute
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import IO, TYPE_CHECKING, Any

from poker_fast._support.checks import printable, reason, show
from poker_fast.errors import FileFormatError, LimitError, PokerError
from poker_fast.hands import BaseHand
from poker_fast.histories._checking import Outcome, check, play, reader
from poker_fast.histories._currencies import set_currency
from poker_fast.histories._fields import read_fields
from poker_fast.histories._files import sources_in
from poker_fast.histories._formats import recognise
from poker_fast.histories._money import GRAINS, from_grains, in_units, nearest_grains
from poker_fast.histories._notation import (
    CANCELLED,
    Fields,
    Played,
    StepError,
    UnfinishedError,
    shown,
)
from poker_fast.histories._splitting import Chunk, batches, chunks
from poker_fast.histories._stars.splitting import chunks as stars_chunks

if TYPE_CHECKING:
    from datetime import datetime

    from poker_fast.fair import Reveal

_WHOLE_FILE = Chunk(None, 1, None)


@dataclass(frozen=True)
class Replay:
    """One hand of a history, played again.

    ``label`` is its name in a file of many hands, and ``line`` where it starts. ``fields`` are the
    file's own, with ``Decimal`` for floats. ``finishing_stacks`` are as computed here, in the
    file's units and before any rake that its rules do not state. If the hand could not be played to
    its end, they are ``None``, and ``error`` names the file, the hand and the cause.
    """

    file: str
    label: str | None
    line: int
    fields: Mapping[str, Any] = attribute(default_factory=dict, repr=False)
    finishing_stacks: tuple[int | Decimal, ...] | None = None
    recorded_stacks: tuple[int | Decimal, ...] | None = None
    error: PokerError | None = None

    @cached_property
    def _outcome(self) -> Outcome | None:
        was_played = self.finishing_stacks is not None and "actions" in self.fields
        return check(dict(self.fields)) if was_played else None

    @cached_property
    def _played(self) -> Played | None:
        return self._outcome and (self._outcome.played or play(self._outcome.scaled))

    @property
    def where(self) -> str:
        """The file and the hand, for a message."""
        return where_is(self.file, self.label)

    @property
    def hand(self) -> BaseHand[Any, Any] | None:
        """The finished hand, in whole chips, if the record gives every card dealt to a player."""
        return self._played.hand if self._played and self._played.exact else None

    @property
    def decimals(self) -> int:
        """The decimals of the file's amounts that ``hand`` counts: with 2, a chip is a cent."""
        return self._outcome.scaled.decimals if self._outcome else 0

    @property
    def payoffs(self) -> tuple[int | Decimal, ...] | None:
        """By seat, the net win that comes to the ``finishing_stacks``."""
        if self._outcome is None:
            return self.finishing_stacks and (0,) * len(self.finishing_stacks)
        starting = self._outcome.scaled.fields["starting_stacks"]
        seats = zip(starting, self._outcome.chips, strict=True)
        return tuple([in_units(after - before, self.decimals) for before, after in seats])

    @property
    def net(self) -> tuple[int | Decimal, ...] | None:
        """By seat, what the player really won or lost, in the record's units.

        It is after rake and fees, and counts cash-outs, insurance and money that the site added to
        the pot. A record that gives no result has its ``payoffs``. It is ``None`` for a hand that
        could not be played, or whose result ``"differs"``.
        """
        outcome, payoffs = self._outcome, self.payoffs
        if outcome is None or payoffs is None:
            return payoffs if self.status == "cancelled" else None
        if outcome.verdict.status == "differs":
            return None
        net = list(map(nearest_grains, payoffs))
        for seat, lack in enumerate(outcome.verdict.short):
            net[seat] -= lack
        for seat, extra in enumerate(outcome.extras):
            net[seat] += extra
        for seat, cash_out in enumerate(outcome.cash_outs):
            if cash_out is not None:
                net[seat] += cash_out - nearest_grains(self.fields["winnings"][seat])
        return tuple(map(from_grains, net))

    @property
    def cash_outs(self) -> tuple[int | Decimal | None, ...] | None:
        """By seat, what a player who cashed out was paid in place of the pot, or else ``None``.

        The whole is ``None`` for a hand that could not be played.
        """
        if self._outcome and self._outcome.cash_outs:
            return tuple([paid and from_grains(paid) for paid in self._outcome.cash_outs])
        return self.finishing_stacks and (None,) * len(self.finishing_stacks)

    @property
    def time(self) -> datetime | None:
        """When the hand started, in UTC, or ``None`` if the record does not tell.

        A time with no zone is taken as UTC.
        """
        from poker_fast.histories._times import played_at  # zoneinfo is slow to load

        return played_at(self.fields)

    @property
    def rake(self) -> int | Decimal:
        """What the house took: by the hand's own rules, and what a ``"raked"`` record lacks."""
        if self._outcome is None:
            return 0
        outcome, chip = self._outcome, GRAINS // 10**self.decimals
        by_rule = sum(outcome.scaled.fields["starting_stacks"]) - sum(outcome.chips)
        return from_grains(by_rule * chip + outcome.verdict.rake)

    @property
    def status(self) -> str:
        """``"match"``, ``"differs"``, ``"unrecorded"`` (the file gives no result) or ``"error"``.

        Or ``"raked"``: the only difference is that the winners got less. ``"odd_chip"``: the only
        one is who got an odd chip. ``"unfinished"``: the record stops early. ``"cancelled"``: the
        site called the hand off.
        """
        if self._outcome:
            return self._outcome.verdict.status
        if self.finishing_stacks is None:
            return "unfinished" if isinstance(self.error, UnfinishedError) else "error"
        if self.fields.get(CANCELLED):
            return "cancelled"
        if self.recorded_stacks is None:
            return "unrecorded"
        return "match" if self.finishing_stacks == self.recorded_stacks else "differs"

    def explain(self) -> str:
        """Who won and why, from the cards that were shown."""
        if self.status == "cancelled":
            return "The site cancelled the hand."
        if self._played is None:
            raise self.error or PokerError("the hand was not played")
        names = _names(self.fields, self._played.hand.seat_count)
        game = reader(self.fields["variant"])
        if hasattr(game, "explain"):
            return str(game.explain(self._played, names, self.decimals))
        text = self._played.hand.explain(names)
        return f"A chip is {in_units(1, self.decimals):f}.\n{text}" if self.decimals else text

    def verify(self, reveal: Reveal) -> int:
        """Checks that the revealed shuffle dealt this hand, and gives the number of cards checked.

        Raises ``fair.CommitmentError`` if a card that the record names lies elsewhere in that deck,
        if its ``_commitment`` is another, or if it names no card.
        """
        from poker_fast.histories._verifying import verify

        if self._outcome is None or self._played is None:
            raise self.error or PokerError(f"{self.where}: the hand was not played")
        fields = self._outcome.scaled.fields
        parts = reader(fields["variant"]).deck_parts(fields, self._played.hand)
        return verify(self.fields, parts, reveal, self._played.hand.rules.deck_jokers)


def _names(fields: Fields, seats: int) -> list[str]:
    players = fields.get("players")
    if isinstance(players, list) and len(players) == seats:
        given = [printable(name)[:50] if isinstance(name, str) else "" for name in players]
        if all(map(str.strip, given)) and len(set(given)) == seats:
            return given
    return [f"p{seat + 1}" for seat in range(seats)]


def where_is(file: str, label: str | None) -> str:
    return printable(file if label is None else f"{file}, hand {label[:60]}")


def _failed(file: str, chunk: Chunk, fields: Fields, error: Exception, cause: str = "") -> Replay:
    """``cause`` words the error otherwise than PHH would, from the comma after the hand."""
    if isinstance(error, StepError):
        action = shown(fields["actions"][error.at])
        cause = cause or f", action {error.at + 1}, {action}: {reason(error)}"
        error = error.args[0] if isinstance(error.args[0], UnfinishedError) else error
    kind = type(error) if isinstance(error, LimitError | UnfinishedError) else FileFormatError
    message = where_is(file, chunk.label) + (cause or f": {reason(error)}")
    return Replay(file, chunk.label, chunk.line, fields, error=kind(message))


def _checked(file: str, chunk: Chunk, fields: Fields, outcome: Outcome) -> Replay:
    result = object.__new__(Replay)  # a frozen class's own constructor is several times slower
    attributes = {
        "file": file,
        "label": chunk.label,
        "line": chunk.line,
        "fields": fields,
        "finishing_stacks": outcome.finishing,
        "recorded_stacks": outcome.recorded,
        "error": None,
        "_outcome": outcome,
    }
    object.__setattr__(result, "__dict__", attributes)
    return result


def _replay_fields(file: str, chunk: Chunk, fields: dict[str, Any] | PokerError) -> Replay:
    if isinstance(fields, PokerError):
        return _failed(file, chunk, {}, fields)
    if "currency" in fields or "currency_symbol" in fields:
        set_currency(fields)
    try:
        return _checked(file, chunk, fields, check(fields))
    except (PokerError, TypeError) as error:  # rules raise TypeError for an ill-typed setting
        return _failed(file, chunk, fields, error)


def _replay_phh(file: str, blocks: Iterator[str]) -> Iterator[Replay]:
    found = False
    for batch in batches(chunks(blocks)):
        # Parsing many hands and then playing them is a fifth faster than taking turns.
        for chunk, fields in [(chunk, read_fields(chunk)) for chunk in batch]:
            if fields or chunk.label is not None:
                found = True
                yield _replay_fields(file, chunk, fields)
    if not found:
        raise FileFormatError("it holds no hand")


def _replay_text(file: str, chunk: Chunk) -> Replay:
    """A fault is told by the site's own line, and by the players' names."""
    from poker_fast.histories._stars.fields import convert  # its patterns are slow to load

    try:
        fields, terms, lines = convert(chunk)
    except PokerError as error:
        return _failed(file, chunk, {}, error)
    if CANCELLED in fields:
        stacks = tuple(fields["starting_stacks"])
        return Replay(file, chunk.label, chunk.line, fields, stacks, stacks)
    try:
        outcome = check(fields, terms)
        if terms.cash_outs or terms.extras:
            outcome = outcome._replace(cash_outs=terms.cash_outs, extras=terms.extras)
        return _checked(file, chunk, fields, outcome)
    except StepError as error:
        names = {f"p{at}": name for at, name in enumerate(_names(fields, len(fields["seats"])), 1)}
        cause = re.sub(r"\bp\d+\b", lambda found: names.get(found[0], found[0]), reason(error))
        line = f", {show(lines[error.at])}" if lines[error.at] else ""
        return _failed(file, chunk, fields, error, f"{line}: {cause}")
    except PokerError as error:
        return _failed(file, chunk, fields, error)


def _replay_stream(stream: IO[Any], file: str) -> Iterator[Replay]:
    try:
        kind, blocks = recognise(stream)
        if kind == "phh":
            yield from _replay_phh(file, blocks)
        else:
            yield from (_replay_text(file, chunk) for chunk in stars_chunks(blocks))
    except (FileFormatError, UnicodeError) as error:
        yield _failed(file, _WHOLE_FILE, {}, error)


def _replay_path(path: str) -> Iterator[Replay]:
    for source in sources_in(path):
        try:
            with source.open() as stream:
                yield from _replay_stream(stream, source.name)
        except PokerError as error:
            yield _failed(source.name, _WHOLE_FILE, {}, error)


def replay(file: str | os.PathLike[str] | IO[Any]) -> Iterator[Replay]:
    """Each hand of a file in PHH or PokerStars' text, given as a path or open, one at a time.

    A hand that cannot be played comes with its ``error``, and the next ones still follow. A path
    that ends in ``.gz``, ``.bz2`` or ``.xz`` is unpacked as it is read, and a ``.zip`` gives the
    hands of each history in it.
    """
    if isinstance(file, str | os.PathLike):
        return _replay_path(os.fsdecode(file))
    if not hasattr(file, "read"):
        raise TypeError(f"a history is a path or an open file, not {show(file)}")
    name = getattr(file, "name", None)
    return _replay_stream(file, name if isinstance(name, str) else "<history>")


def _unread(file: str, error: OSError) -> Replay:
    return Replay(file, None, 1, error=FileFormatError(f"{file}: {error.strerror or error}"))


def replay_found(found: str | OSError) -> Iterator[Replay]:
    """The hands of what ``files_in`` found. A file that cannot be read is one that fails."""
    if isinstance(found, OSError):
        yield _unread(found.filename, found)
        return
    try:
        yield from _replay_path(found)
    except OSError as error:
        yield _unread(found, error)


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
