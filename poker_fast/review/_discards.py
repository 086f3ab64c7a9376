"""Crazy Pineapple's discard, judged by its equity against random hands."""

from __future__ import annotations

from collections import Counter
from math import hypot

from poker_fast.cards import Card, format_cards
from poker_fast.pineapple import View, discards
from poker_fast.review._findings import STANDARD_ERRORS, seed_of
from poker_fast.review.verdicts import Verdict

_FIRST_LOOK, _SAMPLES = 2_000, 20_000
_RANGE_ERROR = 0.01  # of the pot: the others do not really hold random cards


def _compare(
    view: View, thrown: Card, samples: int | None
) -> tuple[dict[Card, float], Card, float]:
    """Returns each discard's chips, the best of the other two, and the error of its lead."""
    pots = Counter[int]()
    for pot in view.pots:
        if view.seat in pot.eligible and len(pot.eligible) > 1:
            pots[len(pot.eligible) - 1] += pot.amount
    values, errors = dict.fromkeys(sorted(view.cards), 0.0), dict.fromkeys(view.cards, 0.0)
    for opponents, chips in pots.items():
        for choice in discards(
            sorted(view.cards),
            view.board,
            ["random"] * opponents,
            high_low=view.rules.high_low,
            samples=samples,
            seed=seed_of(view.cards + view.board),
        ):
            values[choice.card] += chips * choice.equity
            errors[choice.card] += chips * choice.stderr
    other = max([card for card in values if card != thrown], key=values.__getitem__)
    sampling = STANDARD_ERRORS * hypot(errors[other], errors[thrown])
    return values, other, sampling + _RANGE_ERROR * pots.total()


def is_plainly_best(view: View, thrown: Card) -> bool:
    """Returns whether a few samples already show that no other discard can be better."""
    values, other, error = _compare(view, thrown, _FIRST_LOOK)
    return values[other] - values[thrown] < -error / 2


def judge_discard(view: View, thrown: Card) -> Verdict:
    """Weighs the three discards by their shares of the pots that the seat can win."""
    opponents = len(view.live) - 1
    countable = opponents == 1 and view.board and not view.rules.high_low
    values, other, error = _compare(view, thrown, None if countable else _SAMPLES)
    gain = values[other] - values[thrown]
    where = f"on {format_cards(view.board)}" if view.board else "before the flop"
    return Verdict(
        situation=f"{format_cards(sorted(view.cards, reverse=True))} {where}, against {opponents}",
        played=f"discard {thrown}",
        better=f"discard {other if gain > 0 else thrown}",
        cost=max(0.0, gain),
        error=error,
        leak="discarding the wrong card",
        values={f"discard {card}": value for card, value in values.items()},
    )
