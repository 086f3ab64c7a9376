"""A decision of the Pineapple player that re-solves."""

from itertools import count

import pytest

import poker_fast as pf
from poker_fast import pineapple

RULES = pineapple.Rules(small_blind=100, big_blind=200)
HANDS = 8


def first_decisions(street, stack):
    """Views at the start of a street, in heads-up hands that ``auto`` has played until then."""
    views = []
    for seed in count():
        hand = pineapple.Hand(RULES, [stack, stack], pf.Deck(seed))
        while hand.player is not None and hand.street < street:
            hand.apply(pineapple.auto_action(hand.view(hand.player), seed))
        views += [] if hand.player is None else [hand.view(hand.player)]
        if len(views) == HANDS:
            return views


@pytest.mark.parametrize(("street", "name"), [(2, "turn"), (3, "river, with its turn")])
def bench_decision(race, street, name):
    """Each round has other stacks, so that no solve is found in a cache."""
    rounds = iter([first_decisions(street, 20_000 + more) for more in range(4)])

    def work():
        return [str(pineapple.expert_action(view, 1)) for view in next(rounds)]

    race.within(
        f"expert, a decision on the {name}", work, seconds=1, checksum=work(), units=HANDS, rounds=3
    )
