"""What a review comes to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from decimal import Decimal
from typing import Any

MAX_MISTAKES = 100_000


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A move that does worse than ``better`` by ``cost``, on average over the cards not seen.

    ``error`` is how far off the cost may be, and is always less than it. ``hand`` is the hand's
    label in its ``file``, or its number in a ledger, and ``move`` is an index into that hand's
    ``moves()``. ``leak`` names the group of mistakes that it is one of.
    """

    file: str
    hand: str | None
    game: str
    situation: str
    played: str
    better: str
    cost: float
    error: float
    leak: str = ""
    move: int | None = None


def _plain(value: Any) -> Any:
    if isinstance(value, Report):
        return value.to_dict()
    if isinstance(value, Mistake):
        return asdict(value)
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return float(value) if isinstance(value, Decimal) else value


@dataclass(frozen=True, kw_only=True)
class Report:
    """A player's hands in one ``unit``: a currency, ``"chips"`` or ``"tournament chips"``.

    It is the unit of the most hands, and each of the ``others`` has a report of its own.
    """

    player: str
    unit: str
    hands: int
    net: int | Decimal
    """What the player won, after any rake."""
    luck: float
    """The part of ``net`` that is above the player's equity in the ``all_ins``."""
    all_ins: int
    hidden_all_ins: int
    """Further all-ins, which are not in ``luck`` because the record hides cards."""
    decisions: int
    hidden_decisions: int
    """Further decisions, which were not judged because the record hides the player's cards."""
    betting_not_judged: int = 0
    """The folds, checks, calls, bets and raises of hold'em and Crazy Pineapple. None is judged."""
    mistake_count: int
    mistake_cost: float
    """Of all the mistakes, listed or not."""
    mistakes: tuple[Mistake, ...] = field(repr=False)
    """The costliest first."""
    side_bets: int = 0
    side_bet_cost: float = 0.0
    """What the ``side_bets`` of Caribbean Stud lose on average. It is not in ``mistake_cost``."""
    games: Mapping[str, Mapping[str, int | Decimal]] = field(hash=False)
    """By each game's title, its ``hands`` and its ``net``."""
    graph: tuple[tuple[int, int | Decimal, float], ...] = field(repr=False)
    """The hands, the net and the luck so far, at up to 1,001 points in order of time."""
    others: tuple[Report, ...] = ()
    left_out: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The hands that are in no figure: ``unreadable``, ``unfinished``, ``misrecorded`` and
    ``duplicate``. Only the first report has them."""
    problems: tuple[str, ...] = field(default=(), repr=False)
    """The messages for the first ten of those, duplicates apart."""

    def to_dict(self) -> dict[str, Any]:
        """The report in JSON's types."""
        return {each.name: _plain(getattr(self, each.name)) for each in fields(self)}
