"""Calculates equity hand by hand, to break a range down or to rank the starting hands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal

from poker_fast._binding import equity as core
from poker_fast._binding.discard import policy_discard
from poker_fast._support.checks import check_choice, check_int, seed_or_fresh
from poker_fast._support.chunks import Progress, check_progress, run_chunks
from poker_fast._support.notebooks import TabularList
from poker_fast.cards import CardsLike, cards_of, format_cards
from poker_fast.errors import LimitError, PokerError
from poker_fast.odds import _exact
from poker_fast.odds._best_hands import Hand, in_every_suit, permute_suits
from poker_fast.odds._clashes import refuse_clash
from poker_fast.odds._jobs import Query, first_seat_with_range, make_query, with_random_listed
from poker_fast.odds.calculator import MAX_SAMPLES, check_target, equity
from poker_fast.odds.grid import cell_of
from poker_fast.odds.ranges import (
    HOLE_CARDS,
    Range,
    RangeError,
    RangeLike,
    from_weights,
    known_hand,
)

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from poker_fast.odds._results import Equity

SAMPLES_EACH = 100_000
_AUTO_COST = 3 * 10**9  # as _exact counts cost

_Row = tuple[str, int, Range]
"""A name, its number of hands, and the part of a range that has their equity."""


@dataclass(frozen=True, kw_only=True)
class HandEquity:
    """The equity of one hand, or of one class of hands.

    Attributes:
        hand: The hand, such as ``"AhKh"``, or the class, such as ``"AKs"``.
        combos: The number of hands that the row stands for.
        equity: The mean share of the pot.
        stderr: The standard error of ``equity``, which is 0 if it is exact.
        deals: The number of deals counted.
        seed: The seed of the sample, or ``None`` if the equity is exact.
    """

    hand: str
    combos: int
    equity: float
    stderr: float
    deals: int
    seed: int | None


class HandEquities(TabularList[HandEquity]):
    """A list of hands with their equities."""

    _notebook = "poker_fast.odds._notebook"


class _Spot:
    """A checked deal, whose equity can be found with any part of one seat's range."""

    def __init__(self, job: core.Job, seat: int, game: str, discard: str) -> None:
        self.seat, self._high_low = seat, job.high_low
        self._deal = tuple(job.board), cards_of(job.dead), game, discard
        # None is marked as known, so that a part which needs its cards is left out, not refused.
        self._ranges = [
            from_weights(dict(core.unpack(hands)))._replace(known=0) if hands else Range(cards, b"")
            for hands, cards in zip(job.ranges, job.cards, strict=True)
        ]

    def _hands(self, part: Range) -> list[Any]:
        return [part if seat == self.seat else each for seat, each in enumerate(self._ranges)]

    def query(self, part: Range) -> Query:
        return make_query(self._hands(part), *self._deal, self._high_low, ())

    def equity(
        self, samples: int | None, target: float | None, seed: int, part: Range
    ) -> Equity | None:
        """Returns the equity with this part of the range, or ``None`` if it cannot be dealt."""
        hands, high_low = self._hands(part), self._high_low
        try:
            return equity(hands, *self._deal, samples, seed, high_low=high_low, target_error=target)
        except RangeError:
            return None


def _can_count(spot: _Spot, parts: Iterable[Range], most: int) -> bool:
    """Returns whether all the parts together cost no more than ``most`` to count exactly."""
    for part in parts:
        try:
            plan = _exact.cheapest(spot.query(part), most)
        except RangeError:
            continue
        if plan is None:
            return False
        most -= plan.cost
    return True


