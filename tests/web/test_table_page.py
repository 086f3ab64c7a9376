"""The table page with chosen cards: its controls, its pace, and what it makes of a false deal."""

import json
import random

import pytest

from poker_fast import caribbean, ofc, pineapple
from poker_fast.fair import Shuffle
from poker_fast.hands import cards_seen
from tests.web.browser import cut_off, reconnect
from tests.web.tables import (
    button,
    cards_in,
    dock,
    expect,
    felt,
    give_the_button_to_the_last_chair,
    go_all_in,
    open_at,
    own_cards,
    place_cards,
    press,
    seat_all,
    stack_decks,
)

pytestmark = pytest.mark.unsanitized

# Notes each different state of the felt and the dock.
FILM = """() => {
  window.film = [];
  const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  new MutationObserver(() => {
    const state = {
      board: document.querySelectorAll(".board [data-card]").length,
      shown: document.querySelectorAll(".hole.shown").length,
      stacks: texts(".plate-stack"),
      told: texts(".won, .log-result, .dock button").length,
    };
    if (JSON.stringify(state) !== JSON.stringify(film.at(-1))) film.push(state);
  }).observe(document.body, { childList: true, subtree: true });
}"""
# Taps a button in the very instant at which it appears.
TAP_AT_ONCE = """(label) => {
  const watcher = new MutationObserver(() => {
    const button = document.querySelector(`.dock [data-key="${label}"]`);
    if (!button) return;
    watcher.disconnect();
    button.click();
    window.tapped = label;
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}"""


@pytest.fixture(autouse=True)
def known_button(monkeypatch):
    give_the_button_to_the_last_chair(monkeypatch)


def act(client, table, action):
    client.view(table)
    client.wait(lambda: (client.views[table]["view"] or {}).get("legal_actions"))
    client.ask("act", table=table, action=action, turn=client.views[table]["turn"])


def sent(page, kind):
    return [frame for frame in page.frames_sent if frame["type"] == kind]


def fits_the_screen(page):
    boxes = page.locator(".stage .card, .plate, .dock button").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )
    width, height = page.viewport_size.values()
    return all(
        0 <= box["left"] < box["right"] <= width and 0 <= box["top"] < box["bottom"] <= height
        for box in boxes
    )


def test_an_all_in_is_run_out_street_by_street_unless_the_page_is_behind(
    server, devices, monkeypatch
):
    stack_decks(monkeypatch, "As Ah Ks Kh Qs Qh  2c 3d 7c 8d  2d Jc  2h 4s  2s Kd  3c 5h")
    ann, bob, cy = players = [server.guest(name) for name in ("Ann", "Bob", "Cy")]
    values = {"discard": None, "showdown": "in_order", "max_runs": 2, "runout_seconds": 0.9}
    seat_all(server, "T", "pineapple", players, [50, 100, 100], **values)
    live = open_at(devices, server, cy, "T")
    behind = open_at(devices, server, server.guest("Dee"), "T", "landscape")
    server.host.ask("resume", table="T")
    press(live, "Call 2")
    for player, action in (ann, "call"), (bob, "check"), (ann, "all-in"), (bob, "call"):
        act(player, "T", action)
    go_all_in(live)
    act(bob, "T", "call")
    press(live, "Run twice")
    expect(button(live, "Run")).to_have_count(0)
    act(ann, "T", "run 2")
    for page in live, behind:
        expect(felt(page).locator(".deed", has_text="Run twice")).to_have_count(1)
        expect(felt(page)).to_contain_text("Main 150 · Side 100")
        page.evaluate(FILM)
    cut_off(behind)
    act(bob, "T", "run 2")

    # Aces take the main pot's first run, and kings all the rest.
    expect(felt(live).locator(".plate-stack")).to_have_text(["0", "75", "175"])
    reconnect(behind)
    expect(felt(behind).locator(".won")).to_have_text(["75", "175"])
    film = live.evaluate("film")
    before = film[: [state["board"] for state in film].index(7) + 1]
    assert sorted({state["board"] for state in before}) == [3, 4, 5, 6, 7]
    assert all(one["stacks"] == ["All in"] * 3 and one["shown"] == 3 for one in before)
    assert not any(state["told"] for state in before)
    assert {state["board"] for state in behind.evaluate("film")} <= {3, 7}
    assert fits_the_screen(live) and fits_the_screen(behind)

    live.get_by_role("button", name="Log", exact=True).click()
    live.get_by_role("button", name="Check the deal").click()
    proof = live.get_by_role("dialog").last
    expect(proof).to_contain_text("The deal does not match its proof")
    expect(proof).to_contain_text("did not come from its place in the deck")
    live.keyboard.press("Escape")
    live.get_by_role("button", name="Replay").click()
    replay = live.get_by_role("dialog").last
    replay.get_by_role("slider").press("Home")
    expect(replay.locator(".stage [data-card]")).to_have_count(2)
    replay.get_by_role("slider").press("End")
    expect(replay.locator(".won")).to_have_text(["75", "175"])


