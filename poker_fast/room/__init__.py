"""A card room for any of the games: tables, clocks, feeds and tournaments, kept in a ledger."""

from poker_fast.room._exports import money
from poker_fast.room._room import Room
from poker_fast.room.tournaments.prizes import Finish
from poker_fast.room.tournaments.tournament import Tournament

__all__ = ["Finish", "Room", "Tournament", "money"]
