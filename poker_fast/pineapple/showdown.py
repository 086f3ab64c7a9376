"""Who wins each pot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations
from operator import sub
from typing import NamedTuple

from poker_fast._binding.low import evaluate_low
from poker_fast.cards import Card, mask_of
from poker_fast.pineapple.actions import Event
from poker_fast.pineapple.betting import Betting
from poker_fast.pineapple.pots import Pot, Share, build_pots, divide
from poker_fast.values import HandValue, best_five, evaluate

Cards = tuple[Card, ...]


def _pips(card: Card) -> int:
    return (card.rank + 1) % 13 + 1


class ShownHand(NamedTuple):
    """A seat's cards at the showdown. Of two lows the higher ``low`` wins, and 0 is no low."""

    seat: int
    cards: Cards
    board: Cards
    high: HandValue
    low: int = 0

    @property
    def best_five(self) -> Cards:
        """The cards that play for high, in reading order."""
        sevens = (self.board + two for two in combinations(self.cards, 2))
        return best_five(max(sevens, key=evaluate))

    @property
    def low_five(self) -> Cards:
        """The cards that play for low, highest first, or none."""
        if not self.low:
            return ()
        sevens = (two + self.board for two in combinations(self.cards, 2))
        seven = next(cards for cards in sevens if evaluate_low(mask_of(cards)) == self.low)
        by_pips = {_pips(card): card for card in seven}
        return tuple([by_pips[pips] for pips in sorted(by_pips)[4::-1]])


class Award(NamedTuple):
    """One pot, who could win it, and who did. ``low`` is empty unless a low took half."""

    amount: int
    eligible: tuple[int, ...]
    high: tuple[Share, ...]
    low: tuple[Share, ...] = ()


class Showdown(NamedTuple):
    """How a hand ended. No hand is shown if all but one player folded."""

    board: Cards
    hands: tuple[ShownHand, ...]
    pots: tuple[Award, ...]
    payoffs: tuple[int, ...]


def judge(seat: int, cards: Cards, board: Cards, high_low: bool) -> ShownHand:
    """The best hands from the board and at most two hole cards, which may differ for the low."""
    if len(cards) == 2 and not high_low:
        return tuple.__new__(ShownHand, (seat, cards, board, evaluate(board + cards), 0))
    sevens = [board + two for two in combinations(cards, 2)]
    low = max(map(evaluate_low, map(mask_of, sevens))) if high_low else 0
    return ShownHand(seat, cards, board, max(map(evaluate, sevens)), low)


def award(pot: Pot, hands: Mapping[int, ShownHand], mucks: Sequence[int]) -> Award:
    """Divides one pot. If nobody in it shows, it is the last one's left holding cards."""
    amount, eligible = pot
    best = best_low = 0
    highs: list[int] = []
    lows: list[int] = []
    for seat in eligible:
        if seat in hands:
            _, _, _, high, low = hands[seat]
            if high >= best:
                best, highs = high, [*highs, seat] if high == best else [seat]
            if low and low >= best_low:
                best_low, lows = low, [*lows, seat] if low == best_low else [seat]
    if lows:
        half = amount // 2
        return Award(amount, eligible, divide(amount - half, highs), divide(half, lows))
    winners = eligible if len(eligible) == 1 else highs or [max(eligible, key=mucks.index)]
    return Award(amount, eligible, divide(amount, winners))


def settle(
    betting: Betting,
    starting: Sequence[int],
    holes: Sequence[Cards],
    board: Cards,
    mucks: Sequence[int],
) -> Showdown:
    """Shows the hands, if there is a contest, and pays each pot into the stacks."""
    live, log, street, stacks = betting.live, betting.log, betting.street, betting.stacks
    hands = {}
    if len(live) > 1:
        for seat in live:
            if seat not in mucks:
                hands[seat] = judge(seat, holes[seat], board, betting.rules.high_low)
                log.append(tuple.__new__(Event, ("show", seat, street, 0, 0, holes[seat])))
        log += [Event("muck", seat, street) for seat in mucks if seat in live]
    awards = [award(pot, hands, mucks) for pot in build_pots(betting.collected, betting.dead, live)]
    for pot in awards:
        for seat, chips, _ in pot.high + pot.low:
            stacks[seat] += chips
            log.append(Event("win", seat, street, chips))
    return Showdown(board, tuple(hands.values()), tuple(awards), tuple(map(sub, stacks, starting)))
