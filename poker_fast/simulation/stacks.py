"""The stacks that every hand of Crazy Pineapple starts from, in a simulation or an environment."""

from __future__ import annotations

from collections.abc import Iterable

from poker_fast._games import PINEAPPLE
from poker_fast._support.checks import MAX_CHIPS, check_int
from poker_fast.errors import RulesError
from poker_fast.pineapple.rules import MAX_SEATS, Rules, check_stacks

_BIG_BLINDS = 100


def stacks_for(
    rules: Rules, players: int | None, stacks: int | Iterable[int] | None
) -> tuple[int, ...]:
    """Returns a stack for each player, given one for all or one for each.

    By default six players have 100 big blinds each.
    """
    seats = PINEAPPLE.usual_players
    if players is not None:
        seats = check_int("players", players, 2, MAX_SEATS, RulesError)
    stacks = min(_BIG_BLINDS * rules.big_blind, MAX_CHIPS) if stacks is None else stacks
    each = check_stacks(stacks if isinstance(stacks, Iterable) else [stacks] * seats)
    if players is not None and len(each) != seats:
        raise RulesError(f"there are {seats} players, but {len(each)} stacks")
    return each
