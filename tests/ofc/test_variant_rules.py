"""What deuce to seven and the jokers make of a board."""

import random
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast._binding import ofc as binding
from poker_fast.cards import mask_of
from poker_fast.ofc.rules import packed_rules
from poker_fast.ofc.variants import low_strength
from tests.ofc import model, variant_model
from tests.ofc.variant_model import DEUCE, FORMS, JOKERS, ONE_JOKER, judge

forms = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
FOULED = "AcAd2c / 3c4d6s8cTd / 3h4s6c8dJc"


def earns(board, rules):
    """Royalties and Fantasyland's cards, or None for a foul: by the sheet and by the core."""
    board = ofc.Board.parse(board)
    rest = [card for card in range(52) if card not in board.cards]
    sheet = ofc.score_sheet([board, model.board_of(rest)], rules)
    found = sheet.fouled[0], sheet.royalties[0], sheet.fantasyland[0]
    assert found == tuple(
        column[0] for column in vars(ofc.judge_many([board.cards], rules)).values()
    )
    assert found[:2] == (ofc.fouled(board, rules), ofc.royalties(board, rules))
    return None if found[0] else found[1:]


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("2h3h4h / Tc9d8c7c5c / AsKsQdJd9h", (0, 0)),
        ("2h3h4h / 9c8d7c6c4c / AsKsQdJd9h", (1, 0)),
        ("2h3h4h / 8c7d6c5c3c / AsKsQdJd9h", (2, 0)),
        ("2h3h4h / 7c6d5c4c2c / AsKsQdJd9h", (4, 0)),
        ("2h3h4h / 7c5d4c3c2c / AsKsQdJd9h", (8, 14)),
        ("KcKh4h / 7c5d4c3c2c / AsAdQdJd9h", (16, 15)),
        ("KcKh4h / Tc5d4c3c2c / AsAdQdJd9h", (8, 14)),
        ("QcQh4h / Tc5d4c3c2c / AsAdQdJd9h", (7, 0)),
        ("2h2d2s / Tc5d4c3c2c / AsKsQsJs9s", (14, 14)),
        ("KcKh9s / Tc5d4c3c2c / KsKd9d3d2h", (8, 14)),
        ("KcKh9s / Tc5d4c3c2c / KsKd8d7d6h", None),
        ("2h3h4h / Ac5d4c3c2c / AsKsQsJs9s", None),
        ("2h3h4h / Jc5d4c3c2c / AsKsQsJs9s", None),
        ("2h3h4h / 6c5d4c3c2c / AsKsQsJs9s", None),
        ("2h3h4h / Tc9d8c7c6c / AsKsQsJs9s", None),
        ("2h3h4h / 7c5c4c3c2c / AsKsQsJs9s", None),
        ("2h3h4h / 7c4d4c3c2c / AsKsQsJs9s", None),
        ("2h3h4h / Tc9d8c7c5c / 7s5s4d3d2d", (0, 0)),
    ],
)
def test_deuce_to_seven(board, expected):
    assert earns(board, DEUCE) == expected


@pytest.mark.parametrize(
    ("board", "expected", "hands"),
    [
        ("X1Qs2d / 9c9d3h3s4s / AcKcJc7c5c", (11, 14), "pair, queens, two kicker"),
        ("X1As2d / KcKd9h4s3s / 8c8d8h5c6d", (0, 0), "pair, twos, ace kicker"),
        ("2c3c4d / 5d6d7h8h8s / 9c9d9h9sX1", (10, 0), "four of a kind, nines, ace kicker"),
        ("2c3c4d / 5d6d7h8h8s / AcAdAhX2X1", (10, 0), "four of a kind, aces, king kicker"),
        ("2c3c4d / 5d6d7h8h8s / As9s5s2sX1", (4, 0), "flush, ace high, king-nine-five-two"),
        ("AsKd4d / 5d6d7h8h8c / KsQsJsTsX1", (25, 0), "X1=As"),
        ("2c3c4d / 5d6d7d8dX1 / As9s5s2s3s", (12, 0), "flush, ace high, eight-seven-six-five"),
        ("2c3c4d / 5d6d7d8dX1 / 9c8s7s6s5s", (6, 0), "straight, nine high (royalty 4)"),
        ("X1X2Ac / KcKdKh4s3s / 8c8d8h5c5d", (17, 14), "pair, aces, king kicker"),
        ("2c3c4d / 5d5h7h7sX1 / AcAd9h8h2s", None, "the middle beats the bottom"),
        ("QcQdX1 / JcJd9h4s3s / AcKcTc7c5c", None, "the top beats the middle"),
    ],
)
def test_jokers(board, expected, hands):
    assert earns(board, JOKERS) == expected
    rest = [card for card in range(52) if card not in ofc.Board.parse(board).cards]
    assert hands in str(ofc.score_sheet([board, model.board_of(rest)], JOKERS))


