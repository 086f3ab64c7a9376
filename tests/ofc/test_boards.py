import pickle
import random

import pytest

import poker_fast as pf
from poker_fast import ofc
from tests.ofc import model

TEXT = "QsQh2d / 9c9d9h3s4s / AcKcJc7c5c"


@pytest.mark.parametrize(
    "text",
    [
        "qs qh 2d/9c 9d 9h 3s 4s/ac kc jc 7c 5c",
        "2d, Q♠, Q♥ / [9c 9d 9h 3s 4s] / A♣K♣J♣7♣5♣",
        "QsQh2d | 9c9d9h3s4s | AcKcJc7c5c",
        "QsQh2d; 9c9d9h3s4s; AcKcJc7c5c",
        "\ufeffQs Qh 2d\r\n9c 9d 9h 3s 4s\r\n\r\nAc Kc Jc 7c 5c\r\n",
    ],
)
def test_a_board_as_people_type_it(text):
    assert ofc.Board.parse(text) == ofc.Board.parse(TEXT)
    assert hash(ofc.Board.parse(text)) == hash(ofc.Board.parse(TEXT))


@pytest.mark.parametrize("kind", [ofc.Board, ofc.Action])
@pytest.mark.parametrize("text", [TEXT, "- / - / -", "- / 9c / AcKc"])
def test_rows_go_to_text_and_back(kind, text):
    rows = kind.parse(text)
    assert str(rows) == text
    assert eval(repr(rows), vars(ofc)) == pickle.loads(pickle.dumps(rows)) == rows
    with pytest.raises(AttributeError):
        rows.top = ()


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("QsQh2d / 9c9d", pf.CardError, "three rows"),
        ("Qs / 9c / Ac / 2d", pf.CardError, "three rows"),
        ("AcKcJc7c5c / 9c9d9h3s4s / QsQh2d", pf.CardError, "top row holds 3"),
        ("Qs / 9c / Qs", pf.DuplicateCardError, "Qs"),
        ("Qs / 9x / ", pf.CardError, "9x"),
        (" " * 5000, pf.LimitError, "too long"),
        (None, TypeError, "None"),
    ],
    ids=range(7),
)
def test_bad_boards(text, error, words):
    with pytest.raises(error, match=words):
        ofc.Board.parse(text)


def test_an_unfinished_board():
    board = ofc.Board("Qs", bottom=["Ac", 44])
    assert (board.room, board.complete) == ((2, 5, 3), False)
    assert board.after("Qh / 9c /") == ofc.Board.parse("QsQh / 9c / AcKc")
    assert board != ofc.Action(*board.rows)
    with pytest.raises(pf.CardError, match="top row is short"):
        ofc.royalties(board)
    with pytest.raises(pf.IllegalActionError, match="room for 2"):
        board.after("2c3c4c / /")
    with pytest.raises(pf.DuplicateCardError):
        board.after("/ Qs /")


@pytest.mark.parametrize(
    ("board", "gone", "certain"),
    [
        ("/ /", "", False),
        ("AcAdAh / /", "", False),
        ("AcAd / / KcKdQhJs9c", "", True),
        ("KcKd2s / 3c5d9hAh / 7c7d7h", "", False),
        ("KcKd2s / 3c5d9hAh / 7c7d7h", "AcAdAs", True),
        # The middle and the bottom each need the last ace.
        ("KcKd2s / 3c5d9hAh / AdQd7h4s", "Ac", True),
        ("KcKd2s / 3c5d9hAh / AdQd7h4s", "", False),
        # The only cards left for the middle give it a flush.
        ("2c2d / 4h4d / 9c9d9h8s", "", False),
        ("2c2d3c / 4h7h9hJh / 5c5d5s8sKd", "4c4d4s7c7d7s9c9d9sJcJdJs", True),
        ("2c3d5h / 7c5s4d3h / 7d5c4h3s2d", "2h2s", True),
        ("2c3d5h / 7c5s4d3h / 7d5c4h3s2d", "2h", False),
    ],
)
def test_certain_fouls(board, gone, certain):
    assert ofc.Board.parse(board).must_foul(gone) is certain


def test_a_certain_foul_is_one_with_no_live_completion():
    rng, answers = random.Random(2), []
    for _ in range(30_000 if model.THOROUGH else 1200):
        deck = model.rich_deck(rng, 20)
        missing = rng.sample(range(13), rng.randint(1, 6))
        rows = [
            [deck[at] for at in range(*ends) if at not in missing]
            for ends in [(0, 3), (3, 8), (8, 13)]
        ]
        to_come = [deck[at] for at in missing] + deck[13 : 13 + rng.randint(0, 7 - len(missing))]
        expected = not any(
            model.live(model.strengths(full)) for full in model.completions(rows, to_come)
        )
        assert ofc.Board(*rows).must_foul(set(range(52)) - set(to_come)) is expected
        answers.append(expected)
    assert 0.2 < sum(answers) / len(answers) < 0.8


def test_too_many_cards_gone():
    with pytest.raises(pf.CardError, match="too many cards are gone"):
        ofc.Board().must_foul(range(40))
