"""The replay of hands as sites deal them: in cents, raked, and with stacks that keep changing."""

import random
import warnings
from decimal import Decimal

import poker_fast as pf
from benchmarks.harness import Peer
from poker_fast import histories, pineapple
from tests.histories.stars_samples import stars_text

HANDS = 600  # so many that the amounts of one round are forgotten by the next


def online_hands():
    """Six seats at $0.50/$1, mostly folded. No pot is split, since PokerKit splits a cent."""
    rng, rules = random.Random(1), pineapple.Rules(small_blind=50, discard=None)
    hands = []
    while len(hands) < HANDS:
        stacks = [rng.randint(6000, 25_000) for _ in range(6)]
        hand = pineapple.Hand(rules, stacks, pf.Deck(rng.getrandbits(32)))
        while hand.player is not None:
            roll = rng.random()
            if roll < 0.2 and hand.raise_range:
                least, most = hand.raise_range
                hand.apply(f"raise {min(most, least + rng.randrange(100))}")
            else:
                hand.apply("check" if not hand.to_call else "call" if roll < 0.42 else "fold")
        if all(len(pot.high) == 1 for pot in hand.result.pots):
            hands.append(hand)
    return hands


def finishing_stacks(path):
    return [list(result.finishing_stacks) for result in histories.replay(path)]


def to_the_cent(stacks):
    return [round(Decimal(stack), 2) for stack in stacks]


def bench_replay_cents(race, tmp_path):
    from pokerkit import HandHistory

    path = tmp_path / "hands.phhs"
    lines = histories.dumps_many(online_hands(), decimals=2, dealer=True).splitlines(keepends=True)
    path.write_text("".join(line for line in lines if not line.startswith("_")))

    def ours():
        return finishing_stacks(path)

    def theirs():
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            return [list(record)[-1].stacks for record in HandHistory.load_all(file)]

    assert ours() == list(map(to_the_cent, theirs()))
    peer = Peer("PokerKit", theirs)
    race.against(
        "replay of PHH in cents", ours, peer, units=HANDS, bar=10, checksum=ours(), rounds=5
    )


def bench_replay_pokerstars(race, tmp_path):
    from pokerkit import HandHistory

    path, hands = tmp_path / "hands.txt", online_hands()
    path.write_text("".join(stars_text(hand, at, rake_percent=5) for at, hand in enumerate(hands)))

    def ours():
        return finishing_stacks(path)

    def theirs():
        with warnings.catch_warnings(action="ignore"):
            return list(HandHistory.from_pokerstars(path.read_text(), error_status=True))

    assert ours() == [to_the_cent(list(record)[-1].stacks) for record in theirs()]
    peer = Peer("PokerKit", theirs)
    race.against(
        "replay of PokerStars text", ours, peer, units=HANDS, bar=10, checksum=ours(), rounds=5
    )
