"""Someone at the real application, who presses keys, clicks on words and reads the screen."""

import asyncio
import time
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual._context import visible_screen_stack

from poker_fast._games import game_of
from poker_fast.table.app import TableApp
from poker_fast.table.controls import Control
from poker_fast.table.game_screen import GameScreen

PATIENCE = 120  # seconds; only a failing test waits this long


def automatic(view):
    return game_of(view.rules).auto_action(view)


def first_legal(view):
    return next(iter(view.legal_actions()))


def step(sitting, choose=automatic):
    """Moves a bot, or else plays the player's turn, without the screen."""
    if sitting.bots_turn:
        return sitting.move_bot()
    return sitting.play(choose(sitting.scene.hand.view(sitting.scene.seat)))


def played_out(sitting, choose=automatic):
    while sitting.in_play:
        sitting = step(sitting, choose)
    return sitting


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.ledger = app, pilot, app.ledger

    @property
    def lines(self):
        visible_screen_stack.set(self.app._background_screens)
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def table(self):
        return next(s for s in self.app.screen_stack if isinstance(s, GameScreen))

    @property
    def hand(self):
        return self.table.sitting.scene.hand

    @property
    def log(self):
        return "\n".join(line.plain for line in self.app.screen.query_one("#story").told)

    @property
    def balance(self):
        return self.ledger.account(self.app.player).balance

    def live(self):
        """The labels of the controls that can be used now."""
        controls = self.app.screen.controls()
        return {c.label for c in controls if isinstance(c, Control) and c.live} - {""}

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting at\n{self.text}"
            await asyncio.sleep(0.002)

    def _busy(self):
        nodes = [self.app, *self.app.screen.walk_children(with_self=True)]
        return any(not worker.is_finished for worker in self.app.workers) or any(
            node.message_queue_size or not node.is_running for node in nodes
        )

    async def settle(self):
        """Waits until no work is left, and the screen shows its result."""
        calm = 0
        while calm < 2:  # work may open a dialog, which starts its own
            await self.until(lambda: not self._busy())
            await self.pilot.pause()
            calm = 0 if self._busy() else calm + 1

    async def sees(self, *words):
        await self.until(lambda: all(word in self.text for word in words))

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        """Replaces what is in the field."""
        await self.press("end", "ctrl+u", *text)

    async def find(self, words):
        """Where these words are lowest on the screen."""
        await self.sees(words)
        y, line = [(y, line) for y, line in enumerate(self.lines) if words in line][-1]
        return cell_len(line[: line.rindex(words)]), y

    async def click(self, *places):
        for place in places:
            await self.pilot.click(offset=await self.find(place) if type(place) is str else place)
            await self.settle()


@asynccontextmanager
async def sit(ledger, game=None, name="Ann", size=(80, 24), pace=0, **changes):
    app = TableApp(ledger, name, game, changes, pace)
    async with app.run_test(size=size) as pilot:
        player = Player(app, pilot)
        await player.settle()
        yield player
