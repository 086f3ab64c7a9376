"""Every call at random, with time-outs, restarts, kills and a second room, in every game."""

import io
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import histories, ofc
from poker_fast.ledger import ConflictError, Ledger
from poker_fast.room import Room
from tests.pineapple.play import SCALE
from tests.room.play import NAMES, ON_SQLITE, RULES, choose, play, stack_decks, to_act, whole_feed


def in_advance(room, name, rng, now):
    if offered := room.view("t", name)["in_advance"]:
        choice = rng.choice(offered["choices"])["action"]
        room.act_in_advance("t", name, choice, now=now, turn=offered["turn"])


def errand(room, rng, now):
    """Makes one of the calls of a player or of the house. A refusal must be a plain one."""
    name, post = rng.choice(NAMES), rng.random() < 0.5
    anybody = rng.choice([name, *[one["name"] for one in room.view("t")["players"]]])
    least = room.view("t", name)["buy_in"]["least"]
    calls = {
        lambda: room.sit("t", name, max(rng.choice([7, 60]), least), now=now, post=post): 16,
        lambda: room.sit_in("t", name, now=now, post=post): 16,
        lambda: room.ante("t", name, 2, now=now, progressive=True, five_plus_one=1): 20,
        lambda: in_advance(room, name, rng, now): 16,
        lambda: room.add_chips("t", name, 20, now=now): 8,
        lambda: room.resume("t", now=now): 16,
        lambda: room.leave("t", anybody, now=now): 4,
        lambda: room.sit_out("t", anybody, now=now): 3,
        lambda: room.add_seed("t", name, "seed", now=now): 3,
        lambda: room.wait("t", name, now=now): 1,
        lambda: room.add_bot("t", now=now, player="easy", chips=10): 2,
        lambda: room.kick("t", anybody, now=now): 1,
        lambda: room.pause("t", now=now): 1,
        lambda: room.void("t", now=now): 2,
        lambda: room.set_stakes("t", now=now, bomb_pot=1): 1,
        lambda: room.set_terms("t", now=now, clock=rng.choice([9, 10])): 1,
        lambda: room.close("t", now=now, after_hand=True): 0.5,
    }
    with suppress(pf.PokerError):
        rng.choices(list(calls), calls.values())[0]()
    assert not room._stale


def step(room, rules, rng, now):
    """Lets time pass, and makes a call. Returns the time."""
    if not room.tables():
        room.open("t", rules, now=now, clock=10, time_bank=2, pause=1, min_buy_in=1)
    now += 13 if rng.random() < 0.08 else 1
    room.tick(now)
    deciding = [one["name"] for one in room.view("t")["deciding"]]
    view = room.view("t", name := rng.choice(deciding or NAMES))
    if rng.random() < 0.4 or not (deciding and view["view"]["legal_actions"]) or view["paused"]:
        errand(room, rng, now)
    elif not room._tables["t"].members[name].kicked:
        room.act("t", name, choose(view["view"], rng), now=now, turn=view["turn"])
    return now


def check_chips(room, ledger):
    view = room.view("t")
    if not view["deciding"]:
        people = [one for one in view["players"] if one["chips"] and not one["bot"]]
        assert ledger.holds("room/main/table/t") == {one["name"]: one["chips"] for one in people}
    accounts = ledger.accounts()
    assert sum(account.balance for account in accounts) + ledger.house == 1000 * len(NAMES)
    assert min(account.available for account in accounts) >= 0


def close_by_the_clock(room, ledger, now):
    """No table is wedged: with nobody acting, its hand ends and every chip is freed."""
    if room.tables():
        room.resume("t", now=now)
        room.close("t", now=now, after_hand=True)
    while room.tables():
        room.tick(room.next_tick)
    assert room.failures() == {} and not any(account.held for account in ledger.accounts())


def check_hidden_cards(room, ledger):
    """Each card that a player was sent is one that the dealer's history shows them to have seen."""
    for name in *NAMES[:2], None:
        allowed = set()
        for event in whole_feed(room, "t", name):
            if event["type"] == "hand":
                entry, allowed = ledger.entry(event["hand"]), set()
                for one in entry.hand().history:
                    if one.kind in ("board", "show") or entry.names[one.seat or 0] == name:
                        allowed.update(one.cards if one.kind != "burn" else ())
                    if one.kind == "place":
                        allowed.update(one.action.cards)
                    elif entry.game == "caribbean":  # every hand is shown once all have decided
                        is_over, is_dealer = not entry.voided, one.dealer
                        allowed.update(one.cards if is_over else one.cards[:is_dealer])
            elif event["type"] not in ("draw", "result"):
                sent = re.findall(r"(?<![a-z])[2-9TJQKA][cdhs]\b", json.dumps(event.get("cards")))
                assert set(sent) <= set(map(str, allowed)), event


def without_times(view):
    names = {key: [one["name"] for one in view.get(key, ())] for key in ("deciding", "waiting")}
    return view | names | {"deadline": None, "next_deal": None, "number": None}


