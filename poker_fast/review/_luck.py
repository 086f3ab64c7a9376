"""All-in luck: what the cards that came after a player's last bet gave, above exact equity.

Others may still fold, and all may still discard. That is no luck, so the cards are measured in
stretches between those choices, and luck averages nothing however anybody plays.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from poker_fast.cards import Card
from poker_fast.odds import equity
from poker_fast.pineapple import Hand, View
from poker_fast.pineapple.streets import BOARD_SIZES, PREFLOP, RIVER
from poker_fast.review._findings import BETTING, AllIn

Cards = tuple[Card, ...]


class _Stretch(NamedTuple):
    """The streets after ``first``, up to ``last``, which come to the same ``holes`` by seat."""

    first: int
    last: int
    holes: Mapping[int, Cards]


def _last_bet(view: View) -> int:
    own = [one.street for one in view.history if one.seat == view.seat and one.kind in BETTING]
    return max(own, default=PREFLOP)


def is_all_in(view: View) -> bool:
    """Returns whether the seat reached the showdown, with its last bet before the river."""
    return view.seat in view.live and len(view.live) > 1 and _last_bet(view) < RIVER


def _stretches(hand: Hand, view: View, dealt: Sequence[Cards]) -> Iterator[_Stretch]:
    folds = {event.seat: event.street for event in view.history if event.kind == "fold"}

    def holes_after(street: int) -> dict[int, Cards]:
        seats = [seat for seat in range(hand.seat_count) if folds.get(seat, RIVER) > street]
        to_discard = street == PREFLOP and hand.rules.discard in ("flop", "turn")
        return {seat: dealt[seat] if to_discard else hand.holes[seat] for seat in seats}

    for holes, group in groupby(range(_last_bet(view), RIVER), holes_after):
        streets = list(group)
        yield _Stretch(streets[0], streets[-1] + 1, holes)


def _expected(
    view: View,
    pots: Mapping[tuple[int, ...], int],
    holes: Mapping[int, Cards],
    street: int,
    thrown: Cards,
) -> Fraction:
    """Returns the seat's mean chips from the pots. Hands of three cards discard by the policy."""
    chips, rules = Fraction(), view.rules
    for eligible, amount in pots.items():
        # One who folds later has matched the all-in, and so is in all of its pots.
        seats = [seat for seat in holes if seat in eligible or seat not in view.live]
        seats.sort(key=lambda seat: seat != view.seat)
        others = [card for seat, cards in holes.items() if seat not in seats for card in cards]
        shares = equity(
            [holes[seat] for seat in seats],
            view.board[: BOARD_SIZES[street]],
            [*thrown, *others],
            game="pineapple" if rules.discard else "holdem",
            discard=rules.discard or "flop",
            high_low=rules.high_low,
        )
        chips += amount * shares.fractions[0]
    return chips


def all_in_luck(hand: Hand, seat: int, unknown: frozenset[Card]) -> AllIn | None:
    """Returns the seat's luck over its pots, after the rules' rake and with all runs together.

    It is ``None`` if the record hides a card that somebody who was still in could play.
    """
    assert hand.result
    view, won, paid = hand.view(seat), 0, 0
    dealt = [event.cards for event in hand.history if event.kind == "deal"]
    stretches = list(_stretches(hand, view, dealt))
    if not all(map(unknown.isdisjoint, (*stretches[0].holes.values(), *hand.boards))):
        return None
    pots = Counter[tuple[int, ...]]()
    for pot in hand.result.pots:
        paid += pot.amount - pot.rake
        if seat in pot.eligible and len(pot.eligible) > 1:
            pots[pot.eligible] += pot.amount - pot.rake
            won += sum(share.chips for share in pot.high + pot.low if share.seat == seat)
    luck = Fraction()
    for first, last, holes in stretches:
        seen = {card for live in holes for card in dealt[live]}
        thrown = tuple(seen.difference(unknown, *holes.values()))
        settles = last == RIVER and len(holes) == len(view.live)
        luck += won if settles else _expected(view, pots, holes, last, thrown)
        luck -= _expected(view, pots, holes, first, thrown)
    return AllIn(float(luck), paid)
