"""Tournaments in browsers."""

import re
import time
from contextlib import suppress

import pytest

from poker_fast.hands import cards_seen
from poker_fast.ledger import Ledger
from tests.web.browser import cut_off, reconnect
from tests.web.pages import address, dialog, fill, tap, tile
from tests.web.tables import button, cards_in, dock, own_cards

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = pytest.mark.unsanitized

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


def play_turn(page):
    """Checks, calls or discards, if the page offers to."""
    with suppress(playwright.TimeoutError):  # the buttons of a turn that is over have gone
        if button(page, "Discard").count():
            own_cards(page).locator("[data-card]").first.click(timeout=1000)
        move = button(page, "Check|Call|Discard").and_(page.locator(":not([aria-pressed])"))
        if move.count():
            move.click(timeout=1000)


def cards_sent(page):
    """Yields each hand's number with cards that a page was sent, in any field of any frame."""
    playing = {}
    for frame in page.frames_received:
        body = frame.get("result", frame)
        if "view" not in body:
            continue
        for event in body["events"]:
            if event["type"] == "hand":
                playing[body["table"]] = event["hand"]
            yield playing.get(body["table"]), CARD.findall(str(event))
        yield body["view"]["hand"], CARD.findall(str(body["view"]))


def test_four_browsers_finish_a_tournament_through_a_dropped_link_and_a_killed_server(
    devices, server_process
):
    server = server_process
    host = devices.open(server.host_link, "desktop")
    pages = {
        name: devices.open(server.link_for(server.guest(name))) for name in ("Ann", "Ben", "Cat")
    }
    pages[server.host.me["name"]] = host
    start = server.host.me["chips"]
    tap(host, "Manage the room")
    tap(host, "Tournaments")
    tap(host, "Schedule")
    form = dialog(host, "New tournament")
    form.get_by_label("Chairs").select_option(label="3")
    form.get_by_label("A level lasts").select_option(label="Some hands")
    form.get_by_text("Entries, levels and breaks").click()
    fill(form, {"Name": "Friday", "Buy-in": 100, "Prizes": "75, 25", "Hands in a level": 1})
    fill(form, {"Times the blinds at each level": "1 1000", "Seconds to act": ""})
    tap(form, "Schedule it")
    expect(host).to_have_url(address(server, "tournament", "Friday"))
    for page in pages.values():
        tap(page, "Register")
    expect(host.get_by_role("region", name="Players").get_by_role("row")).to_have_count(5)

    # Ann's phone is locked when it starts, and takes her to her table when it wakes.
    cut_off(pages["Ann"])
    tap(host, "Manage")
    tap(host, "Start now")
    expect(host).to_have_url(re.compile("#/table/Friday"))
    reconnect(pages["Ann"])
    for page in pages.values():
        expect(own_cards(page).locator("[data-card]")).to_have_count(3)
    dealt = {name: cards_in(own_cards(page)) for name, page in pages.items()}
    assert len({page.url for page in pages.values()}) == 2

    server.kill()
    for page in pages.values():
        expect(page.get_by_text("Connection lost")).to_be_visible()
    server.start()
    for name, page in pages.items():
        reconnect(page)
        expect(page.get_by_text("Connection lost")).to_be_hidden()
        assert cards_in(own_cards(page)) == dealt[name]

    give_up = time.monotonic() + 120
    while not (standings := standings_of(server))["over"]:
        assert time.monotonic() < give_up, standings
        for page in pages.values():
            play_turn(page)

    places = {one["name"]: one["place"] for one in standings["finishes"]}
    assert places.keys() == pages.keys()
    for name, page in pages.items():
        expect(dock(page)).to_contain_text(f"You finish {places[name]}")
    watched = [
        {one["table"] for one in page.frames_sent if one["type"] == "watch"}
        for page in pages.values()
    ]
    assert any(len(tables) == 2 for tables in watched)
    winner = min(places, key=places.get)
    tap(host, "See the tournament")
    expect(host.get_by_text(f"{winner} wins", exact=True)).to_be_visible()
    balances = {one["name"]: one["balance"] for one in server.host.ask("members")["members"]}
    assert balances[winner] == start - 100 + 300
    assert sum(balances.values()) == 4 * start

    server.kill()
    with Ledger(next(server.data.glob("*.sqlite3"))) as ledger:
        ledger.audit()
        for name, page in pages.items():
            sent = [(hand, cards) for hand, cards in cards_sent(page) if cards]
            assert set(dealt[name]) <= {card for _, cards in sent for card in cards}
            for number in {hand for hand, _ in sent}:
                entry = ledger.entry(number)
                seat = entry.names.index(name) if name in entry.names else None
                seen = set(map(str, cards_seen(entry.hand().view(seat))))
                assert {card for hand, cards in sent if hand == number for card in cards} <= seen


