"""Commands that share a first word, such as ``ofc score`` and ``ofc solve``."""

from __future__ import annotations

from collections.abc import Callable

import typer


def help_if_bare(context: typer.Context) -> None:
    """Prints a group's help if none of its commands was named."""
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def add_group(app: typer.Typer, name: str, about: str, *commands: Callable[..., None]) -> None:
    """Adds the commands under ``name``."""
    group = typer.Typer(rich_markup_mode=None)
    group.callback(invoke_without_command=True, help=about)(help_if_bare)
    for command in commands:
        group.command()(command)
    app.add_typer(group, name=name)
