"""Sorts the files that the command is given by what they hold."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from poker_fast._support.checks import check_list, printable
from poker_fast._support.files import is_address, open_to_read
from poker_fast.errors import PokerError
from poker_fast.pineapple import PreflopSolution, Solution, Spot
from poker_fast.pineapple.solver.saving import saved_kind
from poker_fast.pineapple.solver.spot_files import MAX_FILE_BYTES

_MOST_FILES = 100_000


@dataclass
class Files:
    """Spots and charts have their files' names. ``histories`` are what ``review`` reads."""

    spots: list[tuple[str, Spot | Solution]] = field(default_factory=list)
    charts: list[tuple[str, PreflopSolution]] = field(default_factory=list)
    histories: list[str] = field(default_factory=list)


def _add(files: Files, path: Path) -> None:
    name, kind = printable(path.name), saved_kind(path)
    if kind == "solution":
        files.spots.append((name, Solution.load(path)))
    elif kind == "preflop_solution":
        files.charts.append((name, PreflopSolution.load(path)))
    elif path.suffix.lower() == ".toml":
        with open_to_read(path) as stream:
            files.spots.append((name, Spot.from_toml(stream.read(MAX_FILE_BYTES + 1))))
    else:
        files.histories.append(str(path))


def sort_files(paths: Sequence[str]) -> Files:
    """Reads the spots and the solutions. Any other file, a folder or a URL is taken to hold hands.

    A file that is missing raises ``OSError``, and a bad spot a ``PokerError`` that names its file.
    """
    files = Files()
    for path in check_list("files", paths, _MOST_FILES):
        if is_address(path) or os.path.isdir(path):
            files.histories.append(path)
            continue
        try:
            _add(files, Path(path))
        except PokerError as error:
            raise type(error)(f"{printable(path)}: {error}") from None
    return files
