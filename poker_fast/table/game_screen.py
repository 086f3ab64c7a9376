"""What the three games' screens share: the layout, the common controls, and the run of play.

Every step that computes or touches the disk runs in a thread, so the screen always answers.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any, ClassVar, Generic, cast

from rich.text import Text

import poker_fast as pf
from poker_fast._games import GAMES
from poker_fast.ledger import BalanceError, ConflictError
from poker_fast.table import prompts
from poker_fast.table.canvas import GOLD, GREEN, GREY, NIGHT, RED, Canvas
from poker_fast.table.cards import written
from poker_fast.table.controls import Control, Row, draw_controls, draw_menu
from poker_fast.table.dialogs import Content
from poker_fast.table.game import GameT, HandT, Scene, Values
from poker_fast.table.sitting import Sitting
from poker_fast.table.words import plain, sentence

_FOLDED_PACE = 0.25  # of the usual pause, for a player who is only waiting for the next hand
_LONGEST_THOUGHT = 5  # seconds; a bot that takes longer must be waiting for the ledger


class GameScreen(prompts.Seated[GameT], Generic[GameT, HandT]):
    """The base of each game's screen, which adds ``moves``, ``paint``, ``story`` and its pages."""

    kind: type[GameT]
    asks_options: ClassVar[bool] = True
    paint: Callable[[Canvas, Scene[HandT]], object]
    """Draws a hand with nothing to press, as a replay shows it."""
    story: Callable[[Scene[HandT]], list[str]]
    """What the player has seen happen. As the hand goes on, lines are only added."""
    payoff_page: Callable[[GameT, bool], Content]
    """It is told whether the screen has colour."""
    rules_page: Callable[[GameT], Content]

    def __init__(self, changes: Values | None = None) -> None:
        """Takes ``changes`` to the rules or settings, to make as soon as no hand is in play."""
        super().__init__(classes=self.kind.name)
        self._changes = changes or {}
        self._told = (0, 0)  # the hand in the log, and how many of its lines
        self._writing = asyncio.Lock()
        self._steps = 0
        self._thought = 0.0  # the seconds that the last bot took, which count towards a pause
        self._opened = self._stalled = self._others_acting = self._slow = False

    @property
    def scene(self) -> Scene[HandT] | None:
        """Returns the latest hand, typed as a hand of this screen's game."""
        return cast("Scene[HandT] | None", self.sitting.scene)

    def paint_table(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def moves(self) -> list[Row]:
        raise NotImplementedError

    def hint_page(self) -> Callable[[], Content]:
        raise NotImplementedError

    def moved_on(self, before: Sitting[GameT] | None) -> None:
        """Lets a subclass drop a half-prepared move after the table has changed."""

    @property
    def waiting(self) -> bool:
        """Returns whether the player is out of the hand, so that the bots may hurry."""
        return False

    @property
    def idle(self) -> bool:
        """Returns whether nothing will happen until the player does something."""
        return self._opened and not (self._steps or self._others_acting or self._stalled)

    @property
    def may_act(self) -> bool:
        return self._opened and not (self._steps or self._stalled) and self.sitting.may_move

    @property
    def may_deal(self) -> bool:
        return self.idle and not self.sitting.in_play

    def heading(self, width: int) -> tuple[str, str, str]:
        title, detail, money = GAMES[self.kind.name].title, "", ""
        if self._opened:
            detail = self.sitting.game.headline
            money = prompts.money(self.sitting.account, width - len(title + detail) - 6)
        return title, "Waiting for the ledger…" if self._slow else detail, money

    def paint_felt(self, canvas: Canvas) -> None:
        if self._opened:
            self.paint_table(canvas)

    def paint_bar(self, canvas: Canvas) -> None:
        *moves, common = self._rows()
        tall = 3 if self.has_class("tall") else 1
        for row in moves[:1]:
            draw_controls(canvas, 0, tall, row)
        for row in moves[1:]:
            draw_controls(canvas, tall, 1, row, NIGHT)
        draw_menu(canvas, common)

    def controls(self) -> Row:
        return [item for row in self._rows() for item in row]

    def _rows(self) -> list[Row]:
        table, opened = self.table, self._opened

        def read(title: str, page: Callable[..., Content], *more: object) -> None:
            self.read(title, partial(page, self.sitting.game, *more))

        common = [
            Control("HINT", "h", lambda: self.read("Hint", self.hint_page()), self.may_act),
            Control("PAYOFF", "p", lambda: read("Payoff", self.payoff_page, self.colour), opened),
            Control("RULES", "u", lambda: read("Rules", self.rules_page), opened),
            Control("GAMELOGS", "g", table.show_logs),
            Control("SHUFFLE", "s", lambda: prompts.show_shuffles(self), opened),
            Control("OPTIONS", "o", lambda: prompts.ask_options(self), self.may_deal),
            Control("BUY-IN", "i", lambda: prompts.ask_buy_in(self), opened),
            Control("VERSION", "v", table.show_version),
            Control("LOBBY", "l", table.show_lobby),
            Control("EXIT", "x q", table.exit),
            *self._story.keys(),
        ]
        if self._stalled and not self._steps:
            return [[Control("TRY AGAIN", "enter", self._catch_up, main=True)], common]
        return [*self.moves(), common] if opened else [common]

    def say(self, line: str, style: str = GOLD) -> None:
        """Adds a line of the table's own to the log."""
        self._story.tell([written(plain(line), self.colour, style)])

    def deal(self, **stakes: Any) -> None:
        if self.sitting.short_of_chips:
            prompts.ask_buy_in(self)
        else:
            self.perform(lambda sitting: sitting.deal(**stakes))

    def act(self, action: object) -> None:
        """Plays the player's move, unless it was chosen for a turn that has passed."""
        if self.may_act:
            turn = self.sitting.game.seen["turn"]
            self.perform(lambda sitting: sitting.play(action, turn))

    def perform(self, step: Callable[[Sitting[GameT]], Sitting[GameT]]) -> None:
        """Runs a step after those before it, and then lets the others play."""
        self._start(lambda: step(self.sitting))

    def on_mount(self) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        """Reads the table afresh. Until that has worked, nobody plays on."""
        self._stalled = True
        self._start(partial(Sitting.open, self.table.ledger, self.table.player, self.kind))

    def _start(self, step: Callable[[], Sitting[GameT]]) -> None:
        self._steps += 1
        self.run_worker(self._run(step))

    async def _run(self, step: Callable[[], Sitting[GameT]]) -> None:
        first = not self._opened
        await self._store(step)
        self._steps -= 1
        if not self._others_acting:
            self._others_acting = True
            while self._opened and self._others_turn():
                await self._play_another()
            self._others_acting = False
        if self.may_deal:
            self._between_hands(first)
        self.redraw()

    def _others_turn(self) -> bool:
        return self.sitting.bots_turn and not self._stalled

    async def _play_another(self) -> None:
        pause = self.table.pace * (_FOLDED_PACE if self.waiting else 1)
        await asyncio.sleep(pause - self._thought)
        began = monotonic()
        await self._store(lambda: self.sitting.move_bot(), patience=_LONGEST_THOUGHT)
        self._thought = monotonic() - began

    async def _store(self, step: Callable[[], Sitting[GameT]], patience: float = 1) -> None:
        async with self._writing:
            notice = self.set_timer(patience, self._note_slowness)
            try:
                self._show(await asyncio.to_thread(step))
            except ConflictError:
                self.say("Another window played at this table, and this one has caught up.")
                self._catch_up()
            except BalanceError as error:  # the chips went to another table
                self.say(sentence(error), RED)
                self._catch_up()
            except pf.FileFormatError as error:
                self._stalled = True
                self.table.exit(error)
            except pf.PokerError as error:
                self.say(sentence(error), RED)
                self._stalled = not self._opened or self._others_turn()
            notice.stop()
            self._slow = False

    def _note_slowness(self) -> None:
        self._slow = True
        self.redraw()

    def _show(self, sitting: Sitting[GameT]) -> None:
        before = self.sitting if self._opened else None
        self.sitting, self._opened, self._stalled = sitting, True, False
        if before:
            self._tell_changes(before)
        self._narrate()
        if before is None or before.snapshot.revision != sitting.snapshot.revision:
            for name in sitting.rebought:
                self.say(f"{name} buys in again.", "")
            self.moved_on(before)
        self.redraw()

    def _tell_changes(self, before: Sitting[GameT]) -> None:
        now = self.sitting
        if (bought := now.account.bought - before.account.bought) > 0:
            self.say(f"You buy in for {bought:,}.")
        if len(now.seeds) > len(before.seeds):
            self.say("Your seed is in the next shuffle.")

    def _narrate(self) -> None:
        entry, scene = self.sitting.entry, self.scene
        if entry is None or scene is None:
            if not self._story.told:
                self.say(f"Welcome. Next shuffle {self.sitting.commitment[:16]}…", GREY)
            return
        shuffle = f"shuffle {(entry.commitment or '')[:16]}"
        lines = [Text.assemble((f"Hand {entry.id:,}", "bold"), (f"  {shuffle}…", GREY))]
        lines += [written(line, self.colour) for line in self.story(scene)]
        if entry.payoffs:
            net = entry.payoffs[scene.seat]
            verdict = f"You {'win' if net > 0 else 'lose'} {abs(net):,}" if net else "You are even"
            lines.append(
                Text.assemble(
                    (f"{verdict}.", f"bold {GREEN if net > 0 else RED if net else GOLD}"),
                    (f"  Next shuffle {self.sitting.commitment[:16]}…", GREY),
                )
            )
        self._story.tell(lines[self._told[1] if self._told[0] == entry.id else 0 :])
        self._told = entry.id, len(lines)

    def _between_hands(self, first: bool) -> None:
        sitting, changes, self._changes = self.sitting, self._changes, {}
        options = {"rules": sitting.game.rules, **sitting.game.settings}
        if {**options, **changes} != options:
            self.perform(lambda now: now.reseat(self.kind(now.player, **{**options, **changes})))
        elif not self.is_active:
            return
        elif first and self.asks_options and sitting.snapshot.revision == 1 and not changes:
            prompts.ask_options(self)
        elif sitting.short_of_chips:
            prompts.ask_buy_in(self)
