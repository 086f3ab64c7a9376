"""The betting machine in C and ``Hand`` play the same hands, and agree at every step."""

import random

import pytest

import poker_fast as pf
from poker_fast._binding.betting import Machine
from poker_fast._binding.core import ffi
from poker_fast._support.fast_paths import FastPath
from poker_fast.cards import mask_of
from poker_fast.pineapple import (
    Action,
    FixedLimit,
    ForcedBets,
    HalfPotLimit,
    Hand,
    NoLimit,
    PotLimit,
    Rules,
    SpreadLimit,
    machine,
)
from tests.pineapple.play import SCALE, TIMINGS, random_action, random_rake

MOST = 10**18
KINDS = ("fold", "check", "call", "raise", "discard")


def random_structure(rng, kind):
    least = rng.randint(1, 6)
    if kind in (FixedLimit, SpreadLimit):
        cap, lifted = rng.choice([None, 1, 2, 3, 4]), rng.random() < 0.5
        return kind(least, least + rng.choice([0, least, 9]), cap=cap, uncapped_heads_up=lifted)
    return kind(min_bet=rng.choice([None, least]))


def random_forced(rng, rules, seats, unit):
    """The rules' own, or with posts, or anything from anyone."""

    def scattered():
        return tuple(rng.choice([0, 0, rng.randint(1, 9) * unit]) for _ in range(seats))

    usual = rules.forced_bets(seats)
    odd = ForcedBets(scattered(), scattered(), scattered(), scattered())
    no_blinds = odd._replace(blinds=(0,) * seats)
    return rng.choice([usual, usual, usual._replace(posts=scattered()), odd, no_blinds])


