"""Plays hands over the protocol, from nothing but what each client is sent."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.web.servers import Refused


def refusal(client, type, /, **fields):
    """Returns the refusal of a request, as ``code: message``."""
    with pytest.raises(Refused) as caught:
        client.ask(type, **fields)
    return str(caught.value)


def close_code(client):
    with pytest.raises(ConnectionClosed) as caught:
        client.wait(lambda: False)
    return caught.value.rcvd.code


def seat(server, game, names=("Ann", "Bo"), table="T", players=None, **values):
    """Opens a table that deals one hand to these guests and then waits, and returns them."""
    players = players or list(map(server.guest, names))
    server.host.ask("open", table=table, game=game, values={"pause": 600, **values})
    server.host.ask("pause", table=table)
    for one in players:
        one.ask("sit", table=table)
        one.ask("watch", table=table)
        if game == "caribbean":
            one.ask("ante", table=table, ante=2)
    server.host.ask("resume", table=table)
    for one in players:
        one.wait(lambda one=one: one.views[table]["view"])
    return players


def passive(seen, rng=None):
    """Checks, calls or bets, and fills an OFC board from the bottom. ``rng`` makes it wilder."""
    offers = [one for one in seen["legal_actions"] if rng or one["kind"] != "fold"]
    offer = rng.choice(offers) if rng else offers[0]
    if offer["kind"] == "place":
        cards, rows = seen["cards"][: offer["count"]], []
        for room in reversed(offer["room"].values()):
            rows.insert(0, "".join(cards[:room]) or "-")
            cards = cards[room:]
        return " / ".join(rows)
    return offer["action"] or f"raise {offer['least']}"


def to_act(players, table="T"):
    """Returns a player who is to act, if any is."""
    return next((one for one in players if one.view(table)["view"]["legal_actions"]), None)


def step(player, table="T", action=None, rng=None):
    view = player.views[table]
    player.ask("act", table=table, action=action or passive(view["view"], rng), turn=view["turn"])


def play_out(players, table="T", rng=None):
    while player := to_act(players, table):
        step(player, table, rng=rng)
