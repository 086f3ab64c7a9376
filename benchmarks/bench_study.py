"""The study's answer to a click in a solved flop, which has half a second to be drawn."""

from itertools import cycle

import pytest

from poker_fast import pineapple
from poker_fast.cards import CARDS
from tests.solver.spots import usual

nodes = pytest.importorskip("poker_fast.web.study._nodes")


def bench_click(race):
    """A turn card is the dearest click, since the flop's own walks are made as the solve ends."""
    solution = pineapple.solve(usual("QsJh2h"), iterations=2)
    explorer, line = nodes.Explorer(solution), ["check", "check"]
    cards = cycle([str(card) for card in CARDS if str(card) not in solution.spot.board])
    checksum = list(explorer.node(line)["sides"][0])

    def work():
        return explorer.node([*line, next(cards)])

    race.within("study, a click on a turn card", work, seconds=0.5, checksum=checksum, rounds=20)
