"""Crazy Pineapple and hold'em: the discard, all-in luck and habits. The betting comes after."""

from __future__ import annotations

from poker_fast._games import PINEAPPLE
from poker_fast.cards import Card
from poker_fast.errors import IllegalActionError
from poker_fast.hands import seat_to_act
from poker_fast.pineapple import Hand, View
from poker_fast.pineapple.actions import read_action
from poker_fast.review._decisions import decisions
from poker_fast.review._discards import is_plainly_best, judge_discard
from poker_fast.review._findings import BETTING, Findings, mistakes_among
from poker_fast.review._habits import habits_of
from poker_fast.review._luck import all_in_luck, is_all_in
from poker_fast.review.verdicts import Verdict

CHUNK_HANDS = 100


def judge_move(view: View, action: object) -> Verdict | None:
    """Weighs a discard, or a betting decision that can be priced."""
    seat_to_act(view)
    played, legal = read_action(action), view.legal_actions()
    if played not in legal:
        raise IllegalActionError(
            f"{played.kind} is not legal here, or not with that card or amount"
        )
    if played.card is not None:
        return judge_discard(view, played.card)
    from poker_fast.review._betting import judge_bet  # it loads the solvers

    return None if view.showing or view.most_runs else judge_bet(view, played)


def examine(hand: Hand, seat: int, unknown: frozenset[Card]) -> Findings:
    """Returns a seat's findings, apart from the verdicts on its betting.

    The discard is judged if the record has the seat's three cards, and says which it threw.
    """
    view, verdicts, hidden_decisions = hand.view(seat), dict[int, Verdict | None](), 0
    for move, before, action in decisions(hand, seat) if view.discarded is not None else ():
        if action.card is None:
            continue
        if unknown.isdisjoint(before.cards + before.board):
            plain = is_plainly_best(before, action.card)
            verdicts[move] = None if plain else judge_discard(before, action.card)
        else:
            hidden_decisions = 1
    all_in = is_all_in(view)
    luck = all_in_luck(hand, seat, unknown) if all_in else None
    return Findings(
        game=PINEAPPLE.title if hand.rules.discard else "Hold'em",
        decisions=len(verdicts),
        hidden_decisions=hidden_decisions,
        betting_not_judged=sum(one.seat == seat and one.kind in BETTING for one in view.history),
        mistakes=mistakes_among(verdicts),
        all_in=luck,
        hidden_all_in=all_in and luck is None,
        habits=habits_of(hand, seat, view.history),
    )
