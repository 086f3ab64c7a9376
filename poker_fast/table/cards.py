"""Playing cards: drawn on the felt in five sizes, and written in a line of text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from rich.text import Text
from textual.geometry import Region

import poker_fast as pf
from poker_fast.table.canvas import GOLD, GREEN, HEAVY, PAPER, Canvas, Ink

Face: TypeAlias = pf.Card | Literal["back", "slot"]
Mood: TypeAlias = Literal["plain", "picked", "new", "dim"]


class Size(NamedTuple):
    width: int
    height: int


LARGE, ROOMY, MEDIUM, SMALL, TINY = Size(11, 9), Size(9, 7), Size(7, 5), Size(5, 3), Size(4, 1)

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
# A colour for each suit, as on the command line. Without colour the red suits are hollow.
_SOLID, _HOLLOW = "♣♦♥♠", "♣♢♡♠"
_ON_PAPER = ("#0a7a2f", "#1456c8", "#d01818", "#111111")
_ON_NIGHT = (GREEN, "#7db7ff", "#ff7b72", PAPER)
_PAPERS = {"plain": PAPER, "picked": GOLD, "new": "#bfe3ff", "dim": "#a9b8ae"}
_JOKER_ON_PAPER, _JOKER_ON_NIGHT, _JOKER_PAPER = "#6a1b9a", "#d9a8ff", "#ecd9ff"
_BACK = Ink("#e08b8b", "#8f1f2b")
_SLOT = Ink("#3f9069", mono="dim")
# The pips of a large card, from the deuce to the ten: five rows of three places.
_PIPS = (
    " x |||| x ",
    " x || x || x ",
    "x x||||x x",
    "x x|| x ||x x",
    "x x||x x||x x",
    "x x| x |x x||x x",
    "x x| x |x x| x |x x",
    "x x|x x| x |x x|x x",
    "x x|x x|x x|x x|x x",
)
_WRITTEN = re.compile(r"(?<![\w\\])(?:[2-9TJQKA][cdhs]|X[12])+(?!\w)")


def is_joker(card: pf.Card) -> bool:
    return card.rank == len(RANKS)


def _suit(card: pf.Card, colour: bool) -> str:
    return (_SOLID if colour else _HOLLOW)[card.suit]


def _draw_face(canvas: Canvas, inside: Region, card: pf.Card, ink: Ink) -> None:
    x, y, width, height = inside
    rank, suit = RANKS[card.rank], _suit(card, canvas.colour)
    if height == 1:
        canvas.put(x, y, f"{rank}{suit}".ljust(3), ink)
        return
    index = rank if height == 3 else rank + suit
    canvas.put(x, y, index, ink)
    canvas.put(x + width - len(index), y + height - 1, index, ink)
    if height == 7 and card.rank < len(_PIPS):
        for row, pips in enumerate(_PIPS[card.rank].split("|"), y + 1):
            canvas.put(x + 2, row, " ".join(pips).replace("x", suit), ink)
        return
    if height >= 5 and rank in "JQK":
        court = Region(x + width // 2 - 2, y + height // 2 - 1, 5, 3)
        canvas.frame(court, ink._replace(look=""), "┌─┐│└┘")
    canvas.centre(x, y + height // 2, width, suit, ink)


def _draw_joker(
    canvas: Canvas, inside: Region, stands_for: pf.Card | None, ink: Ink, edged: bool
) -> None:
    """Draws a joker, with its name in the top edge over a star or the card that it stands for."""
    x, y, width, height = inside
    canvas.centre(x, y - edged, width, "JOKER" if width >= 5 else "JKR", ink)
    if not edged:
        return
    if stands_for is None:
        canvas.centre(x, y + height // 2, width, "★", ink)
        if height > 1:
            canvas.centre(x, y + height - 1, width, "wild", ink)
    else:
        _draw_face(canvas, inside, stands_for, ink._replace(fore=_ON_PAPER[stands_for.suit]))


def draw_card(
    canvas: Canvas,
    x: int,
    y: int,
    face: Face,
    size: Size,
    mood: Mood = "plain",
    stands_for: pf.Card | None = None,
) -> Region:
    """Draws a card, its back, or an empty place for one, and returns the region that it took.

    A joker is wild, unless it ``stands_for`` a card.
    """
    region = Region(x, y, *size)
    inside = Region(x, y, 3, 1) if size == TINY else region.shrink((1, 1, 1, 1))
    if face == "slot":
        if size != TINY:
            canvas.frame(region, _SLOT, "╭┄╮┆╰╯")
    elif face == "back":
        if size != TINY:
            canvas.slab(region, _BACK)
        for row in range(inside.y, inside.bottom):
            canvas.put(inside.x, row, "░" * inside.width, _BACK)
    else:
        dim, joker = mood == "dim", is_joker(face)
        fore = _JOKER_ON_PAPER if joker else _ON_PAPER[face.suit]
        paper = _JOKER_PAPER if joker and mood == "plain" else _PAPERS[mood]
        ink = Ink(fore, paper, "" if dim else "bold", "dim" if dim else "")
        if size == TINY:
            ink = ink._replace(mono=ink.mono or "reverse")
        elif canvas.colour or mood in ("plain", "dim"):
            canvas.slab(region, ink._replace(look=""))
        else:
            canvas.fill(region, PAPER)
            canvas.frame(region, ink, HEAVY if mood == "picked" else "╔═╗║╚╝")
        if joker:
            _draw_joker(canvas, inside, stands_for, ink, size != TINY)
        else:
            _draw_face(canvas, inside, face, ink)
    return region


def draw_row(
    canvas: Canvas,
    middle: int,
    y: int,
    faces: Sequence[Face],
    size: Size,
    bright: Iterable[pf.Card] | None = None,
) -> list[Region]:
    """Draws cards side by side, centred on a column. Any that are not ``bright`` are dimmed."""
    lit = None if bright is None else set(bright)
    left = middle - len(faces) * size.width // 2
    regions = []
    for at, face in enumerate(faces):
        mood: Mood = "plain" if lit is None or face in lit else "dim"
        regions.append(draw_card(canvas, left + at * size.width, y, face, size, mood))
    return regions


def written(line: str, colour: bool, style: str = "", aligned: bool = False) -> Text:
    """Returns the library's text with suit symbols in its cards. It is never read as markup.

    If the text is ``aligned`` in columns, a ten stays ``T``.
    """
    ranks = "23456789TJQKA" if aligned else RANKS
    text, at = Text(style=style), 0
    for run in _WRITTEN.finditer(line):
        text.append(line[at : run.start()])
        for start in range(0, len(run[0]), 2):
            name, fore = run[0][start : start + 2], _JOKER_ON_NIGHT
            if not name.startswith("X"):
                card = pf.Card(name)
                name, fore = ranks[card.rank] + _suit(card, colour), _ON_NIGHT[card.suit]
            text.append(f" {name}" if start else name, f"bold {fore}")
        at = run.end()
    return text.append(line[at:])
