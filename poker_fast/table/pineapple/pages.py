"""The text of the Crazy Pineapple table: its log, its hints, and the pages about its rules."""

from __future__ import annotations

import poker_fast as pf
from poker_fast import pineapple
from poker_fast._support.text import counted
from poker_fast.table.cards import written
from poker_fast.table.dialogs import Content, columns
from poker_fast.table.game import Scene
from poker_fast.table.pineapple.game import DISCARDS, CashGame, structure_name
from poker_fast.table.words import listed

_UNTOLD = ("burn", "deal", "show", "win", "rake")  # the explanation tells of the last three
_EXAMPLES = (
    "As Ks Qs Js Ts",
    "9h 8h 7h 6h 5h",
    "Qc Qd Qh Qs 4d",
    "Jc Jd Jh 8s 8c",
    "Kd Td 7d 5d 2d",
    "9c 8d 7h 6s 5c",
    "7c 7d 7s Kh 2c",
    "Kc Kh 4d 4s Ac",
    "Tc Th As 7d 3c",
    "Ah Jd 8s 6c 2h",
)


def story(scene: Scene[pineapple.Hand]) -> list[str]:
    view = scene.hand.view(scene.seat)
    thrown = () if view.discarded is None else (view.discarded,)
    dealt = sorted(view.cards + thrown, reverse=True)
    lines = [f"{scene.names[view.button]} has the button. You get {pf.format_cards(dealt)}"]
    for public, dealers in zip(view.history, scene.hand.history, strict=True):
        event = dealers if public.kind == "discard" and public.seat == scene.seat else public
        if event.kind not in _UNTOLD or event.action:
            lines.append(event.describe(scene.names))
    return lines + (view.explain(scene.names).splitlines() if view.result else [])


def showdown(scene: Scene[pineapple.Hand], colour: bool) -> Content:
    return Content([written(scene.hand.explain(scene.names), colour)])


def _discard_hint(view: pineapple.View, opponents: list[str], colour: bool) -> Content:
    choices = pineapple.discards(
        view.cards, view.board[:3], opponents, high_low=view.rules.high_low
    )
    rows = [
        (
            written(str(choice.card), colour),
            written(pf.format_cards(choice.kept), colour),
            f"{choice.equity:.1%}",
        )
        for choice in choices
    ]
    return Content(
        [
            written(f"The best discard is {choices[0].card}.", colour),
            columns(["Throw", "Keep", "Equity"], rows, 2),
            f"Equity is your share of the pot against {counted(len(opponents), 'random hand')}.",
        ]
    )


def _betting_hint(hand: pineapple.Hand, seat: int) -> Content:
    from poker_fast.pineapple.advice_words import AdviceWords  # which loads the solver

    words = AdviceWords(hand.view(seat), pineapple.advise(hand))
    return Content([columns(*words.table()), "\n".join(words.figures()), words.source()])


def hint(hand: pineapple.Hand, seat: int, colour: bool) -> Content:
    view = hand.view(seat)
    if view.discarding:
        return _discard_hint(view, ["random"] * (len(view.live) - 1), colour)
    if view.showing:
        can_win = view.default_action().kind == "show"
        return Content(["Show: you can still win." if can_win else "Muck: your hand is beaten."])
    if view.most_runs:
        return Content(
            ["More runs leave your average result as it is, and make the swings smaller."]
        )
    return _betting_hint(hand, seat)


def _rake(rake: pineapple.Rake | None) -> str:
    if rake is None:
        return "No rake."
    words = f"The house takes {rake.percent}% of each pot"
    if isinstance(rake.cap, int):
        words += f", up to {rake.cap:,} a hand"
    elif rake.cap:
        caps = [f"{cap:,} from {players} players" for players, cap in dict(rake.cap).items()]
        words += f", up to {listed(caps)}"
    return f"{words}, but nothing before the flop." if rake.no_flop_no_drop else f"{words}."


def payoff(game: CashGame, colour: bool) -> Content:
    rows = [
        (pf.evaluate(cards).category.label.capitalize(), written(cards, colour))
        for cards in _EXAMPLES
    ]
    split = (
        "Each pot is split between the best high and the best low: five different ranks of eight "
        "or less, ace low. With no low, the high takes it all."
    )
    notes = [
        split if game.rules.high_low else "The best hand takes the pot, and equal hands share it.",
        "A player who is all in can win from each of the others only what they put in themselves; "
        "the rest makes side pots. Odd chips go to the winners left of the button. "
        + _rake(game.rules.rake),
    ]
    return Content([columns(["From the best", "For example"], rows, 2), *notes])


def _bets(rules: pineapple.Rules) -> str:
    betting = rules.betting
    if isinstance(betting, pineapple.FixedLimit):
        sizes = f"exactly {betting.small_bet:,}"
        if betting.big_bet != betting.small_bet:
            sizes += f", and {betting.big_bet:,} on the turn and river"
    elif isinstance(betting, pineapple.SpreadLimit):
        sizes = f"from {betting.least:,} to {betting.most:,}"
    else:
        most: dict[type, str] = {
            pineapple.PotLimit: "the pot",
            pineapple.HalfPotLimit: "half the pot",
        }
        least = getattr(betting, "min_bet", None) or rules.big_blind
        sizes = f"from {least:,} to {most.get(type(betting), 'your whole stack')}"
    cap = ""
    if betting.cap:
        unless = ", except heads-up" if betting.uncapped_heads_up else ""
        cap = f" A round is capped at {counted(betting.cap, 'bet')}{unless}."
    return (
        f"{structure_name(rules).capitalize()}: a bet or raise is {sizes}. A raise is at least "
        f"the round's largest so far, but anyone may go all in for less.{cap}"
    )


def rules_page(game: CashGame) -> Content:
    rules = game.rules
    forced = [f"blinds of {rules.small_blind:,} and {rules.big_blind:,}"]
    if rules.ante:
        forced.append(f"an ante of {rules.ante:,}")
    if rules.big_blind_ante:
        forced.append(f"a big-blind ante of {rules.big_blind_ante:,}")
    forced += [f"a straddle of {straddle:,}" for straddle in rules.straddles]
    timing = next(words for words, when in DISCARDS.items() if when == rules.discard)
    wins = (
        "The best high and the best eight-or-better low share"
        if rules.high_low
        else "The best hand wins"
    )
    steps = [
        "The highest card drawn gets the first button, which then moves left.",
        f"The hand starts with {listed(forced)}.",
        f"Everyone gets {rules.hole_cards} cards. There is betting before the flop, and after the "
        "flop, the turn and the river.",
        f"The discard: {timing}.",
        f"{wins} the pot: five cards, from the board and at most two of your own.",
    ]
    if rules.showdown == "in_order":
        steps.append("Each in turn shows or mucks, from the last to bet or raise on the river.")
    if rules.max_runs > 1:
        steps.append(f"Players who are all in may agree to up to {rules.max_runs} boards.")
    return Content(
        [
            "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)),
            _bets(rules),
            f"Stacks start at {game.buy_in:,}, and whoever is broke buys in again. Your stack is "
            "part of your balance. The automatic players see only their own cards.",
            "Press a control's underlined key, or click it. ← and → change a bet by one chip, "
            "↑ and ↓ by a big blind.",
        ]
    )
