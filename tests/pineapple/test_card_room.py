"""Rake, the showdown in order, runs, bomb pots and all-in, with amounts worked from the rules."""

import pickle
import random
import re
from decimal import Decimal

import pytest

import poker_fast as pf
from poker_fast.pineapple import (
    Action,
    FixedLimit,
    ForcedBets,
    Hand,
    PotLimit,
    Rake,
    Rules,
    auto_action,
)
from poker_fast.pineapple.pots import build_pots
from poker_fast.simulation import call_down
from tests.pineapple.play import SCALE, play, random_hand, random_room

DRY = "2c7d9h3s4d"
CHECKS = "check, check, check"


def holdem(stacks, holes, board=DRY, bomb_pot=None, **settings):
    rules = Rules(**{"small_blind": 5, "discard": None} | settings)
    return Hand.from_cards(rules, stacks, holes.split(), board, bomb_pot=bomb_pot)


def stacked(stacks, cards, **settings):
    rules = Rules(**{"small_blind": 5, "discard": None, "max_runs": 2} | settings)
    return Hand(rules, stacks, pf.Deck.stacked(cards))


def kinds(hand):
    return [event.kind for event in hand.history]


def refused(hand, action, words):
    before = hand.to_json()
    assert action not in hand.legal_actions()
    with pytest.raises(pf.IllegalActionError, match=words):
        hand.apply(action)
    assert hand.to_json() == before


@pytest.mark.parametrize(
    ("rake", "by_pot"),
    [
        (Rake(percent=5), [7, 11]),
        (Rake(percent=5, cap=12), [7, 5]),
        (Rake(percent=5, cap=3), [3, 0]),
        (Rake(percent="4.5"), [6, 10]),
        (Rake(percent=5, cap={2: 1, 3: 9, 4: 30}), [7, 2]),
        (Rake(percent=100), [153, 238]),
    ],
)
def test_each_pot_pays_its_percentage_rounded_down_until_the_cap(rake, by_pot):
    hand = holdem([51, 170, 900], "AsAh KsKh QsQh", rake=rake)
    assert play(hand, "all-in, all-in").rake == 0
    play(hand, "all-in")  # pots of 153 and 238, and 730 goes back
    assert [(pot.amount, pot.rake) for pot in hand.result.pots] == [
        (153, by_pot[0]),
        (238, by_pot[1]),
    ]
    assert hand.payoffs() == (102 - by_pot[0], 68 - by_pot[1], -170)
    assert hand.rake == sum(by_pot)


def test_an_uncalled_bet_pays_no_rake():
    hand = play(
        holdem([500, 500], "AsAh KsKh", rake=Rake(percent=10)), "call, check, bet 400, fold"
    )
    assert (hand.payoffs(), hand.rake) == ((8, -10), 2)
    assert str(hand.history[-2]) == "The house takes 2"
    assert hand.explain().splitlines()[1:3] == [
        "Pot of 20, less 2 in rake, for Seat 0:",
        "  Seat 0 wins 18: all others have folded.",
    ]


@pytest.mark.parametrize(("no_drop", "rake"), [(True, 0), (False, 6)])
def test_no_flop_no_drop(no_drop, rake):
    hand = holdem([500, 500], "AsAh KsKh", rake=Rake(percent=10, no_flop_no_drop=no_drop))
    assert play(hand, "raise 30, raise 90, fold").payoffs() == (30 - rake, -30)


def test_rake_comes_off_before_a_pot_is_split():
    hand = holdem([50, 50], "KsKh As5h", rake=Rake(percent=5), high_low=True, board="2c7d9h3sJd")
    assert play(hand, "all-in, call").payoffs() == (48 - 50, 47 - 50)


@pytest.mark.parametrize(
    "bad",
    [
        {"percent": 101},
        {"cap": -1},
        {"cap": {3: 5}},
        {"cap": {2: 1, 15: 2}},
        {"cap": {2: 1, "2": 2}},
    ],
)
def test_a_bad_rake_is_refused(bad):
    with pytest.raises(pf.RulesError):
        Rake(**{"percent": 5} | bad)


