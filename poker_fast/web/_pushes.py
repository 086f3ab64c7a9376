"""Builds the push that carries a table's new events and view to each socket that watches it.

What the watchers have in common is encoded as JSON once, and each one's own keys are spliced in.
"""

from __future__ import annotations

from collections.abc import Collection

from poker_fast.web._club import Club, ServedTable
from poker_fast.web._extras import extras
from poker_fast.web._wire import Json, encode, with_field

MOST_EVENTS = 10_000


class _Shared:
    """An object of which each reader has a few keys of their own."""

    def __init__(self, data: Json) -> None:
        self._data, self._texts = data, dict[frozenset[str], str]()

    def with_own(self, own: Json, left_out: Collection[str] = ()) -> str:
        """Returns its JSON, with these keys in the place of its own."""
        if (keys := frozenset((*own, *left_out))) not in self._texts:
            self._texts[keys] = encode({k: v for k, v in self._data.items() if k not in keys})
        if (common := self._texts[keys]) == "{}":
            return encode(own)
        return f"{common[:-1]},{encode(own)[1:]}" if own else common


def push(
    club: Club, table: ServedTable, events: list[Json], view: Json, parts: dict[str, Json]
) -> None:
    """Sends the watchers a spectator's events and view, with their own ``parts`` laid over them."""
    head = {"type": "table", "table": table.name, "reset": False, "time": club.now}
    public_start = encode(head | {"events": events})
    owners = {event["name"] for event in events if event["type"] in ("play", "turn")}
    shared, shared_hand = _Shared(view), _Shared(view["view"] or {})
    for client in table.watchers:
        name, start = client.name, public_start
        if name in club.outdated_members:  # what they may buy in for depends on it
            club.refresh_me(name)
        if name in owners:
            own_events = club.room.feed(table.name, name, after=table.number, limit=MOST_EVENTS)
            start = encode(head | {"events": own_events})
        own = dict(parts.get(name, {}))
        own_hand = own.pop("view", {})
        seen = view | own | {"view": view["view"] and view["view"] | own_hand}
        text = shared.with_own(own | {"extras": extras(club, table, seen, client)}, ["view"])
        hand = shared_hand.with_own(own_hand) if view["view"] else "null"
        club.send(client, with_field(start, "view", with_field(text, "view", hand)))
