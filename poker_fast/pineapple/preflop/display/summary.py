"""A decision in a few rules, each of which is a range of two cards as hold'em players write it.

A rule lists terms, such as ``K9s+``. A term names a span of one run of the grid's cells, such as
the suited kings. Terms are chosen greedily, by what they add to the agreement with the solution.
A family here is the pairs, the suited hands or the offsuit hands, and not that of ``Classes``.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast.odds.grid import PLACES, SIDE, cell_name
from poker_fast.pineapple.preflop.display.decision import Decision, Fit, Floats
from poker_fast.pineapple.preflop.display.layout import or_higher

# To be worth stating, a term and a rule for high third cards must each get so much more of the
# range right.
_COST_OF_A_TERM, _COST_OF_A_RULE = 0.002, 0.004
_ANY = SIDE - 1  # the place of the deuce, so a rule down to here is for any third card

Run = list[tuple[int, int]]
"""Cells that one term may name, from the best down."""
Span = tuple[int, int]
"""The cells of a run from one number up to another."""

_FAMILIES: dict[str, list[Run]] = {
    "pairs": [[(at, at) for at in range(SIDE)]],
    "suited": [[(high, low) for low in range(high + 1, SIDE)] for high in range(SIDE - 1)],
    "offsuit": [[(low, high) for low in range(high + 1, SIDE)] for high in range(SIDE - 1)],
}


class Rule(NamedTuple):
    """An action for some ``hands`` of a ``family``: "pairs", "suited" or "offsuit".

    The third card must be of rank ``least`` or higher, unless that is ``None``.
    """

    action: str
    family: str
    least: str | None
    hands: str

    @property
    def title(self) -> str:
        """Returns the rule's heading, such as ``suited`` or ``suited, third T+``."""
        return self.family + (f", third {or_higher(self.least)}" if self.least else "")


@dataclass(frozen=True, kw_only=True)
class Summary:
    """A hand follows the first rule that it meets. Without one it folds, or checks if it may."""

    rules: tuple[Rule, ...]
    fit: Fit


def _best_spans(gains: Floats) -> tuple[Floats, NDArray[np.intp], NDArray[np.intp]]:
    """Returns the gain, the start and the stop of the best span in each list on the last axis."""
    ends = np.arange(SIDE + 1)
    sums = np.zeros((*gains.shape[:-1], SIDE + 1))
    gains.cumsum(axis=-1, out=sums[..., 1:])
    # A term that starts from the top, such as A9s+, is easier to remember than A9s-A5s.
    costs = np.where(ends > ends[:, None], _COST_OF_A_TERM * (1 + (ends[:, None] > 0) / 2), np.inf)
    costs[0, 0] = 0
    worths = (sums[..., None, :] - sums[..., :, None] - costs).reshape(*gains.shape[:-1], -1)
    starts, stops = np.divmod(worths.argmax(axis=-1), SIDE + 1)
    return worths.max(axis=-1), starts, stops


def _covered(starts: NDArray[np.intp], stops: NDArray[np.intp]) -> NDArray[np.bool_]:
    cells = np.arange(SIDE)
    return (starts[..., None] <= cells) & (cells < stops[..., None])


def _family_rules(gains: Floats, has_third: bool) -> list[tuple[int, list[Span]]]:
    """Returns spans for any third card, and then for the third cards down to some places.

    ``gains`` go by run, cell and third card. The last place stands for any card. The first two
    rules are chosen together, by trying each place, and a third takes the best of what is left.
    """
    high = np.moveaxis(gains.cumsum(axis=2), 2, 0)
    # The second rule could take a cell's high third cards, so the first gains little by them.
    spared = np.maximum(high, 0) * 0.98
    spared[-1] = 0
    _, starts, stops = _best_spans(high[-1] - spared)
    taken = _covered(starts, stops)
    first = (taken * high[-1]).sum(axis=(1, 2)) - _COST_OF_A_TERM * (stops > 0).sum(axis=1)
    second, *ends = _best_spans(np.where(taken, 0, high))
    worths = first + second.sum(axis=1) - _COST_OF_A_RULE
    worths[-1] = first[-1]
    place = int(worths.argmax()) if has_third else _ANY
    found = {_ANY: (starts[place], stops[place])}
    if place != _ANY:
        found[place] = ends[0][place], ends[1][place]
        left = np.where(taken[place][..., None], 0, gains)
        left[_covered(*found[place]), : place + 1] = 0
        third, *ends = _best_spans(np.moveaxis(left.cumsum(axis=2), 2, 0))
        third[[*found]] = 0
        if third[place := int(third.sum(axis=1).argmax())].sum() > _COST_OF_A_RULE:
            found[place] = ends[0][place], ends[1][place]
    return [
        (place, list(zip(starts.tolist(), stops.tolist(), strict=True)))
        for place, (starts, stops) in sorted(found.items(), key=lambda item: -item[0])
    ]


def _term(run: Run, start: int, stop: int, held: Floats) -> str:
    """Returns the text of a span, such as ``K9s+``, or ``Kxs`` for a whole run.

    ``held`` has the cells' weights. A run is whole without its last cell if nothing is held there,
    as in Pineapple, where no hand lies in an offsuit cell with a deuce.
    """
    best, worst = cell_name(*run[start]), cell_name(*run[stop - 1])
    is_whole = not start and (stop == len(run) or (stop == len(run) - 1 and not held[stop]))
    if is_whole and stop > 1 and len(best) == 3:
        return f"{best[0]}x{best[2]}"
    return best if best == worst else f"{best}-{worst}" if start else f"{worst}+"


def _terms(runs: list[Run], spans: list[Span], held: Floats) -> str:
    """Returns the terms of one rule, such as ``Axs-Qxs J7s+ T8s+``."""
    rows = zip(runs, spans, held, strict=True)
    terms = [
        _term(run, start, stop, weights) if stop else "" for run, (start, stop), weights in rows
    ]
    joined = []
    for whole, group in groupby(terms, lambda term: "x" in term):
        alike = list(filter(None, group))
        joined += [f"{alike[0]}-{alike[-1]}"] if whole and len(alike) > 2 else alike
    return " ".join(joined)


def _by_run(table: Floats, runs: list[Run]) -> Floats:
    """Returns a table by run, cell and third card, from one by row, column and third card."""
    found = np.zeros((len(runs), SIDE, SIDE))
    for at, run in enumerate(runs):
        found[at, : len(run)] = table[tuple(zip(*run, strict=True))]
    return found


def summary_of(decision: Decision) -> Summary:
    """Returns up to three rules for each action and family, from the largest raise down."""
    at, rules = decision.layout, []
    chosen = np.zeros((SIDE,) * 3, np.intp)
    weights = at.sums(decision.weights)
    credits = decision.credits()
    for action in range(len(credits) - 1, 0, -1):
        gains = (credits[action] - credits[:action].max(axis=0)) * (chosen == 0)
        for family, runs in _FAMILIES.items():
            held = _by_run(weights, runs).sum(axis=2)
            for place, spans in _family_rules(_by_run(gains, runs), decision.hole_cards == 3):
                for run, (start, stop) in zip(runs, spans, strict=True):
                    for cell in run[start:stop]:
                        thirds = chosen[cell][: place + 1]
                        thirds[thirds == 0] = action
                if hands := _terms(runs, spans, held):
                    least = None if place == _ANY else PLACES[place]
                    rules.append(Rule(decision.actions[action], family, least, hands))
    return Summary(rules=tuple(rules), fit=decision.fit(chosen[tuple(at)]))
