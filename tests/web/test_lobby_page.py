"""The lobby in a browser."""

import re
import sqlite3
import tomllib
from contextlib import closing, suppress

import pytest

from tests.web.pages import address, dialog, small_targets, tap, tile
from tests.web.servers import Refused

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.unsanitized


def test_a_guest_waits_for_a_chair_and_is_told_of_it_and_of_their_turn(devices, server):
    values = {"chairs": 2, "clock": None, "small_blind": 5, "big_blind": 10}
    server.host.ask("open", table="Kitchen", game="pineapple", values=values)
    ann, ben, cat = map(server.guest, ("Ann", "Ben", "Cat"))
    for guest in ben, cat:
        guest.ask("sit", table="Kitchen")
    page = devices.open(server.link_for(ann))
    kitchen = tile(page, "Kitchen")
    expect(kitchen).to_contain_text("5/10 no-limit")
    expect(kitchen).to_contain_text("2 of 2 chairs · Ben, Cat")
    tap(kitchen, "Wait for a chair")
    expect(kitchen).to_contain_text("1 waiting")

    ben.ask("sit_out", table="Kitchen")
    cat.ask("leave", table="Kitchen")
    with suppress(Refused):  # there is no hand to void if Cat's turn has ended it
        server.host.ask("void", table="Kitchen")
    expect(page.get_by_role("link", name="Your chair is free at Kitchen")).to_be_visible()
    tap(kitchen, "Take your chair")
    expect(page).to_have_url(address(server, "table", "Kitchen"))
    page.go_back()
    ben.ask("sit_in", table="Kitchen")

    view = ben.wait(lambda: ben.view("Kitchen")["deciding"] and ben.views["Kitchen"])
    if view["deciding"][0]["name"] == "Ben":
        ben.ask("act", table="Kitchen", action="raise 30", turn=view["turn"])
    notice = page.get_by_role("link", name="Your turn at Kitchen")
    expect(notice).to_be_visible()
    expect(page).to_have_title(re.compile("Your turn"))
    ben.ask("sit_out", table="Kitchen")
    ann.ask("act", table="Kitchen", action="fold", turn=ann.view("Kitchen")["turn"])
    expect(notice).to_be_hidden()

    tap(page, "Settings")
    with page.expect_download() as download:
        tap(page, "Download my hands")
    assert download.value.suggested_filename == "hands.phhs"
    (hand,) = tomllib.loads(download.value.path().read_text()).values()
    assert sorted(hand["players"]) == ["Ann", "Ben"]


def test_names_and_chat_stay_text_and_fit_a_phone(devices, server):
    markup = "<img src=x><b>" + "W" * 280
    ann, wide = server.guest("Ann"), server.guest("<i>" + "W" * 17)
    server.host.ask("open", table="<u>" + "W" * 30, game="ofc")
    wide.ask("sit", table="<u>" + "W" * 30)
    page = devices.open(server.link_for(ann))
    expect(tile(page, "<u>" + "W" * 30)).to_contain_text("<i>WWW")
    wide.ask("chat", text=markup)
    expect(page.get_by_role("button", name="Chat")).to_have_text("1")
    tap(page, "Chat")
    expect(page.get_by_role("log")).to_contain_text(markup)
    page.get_by_label("Message").fill("Hello")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Ann Hello")
    assert small_targets(page) == []
    assert page.locator("i, u, [role=log] img").count() == 0
    for part in page.locator(".page-body, .dialog-body, .chat-lines").all():
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth")


def test_a_guest_gets_more_play_money_and_keeps_their_settings(devices, server):
    ann = server.guest("Ann")
    start = ann.me["chips"]
    server.host.ask("give", name="Ann", chips=7 - start)
    page = devices.open(server.link_for(ann), "desktop")
    tap(page, "Balance: 7 chips")
    tap(page, "Get more play money")
    expect(page.get_by_role("button", name=f"Balance: {start + 7:,} chips")).to_be_visible()

    def colour(card):
        return page.locator(f'[data-card="{card}"]').evaluate("at => getComputedStyle(at).color")

    assert colour("Kd") != colour("Ah")
    page.get_by_role("button", name="Settings").focus()
    page.keyboard.press("Enter")
    dialog(page, "Settings").get_by_role("switch", name="Four-colour deck").press("Space")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Settings")).to_be_focused()
    page.reload()
    assert colour("Kd") == colour("Ah")


def test_a_practice_table_takes_options_after_a_failure_of_the_database(devices, serve, tmp_path):
    server = serve(tmp_path / "ledger.sqlite3", timeout=0.05)
    page = devices.open(server.host_link)
    tap(page, "Options for Pineapple OFC")
    page.get_by_label("Jokers").select_option(index=2)
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        tap(page, "Play")
        expect(page.locator("#notices")).to_contain_text("database")
    expect(page.locator("#notices")).to_be_empty()
    tap(page, "Play")
    expect(page).to_have_url(re.compile("#/table/"))
    (table,) = server.host.ask("lobby")["tables"]
    assert server.host.view(table["table"])["rules"]["jokers"] == 2
