"""The Crazy Pineapple felt: the player at the foot, the others clockwise, the board between."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.table.canvas import (
    BANNER,
    FAINT,
    FELT,
    FELT_DARK,
    GREY,
    NIGHT,
    NOTICE,
    PANEL,
    PAPER,
    STRONG,
    TEXT,
    Canvas,
    Ink,
    net_ink,
)
from poker_fast.table.cards import MEDIUM, ROOMY, SMALL, TINY, Face, Size, draw_card, draw_row
from poker_fast.table.game import Scene
from poker_fast.table.words import brief, short

_PLATE = Ink(PAPER, PANEL, "bold", "underline")
_FOLDED = Ink(GREY, PANEL, mono="dim")
_DISC, _BUTTON = "(D)", Ink(NIGHT, PAPER, "bold", "reverse")
_AT_EACH_SIDE = (0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4)  # by the number of other players
_HIDDEN: dict[bool, Face] = {True: "back", False: "slot"}  # by whether the player is still in
_DONE = {"check": "checks", "discard": "discarded"}
_PUT_IN = {"blind": "posts", "call": "calls", "bet": "bets", "raise": "raises to"}


class Place(NamedTuple):
    """What is drawn for one player."""

    name: str
    stack: int
    faces: Sequence[Face]
    note: str = ""
    note_ink: Ink = TEXT
    plate: Ink = _PLATE
    button: bool = False
    bright: frozenset[pf.Card] | None = None


def _note(view: pineapple.View, seat: int) -> tuple[str, Ink]:
    if view.result:
        net = view.result.payoffs[seat]
        shown = [brief(hand.high.category) for hand in view.result.hands if hand.seat == seat]
        sign = "+" if net > 0 else ""
        words = [f"{sign}{short(net)}", *shown] if net else shown
        won = any(seat == share.seat for pot in view.result.pots for share in pot.high + pot.low)
        text = " ".join(words)
        return (f" {text} ", net_ink(max(net, 0))) if won else (text, FAINT)
    if seat not in view.live:
        return "folded", FAINT
    bet = view.bets[seat]
    if view.all_in[seat]:
        return f"ALL IN {short(bet) if bet else ''}".strip(), NOTICE
    kinds = [e.kind for e in view.history if e.seat == seat and e.street == view.street]
    if bet:
        verb = next(_PUT_IN[kind] for kind in reversed(kinds) if kind in _PUT_IN)
        return f"{verb} {short(bet)}", NOTICE
    return _DONE.get(kinds[-1], "") if kinds else "", TEXT


def _winning_cards(view: pineapple.View) -> frozenset[pf.Card] | None:
    """The cards that play for the winners of any pot, once hands have been shown."""
    if not (view.result and view.result.hands):
        return None
    shown = {hand.seat: hand for hand in view.result.hands}
    cards: list[pf.Card] = []
    for pot in view.result.pots:
        cards += [card for s in pot.high if s.seat in shown for card in shown[s.seat].best_five]
        cards += [card for s in pot.low if s.seat in shown for card in shown[s.seat].low_five]
    return frozenset(cards)


def _places(scene: Scene, view: pineapple.View) -> list[Place]:
    places, bright = [], _winning_cards(view)
    for seat, name in enumerate(scene.names):
        live, hole = seat in view.live, scene.hand.holes[seat]
        faces: Sequence[Face] = [_HIDDEN[live]] * len(hole)
        if seat == scene.seat or scene.face_up or view.shown[seat]:
            faces = sorted(hole, reverse=True)
        plate = BANNER if seat == view.player else _PLATE if live else _FOLDED
        lit = bright if live else frozenset()
        note, button = _note(view, seat), seat == view.button
        places.append(Place(name, view.stacks[seat], faces, *note, plate, button, lit))
    return places[scene.seat :] + places[: scene.seat]


def _draw_plate(canvas: Canvas, x: int, y: int, width: int, place: Place) -> None:
    if place.button:
        x, width = canvas.put(x, y, _DISC, _BUTTON), width - len(_DISC)
    canvas.spread(x, y, width, f" {place.name}", f"{short(place.stack)} ", place.plate)


def _draw_cloth(canvas: Canvas, size: Size, margin: int) -> None:
    """A lighter oval, that the others sit around."""
    canvas.fill(Region(0, 0, canvas.width, canvas.height), FELT_DARK)
    top = size.height + 1
    halves = 2 * (canvas.height - top - 1)

    def left(half: int) -> int:
        up = (2 * half + 1) / halves - 1
        return margin + round(0.6 * halves * (1 - math.sqrt(1 - up**2)))

    for half in range(0, halves if canvas.colour else 0, 2):
        upper, lower, y = left(half), left(half + 1), top + half // 2
        outer, inner = sorted((upper, lower))
        edge = "▄" if lower < upper else "▀"
        canvas.put(outer, y, edge * (canvas.width - 2 * outer), Ink(FELT))
        canvas.fill(Region(inner, y, canvas.width - 2 * inner, 1), FELT)


def _seat_others(canvas: Canvas, others: Sequence[Place]) -> None:
    side = _AT_EACH_SIDE[len(others)]
    across = len(others) - 2 * side
    size = next(
        size
        for size in (MEDIUM, SMALL, TINY)
        if size == TINY
        or (
            max(side + 1, 3) * (size.height + 2) <= canvas.height - (2 if size == MEDIUM else 0)
            and 5 * (3 * size.width + 1) <= canvas.width
        )
    )
    width, height = max(3 * size.width, 15 if canvas.width < 100 else 19), size.height + 2
    _draw_cloth(canvas, size, width + 1)
    room = canvas.height - height
    ys = [
        height + (room - side * height) * (at + 1) // (side + 1) + at * height for at in range(side)
    ]
    step = min(canvas.width // across, 2 * width)
    left = (canvas.width - step * (across - 1) - width) // 2
    edge = canvas.width >= 100
    corners = [(int(edge), y) for y in reversed(ys)] + [
        (left + at * step, 0) for at in range(across)
    ]
    corners += [(canvas.width - width - edge, y) for y in ys]
    for (x, y), place in zip(corners, others, strict=True):
        draw_row(canvas, x + width // 2, y, place.faces, size, place.bright)
        _draw_plate(canvas, x, y + size.height, width, place)
        canvas.centre(x, y + size.height + 1, width, place.note, place.note_ink)


def _paint(
    canvas: Canvas,
    places: Sequence[Place],
    board: Sequence[Face],
    bright: frozenset[pf.Card] | None,
    line: str,
    aside: str = "",
) -> tuple[list[Region], Size]:
    me, *others = places
    _seat_others(canvas, others)
    size = ROOMY if canvas.height >= 24 and canvas.width >= 110 else MEDIUM
    middle, low = canvas.width // 2, canvas.height - size.height
    top = max(low - size.height - 1 - (canvas.height - 16) // 8, 5)
    draw_row(canvas, middle, top, board, size, bright)
    canvas.centre(middle - 24, top + size.height, 48, line, NOTICE)
    regions = draw_row(canvas, middle, low, me.faces, size, me.bright)
    half, width = 3 * size.width // 2 + 1, 13 if size == MEDIUM else 19
    row = low + size.height // 2
    canvas.put(middle + half, row - 1, _DISC * me.button, _BUTTON)
    _draw_plate(canvas, middle + half, row, width, me._replace(button=False))
    canvas.centre(middle + half, row + 1, width, me.note, me.note_ink)
    for at, words in enumerate(textwrap.wrap(aside, width)[:4], row - 1):
        canvas.put(middle - half - len(words), at, words, STRONG)
    return regions, size


def _pots(view: pineapple.View) -> str:
    pots = view.result.pots if view.result else view.pots
    amounts = [pot.amount for pot in pots]
    total = sum(amounts) if view.result else view.pot
    if len(amounts) < 2:
        return f"Pot {total:,}"
    return f"Pot {total:,}: main {short(amounts[0])}, side {', '.join(map(short, amounts[1:]))}"


def _holding(view: pineapple.View) -> str:
    """The player's best hand so far, of which at most two hole cards are part."""
    if not view.board or view.seat not in view.live:
        return ""
    cards = view.cards
    pairs = [cards[:at] + cards[at + 1 :] for at in range(3)] if len(cards) == 3 else [cards]
    words = pf.describe(max(pf.evaluate(pair + view.board) for pair in pairs))
    return ", ".join(part for part in words.split(", ")[:2] if "kicker" not in part)


def paint(canvas: Canvas, scene: Scene, picked: pf.Card | None = None) -> dict[Face, Region]:
    """Draws a hand, and says where the player's own cards are."""
    view: pineapple.View = scene.hand.view(scene.seat)
    places = _places(scene, view)
    slots: list[Face] = ["slot"] * (5 - len(view.board))
    board = [*view.board, *slots]
    regions, size = _paint(canvas, places, board, _winning_cards(view), _pots(view), _holding(view))
    mine = dict(zip(places[0].faces, regions, strict=True))
    if picked is not None:
        draw_card(canvas, mine[picked].x, mine[picked].y, picked, size, "picked")
    return mine


def paint_draw(canvas: Canvas, table: pineapple.Table) -> None:
    """A new table: the card that each player drew for the button."""
    draw = table.draw
    winner = max(draw, key=draw.__getitem__)
    places = [
        Place(
            name,
            chips,
            [draw[name]],
            "high card" if name == winner else "",
            NOTICE,
            button=name == winner,
        )
        for name, _, chips, *_ in table.players
    ]
    _paint(canvas, places, ["slot"] * 5, None, f"{winner} wins the draw for the button")
