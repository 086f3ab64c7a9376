"""Compares a record's payouts with the engine's. Amounts are by seat, and in grains."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

_ROUNDING = 50  # a chip that is split in three and rounded loses less than one part in so many


class Verdict(NamedTuple):
    """A ``Replay.status``, and the rake if that is ``"raked"``.

    ``short`` is how much less the record pays each seat, for the rake or an odd chip.
    """

    status: str
    rake: int = 0
    short: Sequence[int] = ()


MATCH, DIFFERS, UNRECORDED = Verdict("match"), Verdict("differs"), Verdict("unrecorded")


class Payout(NamedTuple):
    """The engine's payout, in which each seat ``won`` this much.

    ``odd_chips`` gives for each the odd chips that it got, and those that it might have got. In
    our own records, ``strict`` holds a whole one to our order.
    """

    won: Sequence[int]
    chip: int
    odd_chips: Callable[[], Sequence[tuple[int, int]]]
    strict: bool


def _within_odd_chips(short: Sequence[int], payout: Payout) -> tuple[bool, bool]:
    """Returns whether odd chips explain all who got more, and whether all who got less."""
    slack = 1 if payout.strict else 0
    more = less = True
    for lack, (given, missed) in zip(short, payout.odd_chips(), strict=True):
        more = more and -lack <= max(0, missed * payout.chip - slack)
        less = less and lack <= max(0, given * payout.chip - slack)
    return more, less


def compare(short: Sequence[int], payout: Payout) -> Verdict:
    """Returns the verdict on a record that pays each seat ``short`` less than the engine does."""
    if not any(short):
        return MATCH
    for lack, won in zip(short, payout.won, strict=True):
        if lack and (not won or lack >= won):
            return DIFFERS  # a loser's chips moved, or a winner was paid nothing
    rake, rounding = sum(short), payout.chip // _ROUNDING
    if min(short) < 0:
        more, less = _within_odd_chips(short, payout)
        if more and less and abs(rake) <= rounding:
            return Verdict("odd_chip", short=short)
        if not more or rake <= 0:
            return DIFFERS
    return Verdict("raked", rake, short)


def is_plausible_rake(rake: int, pot: int, big_blind: int) -> bool:
    """Returns whether what the winners lack could be a rake that the record does not state."""
    return 10 * rake <= pot or rake <= big_blind


def together(verdicts: Sequence[Verdict], stated_rake: int | None) -> Verdict:
    """Joins the verdicts on the stacks and on the winnings, and checks any stated rake."""
    if not verdicts:
        return UNRECORDED
    rakes = {verdict.rake for verdict in verdicts} - {0}
    if DIFFERS in verdicts or len(rakes) > 1 or stated_rake not in (None, sum(rakes)):
        return DIFFERS
    return max(verdicts, key=lambda verdict: (verdict.rake, verdict != MATCH))
