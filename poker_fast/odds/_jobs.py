"""Checks a request for equity and turns it into a job for the core.

A lineup, here and in csrc/equity/, is one hand for each player.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from poker_fast._binding import equity as core
from poker_fast._binding.discard import policy_discard
from poker_fast._support.checks import check_choice, check_list, check_ordered, check_type
from poker_fast.cards import BITS, CARDS, Card, CardsLike, cards_of, exactly, mask_of, parse_cards
from poker_fast.errors import CardError, LimitError, PokerError, RulesError
from poker_fast.odds.ranges import (
    HOLE_CARDS,
    Range,
    RangeError,
    RangeLike,
    from_weights,
    known_hand,
    read_range,
)

# Betting aside, "flop" and "turn" are one game: both discard with just the flop in sight.
TIMINGS = {
    "flop": core.ON_FLOP,
    "turn": core.ON_FLOP,
    "preflop": core.BLIND,
    "showdown": core.NEVER,
}
_NONE = ""  # the default for cards, which is not worth parsing


class Query(NamedTuple):
    """A job for the core, with the facts about it that only Python needs."""

    job: core.Job
    heaviest: int  # the most that a lineup can weigh
    discards: tuple[Card | None, ...]


def _fix_discards(ranges: list[Range], cards: Iterable[Card]) -> list[Card | None]:
    """Removes each card from the range that is sure to hold it, and returns each seat's discard."""
    discards: list[Card | None] = [None] * len(ranges)
    for card in cards:
        holders = [r.hands and not core.live_hands(r.hands, BITS[card]) for r in ranges]
        if not any(holders):
            raise CardError(f"{card} cannot be thrown: no player is sure to hold it")
        seat = holders.index(True)
        if ranges[seat].cards == 2:
            raise CardError(f"{card} cannot be thrown: player {seat + 1} would keep only one card")
        weights = core.unpack(ranges[seat].hands)
        ranges[seat] = from_weights({tuple(c for c in h if c != card): w for h, w in weights})
        discards[seat] = card
    return discards


def _follow_policy(
    ranges: list[Range], discards: list[Card | None], flop: Sequence[Card], high_low: bool
) -> None:
    """Makes the policy's discard for each known hand, updating ``ranges`` and ``discards``."""
    for seat, each in enumerate(ranges):
        if each.known and each.cards == 3:
            ((hand, _),) = core.unpack(each.hands)
            discards[seat] = thrown = CARDS[policy_discard(hand, flop, high_low)]
            ranges[seat] = known_hand(tuple([card for card in hand if card != thrown]))


def _live(ranges: Sequence[bytes], known: Sequence[int], gone: int) -> tuple[bytes, ...]:
    """Returns each range without the hands that hold a card known to be elsewhere."""
    for mask in known:
        if mask & gone:
            mask_of(cards_of(mask), cards_of(gone))  # raises, and names the card
        gone |= mask
    if all(known):
        return tuple(ranges)
    live = []
    for seat, hands in enumerate(ranges):
        if hands and not known[seat] and not (hands := core.live_hands(hands, gone)):
            raise RangeError(
                f"the range of player {seat + 1} cannot be dealt: "
                "each of its hands needs a card that is on the board, dead or in another hand"
            )
        live.append(hands)
    return tuple(live)


def make_query(
    hands: Iterable[RangeLike],
    board: CardsLike,
    dead: CardsLike,
    game: str,
    discard: str,
    high_low: bool,
    throw: CardsLike,
) -> Query:
    """Checks the arguments of ``equity`` that describe the deal, and returns them as a query."""
    size = HOLE_CARDS[check_choice("game", game, HOLE_CARDS)]
    timing = TIMINGS[check_choice("discard", discard, TIMINGS)]
    check_type("high_low", high_low, bool)
    ranges = [read_range(hand, size) for hand in check_list("hands", hands, core.MOST_PLAYERS)]
    if len(ranges) < 2:
        raise PokerError(f"equity needs at least 2 hands, not {len(ranges)}: 'random' is any hand")
    shown = () if board is _NONE else exactly("the board", board, 0, 5)
    if size == 3 and timing == core.ON_FLOP and len(shown) > 3:
        check_ordered("the board", board)  # the discards go by its first three cards
    out = () if dead is _NONE else parse_cards(dead)
    thrown = () if throw is _NONE else parse_cards(throw)
    needed = sum([each.cards for each in ranges]) + 5 + len(out)
    if needed > 52:
        raise LimitError(
            f"{len(ranges)} hands, a board and {len(out)} dead cards need {needed} cards, "
            "and the deck has 52"
        )
    if thrown and (size == 2 or timing == core.NEVER):
        where = "hold'em" if size == 2 else "Pineapple with the discard 'showdown'"
        raise RulesError(f"{thrown[0]} cannot be thrown: nobody discards in {where}")
    discards = _fix_discards(ranges, thrown)
    if size == 3:
        if timing == core.BLIND or (timing == core.ON_FLOP and len(shown) >= 3):
            _follow_policy(ranges, discards, shown[:3] if timing == core.ON_FLOP else (), high_low)
        out = (*out, *[card for card in discards if card is not None])
    cards, packed, weights, known = zip(*ranges, strict=True)
    live = _live(packed, known, mask_of(shown, out))
    job = core.Job(live, cards, bytes(shown), mask_of(out), timing, high_low)
    return Query(job, prod(weights), tuple(discards))


def first_seat_with_range(job: core.Job) -> int:
    """Returns the first seat that has more than one hand."""
    for seat, hands in enumerate(job.ranges):
        if len(hands) != 4:
            return seat
    raise PokerError("there is no range to break down: each player has just one hand")


@cache
def _every_hand(cards: int) -> bytes:
    return core.pack((hand, 1) for hand in combinations(range(51, -1, -1), cards))


def with_random_listed(job: core.Job) -> core.Job:
    """Returns the job with each ``random`` range written out as a list of its hands."""
    if all(job.ranges):
        return job
    gone = job.dead | mask_of(job.board)
    for hands in job.ranges:
        if len(hands) == 4:
            gone |= mask_of(next(core.unpack(hands))[0])
    ranges = [
        hands or core.live_hands(_every_hand(cards), gone)
        for hands, cards in zip(job.ranges, job.cards, strict=True)
    ]
    return job._replace(ranges=tuple(ranges))
