"""The adviser's figures, against brute force and against whole hands played in Python."""

import random
from dataclasses import replace
from itertools import combinations
from statistics import fmean, stdev

import pytest

import poker_fast as pf
from poker_fast import ofc
from tests.ofc import model
from tests.ofc.positions import finish, played_to, unseen, view_at

WORTH = (7, 11.5, 16, 23)


def entry_worth(rows, rules):
    category, rank, *_ = rows[0]
    if not (rules.fantasyland and model.live(rows) and (category, rank) >= (1, 10)):
        return 0
    return WORTH[(3 if category == 3 else rank - 10) if rules.progressive else 0]


def value(rows, others, rules):
    return sum(model.points(rows, other, rules) + entry_worth(rows, rules) for other in others)


def endings(board, cards):
    return [model.strengths(rows) for rows in model.completions(board.rows, cards)]


@pytest.mark.parametrize("players", [2, 3])
def test_the_exact_last_street_equals_a_brute_force(players):
    rng, earned, fouled = random.Random(players), 0, 0
    for seed in range(3000 if model.THOROUGH else 250):
        rules = model.random_rules(rng)
        if seed % 9 == 0:
            rules = replace(rules, fantasyland=False, progressive=False)
        view = view_at(seed, players - 1, 11, rules, (0,) * players)
        others = [model.strengths(board.rows) for board in view.boards[:-1]]
        moves = ofc.advise(view, fantasyland_value=WORTH)
        assert len(moves) == len(endings(view.board, view.cards))
        for move in moves:
            rows = model.strengths(view.board.after(move.action).rows)
            assert move.ev == value(rows, others, rules)
            assert (move.foul, move.fantasyland) == (
                not model.live(rows),
                entry_worth(rows, rules) > 0,
            )
            assert move.exact and move.stderr == 0
        best = max(value(rows, others, rules) for rows in endings(view.board, view.cards))
        assert moves[0].ev == best
        quick = view.board.after(ofc.quick_action(view, fantasyland_value=WORTH))
        assert value(model.strengths(quick.rows), others, rules) == best
        earned += moves[0].fantasyland
        fouled += moves[0].foul
    assert earned > 10 and fouled > 10


def test_fantasyland_against_finished_boards_is_the_solvers_answer():
    rng, repeated = random.Random(1), 0
    for seed in range(60):
        rules = replace(model.random_rules(rng), progressive=True)
        dealt, so_far = rng.randint(14, 17), rng.randint(0, rules.repeat != "never")
        hand = ofc.Hand(
            rules, deck=pf.Deck(seed=seed), fantasyland=(0, dealt, 0), repeats=(0, so_far, 0)
        )
        while hand.player != 1:
            hand.apply(ofc.quick_action(hand.view(hand.player)))
        view, worth = hand.view(1), 2 * WORTH[dealt - 14 if rules.repeat_same_cards else 0]
        best = ofc.solve_fantasyland(
            view.cards, rules, worth, opponents=view.boards[::2], repeats_so_far=so_far
        )
        move = ofc.advise(view, fantasyland_value=WORTH)[0]
        hand.apply(move.action)
        stays = hand.result.fantasyland[1] > 0
        assert (
            move.ev == hand.result.points[1] + worth * stays == best.points + worth * best.repeats
        )
        assert (move.exact, move.foul, move.fantasyland) == (True, 0, stays)
        repeated += stays
    assert repeated > 3


