"""One seat's part of a hand. A room deals a ``Round``, and older entries hold a ``Hand``."""

from __future__ import annotations

from poker_fast import caribbean
from poker_fast.table.game import Scene

StudScene = Scene[caribbean.Hand | caribbean.Round]


def view_of(scene: StudScene) -> caribbean.View:
    view = scene.hand.view(scene.seat)
    return view if isinstance(view, caribbean.View) else view.alone(scene.seat)
