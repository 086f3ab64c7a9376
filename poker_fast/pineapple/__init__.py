"""Crazy Pineapple as a card room deals it, and its relatives down to plain hold'em."""

from typing import TYPE_CHECKING

from poker_fast._support.lazy import load_later
from poker_fast.pineapple.actions import Action
from poker_fast.pineapple.events import Event
from poker_fast.pineapple.hand import Hand
from poker_fast.pineapple.positions import Positions
from poker_fast.pineapple.pots import Pot, Share
from poker_fast.pineapple.rake import Rake
from poker_fast.pineapple.rules import ForcedBets, Rules
from poker_fast.pineapple.showdown import Award, Showdown, ShownHand
from poker_fast.pineapple.structures import FixedLimit, HalfPotLimit, NoLimit, PotLimit, SpreadLimit
from poker_fast.pineapple.table import Player, Table
from poker_fast.pineapple.views import View

__all__ = [
    "Action",
    "Advice",
    "Award",
    "Event",
    "FixedLimit",
    "ForcedBets",
    "HalfPotLimit",
    "Hand",
    "NoLimit",
    "Node",
    "Player",
    "Positions",
    "Pot",
    "PotLimit",
    "Preflop",
    "PreflopNode",
    "PreflopSolution",
    "Rake",
    "Rules",
    "Share",
    "Showdown",
    "ShownHand",
    "Solution",
    "Spot",
    "SpreadLimit",
    "Table",
    "View",
    "advise",
    "auto_action",
    "basic_action",
    "chart",
    "discards",
    "expert_action",
    "settle_many",
    "solve",
]

# Loaded on first use, so that dealing a hand loads neither NumPy nor the equity engine.
_HOMES = {
    "advise": "advice",
    "auto_action": "players",
    "basic_action": "basic",
    "chart": "preflop.charts",
    "discards": "discarding",
    "expert_action": "expert.player",
    "settle_many": "batches",
    "solve": "solving",
    "Advice": "advice",
    "Node": "solver.nodes",
    "Preflop": "preflop.spot",
    "PreflopNode": "preflop.nodes",
    "PreflopSolution": "preflop.solution",
    "Solution": "solver.solution",
    "Spot": "solver.spot",
}

if TYPE_CHECKING:
    from poker_fast.pineapple.advice import Advice, advise
    from poker_fast.pineapple.basic import basic_action
    from poker_fast.pineapple.batches import settle_many
    from poker_fast.pineapple.discarding import discards
    from poker_fast.pineapple.expert.player import expert_action
    from poker_fast.pineapple.players import auto_action
    from poker_fast.pineapple.preflop.charts import chart
    from poker_fast.pineapple.preflop.nodes import PreflopNode
    from poker_fast.pineapple.preflop.solution import PreflopSolution
    from poker_fast.pineapple.preflop.spot import Preflop
    from poker_fast.pineapple.solver.nodes import Node
    from poker_fast.pineapple.solver.solution import Solution
    from poker_fast.pineapple.solver.spot import Spot
    from poker_fast.pineapple.solving import solve
else:
    load_later(globals(), _HOMES)
