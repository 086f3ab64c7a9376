"""The main pot and the side pots, and what a seat takes from one."""

from __future__ import annotations

from collections.abc import Sequence

from poker_fast._binding import betting as core
from poker_fast._support.records import Record


class Pot(Record):
    """A main pot or a side pot.

    Attributes:
        amount: The chips in the pot.
        eligible: The seats that can win it.
    """

    amount: int
    eligible: tuple[int, ...]

    _tuple_fields = "amount eligible"


class Share(Record):
    """What one seat takes from a pot, or from its high or low half.

    Attributes:
        seat: The winning seat.
        chips: The chips that it takes, with any odd chip.
        odd_chip: Whether it was given a chip that could not be split evenly.
    """

    seat: int
    chips: int
    odd_chip: bool = False

    _tuple_fields = "seat chips odd_chip"


def build_pots(
    put_in: Sequence[int], dead: int, live: Sequence[int], rake: core.RakeTerms | None = None
) -> tuple[Pot, ...]:
    """Returns the main pot and then each side pot, less any ``rake``.

    ``put_in`` is by seat, folded seats included.
    """
    pots = core.build_pots(put_in, dead, live, rake)
    return tuple([Pot(amount=amount, eligible=eligible) for amount, eligible in pots])
