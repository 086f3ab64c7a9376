import itertools
import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import ofc
from tests.ofc import model

# Each is in suits and ranks that leave room for a royal in spades below it.
HANDS = {
    "high_card": "8c7d5h4c2d",
    "pair": "8c8d5h4c2d",
    "two_pair": "8c8d5h5c2d",
    "three_of_a_kind": "8c8d8h4c2d",
    "straight": "8c7d6h5c4d",
    "flush": "9c7c5c4c2c",
    "full_house": "8c8d8h5c5d",
    "four_of_a_kind": "8c8d8h8s2d",
    "straight_flush": "8c7c6c5c4c",
    "royal_flush": "AhKhQhJhTh",
}
TABLES = {
    ofc.AMERICAN: {
        "middle": (0, 0, 0, 2, 4, 8, 12, 20, 30, 50),
        "bottom": (0, 0, 0, 0, 2, 4, 6, 10, 15, 25),
    },
    ofc.RUSSIAN: {
        "middle": (0, 0, 0, 2, 4, 8, 12, 16, 20, 30),
        "bottom": (0, 0, 0, 0, 2, 4, 6, 8, 10, 15),
    },
}


def row_royalties(board, table):
    """By the Python rules, and checked against the core's."""
    rules, board = ofc.Rules(royalties=table), ofc.Board.parse(board)
    rest = [card for card in range(52) if card not in board.cards]
    sheet = ofc.score_sheet([board, model.board_of(rest)], rules)
    assert not board.fouled
    in_c = ofc.judge_many([board.cards], rules).royalties[0]
    assert in_c == ofc.royalties(board, rules) == sum(sheet.row_royalties[0])
    return sheet.row_royalties[0]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("category", range(10))
def test_every_middle_and_bottom_royalty(table, category):
    hand, paid = HANDS[model.CATEGORIES[category]], TABLES[table]
    middle = row_royalties(f"2s3s4s / {hand} / AsKsQsJsTs", table)
    assert middle == (0, paid["middle"][category], paid["bottom"][9])
    bottom = row_royalties(f"2h3h4h / 7s5s4s3d2s / {hand}", table)
    assert bottom == (0, 0, paid["bottom"][category])


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("rank", range(13))
def test_every_top_royalty(table, rank):
    own, kicker, low, high = (model.RANKS[r] for r in (rank, *sorted({0, 1, 2, 3} - {rank})[:3]))
    below = f"{low}c{low}d{low}h{low}s{kicker}c / {high}c{high}d{high}h{high}s{kicker}d"
    pair = row_royalties(f"{own}c{own}d{kicker}s / {below}", table)[0]
    assert pair == (0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9)[rank]
    assert row_royalties(f"{own}c{own}d{own}s / {below}", table)[0] == 10 + rank


@pytest.mark.parametrize(
    ("board", "fouled"),
    [
        ("QsQh9s / QcQd9c3d2h / AcAd5h6h8c", False),
        ("QsQh9s / QcQd8d7d6s / AcAd5h6h8c", True),
        ("QsQh2s / QcQd5d4d3s / AcAd5h6h8c", False),
        ("AsKsQs / AhKhQh3d2c / 5c5d6h7h9c", False),
        ("AsKsQs / AhKhJhTd9s / 5c5d6h7h9c", True),
        ("2c3d4h / AsKsQd9h8h / AhKhQc9d8d", False),
        ("2c3d4h / AsKsQd9h8h / AhKhQc9d7d", True),
        ("2c3d4h / AsKsQs9s8s / AhKhQh9h8h", False),
        ("KcQdJh / As2s3d4h5h / 2h3h4c5d6d", False),
        ("KcQdJh / 2h3h4c5d6d / As2s3d4h5h", True),
        ("KcQdJh / As2s3s4s5s / 2h3h4h5h6h", False),
        ("KcQdJh / 2h3h4h5h6h / As2s3s4s5s", True),
        ("2c3d4h / AsKsQsJsTs / AhKhQhJhTh", False),
        ("2c3d4h / AsKsQsJsTs / 9hKhQhJhTh", True),
        ("2c2d2h / AsAhKsKhQd / 5c5d5h5s9d", True),
        ("2c2d2h / 3s3h3d4h6d / 5c5d5h5s9d", False),
        ("4c4d4h / 3s3h3dAhKd / 5c5d5h5s9d", True),
        ("AcAdKh / 3s3h2d2h4d / 5c5d5h5s9d", False),
        ("AsKsQs / 3s3h2d7h4d / 5c5d5h6s9d", False),
    ],
)
def test_foul_boundaries(board, fouled):
    board = ofc.Board.parse(board)
    assert board.fouled is fouled
    assert board.must_foul() is fouled
    assert ofc.judge_many([board.cards]).fouled[0] == fouled
    assert not fouled or ofc.royalties(board) == 0


def earned(board, dealt=0, repeats=0, **rules):
    board = ofc.Board.parse(board)
    other = model.board_of([card for card in range(52) if card not in board.cards])
    rules = ofc.Rules(**rules)
    sheet = ofc.score_sheet([board, other], rules, fantasyland=[dealt, 0], repeats=[repeats, 0])
    assert dealt or ofc.judge_many([board.cards], rules).fantasyland[0] == sheet.fantasyland[0]
    return sheet.fantasyland[0]


