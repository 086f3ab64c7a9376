"""Simulations of any game, which give the same answer however the work is spread.

``make_job``, ``run_job`` and ``blamed`` are for the command line, which picks the executor itself.
"""

from poker_fast.simulation._entry import make_job as make_job
from poker_fast.simulation._entry import run_job as run_job
from poker_fast.simulation._entry import simulate
from poker_fast.simulation._players import blamed as blamed
from poker_fast.simulation._players import call_down
from poker_fast.simulation._results import Bankroll, Interrupted, Point, Result, WinRate

__all__ = ["Bankroll", "Interrupted", "Point", "Result", "WinRate", "call_down", "simulate"]
