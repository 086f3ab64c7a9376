"""A finished hand, played again one action at a time."""

from __future__ import annotations

import json
from functools import partial

from textual.timer import Timer

from poker_fast._games import GAMES
from poker_fast.ledger import Entry
from poker_fast.table.canvas import Canvas
from poker_fast.table.cards import written
from poker_fast.table.controls import Control, Row
from poker_fast.table.game import scene_of
from poker_fast.table.widgets import FullScreen


class Replay(FullScreen):
    def __init__(self, entry: Entry, player: str) -> None:
        super().__init__()
        self._entry, self._scene = entry, scene_of(entry, player)
        self._saved = json.loads(self._scene.hand.to_json())
        self._at, self._last = 0, len(self._saved["actions"])
        self._timer: Timer | None = None

    def heading(self, width: int) -> tuple[str, str, str]:
        step = f"Step {self._at} of {self._last}"
        return f"Replay of hand {self._entry.id:,}", GAMES[self._entry.game].title, step

    def paint_felt(self, canvas: Canvas) -> None:
        self.table.screen_of(self._entry.game).paint(canvas, self._scene)

    def on_mount(self) -> None:
        self._go(0)

    def _go(self, step: int) -> None:
        """Shows the hand at a step, by restoring it with only the actions up to that step."""
        shorter = json.dumps({**self._saved, "actions": self._saved["actions"][:step]})
        self._at = step
        self._scene = self._scene._replace(hand=type(self._scene.hand).from_json(shorter))
        lines = self.table.screen_of(self._entry.game).story(self._scene)
        self._story.retell(written(line, self.colour) for line in lines)
        if self._timer and step == self._last:
            self._play_or_pause()
        self.redraw()

    def _play_or_pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
        else:
            self._timer = self.set_interval(
                max(self.table.pace, 0.05), lambda: self._go(self._at + 1)
            )

    def _turn_cards(self) -> None:
        self._scene = self._scene._replace(face_up=not self._scene.face_up)

    def controls(self) -> Row:
        at, back, on = self._at, self._at > 0, self._at < self._last
        return [
            Control("START", "s home", partial(self._go, 0), back),
            Control("BACK", "left", partial(self._go, at - 1), back),
            Control("NEXT", "right", partial(self._go, at + 1), on),
            Control("END", "e end", partial(self._go, self._last), on),
            Control("PAUSE" if self._timer else "PLAY", "p space", self._play_or_pause, on),
            Control("HIDE CARDS" if self._scene.face_up else "ALL CARDS", "c", self._turn_cards),
            Control("CLOSE", "escape q", self.dismiss),
            *self._story.keys(),
        ]
