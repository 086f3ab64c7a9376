"""Caribbean Stud: played, settled and solved."""

from poker_fast.caribbean.advice import Advice, advise, auto_action
from poker_fast.caribbean.hand import Event, Hand
from poker_fast.caribbean.rules import Rules
from poker_fast.caribbean.settlement import Outcome, Settlement, settle
from poker_fast.caribbean.tables import FivePlusOne, Paytable, Progressive
from poker_fast.caribbean.views import Action, View

__all__ = [
    "Action",
    "Advice",
    "Event",
    "FivePlusOne",
    "Hand",
    "Outcome",
    "Paytable",
    "Progressive",
    "Rules",
    "Settlement",
    "View",
    "advise",
    "auto_action",
    "settle",
]
