"""A player's results, all-in luck and costliest mistakes, from hand histories or a ledger."""

from poker_fast.review._entry import report
from poker_fast.review._results import Mistake, Report
from poker_fast.review.text import describe

__all__ = ["Mistake", "Report", "describe", "report"]