@pytest.mark.parametrize("cap", [None, 30, {2: 10, 5: 30}])
def test_the_rules_go_to_files_and_back(cap):
    rules = Rules(rake=Rake(percent=4.5, cap=cap), showdown="in_order", max_runs=2)
    assert Rules.from_toml(rules.to_toml()) == Rules.from_dict(rules.to_dict()) == rules
    assert hash(pickle.loads(pickle.dumps(rules))) == hash(rules)


def test_the_rules_as_people_type_them():
    draft = Rules.draft()
    draft.set_all("rake.percent=4.5, rake.cap=30, showdown=In Order, max-runs=2")
    rules = Rules(rake=Rake(percent="4.5", cap=30), showdown="in_order", max_runs=2)
    assert (draft.rules(), rules.scaled(3).rake.cap) == (rules, 90)
    draft.set_all("rake=5%, rake.cap.2=10, rake.cap.5=1,000")
    assert draft.rules().scaled(2).rake == Rake(percent=5, cap={2: 20, 5: 2000})
    draft.set_all("rake=off")
    assert draft.rules().rake is None


# The files do not state the site's terms: these are the ones that their hands imply, in cents.
SITE_RAKES = {
    "10-multiple-hands.txt": Rake(percent="4.5", cap=300),
    "no-new-lines-multiple-hands.txt": Rake(percent="4.5", cap=300),
    "big-blind-option-raises-option.txt": Rake(percent="4.5", cap=50),
    "extra-shows-down-single-card.txt": Rake(percent=4),
    "hero-name.txt": Rake(percent="6.5"),
    "needs-raise-adjusting.txt": Rake(percent="4.5", cap=500),
    "side-pot.txt": Rake(percent="4.5", cap=150),
}
SUMMARY = re.compile(r"^Total pot \D([0-9.]+).*\| Rake \D([0-9.]+)", re.MULTILINE)


def test_our_rake_is_that_of_public_hands_up_to_the_sites_rounding(shared):
    short_by = []
    for file in (shared / "stars").glob("*.txt"):
        rake = SITE_RAKES.get(file.name, Rake(percent="4.5"))
        for amounts in SUMMARY.findall(file.read_text("utf-8")):
            pot, theirs = (int(Decimal(amount) * 100) for amount in amounts)
            if theirs:
                (net,) = build_pots([0] * 6, pot, [0, 1], rake._terms(6))
                short_by.append(theirs - (pot - net.amount))
    assert len(short_by) > 40 and set(short_by) == {0, 1}


def at_the_river(holes, river, stacks=(100, 100, 100), **settings):
    hand = holdem(stacks, holes, showdown="in_order", **settings)
    return play(hand, f"call, call, check, {CHECKS}, {CHECKS}, {river}")


@pytest.mark.parametrize(
    ("river", "order"),
    [
        (CHECKS, [0, 1, 2]),
        ("check, bet 10, call, call", [1, 2, 0]),
        ("bet 10, call, raise 20, call, call", [2, 0, 1]),
        ("check, bet 10, fold, call", [1, 0]),
    ],
)
def test_the_last_to_bet_on_the_river_shows_first(river, order):
    hand = at_the_river("AsAh KsKh QsQh", river)
    for seat in order:
        assert (hand.showing, list(map(str, hand.legal_actions()))) == (True, ["show", "muck"])
        refused(hand, "check", "must show or muck")
        hand.apply("show", seat)
    assert hand.player is None and not hand.showing


def test_a_bet_on_the_turn_does_not_show_first():
    hand = holdem([100, 100], "AsAh KsKh", showdown="in_order")
    assert play(hand, "call, check, check, check, check, bet 10, call, check, check").player == 0


def test_a_mucked_hand_wins_nothing_and_is_never_revealed():
    hand = play(at_the_river("QsQh AsAh KsKh", CHECKS), "show, muck, show")
    assert hand.payoffs() == (-10, -10, 20)
    for seat in None, 0, 2:
        assert not any(card in str(hand.view(seat).to_dict()) for card in ("'As'", "'Ah'"))
    assert "As" not in hand.explain()


def test_the_last_hand_left_takes_the_pot_unseen():
    hand = play(at_the_river("AsAh KsKh QsQh", CHECKS), "muck, muck")
    assert (hand.payoffs(), hand.result.hands) == ((-10, -10, 20), ())