def with_a_short_deck(view, left, rng):
    return ofc.View(
        boards=view.boards,
        seat=view.seat,
        cards=view.cards,
        dead=[*view.discards, *rng.sample(unseen(view), len(unseen(view)) - left)],
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_last_street_before_the_opponent_meets_every_best_reply(seed):
    view = with_a_short_deck(view_at(seed, 0, 11), 10, random.Random(seed))
    draws = [endings(view.boards[1], cards) for cards in combinations(unseen(view), 3)]
    for move in ofc.advise(view, 24_000, seed=seed, fantasyland_value=WORTH):
        mine = model.strengths(view.board.after(move.action).rows)
        replies = [max(draw, key=lambda rows: value(rows, [mine], view.rules)) for draw in draws]
        expected = fmean(value(mine, [reply], view.rules) for reply in replies)
        assert move.ev == pytest.approx(expected, abs=4 * move.stderr)
        assert 0 < move.stderr < 0.15


@pytest.mark.parametrize("seed", range(6))
def test_the_street_before_last_against_a_finished_board_meets_every_draw(seed):
    hand = played_to(seed, 0, 9)
    before = hand.view(0)
    boards = [before.board, finish(hand).boards[1]]
    view = with_a_short_deck(ofc.View(boards=boards, cards=before.cards), 10, random.Random(seed))
    other = [model.strengths(boards[1].rows)]

    def merit(rows):  # being scooped costs as much as a foul
        return value(rows, other, view.rules), model.live(rows)

    expected = {}
    for action in view.legal_actions():
        best = [
            max(endings(view.board.after(action), cards), key=merit)
            for cards in combinations(unseen(view), 3)
        ]
        expected[action] = (
            fmean(value(rows, other, view.rules) for rows in best),
            1 - fmean(map(model.live, best)),
            fmean(entry_worth(rows, view.rules) > 0 for rows in best),
        )
    moves = ofc.advise(view, 120_000, seed=seed, fantasyland_value=WORTH)
    for move in moves:
        ev, foul, fantasyland = expected[move.action]
        assert move.ev == pytest.approx(ev, abs=4 * move.stderr)
        assert (move.foul, move.fantasyland) == pytest.approx((foul, fantasyland), abs=0.04)
    assert expected[moves[0].action][0] > max(expected.values())[0] - 0.05


def redealt(hand, rng):
    """The same hand to the seat to act, with every card that it cannot see shuffled."""
    view, events = hand.view(hand.player), hand.history
    hidden = unseen(view)
    rng.shuffle(hidden)
    dealt = {event.seat: [] for event in events if event.kind == "deal"}
    for event in events:
        if event.kind == "deal":
            dealt[event.seat].append([c if c in view.seen else hidden.pop() for c in event.cards])
    cards = [
        card
        for turn in range(5)
        for seat in sorted(dealt)
        if turn < len(dealt[seat])
        for card in dealt[seat][turn]
    ]
    twin = ofc.Hand(hand.rules, deck=pf.Deck.stacked(cards + hidden), fantasyland=hand.fantasyland)
    for event in events:
        if event.kind == "place":
            twin.apply(event.action)
    return twin


TABLES = [
    (0, 0, (0, 0)),
    (1, 5, (0, 0)),
    (1, 7, (0, 0, 0)),
    (0, 9, (0, 0, 0)),
    (1, 11, (0, 0, 0)),
    (1, 7, (14, 0)),
    (2, 9, (0, 14, 0)),
    (0, 0, (14, 14, 0)),
]


@pytest.mark.parametrize(("seat", "placed", "fantasyland"), TABLES)
def test_advice_does_not_change_when_hidden_cards_do(seat, placed, fantasyland):
    hand = played_to(5, seat, placed, fantasyland=fantasyland)
    twin = redealt(hand, random.Random(1))
    assert twin.to_json() != hand.to_json()
    assert ofc.advise(twin.view(seat), 120, seed=3) == ofc.advise(hand.view(seat), 120, seed=3)
    assert ofc.quick_action(twin.view(seat)) == ofc.quick_action(hand.view(seat))


@pytest.mark.parametrize(("seat", "placed", "fantasyland"), TABLES)
@pytest.mark.lengthy
def test_samples_agree_with_whole_hands_played_in_python(seat, placed, fantasyland):
    hand, rng = played_to(2, seat, placed, fantasyland=fantasyland), random.Random(placed)
    view = hand.view(seat)
    action, worth = ofc.quick_action(view), ofc.fantasyland_values()[0] * (len(fantasyland) - 1)
    move = next(move for move in ofc.advise(view, seed=1) if move.action == action)
    sheets = [finish(redealt(hand, rng)) for _ in range(10_000 if model.THOROUGH else 400)]
    scores = [sheet.points[seat] + worth * bool(sheet.fantasyland[seat]) for sheet in sheets]
    error = (stdev(scores) ** 2 / len(scores) + move.stderr**2) ** 0.5
    assert move.ev == pytest.approx(fmean(scores), abs=3.5 * error)
    assert (move.foul, move.fantasyland) == pytest.approx(
        (fmean(s.fouled[seat] for s in sheets), fmean(bool(s.fantasyland[seat]) for s in sheets)),
        abs=0.02 + 1.6 / len(sheets) ** 0.5,
    )


@pytest.mark.parametrize("fantasyland", [(0, 0), (0, 14)])
@pytest.mark.lengthy
def test_the_stated_error_is_the_spread_between_seeds(fantasyland):
    view = view_at(4, 0, 7, fantasyland=fantasyland)
    action = ofc.quick_action(view)
    runs = [ofc.advise(view, 360, seed=seed) for seed in range(40)]
    moves = [next(move for move in run if move.action == action) for run in runs]
    assert 0.65 < stdev(move.ev for move in moves) / fmean(move.stderr for move in moves) < 1.4


def test_dead_cards_are_never_drawn():
    boards = ["Qs2c / KsKd4h5h / AcAd7c", "Jc / 3c3d4c / 9s9hTsTh6s"]

    def chance(dead):
        moves = ofc.advise(ofc.View(boards=boards, cards="7d8d2d", dead=dead), 600, seed=1)
        return next(m.fantasyland for m in moves if m.action == ofc.Action("", "8d", "7d"))

    assert chance("") > chance("QhQd") > chance("QhQdQc") == 0
