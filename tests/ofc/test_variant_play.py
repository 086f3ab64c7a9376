"""The solver, the adviser and whole hands, in each variant."""

import pickle
import random
from dataclasses import replace
from statistics import fmean

import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast._binding import core
from poker_fast._binding import ofc as binding
from poker_fast.cards import mask_of
from poker_fast.ofc.rules import packed_rules
from tests.ofc import model, variant_model
from tests.ofc.variant_model import DEUCE, FORMS, JOKERS, judge, played, points

forms = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
WORTH = (7, 11.5, 16, 23)


def figures(setting):
    return setting.royalties, setting.repeats, setting.points


def check_solver(cards, rules, repeat_value=0, opponents=(), unseen=0, count=1):
    """Holds the solver to the brute force in C, and what it claims to the model."""
    found = ofc.best_settings(
        cards, rules, repeat_value, count=count, opponents=opponents, unseen=unseen
    )
    packed = packed_rules(rules)
    others = [binding.value_board(packed, board.masks) for board in opponents]
    plain = binding.solve(packed, mask_of(cards), repeat_value, others, unseen, count, plain=True)
    assert [(binding.value_board(packed, s.board.masks), *figures(s)) for s in found] == [
        (binding.value_board(packed, rows), *findings) for rows, *findings in plain
    ], (cards, rules, repeat_value, opponents, unseen, count)
    best, mine = found[0], judge(found[0].board.rows, rules)
    assert sorted(best.board.cards + best.discards) == sorted(cards)
    assert (best.royalties, best.repeats) == (mine.royalties, mine.repeats)
    won = sum(points(mine, judge(board.rows, rules), rules) for board in opponents)
    assert best.points == won + best.royalties * (unseen or not opponents)
    return mine


@pytest.mark.parametrize("form", [DEUCE, JOKERS], ids=["deuce", "jokers"])
@pytest.mark.parametrize(
    ("size", "deals", "thorough"),
    [(13, 200, 2000), (14, 12, 500), (15, 1, 40), (16, 0, 8), (17, 0, 4)],
)
def test_the_solver_equals_a_brute_force(form, size, deals, thorough):
    if not (deals or model.THOROUGH):
        pytest.skip("needs POKER_FAST_THOROUGH=1")
    rng, verdicts = random.Random(size), []
    for deal in range(thorough if model.THOROUGH else deals):
        cards = variant_model.telling_cards(form, rng, size)
        if deal % 3 == 0:
            verdicts.append(check_solver(cards, form))
            continue
        rest = rng.sample(sorted(set(range(52 + form.jokers)) - set(cards)), 26)
        opponents = [variant_model.telling_board(rest[at::2], form, rng) for at in (0, 1)]
        del opponents[rng.randint(0, 2) :]
        worth, unseen = rng.choice([0, 0, 7.5, 30, -4]), rng.randint(0, 2 - len(opponents))
        rules, count = variant_model.random_rules(form, rng), rng.choice([1, 1, 3, 100])
        verdicts.append(check_solver(cards, rules, worth, opponents, unseen, count))
    assert size > 14 or any(verdict.repeats for verdict in verdicts)


@pytest.mark.parametrize(
    ("form", "cards"),
    [(DEUCE, "KcKh4h7c5c4c3c2cAsAdQd8d3h"), (JOKERS, "X1QsQd9c9d3h3s4sAcKcJc7c5c")],
)
def test_the_solver_equals_a_brute_force_that_shares_no_code(form, cards):
    best = ofc.solve_fantasyland(cards, form, 9)
    verdicts = [judge(rows, form) for rows in model.completions([()] * 3, best.board.cards)]
    merits = [(v.royalties + 9 * v.repeats, v.rows[::-1]) for v in verdicts if v.rows]
    assert (best.royalties + 9 * best.repeats, judge(best.board.rows, form).rows[::-1]) == max(
        merits
    )


def test_cards_with_no_low_give_one_setting_that_fouls():
    other = "2h3h4h / 8c6d4c3d2d / AsKsQsJs9s"
    (only,) = ofc.best_settings("AcAdAhKcKdKhQcQdJc2c3c4d5h6s", DEUCE, opponents=[other])
    assert ofc.fouled(only.board, DEUCE) and figures(only) == (0, False, -6 - 2 - 4)


