"""Pineapple OFC for a vector."""

from __future__ import annotations

from poker_fast._binding import vector as core
from poker_fast._binding.betting import RakeTerms
from poker_fast._binding.simulate import OfcTable
from poker_fast._support import percents
from poker_fast._support.checks import whole
from poker_fast._support.fast_paths import FastPath
from poker_fast.errors import RulesError
from poker_fast.ofc import Rules
from poker_fast.ofc.adviser_position import packed_objective
from poker_fast.ofc.boards import MAX_PLAYERS
from poker_fast.ofc.rules import CORE, MAX_REPEATS, check_rules, packed_rules, repeats_allowed

# An agent in Fantasyland waits for its turn.
VECTOR = FastPath(
    name="a vector of OFC",
    rules=Rules,
    implements=(*CORE.implements, "button_always_moves", "rake"),
    unaffected=("early_fantasyland",),
)
OPTIONS = ()
OPPONENTS = {"quick": core.BUILT_IN, "random": core.RANDOM}


def for_vector(rules: Rules | None, players: int | None) -> core.Game:
    """Returns the game of an ``OfcEnv``, as the core takes it."""
    rules = check_rules(rules)
    players = 2 if players is None else whole("players", players, 2, MAX_PLAYERS, RulesError)
    VECTOR.require(rules)
    table = OfcTable(
        players=players,
        rotate=False,
        button_moves=rules.button_always_moves,
        same_cards=rules.repeat_same_cards,
        repeats_allowed=repeats_allowed(rules),
        stake=1,
        stacks=(),
    )
    terms = None
    if (rake := rules.rake) is not None:
        terms = RakeTerms(percents.parts(rake.percent), rake.cap, no_flop_no_drop=False)
    return core.ofc(table, packed_objective(rules), packed_rules(rules, MAX_REPEATS), terms)