def test_progressive_fantasyland_goes_by_the_hands_that_jokers_make():
    rules, below = ofc.Rules(jokers=2, progressive=True), " / 9c9d9h4s3s / 8c7c5c3c2c"
    tops = "X1Qs2d", "X1Ks2d", "X1As2d", "X1X22d", "X1X2Js"
    assert [earns(top + below, rules)[1] for top in tops] == [14, 15, 16, 17, 16]


def test_a_sheet_says_what_each_joker_stands_for():
    boards = "X1Qs2d / 9c9d3h3s4s / AcKcJc7c5c", "2c3c4d / 5d6d7h8h8s / KsAsJsTsX2"
    sheet = ofc.score_sheet(boards, JOKERS)
    first, second = sheet.to_dict()["boards"]
    assert first["top"]["jokers"]["X1"][0] == "Q" and "jokers" not in first["bottom"]
    assert second["bottom"]["cards"] == ["As", "Ks", "X2", "Js", "Ts"]
    assert "As Ks X2=Qs Js Ts  royal flush (royalty 25)" in str(sheet)


def test_the_lower_middle_wins_its_row():
    boards = "2h3h4h / 8c6d4c3c2c / AsKsQdJd9h", "2s3s4s / 8d6c5d3d2d / AhKhQcJc9c"
    sheet = ofc.score_sheet(boards, DEUCE)
    assert sheet.pairings[0].rows == (0, 1, 0) and "8-6-4-3-2 low (royalty 2)" in str(sheet)


def five_card_classes():
    """One hand of each of the 7,462 that differ by more than their suits."""
    for ranks in combinations_with_replacement(range(13), 5):
        if ranks[0] != ranks[4]:
            yield tuple(4 * rank + at % 4 for at, rank in enumerate(ranks))
    for ranks in combinations(range(13), 5):
        yield tuple(4 * rank for rank in ranks)


def test_the_low_is_in_pokerkits_order_on_every_five_card_hand():
    pokerkit = pytest.importorskip("pokerkit")
    hands = {pf.evaluate(hand): hand for hand in five_card_classes()}
    assert len(hands) == 7462  # low_strength reads only the value, so these stand for all hands
    theirs = {hand: pokerkit.StandardLowHand(pf.format_cards(hand, "")) for hand in hands.values()}
    ours = sorted(theirs, key=low_strength)
    assert len(set(map(low_strength, ours))) == len(ours)
    assert ours == sorted(theirs, key=theirs.get)


def test_the_cores_lows_are_in_the_same_order():
    found = {}
    for hand in five_card_classes():
        rest = [card for card in range(52) if card not in hand]
        masks = mask_of(rest[:3]), mask_of(hand), mask_of(rest[3:8])
        found[low_strength(hand)] = binding.value_board(packed_rules(DEUCE), masks)[1]
    values = [found[strength] for strength in sorted(found)]
    lows = 126 - 5  # five of the nine ranks, less the straights
    assert not any(values[:-lows]) and values[-lows:] == sorted(set(values) - {0})


@forms
def test_boards_score_as_by_brute_force(form, backend):
    rng, seen = random.Random(1), set()
    for _ in range(300 if model.THOROUGH else 3):
        rules, games = variant_model.random_rules(form, rng), []
        for _ in range(24):
            cards = variant_model.telling_cards(form, rng, 26)
            games.append([variant_model.telling_board(cards[at::2], form, rng) for at in (0, 1)])
        array = np.array([[board.cards for board in game] for game in games] * 3, np.uint8)
        scored, judged = ofc.score_many(array, rules), ofc.judge_many(array[:, 0], rules)
        for at, game in enumerate(games):
            mine, theirs = (judge(board.rows, rules) for board in game)
            won, sheet = variant_model.points(mine, theirs, rules), ofc.score_sheet(game, rules)
            assert sheet.points == tuple(scored[at]) == (won, -won), game
            expected = not mine.rows, mine.royalties, mine.entry
            assert (sheet.fouled[0], sheet.royalties[0], sheet.fantasyland[0]) == expected
            assert tuple(column[at] for column in vars(judged).values()) == expected
            seen.add((sheet.fouled[0], mine.entry > 0))
    assert len(seen) == 3


def test_the_core_values_jokers_as_the_plain_rules_do():
    rng = random.Random(2)
    for _ in range(50_000 if model.THOROUGH else 1200):
        cards = variant_model.telling_cards(JOKERS, rng, 13)
        board = variant_model.telling_board(cards, JOKERS, rng)
        found = binding.value_board(packed_rules(JOKERS), board.masks)
        assert found == JOKERS.variant.strengths(board.rows), board


