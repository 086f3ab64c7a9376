"""The cost of bets, the names of their leaks, and where a review spends its solves."""

import json
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from types import SimpleNamespace

import pytest

import poker_fast as pf
from poker_fast import pineapple, review
from poker_fast.review.verdicts import judge_move
from tests.review.hands import of_text, poker, text_of

THOROUGH = os.environ.get("POKER_FAST_THOROUGH") == "1"
TO_THE_TURN = "call, check, check, check"


def river(holes, answer, stack=4):
    """Ann checks down a pot of 4 on a board that nobody plays, and Bo is then all-in."""
    actions = f"{TO_THE_TURN}, check, check, check, all-in, {answer}"
    return poker(holes, "KsQs9s7d5c", actions, [stack + 2] * 2, discard=None)


def priced(*hands, solves="auto", **options):
    return of_text(text_of(hands), solves=solves, **options)


def on_the_river(report):
    (mistake,) = [one for one in report.mistakes if one.played in ("call", "fold")]
    return mistake


@pytest.mark.lengthy
def test_a_river_that_is_sure_to_be_won_or_lost_costs_what_is_at_stake():
    report = priced(river(["JsTs", "Kh9h"], "fold"), river(["JsTs", "2c3d"], "call"))
    fold = on_the_river(report)
    assert (fold.hand, fold.move, fold.better, fold.cost) == ("1", 8, "call", pytest.approx(8))
    assert fold.situation == "Js Ts on Ks Qs 9s 7d 5c with a pot of 8 and 4 to call"
    assert fold.leak == report.leaks[0].name == "folding too much on the river"
    assert (report.decisions, report.betting_not_judged, report.share_judged) == (6, 4, 0.6)
    assert "60%  of 10 decisions" in review.describe(report)
    # The worst hand can at best tie, and only with the few that are as bad.
    call = on_the_river(priced(river(["3h2h", "Kh9h"], "call")))
    assert (call.better, call.leak) == ("fold", "calling too much on the river")
    assert 3 < call.cost <= 4


@pytest.mark.lengthy
def test_the_opponents_cards_change_nothing():
    one, other = [river(["JsTs", opponent], "fold") for opponent in ("Kh9h", "2c3d")]
    own_view = of_text(text_of([one], seat=0), solves="all")
    assert priced(one).mistakes == priced(other).mistakes == own_view.mistakes != ()
    assert "Kh" not in json.dumps(priced(one).to_dict())
    unseen = of_text(text_of([one], seat=1), solves="all")
    assert (unseen.decisions, unseen.betting_not_judged, unseen.betting_unsolved) == (0, 5, 0)


@pytest.mark.lengthy
@pytest.mark.parametrize("processes", [False, True][: 1 + THOROUGH])
def test_solves_give_the_same_digits_however_spread(processes):
    hands = river(["JsTs", "Kh9h"], "fold"), river(["3h2h", "Kh9h"], "call")
    pool = ProcessPoolExecutor(2, get_context("spawn")) if processes else ThreadPoolExecutor(2)
    with pool:
        assert priced(*hands, executor=pool) == priced(*hands)


def test_a_chart_needs_no_solve():
    hand = poker(["8c5d2h", "AsAdKs"], "", "fold", [200, 200])
    (mistake,) = priced(hand, player="Bo", solves=0).mistakes
    assert (mistake.leak, mistake.played) == ("opening too tight", "fold")
    assert mistake.cost > 3  # aces are worth more than the blinds
    assert judge_move(hand.restarted().view(1), "fold").cost == mistake.cost
    (in_money,) = of_text(text_of([hand], decimals=2), "Bo", solves=0).mistakes
    assert (
        in_money.situation == "As Ad Ks before the flop (BTN) with a pot of 0.03 and 0.01 to call"
    )
    assert in_money.better == mistake.better.replace(" ", " 0.0")
    assert in_money.cost == pytest.approx(mistake.cost / 100)
    alone = priced(hand, player="Bo", solves="none")
    assert (alone.mistakes, alone.betting_not_judged, alone.share_judged) == ((), 1, 0)


def test_a_bet_on_the_flop_is_not_judged():
    hand = poker(["AsAd", "8c5d"], "", "call, check", discard=None)
    assert judge_move(hand.view(0), "bet 4") is None


@pytest.fixture
def pretend(monkeypatch):
    """Prices each decision at once, at a cost of 1 against the ``best`` action."""

    def price(view, action):
        state.calls += 1
        played, best = [pineapple.Action.parse(str(one)) for one in (action, state.best)]
        values = {played: 0, best: 1} | state.values
        chances = {one: one.kind == state.usual for one in values}
        figures = {"cost": values[best] - values[played], "error": state.error}
        return SimpleNamespace(played=played, best=best, values=values, chances=chances, **figures)

    state = SimpleNamespace(best="raise 99", usual=None, values={}, error=0, calls=0)
    monkeypatch.setattr("poker_fast.review._betting.price", price)
    return state