def test_the_last_hand_left_in_a_side_pot_takes_it_unseen():
    hand = holdem([10, 100, 100], "AsAh KsKh QsQh", showdown="in_order")
    play(hand, "raise 30, all-in, call, " + ", ".join(["check"] * 6) + ", show, muck, muck")
    assert hand.payoffs() == (20, -30, 10)


def test_by_default_only_a_hand_that_can_win_something_is_shown():
    def defaults(hand):
        while hand.player is not None:
            hand.apply(hand.view(hand.player).default_action())
        return [event.kind for event in hand.history if event.kind in ("show", "muck")]

    assert defaults(at_the_river("KsKh QsQh KcKd", CHECKS)) == ["show", "muck", "show"]
    assert defaults(at_the_river("KsKh QsQh As8h", CHECKS, high_low=True))[1:] == ["muck", "show"]
    side_pot = holdem([10, 100, 100], "AsAh QsQh KsKh", showdown="in_order")
    assert defaults(play(side_pot, "raise 30, all-in, call")) == ["show"] * 3


@pytest.mark.parametrize(
    ("discard", "before"), [("preflop", 0), ("flop", 1), ("turn", 1), ("showdown", 0)]
)
def test_all_in_hands_are_turned_up_after_the_discards_and_before_the_board(discard, before):
    hand = play(
        Hand(Rules(discard=discard, showdown="in_order"), [50, 80], pf.Deck(1)), "all-in, call"
    )
    while hand.player is not None:
        assert hand.discarding and not any(hand.view(None).shown)
        hand.apply(hand.legal_actions()[0])
    seen = [kind for kind in kinds(hand) if kind in ("board", "show")]
    assert seen == ["board"] * before + ["show"] * 2 + ["board"] * (3 - before)
    assert all(event.action is None for event in hand.history if event.kind == "show")


def test_nobody_may_muck_after_an_all_in_on_the_river():
    hand = at_the_river("AsAh KsKh QsQh", "check, all-in, call, fold", max_runs=2)
    assert [event.seat for event in hand.history if event.kind == "show"] == [1, 2]
    assert hand.payoffs() == (-10, 110, -100)


TWO_RUNS = "AsAh KsKh  2h 2c7d9h 3h 3s 4h 4d  5h Kc8d9c 6h 3d 7h Jd"


def test_each_pot_is_divided_between_the_runs_with_odd_chips_to_the_first():
    hand = stacked([50, 50], TWO_RUNS, rake=Rake(percent=5), showdown="in_order")
    play(hand, "all-in, call")
    assert (hand.player, hand.most_runs, hand.board) == (0, 2, ())
    assert hand.view(None).shown == hand.holes
    refused(hand, "run 3", "must run 1 up to 2")
    refused(hand, "muck", "must run 1 up to 2")
    play(hand, "run 2, run 2")
    assert (hand.payoffs(), hand.rake) == ((48 - 50, 47 - 50), 5)
    assert hand.boards == (pf.parse_cards(DRY), pf.parse_cards("Kc8d9c3dJd"))
    burns = [(str(event.cards[0]), event.run) for event in hand.history if event.kind == "burn"]
    assert burns == [("2h", 0), ("3h", 0), ("4h", 0), ("5h", 1), ("6h", 1), ("7h", 1)]
    assert [run.pots[0].high[0].seat for run in hand.result.runs] == [0, 1]
    lines = hand.explain().splitlines()
    assert lines[:2] == [
        "Pot of 100, less 5 in rake, in 2 runs: 48 and 47",
        "Run 1: 2c 7d 9h 3s 4d",
    ]
    assert "Pot of 47, for Seat 0 and Seat 1:" in lines


@pytest.mark.parametrize("choices", ["run 1, run 2", "run 2, run 1"])
def test_the_least_number_of_runs_holds(choices):
    hand = play(stacked([50, 50], TWO_RUNS), f"all-in, call, {choices}")
    assert (hand.payoffs(), len(hand.boards)) == ((50, -50), 1)


