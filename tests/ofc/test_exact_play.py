"""The yardstick that the adviser is measured by, against a plain search of a small deck."""

import shutil
import sys
from functools import cache
from itertools import combinations
from statistics import fmean

import pytest

import poker_fast as pf
from poker_fast import ofc

# A wheel is tested without the tools.
exact_values = pytest.importorskip("tools.ofc_exact").exact_values

FORMS = [ofc.Rules(), ofc.Rules(middle="deuce"), ofc.Rules(jokers=2, progressive=True)]


def position(rules, seed, turn, unseen):
    """The view at a turn of the hand, with all but a few cards dead, and those few."""
    hand = ofc.Hand(rules, deck=pf.Deck(seed, jokers=rules.jokers))
    for _ in range(turn):
        hand.apply(ofc.quick_action(hand.view(hand.player)))
    view, deck = hand.view(hand.player), pf.Deck(seed + 1, jokers=rules.jokers)
    rest = [card for card in deck.deal(len(deck)) if card not in view.seen]
    rest.sort(key=lambda card: card < 52)  # the jokers stay to be drawn
    return view_of(rules, view.boards, view.seat, view.cards, rest[:unseen]), rest[:unseen]


def view_of(rules, boards, seat, cards, unseen):
    held = {*unseen, *cards, *boards[0].cards, *boards[1].cards}
    dead = [card for card in range(52 + rules.jokers) if card not in held]
    return ofc.View(rules=rules, boards=boards, seat=seat, cards=cards, dead=dead)


def their_draws(rules, mine, theirs, seat, unseen):
    boards = (theirs, mine) if seat else (mine, theirs)
    for three in combinations(unseen, 3):
        left = tuple(card for card in unseen if card not in three)
        yield view_of(rules, boards, 1 - seat, three, left), left


@cache
def searched(rules, mine, theirs, seat, unseen):
    """What the seat that has just moved wins."""
    if theirs.complete:
        sheet = ofc.score_sheet([mine, theirs], rules)
        worth = {0: 0, **dict(enumerate(ofc.fantasyland_values(rules), 14))}
        return sheet.points[0] + worth[sheet.fantasyland[0]] - worth[sheet.fantasyland[1]]
    return -fmean(
        max(searched(rules, theirs.after(move), mine, 1 - seat, left) for move in v.legal_actions())
        for v, left in their_draws(rules, mine, theirs, seat, unseen)
    )


@pytest.mark.parametrize("rules", FORMS)
@pytest.mark.parametrize(("turn", "unseen"), [(9, 0), (8, 8), (7, 7)])
def test_the_last_three_turns_equal_a_plain_search(rules, turn, unseen):
    """The longest search is made for the best move alone."""
    view, left = position(rules, 5, turn, unseen)
    theirs = view.boards[1 - view.seat]
    values = sorted(exact_values(view).items(), key=lambda item: -item[1])
    for action, value in values[: 1 if turn == 7 else None]:
        plain = searched(rules, view.board.after(action), theirs, view.seat, tuple(left))
        assert value == pytest.approx(plain, abs=1e-4)


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux's cc")
@pytest.mark.parametrize("rules", FORMS)
def test_the_first_seats_fourth_street_is_the_mean_of_the_buttons_best_answers(rules):
    view, left = position(rules, 6, 6, 10)
    best = ofc.quick_action(view)
    draws = their_draws(rules, view.board.after(best), view.boards[1], 0, left)
    answers = [max(exact_values(answer).values()) for answer, _ in draws]
    assert len(set(answers)) > 10
    assert exact_values(view, [best]) == {best: pytest.approx(-fmean(answers), abs=1e-4)}
