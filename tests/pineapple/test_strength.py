"""What makes the automatic player strong, on fewer hands than tools/pineapple_player measures."""

import random
from collections import Counter

import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.pineapple import Action, Hand, Rules, advise, auto_action
from tests.pineapple.play import play, random_action, random_hand

RULES = Rules(big_blind=20)


def dealt(holes, script, board="", depth=100):
    stacks = [20 * depth] * len(holes)
    return play(Hand.from_cards(RULES, stacks=stacks, holes=holes, board=board), script)


def chance_of(kind, hand):
    return sum(chance for action, chance in advise(hand).chances.items() if action.kind == kind)


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("rival", "seats", "depth", "deals"),
    [
        ("shoves", 2, 20, 500),
        ("shoves", 6, 100, 100),
        ("stabs", 2, 100, 1200),
        ("call", 2, 100, 400),
        ("raises_the_least", 2, 100, 100),
    ],
    ids=["shoves", "five shove", "stabs", "calls", "raises"],
)
def test_beats_those_who_ignore_their_cards(rival, seats, depth, deals):
    duels = pytest.importorskip("tools.pineapple_player.duels")  # a wheel is tested without them
    rival = duels.stabs(1) if rival == "stabs" else getattr(duels, rival, rival)
    table = {"seats": seats, "depth": depth, "deals": deals}
    rate, error = duels.duel("auto", rival, RULES, **table, seed=1)
    assert rate > error


@pytest.mark.parametrize("depth", [10, 20, 50, 100])
def test_calls_a_shove_with_kings_and_folds_rubbish(depth):
    assert chance_of("call", dealt(["KsKd4c", "AhJc9d"], "all-in", depth=depth)) > 0.97
    assert chance_of("fold", dealt(["7s3d2c", "AhJc9d"], "all-in", depth=depth)) > 0.97


def test_calls_a_short_shove_more_widely():
    holes = ["Ks9d4c", "AhJc9h"]
    short, deep = (chance_of("call", dealt(holes, "all-in", depth=depth)) for depth in (4, 100))
    assert short > 0.9 and deep < 0.1


def test_plays_more_hands_from_the_button():
    first = last = 0
    for seed in range(300):
        hand = Hand(RULES, [2000] * 6, pf.Deck(seed))
        first += auto_action(hand.view(2), seed).kind != "fold"
        last += auto_action(play(hand, "fold, fold, fold").view(5), seed).kind != "fold"
    assert last > 1.3 * first > 0


def test_never_folds_the_nuts():
    flop = "call, check, discard 2c, discard 3c, check, all-in"
    assert chance_of("call", dealt(["AhKh2c", "9s9d3c"], flop, "QhJhTh4d5s")) == 1


def test_draws_by_the_chances_that_it_shows():
    hand = dealt(["AhKh2c", "Js9s3c"], "raise 50, call, discard 2c, discard 3c, check", "Qs8d2h")
    chances = advise(hand).chances
    drawn = Counter(auto_action(hand.view(1), seed) for seed in range(1500))
    assert len(drawn) > 1 and set(drawn) <= set(chances)
    for action, chance in chances.items():
        assert drawn[action] / 1500 == pytest.approx(chance, abs=0.05)


def test_reads_strength_from_raises():
    holes, board = ["Kc9d2c", "Js8s3c"], "Kh7d4s5cQh"
    start = "call, check, discard 2c, discard 3c, "
    quiet = dealt(holes, start + "check, check, check, check", board)
    loud = dealt(holes, start + "bet 30, raise 120, call, check, bet 280, call", board)
    assert advise(quiet).equity > advise(loud).equity + 0.2


def test_with_no_bet_to_read_a_rival_holds_any_cards():
    advice = advise(dealt(["7s3d2c", "AhKhQs"], ""))
    known = pf.equity(["AhKhQs", "random"], game="pineapple", samples=200_000, seed=5)
    assert advice.equity == pytest.approx(known.equity[0], abs=0.01)
    assert (advice.pot, advice.needed) == (40, 0.25)


