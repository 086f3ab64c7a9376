"""Turns a question about equity into a job for the core, or says why it has no answer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, NoReturn

from poker_fast._binding import equity as core
from poker_fast._binding.discard import policy_discard
from poker_fast._checks import at_most, instance, one_of
from poker_fast.cards import BITS, CARDS, Card, CardsLike, cards_of, exactly, mask_of, parse_cards
from poker_fast.errors import CardError, LimitError, PokerError, RulesError
from poker_fast.odds._ranges import (
    HOLE_CARDS,
    Range,
    RangeError,
    RangeLike,
    from_weights,
    read_range,
    to_weights,
)

# Betting aside, "flop" and "turn" are one game: both discard with just the flop in sight.
TIMINGS = {
    "flop": core.ON_FLOP,
    "turn": core.ON_FLOP,
    "preflop": core.BLIND,
    "showdown": core.NEVER,
}
_SEARCH_STEPS = 300_000


class Question(NamedTuple):
    """A job, and what the core has no use for."""

    job: core.Job
    ranges: Sequence[Range]  # as given, but for the discards that are known
    discards: tuple[Card | None, ...]


def _fix_discards(ranges: list[Range], cards: Iterable[Card]) -> list[Card | None]:
    """Takes each card out of the hands of the player who is sure to hold it."""
    discards: list[Card | None] = [None] * len(ranges)
    for card in cards:
        holders = [not core.live_hands(each.hands, BITS[card]) for each in ranges]
        if not any(holders):
            raise CardError(f"{card} cannot be thrown: no player is sure to hold it")
        seat = holders.index(True)
        if ranges[seat].cards == 2:
            raise CardError(f"{card} cannot be thrown: player {seat + 1} would keep only one card")
        weights = to_weights(ranges[seat]).items()
        ranges[seat] = from_weights({tuple(c for c in h if c != card): w for h, w in weights})
        discards[seat] = card
    return discards


def _live(ranges: Sequence[Range], known: Sequence[Iterable[int]], gone: int) -> tuple[bytes, ...]:
    """Each range without the hands that hold a card known to be elsewhere."""
    for hand in known:
        if mask_of(hand) & gone:
            mask_of(hand, cards_of(gone))  # raises, and names the card
        gone |= mask_of(hand)
    live = []
    for seat, each in enumerate(ranges):
        hands = each.hands if len(each.hands) == 4 else core.live_hands(each.hands, gone)
        if not hands:
            raise RangeError(
                f"the range of player {seat + 1} cannot be dealt: "
                "each of its hands needs a card that is on the board, dead or in another hand"
            )
        live.append(hands)
    return tuple(live)


def ask(
    hands: Iterable[RangeLike],
    board: CardsLike,
    dead: CardsLike,
    game: str,
    discard: str,
    high_low: bool,
    throw: CardsLike,
) -> Question:
    """Checks the arguments of ``equity`` that describe the deal."""
    size = HOLE_CARDS[one_of("game", game, HOLE_CARDS)]
    timing = TIMINGS[one_of("discard", discard, TIMINGS)]
    instance("high_low", high_low, bool)
    if isinstance(hands, dict | set | frozenset):
        raise TypeError(f"hands must be a list in seat order, not a {type(hands).__name__}")
    ranges = [read_range(hand, size) for hand in at_most("hands", hands, core.MOST_PLAYERS)]
    if len(ranges) < 2:
        raise PokerError(f"equity needs at least 2 hands, not {len(ranges)}: 'random' is any hand")
    shown = exactly("the board", board, 0, 5)
    out = parse_cards(dead)
    thrown = parse_cards(throw)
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
    known = []
    for seat, each in enumerate(ranges):
        if len(each.hands) == 4:
            ((hand, _),) = core.unpack(each.hands)
            if each.cards == 3 and (timing == core.BLIND or (timing == core.ON_FLOP and shown[2:])):
                flop = shown[:3] if timing == core.ON_FLOP else ()
                discards[seat] = CARDS[policy_discard(hand, flop, high_low)]
                hand = tuple([card for card in hand if card != discards[seat]])
                ranges[seat] = from_weights({hand: 1})
            known.append(hand)
    out = (*out, *[card for card in discards if card is not None])
    live = _live(ranges, known, mask_of(shown, out))
    cards = tuple([each.cards for each in ranges])
    job = core.Job(live, cards, bytes(shown), mask_of(out), timing, high_low)
    return Question(job, ranges, tuple(discards))


def _may_be_dealt(job: core.Job) -> bool:
    """False if a short search proves that the ranges have no lineup without a clash."""
    by_size = sorted(job.ranges, key=len)
    masks = {hands: [mask_of(hand) for hand, _ in core.unpack(hands)] for hands in set(by_size)}
    ranges = [masks[hands] for hands in by_size]
    reach = needed = 0
    for options in ranges:  # the narrowest ranges may need more cards than they name
        for mask in options:
            reach |= mask
        needed += options[0].bit_count()
        if needed > reach.bit_count():
            return False
    tried: set[int] = set()
    steps = _SEARCH_STEPS

    def seat_from(seat: int, used: int) -> bool:
        nonlocal steps
        if seat == len(ranges) or steps < 0:
            return True
        if used in tried:
            return False
        tried.add(used)
        steps -= len(ranges[seat])
        return any(seat_from(seat + 1, used | mask) for mask in ranges[seat] if not mask & used)

    return seat_from(0, 0)


def refuse_clash() -> NoReturn:
    """Raises for ranges that are known to have no deal."""
    raise RangeError("these ranges cannot be dealt together: some card is always needed twice")


def refuse(job: core.Job, error: PokerError) -> NoReturn:
    """Raises ``error``, unless the job could not be done at any price."""
    if not _may_be_dealt(job):
        refuse_clash()
    raise error
