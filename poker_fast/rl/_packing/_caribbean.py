"""Caribbean Stud for a vector."""

from __future__ import annotations

from functools import cache

from poker_fast._binding import vector as core
from poker_fast._support.checks import check_int
from poker_fast._support.fast_paths import FastPath
from poker_fast.cards import NAMES
from poker_fast.caribbean.batches import as_int64
from poker_fast.caribbean.rules import Rules, check_stakes
from poker_fast.caribbean.settlement import nets_by_code
from poker_fast.errors import RulesError
from poker_fast.rl._features import Features, entries

# No side bet is placed.
VECTOR = FastPath(
    name="a vector of Caribbean Stud",
    rules=Rules,
    implements=("paytable", "max_payout", "min_ante", "max_ante"),
    unaffected=("progressive", "five_plus_one"),
)
OPTIONS = ("ante",)


@cache
def features(players: int, jokers: int) -> Features:
    """Returns the names of an observation's features."""
    return Features(entries("cards", NAMES) + entries("upcard", NAMES))


def for_vector(rules: Rules, players: int | None, ante: int | None = None) -> core.Game:
    """Returns the game of a ``CaribbeanEnv``, as the core takes it."""
    VECTOR.require(rules)
    if players is not None:
        check_int("players", players, 1, 1, RulesError)
    return core.caribbean(as_int64(nets_by_code(rules, check_stakes(rules, ante))).tolist())
