"""Chat, at a table or in the lobby."""

from __future__ import annotations

import re

from poker_fast.errors import LimitError, PokerError
from poker_fast.web import _limits as limits
from poker_fast.web._clients import Client
from poker_fast.web._club import Club
from poker_fast.web._requests import request
from poker_fast.web._wire import Json, encode

# Control characters, and the marks that would turn the direction of the text around them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def recent_lines(club: Club, table: str | None) -> list[Json]:
    """Returns the last lines of a table's chat, or the lobby's."""
    return list(club.rows.read("chat", table or "") or [])


@request()
def chat(club: Club, client: Client, text: str, table: str | None = None) -> None:
    listeners = club.in_lobby if table is None else club.table(table).watchers
    if not (text := " ".join(_UNSAFE.sub(" ", text).split())):
        raise PokerError("a line of chat cannot be empty")
    if len(text) > limits.CHAT_CHARACTERS:
        raise LimitError(
            f"a line is at most {limits.CHAT_CHARACTERS} characters, not {len(text):,}"
        )
    if not club.chat_rates.setdefault(client.name, limits.Bucket(1, limits.CHAT_BURST)).take():
        raise LimitError("that is too much chat at once: wait a moment")
    lines = recent_lines(club, table)
    number = lines[-1]["number"] + 1 if lines else 1
    line = {"number": number, "time": club.now, "name": client.name, "text": text}
    with club.room.batch():
        club.rows.write("chat", {table or "": [*lines, line][-limits.CHAT_LINES :]})
    frame = encode({"type": "chat", "table": table, "line": line})
    for listener in listeners:
        club.send(listener, frame)
