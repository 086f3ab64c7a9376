"""Deuce to seven and jokers at the table."""

import json
import shlex

import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast._games import OFC
from poker_fast.cli.commands.play import _changes
from poker_fast.table import cards
from poker_fast.table.canvas import Canvas
from poker_fast.table.export import export_hand
from poker_fast.table.ofc.draft import Draft
from poker_fast.table.ofc.rows import read_low
from tests.table.player import sit
from tests.table.test_felts import SIZES, painted
from tests.table.test_ofc import BEA, play_ahead

pytestmark = pytest.mark.unsanitized

DEUCE, JOKERS = ofc.Rules(middle="deuce"), ofc.Rules(jokers=2)
# Queens, by a joker that aces would foul, over kings, over a full house.
WILD = ("X1 As Ah 9s 9h", "Ks Kh 2c", "X2 Qh 2d", "8c 7d 3c", "6h 5s 3d")
WILD_TURNS = ("/ / X1AsAh9s9h", "/ KsKh /", "X2Qh / /", "/ 8c7d /", "6h / 5s /")
# Kings, over the best low, over a full house.
LOW = ("As Ah 7d 5s 2c", "Ks Kh 9d", "4d 3c 2d", "9s 9h 3d", "Ad 6h 5c")
LOW_TURNS = ("/ 7d5s2c / AsAh", "KsKh / /", "/ 4d3c /", "/ / 9s9h", "6h / / Ad")


def dealing(ann):
    return " ".join(dealt for turn in zip(ann, BEA, strict=True) for dealt in turn)


def words(player):
    return " ".join(player.text.replace("│", " ").split())


async def test_jokers_from_the_options_to_fantasyland(ledger, tame, decks):
    decks += [dealing(WILD), "X2 X1 Ac Kc Qc 9d 9h 9s 5d 5h 4s 3d 2h 7s"]
    async with sit(ledger, "ofc") as ann:
        await ann.press("up", "left", "enter", "d")
        await ann.sees("1 a point, 2 jokers", "▗JKR▖", "▐ ★ ▌", "You get X1 A♠")
        await ann.press(*"bbbbbc", *"mmc")
        await ann.sees("▐ ★ ▌▐A♠ ▌▐A♥ ▌▐9♠ ▌▐9♥ ▌ wild")
        await ann.click("★", "TOP", "TOP", " CONFIRM")
        await ann.press(*"mmc", "t")
        assert ann.text.count("★") == 2
        await ann.press("m")  # the last card is laid, and not yet confirmed
        assert "★" not in ann.text and "▐Q♠ ▌▐Q♥ ▌" in ann.text
        await ann.press("c")
        await ann.sees("pair +7", "full house +6", "FANTASYLAND")
        assert ann.text.count("JKR") == 2 and "★" not in ann.text
        await ann.press("d", "a", *"bbbbb")
        assert "foul" not in ann.text
        await ann.press("r", "h", "1", "c")
        await ann.sees("royal +25")
        assert ann.hand.fantasyland == (14, 0)
    ledger.audit()


async def test_a_hand_with_jokers_resumes_and_can_be_checked(ledger, tame, decks, cli, tmp_path):
    decks.append(dealing(WILD))
    play_ahead(ledger, WILD_TURNS[:4], rules=JOKERS)
    async with sit(ledger, "ofc") as ann:
        assert ann.text.count("★") == 2
        await ann.press(*"tmc", "u")
        assert "two jokers, X1 and X2. A joker stands for any card that is not in" in words(ann)
        await ann.press("escape", "e")
        await ann.sees("X2=Q♠ Q♥ 6♥")
        await ann.press("escape", "s")
        await ann.sees("X1 A♠ A♥ 9♠ 9♥ K♣")
        await ann.press("c", "g", "r", "e")
        await ann.sees("REPLAY OF HAND 1", "pair +7", "JKR")
        await ann.press("left", "left")
        assert ann.text.count("★") == 2
        command = shlex.split(ann.app.clipboard)
    run = cli(*command[1:], "--cards", WILD[0], "--json")
    assert run.status == 0 and len(json.loads(run.out)["deck"]) == 54
    export_hand(ledger, "Ann", ledger.entry(1), str(tmp_path))
    history = tmp_path / "hand-1.phh"
    assert "34 cards" in cli("verify", tmp_path / "hand-1.reveal.json", "--history", history).out


async def test_deuce_to_seven_to_a_fantasyland_that_can_only_foul(ledger, tame, decks):
    decks += [dealing(LOW), "As Ah Ad Ac Ks Kh Kd Qs Qh Js Jh Jd 2c 3d 4h"]
    play_ahead(ledger, LOW_TURNS[:2], rules=DEUCE)
    async with sit(ledger, "ofc") as ann:
        await ann.sees("deuce to seven", "7 draw")
        await ann.press("left", "m")  # a pair of deuces
        await ann.sees("A foul is certain: UNDO")
        await ann.press("n", "right", *"mm")
        assert "foul" not in ann.text
        await ann.press("c", *"bbc", *"btc")
        await ann.sees("pair +8", "7-5 low +8", "Ann: royalties 22", "Fantasyland with 15 cards")
        await ann.press("p")
        for line in "25 7-5-4-3-2 8", "15 Seven-high 4", "Eight-high 2", "Nine-high 1", "-high 0":
            assert line in words(ann)
        await ann.press("escape", "u")
        assert "Kings or better on top" in words(ann) and "bottom ≥ middle" not in words(ann)
        await ann.press("escape", "d")
        await ann.sees("FANTASYLAND, 15 cards", " A foul is certain ")
        await ann.press("h", "1", "c")
        await ann.sees("FOULED", "no low")
    ledger.audit()


