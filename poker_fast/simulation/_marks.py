"""What a checkpoint stores of each player, and how it reads what older formats stored."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import starmap
from tokenize import TokenError
from typing import Any, NamedTuple

from poker_fast.simulation._jobs import Job
from poker_fast.simulation._players import Player, is_ours, without_partials
from poker_fast.simulation._tallies import DIGEST_LENGTH, digest

# What versions 1 and 2 stored for this package's own functions, where no argument was bound.
_OLD_DIGESTS = {
    "call_down": ("1309588fd02dfa53", "812d65feaed50229"),
    "quick_action": ("1645e15c231497c3", "a0ceb5a3e63df804"),
    "auto_action": ("ac83b73c8da1b4e3", "4edde5a98947c165"),  # Caribbean Stud's
}


class Mark(NamedTuple):
    """What a checkpoint stores to recognise a player.

    ``table``, ``probes`` and ``source`` are digests, and are empty where they do not apply.
    """

    name: str
    callers_own: bool
    table: str
    probes: str
    revision: int
    source: str = ""


def _text_of(code: Any) -> str:
    if getattr(code, "__name__", "") != "<lambda>":
        return inspect.getsource(code)
    # `getsource` gives a lambda's whole line, which may also hold the number of hands.
    file = "".join(inspect.findsource(code)[0])
    return " ".join(
        ast.get_source_segment(file, node) or ""
        for node in ast.walk(ast.parse(file))
        if isinstance(node, ast.Lambda) and node.lineno == code.__code__.co_firstlineno
    )


def _source_texts(strategy: Any) -> Iterator[str]:
    """Yields the source of a function, or of a method and its class, where Python has it."""
    inner: Any = without_partials(strategy)
    if is_ours(type(inner)) and hasattr(inner, "source"):  # a file given on the command line
        yield inner.source
        return
    parts: list[Any]
    if inspect.ismethod(inner):
        parts = [inner.__func__, type(inner.__self__)]
    elif inspect.isroutine(inner):
        parts = [inner]
    else:
        parts = [type(inner).__call__, type(inner)]
    for part in map(inspect.unwrap, parts):
        if not is_ours(part):  # an upgrade may rewrite ours and change no play
            with suppress(OSError, TypeError, SyntaxError, TokenError):
                yield _text_of(part)


def marks(job: Job, version: int) -> list[Mark]:
    """Returns each player's mark, for a checkpoint that was begun in that version."""

    @cache
    def probe(strategy: str, hands: int) -> str:
        kind: Any = type(job)
        tally = kind(job.rules, strategy).as_in(version).play(0, range(hands), hands)
        return digest(f"{tally['net']} {tally['categories']}")

    def mark(player: Player) -> Mark:
        plays = player.as_in(version)
        source = "".join(_source_texts(player.decide)) if player.callers_own else ""
        return Mark(
            name=player.name,
            callers_own=player.callers_own,
            table=player.table,
            probes="".join(starmap(probe, plays.probes)),
            revision=plays.revision,
            source=source and digest(source),
        )

    distinct = {id(player): player for player in job.players}
    found = {key: mark(player) for key, player in distinct.items()}
    return [found[id(player)] for player in job.players]


def old_mark(text: str, here: Mark, version: int, *, named: bool) -> Mark:
    """Reads a mark of version 1 or 2, which is a name and then some digests run together.

    ``here`` is the player who sits there today, and tells which digest is which. ``named`` says
    that the file has a ``strategy_id``, and so no digest of a function.
    """
    if text != here.name and not text.startswith(f"{here.name} "):
        return Mark(text.rpartition(" ")[0] or text, False, "", "", 1)
    digests, callers_own = text[len(here.name) + 1 :], here.callers_own
    if callers_own or (here.name in _OLD_DIGESTS and not here.table):
        if not named:
            callers_own |= digests[:DIGEST_LENGTH] not in _OLD_DIGESTS.get(here.name, ())
            digests = digests[DIGEST_LENGTH:]
        if version == 1:  # it probed no function
            digests = here.probes
    if len(digests) == len(here.probes):
        return Mark(here.name, callers_own, "", digests, 1)
    return Mark(here.name, callers_own, digests, "", 1)
