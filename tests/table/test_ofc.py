import threading

import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast.table.ofc.draft import Draft
from poker_fast.table.ofc.game import OpenFace
from poker_fast.table.sitting import Sitting
from tests.ofc.test_match import PLAIN
from tests.table.player import played_out, sit, step

pytestmark = pytest.mark.unsanitized

# Ann, who acts first, can make queens over kings over a full house. Bea gets rags.
ANN = ("As Ah Ad 9s 9h", "Ks Kh 2c", "Qs Qh 2d", "8c 7d 3c", "6h 5s 3d")
BEA = ("Kc Jd 8h 6s 4c", "Qc Td 2h", "9c 7h 3h", "Js 5d 2s", "8s 4h 3s")
DECK = " ".join(cards for turn in zip(ANN, BEA, strict=True) for cards in turn)
TURNS = ("/ / AsAhAd9s9h", "/ KsKh /", "QsQh / /", "/ 8c7d /", "6h / 5s /")


def play_ahead(ledger, turns, **settings):
    """Brings Ann's table to a position, without the screen."""
    sitting = Sitting.open(ledger, "Ann", OpenFace).reseat(OpenFace("Ann", **settings)).deal()
    turns = list(turns)
    while sitting.in_play and (turns or not sitting.my_turn):
        sitting = step(sitting, lambda view: turns.pop(0))
    return sitting


async def test_a_whole_hand_by_keyboard_and_then_fantasyland(ledger, tame, decks):
    decks.append(DECK)
    async with sit(ledger, "ofc", players=2, rules=ofc.Rules(progressive=True)) as ann:
        await ann.press("d", "t", "n", "m", "r")
        assert not {"CONFIRM", "RESET"} & ann.live()
        await ann.press(*"bbbbb", "enter", *"mm", "c", "right", "t", "left", "t", "c")
        assert "BOTTOM" not in ann.live()  # it is full
        await ann.press(*"mmc", *"tmc")
        await ann.sees("FANTASYLAND", "Ann v Bea", "full house +6")
        boards = ann.hand.boards
        assert boards[0] == ofc.Board.parse("QsQh6h / KsKh8c7d5s / AsAhAd9s9h")
        assert ann.balance == 1000 + ofc.score(boards)[0] != 1000
        await ann.press("e")
        await ann.sees("Ann: royalties 13, Fantasyland next hand with 14 cards")
        await ann.press("escape", "d")
        await ann.sees("Place 13 cards", "FANTASYLAND, 14 cards")
        await ann.press("a", "b", "h", "1", "enter")
        assert ann.hand.fantasyland == (14, 0) and not ann.hand.result.fouled[0]
    ledger.audit()


async def test_placing_by_mouse(ledger, tame, decks):
    decks.append(DECK)
    play_ahead(ledger, TURNS[:1])
    async with sit(ledger, "ofc") as ann:
        top, middle = (14, 3), (20, 6)
        await ann.click((45, 14), top)  # the deuce
        await ann.pilot.mouse_down(offset=(35, 14))
        await ann.pilot.mouse_up(offset=middle)  # a king, dragged
        await ann.sees("CONFIRM, or UNDO")
        await ann.click((8, 3))  # the deuce, taken back
        await ann.sees("Place 1 card")
        await ann.click("UNDO", "RESET", "MIDDLE", "TOP", " CONFIRM")
        assert "Ann places K♥ top, K♠ middle; discards 2♣" in ann.log
        assert "Bea places" in ann.log and ann.log.count("discards") == 1


async def test_a_certain_foul_is_warned_of(ledger, tame, decks):
    decks.append(DECK)
    play_ahead(ledger, ["9s9h / AsAhAd /", "/ / KsKh"])
    async with sit(ledger, "ofc") as ann:
        await ann.press("b")
        assert "foul" not in ann.text
        await ann.press("right", "b")  # no full house can come now
        await ann.sees("A foul is certain: UNDO")
        await ann.press("c")
        await ann.sees("WILL FOUL")
        await ann.press(*"mmc", *"tbc")
        await ann.sees("FOULED")


def test_the_warning_is_exact_in_fantasyland():
    cards = "As Ah Ad Ks Kh Qc Jd 9c 8d 7h 5s 4c 3d 2h"
    hand = ofc.Hand(deck=pf.Deck.stacked(cards), fantasyland=(14, 14))
    draft = Draft(hand.view(0))
    draft.place(0)
    assert not draft.must_foul()
    draft.place(0)  # aces on top need two better rows, and only a straight can be made
    assert draft.must_foul()
    draft.undo()
    assert not draft.must_foul()