@forms
def test_a_certain_foul_is_one_that_no_cards_avoid(form):
    rng, answers = random.Random(3), []
    for _ in range(5000 if model.THOROUGH else 120):
        cards = variant_model.telling_cards(form, rng, 17)
        whole = variant_model.telling_board(cards[:13], form, rng)
        out = rng.sample(whole.cards, rng.randint(0, 3))
        rows = [[card for card in row if card not in out] for row in whole.rows]
        live = rng.sample(out + cards[13:], len(out) + rng.randint(0, 2))
        gone = [card for card in range(52 + form.jokers) if card not in live]
        doomed = not any(judge(each, form).rows for each in model.completions(rows, live))
        assert ofc.Board(*rows).must_foul(gone, form) == doomed, (rows, live)
        answers.append(doomed)
    assert 0.1 < np.mean(answers) < 0.9


def test_a_view_warns_by_its_own_rules():
    def doomed(rules, board, cards="", dead=""):
        return ofc.View(rules=rules, boards=[board, "//"], cards=cards, dead=dead).must_foul()

    assert doomed(DEUCE, "/ Jc / AcKc2d3d") and not doomed(ofc.Rules(), "/ Jc / AcKc2d3d")
    assert not doomed(DEUCE, "AcAd2c / 3c4d6s8cTd / Kc") and doomed(ofc.Rules(), FOULED)
    short = "QcQd2c / Kc9d6s3c / 8c8d8h2d"  # only a king or a joker saves the middle
    assert doomed(ofc.Rules(), short, dead="KdKhKs") and not doomed(JOKERS, short, dead="KdKhKs")
    no_low = "AcAdAhKcKdKhQcQdJc2c3c4d5h6s"
    view = ofc.View(rules=DEUCE, boards=["//", "//"], cards=no_low, fantasyland=(14, 0))
    assert view.must_foul() and view.default_action() in view.legal_actions()


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"middle": "low"}, pf.RulesError, "middle"),
        ({"jokers": 3}, pf.RulesError, "jokers"),
        ({"jokers": True}, TypeError, "jokers"),
        ({"middle": "deuce", "jokers": 1}, pf.RulesError, "jokers does not go with"),
        ({"middle": "deuce", "progressive": True}, pf.RulesError, "progressive does not go"),
        ({"middle": "deuce", "repeat_middle": True}, pf.RulesError, "repeat_middle does not go"),
    ],
)
def test_bad_rules(settings, error, words):
    with pytest.raises(error, match=words):
        ofc.Rules(**settings)


def test_rules_files():
    assert ofc.Rules.from_toml('Middle = "Deuce"') == DEUCE
    assert ofc.Rules.from_toml("jokers = 2\n[middle]\nflush = 9").royalties.middle["flush"] == 9
    for form in FORMS.values():
        assert ofc.Rules.from_toml(form.to_toml()) == form


WITH_X2 = ofc.Board.parse("X2Qs2d / 9c9d3h3s4s / AcKcJc7c5c")


@pytest.mark.parametrize("rules", [ofc.Rules(), DEUCE, ONE_JOKER])
@pytest.mark.parametrize(
    "call",
    [
        lambda rules: ofc.fouled(WITH_X2, rules),
        lambda rules: ofc.royalties(WITH_X2, rules),
        lambda rules: ofc.score([WITH_X2, "2c3c4d / 5d6d7h8h8s / KsAsJsTs2s"], rules),
        lambda rules: WITH_X2.must_foul((), rules),
        lambda rules: ofc.Board().must_foul("X2", rules),
        lambda rules: ofc.solve_fantasyland(WITH_X2.cards, rules),
        lambda rules: ofc.solve_fantasyland(
            "2c3c4d5d6d7h8h8sKsAsJsTs2s", rules, opponents=[WITH_X2]
        ),
        lambda rules: ofc.View(rules=rules, boards=["//", WITH_X2]),
        lambda rules: ofc.View(rules=rules, boards=["//", "//"], cards="X2 2c 3c 4c 5c"),
        lambda rules: ofc.Hand(rules, deck=pf.Deck(1, jokers=2)),
        lambda rules: WITH_X2.fouled,
    ],
)
def test_a_joker_that_the_rules_lack_is_refused_by_name(call, rules):
    with pytest.raises(pf.CardError, match="X2"):
        call(rules)


@pytest.mark.parametrize("rules", [ofc.Rules(), DEUCE, ONE_JOKER])
def test_a_batch_refuses_a_joker_that_the_rules_lack(rules):
    with pytest.raises(pf.CardError, match="row 1: 53"):
        ofc.judge_many(np.array([range(13), WITH_X2.cards]), rules)


def test_fantasyland_is_of_a_size_that_the_variant_deals():
    assert len(ofc.Hand(DEUCE, fantasyland=(15, 0)).view(0).cards) == 15
    for rules, size in (DEUCE, 16), (JOKERS, 15):
        with pytest.raises(pf.RulesError, match=f"not {size}"):
            ofc.Hand(rules, fantasyland=(size, 0))
