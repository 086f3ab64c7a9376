"""Counts the deals that each class of hold'em hand wins against each other, for exact solutions."""

import numpy as np

import poker_fast as pf
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.matchups import WINS


def count_wins(first: int, second: int) -> tuple[int, int]:
    """Returns the deals that each of two classes wins. One hand stands for all of the first."""
    holdem = classes(2)
    found = pf.equity([holdem.examples[first], holdem.names[second]])
    combos = int(holdem.combos[first])
    return combos * found.wins[0], combos * found.wins[1]


def main() -> None:
    wins = np.zeros((len(classes(2)),) * 2, "<u4")
    for first, second in zip(*np.triu_indices(len(wins)), strict=True):
        wins[first, second], wins[second, first] = count_wins(first, second)
    np.save(WINS, wins)


if __name__ == "__main__":
    main()