@pytest.mark.parametrize(
    ("top", "cards"),
    [("AsKsQs", 0), ("JsJhAs", 0), ("QsQh2s", 14), ("QsQhAs", 14), ("KsKh2s", 15), ("KsKhAs", 15),
     ("AsAh2s", 16), ("AsAhKs", 16), ("2s2h2d", 17), ("AsAhAd", 17)],
)  # fmt: skip
def test_fantasyland_entry(top, cards):
    board = f"{top} / 3c4d5h6s7c / 8c8d8h9c9d"
    assert earned(board, progressive=True) == cards
    assert earned(board) == earned(board, repeat="never") == (cards and 14)
    assert earned(board, fantasyland=False) == 0
    assert earned(f"{top} / 8c8d8h9c9d / 3c4d5h6s7c") == 0


TRIPS, QUADS = "2s2h2d / 3c4d5h6s7c / 8c8d8h9c9d", "AsAh2d / 3c4d5h6s7c / 8c8d8h8s9d"
BOTH, MIDDLE = "2s2h2d / 3c4d5h6s7c / 8c8d8h8s9d", "AsAh2d / 3c3d3h6s6c / 8c8d8h9c9d"


def test_repeats():
    boards = TRIPS, QUADS, BOTH, MIDDLE, "2s2h2d / 3c3d3h6s6c / 8c8d8h9c9d"
    for rules, expected in [
        ({}, [14, 14, 14, 0, 14]),
        ({"repeat_middle": True}, [14, 14, 14, 14, 14]),
        ({"repeat_needs_both": True}, [0, 0, 14, 0, 0]),
        ({"repeat_needs_both": True, "repeat_middle": True}, [0, 0, 14, 0, 14]),
        ({"repeat": "never"}, [0] * 5),
    ]:
        assert [earned(board, 14, **rules) for board in boards] == expected
    assert earned(QUADS) == 14 and earned("As7h2d / 3c4d5h6s7c / 8c8d8h8s9d") == 0
    assert earned("2s2h2d / 3c4d5h6sTc / 8c8d8h8s9d", 14) == 0
    assert earned(TRIPS, 16, progressive=True) == 14
    assert earned(TRIPS, 16, progressive=True, repeat_same_cards=True) == 16
    assert [earned(TRIPS, 14, n, repeat="classic") for n in (0, 1)] == [14, 0]
    assert earned(TRIPS, 14, 500) == 14


def test_rules_go_to_json_and_back():
    rng = random.Random(1)
    for rules in (model.random_rules(rng) for _ in range(30)):
        restored = ofc.Rules.from_dict(json.loads(json.dumps(rules.to_dict())))
        assert restored == rules == pickle.loads(pickle.dumps(rules))
        assert hash(restored) == hash(rules)
        assert eval(repr(rules), vars(ofc)) == rules
    assert ofc.Rules.from_dict({"royalties": "Russian"}) == ofc.Rules(royalties=ofc.RUSSIAN)


def test_a_table_is_written_loosely_and_cannot_change():
    pays = {"Full House": np.int8(7), pf.Category.FLUSH: 5, "straight": 0}
    table = ofc.Royalties(top={"qq": 3, "1010": 2}, bottom=pays)
    pays.clear()
    assert table.to_dict() == {
        "top": {"TT": 2, "QQ": 3},
        "middle": {},
        "bottom": {"flush": 5, "full_house": 7},
    }
    assert table.changed(bottom={"FLUSH": 0}).bottom == {"full_house": 7}
    with pytest.raises(TypeError):
        table.top["QQ"] = 4


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: ofc.Rules(repeat="twice"), pf.RulesError, "'twice'"),
        (lambda: ofc.Rules(scoop_bonus=-1), pf.RulesError, "-1"),
        (lambda: ofc.Rules(scoop_bonus=1001), pf.RulesError, "1001"),
        (lambda: ofc.Rules(scoop_bonus=True), TypeError, "True"),
        (lambda: ofc.Rules(progressive="no"), TypeError, "progressive"),
        (lambda: ofc.Rules(progressive=True, fantasyland=False), pf.RulesError, "none"),
        (lambda: ofc.Rules(royalties="russian"), TypeError, "ofc.RUSSIAN"),
        (lambda: ofc.Rules.from_dict({"scoop": 3}), pf.RulesError, "'scoop'"),
        (lambda: ofc.Rules.from_dict({"royalties": "french"}), pf.RulesError, "'french'"),
        (lambda: ofc.Rules.from_dict([]), TypeError, "mapping"),
        (lambda: ofc.Royalties(top={"AK": 1}), pf.RulesError, "'AK'"),
        (lambda: ofc.Royalties(top={"QQ": 1, "qq": 2}), pf.RulesError, "twice"),
        (lambda: ofc.Royalties(middle={"boat": 1}), pf.RulesError, "'boat'"),
        (lambda: ofc.Royalties(middle={"flush": 1.5}), TypeError, "1.5"),
        (lambda: ofc.Royalties(middle={"flush": 10**30}), pf.RulesError, "1,000"),
        (lambda: ofc.Royalties(bottom=itertools.count()), TypeError, "bottom"),
        (lambda: ofc.AMERICAN.changed(back={}), pf.RulesError, "'back'"),
        (lambda: ofc.royalties(TRIPS, ofc.RUSSIAN), TypeError, "ofc.Rules"),
    ],
)
def test_bad_rules(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_the_game_loads_no_numpy():
    code = "import sys, poker_fast.ofc as o; o.Match().deal(); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_public_name_exists():
    assert all(getattr(ofc, name) for name in dir(ofc))
    assert callable(ofc.score) and callable(ofc.royalties) and callable(ofc.advise)
