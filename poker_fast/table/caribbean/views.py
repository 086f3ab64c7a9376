"""One seat's part of a hand. A room deals a ``Round``, and older entries hold a ``Hand``."""

from __future__ import annotations

from poker_fast import caribbean
from poker_fast.table.game import Scene


def view_of(scene: Scene) -> caribbean.View:
    seat = scene.seat
    view: caribbean.View | caribbean.RoundView = scene.hand.view(seat)
    if isinstance(view, caribbean.View):
        return view
    return caribbean.View(
        seat=0,
        rules=view.rules,
        ante=view.antes[seat],
        cards=view.hands[seat],
        dealer_cards=view.dealer_cards,
        progressive=view.progressive[seat],
        five_plus_one=view.five_plus_one[seat],
        meter=view.meter,
        result=view.result[seat] if view.result else None,
    )
