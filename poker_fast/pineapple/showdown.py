"""Who wins each pot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from operator import sub
from typing import NamedTuple

from poker_fast._binding.low import evaluate_low
from poker_fast.cards import Card, mask_of
from poker_fast.pineapple.actions import Event
from poker_fast.pineapple.betting import Betting
from poker_fast.pineapple.pots import Pot, Share, build_pots, divide
from poker_fast.pineapple.runs import part_for_run
from poker_fast.pineapple.showing import shown_and_unseen, turn_up
from poker_fast.pineapple.streets import PREFLOP
from poker_fast.values import HandValue, best_five, evaluate

Cards = tuple[Card, ...]

_new = tuple.__new__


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
    """One pot, who could win it, and who did. ``low`` is empty unless a low took half.

    ``amount`` includes the ``rake``.
    """

    amount: int
    eligible: tuple[int, ...]
    high: tuple[Share, ...]
    low: tuple[Share, ...] = ()

    @property
    def rake(self) -> int:
        """What the house took from it."""
        return self.amount - sum([share.chips for share in self.high + self.low])


class Showdown(NamedTuple):
    """How a hand ended. No hand is shown if all but one player folded.

    If the board was run more than once, ``board`` is the first, and ``hands`` and ``pots`` hold
    those of each run in turn. A pot is then that run's part of it, and the first has the rake.
    """

    board: Cards
    hands: tuple[ShownHand, ...]
    pots: tuple[Award, ...]
    payoffs: tuple[int, ...]

    @property
    def rake(self) -> int:
        """What the house took."""
        return -sum(self.payoffs)

    @property
    def boards(self) -> tuple[Cards, ...]:
        """The board of each run."""
        return tuple(dict.fromkeys([self.board, *[hand.board for hand in self.hands]]))

    @property
    def runs(self) -> tuple[Showdown, ...]:
        """Each run with its own board, hands and pots. The payoffs are the whole hand's."""
        size = len(self.pots) // len(self.boards)
        return tuple(
            self._replace(
                board=board,
                hands=tuple([hand for hand in self.hands if hand.board == board]),
                pots=self.pots[run * size : (run + 1) * size],
            )
            for run, board in enumerate(self.boards)
        )


def judge(seat: int, cards: Cards, board: Cards, high_low: bool) -> ShownHand:
    """The best hands from the board and at most two hole cards, which may differ for the low."""
    if len(cards) == 2 and not high_low:
        return _new(ShownHand, (seat, cards, board, evaluate(board + cards), 0))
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
        if hand := hands.get(seat):
            if hand.high >= best:
                best, highs = hand.high, [*highs, seat] if hand.high == best else [seat]
            if hand.low and hand.low >= best_low:
                best_low, lows = hand.low, [*lows, seat] if hand.low == best_low else [seat]
    if lows:
        half = amount // 2
        return Award(amount, eligible, divide(amount - half, highs), divide(half, lows))
    winners = eligible if len(eligible) == 1 else highs or [max(eligible, key=mucks.index)]
    return _new(Award, (amount, eligible, divide(amount, winners), ()))


def can_win(hand: ShownHand, shown: Sequence[ShownHand], pots: Iterable[Pot]) -> bool:
    """Whether the hands ``shown`` so far leave ``hand`` any share of any pot."""
    hands = {one.seat: one for one in (*shown, hand)}
    awards = [award(pot, hands, ()) for pot in pots if hand.seat in pot.eligible]
    return any(share.seat == hand.seat for pot in awards for share in pot.high + pot.low)


def _pay(
    betting: Betting,
    pots: Iterable[Pot],
    hands: Mapping[int, ShownHand],
    mucks: Sequence[int],
    run: int,
) -> list[Award]:
    awards = []
    for pot in pots:
        awards.append(won := award(pot, hands, mucks))
        for seat, chips, _ in won.high + won.low:
            betting.stacks[seat] += chips
            betting.log.append(_new(Event, ("win", seat, betting.street, chips, run, ())))
    return awards


def _take_rake(betting: Betting, pots: Sequence[Pot], saw_flop: bool) -> list[int]:
    """By pot."""
    rake, amounts = betting.rules.rake, [pot.amount for pot in pots]
    taken = rake._by_pot(amounts, len(betting.stacks), saw_flop) if rake else [0] * len(pots)
    if any(taken):
        betting.log.append(Event("rake", None, betting.street, sum(taken)))
    return taken


def _rake_and_pay(
    betting: Betting,
    pots: Sequence[Pot],
    runs: Sequence[Mapping[int, ShownHand]],
    mucks: Sequence[int],
) -> list[Award]:
    rakes = _take_rake(betting, pots, saw_flop=betting.street > PREFLOP)
    left = [Pot(pot.amount - rake, pot.eligible) for pot, rake in zip(pots, rakes, strict=True)]
    awards = []
    for run, hands in enumerate(runs):
        parts = [part_for_run(pot, run, len(runs)) for pot in left]
        awards += _pay(betting, parts, hands, mucks, run)
    for at, rake in enumerate(rakes):
        awards[at] = awards[at]._replace(amount=awards[at].amount + rake)
    return awards


def settle(
    betting: Betting,
    starting: Sequence[int],
    holes: Sequence[Cards],
    boards: Sequence[Cards],
    mucks: Sequence[int],
) -> Showdown:
    """Shows the hands, if there is a contest, and pays each pot into the stacks."""
    rules, live, board = betting.rules, betting.live, boards[0]
    hands = {}
    if len(live) > 1:
        if rules.showdown == "all":
            shown = turn_up(betting, holes, live, mucks)
        else:
            shown, mucks = shown_and_unseen(betting)
        for seat in shown:
            hands[seat] = judge(seat, holes[seat], board, rules.high_low)
    pots, judged = build_pots(betting.collected, betting.dead, live), tuple(hands.values())
    if rules.rake is None and len(boards) == 1:
        awards = _pay(betting, pots, hands, mucks, 0)
    else:
        reruns = [
            {seat: judge(seat, holes[seat], other, rules.high_low) for seat in hands}
            for other in (boards[1:] if hands else ())
        ]
        judged += tuple([hand for run in reruns for hand in run.values()])
        awards = _rake_and_pay(betting, pots, [hands, *reruns], mucks)
    payoffs = tuple(map(sub, betting.stacks, starting))
    return _new(Showdown, (board, judged, tuple(awards), payoffs))
