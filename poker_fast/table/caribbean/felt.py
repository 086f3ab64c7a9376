"""The Caribbean Stud felt: wagers on the left, cards in the middle, pays on the right."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual.geometry import Region

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.table.canvas import (
    BANNER,
    FAINT,
    FELT_DARK,
    GOLD,
    NIGHT,
    NOTICE,
    PAPER,
    STRONG,
    Canvas,
    Ink,
    first_to_fit,
    net_ink,
)
from poker_fast.table.cards import LARGE, MEDIUM, ROOMY, Face, Size, draw_row
from poker_fast.table.caribbean.views import StudScene, view_of
from poker_fast.table.words import net_texts, short

_SIDE = 22
_CHIP_INKS = (
    Ink(NIGHT, PAPER, "bold"),
    Ink(PAPER, "#c62828", "bold"),
    Ink(PAPER, "#1565c0", "bold"),
    Ink(PAPER, "#1b1b1b", "bold"),
)
_VERDICTS = {
    caribbean.Outcome.FOLD: "YOU FOLD",
    caribbean.Outcome.NO_QUALIFY: "DEALER DOES NOT QUALIFY",
    caribbean.Outcome.WIN: "YOU WIN",
    caribbean.Outcome.PUSH: "PUSH",
    caribbean.Outcome.LOSE: "DEALER WINS",
}


class Wagers(NamedTuple):
    """What is put up before the deal, as ``caribbean.Hand`` takes it."""

    ante: int = 0
    progressive: bool = False
    five_plus_one: int = 0


def wagers_of(view: caribbean.View) -> Wagers:
    return Wagers(view.ante, view.progressive, view.five_plus_one)


class Layout:
    """Where things go on a canvas of this size."""

    def __init__(self, canvas: Canvas) -> None:
        self.size: Size = next(
            size
            for size in (LARGE, ROOMY, MEDIUM)
            if size == MEDIUM
            or (5 * size.width + 2 * _SIDE <= canvas.width and 2 * size.height + 7 <= canvas.height)
        )
        self.middle, self.row = canvas.width // 2, canvas.height // 2
        self.width = 5 * self.size.width
        self.x = self.middle - self.width // 2
        gap = min((self.x - _SIDE) // 2, 6)
        self.left, self.right = self.x - gap - _SIDE, self.x + self.width + gap


def _spot(canvas: Canvas, x: int, y: int, title: str, chips: int, net: int | None) -> Region:
    region = Region(x, y, 10, 3)
    canvas.frame(region, Ink(GOLD) if chips else FAINT)
    canvas.centre(x, y, 10, title, FAINT)
    canvas.centre(x, y + 1, 10, short(chips) if chips else "", NOTICE)
    if chips and net is not None:
        texts = [f" {text} " for text in net_texts(net)]
        canvas.centre(x, y + 2, 10, first_to_fit(texts, 8), net_ink(net))
    return region


def paint_wagers(
    canvas: Canvas,
    rules: caribbean.Rules,
    wagers: Wagers,
    meter: int | None,
    result: caribbean.Settlement | None = None,
) -> dict[str, Region]:
    """Draws the betting spots, and returns those of the side bets."""
    layout, spots = Layout(canvas), {}
    x, y = layout.left + 1, layout.row - 7
    bet = 2 * wagers.ante if result and result.outcome is not caribbean.Outcome.FOLD else 0
    _spot(canvas, x, y, "ANTE", wagers.ante, result.ante if result else None)
    _spot(canvas, x + 10, y, "BET", bet, result.bet if result else None)
    if rules.progressive:
        cost = rules.progressive.cost if wagers.progressive else 0
        net = result.progressive if result else None
        spots["progressive"] = _spot(canvas, x, y + 3, "JACKPOT", cost, net)
        canvas.centre(x, y + 6, 20, f"Jackpot {short(meter or 0)}", NOTICE)
    if rules.five_plus_one:
        net = result.five_plus_one if result else None
        spots["five_plus_one"] = _spot(canvas, x + 10, y + 3, "5+1", wagers.five_plus_one, net)
    return spots


def paint_chips(canvas: Canvas, chips: Sequence[int], add: Callable[[int], object]) -> None:
    """Draws the tray of chips, with each chip's key beside it."""
    layout = Layout(canvas)
    for at, (chip, ink) in enumerate(zip(chips, _CHIP_INKS, strict=False)):
        x, y = layout.left + 1 + 10 * (at % 2), layout.row + 4 * (at // 2)
        canvas.put(x, y + 1, str(at + 1), Ink(GOLD, look="bold underline"))
        if canvas.colour:
            for row, edge in (y, "▗▄   ▄▖"), (y + 2, "▝▀   ▀▘"):
                canvas.put(x + 1, row, edge, Ink(ink.back or NIGHT))
                canvas.put(x + 3, row, "   ", ink)
            canvas.put(x + 1, y + 1, " " * 7, ink)
        else:
            for row, line in enumerate((" .---. ", "(     )", " '---' "), y):
                canvas.put(x + 1, row, line)
        canvas.centre(x + 2, y + 1, 5, str(chip) if chip < 100_000 else short(chip), ink)
        canvas.spot(Region(x, y, 9, 3), partial(add, chip))


def _paint_pays(canvas: Canvas, rules: caribbean.Rules, held: pf.Category | None) -> None:
    layout = Layout(canvas)
    x, y, width = layout.right + 1, layout.row - 7, _SIDE - 2
    panel = Region(x - 1, y, width + 2, 14)
    canvas.slab(panel, Ink(back=FELT_DARK))
    canvas.centre(x, y + 1, width, "THE BET PAYS, TO 1", NOTICE)
    for row, category in enumerate(reversed(pf.Category), y + 2):
        ink, pays = BANNER if category == held else FAINT, short(rules.paytable.pay(category))
        canvas.spread(x, row, width, f" {category.label.capitalize()}", f"{pays} ", ink)
    if rules.max_payout is not None:
        canvas.centre(x, y + 12, width, f"at most {short(rules.max_payout)}", FAINT)


def paint_cards(
    canvas: Canvas, rules: caribbean.Rules, view: caribbean.View | None, prompt: str = ""
) -> None:
    """Draws both hands, or their empty places, with the outcome or a prompt between them."""
    layout = Layout(canvas)
    x, width, row, size = layout.x, layout.width, layout.row, layout.size
    dealer: list[Face] = ["slot"] * 5
    mine: Sequence[Face] = dealer
    value = pf.evaluate(view.cards) if view else None
    if view and value:
        backs: list[Face] = ["back"] * (5 - len(view.dealer_cards))
        dealer = [*view.dealer_cards, *backs]
        mine = pf.best_five(view.cards)
        canvas.centre(x - 8, row + 2 + size.height, width + 16, pf.describe(value), STRONG)
    above = "The dealer qualifies with ace-king or better"
    if view and view.result:
        dealer, net = list(pf.best_five(view.dealer_cards)), view.result.net
        above = pf.describe(view.result.dealer_value)
        verdicts = [f"  {_VERDICTS[view.result.outcome]}  {text}  " for text in net_texts(net)]
        canvas.centre(x, row, width, first_to_fit(verdicts, width), net_ink(net))
    else:
        canvas.centre(x, row, width, prompt, NOTICE)
    draw_row(canvas, layout.middle, row - 1 - size.height, dealer, size)
    draw_row(canvas, layout.middle, row + 2, mine, size)
    _paint_pays(canvas, rules, value.category if value else None)
    ink = STRONG if view and view.result else FAINT
    canvas.centre(0, row - 3 - size.height, canvas.width, above, ink)
    canvas.centre(x, row - 2 - size.height, width, "DEALER", FAINT)


def paint(canvas: Canvas, scene: StudScene) -> None:
    view = view_of(scene)
    if scene.face_up:
        dealt = [event.cards for event in scene.hand.history if event.kind == "deal"]
        view = replace(view, dealer_cards=dealt[-1])
    paint_wagers(canvas, view.rules, wagers_of(view), view.meter, view.result)
    paint_cards(canvas, view.rules, view)
