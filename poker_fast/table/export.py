"""Writes finished hands to files. It leaves no file half written, and replaces none."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import poker_fast as pf
from poker_fast import histories
from poker_fast._support.files import creating
from poker_fast._support.text import counted
from poker_fast.histories.details import date_fields
from poker_fast.ledger import Entry, Ledger
from poker_fast.table.game import was_played_out
from poker_fast.table.sitting import proof_of
from poker_fast.table.words import listed, plain

_PAGE = 500


def _free_stem(folder: str, stem: str, endings: Sequence[str]) -> str:
    """Returns ``stem`` in the folder, with a number added if one of these files exists."""
    home = Path(folder.strip() or ".").expanduser()
    home.mkdir(parents=True, exist_ok=True)
    stems = (str(home / (f"{stem}-{number}" if number > 1 else stem)) for number in count(1))
    return next(s for s in stems if not any(Path(s + ending).exists() for ending in endings))


def _history(entry: Entry, label: int | None = None) -> str:
    names, fields = [*map(plain, entry.names)], {"hand": entry.id, **date_fields(entry.started)}
    return histories.dumps(entry.hand(), names=names, fields=fields, label=label, dealer=True)


def export_hand(ledger: Ledger, player: str, entry: Entry, folder: str) -> str:
    """Writes a hand's history for ``replay``, and its reveal and proof for ``verify``."""
    if not was_played_out(entry):
        raise pf.IllegalActionError(f"hand {entry.id:,} has no result")
    texts = {".phh": _history(entry)}
    if entry.reveal:
        texts[".reveal.json"] = entry.reveal.to_json() + "\n"
    if proof := proof_of(ledger, player, entry):
        texts[".proof.json"] = proof + "\n"
    stem = _free_stem(folder, f"hand-{entry.id}", list(texts))
    with ExitStack() as files:
        for ending, text in texts.items():
            files.enter_context(creating(Path(stem + ending))).write(text.encode())
    return f"Wrote {stem}{listed(texts)}"


def _finished(ledger: Ledger, player: str, game: str | None) -> Iterator[Entry]:
    before = None
    while page := ledger.entries(name=player, game=game, before=before, limit=_PAGE):
        yield from filter(was_played_out, page)
        before = page[-1].id


def export_all(
    ledger: Ledger, player: str, game: str | None, folder: str, go_on: Callable[[int], bool]
) -> str:
    """Writes the player's hands to one file, newest first, while ``go_on(written)`` is true."""
    path, written = _free_stem(folder, f"{game or 'all'}-hands", [".phhs"]) + ".phhs", 0
    with creating(Path(path)) as file:
        for entry in _finished(ledger, player, game):
            if not go_on(written):
                return f"Stopped after {counted(written, 'hand')}, which are in {path}"
            file.write(f"{_history(entry, entry.id)}\n".encode())
            written += 1
    return f"Wrote {counted(written, 'hand')} to {path}"
