"""Makes every ``int`` and ``float`` flag read numbers as a rules file does."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from typing import Annotated, Any, get_args, get_type_hints

import typer

from poker_fast._support.numerals import read_number, read_whole
from poker_fast.errors import PokerError

_READERS: dict[object, Callable[[str, str], float]] = {
    int: read_whole,
    int | None: read_whole,
    float: read_number,
    float | None: read_number,
}


def _parser(read: Callable[[str, str], float]) -> Callable[[Any], Any]:
    def number(value: Any) -> Any:
        try:
            return read("it", value) if isinstance(value, str) else value  # a default is no text
        except PokerError as error:
            raise typer.BadParameter(str(error)) from None  # Typer adds the flag's name

    return number


def _with_parser(hint: Any) -> Any:
    kind, option = get_args(hint) or (None, None)
    if kind not in _READERS:
        return hint
    option = copy(option)
    option.parser, option.metavar = _parser(_READERS[kind]), option.metavar or "N"
    return Annotated[kind, option]


def read_number_flags(app: typer.Typer) -> None:
    """Gives a parser to each number flag of the application's commands, and of its groups'."""
    for command in app.registered_commands:
        assert command.callback is not None
        hints = get_type_hints(command.callback, include_extras=True)
        command.callback.__annotations__ = {name: _with_parser(h) for name, h in hints.items()}
    for group in app.registered_groups:
        assert group.typer_instance is not None
        read_number_flags(group.typer_instance)
