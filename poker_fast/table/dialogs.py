"""Boxes that open over a screen: a page to read, and a form to fill in."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

import poker_fast as pf
from poker_fast._support.numerals import whole_number
from poker_fast.table.canvas import GOLD, PANEL, Canvas
from poker_fast.table.controls import Control, Row, draw_controls
from poker_fast.table.game import Field, Values
from poker_fast.table.widgets import Controlled, Picture
from poker_fast.table.words import plain, sentence


class Content(NamedTuple):
    """The parts of a page, which are shown a blank line apart, and its controls."""

    parts: Sequence[RenderableType]
    controls: Sequence[Control] = ()


def columns(header: Sequence[str], rows: Iterable[Sequence[str | Text]], left: int = 1) -> Table:
    """Lays out columns, of which the first ``left`` align left. No cell is read as markup."""
    table = Table(box=None, pad_edge=False, header_style=f"bold {GOLD}")
    for at, title in enumerate(header):
        table.add_column(Text(title), justify="left" if at < left else "right")
    for row in rows:
        table.add_row(*[Text(cell) if isinstance(cell, str) else cell for cell in row])
    return table


class Dialog(Controlled, ModalScreen[None]):
    """A titled box with a row of controls at its foot."""

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.heading = title

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Text(self.heading)
            yield from self.body()
            yield Picture(self._paint_foot, "foot", PANEL)

    def _paint_foot(self, canvas: Canvas) -> None:
        draw_controls(canvas, canvas.height - 1, 1, self.controls())


class Page(Dialog):
    """A dialog to read. Its content is made in a thread, so a solver may take its time."""

    def __init__(self, title: str, write: Callable[[], Content]) -> None:
        super().__init__(title)
        self._write = write
        self.content: Content | None = None

    def body(self) -> ComposeResult:
        with VerticalScroll(id="page"):
            yield Static("Working…", id="text")

    def on_mount(self) -> None:
        self.run_worker(self._fill())

    async def _fill(self) -> None:
        try:
            content = await asyncio.to_thread(self._write)
        except pf.PokerError as error:
            content = Content([sentence(error)])
        parts = [Text(part) if isinstance(part, str) else part for part in content.parts]
        spaced = [item for part in parts for item in (Text(), part)][1:]
        self.query_one("#text", Static).update(Group(*spaced))
        self.content = content
        self.redraw()

    def _after_closing(self, control: Control) -> Control:
        def act() -> None:
            self.dismiss()
            control.act()

        return control._replace(act=act)

    def controls(self) -> Row:
        extra = map(self._after_closing, self.content.controls if self.content else ())
        return [*extra, Control("CLOSE", "escape enter q", self.dismiss, main=True)]


class Choice(Widget, can_focus=True):
    """A field with a few values, which the arrows, the space bar or a click cycle through."""

    class Changed(Message):
        pass

    def __init__(self, choices: Mapping[str, Any], value: Any, id: str) -> None:
        super().__init__(id=id)
        self._choices = list(choices.items())
        self._at = [choice for _, choice in self._choices].index(value)

    @property
    def value(self) -> Any:
        return self._choices[self._at][1]

    def render(self) -> Text:
        return Text(f"◂ {self._choices[self._at][0]} ▸")

    def _turn(self, step: int) -> None:
        self._at = (self._at + step) % len(self._choices)
        self.refresh()
        self.post_message(self.Changed())

    def on_key(self, event: events.Key) -> None:
        if event.key in ("left", "right", "space"):
            event.stop()
            self._turn(-1 if event.key == "left" else 1)

    def on_click(self, event: events.Click) -> None:
        self._turn(-1 if event.x < 2 else 1)


def _read(field: Field, typed: str) -> object:
    if field.span is None:
        return typed
    least, most = field.span
    number = whole_number(typed)
    if number is None or not least <= number <= most:
        raise pf.PokerError(
            f"{field.label} must be a whole number from {least:,} to {most:,}, not {typed[:30]!r}"
        )
    return number


class Form(Dialog):
    """A dialog of fields. If ``accept`` raises for their values, it stays open and says why."""

    def __init__(
        self,
        title: str,
        intro: str,
        fields: Sequence[Field],
        accept: Callable[[Values], object],
        verb: str = "OK",
        classes: str = "",
    ) -> None:
        super().__init__(title, f"form {classes}")
        self._intro, self._fields, self._accept, self._verb = intro, fields, accept, verb

    def body(self) -> ComposeResult:
        yield Static(Text(self._intro), id="intro")
        with VerticalScroll(id="fields", can_focus=False):
            for field in self._fields:
                with Horizontal(id=f"line-{field.name}", classes="line"):
                    yield Static(Text(field.label), classes="label")
                    if field.choices:
                        yield Choice(field.choices, field.value, field.name)
                    else:
                        yield Input(plain(str(field.value)), id=field.name, compact=True)
        yield Static(id="fault")

    def on_mount(self) -> None:
        self.on_choice_changed()

    def _chosen(self) -> dict[str, Any]:
        given = {field.name: field.value for field in self._fields}
        return given | {str(choice.id): choice.value for choice in self.query(Choice)}

    def on_choice_changed(self) -> None:
        chosen = self._chosen()
        for field in self._fields:
            self.query_one(f"#line-{field.name}").display = field.when(chosen)

    def _submit(self) -> None:
        values = self._chosen()
        try:
            for field in self._fields:
                if not field.choices and field.when(values):
                    values[field.name] = _read(field, self.query_one(f"#{field.name}", Input).value)
            self._accept(values)
        except pf.PokerError as error:
            fault = self.query_one("#fault", Static)
            fault.update(Text(sentence(error)))
            fault.display = True
        else:
            self.dismiss()

    def controls(self) -> Row:
        return [
            Control(self._verb, "enter", self._submit, main=True),
            Control("CANCEL", "escape", self.dismiss),
            Control("", "down", self.focus_next),
            Control("", "up", self.focus_previous),
        ]
