"""The Crazy Pineapple felt: the player at the foot, the others clockwise, the board between."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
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
    first_to_fit,
    fit,
)
from poker_fast.table.cards import MEDIUM, ROOMY, SMALL, TINY, Face, Size, draw_card, draw_row
from poker_fast.table.game import Scene
from poker_fast.table.pineapple import labels
from poker_fast.table.words import seat_label, short

_PLATE = Ink(PAPER, PANEL, "bold", "underline")
_FOLDED = Ink(GREY, PANEL, mono="dim")
_DISC, _BUTTON = "(D)", Ink(NIGHT, PAPER, "bold", "reverse")
_AT_EACH_SIDE = (0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4)  # by the number of other players
_HIDDEN: dict[bool, Face] = {True: "back", False: "slot"}  # by whether the player is still in


class Place(NamedTuple):
    """What is drawn for one player."""

    name: str
    stack: int
    faces: Sequence[Face]
    note: Sequence[str] = ("",)
    note_ink: Ink = TEXT
    plate: Ink = _PLATE
    button: bool = False
    bright: frozenset[pf.Card] | None = None


class Layout:
    """Where things go: the board and the player on the cloth, and the opponents around it."""

    def __init__(self, canvas: Canvas, others: int) -> None:
        self._canvas, self._side = canvas, _AT_EACH_SIDE[others]
        self._across = others - 2 * self._side
        self.their_cards = theirs = next((s for s in (MEDIUM, SMALL) if self._has_room(s)), TINY)
        self._edge = 1 if canvas.width >= 100 else 0
        self.seat = Size(max(3 * theirs.width, 19 if self._edge else 15), theirs.height + 2)
        left, top = self._edge + self.seat.width + 1, self.seat.height
        self.cloth = Region(left, top, canvas.width - 2 * left, canvas.height - top)
        self.cards = ROOMY if canvas.height >= 24 and canvas.width >= 110 else MEDIUM
        self.middle, self.own_row = canvas.width // 2, canvas.height - self.cards.height
        self.board_row = max(self.own_row - self.cards.height - 1 - (canvas.height - 16) // 8, 5)

    def _has_room(self, size: Size) -> bool:
        height = self._canvas.height - (2 if size == MEDIUM else 0)
        tall_enough = max(self._side + 1, 3) * (size.height + 2) <= height
        return tall_enough and 5 * (3 * size.width + 1) <= self._canvas.width

    def corners(self) -> list[tuple[int, int]]:
        """Returns the corner of each opponent's seat, clockwise from the player's left."""
        canvas, side, (width, height) = self._canvas, self._side, self.seat
        spare = canvas.height - (side + 1) * height
        ys = [(at + 1) * height + spare * (at + 1) // (side + 1) for at in range(side)]
        step = min(canvas.width // self._across, 2 * width)
        left = (canvas.width - step * (self._across - 1) - width) // 2
        return [
            *[(self._edge, y) for y in reversed(ys)],
            *[(left + at * step, 0) for at in range(self._across)],
            *[(canvas.width - width - self._edge, y) for y in ys],
        ]


def _winning_cards(runs: Sequence[pineapple.Showdown]) -> frozenset[pf.Card] | None:
    """Returns the cards that play for the winners of any pot, once hands have been shown."""
    cards: list[pf.Card] = []
    for run in runs:
        shown = {hand.seat: hand for hand in run.hands}
        for pot in run.pots:
            cards += [card for s in pot.high if s.seat in shown for card in shown[s.seat].best_five]
            cards += [card for s in pot.low if s.seat in shown for card in shown[s.seat].low_five]
    return frozenset(cards) or None


def _places(
    scene: Scene[pineapple.Hand], view: pineapple.View, bright: frozenset[pf.Card] | None
) -> list[Place]:
    places = []
    for seat, name in enumerate(scene.names):
        live, hole = seat in view.live and not labels.mucked(view, seat), scene.hand.holes[seat]
        faces: Sequence[Face] = [_HIDDEN[live]] * len(hole)
        if seat == scene.seat or scene.face_up or view.shown[seat]:
            faces = sorted(hole, reverse=True)
        note, ink = labels.note(view, seat)
        places.append(
            Place(
                name,
                view.stacks[seat],
                faces,
                note=note,
                note_ink=ink,
                plate=BANNER if seat == view.player else _PLATE if live else _FOLDED,
                button=seat == view.button,
                bright=bright if live else frozenset(),
            )
        )
    return places[scene.seat :] + places[: scene.seat]


def _draw_plate(canvas: Canvas, x: int, y: int, width: int, place: Place) -> None:
    """Draws a player's name and stack, and the note below them."""
    left = canvas.put(x, y, _DISC, _BUTTON) if place.button else x
    stack = f"{short(place.stack)} "
    canvas.spread(left, y, x + width - left, f" {place.name}", stack, place.plate)
    canvas.centre(x, y + 1, width, first_to_fit(place.note, width), place.note_ink)