def _best_first(
    spot: _Spot,
    rows: Sequence[_Row],
    samples: int | Literal["auto"] | None,
    target_error: float | None,
    seed: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> HandEquities:
    """Returns the equity of each row, best first. Equal rows keep their order.

    All the samples use one seed (common random numbers), so that luck does less to the order.
    """
    check_progress(progress)
    seed = seed_or_fresh(seed)
    target = None if target_error is None else check_target(target_error)
    deals, parts = None, list(dict.fromkeys(part for _, _, part in rows))
    if isinstance(samples, str) and samples == "auto":
        if _can_count(spot, parts, _AUTO_COST):
            target = None
        elif target is None:
            deals = SAMPLES_EACH
    elif samples is not None:
        deals = check_int("samples", samples, 1, MAX_SAMPLES)
    elif target is None and not _can_count(spot, parts, _exact.MAX_COST):
        raise LimitError(
            f"these {len(parts):,} hands have too many deals to count exactly: "
            "sample them with samples= (on the command line, --samples)"
        )
    by_part = {}
    with closing(run_chunks(partial(spot.equity, deals, target, seed), parts, executor)) as results:
        for part, result in zip(parts, results, strict=True):
            by_part[part] = result
            if progress:
                progress(len(by_part), len(parts))
    found = [
        HandEquity(
            hand=name,
            combos=combos,
            equity=result.equity[spot.seat],
            stderr=result.stderr[spot.seat],
            deals=result.deals,
            seed=result.seed,
        )
        for name, combos, part in rows
        if (result := by_part[part]) is not None
    ]
    if not found:
        refuse_clash()
    return HandEquities(sorted(found, key=attrgetter("equity"), reverse=True))


def _class_name(job: core.Job, hand: Hand) -> str:
    """Returns the name of a hand's cell in the grid, such as ``AKs``.

    Three cards go by the two that the policy keeps, which sees the flop if the job lets it.
    """
    if len(hand) == 3:
        flop = job.board[:3] if job.discard != core.BLIND and len(job.board) >= 3 else b""
        thrown = policy_discard(hand, flop, job.high_low)
        hand = tuple([card for card in hand if card != thrown])
    return cell_of(*hand)


def _rows_by_class(job: core.Job, seat: int) -> list[_Row]:
    classes: dict[str, dict[Hand, int]] = {}
    for hand, weight in core.unpack(job.ranges[seat]):
        classes.setdefault(_class_name(job, hand), {})[hand] = weight
    return [(name, len(hands), from_weights(hands)) for name, hands in classes.items()]


def _rows_by_hand(job: core.Job, seat: int) -> list[_Row]:
    """Returns a row for each hand. Suit-isomorphic hands share a part, which is counted once."""
    symmetries = core.symmetries(job)
    suit_orders = [suits for at, suits in enumerate(permutations(range(4))) if symmetries >> at & 1]
    return [
        (
            format_cards(hand, ""),
            1,
            known_hand(max([permute_suits(hand, suits) for suits in suit_orders])),
        )
        for hand, _ in core.unpack(job.ranges[seat])
    ]


def breakdown(
    hands: Iterable[RangeLike],
    board: CardsLike = "",
    dead: CardsLike = "",
    game: str = "holdem",
    discard: str = "flop",
    samples: int | Literal["auto"] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    player: int | None = None,
    by: str = "hand",
    high_low: bool = False,
    throw: CardsLike = "",
    target_error: float | None = None,
    progress: Progress | None = None,
) -> HandEquities:
    """Returns the equity of each hand in one player's range, best first.

    The arguments and errors are those of ``equity``, except that ``samples`` and ``target_error``
    apply to each row. A hand that cannot be dealt is left out.

    Args:
        player: The index in ``hands`` of the range. By default it is the first with several hands.
        by: ``"hand"`` gives a row for each hand. ``"class"`` gives one for each cell of the grid,
            such as ``AKs``, with its hands weighted as they are dealt. Three cards fall in the cell
            of the two that the discard policy keeps: on the flop if that is given and ``discard``
            is not ``"preflop"``, and otherwise before it.

    Returns:
        A list of ``HandEquity``, which also has ``to_frame()``.

    Example:
        >>> from poker_fast import odds
        >>> best = odds.breakdown(["QQ+,AKs", "AhJh"], board="9h8h2c")[0]
        >>> best.hand, round(best.equity, 4)
        ('AsAd', 0.6182)
    """
    query = make_query(hands, board, dead, game, discard, high_low, throw)
    job = with_random_listed(query.job)
    last = len(job.ranges) - 1
    seat = first_seat_with_range(job) if player is None else check_int("player", player, 0, last)
    by_class = check_choice("by", by, ("hand", "class"), PokerError) == "class"
    rows = (_rows_by_class if by_class else _rows_by_hand)(job, seat)
    spot = _Spot(query.job, seat, game, discard)
    return _best_first(spot, rows, samples, target_error, seed, executor, progress)


def starting_hands(
    opponents: int = 1,
    game: str = "pineapple",
    discard: str = "flop",
    samples: int | Literal["auto"] | None = "auto",
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    high_low: bool = False,
    target_error: float | None = None,
    progress: Progress | None = None,
) -> HandEquities:
    """Returns the starting hands with their equities against random opponents, best first.

    Pineapple has 1,755 rows and hold'em 169, because a row stands for all the hands that differ
    only by a permutation of the suits. The other arguments are as in ``breakdown``. More opponents
    than the deck can serve raise ``LimitError``.
    """
    size = HOLE_CARDS[check_choice("game", game, HOLE_CARDS)]
    players = 1 + check_int("opponents", opponents, 1, (52 - 5) // size - 1, LimitError)
    query = make_query(["random"] * players, "", "", game, discard, high_low, "")
    rows: list[_Row] = []
    seen: set[Hand] = set()
    for hand in combinations(range(51, -1, -1), size):  # the highest of a class comes first
        if hand not in seen:
            seen |= (alike := in_every_suit(hand))
            rows.append((format_cards(hand, ""), len(alike), known_hand(hand)))
    spot = _Spot(query.job, 0, game, discard)
    return _best_first(spot, rows, samples, target_error, seed, executor, progress)
