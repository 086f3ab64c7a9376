"""Pineapple OFC: each placing against the adviser's."""

from __future__ import annotations

from math import sqrt

from poker_fast._games import OFC
from poker_fast.cards import Card, format_cards
from poker_fast.ofc import Action, Hand, View, auto_action, quick_action
from poker_fast.ofc.adviser import check_budget, is_exact
from poker_fast.ofc.adviser_position import Position
from poker_fast.ofc.adviser_race import Budget, Race
from poker_fast.ofc.boards import read_action
from poker_fast.ofc.moves import check_action
from poker_fast.ofc.views import acting_seat
from poker_fast.review._decisions import decisions
from poker_fast.review._findings import (
    STANDARD_ERRORS,
    Findings,
    FinishedBoard,
    mistakes_among,
    seed_of,
)
from poker_fast.review.verdicts import Verdict

CHUNK_HANDS = 1

_WORTH_ERROR = 0.3  # of the measured worth of a Fantasyland, in points from each opponent
_TELLING_CHANCE = 0.1  # a difference in fouls or in Fantasyland that gives a mistake its name


def _in_fantasyland(view: View) -> bool:
    return view.seat is not None and view.fantasyland[view.seat] > 0


def _situation(view: View) -> str:
    cards = format_cards(sorted(view.cards, reverse=True))
    if _in_fantasyland(view):
        return f"{cards} in Fantasyland"
    return f"{cards} on {view.board}" if view.board.cards else f"{cards} to open"


def _leak(view: View, more_fouls: float, fewer_fantasylands: float) -> str:
    """Names a mistake by how its chances differ from those of the better move."""
    if _in_fantasyland(view):
        return "setting Fantasyland badly"
    if more_fouls > max(_TELLING_CHANCE, fewer_fantasylands - _TELLING_CHANCE):
        return "risking fouls"
    if fewer_fantasylands > _TELLING_CHANCE:
        return "passing up Fantasyland"
    return "giving up rows and royalties" if view.board.cards else "setting the first five badly"


def _weigh(view: View, played: Action, advised: Action) -> Verdict:
    """Returns the verdict on a move, against the adviser's.

    Both are measured on fresh deals, since the deals that chose the adviser's move would flatter
    it.
    """
    position, moves = Position(view), [played] if advised == played else [played, advised]
    exact = is_exact(position)
    race = Race(position, [(move.masks, 0.0) for move in moves], seed_of(view.seen) + 1)
    race.run(Budget(1) if exact else check_budget("auto", None))
    ours, theirs = race.tallies[0], race.tallies[-1]
    more_fouls = ours.fouls / ours.endings - theirs.fouls / theirs.endings
    fewer_fantasylands = theirs.fantasylands / theirs.endings - ours.fantasylands / ours.endings
    values = {str(played): round(race.sampled(0).mean, 9) * view.stake}
    gain, error = 0.0, _WORTH_ERROR * position.opponents * abs(fewer_fantasylands)
    if advised != played:
        lead = race.sampled(1)
        gain = round(lead.mean, 9) * view.stake  # sheds the noise of sums
        values[str(advised)] = values[str(played)] + gain
        error += 0 if exact else STANDARD_ERRORS * sqrt(lead.variance)
    return Verdict(
        situation=_situation(view),
        played=str(played),
        better=str(advised if gain > 0 else played),
        cost=max(0.0, gain),
        error=error * view.stake,
        leak=_leak(view, more_fouls, fewer_fantasylands),
        values=values,
    )


def judge_move(view: View, action: object) -> Verdict:
    """Weighs a placing against the adviser's."""
    acting_seat(view)
    played = read_action(action, view.cards)
    check_action(view.board, view.cards, played)
    return _weigh(view, played, auto_action(view, seed_of(view.seen)))


def _unless_advised(view: View, played: Action) -> Verdict | None:
    advised = auto_action(view, seed_of(view.seen))
    return None if advised == played else _weigh(view, played, advised)


def _finished(hand: Hand, seat: int) -> FinishedBoard:
    sheet = hand.result
    assert sheet
    return FinishedBoard(sheet.fouled[seat], sheet.royalties[seat], sheet.fantasyland[seat] > 0)


def _as_the_adviser_plays(hand: Hand, seat: int) -> Hand:
    """Returns the same deal with the quick player in the seat, and the others' moves unchanged."""
    again = hand.restarted()
    for event in hand.history:
        if event.action is not None:
            action = quick_action(again.view(seat)) if event.seat == seat else event.action
            again.apply(action, seat=event.seat)
    return again


def examine(hand: Hand, seat: int, unknown: frozenset[Card]) -> Findings:
    """Returns a seat's findings. A move is judged if the record has all that the seat had seen."""
    placings = decisions(hand, seat)
    verdicts = {
        move: _unless_advised(view, action)
        for move, view, action in placings
        if unknown.isdisjoint(view.seen)
    }
    board = advisers_board = None
    if not hand.fantasyland[seat]:
        board = _finished(hand, seat)
        if len(verdicts) == len(placings):
            advisers_board = _finished(_as_the_adviser_plays(hand, seat), seat)
    return Findings(
        game=OFC.title,
        decisions=len(verdicts),
        hidden_decisions=len(placings) - len(verdicts),
        mistakes=mistakes_among(verdicts),
        board=board,
        advisers_board=advisers_board,
    )
