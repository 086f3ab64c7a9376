"""A hand that is called off leaves a table as a twin that never dealt it."""

import json
import random
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast.caribbean.seating import StudSeating
from poker_fast.seating import Terms
from tests.ofc.model import play_out

STORED = Path(__file__).parents[1] / "stored" / "2"


def reopened(table):
    return type(table).from_dict(json.loads(json.dumps(table.to_dict())), table.last_hand)


def fold_out(hand):
    while hand.player is not None:
        hand.apply(hand.view(hand.player).default_action())


def next_deal(table):
    hand = table.deal()
    dealt = table.names, table.positions, hand.forced, hand.rules, hand.holes, hand.starting_stacks
    return dealt, table.hands_dealt, [table.status(one.name) for one in table.occupants]


def come_or_go(tables, name, rng):
    choice, post = rng.randrange(3), rng.random() < 0.6
    for table in tables:
        if name not in [player.name for player in table.players]:
            table.join(name, 1000, post=post)
        elif choice == 0:
            table.sit_out(name)
        else:
            table.sit_in(name, post=post)


@pytest.mark.parametrize("seed", range(25))
def test_pineapple_deals_on_as_if_the_hand_had_not_been(seed):
    rng = random.Random(seed)
    rising = {at: pineapple.Rules(small_blind=at, big_blind=2 * at) for at in range(2, 20, 2)}
    table = pineapple.Table(pineapple.Rules(), 7, schedule=rising, seed=seed)
    for name in "ABC":
        table.join(name, 1000)
    table.draw_for_button()
    for _ in range(16):
        come_or_go([table], rng.choice("CDEFG"), rng)
        twin = reopened(table)
        table.deal(bomb_pot=rng.choice([None, None, 5]))
        if absent := sorted(set("DEFG") - {player.name for player in table.players}):
            come_or_go([table, twin], absent[0], rng)
        table = reopened(table) if rng.random() < 0.5 else table
        table.void_hand()
        assert (table.in_play, table.last_hand, table.seat_names) == (False, None, ())
        table = pineapple.Table.from_json(table.to_json())
        assert table.button_chair == twin.button_chair
        assert next_deal(table) == next_deal(twin)
        fold_out(table.hand)
        table.end_hand()


def test_a_hand_that_the_last_release_stored_is_dealt_again_from_the_same_blinds():
    table = pineapple.Table(pineapple.Rules(), seed=3)
    for name in "ABCD":
        table.join(name, 100)
    for _ in range(2):
        fold_out(table.deal())
    table.leave(table.names[3])
    table.join("E", 100, post=True)
    first = next_deal(table)
    assert any(table.hand.forced.posts)
    saved = table.to_dict()
    del saved["earlier"], saved["entry"]["before"]
    table = pineapple.Table.from_dict(saved, table.hand)
    table.void_hand()
    assert next_deal(table) == first

    table = pineapple.Table.from_json((STORED / "seating_table.json").read_bytes())
    positions, rules = table.positions, table.hand.rules
    table.void_hand()
    table.sit_in("Cy")
    assert [player.chips for player in table.players] == [100, 120, 100, 50]
    assert (table.deal().rules, table.positions.button) == (rules, positions.button)


def test_fantasyland_is_still_due_and_an_opponent_who_ducks_it_is_still_barred():
    match = ofc.Match.from_json((STORED / "seating_match_in_fantasyland.json").read_bytes())
    cards = match.hand.view(0).cards
    match.void_hand()
    assert (match.hands_played, match.stacks, match.hand) == (1, (316, 284), None)
    assert match.status(match.names[0]) == {"fantasyland": 14, "waits_for_fantasyland": False}
    assert match.copy().deal().view(0).cards == cards
    match.seat_player("New", 100)
    assert match.status("New") == {"fantasyland": 0, "waits_for_fantasyland": True}
    match.sit_out(match.names[1])
    match.sit_out("New")
    match.sit_in(match.names[1])
    assert not match.can_deal


def test_a_meter_gives_back_what_the_round_fed_it():
    jackpot = caribbean.Progressive(cost=3, contribution=70)
    table = StudSeating(caribbean.Rules(progressive=jackpot), Terms(chairs=7))
    meter = table.take_meter(caribbean.Meter(jackpot, jackpot.meter + 50))
    for name in "ABC":
        table.seat_player(name, 1000)
        table.ante(name, 10, progressive=name != "C", five_plus_one=0)
    assert table.status("A") == {"stakes": {"ante": 10, "progressive": True, "five_plus_one": 0}}
    before = meter.to_json()
    hand = table.deal()
    assert (table.deciding, meter.reading) == ((0, 1, 2), jackpot.meter + 54)
    hand.apply("bet")
    assert table.deciding == (1, 2)
    table.void_hand()
    assert (meter.to_json(), table.status("A"), table.deciding) == (before, {"stakes": None}, ())
    assert [one.chips for one in table.occupants] == [1000] * 3
    with pytest.raises(pf.IllegalActionError, match="no hand"):
        table.void_hand()


@pytest.mark.parametrize("discard", ["preflop", "flop", "turn"])
def test_those_deciding_are_the_next_to_act_for_as_long_as_the_decision_is_open(discard):
    rng, together = random.Random(1), set()
    for players in [2, 3, 5] * 15:
        table = pineapple.Table(pineapple.Rules(discard=discard, max_runs=2), seed=1)
        for name in "ABCDE"[:players]:
            table.join(name, rng.choice([4, 6, 20]))
        hand = table.deal()
        while seats := table.deciding:
            kind = hand.discarding, hand.most_runs
            assert any(kind) or len(seats) == 1
            for seat in seats:
                assert (hand.player, hand.discarding, hand.most_runs) == (seat, *kind)
                hand.apply(rng.choice(list(hand.legal_actions())))
            if any(kind):
                together.add(kind)
                assert (hand.discarding, hand.most_runs) != kind
    assert together == {(True, 0), (False, 2)}


def test_buy_ins_change_and_a_returning_stack_may_lie_outside_them():
    table = pineapple.Table(pineapple.Rules())
    table.set_buy_ins(40, 100)
    for bad in lambda: table.join("A", 300), lambda: table.set_buy_ins(50, 49):
        with pytest.raises(pf.RulesError):
            bad()
    table.seat_player("A", 300, unlimited=True)
    assert (reopened(table).chips_of("A"), reopened(table).terms.min_buy_in) == (300, 40)


def test_a_schedule_of_stakes_counts_from_when_it_is_set():
    match, stakes = ofc.Match(seed=1), []
    for number in range(7):
        if number == 1:
            match.set_schedule([2, 3, 4], 2)
        stakes.append(match.level_stake)
        button = match.button
        play_out(match.deal())
        match.settle()
        match = ofc.Match.from_json(match.to_json())
        assert match.button_chair == button
    assert stakes == [1, 2, 2, 3, 3, 4, 4]
