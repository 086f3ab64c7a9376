"""The ``poker-fast`` command. No rule lives here, and nothing here is public but the flags."""

from __future__ import annotations

import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

import poker_fast
from poker_fast.cli import commands
from poker_fast.cli.groups import help_if_bare
from poker_fast.cli.number_flags import read_number_flags
from poker_fast.cli.output import abandon, tell
from poker_fast.cli.wildcards import expand_file_arguments
from poker_fast.errors import PokerError


def _version(wanted: bool) -> None:
    if wanted:
        print(f"poker-fast {poker_fast.__version__} ({poker_fast.backend()})")
        raise typer.Exit


def _root(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Deal, judge and settle Caribbean Stud, Crazy Pineapple and Pineapple OFC."""
    poker_fast.backend()  # refuses a bad POKER_FAST_BACKEND before any work
    help_if_bare(context)


def build_app() -> typer.Typer:
    """Returns the Typer application, with every command registered."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_root)
    for module in pkgutil.iter_modules(commands.__path__):
        if not module.name.startswith("_"):
            import_module(f"{commands.__name__}.{module.name}").register(app)
    read_number_flags(app)
    return app


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        abandon(sys.stdout)
        raise


def _refuse(message: str) -> int:
    with suppress(OSError):
        _flush()
    tell("poker-fast: " + " ".join(message.split()))
    return 2


def main(args: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit status. Bad input prints one line and gives 2."""
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        tell("poker-fast: standard output is closed")
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        command = typer.main.get_command(build_app())
        if sys.platform == "win32":
            expand_file_arguments(command)
        # Typer would expand every argument on Windows, even a range such as *h*h.
        status = command.main(args, "poker-fast", standalone_mode=False, windows_expand_args=False)
        _flush()
    except PokerError as error:
        return _refuse(str(error))
    except MemoryError:
        return _refuse("out of memory")
    except BrokenPipeError:  # the reader left, as `head` does
        abandon(sys.stdout)
        return 1
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except Exception as error:
        # Typer's usage errors. Where their class lives differs between its releases.
        if not hasattr(error, "format_message"):
            raise
        return _refuse(error.format_message())
    return status if isinstance(status, int) else 0
