"""The Independent Chip Model (ICM), which says what a tournament's stacks are worth in prizes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from decimal import Decimal
from math import fsum, nan
from numbers import Real
from operator import index
from typing import Any, Self

from poker_fast._binding.icm import MOST_PLAYERS, exact_shares, sampled_shares
from poker_fast._support.checks import MAX_CHIPS, check_int, check_list, check_seed, short_repr
from poker_fast.errors import LimitError, RulesError

_PLAYERS_A_DRAW = 8  # drawing one place costs about as much as crediting so many players
_USUAL_DRAWS, _MOST_DRAWS = 2_000_000, 200_000_000
_LEAST_SAMPLES = 100
_LEAST_STACK = 1e-18  # the core divides by the chips left, and must not overflow


class Shares(tuple[float, ...]):
    """A tuple of each stack's share of the prizes, which also says how accurate the shares are."""

    _stderr: tuple[float, ...] | None

    def __new__(cls, shares: Iterable[float], stderr: Iterable[float] | None = None) -> Self:
        made = super().__new__(cls, shares)
        made._stderr = None if stderr is None else tuple(stderr)
        return made

    @property
    def exact(self) -> bool:
        """Returns whether every finishing order was counted, rather than a sample of them."""
        return self._stderr is None

    @property
    def stderr(self) -> tuple[float, ...]:
        """Returns the standard error of each share, which is 0 if the shares are exact."""
        return (0.0,) * len(self) if self._stderr is None else self._stderr


def _in_order(name: str, items: Iterable[Any]) -> list[Any]:
    if isinstance(items, Mapping | Set | bytes):
        raise TypeError(f"{name} must be a list of numbers, not {short_repr(items)}")
    return check_list(name, items, MOST_PLAYERS)


def _amount(name: str, value: Any) -> float:
    """Returns a number from 0 to ``MAX_CHIPS``. A whole one stays an int."""
    if type(value) is int and 0 <= value <= MAX_CHIPS:
        return value
    if hasattr(value, "as_py"):  # a cell of an Arrow array
        value = value.as_py()
    is_whole = hasattr(value, "__index__")
    if isinstance(value, bool) or not (is_whole or isinstance(value, Real | Decimal)):
        raise TypeError(f"{name} must be a number, not {short_repr(value)}")
    amount = nan
    with suppress(OverflowError, ValueError):
        amount = index(value) if is_whole else float(value)
    if not 0 <= amount <= MAX_CHIPS:
        raise RulesError(f"{name} must be from 0 to {MAX_CHIPS:,}, not {short_repr(value)}")
    return amount


def _stack(value: Any) -> float:
    stack = _amount("a stack", value)
    if 0 < stack < _LEAST_STACK:
        raise RulesError(f"a stack must be 0, or at least {_LEAST_STACK}, not {short_repr(value)}")
    return stack


def _contested(stacks: list[float], prizes: list[float], samples: int | None, seed: int) -> Shares:
    """Returns the shares of stacks that are above 0 and sorted by size, given a prize for each."""
    # All are sure of the least prize. Without it, there are fewer places to fill.
    sure = min(prizes, default=0.0)
    above = [prize - sure for prize in prizes]
    while above and not above[-1]:
        above.pop()
    if not above:
        return Shares([sure] * len(stacks))
    if samples is None and (shares := exact_shares(stacks, above)):
        return Shares([sure + share for share in shares])
    draws = len(above) + len(stacks) // _PLAYERS_A_DRAW
    if samples is None:
        samples = max(_USUAL_DRAWS // draws, _LEAST_SAMPLES)
    elif samples * draws > _MOST_DRAWS:
        raise LimitError(f"this field takes {_MOST_DRAWS // draws:,} samples, not {samples:,}")
    shares, errors = sampled_shares(stacks, above, seed, samples)
    return Shares([sure + share for share in shares], errors)


def icm(
    stacks: Iterable[float], prizes: Iterable[float], *, samples: int | None = None, seed: int = 0
) -> Shares:
    """Returns each stack's expected share of the prizes, by the Malmuth-Harville model.

    The shares are exact for up to 20 stacks, and for more where the prizes are few. Otherwise they
    come from a sample of finishing orders.

    Args:
        stacks: The stacks, in any unit, such as big blinds. Stacks of 0 share the last places.
        prizes: The prizes, first place first. Those past the number of stacks are left out.
        samples: A number of finishing orders to draw, even if the shares could be exact.
        seed: The seed from which finishing orders are drawn.

    Returns:
        A tuple of floats in the order of the stacks, which also has ``exact`` and ``stderr``.

    Raises:
        RulesError: There are no stacks, or a stack or a prize is negative, infinite or NaN.
        LimitError: There are too many stacks or samples.

    Example:
        >>> import poker_fast as pf
        >>> [round(share, 2) for share in pf.icm([5000, 3000, 2000], prizes=[50, 30, 20])]
        [38.39, 32.75, 28.86]
    """
    held = [_stack(stack) for stack in _in_order("stacks", stacks)]
    paid = [float(_amount("a prize", prize)) for prize in _in_order("prizes", prizes)][: len(held)]
    if not held:
        raise RulesError("there are no stacks to share the prizes")
    if samples is not None:
        samples = check_int("samples", samples, 2, _MOST_DRAWS, LimitError)
    paid += [0.0] * (len(held) - len(paid))
    alive = sorted(stack for stack in held if stack)
    found = _contested(alive, paid[: len(alive)], samples, check_seed(seed))
    shares = dict(zip(alive, found, strict=True))
    errors = dict(zip(alive, found.stderr, strict=True))
    if last_places := paid[len(alive) :]:
        shares[0], errors[0] = fsum(last_places) / len(last_places), 0.0
    stderr = None if found.exact else [errors[stack] for stack in held]
    return Shares([shares[stack] for stack in held], stderr)
