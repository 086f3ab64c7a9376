"""The names under which the ledger stores a player's table of each game."""

from __future__ import annotations

import hashlib

from poker_fast.ledger import Ledger
from poker_fast.seating import MAX_NAME

TABLE = "play"


def own_row(game: str, player: str) -> str:
    """Returns the name of the row that holds the settings, which the room does not store."""
    row = f"{game}/{player}"
    return row if len(row) <= MAX_NAME else room_name(game, player)


def room_name(game: str, player: str) -> str:
    """Returns the name of the player's room. It is a hash, as a room's name has no slash."""
    return f"{game} {hashlib.sha256(player.encode()).hexdigest()[:32]}"


def room_row(game: str, player: str) -> str:
    return f"room/{room_name(game, player)}/table/{TABLE}"


def hand_is_waiting(ledger: Ledger, game: str, player: str) -> bool:
    """Returns whether a hand is unfinished. A table of version 1 has it in ``own_row``."""
    return any(ledger.table(row(game, player)).in_play for row in (room_row, own_row))
