"""What a simulation found."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from math import isnan, nan, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from poker_fast._support.notebooks import Tabular
from poker_fast._support.plots import Plottable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from poker_fast._support.settings import BaseRules

_VERSION = 1


class Point(NamedTuple):
    """The estimate by seat after the first ``hands`` hands."""

    hands: int
    mean: tuple[float, ...]
    stderr: tuple[float, ...]


class WinRate(NamedTuple):
    """By seat, big blinds won in a hundred hands, and the half-width of that figure's 95% interval.

    The ``margin`` is NaN with fewer than 30 deals.
    """

    bb_per_100: tuple[float, ...]
    margin: tuple[float, ...]


@dataclass(frozen=True)
class Bankroll:
    """Caribbean Stud in ``sessions`` of ``session`` hands, each begun with ``start`` chips.

    A session is ruined, and stops, once its balance is below the ``needed`` chips of one more hand.
    """

    start: int
    needed: int
    session: int
    sessions: int
    ruined: int
    ahead: int
    """The sessions that ended with more than they began with."""
    mean_final: float
    steps: tuple[int, ...] = field(repr=False)
    """Up to 201 numbers of hands, from 0 to ``session``. The next two follow them."""
    ruined_by: tuple[int, ...] = field(repr=False)
    paths: tuple[tuple[int, ...], ...] = field(repr=False)
    """The balances of the first 20 sessions."""

    @property
    def risk_of_ruin(self) -> float:
        """The share of sessions that were ruined."""
        return self.ruined / self.sessions

    @property
    def stderr(self) -> float:
        """The standard error of ``risk_of_ruin``."""
        risk = self.risk_of_ruin
        return sqrt(risk * (1 - risk) / (self.sessions - 1)) if self.sessions > 1 else nan


def _plain(value: Any) -> Any:
    if isinstance(value, Point | WinRate):
        value = value._asdict()
    elif isinstance(value, Bankroll):
        value = {"risk_of_ruin": value.risk_of_ruin, "stderr": value.stderr, **vars(value)}
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and isnan(value) else value


@dataclass(frozen=True, eq=False)
class Result(Tabular, Plottable):
    """A simulation's answer. Tuples go by seat; in Caribbean Stud that is (player, house).

    ``net`` is the chips won in all, ``mean`` the chips a hand, and ``stderr`` its standard error.
    ``outcomes`` and ``categories`` count hands by name, then by seat, as ``rates`` gives ratios; in
    Caribbean Stud these three are the player's alone. A figure with too few hands behind it is NaN.

    In Pineapple ``win_rate`` is the mean in big blinds a hundred hands. If it was asked for,
    ``adjusted`` estimates the same with the luck of the board taken off.
    """

    game: str
    hands: int
    seed: int
    mean: tuple[float, ...]
    stderr: tuple[float, ...]
    net: tuple[int, ...] = field(repr=False)
    rules: BaseRules = field(repr=False)
    settings: Mapping[str, Any] = field(repr=False)
    strategies: tuple[str, ...] = field(repr=False)
    outcomes: Mapping[str, tuple[int, ...]] = field(repr=False)
    categories: Mapping[str, tuple[int, ...]] = field(repr=False)
    rates: Mapping[str, tuple[float, ...]] = field(repr=False)
    bankroll: Bankroll | None = field(repr=False)
    convergence: tuple[Point, ...] = field(repr=False)
    win_rate: WinRate | None = field(default=None, repr=False)
    adjusted: WinRate | None = field(default=None, repr=False)

    _notebook = "poker_fast.simulation.sheet"

    @property
    def rake(self) -> int:
        """The chips that the house raked in all."""
        return -sum(self.net)

    def to_dict(self) -> dict[str, Any]:
        """Everything, in JSON's types. NaN becomes ``None``."""
        data = {item.name: _plain(getattr(self, item.name)) for item in fields(self)}
        marks = {"format": "poker_fast.simulation", "version": _VERSION}
        return {**marks, **data, "rake": self.rake, "rules": self.rules.to_dict()}

    def _figure(self) -> Figure:
        from poker_fast.simulation._plots import draw

        return draw(self.to_dict())

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Result) else NotImplemented


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a simulation. ``result`` is that of the hands finished, or ``None``."""

    def __init__(self, result: Result | None = None) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"stopped after {self.result.hands if self.result else 0:,} hands"
