"""A finished hand, in words."""

from __future__ import annotations

from poker_fast.cards import format_cards
from poker_fast.caribbean.rules import BET_IN_ANTES
from poker_fast.caribbean.settlement import Outcome, Settlement
from poker_fast.caribbean.views import View
from poker_fast.values import best_five, describe, evaluate

_VERDICTS = {
    Outcome.FOLD: "The player folds, and loses the ante.",
    Outcome.NO_QUALIFY: (
        "The dealer does not qualify, lacking ace-king: the ante pays 1 to 1, the bet is returned."
    ),
    Outcome.WIN: "The dealer qualifies and is lower: the ante pays 1 to 1, the bet {pays}.",
    Outcome.PUSH: "The dealer qualifies and ties: the ante and the bet are returned.",
    Outcome.LOSE: "The dealer qualifies and is higher: the ante and the bet are lost.",
}


def signed(chips: int) -> str:
    """Net chips, with a sign unless they are 0."""
    return f"{chips:+,}" if chips else "0"


def explain(view: View, result: Settlement) -> str:
    """The lines of ``Hand.explain``."""
    category = result.player_value.category
    odds = view.rules.paytable.pay(category)
    capped = result.bet < BET_IN_ANTES * view.ante * odds
    pays = f"{odds:,} to 1 for {category.label}" + capped * f", capped at {result.bet:,}"
    lines = [
        f"Player: {format_cards(best_five(view.cards))} ({describe(result.player_value)})",
        f"Dealer: {format_cards(best_five(view.dealer_cards))} ({describe(result.dealer_value)}),"
        f" upcard {view.upcard}",
        _VERDICTS[result.outcome].format(pays=pays),
    ]
    wagers = [f"ante {signed(result.ante)}"]
    if result.outcome is not Outcome.FOLD:
        wagers.append(f"bet {signed(result.bet)}")
    if view.progressive:
        wagers.append(f"progressive {signed(result.progressive)} with {category.label}")
    if view.five_plus_one:
        six = evaluate((*view.cards, view.upcard)).category
        wagers.append(f"5+1 {signed(result.five_plus_one)} with {six.label}")
    lines.append(f"Player's net: {signed(result.net)} ({', '.join(wagers)})")
    return "\n".join(lines)
