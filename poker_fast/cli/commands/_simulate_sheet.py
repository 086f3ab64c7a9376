"""A simulation's result as the rows of a CSV file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from poker_fast.simulation import Result

CSV_HEADER = ("section", "name", "seat", "hands", "value")


def as_rows(result: Result) -> Iterator[tuple[object, ...]]:
    """One figure a row, with the number of hands that it is about."""
    from poker_fast.simulation.sheet import stakes_of, win_rates_of

    data, hands = result.to_dict(), result.hands
    yield "run", "game", None, hands, result.game
    yield "run", "seed", None, hands, result.seed
    if result.rake:
        yield "chips", "rake", None, hands, result.rake
    chips = {name: data[name] for name in ("mean", "stderr", "net")}
    for section, figures in (
        ("run", {"strategy": result.strategies, **stakes_of(result)}),
        ("chips", chips),
        *((name, data[name]) for name in win_rates_of(result)),
        ("rate", data["rates"]),
        ("outcome", data["outcomes"]),
        ("category", data["categories"]),
    ):
        for name, by_seat in figures.items():
            for seat, value in enumerate(by_seat):
                yield section, name, seat, hands, value
    for point in data["convergence"]:
        for name in ("mean", "stderr"):
            for seat, value in enumerate(point[name]):
                yield "convergence", name, seat, point["hands"], value
    if bankroll := data["bankroll"]:
        steps, paths = bankroll.pop("steps"), enumerate(bankroll.pop("paths"))
        series = {"ruined_by": bankroll.pop("ruined_by"), **{f"path_{i}": p for i, p in paths}}
        for name, value in bankroll.items():
            yield "bankroll", name, 0, bankroll["session"], value
        for name, values in series.items():
            for step, value in zip(steps, values, strict=True):
                yield "bankroll", name, 0, step, value
