"""Where the pickles of release 0.1 look for these classes."""

from poker_fast.room.tournaments.prizes import Finish
from poker_fast.room.tournaments.tournament import Tournament

__all__ = ["Finish", "Tournament"]
