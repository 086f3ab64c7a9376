"""The Crazy Pineapple screen: fold, call or raise a legal amount, and choose the discard."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.table.canvas import Canvas
from poker_fast.table.controls import Control, Row, Slider
from poker_fast.table.dialogs import Content, Form
from poker_fast.table.game import Field, Values
from poker_fast.table.game_screen import GameScreen
from poker_fast.table.pineapple import felt, pages
from poker_fast.table.pineapple.game import CashGame
from poker_fast.table.sitting import Sitting

_RUNS = ("RUN IT ONCE", "TWICE", "THREE TIMES", "FOUR TIMES")


class PineappleScreen(GameScreen[CashGame, pineapple.Hand]):
    kind = CashGame
    paint = staticmethod(felt.paint)
    story = staticmethod(pages.story)
    payoff_page = staticmethod(pages.payoff)
    rules_page = staticmethod(pages.rules_page)

    _amount = 0
    _picked: pf.Card | None = None
    _draw: Mapping[str, pf.Card] | None = None

    @property
    def _view(self) -> pineapple.View:
        assert self.scene
        return self.scene.hand.view(self.scene.seat)

    @property
    def waiting(self) -> bool:
        return self._view.seat not in self._view.live or self._view.discarding

    def moved_on(self, before: Sitting[CashGame] | None) -> None:
        draw, decided = self.sitting.game.draw, self.sitting.game.seen["decided"]
        if decided and self._view.discarding:  # it is thrown once the seats before have thrown
            self._picked = pf.Card(decided.split()[-1])
        elif not (self.sitting.my_turn and self._picked in self._view.cards):
            self._picked = None
        if self.sitting.my_turn:
            self._choose(0)
        elif self.scene is None and draw and draw != self._draw:
            self._draw = draw
            cards = ", ".join(f"{name} {card}" for name, card in draw.items())
            self.say(f"The draw for the button: {cards}", "")

    def _choose(self, amount: int) -> None:
        """Sets the amount of a bet. Every change comes here, so the amount is always legal."""
        least, most = self._view.raise_range or (0, 0)
        self._amount = min(max(amount, least), most)

    def _pick(self, card: pf.Card) -> None:
        self._picked = card

    def paint_table(self, canvas: Canvas) -> None:
        if self.scene is None:
            felt.paint_draw(canvas, self.sitting.game.stacks, self.sitting.game.draw)
            return
        regions = felt.paint(canvas, self.scene, self._picked)
        if self.sitting.my_turn and self._view.discarding:
            for card in self._view.cards:
                canvas.spot(regions[card], partial(self._pick, card))

    def moves(self) -> list[Row]:
        if not self.sitting.in_play:
            return self._between()
        if self.sitting.my_turn and self._view.discarding:
            return self._discarding()
        if self.sitting.my_turn and self._view.showing:
            return self._showing()
        if self.sitting.my_turn and self._view.most_runs:
            return self._choosing_runs()
        return self._betting()

    def _between(self) -> list[Row]:
        game, scene, free = self.sitting.game, self.scene, self.sitting.account.available

        def top_up(now: Sitting[CashGame]) -> Sitting[CashGame]:
            return now.adjust(lambda game, room: game.top_up(room, now.account.available))

        def explain() -> None:
            assert scene
            self.read("Showdown", partial(pages.showdown, scene, self.colour))

        may_top_up = self.may_deal and game.stack < min(game.buy_in, free)
        row = [
            Control("SHOWDOWN", "w", explain, scene is not None, width=14),
            Control(game.deal_label, "d enter", self.deal, self.may_deal, True, 14),
            Control("TOP UP", "t", partial(self.perform, top_up), may_top_up, width=14),
        ]
        return [row]

    def _discarding(self) -> list[Row]:
        cards, picked = sorted(self._view.cards, reverse=True), self._picked

        def move(step: int) -> None:
            at = cards.index(picked) + step if picked is not None else min(step, 0)
            self._pick(cards[at % len(cards)])

        throw = partial(self.act, f"discard {picked}")
        keys = [
            Control("", str(key), partial(self._pick, card)) for key, card in enumerate(cards, 1)
        ]
        return [
            [Control("DISCARD", "d enter", throw, self.may_act and picked is not None, True, 14)],
            [
                "Choose a card to throw away: click it, or press 1, 2, 3, ← or →",
                *keys,
                Control("", "left", partial(move, -1)),
                Control("", "right", partial(move, 1)),
            ],
        ]

    def _showing(self) -> list[Row]:
        row = [
            Control("SHOW", "w", partial(self.act, "show"), self.may_act, True, 24),
            Control("MUCK", "k", partial(self.act, "muck"), self.may_act, width=24),
        ]
        return [row, ["A hand that you muck is not seen, and gives up the pot"]]

    def _choosing_runs(self) -> list[Row]:
        row = [
            Control(label, str(runs), partial(self.act, f"run {runs}"), self.may_act, runs == 1, 18)
            for runs, label in enumerate(_RUNS[: self._view.most_runs], 1)
        ]
        return [row, ["The board is run as often as the lowest choice says"]]

    def _betting(self) -> list[Row]:
        view, mine, live = self._view, self.sitting.my_turn, self.may_act
        assert view.seat is not None and view.player is not None and self.scene
        stack, amount = view.stacks[view.seat], self._amount
        call = "call" if view.to_call else "check"
        stay, raise_ = "CHECK / CALL", "RAISE"
        if mine:
            stay = f"CALL {view.to_call:,}" if view.to_call else "CHECK"
            if view.to_call == stack:
                stay += " ALL IN"
        if raises := mine and view.raise_range:
            raise_ = f"{'RAISE TO' if any(view.bets) else 'BET'} {amount:,}"
            if amount == stack + view.bets[view.seat]:
                raise_ += " ALL IN"
        keys = "b r" if raise_.startswith("BET") else "r b"
        row = [
            Control("FOLD", "f", partial(self.act, "fold"), live and view.may_fold, width=24),
            Control(stay, "c", partial(self.act, call), live, True, 24),
            Control(
                raise_, keys, partial(self.act, f"raise {amount}"), live and bool(raises), width=24
            ),
        ]
        if not mine:
            return [row, [f"{self.scene.names[view.player]} is to act…"]]
        return [row, self._sizes(view)]

    def _sizes(self, view: pineapple.View) -> Row:
        (least, most), amount = view.raise_range or (0, 0), self._amount
        if least == most:
            return []
        pot, blind = view.pot + view.to_call, view.rules.big_blind

        def to(label: str, keys: str, chips: int) -> Control:
            return Control(label, keys, partial(self._choose, chips), least <= chips <= most)

        return [
            to("MIN", "n home", least),
            to("HALF POT", "a", max(view.bets) + pot // 2),
            to("POT", "t", max(view.bets) + pot),
            to("MAX", "m end", most),
            to(" ", "left minus", amount - 1),
            Slider(least, most, amount, self._choose),
            to(" ", "right plus equals_sign", amount + 1),
            Control("EXACT", "e", partial(self._ask_amount, least, most)),
            Control("", "up", partial(self._choose, amount + blind)),
            Control("", "down", partial(self._choose, amount - blind)),
        ]

    def _ask_amount(self, least: int, most: int) -> None:
        def accept(values: Values) -> None:
            self._choose(values["amount"])
            self.redraw()

        field = Field("amount", "The amount", self._amount, span=(least, most))
        self.app.push_screen(
            Form("Amount", f"From {least:,} to {most:,}.", [field], accept, classes="low")
        )

    def hint_page(self) -> Callable[[], Content]:
        assert self.scene
        return partial(pages.hint, self.scene.hand, self.scene.seat, self.colour)


SCREEN = PineappleScreen
