"""The Caribbean Stud screen: build an ante, deal, then bet or fold."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from poker_fast import caribbean
from poker_fast.table.canvas import Canvas
from poker_fast.table.caribbean import felt, pages
from poker_fast.table.caribbean.felt import Wagers
from poker_fast.table.caribbean.game import Stud
from poker_fast.table.caribbean.views import view_of
from poker_fast.table.controls import Control, Row
from poker_fast.table.dialogs import Content
from poker_fast.table.game_screen import GameScreen
from poker_fast.table.sitting import Sitting


class StudScreen(GameScreen[Stud, caribbean.Hand | caribbean.Round]):
    kind = Stud
    asks_options = False
    paint = staticmethod(felt.paint)
    story = staticmethod(pages.story)
    payoff_page = staticmethod(pages.payoff)
    rules_page = staticmethod(pages.rules_page)

    _wagers = Wagers()
    _swept = False  # whether the last hand has made way for the next ante

    @property
    def _view(self) -> caribbean.View | None:
        return view_of(self.scene) if self.scene else None

    def moved_on(self, before: Sitting[Stud] | None) -> None:
        if before and (self.sitting.in_play or before.game.rules != self.sitting.game.rules):
            self._wagers, self._swept = Wagers(), False

    def _place(self, wagers: Wagers) -> None:
        """Takes these wagers if the limits and the balance allow, and otherwise says why not."""
        if not self.may_deal:
            return
        rules, free = self.sitting.game.rules, self.sitting.account.available
        wagers = wagers._replace(five_plus_one=wagers.ante if wagers.five_plus_one else 0)
        if self.sitting.short_of_chips:
            self.deal()  # asks for a buy-in
        elif wagers.ante > rules.max_ante:
            self.say(f"The highest ante is {rules.max_ante:,}.")
        elif wagers.ante and (needed := rules.balance_needed(**wagers._asdict())) > free:
            self.say(f"That takes {needed:,} chips with the bet to come, and you have {free:,}.")
        else:
            self._wagers, self._swept = wagers, True

    def _add(self, chip: int) -> None:
        self._place(self._wagers._replace(ante=self._wagers.ante + chip))

    def _toggle(self, side_bet: str) -> None:
        if self._wagers.ante:
            self._place(self._wagers._replace(**{side_bet: not getattr(self._wagers, side_bet)}))

    def _clear(self) -> None:
        self._wagers, self._swept = Wagers(), True

    def paint_table(self, canvas: Canvas) -> None:
        game, view = self.sitting.game, None if self._swept else self._view
        if view:
            prompt = f"BET {2 * view.ante:,} or FOLD"
            felt.paint_wagers(canvas, game.rules, felt.wagers_of(view), game.meter, view.result)
        else:
            prompt = "Add chips, or DEAL" if self._wagers.ante else "Choose chips for your ante"
            spots = felt.paint_wagers(canvas, game.rules, self._wagers, game.meter)
            for name, spot in spots.items():
                canvas.spot(spot, partial(self._toggle, name))
        felt.paint_cards(canvas, game.rules, view, prompt)
        if not self.sitting.in_play:
            felt.paint_chips(canvas, game.chips, self._add)

    def moves(self) -> list[Row]:
        rules, last, wagers = self.sitting.game.rules, self._view, self._wagers
        placed = self.may_deal and wagers.ante > 0
        again = self.may_deal and last is not None

        def rebet() -> None:
            assert last
            self._place(felt.wagers_of(last))

        row = [
            Control("DEAL", "d enter", lambda: self.deal(**wagers._asdict()), placed, True, 10),
            Control("BET", "b", partial(self.act, "bet"), self.may_act, True, 10),
            Control("FOLD", "f", partial(self.act, "fold"), self.may_act, width=10),
            Control("CLEAR", "c backspace", self._clear, placed, width=10),
            Control("REBET", "r enter", rebet, again, not placed, 10),
        ]
        if rules.progressive:
            row.append(Control("JACKPOT", "j", partial(self._toggle, "progressive"), placed))
        if rules.five_plus_one:
            row.append(Control("5+1", "k", partial(self._toggle, "five_plus_one"), placed))
        for key, chip in enumerate(self.sitting.game.chips, 1):
            row.append(Control("", str(key), partial(self._add, chip)))
        return [row]

    def hint_page(self) -> Callable[[], Content]:
        assert self._view
        return partial(pages.hint, self._view)


SCREEN = StudScreen
