"""Notices for members who may not be watching a table, such as that it is their turn there.

The publisher passes each table's new events to ``follow``.
"""

from __future__ import annotations

from poker_fast.web import _limits as limits
from poker_fast.web._club import Club, ServedTable
from poker_fast.web._wire import Json, encode

_MOVES_CHIPS = frozenset(("sat", "left", "added", "moved", "out", "finished"))


def follow(club: Club, table: ServedTable, events: list[Json], view: Json) -> None:
    """Sends the notices that a spectator's events and view call for, and marks what is outdated."""
    for event in events:
        _take_note(club, table, event)
    table.commitment = view["commitment"]
    _set_waiting(club, table, {one["name"]: one["deadline"] for one in view.get("waiting", ())})
    if not table.owner:  # nobody waits at a practice table
        _set_deciding(club, table, {one["name"]: one["deadline"] for one in view["deciding"]})


def _set_deciding(club: Club, table: ServedTable, deciding: dict[str, float | None]) -> None:
    before, table.deciding = table.deciding, deciding
    for name in {name for name, _ in before.items() ^ deciding.items()}:
        for client in club.clients_of(name):
            if client not in table.watchers:
                club.outdated_members.add(name)
                if name in deciding:
                    text = f"It is your turn at {table.name}."
                    notice = {"type": "notice", "kind": "turn", "text": text, "table": table.name}
                    club.send(client, encode(notice))


def _set_waiting(club: Club, table: ServedTable, waiting: dict[str, float | None]) -> None:
    before, table.waiting = table.waiting, waiting
    club.outdated_members |= {name for name, _ in before.items() ^ waiting.items()}
    for name, until in waiting.items():
        if until and not before.get(name):
            club.notify(name, "seat", f"A chair is kept for you at {table.name}.", table=table.name)


def _take_note(club: Club, table: ServedTable, event: Json) -> None:
    kind, name = event["type"], event.get("name", "")
    if kind == "stacks":
        table.unattended_hands += 1
        for one in table.people & club.online.keys():
            if club.online[one][0].me["chips"] < limits.BROKE_BELOW:  # they may be due a refill
                club.outdated_members.add(one)
    elif kind == "kicked":
        club.notify(name, kind, f"The host has removed you from {table.name}.", table=table.name)
    elif kind in _MOVES_CHIPS:
        club.outdated_members.add(name)
        for client in club.clients_of(name):
            if client in table.watchers:
                table.watchers[client] = True
        if kind == "sat" and (tournament := table.summary["tournament"]):
            text = f"You are seated at {table.name}."
            club.notify(name, "moved", text, table=table.name, tournament=tournament)
