"""What each game's part of a review finds in a hand."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from poker_fast.cards import CardsLike, mask_of, parse_with_jokers
from poker_fast.review.verdicts import Verdict

STANDARD_ERRORS = 3  # that a sampled cost must exceed
BETTING = frozenset(("fold", "check", "call", "bet", "raise"))  # the kinds of event


class AllIn(NamedTuple):
    """The chips won above the expectation, of the ``pots`` that the hand paid out in all."""

    luck: float
    pots: int


@dataclass(frozen=True, kw_only=True)
class Findings:
    """Of one seat in one hand. ``hidden`` counts what turns on cards that the record hides.

    ``side_bet_cost`` is the chips that the ``side_bets`` lose on average. Each of the
    ``mistakes`` comes after the number of its move.
    """

    game: str
    decisions: int = 0
    hidden_decisions: int = 0
    betting_not_judged: int = 0
    side_bets: int = 0
    side_bet_cost: Fraction = Fraction()
    mistakes: tuple[tuple[int, Verdict], ...] = ()
    all_in: AllIn | None = None
    hidden_all_in: bool = False


def mistakes_among(verdicts: Mapping[int, Verdict | None]) -> tuple[tuple[int, Verdict], ...]:
    """Returns the mistakes among some verdicts, which go by the numbers of their moves."""
    return tuple([(move, one) for move, one in verdicts.items() if one and one.is_mistake])


def seed_of(seen: CardsLike) -> int:
    """A seed that hidden cards and the place of a hand in its file cannot change."""
    return mask_of(parse_with_jokers(seen))