def test_a_tap_meant_for_one_button_never_plays_another(server, devices):
    ann, bob = players = [server.guest(name) for name in ("Ann", "Bob")]
    seat_all(server, "T", "pineapple", players, discard=None)
    page = open_at(devices, server, ann, "T", hurried=False)
    server.host.ask("resume", table="T")
    press(page, "Check$")
    expect(button(page, "Check$")).to_have_attribute("aria-pressed", "true")
    early = button(page, "Call any").bounding_box()
    act(bob, "T", "raise 6")  # so the check lapses, and the turn comes

    expect(button(page, "Call 4")).to_be_enabled()
    expect(dock(page).get_by_role("timer")).to_be_visible()
    page.wait_for_function("() => document.title.includes('Your turn')")
    assert not button(page, "Hint").count()
    for one in dock(page).get_by_role("button").all():
        box = one.bounding_box()
        assert box["y"] >= early["y"] + early["height"] and min(box["width"], box["height"]) >= 44

    # The big blind is first on the flop, so a check takes the place of the call at once.
    page.evaluate(TAP_AT_ONCE, "Check")
    press(page, "Call 4")
    page.wait_for_function("() => window.tapped")
    press(page, "Bet$")
    page.get_by_label("Amount").fill("1")
    expect(button(page, "2 to 194")).to_be_disabled()
    page.get_by_label("Bet size").press("End")
    expect(button(page, "All in 194")).to_be_visible()
    press(page, "½ pot")
    press(page, "Bet 6")
    press(page, "Check.fold")
    expect(button(page, "Check.fold")).to_have_attribute("aria-pressed", "true")
    act(bob, "T", "raise 50")
    expect(felt(page).locator(".won")).to_have_text("24")
    assert [frame["action"] for frame in sent(page, "act")] == ["call", "raise 6"]
    assert "Your turn" not in page.title()


def test_a_watcher_waits_sits_and_is_told_what_the_host_does(server, devices):
    host, players = server.host, [server.guest(name) for name in ("Ann", "Bob")]
    seat_all(server, "T", "pineapple", players, chairs=2)
    page = open_at(devices, server, server.guest("<i>Cy"), "T")
    expect(felt(page)).to_contain_text("Paused by the host")
    press(page, "Join the waiting list")
    expect(dock(page)).to_contain_text("You are 1st on the waiting list.")
    players[1].ask("leave", table="T")
    expect(dock(page)).to_contain_text("A chair is kept for you")
    page.get_by_role("button", name="Sit in chair 2").click()
    page.get_by_label("Chips").fill("120")
    page.get_by_role("button", name="Take the seat").click()
    seat = felt(page).get_by_role("group", name="<i>Cy")
    expect(seat).to_contain_text("<i>Cy120")

    def choose(command):
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name=command).click()

    choose("Add chips")
    page.get_by_label("Chips", exact=True).fill("30")
    page.get_by_role("button", name="Buy chips").click()
    expect(seat).to_contain_text("150")
    choose("Sit out")
    expect(seat).to_contain_text("Sitting out")
    press(page, "I’m back")
    host.ask("resume", table="T")
    expect(own_cards(page).locator("[data-card]")).to_have_count(3)
    players[0].ask("chat", table="T", text="<b>hello</b>")
    expect(page.get_by_role("button", name="Chat")).to_have_text("1")
    host.ask("void", table="T")
    expect(page.get_by_text("The host has voided the hand.")).to_be_visible()
    expect(seat).to_contain_text("150")
    host.ask("kick", table="T", name="<i>Cy")
    expect(dock(page)).to_contain_text("The host has removed you")
    host.ask("close", table="T")
    expect(felt(page)).to_contain_text("Closed")


