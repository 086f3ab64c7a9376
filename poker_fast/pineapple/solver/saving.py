"""Reads and writes the file of a solution, for both solvers.

The file is a zip archive of ``solution.json`` and the engine's arrays, just as they lie in memory.
So the order of the store is part of the format, and a change to it needs a new version.
"""

from __future__ import annotations

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import error_text, short_repr
from poker_fast._support.files import check_output, open_to_read, replacing
from poker_fast._support.settings import Settings
from poker_fast._support.stored import load_state
from poker_fast.errors import FileFormatError, PokerError

_HEADER = "solution.json"
_MAX_HEADER_BYTES = 1 << 24
_PIECE = 1 << 24


def _pieces(array: NDArray[Any]) -> Iterator[NDArray[np.uint8]]:
    flat = array.reshape(-1).view(np.uint8)
    return (flat[start : start + _PIECE] for start in range(0, len(flat), _PIECE))


def write(path: Path, header: str, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Writes a solution's file. It replaces the old file only once all of it is written."""
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_HEADER), header)
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
                for piece in _pieces(array):
                    member.write(piece.data)


def read_header(archive: zipfile.ZipFile) -> bytes:
    """Returns the text of ``solution.json``."""
    with archive.open(_HEADER) as member:
        return member.read(_MAX_HEADER_BYTES + 1)


def saved_kind(path: Path) -> str | None:
    """Returns the kind of solution that a file says it holds, or ``None`` if it is no solution."""
    with open_to_read(path) as stream:
        try:
            with archive_in(stream, path.name) as archive:
                header = json.loads(read_header(archive))
        except FileFormatError:
            return None
    return str(header.get("format")).removeprefix("poker_fast.") if type(header) is dict else None


def fill(archive: zipfile.ZipFile, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Reads each of the arrays from the archive, in place."""
    for name, array in arrays.items():
        if archive.getinfo(name).file_size != array.nbytes:
            raise zipfile.BadZipFile(f"its {name} do not fit its spot")
        with archive.open(name) as member:
            for piece in _pieces(array):
                piece[:] = np.frombuffer(member.read(len(piece)), np.uint8)


@contextmanager
def archive_in(stream: BinaryIO, name: str) -> Iterator[zipfile.ZipFile]:
    """Opens a solution's archive. Any damage that the block meets raises ``FileFormatError``."""
    try:
        with zipfile.ZipFile(stream) as archive:
            if any(member.compress_type for member in archive.infolist()):
                raise zipfile.BadZipFile("it is compressed")
            yield archive
    except PokerError:
        raise
    except (zipfile.BadZipFile, KeyError, EOFError, ValueError, OSError, RuntimeError) as error:
        raise FileFormatError(
            f"{short_repr(name)} is not a saved solution, or is damaged: {error_text(error)}"
        ) from None


def check_replaces(name: str, file: Any, kind: tuple[str, int], spot: Settings) -> Path:
    """Returns the path to save a solution at, and refuses one that holds anything else.

    Only a solution of the same ``spot`` may be replaced. ``kind`` is its format and version.
    """

    def is_earlier(stream: BinaryIO) -> bool:
        try:
            with (
                archive_in(stream, name) as archive,
                load_state(*kind, read_header(archive)) as state,
            ):
                return type(spot).from_dict(state["spot"]).to_dict() == spot.to_dict()
        except PokerError:
            return False

    return check_output(name, file, "a saved solution of this spot", is_earlier)
