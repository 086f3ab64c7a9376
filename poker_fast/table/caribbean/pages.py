"""The text of the Caribbean Stud table: its log, its hints, and the pages about its rules."""

from __future__ import annotations

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.table.caribbean.game import Stud
from poker_fast.table.caribbean.views import StudScene, view_of
from poker_fast.table.dialogs import Content, columns

_ENDINGS = {
    caribbean.Outcome.NO_QUALIFY: "does not qualify",
    caribbean.Outcome.WIN: "qualifies and is lower",
    caribbean.Outcome.PUSH: "qualifies and ties",
    caribbean.Outcome.LOSE: "qualifies and is higher",
}


def story(scene: StudScene) -> list[str]:
    view = view_of(scene)
    cards = pf.format_cards(pf.best_five(view.cards))
    lines = [f"You ante {view.ante:,} and get {cards}. The dealer shows {view.upcard}."]
    if view.result:
        folded = view.result.outcome is caribbean.Outcome.FOLD
        lines.append("You fold." if folded else f"You bet {2 * view.ante:,}.")
        lines += scene.hand.explain().splitlines()
    return lines


def hint(view: caribbean.View) -> Content:
    advice = caribbean.advise(view.cards, view.upcard, view.rules, view.ante)
    worths = {"Bet": advice.bet_ev, "Fold": advice.fold_ev}
    hands = sum(advice.outcomes.values())
    return Content(
        [
            f"The best play is to {advice.action.upper()}.",
            columns(
                ["On average", "antes", "chips"],
                [
                    (move, f"{float(worth):+.3f}", f"{float(worth * view.ante):+,.2f}")
                    for move, worth in worths.items()
                ],
            ),
            columns(
                ["If you bet, the dealer", "hands", "chance"],
                [
                    (_ENDINGS[outcome], f"{count:,}", f"{count / hands:.1%}")
                    for outcome, count in advice.outcomes.items()
                ],
            ),
            f"These are exact: all {hands:,} hands that the dealer can hold are counted.",
        ]
    )


def _five_plus_one(bet: caribbean.FivePlusOne, category: pf.Category) -> str:
    odds = bet.pay(category)
    return f"{odds:,} to 1" if odds else ""


def _jackpot(bet: caribbean.Progressive, category: pf.Category, meter: int | None) -> str:
    prize, share = bet.prize(category, meter), bet.share(category)
    of_meter = f"{float(share) * 100:g}%: " if share else ""
    return f"{of_meter}{prize:,}" if prize else of_meter


def payoff(game: Stud, colour: bool) -> Content:
    rules, hands = game.rules, list(reversed(pf.Category))
    pays = {
        "Your hand": [hand.label.capitalize() for hand in hands],
        "The bet pays": [f"{rules.paytable.pay(hand):,} to 1" for hand in hands],
    }
    if rules.five_plus_one:
        pays["5+1"] = [_five_plus_one(rules.five_plus_one, hand) for hand in hands]
    if rules.progressive:
        pays["Jackpot"] = [_jackpot(rules.progressive, hand, game.meter) for hand in hands]
    note = "The bet pays only when the dealer qualifies and is lower. The ante pays 1 to 1."
    if rules.max_payout is not None:
        note += f" The bet wins at most {rules.max_payout:,} chips."
    return Content([columns(list(pays), zip(*pays.values(), strict=True)), note])


def rules_page(game: Stud) -> Content:
    rules = game.rules
    outcomes = [
        ("does not qualify", "pays 1 to 1", "returned"),
        ("qualifies and is higher", "lost", "lost"),
        ("qualifies and ties", "returned", "returned"),
        ("qualifies and is lower", "pays 1 to 1", "pays by the table (PAYOFF)"),
    ]
    notes = []
    if rules.max_payout is not None:
        notes.append(f"The bet wins at most {rules.max_payout:,} chips.")
    if rules.progressive:
        notes.append(
            f"JACKPOT costs {rules.progressive.cost:,}, of which {rules.progressive.contribution}% "
            "goes to the meter, and pays on your five cards whatever the dealer holds, even after "
            "a fold."
        )
    if rules.five_plus_one:
        notes.append(
            "5+1 stakes as much as the ante on the best five of your cards and the dealer's "
            "upcard, and pays even after a fold."
        )
    antes = (rules.min_ante,) if rules.max_payout is None else (rules.max_ante, rules.min_ante)
    ante_of_edge = {float(caribbean.analyze(rules, ante).house_edge): ante for ante in antes}
    for edge, ante in sorted(ante_of_edge.items()):
        notes.append(
            f"With best play at an ante of {ante:,}, the house "
            f"{'wins' if edge >= 0 else 'loses'} {abs(edge):.3%} of the ante on average."
        )
    steps = (
        f"1. Ante from {rules.min_ante:,} to {rules.max_ante:,}. You need a balance of three "
        "antes.\n2. You and the dealer get five cards. One of the dealer's is face up.\n"
        "3. FOLD and lose the ante, or BET twice the ante.\n"
        "4. The dealer qualifies with ace-king or better."
    )
    keys = "Press a control's underlined key, or click it. Keys 1 to 4 add chips."
    return Content([steps, columns(["The dealer", "Ante", "Bet"], outcomes, 3), *notes, keys])
