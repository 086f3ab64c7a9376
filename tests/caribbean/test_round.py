"""Several seats against one dealer, and the meter that their tables share."""

import json
import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast._games import CARIBBEAN, OFC
from poker_fast.caribbean import Meter, Progressive, Round

STORED = Path(__file__).parents[1] / "stored" / "2"
JACKPOT = Progressive(cost=5, meter=1000, contribution=100)
RULES = caribbean.Rules(progressive=JACKPOT, five_plus_one=caribbean.FivePlusOne(), max_payout=900)
ROYALS = "AsKsQsJsTs", "AhKhQhJhTh"
STRAIGHT_FLUSHES = "9s8s7s6s5s", "9h8h7h6h5h"
QUADS, NOTHING = "2c2d2h2s3c", "Kd9d8c4c3d"


def deck(*hands):
    return pf.Deck.stacked(" ".join(hands))


def played(deal, action="bet"):
    while deal.player is not None:
        deal.apply(action)
    return deal


def prizes(deal):
    return [seat.progressive + JACKPOT.cost for seat in played(deal).result]


def dealt_by(meter, *hands):
    seats = len(hands)
    return meter.deal(RULES, [1] * seats, deck(*hands), progressive=[True] * seats)


@pytest.mark.parametrize("action", ["bet", "fold"])
def test_a_round_of_one_seat_is_a_hand(action):
    for cards in [*map(pf.Deck, range(200)), deck(ROYALS[0]), deck(STRAIGHT_FLUSHES[0])]:
        hand = caribbean.Hand(RULES, 7, cards, progressive=True, five_plus_one=2, meter=5555)
        deal = Round(RULES, [7], cards, progressive=[True], five_plus_one=[2], meter=5555)
        assert deal.view(0).offers() == hand.view(0).offers() != []
        played(hand, action), played(deal, action)
        assert (deal.payoffs(), deal.result) == (hand.payoffs(), (hand.result,))
        assert (deal.history, deal.explain()) == (hand.history, hand.explain())
        assert all(deal.view(seat).history == hand.view(seat).history for seat in (0, 1, None))
        assert deal.rake == hand.rake == 0


def test_each_seat_is_dealt_in_turn_and_settled_as_if_alone():
    best = caribbean.Strategy("best", RULES, 1)
    for seed in range(60):
        rng, cards = random.Random(seed), pf.Deck(seed).deal(40)
        antes = [rng.randint(1, 200) for _ in range(7)]
        deal, dealer, nets = Round(RULES, antes, pf.Deck(seed), five_plus_one=antes), cards[35:], []
        assert deal.dealt_from() == cards
        for seat, ante in enumerate(antes):
            own, view, before = cards[5 * seat :][:5], deal.view(seat), deal.view(None).history
            action = caribbean.advise(own, dealer[0], RULES, ante).action
            assert (view.cards, view.upcard, view.ante) == (own, dealer[0], ante)
            assert (caribbean.auto_action(view), best(view)) == (
                action,
                best.action(own, dealer[0]),
            )
            deal.apply(action, seat=seat)
            assert deal.view(None).history[: len(before)] == before
            bet = action == "bet"
            nets.append(caribbean.settle(own, dealer, ante, bet, RULES, five_plus_one=ante))
        assert deal.payoffs() == (*nets, -sum(nets))


def test_events_name_the_seats_and_the_dealer():
    deal = Round(antes=[1, 2], deck=deck(QUADS, NOTHING, ROYALS[0]))
    assert [event.describe() for event in deal.view(None).history[-3:]] == [
        "Seat 0 is dealt in",
        "Seat 1 is dealt in",
        "The dealer is dealt As, and 4 cards face down",
    ]
    with pytest.raises(pf.IllegalActionError, match="seat 1 is not to act"):
        caribbean.auto_action(deal.view(1))


