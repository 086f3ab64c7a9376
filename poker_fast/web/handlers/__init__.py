"""A function for each request in docs/reference/protocol.md. All run on the room's thread."""

from poker_fast.web.handlers import chat, entry, guests, hosting, lobby, past, seats, tournaments

__all__ = ["chat", "entry", "guests", "hosting", "lobby", "past", "seats", "tournaments"]
