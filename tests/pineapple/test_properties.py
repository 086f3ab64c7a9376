"""What holds in every hand, over all structures and timings."""

import pickle
import random
from itertools import combinations

import pytest

import poker_fast as pf
from poker_fast.pineapple import Action
from tests.pineapple.play import (
    SCALE,
    STRUCTURES,
    TIMINGS,
    finished_hands,
    play_out,
    random_action,
    random_hand,
)
from tests.pineapple.test_showdown import plain_low
from tests.reference import strength


def candidates(rng, hand):
    edges = [*(hand.raise_range or ()), max(hand.bets), hand.rules.big_blind]
    edges.append(hand.bets[hand.player] + hand.stacks[hand.player])
    amounts = {edge + step for edge in edges for step in (-1, 0, 1)} | {rng.randint(1, 60)}
    cards = (*hand.holes[hand.player], pf.Card(rng.randrange(52)))
    yield from map(Action, ("fold", "check", "call"))
    yield from (Action("raise", amount) for amount in amounts)
    yield from (Action("discard", card=card) for card in cards)


@pytest.mark.parametrize("timing", TIMINGS)
@pytest.mark.parametrize("betting", STRUCTURES, ids=lambda betting: betting.name)
def test_chips_are_conserved_hands_end_and_only_listed_actions_are_taken(betting, timing):
    rng = random.Random(f"{betting} {timing}")
    for _ in range(8 * SCALE):
        hand = random_hand(rng, betting=betting, discard=timing)
        chips = sum(hand.starting_stacks)
        for _ in range(1000):
            if hand.player is None:
                break
            view = hand.view(hand.player)
            assert min(hand.stacks) >= 0
            assert sum(hand.stacks) + hand.pot == chips
            assert sum(pot.amount for pot in view.pots) + sum(view.bets) == hand.pot
            listed = list(hand.legal_actions())
            assert listed == list(view.legal_actions())
            for action in {*candidates(rng, hand), rng.choice(listed)}:
                assert (action in hand.legal_actions()) == (action in listed)
                if action in listed:
                    hand.copy().apply(str(action))
                else:
                    try:
                        hand.apply(action)
                    except pf.IllegalActionError:
                        continue
                    pytest.fail(f"{action} was taken in {hand.to_json()}")
            assert hand.view(hand.player) == view
            hand.apply(random_action(rng, hand))
        assert (sum(hand.payoffs()), sum(hand.stacks)) == (0, chips)
        assert min(hand.stacks) >= 0
        assert not hand.legal_actions()


def plain_payoffs(hand):
    """Settles chip by chip from the history alone, with the slow evaluator."""
    seats = range(len(hand.stacks))
    paid, live, dead = [0] * len(seats), list(seats), [0] * len(seats)
    for event in hand.history:
        if event.kind in ("ante", "blind", "call", "bet", "raise", "return"):
            paid[event.seat] += -event.chips if event.kind == "return" else event.chips
        elif event.kind == "fold":
            live.remove(event.seat)
    if hand.rules.big_blind_ante:
        big = 1 if len(seats) > 2 else 0
        antes = [e.chips for e in hand.history if (e.kind, e.seat) == ("ante", big)]
        dead[big] = sum(antes[bool(hand.rules.ante) :])
    pots = {tuple(live): sum(dead)}
    for chip in range(1, max(paid) + 1):
        payers = [seat for seat in seats if paid[seat] - dead[seat] >= chip]
        eligible = tuple(seat for seat in payers if seat in live) or min(pots, key=len)
        pots[eligible] = pots.get(eligible, 0) + len(payers)

    def best(judge, seat):
        return max(judge(two + hand.board) for two in combinations(hand.holes[seat], 2))

    high = {seat: best(strength, seat) for seat in live}
    low = {seat: best(plain_low, seat) for seat in live}
    net = [-chips for chips in paid]
    for eligible, amount in pots.items():
        split = hand.rules.high_low and any(low[seat] != [-99] for seat in eligible)
        for values, chips in (low, split * (amount // 2)), (high, amount - split * (amount // 2)):
            top = max(values[seat] for seat in eligible)
            winners = [seat for seat in eligible if values[seat] == top]
            for chip in range(chips):
                net[winners[chip % len(winners)]] += 1
    return tuple(net)


def test_payoffs_agree_with_a_plain_settlement():
    side_pots = 0
    for hand in finished_hands(500, seed=2):
        assert hand.payoffs() == plain_payoffs(hand), hand.to_json()
        side_pots += len(hand.result.pots) > 1
        for shown in hand.result.hands:
            assert pf.evaluate(shown.best_five) == shown.high
            assert len({*shown.best_five} & {*shown.cards}) <= 2
            assert len({*shown.low_five} & {*shown.cards}) <= 2
        assert hand.explain()
    assert side_pots > 200


def test_a_view_is_the_same_whatever_the_hidden_cards():
    rng = random.Random(4)
    for _ in range(100 * SCALE):
        hand = random_hand(rng)
        seat, actions = rng.randrange(len(hand.stacks)), []
        holes = [hole if at == seat else None for at, hole in enumerate(hand.holes)]
        views = []
        while hand.player is not None:
            views.append(hand.view(seat))
            actions.append(random_action(rng, hand))
            hand.apply(actions[-1])
        twin = type(hand).from_cards(hand.rules, hand.starting_stacks, holes, hand.board, seed=9)
        for view, action in zip(views, actions, strict=True):
            assert twin.view(seat) == view
            twin.apply(
                twin.legal_actions()[0] if view.discarding and view.player != seat else action
            )


def test_a_copy_or_a_pickle_plays_on_the_same_and_apart():
    rng = random.Random(6)
    for seed in range(100 * SCALE):
        hand = random_hand(rng)
        for _ in range(rng.randrange(12)):
            if hand.player is not None:
                hand.apply(random_action(rng, hand))
        before = hand.view(0)
        twins = [hand.copy(), pickle.loads(pickle.dumps(hand))]
        histories = [play_out(random.Random(seed), twin).history for twin in twins]
        assert hand.view(0) == before
        assert histories == [play_out(random.Random(seed), hand).history] * 2
