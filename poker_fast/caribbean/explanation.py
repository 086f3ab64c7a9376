"""A finished hand, in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from poker_fast.cards import Card, format_cards
from poker_fast.caribbean.rules import BET_IN_ANTES
from poker_fast.caribbean.settlement import Outcome, Settlement
from poker_fast.caribbean.views import RoundView, View
from poker_fast.hands import seat_names
from poker_fast.values import best_five, describe, evaluate

Money = Callable[[int], str]

_VERDICTS = {
    Outcome.FOLD: "{player} folds, and loses the ante.",
    Outcome.NO_QUALIFY: (
        "{dealer} does not qualify, lacking ace-king: the ante pays 1 to 1, the bet is returned."
    ),
    Outcome.WIN: "{dealer} qualifies and is lower: the ante pays 1 to 1, the bet {pays}.",
    Outcome.PUSH: "{dealer} qualifies and ties: the ante and the bet are returned.",
    Outcome.LOSE: "{dealer} qualifies and is higher: the ante and the bet are lost.",
}


def _holding(cards: tuple[Card, ...]) -> str:
    return f"{format_cards(best_five(cards))} ({describe(evaluate(cards))})"


def _verdict(view: View, result: Settlement, player: str, dealer: str, money: Money) -> str:
    category = result.player_value.category
    odds = view.rules.paytable.pay(category)
    pays = f"{odds:,} to 1 for {category.label}"
    if result.outcome is Outcome.WIN and result.bet < BET_IN_ANTES * view.ante * odds:
        pays += f", capped at {money(result.bet)}"
    return _VERDICTS[result.outcome].format(pays=pays, player=player, dealer=dealer)


def _net(view: View, result: Settlement, money: Money) -> str:
    def signed(chips: int) -> str:
        return ("+" if chips > 0 else "-" if chips else "") + money(abs(chips))

    wagers = [f"ante {signed(result.ante)}"]
    if result.outcome is not Outcome.FOLD:
        wagers.append(f"bet {signed(result.bet)}")
    if view.progressive:
        five = result.player_value.category
        wagers.append(f"progressive {signed(result.progressive)} with {five.label}")
    if view.five_plus_one:
        six = evaluate((*view.cards, view.upcard)).category
        wagers.append(f"5+1 {signed(result.five_plus_one)} with {six.label}")
    return f"{signed(result.net)} ({', '.join(wagers)})"


def explain(
    table: RoundView, results: Sequence[Settlement], names: Iterable[str] | None, money: Money
) -> str:
    """Returns the dealer's hand, and each player's with its verdict and its net on each wager."""
    *players, dealer = seat_names(names, len(results) + 1)
    alone = len(results) == 1
    if names is None:
        players, dealer = ["Player"] if alone else players, "Dealer"
    # A lone player's hand comes before the dealer's. Several have an indented paragraph each.
    indent = "" if alone else "  "
    lines = [f"{dealer}: {_holding(table.dealer_cards)}, upcard {table.upcard}"]
    for seat, (player, result) in enumerate(zip(players, results, strict=True)):
        view = table.alone(seat)
        subjects = ("The player", "The dealer") if alone and names is None else (player, dealer)
        lines.insert(0 if alone else len(lines), f"{player}: {_holding(view.cards)}")
        lines.append(indent + _verdict(view, result, *subjects, money))
        lines.append(f"{indent}{player}'s net: {_net(view, result, money)}")
    return "\n".join(lines)