def test_ofc_warns_of_a_foul_and_sets_a_fantasyland_of_17_on_a_phone(server, devices, monkeypatch):
    anns = "As Ah Ac X1 Kd", "Ks Kh 2h", "Kc Ad 2s", "Qs Qh 3h", "Qd Qc 3s"
    bobs = "2c 3c 4d 5d 7h", "8c 8d 9h", "Tc Td Jh", "4c 4s 5c", "6s 7c 7d"
    fantasyland = "As Ks Qs Js Ts 9h 9d 9c 9s 2c 8h 8d X2 3d 4c 5h 6d"
    stack_decks(monkeypatch, " ".join(map(" ".join, zip(anns, bobs, strict=True))), fantasyland)
    ann, bob = players = [server.guest(name) for name in ("Ann", "Bob")]
    seat_all(server, "T", "ofc", players, jokers=2, progressive=True, pause=0)
    page = open_at(devices, server, ann, "T")
    server.host.ask("resume", table="T")

    act(ann, "T", "AsAhAc / / X1Kd")
    act(bob, "T", "/ / 2c3c4d5d7h")
    act(ann, "T", "/ / KsKh")
    act(bob, "T", "/ 8c8d /")
    act(ann, "T", "/ Ad / Kc")
    act(bob, "T", "/ TcTd /")
    act(ann, "T", "/ QsQh /")
    act(bob, "T", "4s / 4c /")
    place_cards(page, middle="Qd 3s")
    expect(dock(page)).to_contain_text("This fouls for certain")
    expect(button(page, "Confirm the foul")).to_be_visible()
    press(page, "Undo")
    place_cards(page, middle="Qc")
    press(page, "Confirm$")
    act(bob, "T", "6s7c / /")

    # The board can be arranged while the other player is still at theirs.
    tray = own_cards(page).get_by_role("button")
    expect(tray).to_have_count(17)
    assert fits_the_screen(page)
    assert cards_in(tray)[:4] == ["X2", "As", "Ks", "Qs"]
    press(page, "Sort by suit")
    assert cards_in(tray)[5:9] == ["Ts", "9s", "9h", "8h"]
    for card in fantasyland.split()[:4]:
        own_cards(page).locator(f'[data-card="{card}"]').tap()
    place_cards(page, bottom="Ts", middle="9h 9d 9c 9s 2c", top="8h 8d X2")
    expect(felt(page).locator(".royalty")).to_have_text(["+16", "+20", "+25"])
    expect(button(page, "Confirm")).to_be_disabled()
    server.host.ask("change", table="T", values={"pause": 600})
    bob.ask("leave", table="T")
    press(page, "Confirm")
    press(page, "Score sheet")
    expect(page.get_by_role("row", name="Royalties")).to_contain_text("61 against")


def test_caribbean_stud_has_its_controls_and_asks_a_broke_player_to_buy_in(
    server, devices, monkeypatch
):
    stack_decks(monkeypatch, "2c 4d 6h 8s Tc As Ah 3d 5d 7c")
    ann = server.guest("Ann")
    seat_all(server, "T", "caribbean", [ann], [17], pause=0)
    server.host.ask("resume", table="T")
    page = open_at(devices, server, ann, "T")
    for name, words in ("Payoff", "100 to 1"), ("Rules", "qualif"), ("Version", "Poker Fast 0."):
        page.get_by_role("button", name=name).click()
        expect(page.get_by_role("dialog")).to_contain_text(words)
        page.keyboard.press("Escape")
    press(page, "Chip of 1$")
    expect(button(page, "Deal")).to_be_enabled()
    press(page, "Clear")
    expect(button(page, "Deal")).to_be_disabled()
    press(page, "Chip of 5$")
    press(page, "Deal")
    press(page, "Hint")
    expect(page.get_by_role("dialog")).to_contain_text("old")
    page.keyboard.press("Escape")
    press(page, "Bet 10")
    expect(page.get_by_role("dialog")).to_contain_text("Buy in again")
    expect(felt(page)).to_contain_text("The dealer wins−15")
    page.get_by_role("button", name="Buy chips").click()
    press(page, "Rebet 5")
    expect(felt(page).get_by_role("button", name="Ante")).to_have_text("Ante5")

    page.get_by_role("button", name="Game logs").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my hands").click()
    assert "2c4d6h8sTc" in download.value.path().read_text()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Exit").click()
    ann.wait(lambda: not ann.me["tables"])


