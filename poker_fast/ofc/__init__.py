"""Plays, scores and solves Pineapple Open-Face Chinese (OFC)."""

from typing import TYPE_CHECKING

from poker_fast._support.lazy import load_later
from poker_fast.ofc.boards import Action, Board, fouled
from poker_fast.ofc.events import Event
from poker_fast.ofc.hand import Hand
from poker_fast.ofc.match import Match, Standing
from poker_fast.ofc.rake import Rake
from poker_fast.ofc.rules import Rules
from poker_fast.ofc.scoring import royalties, score, score_sheet
from poker_fast.ofc.sheets import Pairing, ScoreSheet
from poker_fast.ofc.solver import Setting, best_settings, solve_fantasyland
from poker_fast.ofc.tables import AMERICAN, RUSSIAN, Royalties
from poker_fast.ofc.views import View

__all__ = [
    "AMERICAN",
    "RUSSIAN",
    "Action",
    "Board",
    "Event",
    "Hand",
    "Judged",
    "Match",
    "Move",
    "Pairing",
    "Rake",
    "Royalties",
    "Rules",
    "ScoreSheet",
    "Setting",
    "Standing",
    "View",
    "advise",
    "auto_action",
    "best_settings",
    "fantasyland_values",
    "fouled",
    "judge_many",
    "quick_action",
    "royalties",
    "score",
    "score_many",
    "score_sheet",
    "solve_fantasyland",
]

# Loaded on first use, so that playing a hand loads neither NumPy nor the adviser.
_HOMES = {
    "Judged": "batches",
    "judge_many": "batches",
    "score_many": "batches",
    "Move": "adviser",
    "advise": "adviser",
    "auto_action": "players",
    "fantasyland_values": "adviser_worth",
    "quick_action": "players",
}

if TYPE_CHECKING:
    from poker_fast.ofc.adviser import Move, advise
    from poker_fast.ofc.adviser_worth import fantasyland_values
    from poker_fast.ofc.batches import Judged, judge_many, score_many
    from poker_fast.ofc.players import auto_action, quick_action
else:
    load_later(globals(), _HOMES)
