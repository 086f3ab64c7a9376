"""Opening users' files safely.

An output is checked before the work that it is to hold, replaces only an earlier output of its
own kind, and is never left half written. A database is never opened here: closing any descriptor
of a file drops all the locks that this process holds on it, those of SQLite included.
"""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from poker_fast._support.checks import short_repr
from poker_fast.errors import FileFormatError, PokerError

SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


def is_address(place: object) -> bool:
    """Returns whether this looks like a database's address, even a mistyped one.

    If it were taken for a path, its password could show in a message or in the name of a new file.
    """
    if not isinstance(place, str | os.PathLike) or os.path.exists(place):
        return False
    pattern = r"""^[\s"']*(\w[\w+:]+://|postgres[\w+]*:/)|(^|\s)(dbname|password)\s*="""
    return bool(re.search(pattern, os.fsdecode(place), re.IGNORECASE))


def is_database(path: str | os.PathLike[str]) -> bool:
    """Returns whether SQLite takes the file for a database, either sound or damaged."""
    import sqlite3

    if not os.path.isfile(path) or not os.path.getsize(path):
        return False
    # An immutable database is read with no lock, and SQLite makes no file beside it.
    uri = f"{Path(os.path.realpath(path)).as_uri()}?immutable=1"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as database:
            database.execute("PRAGMA schema_version")
            # SQLite takes a file of one byte for an empty database.
            return bool(database.execute("PRAGMA page_count").fetchone()[0])
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT


def is_side_file(path: str | os.PathLike[str]) -> bool:
    """Returns whether this is the name of a database's log, journal or shared memory."""
    name = os.path.realpath(path)
    return any(
        is_database(name.removesuffix(end)) for end in SQLITE_SIDE_FILES if name.endswith(end)
    )


def _belongs_to_sqlite(path: str | os.PathLike[str]) -> bool:
    # In this order, for even SQLite drops locks if it opens a -shm file as a database.
    return is_side_file(path) or is_database(path)


def open_to_read(path: str | os.PathLike[str]) -> BinaryIO:
    """Opens a user's file for its bytes. A ledger is refused with a ``FileFormatError``."""
    if _belongs_to_sqlite(path):
        raise FileFormatError("this is an SQLite database, such as a ledger, or a part of one")
    return open(path, "rb")


def check_file(name: str, file: Any) -> Path:
    """Returns the real path of ``file``, if a plain file is there or could be made there."""
    if not isinstance(file, str | os.PathLike) or not isinstance(os.fspath(file), str):
        raise TypeError(f"{name} must be the path of a file, not {short_repr(file)}")
    text = os.fspath(file)
    try:
        named = text not in ("", "-") and b"\0" not in os.fsencode(text)
    except UnicodeError:
        named = False
    if not named:
        raise PokerError(f"{name} must be the path of a file, not {short_repr(text)}")
    path = Path(os.path.realpath(text))
    if os.path.exists(path) and not path.is_file():
        raise PokerError(f"{name} {short_repr(text)} is not a plain file")
    if not os.path.isdir(path.parent):
        raise PokerError(f"{name} {short_repr(text)} is in a folder that does not exist")
    return path


def check_output(name: str, file: Any, kind: str, is_earlier: Callable[[BinaryIO], bool]) -> Path:
    """Does what ``check_file`` does, and also refuses a file that is not an earlier output.

    ``is_earlier`` reads the file and says whether it is one. ``kind`` names such an output in the
    message, as in "a saved solution of this spot".
    """
    path = check_file(name, file)
    if _belongs_to_sqlite(path):
        replaceable = False
    elif path.exists() and path.stat().st_size:
        with path.open("rb") as stream:
            replaceable = is_earlier(stream)
    else:
        replaceable = True
    if not replaceable:
        raise PokerError(
            f"{name} would replace {short_repr(os.fspath(file))}, which is not {kind}: "
            "name another file"
        )
    return path


def give_access_of(path: Path, spare: Path) -> None:
    """Gives ``spare`` the owner, group and permissions of ``path``."""
    old = path.stat()
    mode = stat.S_IMODE(old.st_mode)
    if hasattr(os, "chown"):
        try:
            os.chown(spare, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
        except OSError:  # the new file's group is another, which must gain nothing
            mode &= ~stat.S_IRWXG
    with suppress(OSError):  # some disks keep no permissions
        spare.chmod(mode)


def sync_folder(folder: Path) -> None:
    """Makes a new name in the folder outlast a power cut, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _create_like(spare: Path, path: Path) -> BinaryIO:
    """Makes ``spare`` with the access of ``path``, if that exists."""
    if not path.exists():
        return spare.open("xb")
    stream = open(spare, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    with suppress(FileNotFoundError):
        give_access_of(path, spare)
    return stream


@contextmanager
def _written_beside(path: Path, move: Callable[[Path, Path], object]) -> Iterator[BinaryIO]:
    spare = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}")
    try:
        with _create_like(spare, path) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        move(spare, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        spare.unlink(missing_ok=True)


def replacing(path: Path) -> AbstractContextManager[BinaryIO]:
    """Opens a file that takes the place and the permissions of ``path`` once it is all written."""
    return _written_beside(path, Path.replace)


def _take_free_name(spare: Path, path: Path) -> None:
    try:
        os.link(spare, path)
    except OSError:  # the name is taken, or this is a disk without links, such as a memory stick
        path.touch(exist_ok=False)
        spare.replace(path)


def creating(path: Path) -> AbstractContextManager[BinaryIO]:
    """Does what ``replacing`` does, but raises ``FileExistsError`` rather than replace a file."""
    return _written_beside(path, _take_free_name)
