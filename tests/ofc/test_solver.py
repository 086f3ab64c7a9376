import itertools
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast._binding import ofc as binding
from poker_fast.cards import cards_of, mask_of
from poker_fast.ofc.rules import packed_rules
from tests.ofc import model

AWKWARD = {
    "three sets of quads": "2c2d2h2s 9c9d9h9s AcAdAhAs Kd 3c",
    "eleven of a suit": "2s3s4s5s7s8s9sTsQsKsAs Ah Kd 2c",
    "eight of a suit": "KcQcTc9c8c7c6c2c QsJd8s7h6s4d",
    "a whole suit": "2h3h4h5h6h7h8h9hThJhQhKhAh",
    "no pair at all": "2c3d4h5s6c7d8h9sTcJdQhKsAc",
    "two royals": "AsKsQsJsTs AhKhQhJhTh AdAc 9s9h",
    "seven pairs": "2c2d4h4s6c6d8h8sTcTdQhQsAcAd",
    "wheels": "Ac2c3c4c5c Ad2d3d4d5d 6c6h Ah2h",
    "four sets of trips": "3c3d3h 7c7d7s JcJhJs KdKhKs 2c2d",
}


def outcome(board, *findings):
    """What must agree. Suits are left out, as they may tie."""
    return (*map(int, board.values), *findings)


def check(cards, rules=None, repeat_value=0, opponents=(), unseen=0, count=1):
    """Holds the solver to the brute force in C, and what it claims to the model."""
    rules = rules or ofc.Rules()
    found = ofc.best_settings(
        cards, rules, repeat_value, count=count, opponents=opponents, unseen=unseen
    )
    values = [board.values for board in opponents]
    plain = binding.solve(
        packed_rules(rules), mask_of(cards), repeat_value, values, unseen, count, plain=True
    )
    assert [outcome(s.board, s.royalties, s.repeats, s.points) for s in found] == [
        outcome(ofc.Board(*map(cards_of, rows)), *findings) for rows, *findings in plain
    ], (pf.format_cards(cards), rules, repeat_value, opponents, unseen, count)
    for setting in found:
        rows = model.strengths(setting.board.rows)
        assert sorted(setting.board.cards + setting.discards) == sorted(cards)
        assert model.live(rows) and setting.royalties == model.royalties(rows, rules)
        assert setting.repeats == model.repeats(rows, rules)
        won = sum(model.points(rows, model.strengths(board.rows), rules) for board in opponents)
        assert setting.points == won + setting.royalties * (unseen or not opponents)


@pytest.mark.parametrize(("size", "deals"), [(13, 300), (14, 200), (15, 10), (16, 2), (17, 3)])
def test_random_deals(size, deals):
    for cards in pf.deal_many(deals * (20 if model.THOROUGH else 1), size, seed=size).tolist():
        check(cards)


@pytest.mark.parametrize(("size", "deals"), [(13, 400), (14, 100), (15, 5), (17, 1)])
def test_any_rules_opponents_and_count(size, deals):
    rng = random.Random(size)
    for _ in range(deals * (40 if model.THOROUGH else 1)):
        cards = model.rich_deck(rng, size)[:size]
        rest = rng.sample(sorted(set(range(52)) - set(cards)), 26)
        opponents = [model.board_of(rest[at : at + 13], rng) for at in (0, 13)[: rng.randint(0, 2)]]
        worth, unseen = rng.choice([0, 0, 7.5, 30, -4]), rng.randint(0, 2 - len(opponents))
        check(cards, model.random_rules(rng), worth, opponents, unseen, rng.choice([1, 1, 3, 100]))


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_deals(name):
    cards, rng = pf.parse_cards(AWKWARD[name]), random.Random(name)
    check(cards, count=5)
    check(cards, ofc.Rules(royalties=ofc.RUSSIAN), 15)
    for _ in range(4):
        check(cards, model.random_rules(rng), count=2)


@pytest.mark.parametrize("seed", range(4))
def test_against_a_brute_force_that_shares_no_code(seed):
    rng = random.Random(seed)
    deck, rules = model.rich_deck(rng, 26), model.random_rules(rng) if seed else ofc.Rules()
    opponents = [model.board_of(deck[13:26], rng)] * (seed % 2)
    theirs = [model.strengths(board.rows) for board in opponents]

    def merit(rows):
        won = model.points(rows, theirs[0], rules) if theirs else model.royalties(rows, rules)
        return won + 9 * model.repeats(rows, rules), rows[::-1]

    settings = map(model.strengths, model.completions([()] * 3, deck[:13]))
    best = ofc.solve_fantasyland(deck[:13], rules, 9, opponents=opponents)
    assert model.strengths(best.board.rows) == max(filter(model.live, settings), key=merit)


