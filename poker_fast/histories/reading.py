"""Reads the hands of a file, and replays each."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from poker_fast._support.checks import error_text, short_repr
from poker_fast.errors import FileFormatError, LimitError, PokerError
from poker_fast.histories._checking import Outcome, check
from poker_fast.histories._currencies import set_currency
from poker_fast.histories._fields import read_fields
from poker_fast.histories._formats import recognise
from poker_fast.histories._notation import (
    CANCELLED,
    Fields,
    StepError,
    UnfinishedError,
    shown,
)
from poker_fast.histories._replaying import Replay, player_names
from poker_fast.histories._splitting import Chunk, batches, chunks
from poker_fast.histories._stars.splitting import chunks as stars_chunks
from poker_fast.histories.files import sources_in, where_is

_WHOLE_FILE = Chunk(None, 1, None)


def _failed(file: str, chunk: Chunk, fields: Fields, error: Exception, place: str = "") -> Replay:
    """Returns the ``Replay`` of a hand that could not be played.

    ``place`` names the action or the line at fault, and starts with a comma.
    """
    kind = type(error) if isinstance(error, LimitError | UnfinishedError) else FileFormatError
    message = f"{where_is(file, chunk.label)}{place}: {error_text(error)}"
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
    except StepError as error:
        action = f", action {error.at + 1}, {shown(fields['actions'][error.at])}"
        return _failed(file, chunk, fields, error.worded(), action)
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
    """Replays a hand of a site's text. An error quotes the site's line and the players' names."""
    from poker_fast.histories._stars.fields import convert  # its patterns are slow to load

    try:
        fields, terms, lines = convert(chunk)
    except PokerError as error:
        return _failed(file, chunk, {}, error)
    if CANCELLED in fields:
        stacks = tuple(fields["starting_stacks"])
        return Replay(file, chunk.label, chunk.line, fields, stacks, stacks)
    try:
        return _checked(file, chunk, fields, check(fields, terms))
    except StepError as error:
        names = player_names(fields, len(fields["seats"]))
        line = f", {short_repr(lines[error.at])}" if lines[error.at] else ""
        return _failed(file, chunk, fields, error.worded(names.__getitem__), line)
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
    """Replays the hands of a file in PHH or PokerStars' text, and yields them one at a time.

    A hand that cannot be played is yielded with its ``error``, and the next ones still follow.

    Args:
        file: A path or an open file. A path that ends in ``.gz``, ``.bz2`` or ``.xz`` is unpacked
            as it is read, and a ``.zip`` gives the hands of each history in it.

    Raises:
        OSError: The file cannot be opened. This is raised when the first hand is asked for.

    Example:
        >>> import io
        >>> from poker_fast import histories, pineapple
        >>> hand = pineapple.Hand(pineapple.Rules(), [50, 50])
        >>> hand.apply("fold")
        >>> file = io.StringIO(histories.dumps_many([hand], dealer=True))
        >>> [(result.label, result.status) for result in histories.replay(file)]
        [('1', 'match')]
    """
    if isinstance(file, str | os.PathLike):
        return _replay_path(os.fsdecode(file))
    if not hasattr(file, "read"):
        raise TypeError(f"a history is a path or an open file, not {short_repr(file)}")
    name = getattr(file, "name", None)
    return _replay_stream(file, name if isinstance(name, str) else "<history>")


def _unread(file: str, error: OSError) -> Replay:
    return Replay(file, None, 1, error=FileFormatError(f"{file}: {error.strerror or error}"))


def replay_found(found: str | OSError) -> Iterator[Replay]:
    """Replays a file that ``files_in`` found. An unreadable file gives one failed ``Replay``."""
    if isinstance(found, OSError):
        yield _unread(found.filename, found)
        return
    try:
        yield from _replay_path(found)
    except OSError as error:
        yield _unread(found, error)


def loads(text: str | bytes) -> Replay:
    """Replays the text of one hand, in PHH or PokerStars' format, and returns its ``Replay``.

    Raises:
        FileFormatError: The hand cannot be played to its end, or the text holds several hands.
        LimitError: The hand passes a limit, such as that on its length.

    Example:
        >>> from poker_fast import histories, pineapple
        >>> hand = pineapple.Hand(pineapple.Rules(), [50, 50])
        >>> hand.apply("fold")
        >>> histories.loads(histories.dumps(hand, dealer=True)).finishing_stacks
        (51, 49)
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"a history is text, not {short_repr(text)}")
    stream = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    first, *others = islice(replay(stream), 2)
    if first.error:
        raise first.error
    if others:
        raise FileFormatError("the history holds more than one hand: use replay")
    return first
