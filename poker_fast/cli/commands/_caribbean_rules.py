"""The options that describe a Caribbean Stud table, for any command that needs one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from poker_fast._support.checks import show
from poker_fast.cli.inputs import found_in, read_bytes, typed_rules
from poker_fast.errors import RulesError

if TYPE_CHECKING:
    from poker_fast.caribbean import Rules

RulesFile = Annotated[
    str | None,
    typer.Option("--rules", metavar="FILE", help="Rules in TOML, or - for standard input."),
]
Pays = Annotated[
    list[str] | None,
    typer.Option(
        "--pay",
        metavar="NAME=PAY",
        help="A pay, such as royal_flush=200, 5+1.flush=20 or progressive.royal_flush=50%; repeat "
        "it for more. Or all ten, from the top: 100-50-20-7-5-4-3-2-1-1.",
    ),
]
MaxPayout = Annotated[int | None, typer.Option(help="The most chips that the bet can win.")]
Ante = Annotated[int | None, typer.Option(help="The ante in chips. Default: the table's least.")]


def _read(file: str) -> Rules:
    from poker_fast.caribbean import Rules

    with found_in(file):
        return Rules.from_toml(read_bytes(file))


def _pays(text: str) -> Iterator[tuple[str, str, object]]:
    """The table, the setting and the value of each pay in one ``--pay``."""
    from poker_fast.caribbean.files import setting_name, setting_value
    from poker_fast.caribbean.rules import TABLES
    from poker_fast.caribbean.tables import CATEGORY_NAMES

    if "=" not in text:
        # A comma parts pays only where nothing else does, since it may be that of 1,000.
        pays = re.split(r",?\s+|[-/;]", re.sub(r"\s*([-/;])\s*", r"\1", text.strip()))
        if len(pays) == 1:
            pays = re.split(",(?!0[0-9])", text)
        if len(pays) != len(CATEGORY_NAMES):
            raise RulesError(
                f"--pay takes NAME=PAY, or ten pays from royal flush to high card, not {show(text)}"
            )
        for name, pay in zip(reversed(CATEGORY_NAMES), pays, strict=True):
            yield "paytable", name, setting_value(pay)
        return
    for item in re.split(r"[,;](?=[^,;]*=)", text):  # the comma of 1,000 parts nothing
        key, _, pay = item.partition("=")
        prefix, _, name = key.rpartition(".")
        table = setting_name(prefix) or "paytable"
        if table not in TABLES:
            raise RulesError(f"--pay knows no table {show(prefix)}: it has {', '.join(TABLES)}")
        yield table, setting_name(name), setting_value(pay)


def rules_from(
    file: str | None = None,
    pays: list[str] | None = None,
    max_payout: int | None = None,
    *,
    progressive: bool = False,
    five_plus_one: bool = False,
    meter: int | None = None,
) -> Rules:
    """The file's rules or the default ones, with the flags laid over them.

    A side bet that is asked for, or given a pay, is offered even if the file has none.
    """
    from poker_fast.caribbean import Rules

    settings: dict[str, Any] = (Rules() if file is None else _read(file)).to_dict()

    def table(name: str) -> dict[str, object]:
        found = settings[name] = settings[name] or {}
        return found

    if max_payout is not None:
        settings["max_payout"] = max_payout
    if progressive:
        table("progressive")
    if five_plus_one:
        table("five_plus_one")
    for text in pays or ():
        for name, setting, value in _pays(text):
            table(name)[setting] = value
    if meter is not None:
        table("progressive")["meter"] = meter
    with typed_rules():
        return Rules.from_dict(settings)
