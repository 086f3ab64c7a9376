"""What a trip to Fantasyland is worth, in points from each opponent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from functools import cache
from numbers import Real
from typing import NamedTuple, TypeAlias

from poker_fast._support.checks import check_list, short_repr
from poker_fast.errors import PokerError
from poker_fast.ofc.rules import FANTASYLAND_CARDS, Repeat, Rules, check_rules

Worth: TypeAlias = tuple[float, ...]
WorthLike: TypeAlias = float | Iterable[float] | None

MAX_WORTH = 10_000
_SIZES = 4  # of a Fantasyland hand: 14 to 17 cards


class SelfPlay(NamedTuple):
    """Heads-up hands between Fantasyland and an ordinary board. Each field goes by cards dealt."""

    points: Worth  # won by the player in Fantasyland
    repeats: Worth  # that player's chance to stay
    entries: Worth  # the other player's chance to earn so many cards


# Printed by tools/ofc_selfplay.py: docs/reference/ofc-strength.md has the commands.
_RECORDS = {  # by middle, jokers and progressive
    ("high", 0, False): SelfPlay(points=(10.914,), repeats=(0.103,), entries=(0.237,)),
    ("high", 0, True): SelfPlay(
        points=(11.101, 15.604, 20.175, 24.508),
        repeats=(0.103, 0.191, 0.338, 0.54),
        entries=(0.049, 0.089, 0.097, 0.001),
    ),
    ("deuce", 0, False): SelfPlay(
        points=(7.291, 11.707), repeats=(0.164, 0.344), entries=(0.394, 0.024)
    ),
    ("high", 1, False): SelfPlay(points=(10.892,), repeats=(0.245,), entries=(0.33,)),
    ("high", 2, False): SelfPlay(points=(10.959,), repeats=(0.372,), entries=(0.402,)),
    ("high", 1, True): SelfPlay(
        points=(11.301, 16.339, 21.305, 26.024),
        repeats=(0.242, 0.357, 0.508, 0.679),
        entries=(0.055, 0.123, 0.14, 0.003),
    ),
    ("high", 2, True): SelfPlay(
        points=(11.614, 16.985, 22.305, 27.31),
        repeats=(0.368, 0.483, 0.627, 0.769),
        entries=(0.052, 0.14, 0.194, 0.006),
    ),
}


def worth_from(record: SelfPlay, rules: Rules) -> Worth:
    """Returns the worth of each size of Fantasyland, by iterating to a fixed point.

    A trip is worth its points, plus its chance of a repeat, less the trip that the opponent earns.
    """
    first = nothing = (0.0,) * len(record.points)
    for _ in range(200):  # the error shrinks by a sixth or more each time
        lost = sum([chance * worth for chance, worth in zip(record.entries, first, strict=True)])
        once = tuple([points - lost for points in record.points])
        later = {"endless": first, "classic": once, "never": nothing}[rules.repeat]
        first = tuple(
            [
                once[size] + chance * later[size if rules.repeat_same_cards else 0]
                for size, chance in enumerate(record.repeats)
            ]
        )
    found = [round(worth, 1) for worth in first]
    return tuple(found + found[-1:] * (_SIZES - len(found)))


@cache
def _measured(form: tuple[str, int, bool], repeat: Repeat, same_cards: bool) -> Worth:
    return worth_from(_RECORDS[form], Rules(repeat=repeat, repeat_same_cards=same_cards))


def fantasyland_values(rules: Rules | None = None) -> Worth:
    """Returns the default worth of a Fantasyland of 14, 15, 16 and 17 cards.

    Each is in points from each opponent. They were measured in each variant's self-play, with
    American royalties and the usual conditions for a repeat. A size that the rules never deal has
    the worth of the largest that they do.
    """
    rules = check_rules(rules)
    if not rules.fantasyland:
        return (0.0,) * _SIZES
    form = rules.middle, rules.jokers, rules.progressive
    return _measured(form, rules.repeat, rules.repeat_same_cards)


def repeat_worth(worth: Worth, rules: Rules, dealt: int) -> float:
    """Returns what a repeat is worth to a player who was dealt this many cards."""
    return worth[max(dealt - FANTASYLAND_CARDS, 0) if rules.repeat_same_cards else 0]


def check_worth(value: WorthLike, rules: Rules) -> Worth:
    """Returns a caller's ``fantasyland_value`` as four numbers."""
    if value is None:
        return fantasyland_values(rules)
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)
    given: list[object] = (
        check_list("numbers in fantasyland_value", value, _SIZES, PokerError)  # type: ignore[arg-type]
        if several
        else [value]
    )
    if len(given) not in (1, _SIZES):
        raise PokerError(
            f"fantasyland_value is one number, or four for 14 to 17 cards, not {short_repr(given)}"
        )
    worth = [check_number("fantasyland_value", number, MAX_WORTH) for number in given]
    return tuple(worth) * (_SIZES // len(worth))


def check_number(name: str, value: object, most: int) -> float:
    """Returns ``value`` as a float, or raises unless it is from 0 to ``most``."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {short_repr(value)}")
    if value < 0 or not value <= most:
        raise PokerError(f"{name} must be from 0 to {most:,}, not {short_repr(value)}")
    return float(value)