def test_a_proof_must_agree_with_what_the_browser_noted(server, devices):
    ann, bob = players = [server.guest(name) for name in ("Ann", "Bob")]
    seat_all(server, "T", "pineapple", players, discard=None)
    page = open_at(devices, server, ann, "T")
    ann.view("T")
    ann.wait(lambda: ann.views["T"]["seeds"])
    server.host.ask("resume", table="T")
    act(bob, "T", "fold")
    expect(button(page, "Check the deal")).to_be_visible()

    number = ann.view("T")["hand"]
    outcomes = page.evaluate(
        """async ([number, proof, hand]) => {
          const { checkDeal } = await import("./table/check.js");
          const note = (await import("./table/witness.js")).noteOf(number);
          const [seen] = note.shown;
          return [
            note,
            undefined,
            { ...note, pledge: { ...note.pledge, commitment: "0".repeat(64) } },
            { ...note, pledge: { ...note.pledge, seed: "another" } },
            { ...note, shown: [{ ...seen, from: seen.from + 2 }] },
          ].map((one) => checkDeal(proof, hand, one).map(({ outcome }) => outcome).join(" "));
        }""",
        [number, ann.ask("proof", hand=number)["proof"], ann.views["T"]["view"]],
    )
    assert outcomes == [
        "passed passed passed",
        "unknown unknown passed",
        "failed passed passed",
        "passed failed passed",
        "passed passed failed",
    ]


def test_the_page_knows_where_every_game_deals_its_cards_from(server, devices):
    def pineapples(**rules):
        return lambda deck: pineapple.Hand(pineapple.Rules(**rules), [4, 6, 8], deck)

    def open_faces(fantasyland, **rules):
        options = {"players": len(fantasyland), "fantasyland": fantasyland}
        return lambda deck: ofc.Hand(ofc.Rules(**rules), deck=deck, **options)

    games = [
        *[
            (0, pineapples(discard=discard, showdown="in_order", max_runs=3))
            for discard in (None, "preflop", "flop", "turn", "showdown")
        ],
        (0, lambda deck: caribbean.Round(caribbean.Rules(), [1, 2, 3], deck)),
        (0, open_faces([0, 0, 0])),
        (0, open_faces([14, 0, 14], early_fantasyland=True)),
        (2, open_faces([0, 17], jokers=2, progressive=True)),
    ]
    rng, deals = random.Random(1), []
    for at, (jokers, deal) in enumerate(games * 2):
        shuffle = Shuffle(scheme=2, jokers=jokers)
        hand = deal(shuffle.deck(jokers=jokers))
        while hand.player is not None:
            legal = hand.legal_actions()
            hand.apply(legal[rng.randrange(len(legal)) if at % 2 else len(legal) - 1])
        for view in hand.view(None), hand.view(1):
            seen = cards_seen(view)
            deals.append([shuffle.reveal().prove(seen).to_json(), view.to_dict(), len(seen)])
    assert any(len(view["boards"]) == 3 for _, view, _ in deals if view["game"] == "pineapple")

    findings = devices.open(server.host_link).evaluate(
        """async (text) => {
          const { checkDeal } = await import("./table/check.js");
          return JSON.parse(text).map(([proof, hand]) => checkDeal(proof, hand).at(-1).text);
        }""",
        json.dumps(deals),
    )
    words = "Every card that you saw came from its place in the deck ({} cards)."
    assert findings == [words.format(count) for _, _, count in deals]
