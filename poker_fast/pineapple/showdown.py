"""How a hand ended: the hands that were shown, and who won each pot."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import Any

from poker_fast._binding.hand import ENTRY, Entry
from poker_fast._binding.low import evaluate_low
from poker_fast._single import as_cards
from poker_fast._support.records import Record
from poker_fast.cards import Card, mask_of
from poker_fast.pineapple.events import KINDS
from poker_fast.pineapple.pots import Pot, Share, build_pots
from poker_fast.values import HandValue, best_five, evaluate

Cards = tuple[Card, ...]

_SHOW, _BOARD, _WIN = map(KINDS.index, ("show", "board", "win"))
_KIND_OFFSET = 16  # in an entry of the log, after its two amounts


def _pips(card: Card) -> int:
    """Returns a card's rank for a low, in which the ace is 1."""
    return (card.rank + 1) % 13 + 1


class ShownHand(Record):
    """A seat's hand at the showdown, on the board of one run.

    Attributes:
        seat: The seat that showed.
        cards: The hole cards that it showed.
        board: The board of this run.
        high: The value of its best high hand.
        low: The value of its best low, or 0 if it has none. The larger of two values wins.
        run: The number of the run, from 0.
    """

    seat: int
    cards: Cards
    board: Cards
    high: HandValue
    low: int = 0
    run: int = 0

    _tuple_fields = "seat cards board high low"

    @property
    def best_five(self) -> Cards:
        """Returns the five cards that play for high, in reading order."""
        sevens = (self.board + two for two in combinations(self.cards, 2))
        return best_five(max(sevens, key=evaluate))

    @property
    def low_five(self) -> Cards:
        """Returns the five cards that play for low, highest first, or none without a low."""
        if not self.low:
            return ()
        sevens = (two + self.board for two in combinations(self.cards, 2))
        seven = next(cards for cards in sevens if evaluate_low(mask_of(cards)) == self.low)
        by_pips = {_pips(card): card for card in seven}
        return tuple([by_pips[pips] for pips in sorted(by_pips)[4::-1]])


class Award(Record):
    """Who won one pot, or one run's part of it.

    Attributes:
        amount: The chips in the pot or the part, including ``rake``.
        eligible: The seats that could win it.
        high: What each winner of the high took.
        low: What each winner of the low took. It is empty unless a low took half.
        rake: What the house took from the pot. The first run bears all of it.
        run: The number of the run, from 0.
    """

    amount: int
    eligible: tuple[int, ...]
    high: tuple[Share, ...]
    low: tuple[Share, ...] = ()
    rake: int = 0
    run: int = 0

    _tuple_fields = "amount eligible high low"

    @classmethod
    def _upgraded(cls, old: dict[str, Any]) -> dict[str, Any]:
        return old | {"rake": old["amount"] - _chips(old["high"] + old["low"])}


