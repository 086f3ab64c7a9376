"""The first screen: a choice of game."""

from __future__ import annotations

import asyncio
from functools import partial

from textual.geometry import Region

import poker_fast as pf
from poker_fast._games import GAMES
from poker_fast._support.text import counted
from poker_fast.ledger import Account
from poker_fast.table.canvas import (
    BANNER,
    FAINT,
    FELT,
    FELT_DARK,
    GOLD,
    NOTICE,
    STRONG,
    Canvas,
    Ink,
)
from poker_fast.table.cards import MEDIUM, ROOMY, draw_row
from poker_fast.table.controls import Control, Row
from poker_fast.table.prompts import money
from poker_fast.table.storage_names import hand_is_waiting
from poker_fast.table.widgets import FullScreen
from poker_fast.table.words import signed

_GAMES = tuple(GAMES)
_POSTERS = {
    "caribbean": ("As Kh", "Five cards against the", "dealer: bet or fold"),
    "pineapple": ("Jd Td 9c", "Hold'em with a third", "card to throw away"),
    "ofc": ("Qh Qs Ac", "Three rows face up,", "and on to Fantasyland"),
}


class Lobby(FullScreen):
    backdrop = FELT_DARK

    def __init__(self) -> None:
        super().__init__()
        self._at = 0
        self._account: Account | None = None
        self._unfinished: list[str] = []

    def on_mount(self) -> None:
        self.run_worker(self._read())

    async def _read(self) -> None:
        ledger, player = self.table.ledger, self.table.player

        def read() -> tuple[Account, list[str]]:
            waiting = [game for game in _GAMES if hand_is_waiting(ledger, game, player)]
            return ledger.account(player), waiting

        try:
            self._account, self._unfinished = await asyncio.to_thread(read)
        except pf.PokerError as error:
            self.table.exit(error)
        if self._unfinished:
            self._at = _GAMES.index(self._unfinished[0])
        self.redraw()

    def heading(self, width: int) -> tuple[str, str, str]:
        return "poker-fast", "play money", money(self._account, width - 28) if self._account else ""

    def paint_felt(self, canvas: Canvas) -> None:
        size = ROOMY if canvas.width >= 105 and canvas.height >= 24 else MEDIUM
        width, height = min(canvas.width // 3, 36), size.height + 9
        left, top = (canvas.width - 3 * width) // 2, (canvas.height - height) // 2
        canvas.centre(0, top - 2, canvas.width, "Choose a game", STRONG)
        for at, game in enumerate(_GAMES):
            x, chosen, (cards, *words) = left + at * width, at == self._at, _POSTERS[game]
            poster = Region(x, top, width, height)
            canvas.slab(poster, Ink(back=FELT, mono="reverse" if chosen else ""))
            if chosen and canvas.colour:
                canvas.fill(poster, FELT)
                canvas.frame(poster, Ink(GOLD))
            canvas.centre(
                x, top + 2, width, f" {at + 1}  {GAMES[game].title} ", BANNER if chosen else STRONG
            )
            draw_row(canvas, x + width // 2, top + 3, pf.parse_cards(cards), size)
            for row, line in enumerate(words, top + 3 + size.height):
                canvas.centre(x + 1, row, width - 2, line, FAINT)
            if game in self._unfinished:
                canvas.centre(x, poster.bottom - 3, width, "A hand is waiting", NOTICE)
            canvas.spot(poster, partial(self.table.show_game, game))
        if self._account and self._account.hands:
            winnings = signed(self._account.balance - self._account.bought)
            record = f"{counted(self._account.hands, 'hand')} played, winnings {winnings}"
            canvas.centre(0, top + height + 1, canvas.width, record, FAINT)

    def _move(self, step: int) -> None:
        self._at = (self._at + step) % len(_GAMES)

    def controls(self) -> Row:
        table = self.table
        return [
            Control("PLAY", "enter space", lambda: table.show_game(_GAMES[self._at]), main=True),
            Control("GAMELOGS", "g", table.show_logs),
            Control("VERSION", "v", table.show_version),
            Control("EXIT", "x q", table.exit),
            Control("", "left up", partial(self._move, -1)),
            Control("", "right down tab", partial(self._move, 1)),
            *[
                Control("", str(key), partial(table.show_game, game))
                for key, game in enumerate(_GAMES, 1)
            ],
        ]