@pytest.mark.parametrize(
    ("before", "action", "best", "leak"),
    [
        ("", "raise 6", "fold", "opening too loose"),
        ("", "call", "raise 6", "limping"),
        ("", "raise 60", "raise 6", "sizing raises badly before the flop"),
        ("call", "check", "raise 6", "not raising limpers"),
        ("raise 6", "fold", "call", "folding too much to raises"),
        ("raise 6", "call", "raise 20", "three-betting too little"),
        ("raise 6, raise 20", "call", "fold", "calling three-bets too loose"),
        ("raise 6, raise 20", "raise 50", "call", "four-betting too loose"),
        (TO_THE_TURN, "check", "raise 3", "missing bets on the turn"),
        (TO_THE_TURN, "raise 3", "check", "betting too much on the turn"),
        (f"{TO_THE_TURN}, bet 2", "raise 8", "call", "raising too much on the turn"),
        (f"{TO_THE_TURN}, check, check, bet 2", "call", "raise 8", "missing raises on the river"),
    ],
)
def test_the_names_of_leaks(pretend, before, action, best, leak):
    hand, pretend.best = pineapple.Hand(pineapple.Rules(discard=None), [100, 100]), best
    for earlier in filter(None, before.split(", ")):
        hand.apply(earlier)
    assert judge_move(hand.view(hand.player), action).leak == leak


def test_a_rare_bluff_names_no_leak(pretend):
    view = poker([None, None], "", f"{TO_THE_TURN}, bet 4", discard=None).view(1)
    pretend.values = {pineapple.Action("call"): -4, pineapple.Action("fold"): 0}
    pretend.usual = "fold"
    verdict = judge_move(view, "call")
    assert (verdict.values["call"], verdict.better, verdict.cost) == (-4, "raise 99", 5)
    assert verdict.leak == "calling too much on the turn"


def pot_of(big_blinds, street, big_blind=2):
    """Ann folds to the least bet on the turn or the river of a pot of about that size."""
    checks = "check, check, " * (1 if street == "turn" else 2)
    actions = f"raise {big_blinds * big_blind // 2}, call, {checks}check, bet {big_blind}, fold"
    stacks = [100 * big_blind] * 2
    return poker([None, None], "", actions, stacks, big_blinds, discard=None, big_blind=big_blind)


POTS = [
    pot_of(6, "river", big_blind=100),
    pot_of(40, "turn"),
    pot_of(20, "river"),
    pot_of(8, "turn", big_blind=100),
    pot_of(30, "turn"),
]


@pytest.mark.parametrize(
    ("solves", "labels"),
    [
        (0, ""),
        (1, "2"),
        (3, "25"),  # too few for both rivers, so by size, and the next needs two
        (4, "13"),
        (6, "1235"),
        (7, "12345"),
        ("auto", "12345"),
        ("all", "12345"),
    ],
)
def test_solves_go_to_the_rivers_and_the_largest_pots(pretend, solves, labels):
    steps, text = [], text_of(POTS)
    report = of_text(text + text, solves=solves, progress=lambda *step: steps.append(step))
    assert {mistake.hand for mistake in report.mistakes} == set(labels)
    assert (report.hands, report.left_out) == (5, {"duplicate": 5})
    judged = sum(3 if label in "13" else 2 for label in labels)
    assert (pretend.calls, report.decisions, report.betting_unsolved) == (judged,) * 2 + (
        12 - judged,
    )
    assert ("--solves" in review.describe(report)) == (judged < 12)
    assert steps[-len(labels) - 1 :] == [(done, 10) for done in range(10 - len(labels), 11)]


def test_the_default_is_bounded_and_a_cost_within_its_error_is_no_mistake(pretend):
    pretend.error = 1
    report = priced(*[POTS[0]] * 201)
    assert (report.decisions, report.betting_unsolved) == (3 * 200, 3)
    assert (report.mistake_count, report.mistake_cost, report.leaks) == (0, 0, ())


def test_the_option_on_the_command_line(cli, pretend, tmp_path):
    (tmp_path / "pots.phhs").write_text(text_of(POTS))

    def run(solves):
        return cli("review", tmp_path, "--player", "Ann", "--json", "--solves", solves)

    for solves, decisions in ("none", 0), ("1", 2), ("all", 12):
        assert json.loads(run(solves).out)["decisions"] == decisions
    for solves in "-1", "some", "1.5":
        assert run(solves).refused("solves", solves)


@pytest.mark.skipif(not THOROUGH, reason="plays and solves for about a minute")
def test_the_expert_loses_next_to_nothing_and_a_player_who_only_calls_a_lot():
    def cost(player):
        hands = []
        for seed in range(40):
            hand = pineapple.Hand(pineapple.Rules(), [200, 200], pf.Deck(seed))
            while hand.player is not None:
                view = hand.view(hand.player)
                choose = player if hand.player == 0 and not hand.discarding else expert
                hand.apply(choose(view, seed))
            hands.append(hand)
        return priced(*hands).mistake_cost / 2 / len(hands)  # in big blinds a hand

    expert = pineapple.expert_action
    costs = cost(expert), cost(lambda view, _: "call" if view.to_call else "check")
    assert costs[0] < 0.05 and costs[1] > 0.5
