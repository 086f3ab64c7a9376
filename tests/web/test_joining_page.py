"""Getting into the room in a browser, and staying in."""

import re

import pytest

from tests.web.browser import cut_off, reconnect
from tests.web.pages import address, dialog, tap
from tests.web.tables import cards_in, own_cards

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.unsanitized


def test_the_hosts_link_opens_three_games_that_start_at_one_tap(devices, server):
    page = devices.open(server.host_link)
    games = page.get_by_role("button", name=re.compile("against bots"))
    expect(games).to_have_count(3)
    for game in games.all():
        expect(game).to_be_in_viewport(ratio=1)
    assert page.url == f"{server.url}#/"
    for title in "Crazy Pineapple", "Pineapple OFC", "Caribbean Stud":
        tap(page, f"Play {title} against bots")
        expect(page).to_have_url(re.compile("#/table/"))
        expect(page.get_by_role("region", name="Actions")).to_be_visible()
        page.go_back()
    tables = server.host.ask("lobby")["tables"]
    assert sorted(one["game"] for one in tables) == ["caribbean", "ofc", "pineapple"]
    assert all(sum(not player["bot"] for player in one["players"]) == 1 for one in tables)


def test_a_guest_is_seated_by_a_name_and_returns_to_the_same_hand(devices, server):
    server.host.ask("open", table="Kitchen & co", game="pineapple", values={"clock": None})
    server.host.ask("sit", table="Kitchen & co")
    page = devices.open(server.invite(table="Kitchen & co"))
    name = page.get_by_label("Your name")
    expect(name).to_be_focused()
    assert page.url == f"{server.url}#/"

    page.reload()  # the invitation has left the address, and must not be lost
    name.fill(server.host.me["name"])
    name.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("taken")
    name.fill("Ann")
    tap(page, "Take a seat")
    expect(page).to_have_url(address(server, "table", "Kitchen & co"))
    expect(own_cards(page).locator("[data-card]")).to_have_count(3)
    cards = cards_in(own_cards(page))

    page.reload()
    expect(own_cards(page).locator("[data-card]")).to_have_count(3)
    assert cards_in(own_cards(page)) == cards

    cut_off(page)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    server.host.ask("pause", table="Kitchen & co")
    reconnect(page)
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    expect(page.get_by_text("The table is paused.")).to_be_visible()
    assert cards_in(own_cards(page)) == cards


def test_each_way_of_being_shut_out_has_its_screen(devices, server):
    page = devices.open(server.url)
    heading = page.get_by_role("heading", level=1)
    expect(heading).to_have_text("You need an invitation")

    made = server.host.ask("invite", base=server.url)
    server.host.ask("revoke", invitation=made["invitation"])
    page.goto(made["link"])
    expect(heading).to_have_text("This invitation has ended")

    ann = server.guest("Ann")
    page.goto(server.link_for(ann)[:-3])
    expect(heading).to_have_text("This link does not work")

    page.goto(server.link_for(ann))
    expect(page.get_by_role("region", name="Play against bots")).to_be_visible()
    page.goto(f"{server.url}#/host")
    expect(page).to_have_url(f"{server.url}#/")

    server.host.ask("revoke", name="Ann")
    expect(heading).to_have_text("You are signed out")


def test_signing_out_elsewhere_ends_the_old_link_and_keeps_this_page(devices, server):
    ann = server.guest("Ann")
    page = devices.open(server.link_for(ann))
    tap(page, "Settings")
    tap(page, "Sign out everywhere else")
    tap(page, "Sign them out")
    link = dialog(page, "Your new link").get_by_role("textbox").input_value()
    assert server.connect(link.rpartition("/")[2]).me["name"] == "Ann"
    with pytest.raises(Exception, match="unauthorized"):
        server.connect(ann.token)
    page.reload()
    expect(page.get_by_role("region", name="Play against bots")).to_be_visible()
