"""Advice in words, as the command and the hints of both tables give it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from poker_fast.pineapple.actions import Action
from poker_fast.pineapple.advice import Advice, is_last_bet
from poker_fast.pineapple.views import View

UNKNOWN_RANGE = "The range is unknown: the betting does not tell what you are up against."
_SOURCES = {
    "chart": "These chances are from the nearest line of the charts.",
    "network": "These chances are from the network, which gives no values.",
    "solver": "These chances are solved for this street.",
}


def source_text(advice: Advice, money: Callable[[float], str] = "{:,}".format) -> str:
    """Returns ``AdviceWords.source``, which needs no view."""
    said, error = _SOURCES[advice.source], round(advice.value_error, 1)
    if advice.values is None:
        return said
    within = f", give or take {money(error)}" if error else ""
    return f"{said} A value is what you win from here on, less what you put in{within}."


@dataclass(frozen=True)
class AdviceWords:
    """Puts advice into words. ``view`` is the advised seat's, and ``money`` formats chips."""

    view: View
    advice: Advice
    money: Callable[[float], str] = "{:,}".format

    def move(self, action: Action) -> str:
        """Returns an action with its chips, such as ``call 10`` or ``raise to 30``."""
        if action.kind == "raise":
            return f"{'raise to' if any(self.view.bets) else 'bet'} {self.money(action.amount)}"
        return f"call {self.money(self.view.to_call)}" if action.kind == "call" else action.kind

    def value(self, action: Action) -> str:
        """Returns the value of an action that has one, to a tenth of a chip."""
        assert self.advice.values is not None
        chips = round(self.advice.values[action], 1)
        return f"{'+' if chips > 0 else '-'}{self.money(abs(chips))}" if chips else "0"

    def table(self) -> tuple[list[str], list[list[str]]]:
        """Returns a header, and a row for each action."""
        has_values = self.advice.values is not None
        rows = [
            [self.move(action), f"{chance:.0%}", *([self.value(action)] if has_values else [])]
            for action, chance in self.advice.chances.items()
        ]
        return ["The expert would", "Chance", *(["Value"] if has_values else [])], rows

    def figures(self) -> list[str]:
        """Returns sentences on the equity, if the range is known, and on the price of a call."""
        view, advice, opponents = self.view, self.advice, len(self.view.live) - 1
        lines = [UNKNOWN_RANGE]
        if advice.range_known:
            ranges = f"{opponents} ranges" if opponents > 1 else "range"
            lines = [f"Your equity against the {ranges} that it reads is {advice.equity:.0%}."]
        if view.to_call:
            raked = " after rake" if view.rules.rake else ""
            if_all = ", if all call," if opponents > 1 else ""
            later = "" if is_last_bet(view) else ", leaving out the bets to come"
            call = f"A call of {self.money(view.to_call)} for a pot of {self.money(advice.pot)}"
            lines.append(f"{call}{raked}{if_all} needs {advice.needed:.0%}{later}.")
        return lines

    def source(self) -> str:
        """Returns where the chances come from, and what any values mean."""
        return source_text(self.advice, self.money)
