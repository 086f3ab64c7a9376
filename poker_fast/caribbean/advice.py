"""The exact worth of betting and folding one hand, and the automatic player."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import SupportsIndex

from poker_fast._binding import caribbean as core
from poker_fast._support.checks import check_seed
from poker_fast._support.notebooks import Tabular
from poker_fast.cards import Card, CardsLike, exactly, mask_of
from poker_fast.caribbean.actions import Action
from poker_fast.caribbean.rules import Rules, Stakes, any_ante, check_rules
from poker_fast.caribbean.settlement import CORE, QUALIFYING, Outcome, winnings
from poker_fast.caribbean.views import RoundView, View, to_act
from poker_fast.values import evaluate

_MOST_SEEN = 42  # leaves the dealer four cards
_AFTER_A_BET = tuple(Outcome)[1:]


@dataclass(frozen=True)
class Advice(Tabular):
    """The better action, and the mean net of each in antes, side bets apart.

    ``outcomes`` counts the dealer's possible hands by how a bet would end.
    """

    action: Action
    bet_ev: Fraction
    fold_ev: Fraction
    outcomes: Mapping[Outcome, int] = field(hash=False)

    _notebook = "poker_fast.caribbean._notebook"


def advise(
    player_cards: CardsLike,
    upcard: SupportsIndex | str,
    rules: Rules | None = None,
    ante: int | None = None,
    seen: CardsLike = (),
) -> Advice:
    """Counts every hand that the dealer can hold. ``seen`` is cards that the dealer cannot have.

    If the cap can bind on this hand, the ``ante`` is required: without it this raises
    ``RulesError``. Where both actions are worth the same, the advice is to fold.
    """
    rules = check_rules(rules)
    CORE.require(rules)
    player, up = exactly("the player's hand", player_cards, 5), Card(upcard)
    known = mask_of(player, (up,), exactly("seen", seen, 0, _MOST_SEEN))
    value = evaluate(player)
    stakes = Stakes(any_ante(rules, ante, [value.category] if value >= QUALIFYING else []))
    outcomes = dict(zip(_AFTER_A_BET, core.count_dealer_hands(value, up, known), strict=True))
    category, hands = value.category, sum(outcomes.values())
    net = sum(n * sum(winnings(rules, stakes, end, category)) for end, n in outcomes.items())
    action = Action.BET if net > -stakes.ante * hands else Action.FOLD
    return Advice(action, Fraction(net, stakes.ante * hands), Fraction(-1), outcomes)


def auto_action(view: View | RoundView, seed: int | None = None) -> Action:
    """Best play for the view's rules and ante. It draws nothing, so the seed changes nothing."""
    if seed is not None:
        check_seed(seed)
    return advise(to_act(view).cards, view.upcard, view.rules, view.ante).action
