"""Measures the automatic player, in big blinds a hundred hands with 95% intervals.

It prints the rows of docs/reference/pineapple-players.md. Every match is seeded.
"""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

from poker_fast import pineapple
from poker_fast.pineapple import Rules
from tools.pineapple_player import duels

NO_LIMIT = Rules(big_blind=20)


class Match(NamedTuple):
    name: str
    others: duels.Player
    deals: int
    seats: int = 2
    depth: int = 100
    rules: Rules = NO_LIMIT


def _blind() -> Iterator[Match]:
    """Yields the matches against opponents who never look at their cards."""
    opponents: list[tuple[str, duels.Player, int]]
    opponents = [(f"shoves at {depth}", duels.shoves, depth) for depth in (10, 20, 50, 100)]
    opponents += [("calls", "call", 100), ("raises the least", duels.raises_the_least, 100)]
    opponents += [(f"stabs {size} pots", duels.stabs(size), 100) for size in (0.25, 0.5, 1, 2, 5)]
    for name, player, depth in opponents:
        for seats, deals in (2, 2500), (6, 1000):
            yield Match(f"blind: {name}", player, deals, seats, depth)


def _basic() -> Iterator[Match]:
    """Yields the matches against ``basic``, in each structure and variant."""
    yield Match("basic: no limit", "basic", 10_000)
    yield Match("basic: no limit", "basic", 2500, seats=6)
    games = {
        "pot limit": Rules(big_blind=20, betting=pineapple.PotLimit()),
        "half-pot limit": Rules(big_blind=20, betting=pineapple.HalfPotLimit()),
        "fixed limit": Rules(big_blind=20, betting=pineapple.FixedLimit(20, 40)),
        "spread limit": Rules(big_blind=20, betting=pineapple.SpreadLimit(20, 100)),
        "discard before the flop": Rules(big_blind=20, discard="preflop"),
        "discard before the turn": Rules(big_blind=20, discard="turn"),
        "discard at the showdown": Rules(big_blind=20, discard="showdown"),
        "hold'em": Rules(big_blind=20, discard=None),
        "high-low": Rules(big_blind=20, high_low=True),
    }
    for name, rules in games.items():
        yield Match(f"variant: {name}", "basic", 4000, rules=rules)
        yield Match(f"variant: {name}", "basic", 1000, seats=6, rules=rules)


def main() -> None:
    program = "python -m tools.pineapple_player.measure"
    parser = argparse.ArgumentParser(prog=program, description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="text in the rows that are wanted")
    parser.add_argument("--scale", type=float, default=1, help="of the number of deals")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for match in *_blind(), *_basic():
        name, deals = f"{match.name}, {match.seats} seats", max(int(match.deals * given.scale), 30)
        if given.only in name:
            table = {"seats": match.seats, "depth": match.depth, "deals": deals}
            rate, error = duels.duel("auto", match.others, match.rules, **table, seed=given.seed)
            print(f"{name}, {deals * match.seats:,} hands: {rate:+.0f} ± {error:.0f}", flush=True)


if __name__ == "__main__":
    main()
