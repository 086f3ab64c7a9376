"""``equity``: checks a question, and has it counted or sampled."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING, Literal

from poker_fast._binding.core import backend
from poker_fast._support.checks import check_int, check_seed, seed_or_fresh, short_repr
from poker_fast._support.chunks import Progress, check_progress
from poker_fast.errors import PokerError
from poker_fast.odds import _exact, _sampling
from poker_fast.odds._jobs import ask, first_seat_with_range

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
    return first_seat_with_range(ask(hands, board, dead, game, discard, high_low, throw).job)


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
    """Each player's share of the pot if all go to the showdown.

    ``hands`` holds a hand or a range for each player: ``["AhKh", "QQ+,AKs", "random"]``.

    ``game`` is ``"holdem"`` or ``"pineapple"``, where ``discard`` is as in ``pineapple.Rules``.
    ``throw`` lists the discards that are fixed; the discard policy makes the others. In Pineapple
    a hand of two cards is one that has discarded.

    The result is exact unless ``samples`` or ``target_error`` is given, and a job too large for
    that raises ``LimitError``. Sampling ends after ``samples`` deals, or once every player's
    standard error is within ``target_error``. ``samples="auto"`` is exact whenever that is quick.

    ``executor`` spreads the work and changes no digit. ``progress(done, total)`` is called after
    each chunk of it.
    """
    question = ask(hands, board, dead, game, discard, high_low, throw)
    if seed is not None:
        check_seed(seed)
    check_progress(progress)
    target = None if target_error is None else check_target(target_error)
    if samples is None and target is None:
        return _exact.count(question, _exact.cheapest(question), executor, progress)
    if isinstance(samples, str) and samples == "auto":
        if plan := _exact.cheapest(question, AUTO_COST):
            return _exact.count(question, plan, executor, progress)
        samples = None if target else AUTO_SAMPLES
    deals = MAX_SAMPLES if samples is None else check_int("samples", samples, 1, MAX_SAMPLES)
    backend()
    return _sampling.sample(question, deals, target, seed_or_fresh(seed), executor, progress)