async def test_options_that_do_not_go_together_are_refused(ledger):
    async with sit(ledger, "ofc", rules=ofc.Rules(progressive=True)) as ann:
        await ann.press("o", "up", "right", "enter")
        await ann.sees("Progressive does not go with")
        await ann.press("right", "enter")
        assert ann.table.sitting.game.rules == ofc.Rules(progressive=True, jokers=1)


def test_the_flags_of_play(cli, tmp_path):
    assert _changes(OFC, middle="deuce") == {"rules": DEUCE}
    assert _changes(OFC, jokers=0) == {"rules": ofc.Rules()}  # the way back
    play = "play", "--data", tmp_path
    assert cli(*play, "ofc", "--jokers", 2).refused("needs a terminal")
    assert cli(*play, "ofc", "--jokers", 1, "--middle", "deuce").refused("does not go with")
    assert cli(*play, "pineapple", "--jokers", 2).refused("--jokers is an option of play ofc")
    assert cli(*play, "--middle", "deuce").refused("--middle is an option of play ofc")


@pytest.mark.parametrize(
    ("row", "label"),
    [
        ("", "low"),
        ("2c 8d", "8 draw"),
        ("6c 5c 4c 3c", "6 draw"),
        ("2c 2d", "no low"),
        ("Jc", "no low"),
        ("9c Td 7h 3s 2c", "10-9 low"),
        ("Ac 5d 4h 3s 2c", "no low"),
        ("6c 5d 4h 3s 2c", "no low"),
        ("7c 5c 4c 3c 2c", "no low"),
    ],
)
def test_the_label_of_a_low(row, label):
    assert read_low(pf.parse_cards(row), DEUCE)[1] == label


def test_in_fantasyland_the_warning_knows_which_jokers_are_in_hand():
    rags = "As Ah 2h 9c 9d 4c Qd Qh 3d Kc 7h 5s"
    for others, fouls in ("X1 X2", False), ("Tc 6s", True):
        deck = pf.Deck.stacked(f"{rags} {others}", jokers=2)
        draft = Draft(ofc.Hand(JOKERS, deck=deck, fantasyland=(14, 14)).view(0))
        draft.lay(ofc.Action.parse("As Ah 2h / 9c 9d 4c / Qd Qh 3d"))
        assert draft.must_foul() == fouls


def test_jokers_stay_first_in_either_order():
    draft = Draft(ofc.Hand(JOKERS, deck=pf.Deck.stacked("2s X1 Ac X2 Kd")).view(0))
    assert pf.format_cards(draft.cards) == "X2 X1 Ac Kd 2s"
    draft.rearrange()
    assert pf.format_cards(draft.cards)[5:] == " 2s Kd Ac"
    draft.rearrange()
    assert pf.format_cards(draft.cards) == "X2 X1 Ac Kd 2s"


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("size", [cards.LARGE, cards.ROOMY, cards.MEDIUM, cards.SMALL, cards.TINY])
def test_a_joker_is_drawn_in_every_size(size, colour):
    (joker,) = pf.Deck.stacked("X2").deal()

    def drawn(mood, stands_for=None):
        canvas = Canvas(*size, colour)
        cards.draw_card(canvas, 0, 0, joker, size, mood, stands_for)
        return "".join(canvas.strip(y).text for y in range(size.height))

    for mood in "plain", "picked", "new", "dim":
        wild, ten = drawn(mood), drawn(mood, pf.Card("Ts"))
        assert all("JOKER" in text or "JKR" in text for text in (wild, ten))
        if size != cards.TINY:  # that of the discards, which stand for nothing
            assert "★" in wild and "★" not in ten and "10" in ten and "♠" in ten


def test_jokers_are_written_among_other_cards():
    assert cards.written("X1Ts / 2cX2 X1=Qs BOX1 X3", True).plain == "X1 10♠ / 2♣ X2 X1=Q♠ BOX1 X3"


@pytest.mark.parametrize("rules", [DEUCE, JOKERS])
def test_three_boards_are_drawn_whole_at_every_size(rules):
    hand = ofc.Hand(rules, 3, deck=pf.Deck.stacked("X1 X2" if rules.jokers else "", 1))
    while hand.player is not None:
        painted(hand)
        hand.apply(hand.view(hand.player).default_action())
    for size in SIZES:
        text = painted(hand, size)[1]
        assert text.count("▗") == text.count("▘") == 39 and "…" not in text
        assert text.count("JKR") + text.count("JOKER") == rules.jokers