def random_hand(rng, kind, timing):
    unit = rng.choice([1, 1, 1, MOST // 100])
    rules = Rules(
        small_blind=rng.choice([0, 1, 2, 2, 4]),
        big_blind=4,
        betting=random_structure(rng, kind),
        discard=timing,
        ante=rng.choice([0, 0, 1, 3]),
        big_blind_ante=rng.choice([0, 0, 4]),
        straddles=rng.choice([(), (), (8,), (6, 16)]),
        high_low=rng.random() < 0.5,
        open_fold=rng.random() < 0.3,
        rake=random_rake(rng),
    ).scaled(unit)
    seats = rng.choice([2, 2, 3, 3, 3, 4, 4, rng.randint(5, 14)])
    depths = rng.choice([[5, 20], [5, 20, 60, 100], [30, 100]])
    stacks = tuple(rng.randint(1, rng.choice(depths)) * unit for _ in range(seats))
    mucks = tuple(rng.sample(range(seats), rng.choice([0, 0, 1, rng.randint(0, seats)])))
    cards = pf.Deck(rng.getrandbits(64)).deal(rules.hole_cards * seats + 8)
    if rng.random() < 0.1:
        return Hand(rules, stacks, pf.Deck.stacked(cards), bomb_pot=rng.randint(1, 9) * unit)
    return Hand.from_record(rules, stacks, cards, random_forced(rng, rules, seats, unit), mucks)


def started(hand):
    stakes = machine.packed(hand.rules, hand.forced, hand.bomb_pot > 0)
    return Machine(stakes, hand.starting_stacks)


def snapshot(twin):
    return bytes(ffi.buffer(twin.state))


def settle(twin, hand):
    return twin.settle([mask_of(hole) for hole in hand.holes], mask_of(hand.board), hand._mucks)


def assert_same(twin, hand):
    view, state, seats = hand.view(None), twin.state, range(len(hand.stacks))
    legal = hand.legal_actions()
    kinds = {legal[at].kind for at in range(min(len(legal), 3))}
    assert twin.legal() == (tuple(k for k in KINDS if k in kinds), hand.to_call, hand.raise_range)
    assert (twin.player, state.street, twin.stacks) == (hand.player, hand.street, hand.stacks)
    assert tuple(state.bets[seat] for seat in seats) == hand.bets
    assert tuple(state.collected[seat] for seat in seats) == view.collected
    assert tuple(seat for seat in seats if state.live >> seat & 1) == view.live
    assert state.dead == view.dead


def any_action(rng, hand):
    """Legal or not. A raise is at one of the edges."""
    kind = rng.choice(KINDS)
    if kind == "discard":
        return Action(kind, card=hand.holes[hand.player or 0][0])
    if kind == "raise":
        edge = rng.choice(hand.raise_range or (max(hand.bets), 2 * max(hand.bets)))
        return Action(kind, max(1, edge + rng.randint(-1, 1)))
    return Action(kind)


def apply_to_both(twin, hand, action):
    before = snapshot(twin)
    taken = twin.apply(action.kind, action.amount)
    try:
        hand.apply(action)
    except pf.IllegalActionError:
        assert not taken
        assert snapshot(twin) == before
    else:
        assert taken


def play_both(rng, hand):
    twin = started(hand)
    while hand.player is not None:
        assert_same(twin, hand)
        assert not settle(twin, hand)
        action = any_action(rng, hand) if rng.random() < 0.3 else random_action(rng, hand)
        apply_to_both(twin, hand, Action.parse(str(action)))
    apply_to_both(twin, hand, any_action(rng, hand))
    assert settle(twin, hand)
    assert not settle(twin, hand)
    assert_same(twin, hand)
    paid = zip(twin.stacks, hand.starting_stacks, strict=True)
    assert tuple(after - before for after, before in paid) == hand.payoffs()


@pytest.mark.parametrize("timing", TIMINGS)
@pytest.mark.parametrize("kind", [FixedLimit, SpreadLimit, PotLimit, HalfPotLimit, NoLimit])
def test_the_machine_and_the_hand_agree_at_every_step(kind, timing):
    rng = random.Random(f"{kind.name} {timing}")
    for _ in range(150 * SCALE):
        play_both(rng, random_hand(rng, kind, timing))


@pytest.mark.parametrize("betting", [NoLimit(), PotLimit(), FixedLimit(MOST)])
def test_one_seat_can_win_fourteen_of_the_largest_stacks(betting):
    rules = Rules(big_blind=MOST // 2, betting=betting, discard=None)
    hand = Hand.from_cards(rules, [MOST] * 14, ["AsKs", *[None] * 13], "QsJsTs2d3c")
    twin = started(hand)
    apply_to_both(twin, hand, Action("raise", MOST))
    while hand.player is not None:
        assert_same(twin, hand)
        apply_to_both(twin, hand, Action("call"))
    assert settle(twin, hand)
    assert twin.stacks == (14 * MOST, *[0] * 13)


@pytest.mark.parametrize(
    ("holes", "board"),
    [
        (["AsKs", "Qh"], "2c3c4d9hJd"),
        (["AsKs", "QhQdQc"], "2c3c4d9hJd"),
        (["AsKs", "AsQd"], "2c3c4d9hJd"),
        (["AsKs", "QhJd"], "2c3c4d9hJd"),
        (["AsKs", "QhQd"], "2c3c4d9h"),
    ],
)
def test_a_showdown_needs_whole_hands_of_different_cards(holes, board):
    twin = started(Hand(Rules(discard=None), [1, 1]))
    before = snapshot(twin)
    masks = [mask_of(pf.parse_cards(hole)) for hole in holes]
    assert not twin.settle(masks, mask_of(pf.parse_cards(board)))
    assert snapshot(twin) == before


@pytest.mark.parametrize("stacks", [[5], [5] * 15, [5, 0], [5, MOST + 1]])
def test_stacks_out_of_range_are_refused(stacks):
    with pytest.raises(TypeError, match="refused"):
        Machine(machine.packed(Rules(), Rules().forced_bets(2)), stacks)


def test_a_rule_that_the_machine_does_not_implement_is_left_to_the_hand(monkeypatch):
    others = tuple(name for name in machine.MACHINE.implements if name != "high_low")
    fewer = FastPath(**vars(machine.MACHINE) | {"implements": others})
    monkeypatch.setattr(machine, "MACHINE", fewer)
    forced, uncached = Rules().forced_bets(2), machine.packed.__wrapped__
    assert uncached(Rules(), forced) is not None
    assert uncached(Rules(high_low=True), forced) is None
