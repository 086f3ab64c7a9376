"""How a checkpoint knows its players: by text that differs if one would play otherwise."""

from __future__ import annotations

import dis
import hashlib
import inspect
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import starmap
from typing import Any

from poker_fast._support.checks import show
from poker_fast.errors import LimitError
from poker_fast.simulation._fingerprints import fingerprint, is_ours
from poker_fast.simulation._jobs import Job
from poker_fast.simulation._players import Player, without_partials

_PLAIN = (int, float, str, bytes, type(None))
# Version 1 marked this package's own functions by their source, which has been edited since.
_OUR_FIRST_MARKS = {
    "1309588fd02dfa53",  # call_down
    "1645e15c231497c3",  # ofc.quick_action
    "9828193497d65c00",  # ofc.auto_action
    "6e70823ed3b05ccd",  # pineapple.auto_action
    "ac83b73c8da1b4e3",  # caribbean.auto_action
}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _captured(function: Any) -> list[object]:
    """A function's defaults, and the variables of its maker that it reads but does not set."""
    if not inspect.isfunction(function):
        return []
    written = {step.argval for step in dis.get_instructions(function) if "STORE" in step.opname}
    values = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            values += [] if name in written else [cell.cell_contents]
    return values


def _first_mark(function: Callable[..., Any]) -> str:
    """A function's mark in version 1: its source, and the plain values bound to it."""
    inner, bound = function, list[object]()
    while isinstance(inner, partial):
        bound += [*inner.args, *[part for item in inner.keywords.items() for part in item]]
        inner = inner.func
    source = getattr(inner, "source", None)  # the command line's functions carry their file's
    if not isinstance(source, str):
        try:
            source = inspect.getsource(inner if inspect.isroutine(inner) else type(inner))
        except (OSError, TypeError):
            code = getattr(inner, "__code__", None)
            source = "" if code is None else f"{code.co_code!r} {code.co_names}"
            bound += getattr(code, "co_consts", ())
    plain = [show(value) for value in bound + _captured(inner) if isinstance(value, _PLAIN)]
    return _digest(f"{source} {plain}")


def _function_mark(player: Player) -> str:
    try:
        return fingerprint(player.decide)
    except LimitError as error:
        warnings.warn(
            f"the checkpoint cannot tell the strategy {player.name} from one with other data, "
            f"since {error}: name this one with strategy_id",
            stacklevel=1,
        )
        return _first_mark(player.decide)


def marks(job: Job, *, named: bool, formerly: bool = False) -> list[str]:
    """One for each player. If the caller has ``named`` their functions, those are not read.

    ``formerly`` gives those that were written while each player's ``former`` had its name.
    """

    @cache
    def probe(strategy: str, hands: int) -> str:
        kind: Any = type(job)
        tally = kind(job.rules, strategy).play(0, range(hands), hands)
        return _digest(f"{tally['net']} {tally['categories']}")

    def mark(player: Player) -> str:
        own = _function_mark(player) if player.callers_own and not named else player.mark
        probes = player.former.probes if formerly and player.former else player.probes
        return f"{player.name} {own}{''.join(starmap(probe, probes))}".strip()

    distinct = {id(player): player for player in job.players}
    found = {key: mark(player) for key, player in distinct.items()}
    return [found[id(player)] for player in job.players]


def made_first_mark(player: Player, saved: str) -> bool:
    """Whether a mark in a file of version 1 is that of this function of the caller's."""
    name, _, mark = saved.rpartition(" ")
    inner = inspect.unwrap(without_partials(player.decide))
    if inspect.isfunction(inner) and is_ours(inner):
        # The arguments of a partial went into one digest with the source, so they cannot be told.
        return name == player.name and (inner is not player.decide or mark in _OUR_FIRST_MARKS)
    return (name, mark) == (player.name, _first_mark(player.decide))