@forms
@pytest.mark.parametrize("players", [2, 3])
def test_the_last_street_equals_enumeration(form, players):
    rng, bests = random.Random(players), []
    for seed in range(1500 if model.THOROUGH else 50):
        rules = variant_model.random_rules(form, rng) if seed % 2 else form
        if seed % 9 == 0:
            rules = replace(rules, fantasyland=False, progressive=False)
        hand = played(rules, seed, players, stop=lambda hand: hand.boards[-2].complete)
        view = hand.view(players - 1)
        others = [judge(board.rows, rules) for board in view.boards[:-1]]

        def value(rows, rules=rules, others=others):
            mine = judge(rows, rules)
            worth = WORTH[mine.entry - 14] if mine.entry else 0
            return sum(points(mine, other, rules) + worth for other in others)

        values = sorted(map(value, model.completions(view.board.rows, view.cards)), reverse=True)
        moves = ofc.advise(view, fantasyland_value=WORTH)
        assert [move.ev for move in moves] == values and moves[0].exact
        assert [value(view.board.after(move.action).rows) for move in moves] == values
        quick = ofc.quick_action(view, fantasyland_value=WORTH)
        assert value(view.board.after(quick).rows) == values[0]
        bests.append(moves[0])
    assert any(move.foul for move in bests) and any(move.fantasyland for move in bests)


@forms
def test_advice_is_what_hands_played_in_python_come_to(form):
    """The adviser's own deals hold the jokers, and its opponent in Fantasyland has the variant."""
    start = played(form, 5, fantasyland=(0, 14), stop=lambda hand: len(hand.boards[0].cards) == 9)
    view, rng, results = start.view(0), random.Random(0), []
    move = ofc.advise(view, 6000, seed=1, fantasyland_value=WORTH)[0]
    unseen = sorted(set(range(52 + form.jokers)) - set(view.seen))
    for _ in range(300):
        cards, board = rng.sample(unseen, 17), view.board.after(move.action)
        for seat, held in (0, cards[:3]), (1, cards[3:]):
            seen = ofc.View(
                rules=form, boards=[board, "//"], seat=seat, cards=held, fantasyland=(0, 14)
            )
            made = seen.board.after(ofc.quick_action(seen, fantasyland_value=WORTH))
            board = board if seat else made
        sheet = ofc.score_sheet([board, made], form, fantasyland=(0, 14))
        results.append(
            sheet.points[0] + (WORTH[sheet.fantasyland[0] - 14] if sheet.fantasyland[0] else 0)
        )
    assert move.ev == pytest.approx(fmean(results), abs=2.2)  # three standard errors


@forms
def test_the_advice_is_the_same_on_every_backend(form, backend):
    deck = pf.Deck.stacked("Ks7d2c4h" + ("X1" if form.jokers else "Kd"), jokers=form.jokers)
    view = ofc.Hand(form, deck=deck).view(0)
    moves = ofc.advise(view, 12, seed=1)
    core.select_backend("portable")
    assert moves == ofc.advise(view, 12, seed=1) and len(moves) == 232


@pytest.mark.parametrize(("form", "fouls", "entries"), [(DEUCE, 0.25, 0.35), (JOKERS, 0.3, 0.3)])
def test_each_network_has_learnt_its_variant(form, fouls, entries):
    result = pf.simulate(form, 3000, seed=1)
    assert max(result.rates["foul"]) < fouls and min(result.rates["fantasyland"]) > entries


@forms
def test_a_match_carries_fantasyland_and_is_saved_at_every_step(form):
    match, dealt, sizes = ofc.Match(form, 3, stacks=[500] * 3, seed=4), set(), set()
    for _ in range(6):
        hand = match.deal()
        sizes |= set(hand.fantasyland)
        while hand.player is not None:
            match = ofc.Match.from_json(match.to_json())
            hand, view = match.hand, hand.view(hand.player)
            assert pickle.loads(pickle.dumps(hand)).view(hand.player) == view
            assert pickle.loads(pickle.dumps(view)) == view
            dealt |= set(view.cards)
            hand.apply(ofc.quick_action(view))
        verdicts = [judge(board.rows, form) for board in hand.boards]
        expected = [sum(points(mine, other, form) for other in verdicts) for mine in verdicts]
        assert list(match.settle().points) == expected
    assert dealt == set(range(52 + form.jokers)) and 14 in sizes
