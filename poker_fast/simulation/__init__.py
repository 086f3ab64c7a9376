"""Many hands of any game, with the same answer however the work is spread."""

from poker_fast.simulation._entry import simulate
from poker_fast.simulation._players import call_down
from poker_fast.simulation._results import Bankroll, Interrupted, Point, Result

__all__ = ["Bankroll", "Interrupted", "Point", "Result", "call_down", "simulate"]
