"""parse_many reads what parse_cards does, and refuses what it refuses."""

import random

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import texts

ROWS = pf.deal_many(300, 5, seed=3)
HOLDERS = [
    list,
    tuple,
    np.array,
    lambda cells: np.array(cells, object),
    lambda cells: np.array(cells, ">U60")[::-1].repeat(2)[::-2],
    lambda cells: np.array([cell.encode() for cell in cells]),
    lambda cells: [cell.encode() for cell in cells],
]


@pytest.fixture(autouse=True)
def short_steps(monkeypatch):
    monkeypatch.setattr(texts, "_STEP", 64)


def spelt(row, choose):
    gap = choose(["", "", " ", " ", ",", ", ", "-", "\t", "\n", "\xa0", "\ufe0f", "', '"])
    ranks = [choose([rank, rank.lower()]) for rank in "23456789TJQKA"]
    ranks[8] = choose([ranks[8], "10"])
    suits = choose(["cdhs", "cdhs", "CDHS", "♣♦♥♠", "♧♢♡♤"])
    hand = gap.join(ranks[card // 4] + suits[card % 4] for card in row)
    return choose(["{}", "{}", "{}", "[{}]", " {}\r", "\ufeff{}"]).format(hand)


def test_every_spelling_in_every_holder():
    choose = random.Random(1).choice
    spellings = [spelt(row, choose) for row in ROWS.tolist()]
    one_line = [text.replace("\n", " ") for text in spellings]
    plain = [pf.format_cards(row, choose(["", " ", "  "])) for row in ROWS.tolist()]
    for cells in (spellings, one_line, plain):
        for hold in HOLDERS:
            found = pf.parse_many(hold(cells))
            assert (found.dtype, found.tolist()) == (np.uint8, ROWS.tolist())


def test_any_text_fares_as_in_parse_cards():
    choose, letters = random.Random(2).choice, [*"AsKd2c1 0,x♠\0\n", "As", "Kd", "2c", "10h"]
    for _ in range(1500):
        text = choose(["As Kd", "AsKd", "10h 2c"])
        at = choose(range(len(text) + 1))
        text = text[:at] + choose(letters) + text[at + choose([0, 1, 1, 2]) :]
        try:
            wanted = list(pf.parse_cards(text))
        except pf.CardError:
            wanted = []
        for cells in (["3c3d", text, "4c4d"], np.array(["3c3d", text, "4c4d"])):
            if len(wanted) == 2:
                assert pf.parse_many(cells)[1].tolist() == wanted
            elif cells[1] == text:  # NumPy drops a NUL at the end
                with pytest.raises(pf.CardError, match=r"^row 1: "):
                    pf.parse_many(cells)


@pytest.mark.parametrize(
    ("cell", "error", "words"),
    [
        ("As Kx", pf.CardError, "'Kx' in 'As Kx' is not a card"),
        ("As As", pf.DuplicateCardError, "As is given twice"),
        ("As", pf.CardError, "'As' is 1 cards, but row 0 is 2"),
        ("", pf.CardError, "'' is 0 cards"),
        ("AsKd\n2c3c", pf.CardError, ".* is 4 cards"),
        ("As\ud800", pf.CardError, ".* is not a card"),
        (b"As\xff", pf.CardError, ".* is not a card"),
        ("AsKd" + " " * 1024, pf.LimitError, ".* is too long"),
        (None, pf.PokerError, "texts is missing"),
        (float("nan"), pf.PokerError, "texts is missing"),
        (7, TypeError, "cards are text"),
    ],
)
def test_a_bad_row_is_named(cell, error, words):
    for at in (1, 63, 64, 199):
        cells = ["2c 2d"] * 200
        cells[at] = cell
        with pytest.raises(error, match=f"^row {at}: {words}"):
            pf.parse_many(cells)


def test_columns_make_one_hand():
    names = [[str(pf.Card(card)) for card in row] for row in ROWS.tolist()]
    for cells in (names, np.array(names), np.array(names, object)):
        assert np.array_equal(pf.parse_many(cells), ROWS)
    with pytest.raises(pf.DuplicateCardError, match=r"^row 1: Kd"):
        pf.parse_many(np.array([["As", "2c3c"], ["Kd", "2cKd"]]))


def test_the_fewest_and_the_most():
    assert pf.evaluate_many(pf.parse_many([])).shape == (0,)
    assert pf.parse_many(["", " "]).shape == (2, 0)
    assert pf.parse_many([pf.format_cards(range(52))] * 2).tolist() == [[*range(52)]] * 2


@pytest.mark.parametrize("given", ["AsKd", b"AsKd", None, ROWS, iter(["AsKd"]), {"AsKd"}])
def test_what_is_not_many_texts_is_refused(given):
    with pytest.raises(TypeError, match="texts must be"):
        pf.parse_many(given)
