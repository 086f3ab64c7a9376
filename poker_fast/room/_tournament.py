"""Keeps the pickles of release 0.1 loading, since they name their classes by this module.

Nothing else imports it. The classes themselves are in ``tournaments/``.
"""

from poker_fast.room.tournaments.prizes import Finish
from poker_fast.room.tournaments.tournament import Tournament

__all__ = ["Finish", "Tournament"]
