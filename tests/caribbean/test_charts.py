from itertools import combinations

import pytest

import poker_fast as pf
from poker_fast import caribbean
from tests.caribbean.cases import POOR


def hands_to_try(ranks, upcard, cell):
    """Each set of ranks that can be in the upcard's suit, or only the extremes for a plain cell."""
    free = ranks.replace(upcard, "")
    if str(cell) in "BF":
        return ["", free[-4:]]
    return ["".join(some) for size in range(5) for some in combinations(free, size)]


@pytest.mark.parametrize("rules", [None, POOR])
def test_every_cell_is_the_advice(rules):
    cells = caribbean.chart(rules).cells
    assert len(cells) == 164 and next(iter(cells)) == "AKQJ9"
    for ranks, row in cells.items():
        assert "".join(row) == "23456789TJQKA"
        for upcard, cell in row.items():
            for clubs in hands_to_try(ranks, upcard, cell):
                cards = [r + ("c" if r in clubs else "dh"[at % 2]) for at, r in enumerate(ranks)]
                bet = caribbean.advise(cards, upcard + "c", rules).action == "bet"
                assert bet == (len(clubs) >= cell.suited or clubs in cell.also)


def test_the_other_hands_are_worked_out_too():
    usual, poor = caribbean.chart().others, caribbean.chart(POOR).others
    assert [usual[category] for category in pf.Category] == ["fold", *["bet"] * 9]
    assert poor == {**usual, pf.Category.PAIR: None}
