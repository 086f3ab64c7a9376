"""Which decisions can be priced, and by what."""

from __future__ import annotations

from poker_fast._support.checks import check_type
from poker_fast.pineapple.actions import Action
from poker_fast.pineapple.expert.player import is_solved
from poker_fast.pineapple.players import is_to_bet
from poker_fast.pineapple.preflop.lookup import find_line
from poker_fast.pineapple.pricing.charts import chart_price
from poker_fast.pineapple.pricing.prices import Method, Price, legal_action
from poker_fast.pineapple.pricing.solves import solved_price
from poker_fast.pineapple.streets import PREFLOP, TURN
from poker_fast.pineapple.views import View


def method_for(view: View) -> Method | None:
    """Returns how ``price`` would judge the bet that the view's seat is to make. It solves nothing.

    Returns ``None`` if that seat is not to bet, or if neither a chart nor a solve applies.
    """
    if not is_to_bet(check_type("view", view, View)) or view.seat != view.player:
        return None
    if view.street == PREFLOP:
        return "chart" if find_line(view) else None
    if not is_solved(view):
        return None
    return "turn" if view.street == TURN else "river"


def price(view: View, action: Action | str) -> Price | None:
    """Returns what an action costs the view's seat, which is to bet. Only the view is read.

    Returns ``None`` where ``method_for`` does, where a chart has no such action or no raise near
    it, and where the betting does not tell an opponent's range. The decisions of a hand share their
    solves if they are priced one after another. Raises ``IllegalActionError`` if a decision that
    has a method does not allow the action.
    """
    if (method := method_for(view)) is None:
        return None
    played = legal_action(view, action)
    return chart_price(view, played) if method == "chart" else solved_price(view, played, method)
