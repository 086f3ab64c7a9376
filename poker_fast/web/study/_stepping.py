"""One reviewed hand, move by move. Only its player's own view is ever sent."""

from __future__ import annotations

import re
from typing import Any, Literal

from poker_fast import ofc, pineapple
from poker_fast.errors import PokerError
from poker_fast.hands import cards_seen
from poker_fast.pineapple.preflop.lookup import find_line
from poker_fast.pineapple.pricing import may_have_spot, spot_at
from poker_fast.pineapple.streets import STREET_NAMES
from poker_fast.review.played import PlayedHand, decisions
from poker_fast.review.verdicts import judge_move
from poker_fast.web._wire import Json
from poker_fast.web.study._charts import Charts
from poker_fast.web.study._ofc_layout import ofc_address
from poker_fast.web.study._scenes import scene_of
from poker_fast.web.study._solver import OwnHand, Solver

_AMOUNT = re.compile(r"^(bet|raise|call) (\d+)$")


def _page_for(view: Any) -> Literal["ofc", "charts", "solver"] | None:
    """Returns the page that can open a decision, as far as can be told without solving."""
    if isinstance(view, ofc.View):
        return "ofc"
    if not isinstance(view, pineapple.View) or view.discarding:
        return None
    if not view.board:
        return "charts" if find_line(view) else None
    return "solver" if may_have_spot(view) else None


class Stepper:
    """A decision is known by its move's number, which is an index into the hand's ``moves()``."""

    def __init__(self, played: PlayedHand) -> None:
        self._played, (self._hand, self._unknown) = played, played.play()

    def _money(self, chips: int) -> str:
        return f"{chips * self._played.chip:,}"

    def _words(self, action: object) -> str:
        """Returns an action with its amount in the hand's own unit."""
        return _AMOUNT.sub(lambda found: f"{found[1]} {self._money(int(found[2]))}", str(action))

    def _names(self, cards: list[Any]) -> list[str | None]:
        return [None if card in self._unknown else str(card) for card in cards]

    def _scene(self, view: Any) -> Json:
        return scene_of(view, self._played.names, unknown=self._unknown, money=self._money)

    def _decisions(self) -> dict[int, tuple[Any, Any]]:
        """Returns the player's views and actions, where the record has all that they had seen."""
        return {
            move: (view, action)
            for move, view, action in decisions(self._hand, self._played.seat)
            if self._unknown.isdisjoint(cards_seen(view))
        }

    def _decision(self, move: int) -> tuple[Any, Any]:
        if found := self._decisions().get(move):
            return found
        raise PokerError(f"move {move} is not a decision of the player's whose cards are known")

    def first_cards(self) -> list[str | None]:
        """Returns up to five of the cards that the player was dealt first."""
        own = decisions(self._hand, self._played.seat)
        view = own[0][1] if own else self._hand.restarted().view(self._played.seat)
        return self._names(sorted(view.cards, reverse=True)[:5])

    def steps(self) -> list[Json]:
        """Returns a scene before each move and one at the end, with the player's own decisions."""
        again, seat, own = self._hand.restarted(), self._played.seat, self._decisions()
        steps: list[Json] = []
        for move, text in enumerate(self._hand.moves()):
            step: Json = {"move": move, "scene": self._scene(again.view(seat)), "decision": None}
            if move in own:
                view, action = own[move]
                step["decision"] = {"played": self._words(action), "page": _page_for(view)}
            if step["decision"] or not steps or step["scene"] != steps[-1]["scene"]:
                steps.append(step)
            again.play_move(text)
        return [*steps, {"move": None, "scene": self._scene(again.view(seat)), "decision": None}]

    def verdict(self, move: int) -> Json | None:
        """Returns the review's verdict on a decision, in the hand's own unit."""
        if (verdict := judge_move(*self._decision(move))) is None:
            return None
        chip = float(self._played.chip)
        return {
            "played": self._words(verdict.played),
            "better": self._words(verdict.better),
            "cost": verdict.cost * chip,
            "error": verdict.error * chip,
            "is_mistake": verdict.is_mistake,
            "leak": verdict.leak,
            "values": [(self._words(name), chips * chip) for name, chips in verdict.values.items()],
        }

    def address(self, move: int, title: str, solver: Solver, charts: Charts) -> list[str]:
        """Returns the parts of the address that opens a decision. A spot is put in the solver."""
        view, action = self._decision(move)
        page = _page_for(view)
        if page == "ofc":
            return [page, *ofc_address(view)]
        if page == "charts" and (charted := find_line(view)):
            steps = filter(None, charted.line.split(", "))
            return [page, str(charts.number_of(charted.chart)), *steps]
        if page == "solver" and (found := spot_at(view, action)):
            own = OwnHand(seat=view.live.index(view.seat), cards=list(map(str, view.cards)))
            number = solver.open_spot(f"{title}, the {STREET_NAMES[view.street]}", *found, own)
            solver.start_if_idle(number)
            return [page, str(number)]
        raise PokerError("neither a chart nor the solver can take this decision")
