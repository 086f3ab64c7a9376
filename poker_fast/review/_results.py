"""The records that a review returns."""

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
    """A move that does worse than another, on average over the cards that the player had not seen.

    Attributes:
        file: The history or the ledger that holds the hand.
        hand: The hand's label in its file, or its number in a ledger.
        game: The game's title, such as ``"Crazy Pineapple"``.
        situation: What the player held and faced, in words.
        played: The move that was made.
        better: The move that would have done better.
        cost: What the better move gains on average, in the report's unit.
        error: How far off the cost may be. It is always less than the cost.
        leak: The name of the ``Leak`` that this mistake belongs to.
        move: The move's index in the hand's ``moves()``.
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
    """All of a player's mistakes of one kind.

    Attributes:
        name: The kind of mistake, such as ``"opening too loose"``.
        count: The number of those mistakes.
        cost: Their total cost, in the report's unit.
    """

    name: str
    count: int
    cost: float


@dataclass(frozen=True, kw_only=True)
class Stats(Tabular):
    """A player's statistics in hold'em and Crazy Pineapple, as trackers define them.

    A share runs from 0 to 1, and is ``None`` if the player had no chance to take.

    Attributes:
        hands: The number of hands.
        bb_per_100: The big blinds won in a hundred hands, after any rake.
        bb_per_100_interval: The ends of its 95% interval, or ``None`` for a single hand.
        vpip: The share of hands in which the player called or raised before the flop.
        pfr: The share of hands in which the player raised before the flop.
        three_bet: The share of chances to reraise a single raise that the player took.
        continuation_bet: The share of chances to bet the flop, as the last raiser, that were taken.
        went_to_showdown: The share of flops seen that the player took to a showdown.
        won_at_showdown: The share of showdowns in which the player won any part of a pot.
        chances: The sample size of each share, by its name.
        positions: These statistics for each position, such as ``"BTN"``, in the order of play.
    """

    hands: int
    bb_per_100: float
    bb_per_100_interval: tuple[float, float] | None
    vpip: float | None
    pfr: float | None
    three_bet: float | None
    continuation_bet: float | None
    went_to_showdown: float | None
    won_at_showdown: float | None
    chances: Mapping[str, int] = field(hash=False)
    positions: Mapping[str, Stats] = field(hash=False, repr=False)

    _notebook = "poker_fast.review._notebook"


@dataclass(frozen=True, kw_only=True)
class OfcStats:
    """A player's statistics in OFC, outside Fantasyland.

    Attributes:
        hands: The number of hands.
        fouls: The share of hands that fouled, from 0 to 1.
        royalties: The points of royalties in an average hand.
        fantasyland: The share of hands that earned Fantasyland, from 0 to 1.
        adviser: These statistics for the adviser's quick player on the same cards, or ``None`` if
            no record gives those cards.
    """

    hands: int
    fouls: float
    royalties: float
    fantasyland: float
    adviser: OfcStats | None = None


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
    """The review of a player's hands in one unit, such as dollars or chips.

    ``report`` returns that of the unit with the most hands, and the rest are in its ``others``.

    Attributes:
        player: The player's name.
        unit: A currency, ``"chips"`` or ``"tournament chips"``. Every amount is in this unit.
        hands: The number of hands.
        net: What the player won, after any rake. Money is a ``Decimal``.
        luck: The part of ``net`` that is above the player's equity in the ``all_ins``.
        all_ins: The number of all-ins that ``luck`` covers.
        hidden_all_ins: The number of further all-ins, whose records hide cards.
        decisions: The number of moves that were judged.
        hidden_decisions: The number not judged because the record hides the player's cards.
        betting_not_judged: The number of folds, checks, calls, bets and raises of hold'em and
            Crazy Pineapple that were not judged.
        betting_unsolved: The number of those that more ``solves`` would have judged.
        share_judged: The share of all decisions that were judged, or ``None`` if there were none.
        mistake_count: The number of mistakes, listed or not.
        mistake_cost: The total cost of the mistakes, listed or not.
        mistakes: The costliest mistakes, worst first.
        leaks: All the mistakes by kind, with the costliest kind first.
        stats: The statistics of hold'em and Crazy Pineapple, or ``None`` without such hands.
        ofc_stats: The statistics of OFC, or ``None`` without a hand outside Fantasyland.
        side_bets: The number of side bets placed in Caribbean Stud.
        side_bet_cost: What those bets lose on average. It is not part of ``mistake_cost``.
        games: The ``"hands"`` and the ``"net"`` of each game, by its title.
        graph: The hands, the net and the luck so far, at up to 1,001 points in order of time.
        others: A report for each other unit.
        left_out: The number of hands that are in no figure, by cause: ``"unreadable"``,
            ``"unfinished"``, ``"misrecorded"`` or ``"duplicate"``. Only the first report has it.
        problems: The messages for the first ten of those hands, apart from duplicates.
    """

    player: str
    unit: str
    hands: int
    net: int | Decimal
    luck: float
    all_ins: int
    hidden_all_ins: int
    decisions: int
    hidden_decisions: int
    betting_not_judged: int = 0
    betting_unsolved: int = 0
    share_judged: float | None = None
    mistake_count: int
    mistake_cost: float
    mistakes: tuple[Mistake, ...] = field(repr=False)
    leaks: tuple[Leak, ...] = field(default=(), repr=False)
    stats: Stats | None = field(default=None, repr=False)
    ofc_stats: OfcStats | None = field(default=None, repr=False)
    side_bets: int = 0
    side_bet_cost: float = 0.0
    games: Mapping[str, Mapping[str, int | Decimal]] = field(hash=False)
    graph: tuple[tuple[int, int | Decimal, float], ...] = field(repr=False)
    others: tuple[Report, ...] = ()
    left_out: Mapping[str, int] = field(default_factory=dict, hash=False)
    problems: tuple[str, ...] = field(default=(), repr=False)

    _notebook = "poker_fast.review._notebook"

    def to_dict(self) -> dict[str, Any]:
        """Returns the whole report in JSON's types, as ``--json`` prints it."""
        return {each.name: _plain(getattr(self, each.name)) for each in fields(self)}
