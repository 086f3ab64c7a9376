"""The text of the OFC table: its log, its hints, and the pages about its rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rich.table import Table
from rich.text import Text

import poker_fast as pf
from poker_fast import ofc
from poker_fast._support.text import counted
from poker_fast.table.cards import written
from poker_fast.table.controls import Control
from poker_fast.table.dialogs import Content, columns
from poker_fast.table.game import Scene
from poker_fast.table.ofc.game import OpenFace
from poker_fast.table.ofc.variants import low_royalties, wording
from poker_fast.table.words import listed, signed

_HINTS = 5


def story(scene: Scene[ofc.Hand]) -> list[str]:
    hand = scene.hand
    lines = [f"{scene.names[-1]} has the button, at {hand.stake:,} a point."]
    for event in hand.view(scene.seat).history:
        mine = event.seat == scene.seat
        face_down = hand.fantasyland[event.seat] and not mine
        if event.kind == "place":
            told = replace(event, action=None) if face_down else event  # even after the showdown
            lines.append(told.describe(scene.names))
        elif mine:
            lines.append(f"You get {pf.format_cards(sorted(event.cards, reverse=True))}")
        elif face_down:
            lines.append(f"{scene.names[event.seat]} is in Fantasyland")
    if sheet := hand.result:
        for seat, name in enumerate(scene.names):
            words = "fouled" if sheet.fouled[seat] else f"royalties {sheet.royalties[seat]}"
            words += f", points {signed(sheet.points[seat])}, chips {signed(sheet.chips[seat])}"
            if sheet.rake and sheet.raked[seat]:
                words += f" after a rake of {sheet.raked[seat]:,}"
            if sheet.fantasyland[seat]:
                words += f", Fantasyland with {sheet.fantasyland[seat]} cards"
            lines.append(f"{name}: {words}")
    return lines


def score_sheet(scene: Scene[ofc.Hand], colour: bool) -> Content:
    return Content([written(scene.hand.explain(scene.names), colour, aligned=True)])


def hint(view: ofc.View, colour: bool, lay: Callable[[ofc.Action], object]) -> Content:
    moves = ofc.advise(view)[:_HINTS]
    rows: list[Sequence[str | Text]] = [
        (
            str(number),
            *[written(pf.format_cards(row), colour) for row in move.action.rows],
            f"{move.ev:+.1f}" + ("" if move.exact else f" ±{move.stderr:.1f}"),
            f"{move.foul:.0%}",
            f"{move.fantasyland:.0%}",
        )
        for number, move in enumerate(moves, 1)
    ]
    how = "They are exact." if moves[0].exact else "They are sampled from the cards you cannot see."
    note = f"Points are what you can expect, with the worth of Fantasyland (FL) counted in. {how}"
    return Content(
        [columns(["", "Top", "Middle", "Bottom", "Points", "Foul", "FL"], rows, 4), note],
        [
            Control("LAY OUT" if key == 1 else " ", str(key), partial(lay, move.action))
            for key, move in enumerate(moves, 1)
        ],
    )


def _cell(pays: Mapping[str, int], hand: str) -> str:
    return str(pays[hand]) if hand in pays else ""


def _rake(rake: ofc.Rake | None) -> str:
    if rake is None:
        return ""
    cap = "" if rake.cap is None else f", up to {rake.cap:,}"
    return f" The house takes {rake.percent}% of each player's net win{cap}."


def _five_card_royalties(rules: ofc.Rules) -> Table:
    """Lists the royalties of the middle and the bottom. A low middle has its own hands."""
    table, lows = rules.royalties, low_royalties(rules)
    paying = {"Bottom": table.bottom} if lows else {"Middle": table.middle, "Bottom": table.bottom}
    rows = [
        [category.label.capitalize(), *[_cell(pays, hand) for pays in paying.values()]]
        for category in reversed(pf.Category)
        if any((hand := category.name.lower()) in pays for pays in paying.values())
    ]
    high = columns(["Royalties", *paying], rows)
    if not lows:
        return high
    both = Table.grid(padding=(0, 6))
    both.add_row(high, columns(["Low", "Middle"], [(name, str(paid)) for name, paid in lows]))
    return both


def payoff(game: OpenFace, colour: bool) -> Content:
    rules, ranks = game.rules, "23456789TJQKA"
    top = [
        (label, *[_cell(rules.royalties.top, rank * copies) for rank in ranks])
        for label, copies in (("Pair", 2), ("Three", 3))
    ]
    return Content(
        [
            _five_card_royalties(rules),
            columns(["On top", *[rank.replace("T", "10") for rank in ranks]], top),
            f"Against each opponent, a row is 1 point and all three add {rules.scoop_bonus}. "
            f"A point is {counted(game.stake, 'chip')}.{_rake(rules.rake)}",
        ]
    )


def _fantasyland(rules: ofc.Rules) -> str:
    if not rules.fantasyland:
        return "There is no Fantasyland."
    words = wording(rules)
    cards = "14 cards (15 for kings, 16 for aces, 17 for three of a kind)"
    when = "when you like" if rules.early_fantasyland else "last"
    text = (
        f"{words.entry}: next hand you get {cards if rules.progressive else words.cards} "
        f"at once, and set 13 of them {when}, unseen. "
    )
    if rules.repeat == "never":
        return text + "It cannot be repeated."
    below = "four of a kind or better at the bottom"
    if rules.repeat_middle:
        below += " (or a full house or better in the middle)"
    stay = "You stay, once at most," if rules.repeat == "classic" else "You stay"
    return (
        f"{text}{stay} with three of a kind on "
        f"top {'and' if rules.repeat_needs_both else 'or'} {below}, and get "
        f"{'as many cards again' if rules.repeat_same_cards else '14 cards'}."
    )


def rules_page(game: OpenFace) -> Content:
    rules, words = game.rules, wording(game.rules)
    stakes = f"It is a cash game at {game.stake:,} a point: whoever is broke buys in again."
    if game.level_hands:
        stakes = (
            f"The stake rises every {counted(game.level_hands, 'hand')}: "
            f"{listed(f'{stake:,}' for stake in game.stakes)} a point. "
            "Fantasyland is played at the stake that earned it. Whoever is broke is out."
        )
    button = "after each hand"
    if not rules.button_always_moves:
        button += ", but not for Fantasyland"
    return Content(
        [
            "1. Build a top row of 3 cards, and a middle and a bottom of 5.\n"
            "2. Place your first five cards. Then, four times, place two of three.\n"
            f"3. Unless {words.live}, you foul: no royalties, and every row lost.\n"
            f"4. Each row won is 1 point, and all three add {rules.scoop_bonus}. "
            "Royalties are in PAYOFF.\n"
            f"5. The button moves {button}.",
            *filter(None, [words.note]),
            _fantasyland(rules),
            f"{stakes} Stacks start at {game.buy_in:,}, and nobody wins or loses more than theirs "
            "in a hand. Your stack is part of your balance.",
            "Click a card and then a row, or drag it. Or choose it with ← and →, and press T, M "
            "or B. Click a card that you laid to take it back.",
        ]
    )
