"""The OFC felt: the boards side by side, and below them the cards in hand or the score."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from textual.geometry import Region

import poker_fast as pf
from poker_fast import ofc
from poker_fast._support.text import counted
from poker_fast.table.canvas import (
    ALARM,
    BANNER,
    FAINT,
    FELT_DARK,
    GOLD,
    NOTICE,
    PAPER,
    STRONG,
    TEXT,
    Canvas,
    Ink,
    first_to_fit,
    fit,
    net_ink,
)
from poker_fast.table.cards import MEDIUM, SMALL, TINY, Face, Mood, draw_card, draw_row
from poker_fast.table.game import Scene
from poker_fast.table.ofc.draft import Draft
from poker_fast.table.ofc.rows import StandIns, read_high, read_low, stand_ins
from poker_fast.table.ofc.variants import wording
from poker_fast.table.words import net_texts, seat_label, short, signed

_SIZES = (3, 5, 5)
_PLATE = Ink(PAPER, FELT_DARK, "bold", "underline")
_KEY = Ink(GOLD, look="bold underline")


class Layout:
    """Where the boards go. The player's is the middle one of three, or the left one of two."""

    def __init__(self, canvas: Canvas, players: int, seat: int) -> None:
        self._column = canvas.width // players
        roomy = canvas.height >= 25 and self._column > 5 * MEDIUM.width + 1
        self.size = size = MEDIUM if roomy else SMALL
        self.width = 5 * size.width
        spare = self._column - self.width
        self.aside = 13 if spare >= 15 else 4 if spare >= 5 else 0
        self.top = max(canvas.height - 4 * size.height - 5, 0) // 2
        self.status = self.top + 1 + 3 * size.height
        self.prompt, self.hand = self.status + 1, self.status + 2
        self._canvas, self._players, self._seat = canvas, players, seat

    def x(self, seat: int) -> int:
        own_place = 1 if self._players == 3 else 0
        at = (seat - self._seat + own_place) % self._players
        if not self.aside:
            return (self._canvas.width - self.width) * at // (self._players - 1)
        return at * self._column + (self._column - self.width - self.aside + 1) // 2

    def row(self, seat: int, row: int) -> Region:
        x, y = self.x(seat), self.top + 1 + row * self.size.height
        return Region(x, y, self.width, self.size.height)

    def corner(self, seat: int, row: int, at: int) -> tuple[int, int]:
        x, y, *_ = self.row(seat, row)
        indent = 1 if row == 0 else 0  # centres the top's three cards
        return x + (at + indent) * self.size.width, y


class Seat(NamedTuple):
    """What is drawn for one player. ``rows`` is ``None`` for a board that is face down."""

    name: str
    stack: int | None
    rows: Sequence[Sequence[pf.Card]] | None = ((), (), ())
    to_act: bool = False
    status: Sequence[str] = ("",)
    status_ink: Ink = FAINT
    royalties: Sequence[int] = (0, 0, 0)
    fouled: bool = False
    standing: StandIns = MappingProxyType({})


def _draw_seat(
    canvas: Canvas, layout: Layout, at: int, seat: Seat, button: bool, rules: ofc.Rules
) -> None:
    x, stack = layout.x(at), "" if seat.stack is None else f"{short(seat.stack)} "
    name = f" (D) {seat.name}" if button else f" {seat.name}"
    canvas.spread(x, layout.top, layout.width, name, stack, BANNER if seat.to_act else _PLATE)
    for row, room in enumerate(_SIZES):
        laid = tuple(seat.rows[row]) if seat.rows else ()
        low = row == 1 and seat.rows and wording(rules).lows
        cards, label = read_low(laid, rules) if low else read_high(laid, seat.standing)
        mood: Mood = "dim" if seat.fouled else "plain"
        for place, card in enumerate(cards):
            corner = layout.corner(at, row, place)
            draw_card(canvas, *corner, card, layout.size, mood, seat.standing.get(card))
        for place in range(len(cards), room):
            face: Face = "slot" if seat.rows else "back"
            draw_card(canvas, *layout.corner(at, row, place), face, layout.size)
        label = label if layout.aside > 4 else ""
        bonus = f"+{seat.royalties[row]}" if seat.royalties[row] else ""
        if layout.aside:
            y = layout.row(at, row).y + layout.size.height // 2
            after = canvas.put(x + layout.width, y, f" {label}" if label else "", FAINT)
            canvas.put(after, y, f" {bonus}" if label else bonus, NOTICE)
    status = first_to_fit(seat.status, layout.width)
    canvas.centre(x, layout.status, layout.width, status, seat.status_ink)


def _seat_of(scene: Scene[ofc.Hand], view: ofc.View, at: int, draft: Draft | None) -> Seat:
    sheet = scene.hand.result
    board = scene.hand.boards[at] if scene.face_up else view.boards[at]
    stack = None if view.stacks is None else view.stacks[at] + (sheet.chips[at] if sheet else 0)
    standing = draft.standing if draft and at == scene.seat else stand_ins(board, view.rules)
    seat = Seat(scene.names[at], stack, board.rows, view.player == at, standing=standing)
    if sheet:
        words = f"  royalties {sheet.royalties[at]}" if sheet.royalties[at] else ""
        if sheet.fouled[at]:
            words = "  FOULED"
        elif sheet.fantasyland[at]:
            words = "  FANTASYLAND"
        status = [f" {text}{words} " for text in net_texts(sheet.chips[at])]
        ink = net_ink(sheet.chips[at])
        royalties, fouled = sheet.row_royalties[at], sheet.fouled[at]
        return seat._replace(status=status, status_ink=ink, royalties=royalties, fouled=fouled)
    if dealt := view.fantasyland[at]:
        rows = board.rows if at == scene.seat or scene.face_up else None
        return seat._replace(rows=rows, status=[f"FANTASYLAND, {dealt} cards"], status_ink=NOTICE)
    if at == scene.seat and view.must_foul():
        return seat._replace(status=[" WILL FOUL "], status_ink=ALARM)
    return seat


