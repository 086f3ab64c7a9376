"""What a seat did with its chances in one hand of hold'em or Crazy Pineapple, as trackers count."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from poker_fast.pineapple import Event, Hand
from poker_fast.pineapple.preflop.spot import position_names
from poker_fast.pineapple.streets import FLOP, PREFLOP
from poker_fast.review._findings import BETTING, Habits

_RAISES = frozenset(("bet", "raise"))

_names = cache(position_names)


def _position(hand: Hand, seat: int) -> str:
    """Returns the seat's name, as the charts have it. A straddle moves no name."""
    seats, blinds = hand.seat_count, hand.forced.blinds
    no_small_blind = seats > 2 and blinds[0] == hand.rules.big_blind != blinds[1]
    return _names(seats + 1)[seat + 1] if no_small_blind else _names(seats)[seat]


def _could_raise_after(hand: Hand, bets: Sequence[Event]) -> bool:
    again = hand.restarted()
    for event in bets:
        assert event.action
        again.apply(event.action)
    return again.view(again.player).raise_range is not None


def _three_bet(hand: Hand, seat: int, preflop: Sequence[Event]) -> bool | None:
    """Returns whether the seat reraised a single raise, or ``None`` if it had no such chance."""
    raises = 0
    for at, event in enumerate(preflop):
        if event.seat == seat and raises == 1:
            if event.kind in _RAISES:
                return True
            return False if _could_raise_after(hand, preflop[:at]) else None
        raises += event.kind in _RAISES
    return None


def _continuation_bet(seat: int, preflop: Sequence[Event], flop: Sequence[Event]) -> bool | None:
    """Returns whether the last raiser bet the flop, or ``None`` if the seat had no such chance."""
    if [event.seat for event in preflop if event.kind in _RAISES][-1:] != [seat]:
        return None
    for event in flop:
        if event.seat == seat:
            return event.kind in _RAISES
        if event.kind in _RAISES:
            break
    return None


def habits_of(hand: Hand, seat: int, history: Sequence[Event]) -> Habits:
    """Returns the seat's habits in a finished hand. Nobody chose to play a bomb pot's flop."""
    position, big_blind = _position(hand, seat), hand.rules.big_blind
    if hand.bomb_pot:
        return Habits(position, big_blind)
    bets = [event for event in history if event.kind in BETTING]
    preflop = [event for event in bets if event.street == PREFLOP]
    own = {event.kind for event in preflop if event.seat == seat}
    raised = not own.isdisjoint(_RAISES)
    folds = {event.seat: event.street for event in bets if event.kind == "fold"}
    folds_before_flop = sum(street == PREFLOP for street in folds.values())
    saw_flop = "fold" not in own and hand.seat_count - folds_before_flop > 1
    showed_down = seat not in folds and hand.seat_count - len(folds) > 1
    won = showed_down and any(one.kind == "win" and one.seat == seat for one in history)
    flop = [event for event in bets if event.street == FLOP]
    return Habits(
        position,
        big_blind,
        vpip=raised or "call" in own if own else None,
        pfr=raised if own else None,
        three_bet=_three_bet(hand, seat, preflop),
        continuation_bet=_continuation_bet(seat, preflop, flop) if raised else None,
        went_to_showdown=showed_down if saw_flop else None,
        won_at_showdown=won if showed_down else None,
    )
