"""The records that a simulation returns."""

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
    """A simulation's estimate part of the way through its run.

    Attributes:
        hands: The number of hands played so far.
        mean: The chips that each seat had won in an average hand.
        stderr: The standard error of each mean.
    """

    hands: int
    mean: tuple[float, ...]
    stderr: tuple[float, ...]


class WinRate(NamedTuple):
    """Each seat's win rate in big blinds, with its 95% interval.

    Attributes:
        bb_per_100: The big blinds that each seat wins in a hundred hands.
        margin: The half-width of each seat's interval. It is NaN with fewer than 30 deals.
    """

    bb_per_100: tuple[float, ...]
    margin: tuple[float, ...]


@dataclass(frozen=True)
class Bankroll:
    """The fate of a bankroll over many sessions of Caribbean Stud.

    A session is ruined, and stops, once its balance cannot pay for another hand.

    Attributes:
        start: The chips that each session starts with.
        needed: The chips that one hand needs, which are three antes and the side bets.
        session: The number of hands in a session.
        sessions: The number of sessions played.
        ruined: The number of sessions that were ruined.
        ahead: The number of sessions that ended with more than they began with.
        mean_final: The mean balance at the end of a session.
        steps: Up to 201 numbers of hands, from 0 to ``session``, at which balances are noted.
        ruined_by: The number of sessions that were ruined by each of the ``steps``.
        paths: The balance at each of the ``steps``, for each of the first 20 sessions.
    """

    start: int
    needed: int
    session: int
    sessions: int
    ruined: int
    ahead: int
    mean_final: float
    steps: tuple[int, ...] = field(repr=False)
    ruined_by: tuple[int, ...] = field(repr=False)
    paths: tuple[tuple[int, ...], ...] = field(repr=False)

    @property
    def risk_of_ruin(self) -> float:
        """Returns the share of sessions that were ruined."""
        return self.ruined / self.sessions

    @property
    def stderr(self) -> float:
        """Returns the standard error of ``risk_of_ruin``, which is NaN for a single session."""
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
    """The totals and estimates of a simulation.

    Tuples are by seat, or by player if the button rotated. In Caribbean Stud they are (player,
    house), except that ``strategies``, ``outcomes``, ``categories`` and ``rates`` cover only the
    player. A figure with too few hands behind it is NaN.

    Attributes:
        game: The game's name: ``"caribbean"``, ``"pineapple"`` or ``"ofc"``.
        hands: The number of hands played.
        seed: The seed that repeats this run.
        mean: The chips that each seat won in an average hand.
        stderr: The standard error of each mean.
        net: The exact chips that each seat won in all.
        rules: The rules that were played.
        settings: The stakes and the seating, by the names of ``simulate``'s options.
        strategies: The name of each seat's player.
        outcomes: The number of hands with each outcome, such as ``"fold"``, by name and seat.
        categories: The number of hands in each category, such as ``"pair"``, by name and seat.
        rates: Ratios such as ``"house_edge"`` or ``"foul"``, by name and seat.
        bankroll: The sessions of Caribbean Stud, or ``None`` if no bankroll was given.
        convergence: The estimate at two points for each doubling of the hands, and at the end.
        win_rate: The means in big blinds in Crazy Pineapple, and ``None`` in the other games.
        adjusted: The win rate with the luck of the board taken off, if that was asked for.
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
        """Returns the chips that the house raked in all."""
        return -sum(self.net)

    def to_dict(self) -> dict[str, Any]:
        """Returns the whole result in JSON's types, with ``None`` for NaN."""
        data = {item.name: _plain(getattr(self, item.name)) for item in fields(self)}
        marks = {"format": "poker_fast.simulation", "version": _VERSION}
        return {**marks, **data, "rake": self.rake, "rules": self.rules.to_dict()}

    def _figure(self) -> Figure:
        from poker_fast.simulation._plots import draw

        return draw(self.to_dict())

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Result) else NotImplemented


class Interrupted(KeyboardInterrupt):
    """The ``KeyboardInterrupt`` that ``simulate`` raises on Ctrl-C.

    Attributes:
        result: The result of the finished hands, or ``None`` if there were none.
    """

    def __init__(self, result: Result | None = None) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"stopped after {self.result.hands if self.result else 0:,} hands"
