"""How each class of hold'em hand fares against each other class, over all boards.

Exact CFR values its showdowns with this table. ``python -m tools.holdem_matchups`` counts the wins
that it is made from.
"""

from __future__ import annotations

from functools import cache
from math import comb
from pathlib import Path

import numpy as np

from poker_fast._binding.preflop import Floats
from poker_fast.pineapple.preflop.classes import classes

DATA = Path(__file__).with_name("data")
WINS = DATA / "holdem-wins.npy"
"""By two classes, the deals of their hands and a board that the first wins."""

BOARDS = comb(48, 5)


@cache
def matchups() -> Floats:
    """Returns the chances of a win, a tie and a loss: by the opponent's class, then by ours."""
    holdem, wins = classes(2), np.load(WINS).astype(np.int64)
    high, low = np.tril_indices(52, -1)
    masks, class_of = (1 << high) | (1 << low), holdem.table[high, low]
    deals = BOARDS * np.array(
        [
            combos * np.bincount(class_of[masks & (1 << first | 1 << second) == 0], minlength=169)
            for (first, second), combos in zip(holdem.examples, holdem.combos, strict=True)
        ]
    )
    outcomes = np.stack([wins.T, deals - wins - wins.T, wins])
    return np.ascontiguousarray(outcomes / deals.sum(), np.float32)
