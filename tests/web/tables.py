"""Plays at the web client's tables through the page's own controls."""

import re

from poker_fast import Deck
from poker_fast.fair import Shuffle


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


def open_at(devices, server, client, table, size="phone", **options):
    """Returns a page that shows the table as this client's member."""
    page = devices.open(server.link_for(client), size, **options)
    page.wait_for_function("!location.hash.includes('enter')")
    page.evaluate("name => { location.hash = `#/table/${encodeURIComponent(name)}` }", table)
    dock(page).wait_for()
    return page


def stack_decks(monkeypatch, *decks):
    """Makes a server in this process deal these cards, hand after hand, whatever it committed to."""
    honest, left = Shuffle.deck, list(decks)

    def deck(self, **options):
        dealt = honest(self, **options)
        return Deck.stacked(left.pop(0), **options) if left else dealt

    monkeypatch.setattr(Shuffle, "deck", deck)
