"""The player's review over GAMELOGS. It counts the hands as it works, and stops if it is closed."""

from __future__ import annotations

from rich.text import Text
from textual.widgets import Static

import poker_fast as pf
from poker_fast.ledger import Ledger
from poker_fast.table.cards import written
from poker_fast.table.dialogs import Content, Page

_WIDTH, _MISTAKES = 74, 20
_SOLVES = 20  # a few seconds' worth, since the player is waiting at a table


class ReviewPage(Page):
    def __init__(self, ledger: Ledger, player: str, game: str | None, colour: bool) -> None:
        super().__init__("Review", lambda: self._review(ledger, player, game, colour))
        self._status, self._wanted = "Working…", True

    def _review(self, ledger: Ledger, player: str, game: str | None, colour: bool) -> Content:
        from poker_fast.review import describe, report

        result = report(
            ledger, player, game=game, mistakes=_MISTAKES, solves=_SOLVES, progress=self._note
        )
        lines = describe(result, _WIDTH).splitlines()
        return Content([Text("\n").join(written(line, colour) for line in lines)])

    def _note(self, done: int, total: int) -> None:
        if not self._wanted:
            raise pf.PokerError("the review was stopped")
        self._status = f"Reviewed {done:,} of {total:,} hands…"

    def _show_status(self) -> None:
        if self.content is None:
            self.query_one("#text", Static).update(self._status)

    def on_mount(self) -> None:
        self.set_interval(0.2, self._show_status)

    def on_unmount(self) -> None:
        self._wanted = False
