"""A player's results, statistics, luck and mistakes, from hand histories or a ledger."""

from poker_fast.review._entry import report
from poker_fast.review._results import Leak, Mistake, OfcStats, Report, Stats
from poker_fast.review.text import describe

__all__ = ["Leak", "Mistake", "OfcStats", "Report", "Stats", "describe", "report"]
