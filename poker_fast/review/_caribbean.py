"""Caribbean Stud: the exact cost of a wrong bet or fold. Side bets have a cost of their own."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from operator import mul

from poker_fast._binding.caribbean import count_categories
from poker_fast._games import CARIBBEAN
from poker_fast.cards import Card, format_cards
from poker_fast.caribbean import Action, Advice, BaseRound, RoundView, Rules, View, advise
from poker_fast.caribbean.actions import read_action
from poker_fast.caribbean.rules import Stakes
from poker_fast.caribbean.settlement import QUALIFYING, side_bet_net
from poker_fast.caribbean.views import to_act
from poker_fast.review._findings import Findings, mistakes_among
from poker_fast.review.verdicts import Verdict
from poker_fast.values import Category, evaluate

CHUNK_HANDS = 200

_hands_by_category = cache(count_categories)


def _mean_loss(rules: Rules, stakes: Stakes, cards: int) -> Fraction:
    """Returns what one side bet loses on average over all hands of this many ``cards``."""
    hands = _hands_by_category(cards)
    nets = [side_bet_net(rules, stakes, category) for category in range(len(hands))]
    return Fraction(-sum(map(mul, hands, nets)), sum(hands))


def _side_bet_costs(view: View) -> list[Fraction]:
    """Returns the cost of each side bet that the player placed, as it stood before the deal."""
    costs = []
    if view.progressive:
        costs.append(_mean_loss(view.rules, Stakes(1, progressive=True, meter=view.meter), 5))
    if view.five_plus_one:
        costs.append(_mean_loss(view.rules, Stakes(1, five_plus_one=view.five_plus_one), 6))
    return costs


def _leak(view: View | RoundView, played: Action) -> str:
    value = evaluate(view.cards)
    if value.category > Category.HIGH_CARD:
        holding = "a pair or better"
    else:
        holding = "the wrong ace-kings" if value >= QUALIFYING else "less than ace-king"
    return f"{'betting' if played is Action.BET else 'folding'} {holding}"


def _weigh(view: View | RoundView, played: Action, advice: Advice) -> Verdict:
    values = {Action.BET: advice.bet_ev * view.ante, Action.FOLD: advice.fold_ev * view.ante}
    cost = values[advice.action] - values[played]
    return Verdict(
        situation=f"{format_cards(sorted(view.cards, reverse=True))} against {view.upcard}",
        played=str(played),
        better=str(advice.action if cost else played),
        cost=float(cost),
        leak=_leak(view, played),
        values={str(action): float(value) for action, value in values.items()},
    )


def judge_move(view: View | RoundView, action: object) -> Verdict:
    """Weighs a bet or a fold over every hand that the dealer can hold."""
    to_act(view)
    return _weigh(view, read_action(action), advise(view.cards, view.upcard, view.rules, view.ante))


def examine(hand: BaseRound[object], seat: int, unknown: frozenset[Card]) -> Findings:
    """Returns a seat's findings. A record shows every hand, and the house decides nothing."""
    if seat == hand.seat_count - 1:
        return Findings(game=CARIBBEAN.title)
    table = hand.round_view(seat)
    view, played = table.alone(seat), table.decisions[seat]
    advice = advise(view.cards, view.upcard, view.rules, view.ante)
    verdict = None if played is advice.action else _weigh(view, played, advice)
    costs = _side_bet_costs(view)
    return Findings(
        game=CARIBBEAN.title,
        decisions=1,
        mistakes=mistakes_among({seat: verdict}),  # the seats decide in order
        side_bets=len(costs),
        side_bet_cost=sum(costs, Fraction()),
    )
