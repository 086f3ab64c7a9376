"""Draws a simulation's convergence and bankrolls with matplotlib."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from poker_fast._games import GAMES
from poker_fast._support.plots import new_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Data: TypeAlias = Mapping[str, Any]
"""A part of ``Result.to_dict()``."""


def _convergence(axes: Any, result: Data) -> None:
    # The first few hands swing so widely that they would flatten the rest.
    points = [point for point in result["convergence"] if point["hands"] * 10**4 >= result["hands"]]
    hands, means, errors = (
        np.array([point[name] for point in points], float) for name in ("hands", "mean", "stderr")
    )
    for seat, name in enumerate(result["strategies"]):
        mean, margin = means[:, seat], 2 * errors[:, seat]
        label = name if GAMES[result["game"]].against_house else f"{seat}: {name}"
        style = "solid" if seat < 10 else "dashed"  # there are ten colours
        (line,) = axes.plot(
            hands, mean, marker=".", linestyle=style, label=label.replace("$", "\\$")
        )
        axes.fill_between(hands, mean - margin, mean + margin, color=line.get_color(), alpha=0.15)
    axes.set(xscale="log", xlabel="hands", ylabel="chips a hand")
    axes.set_title(f"Mean, within two standard errors ({result['game']}, seed {result['seed']})")
    axes.legend(handles=axes.get_lines(), loc="upper left", bbox_to_anchor=(1, 1))


def _bankrolls(paths: Any, ruin: Any, bankroll: Data) -> None:
    for path in bankroll["paths"]:
        paths.plot(bankroll["steps"], np.array(path, float), linewidth=0.8)
    paths.axhline(float(bankroll["needed"]), color="black", linestyle="dashed", linewidth=0.8)
    paths.set(xlabel="hands", ylabel="chips", title=f"The first {len(bankroll['paths'])} bankrolls")
    ruin.plot(
        bankroll["steps"], [100 * count / bankroll["sessions"] for count in bankroll["ruined_by"]]
    )
    ruin.set(xlabel="hands", ylabel="% of sessions ruined", ylim=(0, None))
    ruin.set_title(
        f"Risk of ruin from {bankroll['start']:,} chips, in {bankroll['sessions']:,} sessions"
    )


def draw(result: Data) -> Figure:
    """Returns the picture of the convergence, and of any bankrolls."""
    figure = new_figure(3 if result["bankroll"] else 1)
    _convergence(figure.axes[0], result)
    if result["bankroll"]:
        _bankrolls(figure.axes[1], figure.axes[2], result["bankroll"])
    return figure
