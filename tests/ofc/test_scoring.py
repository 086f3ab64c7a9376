import json
import random
from dataclasses import astuple

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast._binding import ofc_arrays
from poker_fast.ofc.rules import packed_rules
from tests.ofc import model

STRONG = "QsQh2d / 9c9d9h3s4s / AcKcJc7c5c"  # royalties 7 + 2 + 4
WEAK = "2c3c4d / 8s8h5d6d7d / TsThKd2h2s"
FOULED = "AsAhAd / KsKh3d3h4h / JsJh5s6s7s"


def random_game(rng, players):
    deck = model.rich_deck(rng, 13 * players)
    return [model.board_of(deck[13 * seat : 13 * seat + 13], rng) for seat in range(players)]


def test_worked_examples():
    assert ofc.score([STRONG, WEAK]) == (19, -19)
    assert ofc.score([WEAK, STRONG], ofc.Rules(scoop_bonus=0)) == (-16, 16)
    assert ofc.score([FOULED, WEAK]) == (-6, 6)
    assert ofc.score([STRONG, WEAK, FOULED]) == (38, -13, -25)
    assert ofc.score([FOULED, "QsQhQd / 9c9d2h3s4s / AcKcJc7c5c"]) == (0, 0)
    # Two rows and a tie are no scoop, and a beaten row still collects its royalty.
    assert ofc.score(["2s3s5d / 8c8d4c6c7c / AhKhQhJh9h", "2c3c5h / 7s7h4d6d8h / 9s9cTsTcJs"]) == (
        6,
        -6,
    )
    assert ofc.score([STRONG, "2c3c4d / 8s8h5d6d7d / TsThTd2h2s"]) == (8, -8)


def test_the_sheet():
    sheet = ofc.score_sheet([STRONG, WEAK, FOULED], stake=5)
    assert tuple(map(astuple, sheet.pairings)) == (
        ((0, 1), (1, 1, 1), 3, 13, 19, 95),
        ((0, 2), (1, 1, 1), 3, 13, 19, 95),
        ((1, 2), (1, 1, 1), 3, 0, 6, 30),
    )
    assert (sheet.fouled, sheet.royalties) == ((False, False, True), (13, 0, 0))
    assert (sheet.chips, sheet.fantasyland) == ((190, -65, -125), (14, 0, 0))
    assert json.loads(json.dumps(sheet.to_dict())) == sheet.to_dict()
    assert "Cy: fouled, for the top beats the middle" in sheet.text(["Al", "Bo", "Cy"])


@pytest.mark.parametrize(
    ("boards", "stacks", "paid"),
    [
        ((STRONG, WEAK, FOULED), (100, 100, 100), (19, 19, 6)),
        ((STRONG, WEAK, FOULED), (25, 100, 100), (19, 6, 6)),  # a winner wins no more than a stack
        ((STRONG, WEAK, FOULED), (100, 100, 20), (19, 19, 1)),
        ((STRONG, WEAK, FOULED), (100, 4, 100), (4, 19, 6)),  # what was lost can be won back
        ((FOULED, WEAK, STRONG), (10, 5, 100), (-5, -5, -10)),  # and what was won can be lost
        ((FOULED, WEAK, STRONG), (6, 100, 100), (-6, 0, -19)),
    ],
)
def test_table_stakes(boards, stacks, paid):
    sheet = ofc.score_sheet(boards, stacks=stacks)
    assert tuple(pair.chips for pair in sheet.pairings) == paid
    assert sheet.chips == (paid[0] + paid[1], paid[2] - paid[0], -paid[1] - paid[2])
    assert sheet.points == ofc.score(boards)


def test_scores_agree_with_the_model_and_the_core(backend):
    rng = random.Random(3)
    for players in 2, 3, 2, 3:
        rules = model.random_rules(rng)
        games = [random_game(rng, players) for _ in range(140)]
        batch = ofc.score_many([[board.cards for board in game] for game in games], rules)
        for game, scored in zip(games, batch.tolist(), strict=True):
            rows = [model.strengths(board.rows) for board in game]
            assert scored == [sum(model.points(a, b, rules) for b in rows) for a in rows]
            stacks = [rng.randint(1, 60) for _ in game]
            sheet = ofc.score_sheet(game, rules, stake=3, stacks=stacks)
            assert list(sheet.points) == scored
            assert sum(sheet.chips) == 0
            assert all(abs(won) <= stack for won, stack in zip(sheet.chips, stacks, strict=True))
        judged = ofc.judge_many([game[0].cards for game in games], rules)
        sheets = [ofc.score_sheet(game, rules) for game in games]
        for name, found in vars(judged).items():
            assert found.tolist() == [getattr(sheet, name)[0] for sheet in sheets]


