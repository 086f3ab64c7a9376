"""A finished hand, in words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from poker_fast.cards import Card, format_cards
from poker_fast.caribbean.rules import BET_IN_ANTES
from poker_fast.caribbean.settlement import Outcome, Settlement
from poker_fast.caribbean.views import View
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


def signed(chips: int, money: Money = "{:,}".format) -> str:
    """Net chips, with a sign unless they are 0."""
    return ("+" if chips > 0 else "-" if chips else "") + money(abs(chips))


def _holding(cards: tuple[Card, ...]) -> str:
    return f"{format_cards(best_five(cards))} ({describe(evaluate(cards))})"


def _dealers_line(view: View, dealer: str) -> str:
    return f"{dealer}: {_holding(view.dealer_cards)}, upcard {view.upcard}"


def _verdict(view: View, result: Settlement, money: Money, *, player: str, dealer: str) -> str:
    category = result.player_value.category
    odds = view.rules.paytable.pay(category)
    pays = f"{odds:,} to 1 for {category.label}"
    if result.bet < BET_IN_ANTES * view.ante * odds:
        pays += f", capped at {money(result.bet)}"
    return _VERDICTS[result.outcome].format(pays=pays, player=player, dealer=dealer)


def _net(view: View, result: Settlement, money: Money, player: str) -> str:
    category = result.player_value.category
    wagers = [f"ante {signed(result.ante, money)}"]
    if result.outcome is not Outcome.FOLD:
        wagers.append(f"bet {signed(result.bet, money)}")
    if view.progressive:
        wagers.append(f"progressive {signed(result.progressive, money)} with {category.label}")
    if view.five_plus_one:
        six = evaluate((*view.cards, view.upcard)).category
        wagers.append(f"5+1 {signed(result.five_plus_one, money)} with {six.label}")
    return f"{player}'s net: {signed(result.net, money)} ({', '.join(wagers)})"


def explain(view: View, result: Settlement, names: Iterable[str] | None, money: Money) -> str:
    """The lines of ``Hand.explain``."""
    if names is None:
        player, dealer = "Player", "Dealer"
        subjects = {"player": "The player", "dealer": "The dealer"}
    else:
        player, dealer = seat_names(names, 2)
        subjects = {"player": player, "dealer": dealer}
    lines = [
        f"{player}: {_holding(view.cards)}",
        _dealers_line(view, dealer),
        _verdict(view, result, money, **subjects),
        _net(view, result, money, player),
    ]
    return "\n".join(lines)


def explain_round(
    views: Sequence[View], results: Sequence[Settlement], names: Iterable[str] | None, money: Money
) -> str:
    """The lines of ``Round.explain``, from each player's own part of the round."""
    if len(views) == 1:
        return explain(views[0], results[0], names, money)
    *players, dealer = seat_names(names, len(views) + 1)
    if names is None:
        dealer = "Dealer"
    lines = [_dealers_line(views[0], dealer)]
    for player, view, result in zip(players, views, results, strict=True):
        lines += [
            f"{player}: {_holding(view.cards)}",
            f"  {_verdict(view, result, money, player=player, dealer=dealer)}",
            f"  {_net(view, result, money, player)}",
        ]
    return "\n".join(lines)
