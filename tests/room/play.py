"""Clients that know only what a room sends them."""

import pytest

from poker_fast import Deck, caribbean, ofc, pineapple

ON_SQLITE = pytest.mark.parametrize("new_place", ["sqlite"], indirect=True)
CARD = r"\b[2-9TJQKA][cdhs]\b"
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
RULES = {
    "caribbean": caribbean.Rules(
        progressive=caribbean.Progressive(pair="1%"), five_plus_one=caribbean.FivePlusOne()
    ),
    "pineapple": pineapple.Rules(
        rake=pineapple.Rake(percent=10, cap=5), showdown="in_order", max_runs=2
    ),
    "ofc": ofc.Rules(progressive=True, early_fantasyland=True, rake=ofc.Rake(50, cap=5)),
}


def choose(view, rng):
    """The text of a random legal action, from a view in JSON."""
    offer = rng.choice(view["legal_actions"])
    if offer["kind"] == "raise":
        return f"raise {rng.choice([offer['least'], offer['least'], offer['most']])}"
    if offer["kind"] != "place":
        return offer["action"]
    rows = {row: [] for row in offer["room"]}
    places = [row for row, room in offer["room"].items() for _ in range(room)]
    for row, card in zip(rng.sample(places, offer["count"]), view["cards"], strict=False):
        rows[row].append(card)
    return " / ".join(map("".join, rows.values()))


def to_act(room, table):
    view = room.view(table)
    player = view["view"] and view["view"]["player"]
    return None if player is None else view["names"][player]


def act(room, table, rng, now):
    """Plays for whoever is to act, if anybody is."""
    if name := to_act(room, table):
        view = room.view(table, name)
        room.act(table, name, choose(view["view"], rng), now=now, turn=view["turn"])
    return name


def play(room, table, name, action, *, now):
    room.act(table, name, action, now=now, turn=room.view(table, name)["turn"] or "none")


def seat(room, rules, names=("Ann", "Bo"), table="t", chips=100, **options):
    room.open(table, rules, now=0, **{"min_buy_in": 1, **options})
    for name in names:
        room.sit(table, name, chips, now=0)


def stack_decks(monkeypatch, cards):
    """Has every hand dealt from these cards, whatever its shuffle."""
    monkeypatch.setattr("poker_fast.fair.Shuffle.deck", lambda *_, **__: Deck.stacked(cards))


def player(room, table, name):
    return next(one for one in room.view(table)["players"] if one["name"] == name)


def whole_feed(room, table, name=None):
    events = []
    while page := room.feed(table, name, after=len(events)):
        events += page
    return events


def kinds(room, table, name=None):
    return [event["type"] for event in room.feed(table, name)]
