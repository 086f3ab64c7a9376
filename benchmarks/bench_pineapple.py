"""Crazy Pineapple through ``Hand.apply``, its copies, and the replay of histories."""

import random
import warnings

import poker_fast as pf
from benchmarks.harness import Peer
from poker_fast import histories, pineapple

RULES = pineapple.Rules(small_blind=100, big_blind=200)
STACKS = [20_000] * 6


def call_down(deck, rules=RULES):
    hand = pineapple.Hand(rules, STACKS, deck)
    while hand.player is not None:
        if hand.discarding:
            hand.apply(hand.legal_actions()[0])
        else:
            hand.apply("call" if hand.to_call else "check")
    return hand


def call_downs(hands):
    """Each from a fresh cryptographic shuffle to the payoffs."""
    return lambda: [call_down(None).payoffs() for _ in range(hands)]


def seeded_payoffs():
    return [call_down(pf.Deck(seed)).payoffs() for seed in range(100)]


def bench_pineapple_call_down(race):
    from pokerfast import FastHand

    def theirs():
        for _ in range(500):
            hand = FastHand()
            while not hand.done:
                hand.call() if "call" in hand.get_action_space() else hand.check()

    for seed in range(200):
        ours = call_down(pf.Deck(seed), pineapple.Rules(small_blind=100, discard=None))
        holes = [pf.format_cards(hole, "") for hole in ours.holes]
        peer = FastHand.for_cards(STACKS, holes, list(map(str, ours.board)))
        while not peer.done:
            peer.call() if "call" in peer.get_action_space() else peer.check()
        assert tuple(peer.state.payoffs) == ours.payoffs()
    race.against(
        "Crazy Pineapple, six seats calling down",
        call_downs(500),
        Peer("pokerfast.FastHand", theirs),
        units=500,
        bar=2,
        checksum=seeded_payoffs(),
    )


def bench_pineapple_call_down_pokerkit(race):
    from pokerkit import Automation, NoLimitTexasHoldem

    game = NoLimitTexasHoldem(tuple(Automation), True, 0, (100, 200), 200)

    def theirs():
        for _ in range(10):
            state = game(STACKS, 6)
            while state.status:
                state.check_or_call()

    race.against(
        "Crazy Pineapple, six seats calling down",
        call_downs(500),
        Peer("PokerKit", theirs, 10),
        units=500,
        bar=100,
        checksum=seeded_payoffs(),
    )


def bench_pineapple_copy(race):
    hand = pineapple.Hand(RULES, STACKS, pf.Deck(1))
    while hand.street < 3:
        hand.apply(hand.legal_actions()[bool(hand.to_call)])

    def ours():
        for _ in range(10_000):
            hand.copy()

    checksum = hand.copy().to_json()
    race.within("Crazy Pineapple, copy()", ours, units=10_000, seconds=10e-6, checksum=checksum)


def holdem_file(path, hands):
    """Six-seat no-limit hands as other programs write them, mostly folded, like real ones."""
    rng, rules = random.Random(1), pineapple.Rules(small_blind=100, discard=None)
    lines = []
    for label in range(1, hands + 1):
        hand = pineapple.Hand(rules, STACKS, pf.Deck(label))
        while hand.player is not None:
            roll = rng.random()
            if roll < 0.2 and hand.raise_range:
                hand.apply(f"raise {hand.raise_range[0]}")
            else:
                hand.apply("check" if not hand.to_call else "call" if roll < 0.42 else "fold")
        lines += histories.dumps(hand, label=label).splitlines(keepends=True)
    path.write_text("".join(line for line in lines if not line.startswith("_")))
    return path


def bench_pineapple_replay(race, tmp_path):
    from pokerkit import HandHistory

    path = holdem_file(tmp_path / "hands.phhs", 150)

    def ours():
        return [list(result.finishing_stacks) for result in histories.replay(path)]

    def theirs():
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            return [list(record)[-1].stacks for record in HandHistory.load_all(file)]

    assert ours() == theirs()
    peer = Peer("PokerKit", theirs)
    race.against("replay of PHH", ours, peer, units=150, bar=10, checksum=ours(), rounds=5)