def _draw_score(canvas: Canvas, y: int, sheet: ofc.ScoreSheet, scene: Scene[ofc.Hand]) -> None:
    """Draws the score of each pair of players, starting with the player's own pairs."""
    x, heads = canvas.width // 2 - 38, ("top", "middle", "bottom", "scoop", "royalty", "points")
    if sheet.rake:
        canvas.put(x, y - 1, f"The house takes {sheet.rake:,} in rake", FAINT)
    lines = []
    for pairing in sheet.pairings:
        a, b = pairing.seats
        a, b, sign = (b, a, -1) if b == scene.seat else (a, b, 1)
        label = f"{fit(scene.names[a], 9)} v {fit(scene.names[b], 9)}"
        numbers = *pairing.rows, pairing.scoop, pairing.royalties, pairing.points
        cells = [signed(sign * number) for number in numbers]
        lines.append((a != scene.seat, label, cells))
    canvas.spread(x, y, 76, "", "".join(head.rjust(9) for head in heads), FAINT)
    for row, (theirs, label, cells) in enumerate(sorted(lines), y + 1):
        figures = "".join(cell.rjust(9) for cell in cells)
        canvas.spread(x, row, 76, label, figures, TEXT if theirs else STRONG)


def _draw_hand(
    canvas: Canvas, layout: Layout, cards: Sequence[pf.Card], draft: Draft | None = None
) -> None:
    size = layout.size if len(cards) * layout.size.width <= canvas.width else SMALL
    step = size.width - (len(cards) * size.width > canvas.width)  # the edges overlap
    left = (canvas.width - step * len(cards)) // 2
    for at, card in enumerate(cards):
        x = left + at * step
        mood: Mood = "plain"
        if draft and card in draft.placed:
            if step == size.width:
                draw_card(canvas, x, layout.hand, "slot", size)
            continue
        if draft:
            mood = "picked" if card == draft.picked else "dim" if draft.complete else "plain"
            canvas.spot(Region(x, layout.hand, *size), partial(draft.pick, card))
        draw_card(canvas, x, layout.hand, card, size, mood)
        if mood != "plain":
            mark = "▲" if mood == "picked" else "out"
            canvas.centre(x, layout.hand + size.height, size.width, mark, NOTICE)


def _draw_draft(canvas: Canvas, layout: Layout, seat: int, draft: Draft) -> None:
    board, standing = draft.view.board, draft.standing
    for row, (key, laid) in enumerate(zip("TMB", draft.action.rows, strict=True)):
        region = layout.row(seat, row)
        canvas.spot(region.grow((0, 0, 0, 1)), partial(draft.place, row), "drop")
        if draft.may_place(row):
            x = layout.corner(seat, row, 0)[0]
            canvas.put(x - 1, region.y + region.height // 2, key, _KEY)
        for at, card in enumerate(laid, len(board.rows[row])):
            corner = layout.corner(seat, row, at)
            drawn = draw_card(canvas, *corner, card, layout.size, "new", standing.get(card))
            canvas.spot(drawn, partial(draft.pick, card))
    _draw_hand(canvas, layout, draft.cards, draft)
    if draft.must_foul():
        undo = "" if draft.view.must_foul() else ": UNDO, or CONFIRM it anyway"
        canvas.centre(0, layout.prompt, canvas.width, f" A foul is certain{undo} ", ALARM)
    else:
        to_place = (
            f"Place {counted(draft.due - len(draft.placed), 'card')}: choose with ← →, then a row"
        )
        prompt = "CONFIRM, or UNDO" if draft.complete else to_place
        canvas.centre(0, layout.prompt, canvas.width, prompt, NOTICE)


def paint(canvas: Canvas, scene: Scene[ofc.Hand], draft: Draft | None = None) -> None:
    view = scene.hand.view(scene.seat)
    players = len(scene.names)
    layout = Layout(canvas, players, scene.seat)
    for at in range(players):
        seat = _seat_of(scene, view, at, draft)
        _draw_seat(canvas, layout, at, seat, at == players - 1, view.rules)
    if view.player is None:
        _draw_score(canvas, layout.prompt + 1, scene.hand.score_sheet(), scene)
        return
    if view.discards and not view.fantasyland[scene.seat]:
        y = layout.hand + layout.size.height // 2
        canvas.put(2, y - 1, "Your discards", FAINT)
        draw_row(canvas, 2 + 2 * len(view.discards), y, view.discards, TINY)
    if draft:
        _draw_draft(canvas, layout, scene.seat, draft)
    else:
        turn = f"{fit(scene.names[view.player], 30)} is to place…"
        canvas.centre(0, layout.prompt, canvas.width, turn, FAINT)
        held = scene.hand.view(view.player).cards if scene.face_up else view.cards
        _draw_hand(canvas, layout, sorted(held, reverse=True))


def paint_empty(canvas: Canvas, stacks: Mapping[str, int], button: int, rules: ofc.Rules) -> None:
    """Draws a table before its first hand. The player is first in ``stacks``."""
    layout = Layout(canvas, len(stacks), 0)
    for at, (name, stack) in enumerate(stacks.items()):
        _draw_seat(canvas, layout, at, Seat(seat_label(name), stack), at == button, rules)
    canvas.centre(0, layout.hand, canvas.width, wording(rules).reminder, FAINT)
