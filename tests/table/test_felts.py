"""What is drawn is whole, at every size of window and of table."""

import re

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.table.app import TableApp
from poker_fast.table.canvas import FELT, Canvas
from poker_fast.table.game import Scene
from poker_fast.table.pineapple import felt
from poker_fast.table.words import bot_names, net_texts

SIZES = [(80, 16), (80, 25), (99, 22), (100, 23), (110, 24), (120, 26), (200, 50)]


def painted(hand, size=(80, 16), colour=True):
    canvas, names = Canvas(*size, colour), ("Ann", *bot_names("Ann", hand.seat_count - 1))
    TableApp.screen_of(hand.game).paint(canvas, Scene(hand, names, 0))
    return canvas, "\n".join(canvas.strip(y).text for y in range(size[1]))


def all_in(stacks, deck, **rules):
    hand = pineapple.Hand(pineapple.Rules(**rules), stacks, deck)
    while hand.player is not None:
        legal = hand.legal_actions()
        hand.apply("all-in" if "all-in" in legal else legal[-1] if hand.most_runs else legal[0])
    return hand


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("runs", [1, 2, 4])
def test_no_label_is_cut_and_nothing_breaks_the_outline(size, runs):
    for seats in range(2, 15):
        stacks = [7 ** (seats % 9 + 2) + 11 * seat for seat in range(seats)]  # with side pots
        hand = all_in(stacks, pf.Deck(seats), max_runs=runs, rake=pineapple.Rake(percent=5))
        canvas, text = painted(hand, size)
        assert "…" not in re.sub(" [A-Z][a-z]*…", "", text)  # a name gives way to a long stack
        assert f"rake {hand.rake:,}" in text
        for net in filter(None, hand.payoffs()):
            assert any(amount in text for amount in net_texts(net))
        bare = Canvas(*size, True)
        felt.draw_cloth(bare, felt.Layout(bare, seats - 1).cloth)
        for drawn, cloth in zip(canvas._rows, bare._rows, strict=True):
            on = [x for x, (char, ink) in enumerate(cloth) if char != " " or ink.back == FELT]
            rim = [x for x in on if cloth[x][0] != " " or x in (on[0], on[-1])]
            assert [drawn[x] for x in rim] == [cloth[x] for x in rim]


@pytest.mark.parametrize(
    ("stack", "label"),
    [(200, "+200 full house"), (1234, "+1,234 f. house"), (12_345, "+12k full house")],
)
def test_the_winners_label_names_the_hand(stack, label):
    deck = pf.Deck.stacked("2c 3d As Ah 5c Ad Ks Kh 6c 9s 7c 8d")
    assert label in painted(all_in([stack] * 2, deck, discard=None))[1]


@pytest.mark.parametrize(
    ("chips", "shortest"),
    [
        (0, "0"),
        (-999, "-999"),
        (1000, "+1k"),
        (9999, "+9.9k"),
        (-999_999, "-999k"),
        (12_345_678, "+12M"),
    ],
)
def test_a_net_in_five_characters(chips, shortest):
    assert net_texts(chips)[-1] == shortest


def test_large_wins_fit_in_the_other_games():
    deck = pf.Deck.stacked("Ah Jh 8h 4h 2h Qd Td 6s 5s 3d")
    stud = caribbean.Round(caribbean.Rules(max_ante=10**6), [54_321], deck)
    stud.apply("bet")
    assert "DEALER DOES NOT QUALIFY  +54k" in painted(stud)[1]
    hand = ofc.Hand(ofc.Rules(rake=ofc.Rake(5)), 3, 10**8, pf.Deck(1))
    while hand.player is not None:
        hand.apply(ofc.quick_action(hand.view(hand.player)))
    text = painted(hand)[1]
    assert "…" not in text and f"The house takes {hand.rake:,} in rake" in text


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("colour", [True, False])
def test_every_seat_and_card_is_drawn_whole(size, colour):
    """No seat covers another, or the board, at any table that can be chosen."""
    for seats in range(2, 15):
        hand = pineapple.Hand(pineapple.Rules(discard="showdown"), [200] * seats, pf.Deck(seats))
        while hand.player is not None:
            hand.apply("call" if hand.to_call else "check")
        _, text = painted(hand, size, colour)
        assert all(f" {name}" in text for name in ("Ann", *bot_names("Ann", seats - 1)))
        corners = "▗▖▝▘" if colour else "╭╮╰╯"
        assert len(set(map(text.count, corners))) == 1
        suits = "♣♦♥♠" if colour else "♣♢♡♠"
        assert sum(map(text.count, suits)) >= 3 * seats + 5
        assert len(re.findall(r"[+-]\d+ [a-z]+", text)) == sum(map(bool, hand.payoffs()))
