"""Files that we write: checked before the work, and never left half written."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from poker_fast._support.checks import show
from poker_fast.errors import PokerError


def check_file(name: str, file: Any) -> Path:
    """A place to write a file, checked before the work that it is to hold."""
    if not isinstance(file, str | os.PathLike) or not isinstance(os.fspath(file), str):
        raise TypeError(f"{name} must be the path of a file, not {show(file)}")
    text = os.fspath(file)
    try:
        named = text not in ("", "-") and b"\0" not in os.fsencode(text)
    except UnicodeError:
        named = False
    if not named:
        raise PokerError(f"{name} must be the path of a file, not {show(text)}")
    path = Path(os.path.realpath(text))
    if os.path.exists(path) and not path.is_file():
        raise PokerError(f"{name} {show(text)} is not a plain file")
    if not os.path.isdir(path.parent):
        raise PokerError(f"{name} {show(text)} is in a folder that does not exist")
    return path


@contextmanager
def _written_beside(path: Path, move: Callable[[Path, Path], object]) -> Iterator[BinaryIO]:
    spare = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}")
    try:
        with spare.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        move(spare, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        spare.unlink(missing_ok=True)


def replacing(path: Path) -> AbstractContextManager[BinaryIO]:
    """A new file beside ``path``, which takes its place once the block has written all of it."""
    return _written_beside(path, Path.replace)


def _take_free_name(spare: Path, path: Path) -> None:
    try:
        os.link(spare, path)
    except OSError:  # the name is taken, or this is a disk without links, such as a memory stick
        path.touch(exist_ok=False)
        spare.replace(path)


def creating(path: Path) -> AbstractContextManager[BinaryIO]:
    """As ``replacing``, but raises ``FileExistsError`` rather than replace a file."""
    return _written_beside(path, _take_free_name)