def test_a_flop_that_the_discard_waits_for_is_dealt_once():
    cards = "AsAhTc KsKhTd  2h 2c7d9h 3h 3s 4h 4d  5h Kc 6h Jd"
    hand = play(stacked([50, 50], cards, discard="flop"), "all-in, call, discard Tc, discard Td")
    play(hand, "run 2, run 2")
    assert (hand.boards[1], hand.payoffs()) == (pf.parse_cards("2c7d9hKcJd"), (0, 0))


@pytest.mark.parametrize(("seats", "most"), [(10, 4), (12, 3), (13, 2), (14, 0)])
def test_runs_that_the_deck_cannot_supply_are_not_offered(seats, most):
    hand = Hand(Rules(max_runs=4), [2] * seats, pf.Deck(1))  # a turn and a river take four cards
    while hand.player is not None and not hand.most_runs:
        hand.apply(call_down(hand.view(hand.player)))
    assert (hand.most_runs, len(hand.legal_actions())) == (most, most)


def test_in_a_bomb_pot_all_ante_and_the_first_betting_is_on_the_flop():
    hand = holdem([100, 100, 15], "QsQh KsKh AsAh", bomb_pot=20, ante=1, big_blind_ante=10)
    assert (hand.pot, hand.street, hand.player, hand.raise_range) == (55, 1, 0, (10, 80))
    assert "blind" not in kinds(hand)
    hand = pickle.loads(pickle.dumps(hand))
    assert (play(hand, "bet 10, fold").payoffs(), hand.bomb_pot) == ((-10, -20, 30), 20)
    with pytest.raises(pf.RulesError, match="not both"):
        Hand(Rules(), [9, 9], bomb_pot=2, forced=ForcedBets((2, 1)))


def test_all_in_is_a_call_or_a_raise_for_the_whole_stack():
    hand = play(holdem([30, 200, 80], "AsAh KsKh QsQh"), "all-in, All in")
    assert [event.action for event in hand.history[-2:]] == [Action("raise", 80), Action("call")]
    refused(hand, "all-in", "no other player could answer")
    refused(holdem([99, 99], "AsAh KsKh", betting=PotLimit()), "all-in", "only to 20 up to 30")
    refused(holdem([99, 99], "AsAh KsKh", betting=FixedLimit(10)), "all-in", "exactly 20")
    assert play(holdem([99, 20], "AsAh KsKh", betting=FixedLimit(10)), "all-in").bets == (10, 20)


def test_random_hands_keep_every_chip_and_only_add_to_their_history():
    rng = random.Random(3)
    for number in range(300 * SCALE):
        hand, seen = random_hand(rng, **random_room(rng)), ()
        while hand.player is not None:
            view, trial = hand.view(hand.player), hand.copy()
            assert view.history[: len(seen)] == seen
            assert (view.showing, view.most_runs) == (hand.showing, hand.most_runs)
            if "all-in" in view.legal_actions():
                trial.apply("all-in")
                assert trial.history[len(view.history)].chips == view.stacks[view.seat]
            else:
                refused(trial, "all-in", "cannot")
            assert call_down(view) in hand.legal_actions()
            if number % 30 == 0:
                assert auto_action(view, 1) in hand.legal_actions()
            seen, legal = view.history, hand.legal_actions()
            hand.apply(rng.choice([legal[-1], legal[min(1, len(legal) - 1)], rng.choice(legal)]))
        assert sum(hand.payoffs()) == -hand.rake == -sum(pot.rake for pot in hand.result.pots)
        assert sum(pot.amount for pot in hand.result.pots) == hand.pot
        assert Hand.from_json(hand.to_json()).history == hand.history


@pytest.mark.parametrize("strategy", ["call", "random"])
def test_a_simulation_reports_its_rake(strategy):
    rules = Rules(rake=Rake(percent=5, cap=4), showdown="in_order", max_runs=2, ante=20)
    options = {"hands": 200, "seed": 1, "stacks": [15, 22, 60, 60]}
    result = pf.simulate(rules, strategy=strategy, **options)
    assert result.rake == -sum(result.net) > 0
    if strategy == "call":  # pots of 60 and 21 pay 3 and 1
        plain = pf.simulate(rules, strategy=lambda view: call_down(view), **options)
        assert (result.rake, result.net, result.outcomes) == (800, plain.net, plain.outcomes)
        assert result.categories == plain.categories
