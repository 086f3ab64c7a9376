"""``poker-fast pineapple``."""

from __future__ import annotations

import typer

from poker_fast.cli.commands._pineapple_advise import advise
from poker_fast.cli.commands._preflop import preflop
from poker_fast.cli.commands._solve import solve
from poker_fast.cli.commands._starting_hands import hands
from poker_fast.cli.groups import add_group


def register(app: typer.Typer) -> None:
    about = (
        "Crazy Pineapple and hold'em: equilibrium play, advice, and the starting hands in order."
    )
    add_group(app, "pineapple", about, preflop, solve, advise, hands)
