"""Random comings and goings, time-outs and restarts, in every game."""

import io
import json
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import pytest

import poker_fast as pf
from poker_fast import histories, ofc
from poker_fast.ledger import Ledger
from poker_fast.room import Room
from tests.pineapple.play import SCALE
from tests.room.play import NAMES, RULES, act, choose, to_act


def errand(room, rng, now):
    name = rng.choice(NAMES)
    call = rng.choice(
        [
            *[lambda: room.sit("t", name, rng.choice([7, 60]), now=now, post=rng.random() < 0.5)]
            * 4,
            *[lambda: room.sit_in("t", name, now=now, post=rng.random() < 0.5)] * 4,
            *[lambda: room.ante("t", name, 2, now=now, progressive=True, five_plus_one=1)] * 5,
            *[lambda: room.add_chips("t", name, 20, now=now)] * 2,
            lambda: room.leave("t", name, now=now),
            lambda: room.sit_out("t", name, now=now),
            lambda: room.add_seed("t", name, "seed", now=now),
        ]
    )
    with suppress(pf.PokerError):
        call()
    assert not room._stale


def whole_feed(room):
    events = []
    while page := room.feed("t", after=len(events)):
        events += page
    return events


def without_deadline(view):
    return {**view, "deadline": None}


WITH_VARIANTS = {
    **RULES,
    "deuce": ofc.Rules(middle="deuce", rake=ofc.Rake(50)),
    "jokers": replace(RULES["ofc"], jokers=2),
}


@pytest.mark.parametrize("game", WITH_VARIANTS)
def test_chips_are_conserved_and_a_restart_changes_nothing(room, ledger, game):
    rng, now = random.Random(1), 0
    room.open("t", WITH_VARIANTS[game], now=now, clock=10, pause=1)
    for _ in range(700 * SCALE):
        now += 11 if rng.random() < 0.2 and to_act(room, "t") else 1
        room.tick(now)
        if rng.random() < 0.3 or not act(room, "t", rng, now):
            errand(room, rng, now)
        view = room.view("t")
        if to_act(room, "t") is None:
            stacks = {one["name"]: one["chips"] for one in view["players"] if one["chips"]}
            assert ledger.holds("room/main/table/t") == stacks
        if rng.random() < 0.1:
            name = rng.choice(NAMES)
            before, room = room.view("t", name), Room(ledger, now=now)
            assert without_deadline(room.view("t", name)) == without_deadline(before)

    accounts, feed = ledger.accounts(), whole_feed(room)
    assert sum(account.balance for account in accounts) + ledger.house == 1000 * len(NAMES)
    assert min(account.available for account in accounts) >= 0
    seen = Counter(event["type"] for event in feed)
    assert min(seen[kind] for kind in ("result", "timeout", "left", "added")) > 2, seen
    results = [event for event in feed if event["type"] == "result"]
    assert all(sum(event["payoffs"]) + event["rake"] == 0 for event in results)
    if game != "caribbean":
        assert ledger.house == sum(event["rake"] for event in results)
    for account in accounts:
        exported = list(histories.replay(io.StringIO("".join(room.histories(account.name)))))
        assert [hand.status for hand in exported] == ["match"] * account.hands
        rakes = {event["rake"] for event in results}
        assert {hand.rake for hand in exported} <= rakes
    assert game == "caribbean" or ledger.house > 0


CARD = re.compile(r"[2-9TJQKA][cdhs]")


def one_hand(folder, monkeypatch, game, deck, actions=None):
    """The actions of a hand on this deck, and all that Ann and a spectator were sent in it."""
    rng, played = random.Random(deck[0] if actions is None else 0), []
    monkeypatch.setattr("poker_fast.fair._order", lambda *_: deck)
    monkeypatch.setattr("poker_fast.ledger._book.now", lambda: datetime(2020, 1, 1))
    sent = {"Ann": [], None: []}
    with Ledger(folder) as ledger, ledger.transaction():
        room = Room(ledger, now=0)
        room.open("t", RULES[game], now=0)
        for name in NAMES[:3]:
            ledger.buy_in(name, 100)
            room.sit("t", name, 100, now=0)
            if game == "caribbean":
                room.ante("t", name, 5, now=0)
        room.tick(0)
        while name := to_act(room, "t"):
            for viewer, got in sent.items():
                got.append(room.view("t", viewer))
            for probe in ("discard As", "As / Ks /", "AsKsQsJsTs / /", "raise 0") * (name != "Ann"):
                with pytest.raises(pf.PokerError) as refused:
                    room.act("t", "Ann", probe, now=0)
                sent["Ann"].append(str(refused.value))
            view = room.view("t", name)["view"]
            played.append(actions[len(played)] if actions else choose(view, rng))
            room.act("t", name, played[-1], now=0)
        for viewer, got in sent.items():
            got += room.view("t", viewer), room.feed("t", viewer)
        sent["Ann"].append(list(room.histories("Ann")))
        return played, sent, room.hand("t"), room.view("t")["names"]


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("seed", range(6))
def test_hidden_cards_change_nothing_that_is_sent(tmp_path, monkeypatch, reseed, game, seed):
    deck = pf.Deck(seed).deal(52)
    actions, sent, hand, names = one_hand(tmp_path / "real", monkeypatch, game, deck)
    known = set()
    for event in hand.history:
        if event.kind in ("board", "show") or (event.kind == "deal" and names[event.seat] == "Ann"):
            known.update(event.cards)
        elif event.kind == "place":
            known.update(event.action.cards)
        elif event.kind == "deal" and game == "caribbean":  # all is shown at the end
            known.update(event.cards)
    hidden = [str(card) for card in deck if card not in known]
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))

    def swapped(text):
        return CARD.sub(lambda card: swap.get(card[0], card[0]), text)

    reseed()
    other_deck = pf.parse_cards(swapped(pf.format_cards(deck)))
    other = one_hand(tmp_path / "other", monkeypatch, game, other_deck, list(map(swapped, actions)))
    assert json.dumps(list(other[1].values())) == json.dumps(list(sent.values()))
    assert sent["Ann"] != sent[None]


def test_a_seat_of_stud_is_sent_no_other_hand_before_all_have_decided(room):
    room.open("t", RULES["caribbean"], now=0)
    for name in NAMES[:3]:
        room.sit("t", name, 100, now=0)
        room.ante("t", name, 5, now=0)
    room.tick(0)
    room.act("t", "Ann", "bet", now=0)
    room.act("t", "Bo", "fold", now=0)
    deals = [set(map(str, event.cards)) for event in room.hand("t").history if event.kind == "deal"]
    upcard = {str(room.hand("t").view(None).upcard)}
    for name, own in ("Bo", deals[1]), ("Dealer", set()), (None, set()):
        sent = json.dumps([room.view("t", name), room.feed("t", name)])
        assert set(re.findall(rf"\b{CARD.pattern}\b", sent)) == own | upcard
