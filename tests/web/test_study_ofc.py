"""The study's page of OFC positions."""

import re

import pytest

pytest.importorskip("starlette")

from poker_fast import Deck, ofc
from poker_fast.web.study._ofc_layout import Layout, ofc_address
from tests.web.pages import tap
from tests.web.servers import Refused

SUITS = {"s": "Spades", "h": "Hearts", "d": "Diamonds", "c": "Clubs", "1": "Jokers"}
OWN, OTHER = "QsQh-KdKc3s4d-9h9d9c5s6s", "2c3c4c-8s8h5d6d7d-TsThTd6h2s"
LAST_STREET = ["usual", "1", "AsQd2h", "7c", OWN, OTHER]


@pytest.mark.parametrize(
    ("rules", "fantasyland", "repeats"),
    [
        (ofc.Rules(), [0, 0], None),
        (ofc.Rules(middle="deuce"), [0, 0, 0], None),
        (ofc.Rules(jokers=2, progressive=True), [16, 0, 14], None),
        (ofc.Rules(royalties=ofc.RUSSIAN, repeat="classic"), [0, 14], [0, 1]),
    ],
)
def test_the_address_of_a_real_decision_gives_the_same_move(rules, fantasyland, repeats):
    deck = Deck(5, jokers=rules.jokers)
    hand = ofc.Hand(rules, deck=deck, fantasyland=fantasyland, repeats=repeats)
    while hand.player is not None:
        view = hand.view(hand.player)
        layout = Layout.read(ofc_address(view))
        assert layout.missing() is None
        laid = layout.view()
        assert (laid.rules, set(laid.seen)) == (rules, set(view.seen))
        assert laid.repeats[0] == view.repeats[view.seat]
        assert ofc.quick_action(laid) == ofc.quick_action(view)
        hand.apply(ofc.quick_action(view))


def test_the_last_street_has_the_scores_of_the_finished_boards(study):
    app = study()
    moves = app.ask("ofc/advise", address=LAST_STREET)["moves"]
    assert len(moves) == 6
    # Kings cannot hold three queens up. Queens on top earn 7, and win two rows of three.
    worth = ofc.fantasyland_values(ofc.Rules())[0]
    assert (moves[0]["value"], moves[0]["fantasyland"]) == (pytest.approx(1 + 7 + worth), 1)
    assert (moves[-1]["value"], moves[-1]["foul"], moves[-1]["error"]) == (-6, 1, None)
    assert "You score +8" in app.ask("ofc/advise", address=moves[0]["address"])["status"]


def test_a_position_that_is_unfinished_or_cannot_arise_is_explained(study):
    app = study()

    def said(text):
        try:
            return app.ask("ofc/advise", address=text.split("/"))["status"]
        except Refused as refusal:
            return f"refused: {refusal}"

    opened, other = "Qs-2d3d-9h9c", "As-KsKh-5c6c"
    for address, words in {
        "usual/0/AhKd//--/--": "^Add 3 cards to your hand",
        "usual/0/AhKd//fantasyland/--": "^Add 12 cards to your hand",
        "usual/0///Qs--/--": "^Your board has 1 card,",
        f"usual/1/AhKd2c//{opened}/{other}": "^Add 2 cards to the opponent's board",
        f"usual/0/AhKd2c3c4c//--/{other}": "^refused.*acts after you.*who acts first",
        f"usual/0/AhKd2c3c//{opened}/--": "^refused.*you hold 4 cards",
        f"usual/0/AhKd2c/3c/{opened}/--": "^refused.*discarded no cards, not 1",
        f"usual/0/Qs//{opened}/--": "^refused.*Qs",
        "usual/0/X1//--/--": "^refused.*joker",
        "usual/0/AhKd2c3c4c//--/17": "^refused.*17",
        "usual/2///--/--": "^refused.*not that of a position",
        "razz/0///--/--": "^refused.*razz",
        '{"jokers":[]}/0///--/--': "^refused.*jokers",
    }.items():
        assert re.search(words, said(address)), address


def lay(page, area, cards):
    """Taps cards onto an area, or with ``None`` onto the one that is chosen."""
    if area:
        tap(page, area)
    for name in cards.split():
        if (suit := page.get_by_role("button", name=SUITS[name[1]], exact=True)).is_visible():
            suit.click()
        page.locator(f"[data-key='deck {name}']").click()
        page.locator(f".laid [data-card='{name}']").wait_for()


@pytest.mark.unsanitized
@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_position_is_laid_out_advised_on_and_played(devices, study, size):
    expect = pytest.importorskip("playwright.sync_api").expect
    page = study().open(devices, "ofc/joker/0///-KdKc3s-9h9d/--", size)
    status, moves = page.locator(".ofc-status"), page.locator("a.move")
    lay(page, "Your top", "Qs Qh")
    lay(page, "Your hand", "X1 2c 7d")
    tap(page, "Take back")
    expect(status).to_have_text("Add 1 card to your hand.")
    lay(page, None, "8d")
    expect(moves.first).to_contain_text(re.compile(r"±.*Best.*Foul.*Fantasyland.*Discard"))
    assert page.url.endswith("#/ofc/joker/0/X12c8d//QsQh-KdKc3s-9h9d/--")
    expect(page.locator("[data-key='deck Qs']")).to_be_disabled()
    assert page.locator(".page-body").evaluate("one => one.scrollWidth <= one.clientWidth")

    moves.first.click()
    expect(status).to_have_text("Add 3 cards to your hand.")
    expect(page.get_by_role("group", name="You", exact=True).locator(".card")).to_have_count(9)
    expect(page.get_by_role("button", name="Your discards").locator(".card")).to_have_count(1)
    page.go_back()
    expect(moves).to_have_count(6)

    tap(page, "New hand")
    lay(page, "Opponent's bottom", "As")
    expect(page.get_by_role("alert")).to_contain_text("change who acts first")
    page.get_by_label("Act last").check()
    expect(status).to_contain_text("Add 4 cards to the opponent's board.")
    page.get_by_label("Players").select_option("3 players")
    tap(page.get_by_role("group", name="Opponent 2", exact=True), "Fantasyland")
    page.wait_for_url("**/ofc/joker/1///--/--As/14")
