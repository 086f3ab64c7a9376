"""A hand's betting so far, played again from the public part of one view."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from poker_fast._binding.betting import Machine
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.actions import Action
from poker_fast.pineapple.events import Event
from poker_fast.pineapple.hand import Hand
from poker_fast.pineapple.machine import packed, table_for
from poker_fast.pineapple.rules import ForcedBets
from poker_fast.pineapple.streets import PREFLOP, deck_that_deals
from poker_fast.pineapple.views import View

_BETTING = ("fold", "check", "call", "bet", "raise")


class Step(NamedTuple):
    """A fold, check, call or raise, and what a spectator saw before it."""

    view: View
    action: Action


@dataclass(frozen=True)
class Replay:
    """A hand played again: its ``steps``, and the spectator's view ``now`` that they lead to."""

    steps: Sequence[Step]
    now: View
    forced: ForcedBets
    bomb_pot: bool

    def machine(self) -> Machine:
        """Returns the betting machine as it stands now, with no discards left to make."""
        rules = replace(self.now.rules, discard=None, showdown="all", max_runs=1)
        stakes = packed(rules, self.forced, self.bomb_pot)
        assert stakes is not None
        machine = Machine(stakes, self.now.starting_stacks)
        for _, action in self.steps:
            machine.apply(action.kind, action.amount)
        return machine


def _forced_bets(view: View, bets: Sequence[Event]) -> Iterator[tuple[ForcedBets, bool]]:
    """Yields the forced bets that the hand may have begun with, and whether it is a bomb pot.

    A history has the chips that were put up, but not what a short stack owed or which blind is
    only a post. So the rules' own bets are tried first.
    """
    seats = len(view.stacks)
    yield view.rules.forced_bets(seats), False
    antes, dead, posts = [0] * seats, [0] * seats, [0] * seats
    for event in reversed(view.history):  # the dead antes follow the live ones
        if event.seat is not None and event.kind == "ante":
            (dead if sum(dead) < view.dead else antes)[event.seat] = event.chips
        elif event.seat is not None and event.kind == "blind":
            posts[event.seat] = event.chips
    first, street = (bets[0].seat, bets[0].street) if bets else (view.player, view.street)
    assert first is not None
    # Only the largest blind decides who acts first, so the others can be treated as posts.
    largest = max(range(seats), key=lambda seat: (posts[seat] > 0, (seat - first) % seats))
    blinds = tuple([chips if seat == largest else 0 for seat, chips in enumerate(posts)])
    yield ForcedBets(blinds, tuple(antes), tuple(dead), tuple(posts)), street > PREFLOP


def _play(view: View, bets: Sequence[Event], forced: ForcedBets, bomb_pot: bool) -> Replay:
    """Plays the bets on a new hand that has the view's board and made-up hole cards."""
    rules, seats, steps = view.rules, len(view.stacks), []
    deck = deck_that_deals([None] * seats, view.board, seats, rules.hole_cards, seed=0)
    cards = deck.deal(min(table_for(rules, seats).most_cards, len(deck)))
    hand = Hand.from_record(rules, view.starting_stacks, cards, forced, (), bomb_pot)

    def next_bet() -> View:
        while hand.discarding:
            hand.apply(hand.legal_actions()[0])
        return hand.view(None)

    for event in bets:
        assert event.action is not None
        steps.append(Step(next_bet(), event.action))
        hand.apply(event.action)
    return Replay(steps, next_bet(), forced, bomb_pot)


def _decision(view: View) -> tuple[object, ...]:
    """Returns what two views must share to be at the same decision."""
    return view.history, view.player, view.to_call, view.raise_range


def replay(view: View) -> Replay | None:
    """Returns the betting up to a view in which a seat is to bet.

    Returns ``None`` if the hand began with forced bets that its history does not tell.
    """
    bets = [event for event in view.history if event.kind in _BETTING]
    for forced, bomb_pot in _forced_bets(view, bets):
        try:
            replayed = _play(view, bets, forced, bomb_pot)
        except IllegalActionError:
            continue
        if _decision(replayed.now) == _decision(view):
            return replayed
    return None
