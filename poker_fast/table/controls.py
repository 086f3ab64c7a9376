"""Controls. One list drives the keyboard, the mouse and the drawing, so they cannot disagree."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from poker_fast.table.canvas import GOLD, GREY, NIGHT, PANEL, PAPER, Canvas, Ink, fit

_KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}
_LIVE, _MAIN = Ink(PAPER, "#3a4752", "bold"), Ink(NIGHT, GOLD, "bold", "reverse")
_DEAD = Ink("#59636d", "#1b2126", mono="dim")


class Control(NamedTuple):
    """A button with its keys, which are Textual's names separated by spaces.

    A control without a label answers its keys, but is not drawn.
    """

    label: str
    keys: str
    act: Callable[[], object]
    live: bool = True
    main: bool = False
    width: int = 0

    @property
    def caption(self) -> tuple[str, slice]:
        """Returns the label and the position of its key, which is put in front if need be."""
        key = self.keys.split()[0]
        if key.isalpha() and len(key) == 1 and key.upper() in self.label:
            at = self.label.index(key.upper())
            return self.label, slice(at, at + 1)
        name = _KEY_NAMES.get(key, key.upper())
        return f"{name} {self.label}".strip(), slice(0, len(name))


class Slider(NamedTuple):
    """A whole number from ``least`` to ``most``, for the mouse. Pair it with keys."""

    least: int
    most: int
    value: int
    choose: Callable[[int], object]


Row = Sequence[Control | Slider | str]


def _draw_slider(canvas: Canvas, x: int, y: int, width: int, slider: Slider) -> None:
    least, most, value, choose = slider
    # Squared, so that the small bets, which are the usual ones, get most of the track.
    stops = [least + (most - least) * at**2 // (width - 1) ** 2 for at in range(width)]
    knob = width - 1 if value == most else min(range(width), key=lambda at: abs(stops[at] - value))
    canvas.put(x, y, "━" * knob + "●", Ink(GOLD))
    canvas.put(x + knob + 1, y, "─" * (width - knob - 1), Ink(GREY))
    for at, stop in enumerate(stops):
        canvas.spot(Region(x + at, y, 1, 1), partial(choose, stop), "drag")


def _draw_control(canvas: Canvas, region: Region, control: Control, flat: str | None) -> None:
    x, y, width, height = region
    ink = _DEAD if not control.live else _MAIN if control.main else _LIVE
    if flat and not control.main:
        ink = Ink(PAPER, flat) if control.live else _DEAD._replace(back=flat)
    middle, (caption, key) = y + height // 2, control.caption
    if height > 1:
        canvas.slab(region, ink)
    elif canvas.colour:
        canvas.put(x, middle, " " * width, ink)
    else:
        canvas.put(x, middle, f"[{' ' * (width - 2)}]" if control.live else " " * width, ink)
    if not (control.live or canvas.colour):  # few terminals without colour can dim
        caption = caption.lower()
    left = x + (width - len(caption)) // 2
    canvas.put(left, middle, caption, ink)
    if control.live:
        accent = Ink(ink.fore if control.main else GOLD, ink.back, "bold underline", ink.mono)
        canvas.put(left + key.start, middle, caption[key], accent)
        canvas.spot(region, control.act)


def draw_controls(canvas: Canvas, y: int, height: int, row: Row, flat: str | None = None) -> None:
    """Draws a row of controls in the middle of the canvas, spaced as widely as will fit.

    They are buttons, unless ``flat`` gives a colour on which to draw them as plain words.
    """
    shown = [item for item in row if not isinstance(item, Control) or item.label]

    def width_of(item: Control | Slider | str, padding: int) -> int:
        if isinstance(item, Control):
            return max(len(item.caption[0]) + padding, item.width if padding > 2 else 0)
        return canvas.width // 4 if isinstance(item, Slider) else cell_len(item)

    for padding, gap in ((4, 1), (2, 1), (2, 0))[bool(flat) :]:
        widths = [width_of(item, padding) for item in shown]
        total = sum(widths) + gap * (len(shown) - 1)
        if total <= canvas.width:
            break
    if flat:
        canvas.fill(Region(0, y, canvas.width, height), flat)
    x = max((canvas.width - total) // 2, 0)
    for item, width in zip(shown, widths, strict=True):
        if isinstance(item, Control):
            _draw_control(canvas, Region(x, y, width, height), item, flat)
        elif isinstance(item, Slider):
            _draw_slider(canvas, x, y + height // 2, width, item)
        else:
            canvas.put(x, y + height // 2, fit(item, canvas.width - x))
        x += width + gap


def draw_menu(canvas: Canvas, row: Row) -> None:
    """Draws the menu line at the foot of a screen."""
    draw_controls(canvas, canvas.height - 1, 1, row, PANEL)
