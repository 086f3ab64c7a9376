"""Turns benchmark findings into Markdown that also reads well in a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any


def duration(seconds: float) -> str:
    """Three figures and a unit."""
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size * 0.9995:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def times(ratio: float) -> str:
    """Three figures, and never an exponent."""
    return f"{ratio:,.0f} x" if ratio >= 100 else f"{Decimal(f'{ratio:.3g}'):f} x"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """An aligned Markdown table."""
    cells = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def _row(info: Mapping[str, Any]) -> list[str]:
    bar, ratio = info["bar"], info["ratio"]
    return [
        info["name"],
        duration(info["seconds"]),
        f"{info['peer']}, {duration(info['peer_seconds'])}",
        times(ratio),
        "" if bar is None else f"{bar:.3g} x, {'met' if ratio >= bar else 'MISSED'}",
    ]


def ratios(findings: Iterable[Mapping[str, Any]]) -> str:
    """Us beside each peer. Times are for one hand, deck or call."""
    return table(("work", "ours", "peer", "ratio", "bar"), map(_row, findings))
