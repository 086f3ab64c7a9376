"""A review as one web page. It has no script: the graph is drawn here."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from poker_fast.cli.pages import write_page
from poker_fast.review import Report, text
from poker_fast.review.tables import tables

_WIDTH, _HEIGHT = 1000, 260
_CARD = re.compile(r"([2-9TJQKA]|X[12])([cdhs]?)")  # a joker has no suit
_RUN_OF_CARDS = re.compile(r"((?:[2-9TJQKA][cdhs]|X[12])+)")  # kept on one line


def _graph(report: Report) -> dict[str, Any]:
    nets, without_luck = text.curves(report)
    low, high = min(nets + without_luck), max(nets + without_luck)
    across = [_WIDTH * hands / report.hands for hands, _, _ in report.graph]

    def down(value: float) -> float:
        return round(_HEIGHT * (high - value) / (high - low or 1), 1)

    def line(values: list[float]) -> str:
        return " ".join(f"{x:.1f},{down(y)}" for x, y in zip(across, values, strict=False))

    clear_of_zero = [value for value in (low, high) if abs(down(value) - down(0)) > _HEIGHT / 12]
    return {
        "net": line(nets),
        "without_luck": line(without_luck),
        "ticks": [(down(value), text.tick(value)) for value in (0.0, *clear_of_zero)],
    }


def write_review_page(path: Path, report: Report) -> None:
    """Each unit has a section of its own."""
    sections = [(one, _graph(one)) for one in (report, *report.others)]
    write_page(
        path,
        "review.html",
        report=report,
        sections=sections,
        text=text,
        tables=tables,
        runs=_RUN_OF_CARDS.split,
        cards_in=_CARD.findall,
        width=_WIDTH,
        height=_HEIGHT,
    )
