"""What a review comes to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from decimal import Decimal
from typing import Any

from poker_fast._support.notebooks import Tabular

MAX_MISTAKES = 100_000
SHARES = "vpip", "pfr", "three_bet", "continuation_bet", "went_to_showdown", "won_at_showdown"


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


@dataclass(frozen=True, kw_only=True)
class Leak:
    """A kind of mistake, such as ``"opening too loose"``: how many there were, and their cost."""

    name: str
    count: int
    cost: float


@dataclass(frozen=True, kw_only=True)
class Stats(Tabular):
    """A player's statistics in hold'em and Crazy Pineapple, as trackers define them.

    The shares are from 0 to 1. Each is of so many ``chances``, and is ``None`` if there were none.
    """

    hands: int
    bb_per_100: float
    """The big blinds won in a hundred hands, after any rake."""
    bb_per_100_interval: tuple[float, float] | None
    """The ends of its 95% interval. One hand gives none."""
    vpip: float | None
    pfr: float | None
    three_bet: float | None
    continuation_bet: float | None
    went_to_showdown: float | None
    won_at_showdown: float | None
    chances: Mapping[str, int] = field(hash=False)
    """The sample size of each share, by its name."""
    positions: Mapping[str, Stats] = field(hash=False, repr=False)
    """The same figures for each position, such as ``"BTN"``, in the order of play."""

    _notebook = "poker_fast.review._notebook"


@dataclass(frozen=True, kw_only=True)
class OfcStats:
    """A player's ``hands`` of OFC outside Fantasyland.

    ``fouls`` and ``fantasyland`` are shares from 0 to 1, and ``royalties`` is points a hand.
    """

    hands: int
    fouls: float
    royalties: float
    fantasyland: float
    adviser: OfcStats | None = None
    """What the adviser's quick player makes of the same cards, where the records give them."""


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {each.name: _plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return float(value) if isinstance(value, Decimal) else value


@dataclass(frozen=True, kw_only=True)
class Report(Tabular):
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
    """The moves that were judged."""
    hidden_decisions: int
    """Further decisions, which were not judged because the record hides the player's cards."""
    betting_not_judged: int = 0
    """The folds, checks, calls, bets and raises of hold'em and Crazy Pineapple not judged."""
    betting_unsolved: int = 0
    """Those of them that more ``solves`` would have judged."""
    share_judged: float | None = None
    """The share of all the player's decisions that were judged, or ``None`` if there were none."""
    mistake_count: int
    mistake_cost: float
    """Of all the mistakes, listed or not."""
    mistakes: tuple[Mistake, ...] = field(repr=False)
    """The costliest first."""
    leaks: tuple[Leak, ...] = field(default=(), repr=False)
    """All the mistakes, listed or not, by kind. The costliest kind is first."""
    stats: Stats | None = field(default=None, repr=False)
    """Of the hands of hold'em and Crazy Pineapple, if there were any."""
    ofc_stats: OfcStats | None = field(default=None, repr=False)
    """Of the hands of OFC, if there were any outside Fantasyland."""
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

    _notebook = "poker_fast.review._notebook"

    def to_dict(self) -> dict[str, Any]:
        """The report in JSON's types."""
        return {each.name: _plain(getattr(self, each.name)) for each in fields(self)}
