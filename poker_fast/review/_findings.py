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
    """The ``luck`` of an all-in in chips, and the chips that the hand's ``pots`` paid in all."""

    luck: float
    pots: int


class Unsolved(NamedTuple):
    """A seat's ``decisions`` that wait for solves. The ``pot`` is the last one's, in big blinds."""

    decisions: int
    pot: float
    has_river: bool

    @property
    def solves(self) -> int:
        """Returns the solves needed. A river takes two, as its ranges come from its turn's."""
        return 2 if self.has_river else 1


class Habits(NamedTuple):
    """Whether a seat took each chance that ``Stats`` counts, or ``None`` if it had none."""

    position: str
    big_blind: int
    vpip: bool | None = None
    pfr: bool | None = None
    three_bet: bool | None = None
    continuation_bet: bool | None = None
    went_to_showdown: bool | None = None
    won_at_showdown: bool | None = None


class FinishedBoard(NamedTuple):
    """How a hand of OFC ended for one seat."""

    fouled: bool
    royalties: int
    earns_fantasyland: bool


@dataclass(frozen=True, kw_only=True)
class Findings:
    """What a review finds about one seat in one hand.

    The ``hidden`` fields count what depends on cards that the record hides.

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
    unsolved: Unsolved | None = None
    habits: Habits | None = None
    board: FinishedBoard | None = None
    advisers_board: FinishedBoard | None = None


def mistakes_among(verdicts: Mapping[int, Verdict | None]) -> tuple[tuple[int, Verdict], ...]:
    """Returns the mistakes among some verdicts, which go by the numbers of their moves."""
    return tuple([(move, one) for move, one in verdicts.items() if one and one.is_mistake])


def seed_of(seen: CardsLike) -> int:
    """Returns a seed from the cards seen, so hidden cards and a file's order cannot change it."""
    return mask_of(parse_with_jokers(seen))