WITH_VARIANTS = {
    **RULES,
    "deuce": ofc.Rules(middle="deuce", rake=ofc.Rake(50)),
    "jokers": replace(RULES["ofc"], jokers=2),
}


@pytest.mark.parametrize(
    ("game", "new_place"),
    [
        *[(game, "sqlite") for game in WITH_VARIANTS],
        pytest.param("pineapple", "postgres", marks=pytest.mark.unsanitized),
    ],
    indirect=["new_place"],
)
def test_chips_are_conserved_and_a_restart_changes_nothing(room, ledger, game, monkeypatch):
    monkeypatch.setattr("poker_fast.room._bots.choose", lambda *seen: seen[-1].default_action())
    rng, now = random.Random(1), 0
    for _ in range(450 * SCALE):
        now = step(room, WITH_VARIANTS[game], rng, now)
        for table in room._tables.values():  # whatever is stored can be read
            type(table.seating).from_dict(table.seating.to_dict(), table.seating.last_hand)
        if rng.random() < 0.1:
            check_chips(room, ledger)
            name, old = rng.choice(NAMES), room
            before, room = room.view("t", name), Room(ledger, now=now)
            assert room.failures() == {}
            assert without_times(room.view("t", name)) == without_times(before)
            with pytest.raises(ConflictError):
                old.tick(now + 100)
    close_by_the_clock(room, ledger, now)
    check_chips(room, ledger)
    check_hidden_cards(room, ledger)

    feed = whole_feed(room, "t")
    assert [event["number"] for event in feed] == list(range(1, len(feed) + 1))
    seen = Counter(event["type"] for event in feed)
    assert min(seen[kind] for kind in ("result", "left", "added")) > 2 and seen["timeout"], seen
    results = [event for event in feed if event["type"] == "result"]
    assert all(sum(event["payoffs"]) + event["rake"] == 0 for event in results)
    house, nets = ledger.house_accounts(), Counter()
    for event in results:
        nets.update(event["net"])
    assert house["rake"] == sum(event["rake"] for event in results)
    assert house["caribbean"] + house["jackpots"] == nets["Dealer"]
    assert house["bots"] == sum(won for name, won in nets.items() if name.startswith("Bot"))
    for account in ledger.accounts():
        assert account.balance == 1000 + nets[account.name]
        exported = list(histories.replay(io.StringIO("".join(room.histories(account.name)))))
        assert [hand.status for hand in exported] == ["match"] * account.hands


def play_until_killed(path, seed):
    rng, rules = random.Random(seed), list(RULES.values())
    room, now = Room(Ledger(path), now=0), 0
    while True:
        now = step(room, rng.choice(rules), rng, now)
        print(room.view("t")["number"], flush=True)


@ON_SQLITE
@pytest.mark.unsanitized
def test_a_kill_loses_nothing_that_was_shown(ledger):
    for seed in range(3 * SCALE):
        code = f"import {__name__} as t; t.play_until_killed({str(ledger.path)!r}, {seed})"
        root = Path(__file__).parents[2]
        with subprocess.Popen([sys.executable, "-c", code], stdout=-1, cwd=root) as child:
            shown = [child.stdout.readline() for _ in range(40)]
            time.sleep(seed % 7 / 1000)
            child.kill()
            shown += child.stdout.readlines()
        room = Room(ledger, now=0)
        assert len(whole_feed(room, "t")) >= max(map(int, shown))
        check_chips(room, ledger)
    close_by_the_clock(room, ledger, 0)


CARD = re.compile(r"[2-9TJQKA][cdhs]")


def one_hand(folder, monkeypatch, game, deck, actions=None):
    """The actions of a hand on this deck, and all that Ann and a spectator were sent in it."""
    rng, played = random.Random(deck[0] if actions is None else 0), []
    stack_decks(monkeypatch, deck)
    monkeypatch.setattr("time.time", lambda: 1.6e9)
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
                    play(room, "t", "Ann", probe, now=0)
                sent["Ann"].append(str(refused.value))
            view = room.view("t", name)["view"]
            played.append(actions[len(played)] if actions else choose(view, rng))
            play(room, "t", name, played[-1], now=0)
        for viewer, got in sent.items():
            got += room.view("t", viewer), room.feed("t", viewer)
        sent["Ann"].append(list(room.histories("Ann")))
        return played, sent, room.hand("t"), room.view("t")["names"]


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("seed", range(4))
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
    play(room, "t", "Ann", "bet", now=0)
    play(room, "t", "Bo", "fold", now=0)
    deals = [set(map(str, event.cards)) for event in room.hand("t").history if event.kind == "deal"]
    upcard = {str(room.hand("t").view(None).upcard)}
    for name, own in ("Bo", deals[1]), ("Dealer", set()), (None, set()):
        sent = json.dumps([room.view("t", name), room.feed("t", name)])
        assert set(re.findall(rf"\b{CARD.pattern}\b", sent)) == own | upcard
