"""The OFC screen: lay the cards out, undo at will, then confirm."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from poker_fast import ofc
from poker_fast.table.canvas import Canvas
from poker_fast.table.controls import Control, Row
from poker_fast.table.dialogs import Content
from poker_fast.table.game_screen import GameScreen
from poker_fast.table.ofc import felt, pages
from poker_fast.table.ofc.draft import Draft
from poker_fast.table.ofc.game import OpenFace
from poker_fast.table.sitting import Sitting


class OfcScreen(GameScreen[OpenFace, ofc.Hand]):
    kind = OpenFace
    paint = staticmethod(felt.paint)
    story = staticmethod(pages.story)
    payoff_page = staticmethod(pages.payoff)
    rules_page = staticmethod(pages.rules_page)

    _draft: Draft | None = None

    def moved_on(self, before: Sitting[OpenFace] | None) -> None:
        scene, game = self.scene, self.sitting.game
        view = scene.hand.view(scene.seat) if scene and self.sitting.may_move else None
        if view and self._draft and self._draft.view.cards == view.cards:
            self._draft.view = view  # the others play on while Fantasyland is set early
        else:
            self._draft = Draft(view) if view else None
        if scene and game.finished:
            places = ", ".join(f"{place}. {name}" for place, name in game.standings(scene))
            self.say(f"{'You win the match' if game.stack else 'You are out'}: {places}")

    def paint_table(self, canvas: Canvas) -> None:
        if self.scene:
            felt.paint(canvas, self.scene, self._draft)
        else:
            game = self.sitting.game
            felt.paint_empty(canvas, game.stacks, game.notes["first_button"], game.rules)

    def moves(self) -> list[Row]:
        if not self.sitting.in_play:
            return [self._between()]
        draft = self._draft if self.may_act else None

        def control(label: str, keys: str, act: Callable[[Draft], object], live: object) -> Control:
            return Control(label, keys, lambda: draft and act(draft), bool(live))

        def place(label: str, keys: str, row: int) -> Control:
            live = draft and draft.may_place(row)
            return control(label, keys, partial(Draft.place, row=row), live)

        confirm = control(
            "CONFIRM", "c enter", lambda d: self.act(d.action), draft and draft.complete
        )
        return [
            [
                place("TOP", "t", 0),
                place("MIDDLE", "m", 1),
                place("BOTTOM", "b", 2),
                control("UNDO", "n backspace z ctrl+z", Draft.undo, draft and draft.may_undo),
                control("RESET", "r", lambda d: d.lay(ofc.Action()), draft and draft.placed),
                control("ARRANGE", "a", Draft.rearrange, draft and draft.due > 2),
                confirm._replace(main=True),
                control("", "left", partial(Draft.step, by=-1), draft),
                control("", "right", partial(Draft.step, by=1), draft),
            ]
        ]

    def _between(self) -> Row:
        game, scene = self.sitting.game, self.scene

        def score() -> None:
            assert scene
            self.read("Score sheet", partial(pages.score_sheet, scene, self.colour))

        return [
            Control(game.deal_label, "d enter", self.deal, self.may_deal, True, 15),
            Control("SCORE SHEET", "e", score, scene is not None),
        ]

    def hint_page(self) -> Callable[[], Content]:
        draft = self._draft
        assert draft

        def lay(action: ofc.Action) -> None:
            draft.lay(action)
            self.redraw()

        return partial(pages.hint, draft.view, self.colour, lay)


SCREEN = OfcScreen
