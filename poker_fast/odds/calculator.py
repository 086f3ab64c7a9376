"""The function ``equity``, which checks its arguments and has them counted or sampled."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING, Literal

from poker_fast._binding.core import backend
from poker_fast._support.checks import check_int, check_seed, seed_or_fresh, short_repr
from poker_fast._support.chunks import Progress, check_progress
from poker_fast.errors import PokerError
from poker_fast.odds import _exact, _sampling
from poker_fast.odds._jobs import first_seat_with_range, make_query

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from poker_fast.cards import CardsLike
    from poker_fast.odds._results import Equity
    from poker_fast.odds.ranges import RangeLike

MAX_SAMPLES = 10**12
LEAST_ERROR = 1e-6
AUTO_COST = 300 * 10**6  # as _exact counts cost
AUTO_SAMPLES = 1_000_000


def check_target(target: object) -> float:
    """Returns ``target`` as a float, if it is a standard error that sampling can reach."""
    if isinstance(target, bool) or not isinstance(target, Real):
        raise TypeError(f"target_error must be a number, not {short_repr(target)}")
    if not LEAST_ERROR <= target <= 1:  # type: ignore[operator]
        raise PokerError(
            f"target_error must be from {LEAST_ERROR:f} to 1, not {short_repr(target)}"
        )
    return float(target)


def first_range(
    hands: Iterable[RangeLike],
    board: CardsLike,
    dead: CardsLike,
    game: str,
    discard: str,
    high_low: bool,
    throw: CardsLike,
) -> int:
    """Returns the player whom ``breakdown`` takes by default. The arguments are ``equity``'s."""
    return first_seat_with_range(make_query(hands, board, dead, game, discard, high_low, throw).job)


def equity(
    hands: Iterable[RangeLike],
    board: CardsLike = "",
    dead: CardsLike = "",
    game: str = "holdem",
    discard: str = "flop",
    samples: int | Literal["auto"] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    high_low: bool = False,
    throw: CardsLike = "",
    target_error: float | None = None,
    progress: Progress | None = None,
) -> Equity:
    """Returns each player's mean share of the pot if all of them go to the showdown.

    The result is exact unless ``samples`` or ``target_error`` is given.

    Args:
        hands: A hand or a range for each player, such as ``["AhKh", "QQ+,AKs", "random"]``. In
            Pineapple, a hand of two cards is one that has already discarded.
        board: Up to five board cards, flop first.
        dead: Cards that nobody can be dealt.
        game: ``"holdem"`` or ``"pineapple"``.
        discard: When Pineapple's players discard: ``"flop"``, ``"turn"``, ``"preflop"`` or
            ``"showdown"``, as in ``pineapple.Rules``.
        samples: The number of deals to sample. ``"auto"`` counts exactly if that is quick, and
            otherwise samples.
        seed: Makes a sample repeatable.
        executor: A pool on which to spread the work. It does not change the result.
        high_low: Whether the pot is split with the best low of eight or better.
        throw: Discards to fix. The discard policy chooses the others.
        target_error: Stops sampling once no player's standard error is above this.
        progress: A function to call with ``(done, total)`` after each chunk of work.

    Raises:
        CardError: A card is bad, or is in two places.
        RangeError: A range is unreadable, ambiguous or empty, or the ranges cannot all be dealt.
        LimitError: The job is too large to count exactly, or needs more cards than a deck has.

    Example:
        >>> import poker_fast as pf
        >>> [round(share, 4) for share in pf.equity(["Jc5c", "QdTd"]).equity]
        [0.3552, 0.6448]
    """
    query = make_query(hands, board, dead, game, discard, high_low, throw)
    if seed is not None:
        check_seed(seed)
    check_progress(progress)
    target = None if target_error is None else check_target(target_error)
    if samples is None and target is None:
        return _exact.count(query, _exact.cheapest(query), executor, progress)
    if isinstance(samples, str) and samples == "auto":
        if plan := _exact.cheapest(query, AUTO_COST):
            return _exact.count(query, plan, executor, progress)
        samples = None if target else AUTO_SAMPLES
    deals = MAX_SAMPLES if samples is None else check_int("samples", samples, 1, MAX_SAMPLES)
    backend()
    return _sampling.sample(query, deals, target, seed_or_fresh(seed), executor, progress)
