"""Plays at the web client's tables through the page's own controls."""

import re

import pytest

from poker_fast import Deck
from poker_fast.fair import Shuffle
from poker_fast.pineapple import Table

# Makes the page's short waits, for a moving card or a guarded button, ten times shorter.
_HURRY = """() => {
  const [now, wait] = [performance.now.bind(performance), setTimeout];
  performance.now = () => 10 * now();
  window.setTimeout = (call, time = 0) => wait(call, time < 1000 ? time / 10 : time);
}"""


def expect(locator):
    return pytest.importorskip("playwright.sync_api").expect(locator)


def felt(page):
    return page.get_by_role("region", name="Table", exact=True)


def dock(page):
    return page.get_by_role("region", name="Actions")


def button(page, name):
    """Returns the button of the dock whose name begins so."""
    return dock(page).get_by_role("button", name=re.compile(f"^({name})"))


def press(page, name):
    button(page, name).click()


def cards_in(place):
    """Returns the names of the cards that are face up in a part of the page."""
    return place.locator("[data-card]:not(.ghost)").evaluate_all(
        "cards => cards.map(card => card.dataset.card)"
    )


def own_cards(page):
    return page.get_by_role("group", name="Your cards")


def place_cards(page, **rows):
    """Taps each card, or as many cards as a number says, and then its row."""
    for row, cards in rows.items():
        for card in [None] * cards if isinstance(cards, int) else cards.split():
            if card:
                own_cards(page).locator(f'[data-card="{card}"]').click()
            target = page.get_by_role("button", name=f"Place in the {row}")
            target.click(position={"x": target.bounding_box()["width"] - 6, "y": 20})


def go_all_in(page):
    press(page, "Bet|Raise")
    press(page, "All-in")
    button(page, r"All in \d").click()


def open_at(devices, server, client, table, size="phone", *, hurried=True, **options):
    """Returns a page that shows the table as this client's member."""
    page = devices.open(server.link_for(client), size, **options)
    page.wait_for_function("() => !location.hash.includes('enter')")
    if hurried:
        page.evaluate(_HURRY)
    go_to(page, table)
    return page


def go_to(page, table):
    page.evaluate("name => { location.hash = `#/table/${encodeURIComponent(name)}` }", table)
    page.get_by_role("heading", name=table, exact=True, level=1).wait_for()


def seat_all(server, table, game, clients, stacks=None, **values):
    """Opens a table that is paused, and that deals one hand when it is resumed."""
    server.host.ask("open", table=table, game=game, values={"pause": 600, **values})
    server.host.ask("pause", table=table)
    for client, chips in zip(clients, stacks or [200] * len(clients), strict=True):
        client.ask("sit", table=table, chips=chips)


def give_the_button_to_the_last_chair(monkeypatch):
    draw = Table.draw_for_button
    rising = " ".join(f"{rank}c" for rank in "23456789TJQKA")
    monkeypatch.setattr(Table, "draw_for_button", lambda self: draw(self, Deck.stacked(rising)))


def stack_decks(monkeypatch, *decks):
    """Makes a server in this process deal these cards, whatever it has committed to."""
    honest, left = Shuffle.deck, list(decks)

    def deck(self, **options):
        dealt = honest(self, **options)
        return Deck.stacked(left.pop(0), **options) if left else dealt

    monkeypatch.setattr(Shuffle, "deck", deck)