class Showdown(Record):
    """How a hand ended.

    Attributes:
        boards: The board of each run.
        hands: The hands shown, for each run in turn. There are none if all but one player folded.
        pots: Who won each pot, main pot first, for each run in turn.
        payoffs: Each seat's net chips. They add up to minus ``rake``.
        rake: The chips that the house took.
    """

    boards: tuple[Cards, ...]
    hands: tuple[ShownHand, ...]
    pots: tuple[Award, ...]
    payoffs: tuple[int, ...]
    rake: int = 0

    _tuple_fields = "board hands pots payoffs"

    @classmethod
    def _upgraded(cls, old: dict[str, Any]) -> dict[str, Any]:
        hands, pots, payoffs = old["hands"], old["pots"], old["payoffs"]
        boards = tuple(dict.fromkeys([old["board"], *[hand.board for hand in hands]]))
        runs = [at * len(boards) // len(pots) for at in range(len(pots))]
        return {
            "boards": boards,
            "hands": tuple([replace(hand, run=boards.index(hand.board)) for hand in hands]),
            "pots": tuple([replace(pot, run=run) for pot, run in zip(pots, runs, strict=True)]),
            "payoffs": payoffs,
            "rake": -sum(payoffs),
        }

    @property
    def board(self) -> Cards:
        """Returns the board of the first run."""
        return self.boards[0]

    @property
    def runs(self) -> tuple[Showdown, ...]:
        """Returns a ``Showdown`` for each run. Each has the payoffs of the whole hand."""
        if len(self.boards) == 1:
            return (self,)
        return tuple(
            replace(
                self,
                boards=(board,),
                hands=tuple([hand for hand in self.hands if hand.run == run]),
                pots=tuple([pot for pot in self.pots if pot.run == run]),
            )
            for run, board in enumerate(self.boards)
        )


def _chips(shares: Iterable[Share]) -> int:
    return sum([share.chips for share in shares])


def judge(seat: int, cards: Cards, board: Cards, high_low: bool, run: int = 0) -> ShownHand:
    """Returns the best hands from the board and two hole cards, which may differ for the low."""
    sevens = [board + cards] if len(cards) == 2 else [board + two for two in combinations(cards, 2)]
    high = max(map(evaluate, sevens))
    low = max(map(evaluate_low, map(mask_of, sevens))) if high_low else 0
    return ShownHand(seat=seat, cards=cards, board=board, high=high, low=low, run=run)


def can_win(hand: ShownHand, shown: Sequence[ShownHand], pots: Iterable[Pot]) -> bool:
    """Returns whether the hands ``shown`` so far leave ``hand`` any share of any pot."""
    for pot in pots:
        opponents = [opponent for opponent in shown if opponent.seat in pot.eligible]
        wins_high = all(hand.high >= opponent.high for opponent in opponents)
        wins_low = hand.low and all(hand.low >= opponent.low for opponent in opponents)
        if hand.seat in pot.eligible and (wins_high or wins_low):
            return True
    return False


def _entries(log: bytes, kind: int) -> Iterator[Entry]:
    """Yields the entries of one kind from a log, without unpacking the others."""
    kinds, at = log[_KIND_OFFSET :: ENTRY.size], -1
    while (at := kinds.find(kind, at + 1)) >= 0:
        yield Entry._make(ENTRY.unpack_from(log, at * ENTRY.size))


def _read_boards(log: bytes) -> tuple[Cards, ...]:
    """Returns each run's board. A later run deals only the cards that it does not share."""
    dealt = defaultdict(bytes, {0: b""})
    for entry in _entries(log, _BOARD):
        dealt[entry.run] += entry.cards[: entry.card_count]
    first = dealt[0]
    return tuple([as_cards(first[: len(first) - len(own)] + own) for own in dealt.values()])


def _read_awards(log: bytes, pots: Sequence[Pot], runs: int) -> tuple[Award, ...]:
    shares: defaultdict[tuple[int, int, int], tuple[Share, ...]] = defaultdict(tuple)
    rakes = [pot.amount for pot in pots]
    for win in _entries(log, _WIN):
        share = Share(seat=win.seat, chips=win.chips, odd_chip=bool(win.odd_chip))
        shares[win.run, win.pot, win.low] += (share,)
        rakes[win.pot] -= win.chips
    awards = []
    for run in range(runs):
        for at, pot in enumerate(pots):
            high, low, rake = shares[run, at, False], shares[run, at, True], 0 if run else rakes[at]
            amount = _chips(high + low) + rake
            awards.append(
                Award(amount=amount, eligible=pot.eligible, high=high, low=low, rake=rake, run=run)
            )
    return tuple(awards)


@lru_cache(maxsize=16)  # a hand and each of its views ask for the same result
def read_result(
    log: bytes,
    put_in: tuple[int, ...],
    dead: int,
    live: tuple[int, ...],
    payoffs: tuple[int, ...],
    high_low: bool,
) -> Showdown:
    """Returns the result that a finished hand's public log and its chips describe."""
    boards = _read_boards(log)
    shown = sorted(
        (one.seat, as_cards(one.cards[: one.card_count])) for one in _entries(log, _SHOW)
    )
    hands = [
        judge(seat, cards, board, high_low, run)
        for run, board in enumerate(boards)
        for seat, cards in shown
    ]
    pots = _read_awards(log, build_pots(put_in, dead, live), len(boards))
    return Showdown(
        boards=boards, hands=tuple(hands), pots=pots, payoffs=payoffs, rake=-sum(payoffs)
    )
