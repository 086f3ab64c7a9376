"""GAMELOGS: the player's hands, newest first.

Only the lines on the screen are ever read, so it is as quick with a million hands as with ten.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual import events, on
from textual.geometry import Region

import poker_fast as pf
from poker_fast._games import GAMES
from poker_fast._support.text import counted
from poker_fast.ledger import Entry
from poker_fast.table.canvas import BANNER, GOLD, GREEN, GREY, NIGHT, RED, TEXT, Canvas, Ink
from poker_fast.table.cards import written
from poker_fast.table.controls import Control, Row
from poker_fast.table.dialogs import Form, Page
from poker_fast.table.game import Field, Values, scene_of, was_played_out
from poker_fast.table.prompts import reveal_page
from poker_fast.table.replay import Replay
from poker_fast.table.review_page import ReviewPage
from poker_fast.table.widgets import FullScreen
from poker_fast.table.words import plain, sentence, signed

_FILTERS = (None, *GAMES)
_LAST_ID = 2**63 - 2


class _Window(NamedTuple):
    """The consecutive hands that are on the screen, and the one that is selected."""

    entries: list[Entry]
    at: int = 0


class Logs(FullScreen):
    backdrop = NIGHT

    def __init__(self) -> None:
        super().__init__()
        self._game: str | None = None
        self._window: _Window | None = None
        self._reading = asyncio.Lock()
        self._folder, self._exporting, self._exported = ".", False, 0
        self._totals: dict[str | None, int] = {}

    @property
    def chosen(self) -> Entry | None:
        window = self._window
        return window.entries[window.at] if window and window.entries else None

    @property
    def _lines(self) -> int:
        return max(self._felt.size.height - 2, 1)

    def heading(self, width: int) -> tuple[str, str, str]:
        games = GAMES[self._game].title if self._game else "all games"
        total = self._totals.get(self._game)
        note = "Total …" if total is None else f"Total {signed(total)}"
        if self._exporting:
            note = f"Exported {counted(self._exported, 'hand')}…"
        return "Gamelogs", games, note

    def paint_felt(self, canvas: Canvas) -> None:
        heads = f" {'Hand':>9}  {'Began':16}  {'Game':15}  Against"
        canvas.spread(0, 0, canvas.width, heads, "Net ", Ink(GOLD, look="bold"))
        canvas.put(0, canvas.height - 1, "─" * canvas.width, Ink(GREY))
        if self._window and not self._window.entries:
            canvas.centre(0, canvas.height // 2, canvas.width, "No hands yet", Ink(GREY))
        for at, entry in enumerate(self._window.entries[: self._lines] if self._window else ()):
            others = ", ".join(plain(name) for name in entry.names if name != self.table.player)
            began = f"{entry.started.astimezone():%Y-%m-%d %H:%M}"
            line = f" {entry.id:9,}  {began}  {GAMES[entry.game].title:15}  {others}"
            net = entry.payoffs[entry.names.index(self.table.player)] if entry.payoffs else 0
            result = f" {signed(net) if entry.payoffs else 'in play'} "
            result = " voided " if entry.voided else result
            chosen = entry is self.chosen
            canvas.spread(0, at + 1, canvas.width, line, result, BANNER if chosen else TEXT)
            if net and not chosen:
                canvas.put(
                    canvas.width - len(result), at + 1, result, Ink(GREEN if net > 0 else RED)
                )
            act = self._replay if chosen else partial(self._move, self._choose, at)
            canvas.spot(Region(0, at + 1, canvas.width, 1), act)

    # The ways to the next window. They read the ledger, and so run in a thread.

    def _read(self, limit: int, before: int | None = None, after: int | None = None) -> list[Entry]:
        ledger, name = self.table.ledger, self.table.player
        return ledger.entries(name=name, game=self._game, before=before, after=after, limit=limit)

    def _from(self, newest: int = _LAST_ID) -> _Window:
        return _Window(self._read(self._lines, before=newest + 1))

    def _refit(self) -> _Window:
        """Reads as many hands as now fit on the screen, keeping the same one selected."""
        if not (self._window and self._window.entries):
            return self._from()
        entries, at = self._window
        first = max(at + 1 - self._lines, 0)
        return self._from(entries[first].id)._replace(at=at - first)

    def _oldest(self) -> _Window:
        entries = self._read(self._lines, after=0)
        return _Window(entries, len(entries) - 1)

    def _choose(self, at: int) -> _Window:
        assert self._window
        return self._window._replace(at=min(at, len(self._window.entries) - 1))

    def _step(self, by: int) -> _Window:
        if not (self._window and self._window.entries):
            return self._from()
        (entries, at), lines = self._window, self._lines
        at += by
        if at < 0:
            newer = self._read(-at, after=entries[0].id)
            return _Window((newer + entries)[:lines])
        if at >= len(entries):
            longer = entries + self._read(at + 1 - len(entries), before=entries[-1].id)
            return _Window(longer[-lines:], min(len(longer), lines) - 1)
        return _Window(entries, at)

    def _move(self, read: Callable[..., _Window], *numbers: int) -> None:
        self.run_worker(self._show(partial(read, *numbers)))

    async def _show(self, read: Callable[[], _Window]) -> None:
        def work() -> tuple[_Window, list[str]]:
            window = read()
            if not window.entries:
                return window, []
            entry = window.entries[window.at]
            scene = scene_of(entry, self.table.player)
            return window, self.table.screen_of(entry.game).story(scene)

        async with self._reading:
            try:
                self._window, lines = await asyncio.to_thread(work)
            except pf.PokerError as error:
                lines = [sentence(error)]
            self._story.retell(written(line, self.colour) for line in lines)
            self.redraw()

    async def _add_up(self, game: str | None) -> None:
        table = self.table
        with suppress(pf.PokerError):  # the list tells what is wrong
            self._totals[game] = await asyncio.to_thread(table.ledger.net, table.player, game)
            self.redraw()

    def _find_total(self) -> None:
        self.run_worker(self._add_up(self._game), group="total", exclusive=True)

    def on_mount(self) -> None:
        self._find_total()

    def on_resize(self) -> None:
        self.call_after_refresh(self._move, self._refit)

    def _filter(self) -> None:
        self._game = _FILTERS[(_FILTERS.index(self._game) + 1) % len(_FILTERS)]
        self._move(self._from)
        self._find_total()

    def _review(self) -> None:
        table = self.table
        self.app.push_screen(ReviewPage(table.ledger, table.player, self._game, self.colour))

    def _ask_number(self) -> None:
        def find(number: int) -> _Window:
            window = self._from(number)
            return window if window.entries else self._oldest()

        def accept(values: Values) -> None:
            self._move(find, values["hand"])

        field = Field("hand", "Hand", self.chosen.id if self.chosen else 1, span=(1, _LAST_ID))
        self.app.push_screen(Form("Jump", "To this hand, or the nearest before.", [field], accept))

    def _replay(self) -> None:
        if (entry := self.chosen) and was_played_out(entry):
            self.app.push_screen(Replay(entry, self.table.player))

    def _show_shuffle(self) -> None:
        entry = self.chosen
        assert entry
        self.app.push_screen(Page("Shuffle", lambda: reveal_page(entry, self)))

    def _ask_export(self) -> None:
        entry = self.chosen
        assert entry
        one = {f"hand {entry.id:,}, and its shuffle": entry} if was_played_out(entry) else {}
        which = {**one, "all finished hands in this list": None}

        def accept(values: Values) -> None:
            self._folder = values["folder"]
            self.run_worker(self._export(values["which"]))

        fields = [
            Field("which", "Export", next(iter(which.values())), which),
            Field("folder", "To the folder", self._folder),
        ]
        intro = "Hands are written as PHH, with every card, for poker-fast replay."
        self.app.push_screen(Form("Export", intro, fields, accept, "EXPORT"))

    async def _export(self, entry: Entry | None) -> None:
        from poker_fast.table.export import export_all, export_hand

        def go_on(done: int) -> bool:
            self._exported = done
            return self._exporting

        table, folder = self.table, self._folder
        write = partial(export_all, table.ledger, table.player, self._game, folder, go_on)
        if entry:
            write = partial(export_hand, table.ledger, table.player, entry, folder)
        self._exporting, self._exported = True, 0
        ticker = self.set_interval(0.2, self.redraw)
        try:
            report = await asyncio.to_thread(write)
        except (OSError, ValueError, RuntimeError) as error:  # the last is from an unknown ~user
            report = f"Cannot export to {folder}: {getattr(error, 'strerror', None) or error}"
        finally:
            self._stop_export()
            ticker.stop()
        self._story.retell([Text(plain(report), f"bold {GOLD}")])
        self.redraw()

    def _stop_export(self) -> None:
        self._exporting = False

    @on(events.MouseScrollDown)
    @on(events.MouseScrollUp)
    def _wheel(self, event: events.MouseEvent) -> None:
        if self._felt.region.contains_point(event.screen_offset):
            self._move(self._step, 1 if isinstance(event, events.MouseScrollDown) else -1)

    def controls(self) -> Row:
        if self._exporting:
            return [Control("STOP THE EXPORT", "escape", self._stop_export)]
        entry, lines = self.chosen, self._lines
        some, over = entry is not None, entry is not None and was_played_out(entry)
        steps = {"up": -1, "down": 1, "pageup": -lines, "pagedown": lines}
        return [
            Control("REPLAY", "r enter", self._replay, over),
            Control("REVIEW", "v", self._review, some),
            Control("EXPORT", "e", self._ask_export, some),
            Control("SHUFFLE", "s", self._show_shuffle, some),
            Control("GAME", "g", self._filter),
            Control("JUMP", "j", self._ask_number, some),
            Control("NEWER", "n", partial(self._move, self._step, -lines), some),
            Control("OLDER", "o", partial(self._move, self._step, lines), some),
            Control("CLOSE", "escape q", self.dismiss),
            *[Control("", key, partial(self._move, self._step, by)) for key, by in steps.items()],
            Control("", "home", partial(self._move, self._from)),
            Control("", "end", partial(self._move, self._oldest)),
            *self._story.keys("left", "right"),
        ]
