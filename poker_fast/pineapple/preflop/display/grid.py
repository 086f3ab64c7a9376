"""Simplifies a decision to the 13 x 13 grid: what to do with two cards, by their third card.

Each cell gets at most two thresholds on the third card's rank, which are chosen to agree with the
solution as often as they can.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast.odds.grid import PLACES, SIDE, cell_name
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.display.decision import Decision, Fit, Floats
from poker_fast.pineapple.preflop.display.layout import or_higher

_RARE = 0.02  # of the fullest cell's reach: a cell with less is left out
_TRACE = 0.05  # a hold'em cell shows a chance this near to 0 or 1 as never or always
_COST_OF_A_BAND = 0.04  # a threshold must add this share of its cell to the agreement


class Band(NamedTuple):
    """An action for the third cards of rank ``least`` or higher, or with ``None`` for any."""

    action: str
    least: str | None

    @property
    def thirds(self) -> str:
        """Returns its third cards as text, such as ``T+``, which is empty for any third card."""
        return "" if self.least is None else or_higher(self.least)


@dataclass(frozen=True, kw_only=True)
class Cell:
    """The hands of one cell that come here, which are ``reach`` of all that it has.

    A hand takes the action of the first of the ``bands`` that it is in, and otherwise folds, or
    checks if it may. ``chances`` are the solution's own, by action, and ``agreement`` is how often
    it does as the bands say.
    """

    name: str
    row: int
    column: int
    reach: float
    chances: dict[str, float]
    bands: tuple[Band, ...]
    agreement: float

    def marks(self, decision: Decision) -> list[tuple[str, str]]:
        """Returns up to two actions, each with its text: ``r:T+``, or in hold'em ``r:60``."""
        if decision.hole_cards == 3:
            limits = [(band.action, band.thirds) for band in self.bands]
        else:
            played = sorted([*self.chances.items()][1:], key=lambda item: -item[1])[:2]
            limits = [
                (action, "" if chance > 1 - _TRACE else f"{100 * chance:.0f}")
                for action, chance in played
                if chance >= _TRACE
            ]
        letters = decision.letters
        return [(action, f"{letters[action]}:{limit}".rstrip(":")) for action, limit in limits]


@dataclass(frozen=True, kw_only=True)
class Grid:
    """The cells that the range holds, and how well their bands follow the solution."""

    cells: tuple[Cell, ...]
    fit: Fit


def _best_bands(credits: Floats, weight: Floats) -> NDArray[np.intp]:
    """Returns an action for each cell and third card, given what each action would earn there.

    ``credits`` is by action, cell and third card, from the ace down. Every way is tried of giving
    an ``upper`` action to the third cards above one place, a ``lower`` action to those from there
    to a second place, and the fold or check to the rest.
    """
    count = len(credits)
    # By action, cell and place: what the third cards above it gain over folding or checking.
    above = np.zeros((count, len(weight), SIDE + 1))
    np.cumsum(credits[1:] - credits[0], axis=2, out=above[1:, :, 1:])
    # A threshold costs something only if there are hands on both sides of it.
    before = np.pad(weight.cumsum(axis=1), ((0, 0), (1, 0)))
    total = before[:, -1:]
    above -= _COST_OF_A_BAND * total * ((before > 0) & (before < total))
    places, cells = np.arange(SIDE + 1), np.arange(len(weight))
    chosen, best = np.zeros((len(weight), SIDE), np.intp), np.zeros(len(weight))
    for upper in range(1, count):
        for lower in range(1, count):
            gain = above[upper][:, :, None] + np.zeros(SIDE + 1)
            if lower != upper:
                gain += above[lower][:, None, :] - above[lower][:, :, None]
                gain -= _COST_OF_A_BAND * total[:, :, None]
            gain[:, places[:, None] > places] = -1
            first, second = np.divmod(gain.reshape(len(weight), -1).argmax(axis=1), SIDE + 1)
            better = gain[cells, first, second] > best
            best[better] = gain[cells, first, second][better]
            rest = np.where(places[:-1] < second[:, None], lower, 0)
            chosen[better] = np.where(places[:-1] < first[:, None], upper, rest)[better]
    return chosen


def _bands(actions: tuple[str, ...], chosen: list[int], held: list[bool]) -> tuple[Band, ...]:
    places = [place for place in range(SIDE) if held[place]]
    lowest = {chosen[place]: place for place in places}
    return tuple(
        Band(actions[action], None if place == places[-1] else PLACES[place])
        for action, place in lowest.items()
        if action
    )


def grid_of(decision: Decision) -> Grid:
    """Returns the grid whose bands follow the solution best."""
    at, actions = decision.layout, decision.actions
    played = np.array([at.sums(row * decision.weights) for row in decision.chances])
    weights, mixes = played.sum(axis=0), played.sum(axis=3)
    credits = decision.credits().reshape(len(actions), -1, SIDE)
    chosen = _best_bands(credits, weights.reshape(-1, SIDE)).reshape((SIDE,) * 3)
    combos = classes(decision.hole_cards).combos.astype(np.float64)
    dealt, held = (at.sums(one).sum(axis=2) for one in (combos, combos * decision.reach))
    reach = held / np.maximum(dealt, 1)
    agreeing = np.take_along_axis(played, chosen[None], axis=0)[0].sum(axis=2)
    cells = []
    for row, column in np.argwhere(reach > _RARE * reach.max()).tolist():
        mix = mixes[:, row, column] / mixes[:, row, column].sum()
        thirds = chosen[row, column].tolist(), (weights[row, column] > 0).tolist()
        cells.append(
            Cell(
                name=cell_name(row, column),
                row=row,
                column=column,
                reach=float(reach[row, column]),
                chances=dict(zip(actions, mix.tolist(), strict=True)),
                bands=_bands(actions, *thirds),
                agreement=float(agreeing[row, column] / weights[row, column].sum()),
            )
        )
    return Grid(cells=tuple(cells), fit=decision.fit(chosen[tuple(at)]))
