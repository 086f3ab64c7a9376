"""Translates the moves that real sites allow, and our tables do not, in others' records."""

from __future__ import annotations

from operator import add
from typing import Any

from poker_fast.errors import PokerError
from poker_fast.histories._notation import Fields, Step, check_turn
from poker_fast.pineapple import Action, Hand

_NOTHING: Step = ("", -1, None)
_BETS = ("f", "cc", "cbr")


def _is_idle(hand: Hand) -> bool:
    if hand.player is None or hand.to_call or hand.raise_range:
        return False
    return not (hand.discarding or hand.showing or hand.most_runs)


def skip_idle_check(hand: Hand, dealt: int) -> None:
    """Checks for a blind with nothing to call and nobody to raise, which some records omit."""
    if _is_idle(hand) and dealt == len(hand.board):
        hand.apply("check")


def bet(hand: Hand, verb: str, total: Any) -> None:
    """Plays ``f``, ``cc`` or ``cbr`` for the seat to act."""
    if verb == "f":
        hand.apply("fold")
    elif verb == "cc":
        hand.apply("call" if hand.to_call else "check")
    else:
        hand.apply(Action("raise", total))


def _first_move(hand: Hand, step: Step) -> Step:
    """Translates the turn that a site gives to one whose forced bet left nothing to decide.

    If that player is away, it folds the hand, which is then as good as mucked.
    """
    verb, seat, total = step
    live = hand.view(None).live
    if seat not in live or len(live) < 2:
        return step
    over = hand.player is None
    if verb == "f" and (over or not hand.stacks[seat] or (hand.player == seat and _is_idle(hand))):
        return "absent", seat, None
    return _NOTHING if over and (total or 0) <= hand.starting_stacks[seat] else step


def _raise(hand: Hand, seat: int, total: int) -> Step:
    """Translates a raise. The part that nobody can answer comes back, so its size is free."""
    level, reach = max(hand.bets), list(map(add, hand.bets, hand.stacks))
    if total == reach[seat] <= level:
        return "cc", seat, None  # a call for the whole stack
    answer = max(reach[other] for other in hand.view(None).live if other != seat)
    if not max(level + 1, answer) <= total <= reach[seat]:
        return "cbr", seat, total
    if hand.raise_range:
        return "cbr", seat, max(total, hand.raise_range[0])
    return ("cc", seat, None) if answer <= hand.bets[seat] + hand.to_call else ("cbr", seat, total)


def as_our_tables_deal(hand: Hand, steps: list[Step]) -> list[Step]:
    """Returns the same play, step for step, in moves that ``hand`` allows. It plays ``hand``.

    From the first move that no site would allow either, the steps are left as they were.
    """
    steps, dealt = steps[:], 0
    acted: set[int] = set()
    for at, (verb, seat, given) in enumerate(steps):
        if verb == "db":
            skip_idle_check(hand, dealt)
            dealt += len(given)
        if verb not in _BETS:
            continue
        if seat not in acted:
            acted.add(seat)
            steps[at] = _first_move(hand, steps[at])
        if steps[at][0] not in _BETS:
            continue
        try:
            if hand.player != seat:
                skip_idle_check(hand, dealt)
                check_turn(hand, seat)
            if verb == "cbr":
                verb, _, given = steps[at] = _raise(hand, seat, given)
            bet(hand, verb, given)
        except PokerError:
            break
    return steps


def with_other_big_blind(fields: Fields) -> Fields | None:
    """Returns the fields under the other custom for a short big blind, or else ``None``.

    At some tables the others call a whole blind, and at some only what was posted.
    """
    blinds, stacks = list(fields["blinds_or_straddles"]), fields["starting_stacks"]
    at = 1 if blinds[1] else 0
    posted = max(0, stacks[1 - at if len(stacks) == 2 else at] - fields["antes"][at])
    whole = fields["small_bet" if fields["variant"] == "FT" else "min_bet"]
    if posted < blinds[at]:
        blinds[at] = posted
    elif posted == blinds[at] < whole:
        blinds[at] = whole
    else:
        return None
    return {**fields, "blinds_or_straddles": blinds}