async def test_an_opponents_fantasyland_stays_hidden(ledger, tame, decks, monkeypatch):
    decks.append(" ".join(cards for turn in zip(BEA, ANN, strict=True) for cards in turn))
    sitting = Sitting.open(ledger, "Ann", OpenFace).reseat(OpenFace("Ann")).deal()
    with monkeypatch.context() as patch:
        turns = iter(TURNS)
        patch.setattr(ofc, "auto_action", lambda view: next(turns))
        played_out(sitting, ofc.quick_action)
    async with sit(ledger, "ofc") as ann:
        await ann.press("d")
        await ann.sees("FANTASYLAND, 14 cards", "░░░")
        hidden = ann.hand.view(1).cards
        seen = "\n".join(ann.lines[:18]) + ann.log.partition("Hand 2")[2]
        names = [str(card)[0].replace("T", "10") + "♣♦♥♠"[card.suit] for card in hidden]
        assert len(names) == 14 and not [name for name in names if name in seen]


async def test_three_real_players_at_a_rising_stake(ledger):
    async with sit(ledger, "ofc") as ann:
        await ann.press("right", "down", "right", "down")
        await ann.type("1")
        await ann.press("down", "down", "down", "right", "enter", "p")
        await ann.sees("1 a point, up in 1")
        assert ["Royal", "flush", "30", "15"] in [line.strip("│ ").split() for line in ann.lines]
        await ann.press("escape", "u")
        await ann.sees("The stake rises every 1 hand: 1, 2, 3")
        await ann.press("escape", "d")
        while ann.table.sitting.in_play:
            await ann.press("h", "1", "enter")
        earned = any(ann.hand.result.fantasyland)  # the deal is random
        stake = "1 a point for Fantasyland" if earned else "2 a point"
        await ann.sees(stake, "Ann v Bea", "Ann v Cyrus")
    ledger.audit()


@pytest.mark.parametrize(("level_hands", "label"), [(0, "DEAL"), (3, "DEAL A NEW MATCH")])
async def test_a_broke_opponent_rebuys_or_is_out(ledger, tame, decks, level_hands, label):
    decks.append(DECK)
    play_ahead(ledger, TURNS, depth=5, level_hands=level_hands)
    async with sit(ledger, "ofc") as ann:
        assert ann.balance == 1005 and label in ann.live()
        assert ("You win the match: 1. Ann, 2. Bea" in ann.log) == bool(level_hands)
        await ann.press("d")
        assert sorted(ann.hand.stacks) == ([5, 5] if level_hands else [5, 10])


async def test_fantasyland_is_set_early_while_another_thinks(ledger, tame, decks, monkeypatch):
    decks.append(DECK)
    rules = ofc.Rules(early_fantasyland=True, rake=ofc.Rake(50))
    won = play_ahead(ledger, TURNS, rules=rules).scene.hand.result.points[0]
    turns = threading.Semaphore(0)
    monkeypatch.setattr(ofc, "auto_action", lambda view: turns.acquire() and ofc.quick_action(view))
    try:
        async with sit(ledger, "ofc") as ann:
            await ann.sees(
                f"The house takes {won // 2} in rake", f"Balance {1000 + won - won // 2:,}"
            )
            await ann.pilot.press("d")
            await ann.sees("Place 13 cards")
            await ann.pilot.press(*"bbbbb")
            turns.release()
            await ann.until(lambda: ann.hand.boards[1].room != (3, 5, 5))
            await ann.sees("Place 8 cards")  # what she has laid stays
            await ann.pilot.press(*"mmmmmtttc")
            turns.release()  # her move is stored after the one that Bea is thinking of
            await ann.until(lambda: ann.hand.boards[0].complete)
            assert ann.hand.player == 1
            turns.release(9)
            await ann.until(lambda: "DEAL" in ann.live())
    finally:
        turns.release(9)
    ledger.audit()


async def test_fantasyland_is_played_at_the_stake_that_earned_it(ledger, tame, decks):
    decks += DECK, PLAIN.replace("/", "")
    play_ahead(ledger, TURNS, stake=2, level_hands=1)
    async with sit(ledger, "ofc") as ann:
        await ann.sees("2 a point for Fantasyland")
        await ann.press("d")
        assert (ann.hand.fantasyland, ann.hand.stake) == ((14, 0), 2)
    sitting = Sitting.open(ledger, "Ann", OpenFace)
    assert sitting.play(PLAIN).deal().scene.hand.stake == 6
