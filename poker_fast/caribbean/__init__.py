"""Caribbean Stud: played, settled and solved."""

from typing import TYPE_CHECKING

from poker_fast._support.lazy import load_later
from poker_fast.caribbean.advice import Advice, advise, auto_action
from poker_fast.caribbean.analysis import Line, Report, SideBetReport, analyze
from poker_fast.caribbean.charts import Chart, ChartCell, chart
from poker_fast.caribbean.events import Event
from poker_fast.caribbean.hand import Hand
from poker_fast.caribbean.round_views import RoundView
from poker_fast.caribbean.rules import Rules
from poker_fast.caribbean.settlement import Outcome, Settlement, settle
from poker_fast.caribbean.strategies import Strategy
from poker_fast.caribbean.tables import FivePlusOne, Paytable, Progressive
from poker_fast.caribbean.views import Action, View

__all__ = [
    "Action",
    "Advice",
    "Chart",
    "ChartCell",
    "Event",
    "FivePlusOne",
    "Hand",
    "Line",
    "Meter",
    "Outcome",
    "Paytable",
    "Progressive",
    "Report",
    "Round",
    "RoundView",
    "Rules",
    "Settlement",
    "SideBetReport",
    "Strategy",
    "View",
    "advise",
    "analyze",
    "auto_action",
    "chart",
    "settle",
    "settle_many",
]

# Loaded on first use: only a card room needs the first two, and only the last needs NumPy.
_HOMES = {"Meter": "meter", "Round": "round", "settle_many": "batches"}

if TYPE_CHECKING:
    from poker_fast.caribbean.batches import settle_many
    from poker_fast.caribbean.meter import Meter
    from poker_fast.caribbean.round import Round
else:
    load_later(globals(), _HOMES)