@pytest.mark.parametrize(
    ("rake", "pot"),
    [
        (None, 80),
        (pineapple.Rake(percent=10), 72),  # before the flop too, since a call sees one
        (pineapple.Rake(percent=10, cap=3), 77),
        (pineapple.Rake(percent=10, cap={2: 1, 3: 5}), 79),
    ],
)
@pytest.mark.parametrize("rival_stack", [40, 500])
def test_the_pot_odds_count_the_rake(rake, pot, rival_stack):
    advice = advise(play(Hand(Rules(rake=rake), [40, rival_stack], pf.Deck(1)), "all-in"))
    assert (advice.pot, advice.needed) == (pot, 38 / pot)


def test_a_rake_of_the_whole_pot_leaves_no_equity_that_is_enough():
    hand = play(Hand(Rules(rake=pineapple.Rake(percent=100)), [40, 40], pf.Deck(1)), "all-in")
    assert advise(hand).needed > 1


def test_the_pot_odds_are_those_of_a_showdown_that_the_seat_wins():
    rng, checked = random.Random(21), 0
    for _ in range(40):
        rake = pineapple.Rake(percent=rng.choice([5, 10, "4.5"]), cap=rng.choice([None, 7, 30]))
        rules = Rules(big_blind=20, discard=None, rake=rake, big_blind_ante=rng.choice([0, 3]))
        stacks = [rng.choice([9, 15, 70, 200, 500]) for _ in range(rng.randint(2, 4))]
        seat = rng.randrange(len(stacks))
        holes = ["AhKh" if other == seat else None for other in range(len(stacks))]
        hand = Hand.from_cards(rules, stacks, holes, "QhJhTh")
        while hand.player not in (seat, None):
            hand.apply(random_action(rng, hand))
        if hand.player is None or not hand.to_call:
            continue
        advice, behind, checked = advise(hand), hand.stacks[seat], checked + 1
        while hand.player is not None:
            hand.apply("call" if hand.to_call else "check")
        won = sum(one.chips for pot in hand.result.pots for one in pot.high if one.seat == seat)
        assert (advice.pot, advice.needed) == (won, (behind + won - hand.stacks[seat]) / won)
    assert checked > 10


def test_the_pot_is_what_the_seat_can_win():
    hand = play(Hand(RULES, [100, 60, 2000, 2000], pf.Deck(1)), "raise 500, fold")
    advice = advise(hand)
    assert (advice.pot, advice.needed) == (100 + 60 + 100, 90 / 260)


def test_hidden_cards_change_no_advice():
    script = "raise 60, call, discard 4d, discard 2c, check, bet 80"
    one = dealt(["Jc9c4d", "AsAd2c"], script, "Tc8h3s5d6d")
    assert advise(one) == advise(dealt(["Jc9c4d", "7s6h2c"], script, "Tc8h3sKdQd"))


@pytest.mark.lengthy
def test_advises_legally_at_any_table():
    rng, advised = random.Random(3), 0
    while advised < 12:
        hand = random_hand(rng)
        while hand.player is not None:
            if not hand.discarding and rng.random() < 0.15:
                advice, advised = advise(hand), advised + 1
                assert all(action in hand.legal_actions() for action in advice.chances)
                assert sum(advice.chances.values()) == pytest.approx(1)
                assert 0 <= advice.equity <= 1 and 0 <= advice.needed < 1
            hand.apply(random_action(rng, hand))


def test_refuses_to_advise_without_a_bet_to_make():
    hand = dealt(["AhKh2c", "9s9d3c"], "call, check")
    with pytest.raises(pf.IllegalActionError, match="seat 0 is not to bet"):
        advise(hand)
    with pytest.raises(TypeError, match="Hand"):
        advise(hand.view(0))
    hand = Hand(Rules(betting=pineapple.PotLimit()), [50, 50])
    hand.apply(Action("fold"))
    with pytest.raises(pf.IllegalActionError, match="over"):
        advise(hand)
