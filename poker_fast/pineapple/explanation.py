"""A finished hand, in words."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from poker_fast.cards import RANKS, Card
from poker_fast.hands import seat_names
from poker_fast.pineapple.pots import Share
from poker_fast.pineapple.showdown import Award, Showdown, ShownHand
from poker_fast.values import describe


def _listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _low_words(hand: ShownHand) -> str:
    return "-".join(RANKS[card.rank] for card in hand.low_five)


def _title(at: int, pots: int) -> str:
    return f"Side pot {at}" if at else "Main pot" if pots > 1 else "Pot"


@dataclass(frozen=True)
class _Explainer:
    """Writes the lines of an explanation. Its fields are the arguments of ``explain``."""

    names: Sequence[str]
    money: Callable[[int], str]
    high_low: bool
    unknown: Container[Card]

    def lines(self, result: Showdown) -> Iterator[str]:
        runs = result.runs
        alone = len(runs) == 1
        if not alone:
            yield from self._split_between_runs(runs)
        for number, run in enumerate(runs, 1):
            if run.board:
                yield f"{'Board' if alone else f'Run {number}'}: {self._cards(run.board)}"
            yield from self._run(run, alone)
        nets = zip(self.names, map(self._signed, result.payoffs), strict=True)
        yield f"Net: {', '.join(map(' '.join, nets))}"
        if result.rake:
            yield f"Rake: {self.money(result.rake)}"

    def _cards(self, cards: Iterable[Card]) -> str:
        return " ".join("??" if card in self.unknown else str(card) for card in cards)

    def _hand(self, hand: ShownHand) -> str:
        line = f"{self.names[hand.seat]} shows {self._cards(hand.cards)}"
        line += f" and plays {self._cards(hand.best_five)} ({describe(hand.high)})"
        if hand.low:
            return f"{line}, and for low {self._cards(hand.low_five)} ({_low_words(hand)})"
        return f"{line}, with no low" if self.high_low else line

    def _signed(self, net: int) -> str:
        return f"{'+' if net > 0 else '-'}{self.money(abs(net))}" if net else "0"

    def _size(self, amount: int, rake: int) -> str:
        return self.money(amount) + (f", less {self.money(rake)} in rake" if rake else "")

    def _split_between_runs(self, runs: Sequence[Showdown]) -> Iterator[str]:
        for at, parts in enumerate(zip(*[run.pots for run in runs], strict=True)):
            size = self._size(sum(part.amount for part in parts), parts[0].rake)
            each = _listed(self.money(part.amount - part.rake) for part in parts)
            yield f"{_title(at, len(runs[0].pots))} of {size}, in {len(runs)} runs: {each}"

    def _run(self, run: Showdown, alone: bool) -> Iterator[str]:
        yield from map(self._hand, run.hands)
        for at, pot in enumerate(run.pots):
            size = self._size(pot.amount, pot.rake) if alone else self.money(pot.amount - pot.rake)
            players = _listed(self.names[seat] for seat in pot.eligible)
            yield f"{_title(at, len(run.pots))} of {size}, for {players}:"
            yield from (f"  {line}" for line in self._pot(pot, run.hands))

    def _pot(self, pot: Award, hands: Sequence[ShownHand]) -> Iterator[str]:
        shown = [hand for hand in hands if hand.seat in pot.eligible]
        won = pot.amount - pot.rake
        if len(pot.eligible) == 1 or not shown:
            others = "folded" if len(pot.eligible) == 1 else "mucked"
            winner = self.names[pot.high[0].seat]
            yield f"{winner} wins {self.money(won)}: all others have {others}."
        elif pot.low:
            for label, shares in ("High", pot.high), ("Low", pot.low):
                first, *rest = self._half(shares, shown, low=label == "Low")
                yield from (f"{label}: {first}", *rest)
            if won % 2:
                yield "The pot's odd chip goes to the high half."
        else:
            if self.high_low:
                yield "Nobody in it has a low, so the high takes it all."
            yield from self._half(pot.high, shown, low=False)

    def _half(
        self, shares: Sequence[Share], shown: Sequence[ShownHand], low: bool
    ) -> Iterator[str]:
        """Yields the lines on who won a pot, or its high or its low half."""

        def words(hand: ShownHand) -> str:
            return _low_words(hand) if low else describe(hand.high)

        names, money = self.names, self.money
        seats = [share.seat for share in shares]
        best = next(hand for hand in shown if hand.seat in seats)
        beaten = [hand for hand in shown if hand.seat not in seats and (hand.low or not low)]
        verb = "wins" if len(shares) == 1 else "split"
        total = sum(share.chips for share in shares)
        yield f"{_listed(names[seat] for seat in seats)} {verb} {money(total)} with {words(best)}."
        if beaten:
            second = max(beaten, key=lambda hand: hand.low if low else hand.high)
            yield f"That beats {names[second.seat]}'s {words(second)}."
        if len(shares) > 1:
            yield _listed(f"{names[one.seat]} takes {money(one.chips)}" for one in shares) + "."
        if odd := [names[share.seat] for share in shares if share.odd_chip]:
            chips = "The odd chip goes" if len(odd) == 1 else "The odd chips go"
            yield f"{chips} to {_listed(odd)}, first from the button's left."


def explain(
    result: Showdown,
    high_low: bool,
    names: Iterable[str] | None,
    money: Callable[[int], str] | None = None,
    unknown: Container[Card] = (),
) -> str:
    """Returns the text of ``Hand.explain``.

    ``money`` writes an amount of chips, which is never negative. The ``unknown`` cards stand in for
    those that a history hides, and are written as ``??``.
    """
    seats = seat_names(names, len(result.payoffs))
    return "\n".join(_Explainer(seats, money or "{:,}".format, high_low, unknown).lines(result))
