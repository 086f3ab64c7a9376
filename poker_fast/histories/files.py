"""Finds the files of hands in a folder or an archive.

``files_in`` turns a user's path into the paths of files, and ``sources_in`` turns each of those
into the texts that it holds. ``replay`` and ``review`` walk both alike.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from typing import NoReturn

from poker_fast._support.checks import printable
from poker_fast.errors import FileFormatError, LimitError, PokerError
from poker_fast.histories._archives import Source, members
from poker_fast.histories._formats import has_trace, has_trace_among_nuls, recognise
from poker_fast.histories._splitting import chunks
from poker_fast.histories._stars.splitting import chunks as stars_chunks

MAX_ARCHIVE_DEPTH = 2

# The endings under which sites and people save hands, apart from PHH's and ".txt".
_OTHER_TEXT = ("", ".log", ".hh", ".csv", ".xml", ".json", ".ohh", ".toml")
_NO_HANDS = "holds no .phh or .phhs file, and no PokerStars text"


def where_is(file: str, label: str | None) -> str:
    """Returns the file and the hand, for a message."""
    return printable(file if label is None else f"{file}, hand {label[:60]}")


def _holds_hands(source: Source) -> bool:
    """Returns whether a file in a folder or an archive is replayed, if only to report a fault."""
    name, ending = os.path.basename(source.name), source.ending
    if source.is_archive:
        return not name.startswith("._")  # which macOS writes beside a file
    if name.startswith(".") or ending not in (".txt", *_OTHER_TEXT):
        return ending in (".phh", ".phhs") and not name.startswith(".")
    try:
        with source.open() as stream:
            return has_trace(stream, to_the_end=ending == ".txt")
    except FileFormatError:
        pass
    try:
        with source.open() as stream:
            binary, found = has_trace_among_nuls(stream, to_the_end=ending == ".txt")
    except FileFormatError:
        return ending == ".txt" or source.is_compressed
    return found or (ending == ".txt" and not binary)


def _raise(error: PokerError) -> NoReturn:
    raise error


def _in_archive(archive: Source, depth: int = 1) -> Generator[Source, None, None]:
    try:
        if depth > MAX_ARCHIVE_DEPTH:
            raise LimitError(f"archives are nested at most {MAX_ARCHIVE_DEPTH} deep")
        for member in filter(_holds_hands, members(archive)):
            yield from _in_archive(member, depth + 1) if member.is_zip else [member]
    except PokerError as error:
        yield Source(archive.name, partial(_raise, error))


def sources_in(path: str) -> Iterator[Source]:
    """Yields the file itself, or the files of hands in a zip archive.

    Open each before asking for the next. One that cannot be read raises when it is opened.
    """
    file, found = Source.at(path), None
    for found in _in_archive(file) if file.is_zip else [file]:
        yield found
    if found is None:
        yield Source(path, partial(_raise, FileFormatError(f"the archive {_NO_HANDS}")))


def _is_wanted(path: str) -> bool:
    file = Source.at(path)
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe can be read only once
        return file.ending in (".phh", ".phhs")
    if not _holds_hands(file):
        return False
    if file.is_zip:
        with closing(_in_archive(file)) as found:
            return next(found, None) is not None
    return True


def search(folder: str, is_wanted: Callable[[str], bool]) -> Iterator[str | OSError]:
    """Yields the wanted files in a folder and its subfolders, in order of name.

    After those comes the error of each file or subfolder that cannot be looked into.
    """
    errors: list[OSError] = []
    visited = set()
    for parent, folders, names in os.walk(folder, onerror=errors.append, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders.sort()
        for name in sorted(names):
            path = os.path.join(parent, name)
            try:
                if is_wanted(path):
                    yield path
            except OSError as error:
                errors.append(OSError(error.errno, error.strerror or str(error), path))
    yield from errors


def files_in(path: str) -> Iterator[str | OSError]:
    """Yields a file itself, or what a ``search`` of a folder for files of hands finds."""
    found = None
    for found in search(path, _is_wanted) if os.path.isdir(path) else [path]:
        yield found
    if found is None:
        yield OSError(0, f"the folder {_NO_HANDS}", path)


def count_hands(path: str) -> int:
    """Returns about how many hands a file or an archive holds, far faster than a replay."""
    hands = 0
    try:
        for source in sources_in(path):
            with suppress(PokerError), source.open() as stream:
                kind, blocks = recognise(stream)
                hands += sum(1 for _ in (chunks if kind == "phh" else stars_chunks)(blocks))
    except OSError:
        pass
    return hands
