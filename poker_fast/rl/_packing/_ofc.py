"""Pineapple OFC for a vector, and what that shares with a table played in Python."""

from __future__ import annotations

from functools import cache

from poker_fast._binding import vector as core
from poker_fast._binding.betting import RakeTerms
from poker_fast._binding.ofc import MOST_CARDS
from poker_fast._binding.simulate import OfcTable
from poker_fast._support import percents
from poker_fast._support.checks import check_int
from poker_fast._support.fast_paths import FastPath
from poker_fast.cards import ALL_NAMES, RANKS, SUITS
from poker_fast.errors import RulesError
from poker_fast.ofc import Rules
from poker_fast.ofc.adviser_position import packed_objective
from poker_fast.ofc.boards import MAX_PLAYERS
from poker_fast.ofc.moves import OPENING_CARDS
from poker_fast.ofc.rules import (
    CORE,
    FANTASYLAND_CARDS,
    MAX_REPEATS,
    check_rules,
    packed_rules,
    repeats_allowed,
)
from poker_fast.ofc.tables import ROWS
from poker_fast.rl._features import Features, entries

# An agent in Fantasyland waits for its turn.
VECTOR = FastPath(
    name="a vector of OFC",
    rules=Rules,
    implements=(*CORE.implements, "button_always_moves", "rake"),
    unaffected=("early_fantasyland",),
)
OPTIONS = ()
CORE_OPPONENTS = {"quick": core.BUILT_IN, "random": core.RANDOM}
SETTINGS = 10  # those offered in Fantasyland
FANTASYLAND_SIZES = range(FANTASYLAND_CARDS, MOST_CARDS + 1)


def check_players(players: int | None) -> int:
    """Returns the number of players, which is two by default."""
    return 2 if players is None else check_int("players", players, 2, MAX_PLAYERS, RulesError)


@cache
def features(players: int, jokers: int) -> Features:
    """Returns the names of an observation's features."""
    deck = ALL_NAMES[: 52 + jokers]
    layout = entries("cards", deck) + entries("discards", deck)
    for card in range(OPENING_CARDS):
        layout += entries("card_ranks", [card], RANKS) + entries("card_suits", [card], SUITS)
    for setting in range(SETTINGS):
        for part in "setting_royalties", "setting_points", "setting_repeats":
            layout += entries(part, [setting])
    for seat in range(players):
        layout += entries("boards", [seat], ROWS, deck)
        for part in "button", "to_act", "repeated":
            layout += entries(part, [seat])
        layout += entries("fantasyland", [seat], FANTASYLAND_SIZES)
    return Features(layout)


def for_vector(rules: Rules | None, players: int | None) -> core.Game:
    """Returns the game of an ``OfcEnv``, as the core takes it."""
    rules = check_rules(rules)
    players = check_players(players)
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