def standings_of(server):
    return server.host.ask("follow", tournament="Friday")["standings"]


def play_until(condition, guests, *kinds):
    """Has the guests play by the protocol, each taking the first of these kinds that is offered."""
    give_up = time.monotonic() + 20
    while not (found := condition()):
        assert time.monotonic() < give_up
        for guest in guests:
            view = guest.view("Friday#1")
            offers = {
                one["kind"]: one["action"] for one in (view["view"] or {}).get("legal_actions", ())
            }
            if action := next((offers[kind] for kind in kinds if kind in offers), None):
                guest.ask("act", table="Friday#1", action=action, turn=view["turn"])
    return found


def test_players_register_re_enter_enter_late_and_add_on(devices, server):
    values = {"late_minutes": 5, "re_entries": 1, "add_on": 50, "add_on_chips": 300}
    values |= {"prizes": [2, 1], "break_every": 30, "clock": None}
    server.host.ask("schedule", tournament="Friday", game="pineapple", values=values)
    guests = {name: server.guest(name) for name in ("Ben", "Cat")}
    for guest in guests.values():
        guest.ask("register", tournament="Friday")
    page = devices.open(server.link_for(server.guest("Ann")))
    tap(tile(page, "Friday"), "Register")
    tap(tile(page, "Friday"), "Unregister")
    expect(tile(page, "Friday")).to_contain_text("Registering")
    server.host.ask("start", tournament="Friday")
    kinds = "all-in", "call", "discard", "show", "run"
    (loser,) = play_until(lambda: standings_of(server)["out"], guests.values(), *kinds)

    tap(tile(page, "Friday"), "Enter late")
    expect(page).to_have_url(address(server, "table", "Friday#1"))
    page.goto(address(server, "tournament", "Friday"))
    expect(page.get_by_text("Level 1: 1/2")).to_be_visible()
    expect(page.get_by_text("Next: 2/4 in")).to_be_visible()
    expect(page.get_by_role("region", name="Terms")).to_contain_text("5 min every 30 min")
    tap(page, "Add 300 chips for 50")
    expect(page.get_by_role("definition").first).to_have_text("350")  # three buy-ins and an add-on

    page.goto(server.link_for(guests[loser]))
    tap(page, f"Switch to {loser}")
    tap(tile(page, "Friday"), "Re-enter")
    expect(page).to_have_url(address(server, "table", "Friday#1"))
    assert standings_of(server)["pool"] == 450


def test_players_make_a_deal(devices, server):
    values = {"prizes": [3, 1], "clock": None, "pause": 600, "buy_in": 1000}
    server.host.ask("schedule", tournament="Friday", game="pineapple", values=values)
    ann, ben = guests = [server.guest(name) for name in ("Ann", "Ben")]
    for guest in guests:
        guest.ask("register", tournament="Friday")
    server.host.ask("start", tournament="Friday")
    page = devices.open(server.link_for(ann))
    tap(tile(page, "Friday"), "Details")
    tap(page, "Propose a deal")
    tap(page, "Propose")
    expect(page.get_by_text("The amounts come when the hands in play are over.")).to_be_visible()
    page.goto(address(server, "table", "Friday#1"))
    play_until(lambda: standings_of(server)["offer"]["amounts"], guests, "fold")
    tap(dock(page), "See the deal")

    # Stacks of 201 and 199 get the second prize of 500 and their share of the other 1,000.
    deal = page.get_by_role("region", name="Deal")
    expect(deal).to_contain_text(re.compile("1,00[23]"))
    tap(deal, "Accept")
    expect(deal).to_contain_text("Accepted")
    number = standings_of(server)["offer"]["number"]
    ben.ask("answer_deal", tournament="Friday", offer=number, accept=True)
    expect(page.get_by_role("region", name="Results")).to_contain_text(re.compile("99[78]"))
    expect(deal).to_be_hidden()
