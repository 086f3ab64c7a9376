"""``Hand`` and the plain model play the same hands, and agree at every step."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import poker_fast as pf
from poker_fast._binding.betting import Machine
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
from tests.pineapple import model
from tests.pineapple.play import SCALE, TIMINGS, random_rake

MOST = 10**18
KINDS = ("fold", "check", "call", "raise", "discard", "all-in", "show", "muck", "run")
HIDDEN = ("deal", "discard", "burn")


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
        showdown=rng.choice(["all", "in_order"]),
        max_runs=rng.choice([1, 1, 2, 3, 4]),
    ).scaled(unit)
    seats = rng.choice([2, 2, 3, 3, 3, 4, 4, rng.randint(5, 14)])
    depths = rng.choice([[5, 20], [5, 20, 60, 100], [30, 100]])
    stacks = tuple(rng.randint(1, rng.choice(depths)) * unit for _ in range(seats))
    mucks = tuple(rng.sample(range(seats), rng.choice([0, 0, 1, rng.randint(0, seats)])))
    cards = pf.Deck(rng.getrandbits(64)).deal(
        min(52, rules.hole_cards * seats + rng.choice([8 * rules.max_runs, rng.randint(8, 32)]))
    )
    if rng.random() < 0.1:
        return Hand(rules, stacks, pf.Deck.stacked(cards), bomb_pot=rng.randint(1, 9) * unit)
    return Hand.from_record(rules, stacks, cards, random_forced(rng, rules, seats, unit), mucks)


def model_of(hand):
    parts = hand.starting_stacks, hand.dealt_from(), hand.forced, hand.mucks, hand.bomb_pot > 0
    return model.PlainHand(hand.rules, *parts)


def assert_same(hand, plain, seat):
    public, view = plain.public(), hand.view(seat)
    assert {name: getattr(view, name) for name in public} == public
    assert all(getattr(hand, name, value) == value for name, value in public.items())
    assert view.cards == (() if seat is None else plain.holes[seat])
    assert view.discarded == plain.discards.get(seat)
    assert list(view.pots) == model.build_pots(plain.collected, plain.dead, plain.live)
    assert hand.history == tuple(plain.log)


def any_action(rng, hand):
    """Legal or not. A raise is at one of the edges."""
    kind = rng.choice(KINDS)
    if kind == "discard":
        return Action(kind, card=rng.choice(hand.dealt_from()[:6]))
    if kind == "raise":
        edge = rng.choice(hand.raise_range or (max(hand.bets), 2 * max(hand.bets)))
        return Action(kind, min(MOST, max(1, edge + rng.randint(-1, 1))))
    return Action(kind, rng.randint(1, 4) if kind == "run" else 0)


def legal_action(rng, hand):
    """Mostly a check or a call, so that many hands reach a showdown."""
    legal = hand.legal_actions()
    if hand.discarding or hand.showing or hand.most_runs or rng.random() < 0.3:
        return legal[rng.choice([0, -1, rng.randrange(len(legal))])]
    return Action("call" if hand.to_call else "check")


def apply_to_both(hand, plain, action):
    """Returns the words of the refusal, less its numbers, if there is one."""
    offered, before = action in hand.legal_actions(), hand.view(None)
    try:
        plain.apply(action)
    except model.Refused as refusal:
        with pytest.raises(pf.IllegalActionError) as raised:
            hand.apply(action)
        assert (str(raised.value), offered, hand.view(None)) == (str(refusal), False, before)
        return str(refusal)
    assert offered
    hand.apply(str(action))
    return None


def play_both(rng, hand):
    plain, refusals = model_of(hand), []
    while hand.player is not None:
        assert_same(hand, plain, rng.choice([None, *range(hand.seat_count)]))
        action = any_action(rng, hand) if rng.random() < 0.3 else legal_action(rng, hand)
        refusals.append(apply_to_both(hand, plain, action))
        hand = hand.copy() if rng.random() < 0.1 else hand
    refusals.append(apply_to_both(hand, plain, any_action(rng, hand)))
    assert_same(hand, plain, 0)
    assert (hand.payoffs(), hand.rake) == (plain.result.payoffs, plain.result.rake)
    assert (hand.holes, hand.boards) == (tuple(plain.holes), tuple(plain.boards))
    public = [replace(one, cards=()) if one.kind in HIDDEN else one for one in plain.log]
    assert hand.view(0).history == tuple(public)
    return hand, list(filter(None, refusals))


@pytest.mark.parametrize("timing", TIMINGS)
@pytest.mark.parametrize("kind", [FixedLimit, SpreadLimit, PotLimit, HalfPotLimit, NoLimit])
def test_the_hand_and_the_model_agree_at_every_step(kind, timing):
    rng = random.Random(f"{kind.name} {timing}")
    for _ in range(100 * SCALE):
        play_both(rng, random_hand(rng, kind, timing))


def test_the_random_hands_meet_every_event_and_every_refusal():
    rng, kinds, refusals = random.Random(1), Counter(), set()
    for _ in range(600):
        hand, met = play_both(rng, random_hand(rng, rng.choice([FixedLimit, NoLimit]), "flop"))
        kinds.update(event.kind for event in hand.history)
        refusals.update(met)
    assert len(kinds) == 19 and min(kinds.values()) > 20
    causes = ["cannot fold with", "cannot check with", "nothing to call, and", "the whole stack"]
    causes += ["is capped", "not reopen", "could answer", "only to exactly", "up to", "is over"]
    causes += ["must bet", "must discard", "does not hold", "must show", "must run"]
    assert [cause for cause in causes if not any(cause in words for words in refusals)] == []


def test_the_machine_alone_plays_as_a_hand_does():
    rng = random.Random(2)
    for _ in range(300 * SCALE):
        hand = random_hand(rng, rng.choice([FixedLimit, PotLimit, NoLimit]), rng.choice(TIMINGS))
        stakes = machine.packed(hand.rules, hand.forced, hand.bomb_pot > 0)
        twin = stakes and Machine(stakes, hand.starting_stacks)
        while twin and hand.player is not None:
            assert (twin.player, twin.street, twin.stacks) == (
                hand.player,
                hand.street,
                hand.stacks,
            )
            assert twin.legal() == (hand.to_call, hand.raise_range)
            hand.apply(action := legal_action(rng, hand))
            assert twin.apply(action.kind, action.amount)
        if twin:
            assert twin.settle(list(map(mask_of, hand.holes)), mask_of(hand.board), hand.mucks)
            assert twin.stacks == hand.stacks


@pytest.mark.parametrize("betting", [NoLimit(), PotLimit(), FixedLimit(MOST)])
def test_one_seat_can_win_fourteen_of_the_largest_stacks(betting):
    rules = Rules(big_blind=MOST // 2, betting=betting, discard=None)
    hand = Hand.from_cards(rules, [MOST] * 14, ["AsKs", *[None] * 13], "QsJsTs2d3c")
    hand.apply(Action("raise", MOST))
    while hand.player is not None:
        hand.apply("call")
    assert hand.stacks == (14 * MOST, *[0] * 13)
    assert hand.payoffs() == (13 * MOST, *[-MOST] * 13)


def test_the_longest_start_and_the_longest_ending_fit_the_log():
    """Every seat pays every forced bet; and every seat has a side pot in each of four runs."""
    ones, stacks = (1,) * 14, tuple(range(20, 34))
    forced, cards = ForcedBets(ones, (9, *ones[1:]), ones, ones), pf.Deck(1).deal(52)
    rules = Rules(discard=None, high_low=True, showdown="in_order")
    hand = Hand.from_record(rules, (9, *[3] * 13), cards[:36], forced, ())
    assert len(play_both(random.Random(1), hand)[0].history) > 77
    hand = Hand(replace(rules, max_runs=4), stacks, pf.Deck(1))
    plain = model_of(hand)
    while hand.player is not None:
        wanted = ["run 4", "all-in", "call"] if hand.street else ["check", "call"]
        action = next(text for text in wanted if text in hand.legal_actions())
        assert not apply_to_both(hand, plain, Action.parse(action))
    assert_same(hand, plain, None)
    assert len(hand.result.pots) == 4 * 13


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
    twin = Machine(machine.packed(Rules(discard=None), Rules().forced_bets(2)), [1, 1])
    masks = [mask_of(pf.parse_cards(hole)) for hole in holes]
    assert not twin.settle(masks, mask_of(pf.parse_cards(board)))
    assert twin.stacks == (0, 0)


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
