"""Getting into the room in a browser, and staying in."""

import re

import pytest

from poker_fast.web import Identity
from tests.web.browser import cut_off, reconnect
from tests.web.pages import address, dialog, tap
from tests.web.tables import cards_in, dock, own_cards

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


def test_the_lobby_knows_of_the_seat_that_an_invitation_gave(devices, server):
    server.host.ask("open", table="Den", game="pineapple")
    page = devices.open(server.invite(table="Den"))
    page.get_by_label("Your name").fill("Ann")
    tap(page, "Take a seat")
    tap(page, "Lobby")
    expect(page.get_by_role("button", name="Balance: 9,800 chips")).to_be_visible()
    expect(page.get_by_role("region", name="Your tables")).to_contain_text("Den")


def test_a_guest_who_is_invited_to_a_full_table_gets_the_next_chair(devices, server):
    server.host.ask("open", table="Den", game="pineapple", values={"chairs": 2})
    server.host.ask("pause", table="Den")
    for one in server.host, server.guest("Ben"):
        one.ask("sit", table="Den")
    page = devices.open(server.invite(table="Den"))
    page.get_by_label("Your name").fill("Ann")
    tap(page, "Take a seat")
    expect(page.get_by_text("You are 1st on the waiting list.")).to_be_visible()
    server.host.ask("leave", table="Den")
    server.host.ask("resume", table="Den")
    expect(own_cards(page).locator("[data-card]")).to_have_count(3)


def test_a_site_with_its_own_sign_in_asks_for_it_and_knows_its_hosts_apart(devices, serve):
    def sign_in(connection):
        name = connection.cookies.get("user")
        return name and Identity(name=name, host=True)

    server = serve(sign_in=sign_in)
    server.connect(additional_headers={"cookie": "user=Ben"}).ask("hello")
    page = devices.open(server.url)
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in first")
    page.context.add_cookies([{"name": "user", "value": "Ann", "url": server.url}])
    page.reload()
    tap(page, "Manage the room")
    tap(page, "Players")
    rows = page.get_by_role("region", name="Up and down").get_by_role("button")
    expect(rows).to_have_count(2)
    expect(rows.filter(has_text="You")).to_contain_text("Ann")


def test_a_guest_with_no_chips_is_renamed_and_told_of_the_refill(devices, server):
    server.host.ask("open", table="Den", game="pineapple")
    page = devices.open(server.link_for(ann := server.guest("Ann")))
    server.host.ask("give", name="Ann", chips=-ann.me["chips"])
    tap(page, "Settings")
    tap(page, "Change my name")
    page.get_by_role("textbox", name="Your name").fill("Anna")
    tap(page, "Save")
    expect(page.get_by_text("You play as Anna.")).to_be_visible()
    page.goto(address(server, "table", "Den"))
    tap(dock(page), "Sit down")
    expect(dialog(page, "Buy in")).to_contain_text("Your balance is refilled first.")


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


def test_another_members_link_asks_before_it_takes_over_the_browser(devices, server):
    ann, ben = server.guest("Ann"), server.guest("Ben")
    page = devices.open(server.link_for(ann))

    def member():
        expect(page.get_by_role("region", name="Play against bots")).to_be_visible()
        page.reload()
        expect(page.get_by_role("region", name="Play against bots")).to_be_visible()
        token = [one["token"] for one in page.frames_sent if one["type"] == "hello"][-1]
        return server.connect().ask("whose", token=token)["name"]

    assert member() == "Ann"
    page.goto(server.link_for(ben))
    tap(page, "Stay as Ann")
    assert member() == "Ann"

    page.goto(server.link_for(ben))
    tap(page, "Switch to Ben")
    assert member() == "Ben"

    page.goto(ben.ask("link", base=server.url)["link"])  # a link of one's own asks nothing
    page.wait_for_function("() => !location.hash.includes('enter') && !history.state")
    assert member() == "Ben"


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
