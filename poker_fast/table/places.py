"""Where the ledger keeps a player's table of each game."""

from __future__ import annotations

import hashlib

from poker_fast.ledger import Ledger
from poker_fast.seating import MAX_NAME

TABLE = "play"


def own_row(game: str, player: str) -> str:
    """The application's own: the settings, and what else is no business of a room."""
    row = f"{game}/{player}"
    return row if len(row) <= MAX_NAME else room_name(game, player)


def room_name(game: str, player: str) -> str:
    """Each has a room of one table. A player's name may hold a slash, which a room's cannot."""
    return f"{game} {hashlib.sha256(player.encode()).hexdigest()[:32]}"


def room_row(game: str, player: str) -> str:
    return f"room/{room_name(game, player)}/table/{TABLE}"


def hand_is_waiting(ledger: Ledger, game: str, player: str) -> bool:
    """A table of version 1 has its hand in its own row, until it is opened."""
    return any(ledger.table(row(game, player)).in_play for row in (room_row, own_row))
