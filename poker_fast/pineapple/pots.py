"""The main pot and the side pots, and their division into whole chips."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

_new = tuple.__new__


class Pot(NamedTuple):
    """Chips, and the seats that can win them."""

    amount: int
    eligible: tuple[int, ...]


class Share(NamedTuple):
    """What a seat takes from one pot, or one half of it. ``chips`` includes any odd chip."""

    seat: int
    chips: int
    odd_chip: bool = False


def build_pots(put_in: Sequence[int], dead: int, live: Sequence[int]) -> list[Pot]:
    """The main pot, then each side pot. ``put_in`` is by seat, folded seats included."""
    total, levels = dead + sum(put_in), {put_in[seat] for seat in live}
    if total and len(levels) == 1:
        return [_new(Pot, (total, tuple(live)))]
    pots = []
    taken = 0
    for level in sorted(levels):
        eligible = tuple([seat for seat in live if put_in[seat] >= level])
        reach = dead + sum([chips if chips < level else level for chips in put_in])
        if reach > taken:
            pots.append(Pot(reach - taken, eligible))
            taken = reach
    beyond = total - taken  # folded seats' chips, above all that a live one put in
    if beyond:
        last = pots.pop() if pots else Pot(0, tuple(live))
        pots.append(Pot(last.amount + beyond, last.eligible))
    return pots


def divide(amount: int, winners: Sequence[int]) -> tuple[Share, ...]:
    """Equal shares for seats in order, which is clockwise from the button: odd chips go first."""
    if len(winners) == 1:
        return (_new(Share, (winners[0], amount, False)),)
    each, odd = divmod(amount, len(winners))
    with_odd_chip = [Share(seat, each + 1, odd_chip=True) for seat in winners[:odd]]
    return tuple(with_odd_chip + [Share(seat, each) for seat in winners[odd:]])
