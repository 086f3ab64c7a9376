"""Crazy Pineapple and hold'em: the discard, and all-in luck. Bets are not judged."""

from __future__ import annotations

from collections import Counter
from math import hypot

from poker_fast._games import PINEAPPLE
from poker_fast.cards import Card, format_cards
from poker_fast.pineapple import Hand, View, discards
from poker_fast.review._findings import BETTING, STANDARD_ERRORS, Findings, Slip, seed_of
from poker_fast.review._luck import all_in_luck, is_all_in

CHUNK_HANDS = 100

_FIRST_LOOK, _SAMPLES = 2_000, 20_000
_RANGE_ERROR = 0.01  # of the pot: the others do not really hold random cards


def _compare(view: View, thrown: Card, samples: int | None) -> tuple[Card, float, float]:
    """The best other discard, the chips that it gains, and the error of that."""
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
    played = values.pop(thrown)
    other = max(values, key=values.__getitem__)
    sampling = STANDARD_ERRORS * hypot(errors[other], errors[thrown])
    return other, values[other] - played, sampling + _RANGE_ERROR * pots.total()


def _slips(view: View, thrown: Card) -> tuple[Slip, ...]:
    _, gain, error = _compare(view, thrown, _FIRST_LOOK)
    if gain < -error / 2:
        return ()
    opponents = len(view.live) - 1
    countable = opponents == 1 and view.board and not view.rules.high_low
    better, gain, error = _compare(view, thrown, None if countable else _SAMPLES)
    where = f"on {format_cards(view.board)}" if view.board else "before the flop"
    slip = Slip(
        situation=f"{format_cards(sorted(view.cards, reverse=True))} {where}, against {opponents}",
        played=f"discard {thrown}",
        better=f"discard {better}",
        cost=gain,
        error=error,
    )
    return (slip,)


def _view_at_discard(hand: Hand, seat: int) -> View:
    again, actions = hand.restarted(), iter(hand.moves())
    while not (again.discarding and again.player == seat):
        again.apply(next(actions))
    return again.view(seat)


def examine(hand: Hand, seat: int, unknown: frozenset[Card]) -> Findings:
    """The discard is judged if the record has the seat's three cards, and says which it threw."""
    view = hand.view(seat)
    slips, decisions, hidden_decisions = tuple[Slip, ...](), 0, 0
    if view.discarded is not None:
        before = _view_at_discard(hand, seat)
        if unknown.isdisjoint(before.cards + before.board):
            slips, decisions = _slips(before, view.discarded), 1
        else:
            hidden_decisions = 1
    all_in = is_all_in(view)
    luck = all_in_luck(hand, seat, unknown) if all_in else None
    return Findings(
        game=PINEAPPLE.title if hand.rules.discard else "Hold'em",
        decisions=decisions,
        hidden_decisions=hidden_decisions,
        betting_not_judged=sum(one.seat == seat and one.kind in BETTING for one in view.history),
        slips=slips,
        all_in=luck,
        hidden_all_in=all_in and luck is None,
    )
