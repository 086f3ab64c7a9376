"""A grid of character cells to paint on, with the places that answer the mouse."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

NIGHT, PANEL, PAPER, GREY = "#12161a", "#232a31", "#f4f1e8", "#7d8791"
FELT, FELT_DARK, CHALK = "#0f6b43", "#0a4a2f", "#a3d4b8"
GOLD, RED, GREEN = "#f5c84c", "#ff8a7a", "#8fe6a4"
ROUND, HEAVY = "╭─╮│╰╯", "┏━┓┃┗┛"
Gesture = Literal["drag", "drop"]


class Ink(NamedTuple):
    """The style of a cell: its colours, and a ``look`` such as bold that needs no colour.

    Without ``back``, the cell keeps the background that it has.
    """

    fore: str = PAPER
    back: str | None = None
    look: str = ""
    mono: str = ""
    """What stands in for the colours where there are none, such as ``"reverse"``."""


TEXT, STRONG, FAINT = Ink(), Ink(look="bold"), Ink(CHALK)
NOTICE = Ink(GOLD, look="bold")
BANNER = Ink(NIGHT, GOLD, "bold", "reverse")
ALARM = Ink(PAPER, "#b3261e", "bold", "reverse")


def net_ink(chips: int) -> Ink:
    """Returns the style of a banner that announces a win or a loss."""
    return BANNER if chips > 0 else ALARM if chips < 0 else Ink(NIGHT, PAPER, "bold", "reverse")


class Spot(NamedTuple):
    """A region that answers the mouse. ``act`` runs on a press, and on the gesture ``also``."""

    region: Region
    act: Callable[[], object]
    also: Gesture | None = None


def fit(text: str, width: int) -> str:
    """Returns the text, cut short with an ellipsis if it is wider than ``width``."""
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def first_to_fit(texts: Sequence[str], width: int) -> str:
    """Returns the first of the texts that is narrow enough, or else the last."""
    return next((text for text in texts if cell_len(text) <= width), texts[-1])


@cache
def _style(ink: Ink, colour: bool) -> Style:
    if not colour:
        return Style.parse(f"{ink.look} {ink.mono}".strip() or "none")
    return Style.parse(f"{ink.look} {ink.fore} on {ink.back}")


class Canvas:
    """A grid of cells. It drops whatever falls outside, so painters can ignore small windows."""

    def __init__(self, width: int, height: int, colour: bool, back: str = NIGHT) -> None:
        self.width, self.height, self.colour = width, height, colour
        self.spots: list[Spot] = []
        self._rows = [[(" ", Ink(back=back))] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, ink: Ink = TEXT) -> int:
        """Writes text as it is, never as markup, and returns the column after it."""
        if not 0 <= y < self.height:
            return x + cell_len(text)
        row = self._rows[y]
        for char in text:
            size = cell_len(char)
            if not size and 0 < x <= self.width:  # an accent joins the character before it
                row[x - 1] = row[x - 1][0] + char, row[x - 1][1]
            elif size and 0 <= x <= self.width - size:
                if not row[x][0]:  # half of a wide character must not be left behind
                    row[x - 1] = " ", row[x - 1][1]
                if x + size < self.width and not row[x + size][0]:
                    row[x + size] = " ", row[x + size][1]
                used = ink if ink.back else Ink(ink.fore, row[x][1].back, ink.look, ink.mono)
                row[x : x + size] = [(char, used), ("", used)][:size]
            x += size
        return x

    def centre(self, x: int, y: int, width: int, text: str, ink: Ink = TEXT) -> None:
        """Writes text in the middle of ``width`` columns."""
        text = fit(text, width)
        self.put(x + (width - cell_len(text)) // 2, y, text, ink)

    def spread(self, x: int, y: int, width: int, left: str, right: str, ink: Ink = TEXT) -> None:
        """Fills ``width`` columns with a text at each end. The left one gives way."""
        room = max(width - cell_len(right), 0)
        self.put(x, y, set_cell_size(fit(left, room - 1 if right else room), room) + right, ink)

    def fill(self, region: Region, back: str) -> None:
        x, y, width, height = region.intersection(Region(0, 0, self.width, self.height))
        for row in self._rows[y : y + height]:
            row[x : x + width] = [(" ", Ink(back=back))] * width

    def frame(self, region: Region, ink: Ink, lines: str = ROUND) -> None:
        x, y, width, height = region
        self.put(x, y, lines[0] + lines[1] * (width - 2) + lines[2], ink)
        for row in range(y + 1, y + height - 1):
            self.put(x, row, lines[3], ink)
            self.put(x + width - 1, row, lines[3], ink)
        self.put(x, y + height - 1, lines[4] + lines[1] * (width - 2) + lines[5], ink)

    def slab(self, region: Region, ink: Ink) -> None:
        """Draws a solid box in ``ink.back``, inset by half a cell, or without colour a frame."""
        x, y, width, height = region
        if self.colour and ink.back:
            edge = Ink(ink.back)
            self.put(x, y, "▗" + "▄" * (width - 2) + "▖", edge)
            self.put(x, y + height - 1, "▝" + "▀" * (width - 2) + "▘", edge)
            for row in range(y + 1, y + height - 1):
                self.put(x, row, "▐" + " " * (width - 2) + "▌", edge)
        else:
            heavy = ink.mono == "reverse"
            self.frame(region, Ink() if heavy else ink, HEAVY if heavy else ROUND)
        self.fill(region.shrink((1, 1, 1, 1)), ink.back or NIGHT)

    def spot(self, region: Region, act: Callable[[], object], also: Gesture | None = None) -> None:
        self.spots.append(Spot(region, act, also))

    def spot_at(self, x: int, y: int) -> Spot | None:
        """Returns the spot at a cell. Where spots overlap, the last one painted is on top."""
        return next((spot for spot in reversed(self.spots) if spot.region.contains(x, y)), None)

    def strip(self, y: int) -> Strip:
        runs = groupby(self._rows[y], key=lambda cell: cell[1])
        segments = [
            Segment("".join(char for char, _ in run), _style(ink, self.colour)) for ink, run in runs
        ]
        return Strip(segments).adjust_cell_length(self.width)
