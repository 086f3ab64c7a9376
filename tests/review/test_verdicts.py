"""The verdict on one move, and the hands and decisions that other packages step through."""

import io
import pickle
from decimal import Decimal

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple, review
from poker_fast.review.played import decisions, played_hands
from poker_fast.review.verdicts import judge_move
from tests.histories.stars_samples import CASH
from tests.review.hands import careless, open_face, played, poker, text_of
from tests.review.test_mistakes import FANTASYLAND, gain_of_a_bet


def test_a_bet_or_a_fold_in_caribbean_stud():
    view = caribbean.Hand(None, 25, pf.Deck.stacked("9s9d7c4h2cKh")).view(0)
    fold, bet = judge_move(view, "fold"), judge_move(view, caribbean.Action.BET)
    gain = 25 * gain_of_a_bet("9s9d7c4h2c", "Kh")
    assert fold.values == bet.values == pytest.approx({"fold": -25, "bet": gain - 25})
    assert (fold.better, fold.cost, fold.is_mistake) == ("bet", pytest.approx(gain), True)
    assert fold.leak == "folding a pair or better"
    assert (bet.better, bet.cost, bet.is_mistake) == ("bet", 0, False)


def test_a_placing():
    boards = ["QsQd / 9c9d3h3d / AcKc7cTc3c", "Ah2s4s / 5s5d6s6d2c / JhJdJc8h8d"]
    view = ofc.View(boards=boards, cards="4h5h9h", stake=5)
    foul, best = judge_move(view, "4h / 9h / -"), judge_move(view, ofc.auto_action(view, 0))
    # A foul loses 6 and their 6. Queens on top win 6 in all, and Fantasyland is worth 9.6.
    assert foul.values == pytest.approx({"4h / 9h / -": -60, foul.better: 5 * (6 + 9.6)})
    assert (foul.leak, foul.is_mistake) == ("risking fouls", True)
    assert (best.better, best.cost) == (best.played, 0)
    assert best.values[best.played] == pytest.approx(5 * (6 + 9.6))


def test_a_discard():
    view = poker(["AhKh7c", "JcTc2s"], "9h8h2h", "raise 10, call").view(0)
    wrong, right = judge_move(view, "discard Ah"), judge_move(view, "discard 7c")
    choices = pineapple.discards("AhKh7c", "9h8h2h", samples=None)
    assert wrong.values == pytest.approx({f"discard {c.card}": 20 * c.equity for c in choices})
    assert (wrong.better, wrong.is_mistake) == ("discard 7c", True)
    assert (right.better, right.cost) == ("discard 7c", 0)


def test_a_move_that_cannot_be_made_is_refused():
    crazy = poker(["AhKh7c", "JcTc2s"], "9h8h2h", "raise 10, call")
    stud, placing = caribbean.Hand(), ofc.Hand(deck=pf.Deck.stacked("AsAdAc2h2d"))
    for view, action in [
        (crazy.view(0), "discard Jc"),
        (crazy.view(0), "check"),
        (crazy.view(1), "discard Jc"),
        (stud.view(0), "call"),
        (stud.view(1), "bet"),
        (placing.view(0), "As / - / -"),
        (placing.view(1), "AsAdAc / 2h / 2d"),
    ]:
        with pytest.raises(pf.IllegalActionError):
            judge_move(view, action)


def test_decisions_are_numbered_as_the_moves_are():
    early = ofc.Hand(
        ofc.Rules(early_fantasyland=True), deck=pf.Deck.stacked(FANTASYLAND), fantasyland=[14, 0]
    )
    early.apply(ofc.quick_action(early.view(0)), seat=0)
    while early.player is not None:
        early.apply(ofc.quick_action(early.view(1)))
    actions = "call, check, discard Ah, discard Tc, all-in, call"
    for hand, numbers in [
        (played(caribbean.Round(None, [10, 25], pf.Deck(1)), "bet, fold"), [[0], [1], []]),
        (poker(["AhKh7c", "JcTc2s"], "9h8h2h", actions), [[1, 2, 4], [0, 3, 5]]),
        (open_face("AsAdAc2h2d"), [[0, 2, 4, 6, 8], [1, 3, 5, 7, 9]]),
        (early, [[0], [1, 2, 3, 4, 5]]),
    ]:
        for seat, expected in enumerate(numbers):
            found = decisions(hand, seat)
            assert [move for move, _, _ in found] == expected
            for move, view, action in found:
                assert hand.moves()[move].endswith(str(action)) and action in view.legal_actions()


def test_a_mistake_is_found_again_by_its_file_hand_and_move(tmp_path):
    hands = list(careless(8))
    (tmp_path / "a.phhs").write_text(text_of(hands[:6], seat=0))
    (tmp_path / "b.phhs").write_text(text_of(hands))
    report, found = review.report(tmp_path, "Ann"), list(played_hands(tmp_path, "Ann"))
    assert [one.net for one in found] == [hand.payoffs()[0] for hand in hands]
    by_place = {(one.file, one.label): pickle.loads(pickle.dumps(one)) for one in found}
    assert report.mistakes
    for mistake in report.mistakes:
        one = by_place[mistake.file, mistake.hand]
        moves = {move: rest for move, *rest in decisions(one.play()[0], one.seat)}
        verdict = judge_move(*moves[mistake.move])
        assert (verdict.cost, verdict.leak) == (mistake.cost, mistake.leak)


def test_a_sites_hand_keeps_its_money_and_its_unknown_cards():
    (one,) = played_hands(io.StringIO(CASH))
    assert (one.game, one.names[one.seat], one.unit) == ("pineapple", "Cy", "USD")
    assert one.chip == Decimal("0.01")
    hand, unknown = one.play()
    assert unknown and unknown.isdisjoint(hand.view(one.seat).cards)
    with pytest.raises(pf.PokerError, match="did you mean 'Ann'"):
        list(played_hands(io.StringIO(CASH), "ann"))