@pytest.mark.parametrize(
    ("hands", "won", "left"),
    [
        ((QUADS, NOTHING), [500, 0], 50_001),
        (STRAIGHT_FLUSHES, [5000, 4500], 40_501),
        ((ROYALS[0], STRAIGHT_FLUSHES[1]), [45_001, 5000], 1000),
        (ROYALS, [25_000, 25_000], 1000),
        ((*ROYALS, *STRAIGHT_FLUSHES, QUADS), [20_250, 20_250, 5000, 4500, 500], 1000),
    ],
)
def test_shares_are_paid_from_the_smallest_up(hands, won, left):
    meter = Meter(JACKPOT, 50_001 - 5 * len(hands))
    deal = dealt_by(meter, *hands)
    assert (prizes(deal), meter.reading) == (won, 50_001)
    meter.settle(deal)
    assert meter.reading == left


def test_a_royal_without_the_stake_takes_no_part_and_an_odd_chip_stays():
    deal = Round(RULES, [1, 1], deck(*ROYALS), progressive=[False, True], meter=901)
    assert [seat.progressive for seat in played(deal, "fold").result] == [0, 901 - 5]
    meter = Meter(unseeded := Progressive(meter=0, contribution=100), 99)
    rules = caribbean.Rules(progressive=unseeded)
    meter.settle(played(meter.deal(rules, [1, 1], deck(*ROYALS), progressive=[True, True])))
    assert meter.reading == 1


def test_rounds_at_two_tables_overlap():
    meter = Meter(JACKPOT, 20_000)
    first, second = dealt_by(meter, STRAIGHT_FLUSHES[0]), dealt_by(meter, ROYALS[0])
    with pytest.raises(pf.IllegalActionError, match="not over"):
        meter.settle(second)
    assert (prizes(first), prizes(second), meter.reading) == ([2000], [20_010], 20_010)
    meter.settle(first)
    assert meter.reading == 18_010
    meter.settle(second)
    assert meter.reading == 1000


def test_no_fraction_of_a_stake_is_lost():
    jackpot = Progressive(contribution="33.3%")
    meter, rules = Meter(jackpot), caribbean.Rules(progressive=jackpot)
    for _ in range(500):
        meter.deal(rules, [1, 1, 1], progressive=iter([True, False, True]))
        meter = pickle.loads(pickle.dumps(meter))
    assert meter.reading == 10_000 + 333
    assert caribbean.Rules.from_toml("[progressive]\ncontribution = 33.3") == rules


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"antes": []}, "1 to 7"),
        ({"antes": [1] * 8}, "the most is 7"),
        ({"antes": [1, 201]}, "201"),
        ({"antes": [1]}, "progressive has 2"),
        ({"five_plus_one": [1]}, "five_plus_one has 1"),
        ({"rules": replace(RULES, progressive=Progressive())}, "this meter"),
    ],
)
def test_a_refused_round_leaves_the_meter_alone(change, cause):
    meter = Meter(JACKPOT)
    with pytest.raises(pf.RulesError, match=cause):
        meter.deal(**{"rules": RULES, "antes": [1, 1], "progressive": [True, True], **change})
    assert meter.to_json() == Meter(JACKPOT).to_json()


def test_the_registry_opens_either_kind_of_hand():
    hand, deal = caribbean.Hand(), Round(antes=[1, 2])
    for game, saved in (CARIBBEAN, hand), (CARIBBEAN, deal), (OFC, pf.ofc.Hand()):
        opened = game.load_hand(saved.to_json())
        assert (type(opened), opened.history) == (type(saved), saved.history)
    for kind, saved in (Round, hand), (caribbean.Hand, deal):
        with pytest.raises(pf.FileFormatError, match=f"not a {kind.__name__}"):
            kind.from_json(saved.to_json())
    with pytest.raises(pf.FileFormatError, match="damaged"):
        CARIBBEAN.load_hand(json.dumps({**json.loads(deal.to_json()), "setup": 7}))


@pytest.mark.parametrize("ending", ["json", "pickle"])
def test_a_stored_meter_and_its_round_play_on(ending):
    def load(name, kind):
        data = (STORED / f"caribbean_{name}.{ending}").read_bytes()
        return kind.from_json(data) if ending == "json" else pickle.loads(data)

    # 20,000 and a quarter of two stakes of 5. Seat 0 has bet a straight flush.
    meter, deal = load("meter", Meter), load("round", Round)
    assert (meter.reading, deal.player, prizes(deal)) == (20_002, 1, [2000, 500])
    meter.settle(deal)
    meter.deal(deal.rules, [1, 1], progressive=[True, True])
    assert meter.reading == 18_005
