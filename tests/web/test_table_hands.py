"""Two browsers play a hand of each game, through a dropped connection and a killed server."""

import json
import re

import pytest

from tests.web.browser import cut_off, reconnect
from tests.web.tables import (
    button,
    cards_in,
    dock,
    expect,
    felt,
    go_to,
    open_at,
    own_cards,
    place_cards,
    press,
    seat_all,
)

pytestmark = pytest.mark.unsanitized

CARD = "[2-9TJQKA][cdhs]|X[12]"
TABLES = {"pineapple": {"showdown": "in_order"}, "caribbean": {}, "ofc": {"fantasyland": False}}


def cards_sent(page):
    """Returns every card that is named anywhere in the frames that a page has received."""
    words = re.findall(rf"\b(?:{CARD})+\b", json.dumps(page.frames_received).replace(r"\n", " "))
    return set(re.findall(CARD, " ".join(words)))


def held(page, count):
    expect(own_cards(page).locator("[data-card]")).to_have_count(count)
    return set(cards_in(own_cards(page)))


def kill_and_restart(server, *pages):
    before = [len(page.frames_sent) for page in pages]
    server.kill()
    server.start()
    for page, sent in zip(pages, before, strict=True):
        reconnect(page)
        while not (watches := [one for one in page.frames_sent[sent:] if one["type"] == "watch"]):
            page.wait_for_timeout(20)
        while not any(one.get("id") == watches[-1]["id"] for one in page.frames_received):
            page.wait_for_timeout(20)


def play_pineapple(server, ann, bob):
    anns, bobs = held(ann, 3), held(bob, 3)
    first, second = (ann, bob) if button(ann, "Fold").count() else (bob, ann)
    cut_off(second)
    press(first, "Raise")
    first.get_by_label("Amount").fill("7")
    expect(button(first, "Raise to 7")).to_be_visible()
    first.get_by_label("Amount").press("Enter")
    expect(dock(first)).to_contain_text("Waiting for")
    reconnect(second)
    press(second, "Call 5")
    for page in ann, bob:
        own_cards(page).get_by_role("button").first.click()
    kill_and_restart(server, ann, bob)
    for page in bob, ann:
        press(page, "Discard the")
    kept = {first: held(first, 2), second: held(second, 2)}
    for _ in range(3):
        press(second, "Check$")
        expect(dock(first)).to_contain_text("Your turn")
        press(first, "Check$")
        expect(dock(second)).to_contain_text(re.compile("Your turn|Showdown"))
    board = set(cards_in(ann.get_by_role("group", name="Board")))
    assert (len(board), cards_sent(ann), cards_sent(bob)) == (5, anns | board, bobs | board)
    press(second, "Show")
    press(first, "Muck")
    expect(felt(first).locator(".won")).to_have_text("14")
    dealt = {ann: anns, bob: bobs}
    return {page: dealt[page] | board | kept[second] for page in dealt}


def play_caribbean(server, ann, bob):
    press(ann, "Chip of 5$")
    ann.get_by_role("button", name="Jackpot").click()
    ann.get_by_role("button", name="5+1").click()
    press(ann, "Chip of 1$")
    press(ann, "Deal")
    press(bob, "Chip of 1$")
    press(bob, "Deal")
    anns, bobs = held(ann, 5), held(bob, 5)
    upcard = set(cards_in(ann.get_by_role("group", name="Dealer’s cards")))
    cut_off(ann)
    press(bob, "Fold")
    expect(dock(bob)).to_contain_text("Waiting for")
    kill_and_restart(server, ann, bob)
    assert (len(upcard), cards_sent(ann), cards_sent(bob)) == (1, anns | upcard, bobs | upcard)
    press(ann, "Bet 10")
    expect(felt(bob)).to_contain_text("You fold−1")
    dealers = set(cards_in(bob.get_by_role("group", name="Dealer’s cards")))
    stakes = server.host.view("caribbean")["view"]["stakes"]
    assert stakes[0] == {"ante": 5, "progressive": True, "five_plus_one": 1}
    return dict.fromkeys((ann, bob), anns | bobs | dealers)


def play_ofc(server, ann, bob):
    pages = [{"Ann": ann, "Bob": bob}[name] for name in server.host.view("ofc")["names"]]
    dealt, placed = {ann: set(), bob: set()}, set()
    for turn, keys in enumerate(["33333", "22", "22", "21", "11"]):
        for page in pages:
            tray = own_cards(page).get_by_role("button")
            expect(tray).to_have_count(3 if turn else 5)
            dealt[page] |= set(cards := cards_in(tray))
            placed |= set(cards[: len(keys)])
            if turn == 0 and page is ann:
                place_cards(ann, bottom=5)
            elif turn == 1 and page is bob:
                for _ in keys:
                    tray.first.drag_to(bob.get_by_role("button", name="Place in the middle"))
            else:
                page.keyboard.type(keys)
            if (turn, page) == (2, pages[0]):
                kill_and_restart(server, ann, bob)
                cut_off(pages[1])
            press(page, "Confirm")
            expect(tray).to_have_count(0)
            if (turn, page) == (2, pages[0]):
                reconnect(pages[1])
    press(ann, "Score sheet")
    expect(ann.get_by_role("dialog")).to_contain_text("Ann against Bob")
    net = server.host.view("ofc")["view"]["result"]["chips"][pages.index(ann)]
    chips = ann.get_by_role("row", name="Chips").get_by_role("cell").last.inner_text()
    assert int(chips.replace("−", "-")) == net
    assert set(cards_in(ann.get_by_role("dialog"))) == placed
    ann.keyboard.press("Escape")
    return {page: dealt[page] | placed for page in pages}


def test_a_hand_of_each_game_outlives_the_server_and_shows_only_what_it_may(
    server_process, devices
):
    server = server_process
    players = [server.guest(name) for name in ("Ann", "Bob")]
    seat_all(server, "pineapple", "pineapple", players, **TABLES["pineapple"])
    ann = open_at(devices, server, players[0], "pineapple", "phone")
    bob = open_at(devices, server, players[1], "pineapple", "desktop", reduced_motion=None)
    assert ann.evaluate("crypto.subtle") is None

    for game, play in zip(TABLES, [play_pineapple, play_caribbean, play_ofc], strict=True):
        if game != "pineapple":
            players = [server.connect(one.token) for one in players]
            seat_all(server, game, game, players, **TABLES[game])
        for page in ann, bob:
            go_to(page, game)
            page.frames_received.clear()
        server.host.view(game)
        server.host.wait(lambda game=game: len(server.host.views[game]["seeds"]) == 2)
        server.host.ask("resume", table=game)
        may_see = play(server, ann, bob)

        ann.get_by_role("button", name="Log", exact=True).click()
        for page in ann, bob:
            page.get_by_role("button", name="Check the deal, hand").click()
            proof = page.get_by_role("dialog").last
            expect(proof.get_by_role("heading", level=3)).to_have_text("The deal is proved")
            expect(proof).to_contain_text(f"({len(may_see[page])} cards)")
            assert cards_sent(page) == may_see[page]
