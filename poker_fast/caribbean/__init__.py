"""Plays and settles Caribbean Stud, and finds its exact house edge and best play."""

from typing import TYPE_CHECKING

from poker_fast._support.lazy import load_later
from poker_fast.caribbean.actions import Action
from poker_fast.caribbean.advice import Advice, advise, auto_action
from poker_fast.caribbean.analysis import Line, Report, SideBetReport, analyze, edges_by_ante
from poker_fast.caribbean.charts import Chart, ChartCell, chart
from poker_fast.caribbean.events import Event
from poker_fast.caribbean.hand import BaseRound as BaseRound
from poker_fast.caribbean.hand import Hand, Round
from poker_fast.caribbean.rules import Rules
from poker_fast.caribbean.settlement import Outcome, Settlement, settle
from poker_fast.caribbean.strategies import Strategy
from poker_fast.caribbean.tables import FivePlusOne, Paytable, Progressive
from poker_fast.caribbean.views import RoundView, View

__all__ = [
    "Action",
    "Advice",
    "Chart",
    "ChartCell",
    "Combined",
    "Event",
    "FivePlusOne",
    "Hand",
    "Line",
    "LongRun",
    "Meter",
    "Outcome",
    "Paytable",
    "Progressive",
    "Report",
    "Round",
    "RoundView",
    "Rules",
    "Session",
    "Settlement",
    "SharedEdge",
    "SideBetReport",
    "Strategy",
    "View",
    "advise",
    "analyze",
    "auto_action",
    "chart",
    "edges_by_ante",
    "long_run",
    "settle",
    "settle_many",
    "shared_edge",
]

# Loaded on first use: playing a hand needs none of these, and some need NumPy.
_HOMES = {
    "Meter": "meter",
    "settle_many": "batches",
    "Combined": "combining",
    "LongRun": "jackpots",
    "long_run": "jackpots",
    "Session": "sessions",
    "SharedEdge": "sharing",
    "shared_edge": "sharing",
}

if TYPE_CHECKING:
    from poker_fast.caribbean.batches import settle_many
    from poker_fast.caribbean.combining import Combined
    from poker_fast.caribbean.jackpots import LongRun, long_run
    from poker_fast.caribbean.meter import Meter
    from poker_fast.caribbean.sessions import Session
    from poker_fast.caribbean.sharing import SharedEdge, shared_edge
else:
    load_later(globals(), _HOMES)