@pytest.mark.parametrize(
    ("size", "royalties", "repeats"),
    [(14, 12.3, 0.10), (15, 16.2, 0.19), (16, 20.4, 0.35), (17, 24.4, 0.56)],
)
def test_the_known_means(size, royalties, repeats):
    deals = pf.deal_many(3000, size, seed=1).tolist()
    assert sum(ofc.solve_fantasyland(d).royalties for d in deals) / 3000 == pytest.approx(
        royalties, abs=0.5
    )
    possible = sum(ofc.solve_fantasyland(d, repeat_value=1000).repeats for d in deals)
    assert possible / 3000 == pytest.approx(repeats, abs=0.03)


def earnings(setting):
    return setting.royalties, setting.repeats


def test_the_worth_of_a_repeat_decides():
    cards = "2c2d2h2s KcTc8c4c Qd9d5d3d 7s"  # quads, or two flushes
    assert earnings(ofc.solve_fantasyland(cards, repeat_value=0)) == (12, False)
    assert earnings(ofc.solve_fantasyland(cards, repeat_value=Fraction(5, 2))) == (10, True)
    classic = ofc.Rules(repeat="classic")
    assert ofc.solve_fantasyland(cards, classic, 50).repeats
    assert earnings(ofc.solve_fantasyland(cards, classic, 50, repeats_so_far=1)) == (12, False)


def test_points_against_known_boards_are_those_of_the_showdown():
    rng, differences = random.Random(5), 0
    for deck in pf.deal_many(100, 40, seed=5).tolist():
        others = [model.board_of(deck[at : at + 13], rng) for at in (14, 27)]
        best, blind = (
            ofc.solve_fantasyland(deck[:14], None, 0, opponents=known) for known in (others, ())
        )
        gain = best.points - ofc.score([blind.board, *others])[0]
        assert best.points == ofc.score([best.board, *others])[0] and gain >= 0
        differences += gain > 0
    assert differences > 10


def test_threads_agree():
    deals = pf.deal_many(300, 16, seed=6).tolist()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ofc.solve_fantasyland, deals)) == list(
            map(ofc.solve_fantasyland, deals)
        )


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"cards": range(12)}, pf.CardError, "13 to 17"),
        ({"cards": range(18)}, pf.CardError, "13 to 17"),
        ({"cards": itertools.count()}, pf.CardError, "52"),
        ({"repeat_value": float("nan")}, pf.PokerError, "nan"),
        ({"repeat_value": 10**400}, pf.PokerError, "repeat_value"),
        ({"repeat_value": "5"}, TypeError, "'5'"),
        ({"repeat_value": True}, TypeError, "True"),
        ({"count": 0}, pf.PokerError, "count"),
        ({"count": 101}, pf.PokerError, "count"),
        ({"unseen": 3}, pf.PokerError, "unseen"),
        ({"opponents": [model.board_of(range(13, 26))]}, pf.DuplicateCardError, "5d"),
        ({"opponents": [model.board_of(range(20, 33))], "unseen": 2}, pf.PokerError, "unseen"),
        ({"opponents": ["As / /"]}, pf.CardError, "not finished"),
    ],
)
def test_bad_problems(arguments, error, words):
    with pytest.raises(error, match=words):
        ofc.best_settings(**{"cards": range(14), **arguments})


@pytest.mark.parametrize("count", [1, 3])
def test_the_ties_that_are_listed_are_those_of_a_long_list_by_brute_force(count):
    rules, tied = packed_rules(ofc.Rules()), 0
    for seed in range(25):
        problem = rules, mask_of(pf.Deck(seed).deal(13)), 6, [], 0
        worths = [s[3] + 6 * s[2] for s in binding.solve(*problem, 100, plain=True)]
        wanted = [worth for worth in worths if worth >= worths[count - 1]]
        assert [s[3] + 6 * s[2] for s in binding.solve(*problem, count, with_ties=True)] == wanted
        tied += len(wanted) > count
    assert tied
