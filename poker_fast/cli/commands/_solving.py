"""What the two solvers' commands share: their limits, their threads, and how a run ended."""

from __future__ import annotations

import os
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from typing import Annotated, Any

import typer

from poker_fast._support.checks import short_repr
from poker_fast._support.free_memory import free_address_space
from poker_fast._support.numerals import plain_number
from poker_fast.cli.output import say
from poker_fast.cli.threads import worker_count
from poker_fast.errors import LimitError, PokerError

SpotFile = Annotated[
    str | None,
    typer.Argument(
        metavar="[FILE]", help="The spot in TOML, or - for standard input. Flags change it."
    ),
]
Seconds = Annotated[float | None, typer.Option(help="Stop after so long.")]
Iterations = Annotated[int | None, typer.Option(help="Stop after so many more.")]
Memory = Annotated[str | None, typer.Option(metavar="SIZE", help="The most to take, such as 8GB.")]
Load = Annotated[str | None, typer.Option(metavar="FILE", help="Go on from a saved solution.")]
Html = Annotated[
    str | None, typer.Option(metavar="FILE", help="Write a page in which to walk the tree.")
]

STOPS = {
    "target": "",
    "seconds": ", when the time was up",
    "iterations": "",
    "interrupt": ", when it was stopped",
    "stalled": ", and no longer falling",
}
_WIDTH = 80
_BYTES_IN = {"m": 10**6, "g": 10**9}
_LOADING_BYTES = 130 * 10**6  # NumPy and the rest take about 100 MB of address space
_BYTES_FOR_A_THREAD = 400 * 10**6  # its stack and its heap reserve about a fifth of this


def check_room_to_load() -> None:
    """Under ``ulimit -v``, NumPy's BLAS ends the process if it cannot load, so this asks first."""
    if (free := free_address_space()) is None or "numpy" in sys.modules:
        return
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each takes 40 MB, and the solver uses none
    if free < _LOADING_BYTES:
        raise LimitError(
            f"the solver needs {_LOADING_BYTES // 10**6} MB of memory to load, "
            f"and this process's limit (ulimit) leaves {free // 10**6} MB"
        )


def threads_with_room(workers: int) -> int:
    """Fewer threads give the same digits, so under ``ulimit -v`` the spot gets the room."""
    count, free = worker_count(workers), free_address_space()
    return count if free is None else min(count, 1 + free // _BYTES_FOR_A_THREAD)


@contextmanager
def refusing_without_threads() -> Iterator[None]:
    """Turns the failure to start a thread into one line."""
    try:
        yield
    except RuntimeError as error:
        if "can't start new thread" not in str(error):  # Python gives this no class of its own
            raise
        raise LimitError(
            "a thread could not start, for a limit on memory or processes: give --workers 1"
        ) from None


def _bytes(text: str) -> int:
    size = text.strip().lower().removesuffix("b")
    plain, unit = plain_number(size[:-1]), _BYTES_IN.get(size[-1:])
    if plain is None or unit is None or not isfinite(float(plain) * unit):
        raise PokerError(f"--memory is a size such as 8GB or 500MB, not {short_repr(text)}")
    return round(float(plain) * unit)


def limits(seconds: float | None, iterations: int | None, memory: str | None) -> dict[str, Any]:
    """Returns the arguments of ``solve`` that these flags stand for."""
    size = None if memory is None else _bytes(memory)
    return {"seconds": seconds, "iterations": iterations, "memory": size}


def say_wrapped(text: str, first: str = "", rest: str = "  ") -> None:
    """Prints text in short lines, which start with ``first`` and then with ``rest``."""
    unbroken = text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
    indents: dict[str, Any] = {"initial_indent": first, "subsequent_indent": rest}
    lines = textwrap.fill(unbroken, _WIDTH, break_on_hyphens=False, **indents)
    say(lines.replace("\N{NO-BREAK SPACE}", " "))
