"""Ranks the three ways to discard by their equity."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from poker_fast._binding.equity import MOST_PLAYERS
from poker_fast._support.checks import check_list, seed_or_fresh
from poker_fast._support.notebooks import TabularList
from poker_fast.cards import Card, CardsLike, exactly, format_cards, parse_cards
from poker_fast.errors import CardError, PokerError
from poker_fast.odds import equity

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from poker_fast.odds.ranges import RangeLike


@dataclass(frozen=True)
class Discard:
    """One of the three ways to discard.

    Attributes:
        card: The card that is discarded.
        kept: The two cards that are kept.
        equity: The mean share of the pot that those two win at a showdown.
        stderr: The standard error of ``equity``, which is 0 if it is exact.
    """

    card: Card
    kept: tuple[Card, ...]
    equity: float
    stderr: float


class Discards(TabularList[Discard]):
    """A list of the three ways to discard from one hand, best first."""

    _notebook = "poker_fast.pineapple._notebook"


def discards(
    hole: CardsLike,
    board: CardsLike = "",
    opponents: Iterable[RangeLike] = ("random",),
    *,
    dead: CardsLike = "",
    high_low: bool = False,
    samples: int | Literal["auto"] | None = "auto",
    seed: int | None = None,
    executor: Executor | None = None,
) -> Discards:
    """Returns each possible discard with its equity, best first.

    Of equal choices the lowest card comes first. Opponents with three cards discard at the same
    time, by the discard policy.

    Args:
        hole: The three hole cards.
        board: The flop, or nothing for a discard before it.
        opponents: Each opponent's cards or range.
        dead: Cards that are known to be out of play.
        high_low: Whether the best low takes half of the pot.
        samples: The number of deals to sample, or ``None`` to count them all. By default only a job
            too large to count quickly is sampled. All three choices meet the same deals.
        seed: Makes a sample repeatable.
        executor: Shares the work out, as in ``poker_fast.equity``.

    Raises:
        CardError: The hand is not three cards, the board is not a flop, or a card is repeated.
        PokerError: There is no opponent.

    Example:
        >>> from poker_fast import pineapple
        >>> best, *others = pineapple.discards("As Ad 7c", "Ah 9s 2d", ["KsKd"])
        >>> str(best.card)
        '7c'
    """
    cards, flop, out = exactly("the hand", hole, 3), parse_cards(board), parse_cards(dead)
    if len(flop) not in (0, 3):
        raise CardError(
            f"a discard is made on the flop or before it, so the board must be 3 cards or none, "
            f"not {len(flop)} ({format_cards(flop)})"
        )
    others = check_list("opponents", opponents, MOST_PLAYERS - 1, ordered=False)
    if not others:
        raise PokerError("a discard is ranked against at least one opponent: 'random' is any hand")
    # An iterator of cards can be read only once, and each opponent is needed three times.
    hands = [cards, *[parse_cards(o) if hasattr(o, "__next__") else o for o in others]]
    timing, seed = "flop" if flop else "preflop", seed_or_fresh(seed)
    choices = []
    for card in sorted(cards):
        result = equity(
            hands,
            flop,
            out,
            "pineapple",
            timing,
            samples,
            seed,
            executor,
            high_low=high_low,
            throw=[card],
        )
        kept = tuple(other for other in cards if other != card)
        choices.append(Discard(card, kept, result.equity[0], result.stderr[0]))
    return Discards(sorted(choices, key=lambda choice: -choice.equity))