def draw_cloth(canvas: Canvas, cloth: Region) -> None:
    """Draws the cloth in a lighter green. Its round corners use half cells, which are square."""
    canvas.fill(Region(0, 0, canvas.width, canvas.height), FELT_DARK)
    halves = 2 * cloth.height
    radius = min(max(halves // 4, 6), cloth.width // 7)

    def inset(half: int) -> int:
        rise = max(radius - min(half, halves - 1 - half) - 0.5, 0)
        return round(radius - math.sqrt(radius**2 - rise**2))

    for row in range(cloth.height if canvas.colour else 0):
        upper, lower, y = inset(2 * row), inset(2 * row + 1), cloth.y + row
        outer, inner = sorted((upper, lower))
        edge = "▄" if lower < upper else "▀"
        canvas.put(cloth.x + outer, y, edge * (cloth.width - 2 * outer), Ink(FELT))
        canvas.fill(Region(cloth.x + inner, y, cloth.width - 2 * inner, 1), FELT)


def _draw_players(
    canvas: Canvas, layout: Layout, places: Sequence[Place], aside: str = ""
) -> list[Region]:
    """Draws every player, and returns where the player's own cards are."""
    me, *others = places
    draw_cloth(canvas, layout.cloth)
    width, theirs = layout.seat.width, layout.their_cards
    for (x, y), place in zip(layout.corners(), others, strict=True):
        draw_row(canvas, x + width // 2, y, place.faces, theirs, place.bright)
        _draw_plate(canvas, x, y + theirs.height, width, place)
    middle, half = layout.middle, 3 * layout.cards.width // 2 + 1
    row = layout.own_row + layout.cards.height // 2 - 1
    width = min(layout.cloth.width // 2 - half - 1, 19)
    if me.button:
        canvas.put(middle + half, row - 1, _DISC, _BUTTON)
    _draw_plate(canvas, middle + half, row, width, me._replace(button=False))
    for at, words in enumerate(textwrap.wrap(aside, width)[:3], row - 1):
        canvas.put(middle - half - len(words), at, words, STRONG)
    return draw_row(canvas, middle, layout.own_row, me.faces, layout.cards, me.bright)


def _draw_line(canvas: Canvas, layout: Layout, texts: Sequence[str]) -> None:
    """Draws the line of text under the board."""
    x, _, width, _ = layout.cloth.shrink((0, 1, 0, 1))
    y = layout.board_row + layout.cards.height
    canvas.centre(x, y, width, first_to_fit(texts, width), NOTICE)


def _draw_runs(
    canvas: Canvas, layout: Layout, runs: Sequence[pineapple.Showdown], names: Sequence[str]
) -> None:
    """Draws a small board for each run, with its winners, in place of the usual board."""
    room = layout.cards.height
    size = SMALL if len(runs) * SMALL.height <= room else TINY
    step = max(size.height, (room - 1) // len(runs))
    half = 5 * size.width // 2
    middle = layout.middle - 5
    for at, run in enumerate(runs):
        y = layout.board_row + 1 + at * step
        draw_row(canvas, middle, y, run.board, size, _winning_cards([run]))
        y += size.height // 2
        canvas.put(middle - half - 6, y, f"Run {at + 1}", FAINT)
        winners = first_to_fit(labels.winners(run, names), 16)
        canvas.put(middle + half + 1, y, fit(winners, 16), STRONG)


def paint(
    canvas: Canvas, scene: Scene[pineapple.Hand], picked: pf.Card | None = None
) -> dict[Face, Region]:
    """Draws a hand, and returns where the player's own cards are."""
    view = scene.hand.view(scene.seat)
    layout, runs = Layout(canvas, len(scene.names) - 1), view.result.runs if view.result else ()
    bright = _winning_cards(runs)
    places = _places(scene, view, bright)
    regions = _draw_players(canvas, layout, places, labels.holding(view))
    if len(runs) > 1:
        _draw_runs(canvas, layout, runs, scene.names)
    else:
        slots: list[Face] = ["slot"] * (5 - len(view.board))
        board = [*view.board, *slots]
        draw_row(canvas, layout.middle, layout.board_row, board, layout.cards, bright)
    _draw_line(canvas, layout, labels.pots(view))
    mine = dict(zip(places[0].faces, regions, strict=True))
    if picked is not None:
        draw_card(canvas, mine[picked].x, mine[picked].y, picked, layout.cards, "picked")
    return mine


def paint_draw(canvas: Canvas, stacks: Mapping[str, int], draw: Mapping[str, pf.Card]) -> None:
    """Draws a new table, with the card that each player drew for the button, if they have."""
    winner = max(draw, key=draw.__getitem__, default=None)
    places = [
        Place(
            seat_label(name),
            chips,
            [draw.get(name, "slot")],
            note=["high card" if name == winner else ""],
            note_ink=NOTICE,
            button=name == winner,
        )
        for name, chips in stacks.items()
    ]
    layout = Layout(canvas, len(places) - 1)
    _draw_players(canvas, layout, places)
    draw_row(canvas, layout.middle, layout.board_row, ["slot"] * 5, layout.cards)
    line = f"{fit(winner or 'The highest card', 16)} wins the draw for the button"
    _draw_line(canvas, layout, [line])
