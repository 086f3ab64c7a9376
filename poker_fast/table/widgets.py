"""The Textual pieces that every screen is made of."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, Protocol, cast

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import RichLog

from poker_fast import PokerError
from poker_fast.ledger import Ledger
from poker_fast.table.canvas import FELT, GOLD, NIGHT, PANEL, PAPER, Canvas, Ink, Spot, fit
from poker_fast.table.controls import Control, Row, draw_menu

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
_LOG_LINES = 500


class Picture(Widget):
    """Shows what a function paints, and passes the mouse to the spots that it marked."""

    def __init__(self, paint: Callable[[Canvas], None], id: str, back: str = NIGHT) -> None:
        super().__init__(id=id)
        self._paint, self._back = paint, back
        self._canvas: Canvas | None = None
        self._pressed: Spot | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size, not self.app.no_color, self._back)
            self._paint(self._canvas)
        return self._canvas

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return self.canvas.strip(y) if y < self.size.height else Strip.blank(self.size.width)

    def _act(self, spot: Spot) -> None:
        cast(Controlled, self.screen).use(spot.act)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.canvas.spot_at(event.x, event.y) if event.button == 1 else None
        if self._pressed:
            self._act(self._pressed)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and self._pressed and self._pressed.also == "drag":
            spot = self.canvas.spot_at(event.x, event.y)
            if spot and spot.also == "drag":
                self._act(spot)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and not pressed.also and not pressed.region.contains(event.x, event.y):
            spot = self.canvas.spot_at(event.x, event.y)
            if spot and spot.also == "drop":
                self._act(spot)


class Story(RichLog, can_focus=False):
    """The scrolling log. It keeps its text, to wrap it anew when the window changes."""

    def __init__(self) -> None:
        super().__init__(wrap=True, min_width=1, max_lines=4 * _LOG_LINES, id="story")
        self.told: deque[Text] = deque(maxlen=_LOG_LINES)
        self._width = 0

    def tell(self, lines: Iterable[Text]) -> None:
        for line in lines:
            self.told.append(line)
            if self._width:
                self.write(line, width=self._width, animate=False)

    def retell(self, lines: Iterable[Text]) -> None:
        """Replaces the whole log with these lines."""
        lines = list(lines)
        self.told.clear()
        self.clear().tell(lines)

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._rewrap)

    def _rewrap(self) -> None:
        width = self.size.width - 1  # the scroll bar's
        if width != self._width:
            self._width = max(width, 0)
            self.retell(self.told)

    def keys(self, back: str = "pageup", on: str = "pagedown") -> list[Control]:
        return [
            Control("", back, lambda: self.scroll_page_up(animate=False)),
            Control("", on, lambda: self.scroll_page_down(animate=False)),
        ]


class Host(Protocol):
    """The part of the application that a screen needs."""

    ledger: Ledger
    player: str
    pace: float

    def screen_of(self, game: str) -> Any: ...
    def show_game(self, game: str) -> None: ...
    def show_lobby(self) -> None: ...
    def show_logs(self) -> None: ...
    def show_version(self) -> None: ...
    def exit(self, result: PokerError | None = None) -> None: ...


class Controlled(Screen[None]):
    """A screen whose keys and buttons all come from its ``controls``."""

    @property
    def table(self) -> Host:
        return cast(Host, self.app)

    @property
    def colour(self) -> bool:
        return not self.app.no_color

    def controls(self) -> Row:
        """Returns every control, in its present state."""
        raise NotImplementedError

    def redraw(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()

    def use(self, act: Callable[[], object]) -> None:
        """Runs a control's action. Input queued before another screen came up is dropped."""
        if self.is_active:
            act()
            self.redraw()

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        for item in self.controls():
            if isinstance(item, Control) and item.live and key in item.keys.split():
                event.stop()
                event.prevent_default()
                self.use(item.act)
                return


class FullScreen(Controlled):
    """From the top down: a heading, the felt, a log and a bar of controls."""

    backdrop = FELT

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._felt, self._story = Picture(self.paint_felt, "felt", self.backdrop), Story()

    def compose(self) -> ComposeResult:
        yield Picture(self._paint_heading, "heading")
        yield self._felt
        yield self._story
        yield Picture(self.paint_bar, "bar")

    def heading(self, width: int) -> tuple[str, str, str]:
        """Returns the top line's title, its detail, and the words at its right.

        The detail is shortened first when the line is too narrow.
        """
        raise NotImplementedError

    def paint_felt(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def paint_bar(self, canvas: Canvas) -> None:
        draw_menu(canvas, self.controls())

    def _paint_heading(self, canvas: Canvas) -> None:
        title, detail, right = self.heading(canvas.width)
        if self.size.width < LEAST_WIDTH or self.size.height < LEAST_HEIGHT:
            detail, right = f"Make the window at least {LEAST_WIDTH} x {LEAST_HEIGHT}", ""
        bar = Ink(PAPER, PANEL, mono="reverse")
        canvas.spread(0, 0, canvas.width, "", f"{right} ", bar._replace(look="bold"))
        x = canvas.put(1, 0, title.upper(), bar._replace(fore=GOLD, look="bold")) + 2
        canvas.put(x, 0, fit(detail, canvas.width - x - cell_len(right) - 3), bar)
