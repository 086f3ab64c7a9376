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
    """The exact worth of betting and of folding one hand, leaving out the side bets.

    Attributes:
        action: The better action. If both are worth the same, it is to fold.
        bet_ev: The player's mean net after a bet, in antes.
        fold_ev: The player's net after a fold, which is -1 ante.
        outcomes: The number of possible dealer's hands for each way that a bet can end.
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
    """Returns whether to bet or fold, by counting every hand that the dealer can hold.

    Args:
        player_cards: The player's five cards.
        upcard: The dealer's face-up card.
        rules: The table's rules, or ``None`` for the default ones.
        ante: The ante in chips. It is needed only if the cap can bind on this hand.
        seen: Up to 42 other cards that the dealer cannot hold.

    Raises:
        CardError: A card is invalid or repeated, or the hand is not five cards.
        RulesError: The answer depends on the ante, and none was given.

    Example:
        >>> from poker_fast import caribbean
        >>> advice = caribbean.advise("As Kd Jc 8c 3c", "2h")
        >>> str(advice.action), advice.bet_ev
        ('fold', Fraction(-15199, 14835))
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
    """Returns the best action for the view's cards, rules and ante.

    Best play is not random, so ``seed`` changes nothing. A view whose seat is not to act raises
    ``IllegalActionError``.
    """
    if seed is not None:
        check_seed(seed)
    return advise(to_act(view).cards, view.upcard, view.rules, view.ante).action