def dealt(n, players=2):
    return pf.deal_many(n, 13 * players, seed=n).reshape(n, players, 13)


@pytest.mark.parametrize("players", [2, 3])
def test_blocks_agree_with_the_plain_twin(backend, players):
    rng = random.Random(players)
    for n in 0, 1, 63, 64, 65, 128, 129, 50_000:
        rules, games, plain = (
            model.random_rules(rng),
            dealt(n, players),
            np.empty((n, players), np.int64),
        )
        assert ofc_arrays.score(packed_rules(rules), [games], plain, plain=True) == n
        assert np.array_equal(ofc.score_many(games, rules), plain)


def test_the_largest_score_does_not_wrap(backend):
    most = dict.fromkeys(model.CATEGORIES, 1000)
    table = ofc.Royalties(top={"QQ": 1000}, middle=most, bottom=most)
    game = [ofc.Board.parse(b).cards for b in (STRONG, FOULED, "TsThKd / 8s8h5d6d7d / 2c3c4d2h2s")]
    scored = ofc.score_many([game] * 100, ofc.Rules(royalties=table, scoop_bonus=1000))
    assert scored.tolist() == [[8006, -4003, -4003]] * 100


@pytest.mark.parametrize("players", [2, 3])
def test_a_bad_game_is_named_wherever_the_fault_lies(backend, players):
    good, cards = dealt(150, players), 13 * players
    for first in range(cards):
        for second in range(first + 1):
            games, row = good.copy(), (first * cards + second) % 150
            flat = games[row].reshape(-1)
            flat[first] = flat[second] if second < first else 52 + 5 * first
            error = pf.DuplicateCardError if second < first else pf.CardError
            with pytest.raises(error, match=f"row {row}:"):
                ofc.score_many(games)


def test_any_layout_of_array():
    games = dealt(200)
    expected = ofc.score_many(games)
    for same in (
        games.astype(">i4"),
        np.asfortranarray(games),
        games.repeat(2, 0)[::2],
        games.tolist(),
    ):
        assert np.array_equal(ofc.score_many(same), expected)
    for out in np.empty((200, 2), np.int64), np.empty((2, 200), ">i8").T:
        assert ofc.score_many(games, out=out) is out and np.array_equal(out, expected)
    assert ofc.score_many([]).size == ofc.judge_many([]).fouled.size == 0


def test_bad_arrays():
    games = dealt(100).astype(np.int64)
    wrapping, twice = games.copy(), games[:, 0].copy()
    wrapping[70, 1, 4] += 256
    twice[9, 0] = twice[9, 12]
    folded = np.lib.stride_tricks.as_strided(np.empty(101, np.int64), (100, 2), (8, 8))
    for call, error, words in [
        (lambda: ofc.score_many(wrapping), pf.CardError, "row 70"),
        (lambda: ofc.judge_many(twice), pf.DuplicateCardError, "row 9"),
        (lambda: ofc.score_many(games * 1.0), TypeError, "integers"),
        (lambda: ofc.score_many(games[0]), pf.PokerError, "3 dimension"),
        (lambda: ofc.score_many(games[:, :1]), pf.PokerError, "2 or 3 boards"),
        (lambda: ofc.score_many(games[:, :, :12]), pf.CardError, "13 cards"),
        (lambda: ofc.score_many(games, out=np.empty((99, 2), np.int64)), pf.PokerError, "shape"),
        (lambda: ofc.score_many(games, out=np.empty((100, 2))), TypeError, "int64"),
        (lambda: ofc.score_many(games, out=games[:, :, 0]), pf.PokerError, "overlaps the input"),
        (lambda: ofc.score_many(games, out=folded), pf.PokerError, "overlaps itself"),
    ]:
        with pytest.raises(error, match=words):
            call()


@pytest.mark.parametrize(
    ("boards", "error"),
    [
        ([STRONG], pf.RulesError),
        ([STRONG, STRONG], pf.DuplicateCardError),
        ([STRONG, WEAK, FOULED, "//"], pf.PokerError),
        ([STRONG, "2c / /"], pf.CardError),
        ([STRONG, 7], TypeError),
        (STRONG, TypeError),
        (iter(lambda: "//", None), pf.PokerError),
    ],
)
def test_bad_boards(boards, error):
    with pytest.raises(error):
        ofc.score(boards)
