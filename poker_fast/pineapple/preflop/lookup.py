"""Action translation: maps a real hand's betting to the nearest line of a chart, and back.

The computer player in ``pineapple.expert`` plays by the result, and the review of hands prices
decisions by it. Only what is public in a ``View`` is read.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import log

from poker_fast._support.checks import check_type
from poker_fast.pineapple.actions import BY_TEXT, Action
from poker_fast.pineapple.events import Event
from poker_fast.pineapple.preflop.betting import Move
from poker_fast.pineapple.preflop.charts import CHARTS, chart
from poker_fast.pineapple.preflop.decisions import LineLeftOutError
from poker_fast.pineapple.preflop.nodes import PublicState
from poker_fast.pineapple.preflop.solution import PreflopSolution
from poker_fast.pineapple.structures import NoLimit
from poker_fast.pineapple.views import View

MAX_MISMATCH = 0.5
_CHOICES = ("fold", "check", "call", "bet", "raise")


@dataclass(frozen=True, kw_only=True)
class ChartLine:
    """A real hand's place in a ``chart``. ``seats`` has the chart's seat for each real one.

    ``big_blind`` is the real chips in one of the chart's. ``actions`` has the legal action that
    each of the chart's stands for, and is empty once the betting before the flop is over.
    ``mismatch`` is the largest logarithm of a ratio between a real amount and the chart's: of the
    effective stack, the small blind and each raise so far.
    """

    chart: PreflopSolution
    line: str
    seats: tuple[int, ...]
    big_blind: int
    actions: dict[str, Action]
    mismatch: float


def _distance(real: float, charted: float) -> float:
    return abs(log(real / charted))


def _has_usual_game(view: View, events: list[Event]) -> bool:
    rules, seats = view.rules, len(view.stacks)
    if rules.discard != "flop" or rules.high_low or not isinstance(rules.betting, NoLimit):
        return False
    posted = {event.seat: event.total for event in events if event.kind == "blind"}
    blinds = (1, 0) if seats == 2 else (0, 1)
    usual = dict(zip(blinds, (rules.small_blind, rules.big_blind), strict=True))
    return posted == usual and not view.dead and all(event.kind != "ante" for event in events)


def _effective_stack(view: View, events: list[Event]) -> int:
    """Returns the most that the seat to act can lose, or from the flop on any live seat."""
    folded = {event.seat for event in events if event.kind == "fold"}
    stacks = {seat: chips for seat, chips in enumerate(view.starting_stacks) if seat not in folded}
    second = sorted(stacks.values())[-2:][0]
    return second if view.street or view.player is None else min(second, stacks[view.player])


def _nearest_raise(here: PublicState, total: float, all_in: bool) -> tuple[str, float] | None:
    """Returns a raise's name and its distance from one to ``total`` of the chart's parts."""
    found = {
        name: 0.0 if all_in and move.all_in else _distance(total, move.total)
        for name, move in here.moves.items()
        if move.kind == "raise"
    }
    return min(found.items(), key=lambda item: item[1], default=None)


def _real_action(view: View, here: PublicState, move: Move) -> Action:
    if move.kind != "raise":
        return BY_TEXT[move.kind if view.to_call else "check"]
    if view.raise_range is None:
        return BY_TEXT["call" if view.to_call else "check"]
    least, most = view.raise_range
    # The real raise is the same multiple of the bet that it faces as the chart's is.
    total = round(move.total * max(view.bets) / here.betting_node.machine.level)
    return Action("raise", most if move.all_in else min(max(total, least), most))


def least_value(view: View, action: Action) -> int:
    """Returns the value of an action if the seat to act then gives up, which is 0 or less.

    No action is truly worth less. A chart's sampled value can still be lower, above all for an
    action that the hand never takes.
    """
    assert view.player is not None
    if action.kind == "raise":
        return view.bets[view.player] - action.amount
    return -view.to_call if action.kind == "call" else 0


def find_line(view: View) -> ChartLine | None:
    """Returns the chart's line for the betting so far before the flop, or ``None`` if none applies.

    That needs no limit, the discard on the flop, high hands only, plain blinds, at most six seats,
    and stacks and raises near the chart's. Three to five seats are read as six, of which the first
    to act have folded.
    """
    events = [event for event in check_type("view", view, View).history if event.street == 0]
    count, big_blind = len(view.stacks), view.rules.big_blind
    size, effective = 2 if count == 2 else 6, _effective_stack(view, events)
    if count > size or not _has_usual_game(view, events):
        return None
    stacks = [stack for seats, stack in CHARTS if seats == size]
    mismatch, stack = min((_distance(effective / big_blind, stack), stack) for stack in stacks)
    mismatch = max(mismatch, _distance(2 * view.rules.small_blind, big_blind))
    if mismatch > MAX_MISMATCH:
        return None
    solution = chart(size, stack)
    seats = tuple([seat if seat < 2 else seat + size - count for seat in range(count)])
    here = solution.public_state(["fold"] * (size - count))
    for event in events:
        if event.kind not in _CHOICES or event.seat is None:
            continue
        name: str = event.kind
        total = event.total * solution.spot.scale / big_blind
        if event.kind in ("bet", "raise"):
            name, distance = _nearest_raise(here, total, event.total >= effective) or ("", 0)
            mismatch = max(mismatch, distance)
        if here.betting_node.seat != seats[event.seat] or name not in here.moves:
            return None
        here = here.then(name)
    deciding = view.street == 0 and view.player is not None
    acting = seats[view.player] if view.street == 0 and view.player is not None else None
    if mismatch > MAX_MISMATCH or here.betting_node.seat != acting:
        return None
    try:
        # Either of these raises if the chart has left out a decision that is needed.
        _ = here.decision if deciding else here.reach()
    except LineLeftOutError:
        return None
    return ChartLine(
        chart=solution,
        line=here.line,
        seats=seats,
        big_blind=big_blind,
        actions={name: _real_action(view, here, move) for name, move in here.moves.items()},
        mismatch=mismatch,
    )
