"""The options that describe a table, for any command that needs one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

import poker_fast as pf
from poker_fast._games import Game
from poker_fast._support.spelling import Draft, RulesT
from poker_fast.cli.inputs import found_in, read_bytes
from poker_fast.errors import RulesError

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules

RulesFile = Annotated[
    str | None,
    typer.Option("--rules", metavar="FILE", help="Rules in TOML, or - for standard input."),
]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Any setting of a rules file, such as min_ante=5, straddles=4/8, open_fold=yes, "
        "repeat=classic or bottom.flush=5; repeat it for more.",
    ),
]

# Caribbean Stud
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
Ante = Annotated[
    int | None,
    typer.Option(help="The ante. Default: the table's least, unless a cap makes it matter."),
]

# Crazy Pineapple
Blinds = Annotated[
    str | None, typer.Option(metavar="SMALL/BIG", help="The blinds, or the big one. Default: 1/2.")
]
Betting = Annotated[
    str | None,
    typer.Option(
        metavar="STRUCTURE",
        help="no-limit (the default), pot-limit, half-pot-limit, fixed-limit:5, fixed-limit:5/10 "
        "or spread-limit:2/10.",
    ),
]
Discard = Annotated[
    str | None,
    typer.Option(
        metavar="WHEN", help="flop (the default), turn, preflop, showdown, or none for hold'em."
    ),
]
HighLow = Annotated[bool, typer.Option("--high-low", help="Split each pot, eight or better.")]

# OFC
Royalties = Annotated[
    str | None, typer.Option(metavar="TABLE", help="american (the default) or russian.")
]
Progressive = Annotated[
    bool, typer.Option("--progressive", help="Fantasyland deals 14 to 17 cards, by the top row.")
]
Middle = Annotated[
    str | None,
    typer.Option(
        metavar="KIND", help="OFC's middle row: high (the default), or 2-7 (deuce) for a low."
    ),
]
Jokers = Annotated[
    int | None,
    typer.Option(metavar="N", help="OFC's wild cards, typed JK, X1 or X2: 0 (the default) to 2."),
]


def given(**flags: Any) -> dict[str, Any]:
    """The flags that were typed."""
    return {
        name: value for name, value in flags.items() if value is not None and value is not False
    }


def rules_from(
    game: Game, file: str | None, changes: Sequence[str] | None, **flags: Any
) -> BaseRules:
    """``changed_rules``, from the default rules of any game."""
    return changed_rules(game.rules.draft(), file, changes, **flags)


def ofc_rules(
    file: str | None,
    changes: Sequence[str] | None,
    royalties: str | None,
    progressive: bool,
    middle: str | None,
    jokers: int | None,
) -> pf.ofc.Rules:
    """``changed_rules``, with the flags that every OFC command takes."""
    flags = {"royalties": royalties, "progressive": progressive, "middle": middle, "jokers": jokers}
    return changed_rules(pf.ofc.Rules.draft(), file, changes, **flags)


def changed_rules(
    draft: Draft[RulesT], file: str | None, changes: Sequence[str] | None, **flags: Any
) -> RulesT:
    """A draft's rules, changed by the file, then by each flag, then by each ``--set``."""
    try:
        if file is not None:
            with found_in(file):
                draft.take_file(read_bytes(file))
        for name, value in given(**flags).items():
            flag = "progressive.meter" if name == "reseed" else f"--{name.replace('_', '-')}"
            for item in value if isinstance(value, list) else [value]:
                if name == "pay" and "=" in item:
                    draft.set_all(item)
                else:
                    draft.set(flag, item)
        for text in changes or ():
            draft.set_all(text)
        return draft.rules()
    except TypeError as error:  # here a wrong type is a typing slip, not a bug in a program
        raise RulesError(str(error)) from None
