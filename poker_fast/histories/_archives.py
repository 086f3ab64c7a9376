"""Opens what a path holds: a plain file, a compressed one, or the members of a zip archive.

Nothing is unpacked to disk, and a member is read a block at a time.
"""

from __future__ import annotations

import bz2
import gzip
import io
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import IO, TYPE_CHECKING, Any, NamedTuple, cast

from poker_fast._support.checks import error_text
from poker_fast._support.files import open_to_read
from poker_fast.errors import FileFormatError, LimitError

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MAX_INDEX_BYTES = 1 << 23  # an archive's list of its members, which is held in memory
MAX_INNER_BYTES = 1 << 25  # an archive within an archive, which is too

_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_OTHER_ARCHIVES = (
    *(".7z", ".rar", ".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".zipx", ".cab", ".arj", ".ace"),
    *(".zst", ".lz", ".lz4", ".lzma", ".lzh", ".z", ".br", ".sit", ".sitx", ".001"),
)


class Source(NamedTuple):
    """A file, or a member of an archive. ``open_packed`` gives its bytes as they are stored."""

    name: str
    open_packed: Callable[[], AbstractContextManager[IO[bytes]]]

    @classmethod
    def at(cls, path: str) -> Source:
        """Returns the file at ``path``, which is refused on opening if it is a ledger."""
        return cls(path, partial(open_to_read, path))

    @property
    def ending(self) -> str:
        """Returns the ending in lower case, under any compression: ``.txt`` for ``a.TXT.gz``."""
        stem, ending = os.path.splitext(self.name.lower())
        return os.path.splitext(stem)[1] if ending in _UNPACKERS else ending

    @property
    def is_compressed(self) -> bool:
        """Returns whether it is one file in gzip, bzip2 or xz."""
        return self.name.lower().endswith(tuple(_UNPACKERS))

    @property
    def is_zip(self) -> bool:
        """Returns whether it is an archive that ``members`` reads."""
        return self.name.lower().endswith(".zip")

    @property
    def is_archive(self) -> bool:
        """Returns whether it is an archive of any kind, even one that we cannot unpack."""
        return self.ending == ".zip" or self.ending in _OTHER_ARCHIVES

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Opens the bytes, decompressed if the name says so. Damage raises ``FileFormatError``."""
        with self.open_packed() as stream:
            if self.is_archive:
                raise FileFormatError("cannot unpack this archive: unpack it, or make it a .zip")
            unpacker = _UNPACKERS.get(os.path.splitext(self.name)[1].lower())
            if unpacker is None:
                yield stream
            else:
                with unpacker(stream) as unpacked:
                    yield cast("IO[bytes]", _Unpacking(unpacked))


@contextmanager
def _damage_named() -> Iterator[None]:
    from zipfile import BadZipFile

    try:
        yield
    except (FileFormatError, LimitError):
        raise
    # zipfile raises the last three for a field that is damaged, or a feature that it lacks.
    except (
        *(EOFError, OSError, lzma.LZMAError, zlib.error, BadZipFile),
        *(ValueError, OverflowError, RuntimeError),
    ) as error:
        raise FileFormatError(f"cannot unpack it: {error_text(error) or 'it is cut off'}") from None


class _Unpacking:
    """A stream whose damage is a ``FileFormatError``, whichever library unpacks it."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        with _damage_named():
            return self._stream.read(size)


class _Bounded:
    """An archive's file, which refuses to read a list of members that is too long to hold."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1) -> bytes:
        if size > MAX_INDEX_BYTES:
            raise LimitError(
                f"an archive's list of files is at most {MAX_INDEX_BYTES:,} bytes: unpack it"
            )
        return self._stream.read(MAX_INDEX_BYTES if size < 0 else size)


@contextmanager
def _open_member(archive: ZipFile, member: ZipInfo) -> Iterator[IO[bytes]]:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    if member.flag_bits & 1:
        raise FileFormatError("cannot unpack it: it has a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # only these unpack in flat memory
        raise FileFormatError("cannot unpack it: of a zip's methods we read only Deflate")
    with _damage_named():
        stream = archive.open(member)
    with stream:
        yield cast("IO[bytes]", _Unpacking(stream))


def _held_in_memory(stream: IO[bytes]) -> IO[bytes]:
    """Copies an inner archive to memory, where a seek need not unpack it from the start."""
    data = stream.read(MAX_INNER_BYTES + 1)
    if len(data) > MAX_INNER_BYTES:
        raise LimitError(f"an archive in an archive is at most {MAX_INNER_BYTES:,} bytes")
    return io.BytesIO(data)


def members(source: Source) -> Iterator[Source]:
    """Yields a zip archive's files by name. Each can be opened until the iteration ends."""
    from zipfile import ZipFile

    with source.open_packed() as stream:
        file: Any = _Bounded(_held_in_memory(stream) if isinstance(stream, _Unpacking) else stream)
        with _damage_named():
            archive = ZipFile(file)
        with archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if not member.filename.endswith("/"):
                    name = f"{source.name}/{member.filename}"
                    yield Source(name, partial(_open_member, archive, member))
