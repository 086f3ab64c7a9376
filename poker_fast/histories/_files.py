"""Finds the files of hands in a folder, and opens them, compressed or not."""

from __future__ import annotations

import bz2
import gzip
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any

from poker_fast.errors import PokerError
from poker_fast.histories._formats import is_history, recognise
from poker_fast.histories._splitting import chunks
from poker_fast.histories._stars.splitting import chunks as stars_chunks

DAMAGED = EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error

_OPENERS: dict[str, Callable[[str, str], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


def open_history(path: str) -> IO[bytes]:
    """The bytes, unpacked if the name says so."""
    stream: IO[bytes] = _OPENERS.get(os.path.splitext(path)[1].lower(), open)(path, "rb")
    return stream


def _holds_hands(path: str, also: tuple[str, ...]) -> bool:
    name = os.path.basename(path).lower()
    stem, ending = os.path.splitext(name)
    unpacked = stem if ending in _OPENERS else name
    if name.startswith("."):
        return False
    if unpacked.endswith(".txt") and os.path.isfile(path):
        try:
            with open_history(path) as stream:
                return is_history(stream)
        except DAMAGED:
            return True  # so that it is reported
    return unpacked.endswith((".phh", ".phhs")) or name.endswith(also)


def _in_folder(folder: str, also: tuple[str, ...]) -> Iterator[str | OSError]:
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders.sort()
        for path in [os.path.join(parent, name) for name in sorted(names)]:
            try:
                if _holds_hands(path, also):
                    yield path
            except OSError as error:
                errors.append(OSError(error.errno, error.strerror or str(error), path))
    yield from errors


def files_in(path: str, also: tuple[str, ...] = ()) -> Iterator[str | OSError]:
    """A file itself. Of a folder, its files of hands and those that end in ``also``, and then the
    error of each file or subfolder that cannot be looked into."""
    found = None
    for found in _in_folder(path, also) if os.path.isdir(path) else [path]:
        yield found
    if found is None:
        yield OSError(0, "the folder holds no .phh or .phhs file, and no PokerStars text", path)


def count_hands(path: str) -> int:
    """About how many a file holds, at a small part of the cost of playing them."""
    try:
        with open_history(path) as stream:
            kind, blocks = recognise(stream)
            return sum(1 for _ in (chunks if kind == "phh" else stars_chunks)(blocks))
    except (PokerError, OSError, UnicodeError, *DAMAGED):
        return 0
