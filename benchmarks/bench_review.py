"""A review, from the text of a history to the report. The bar is 10,000 hands in a minute."""

import io
import random

import pytest

import poker_fast as pf
from poker_fast import caribbean, histories, ofc, pineapple

review = pytest.importorskip("poker_fast.review")

ALLOWED = 60 / 10_000


def stud(seed):
    hand = caribbean.Hand(deck=pf.Deck(seed))
    hand.apply("bet")
    return hand


def crazy_pineapple(seed):
    """Six players see every flop, and discard at random. One hand in five is an all-in of two."""
    hand, rng = pineapple.Hand(pineapple.Rules(), [200] * 6, pf.Deck(seed)), random.Random(seed)
    opening = ["fold"] * 4 + ["all-in"] if seed % 5 == 0 else []
    while hand.player is not None:
        if hand.discarding:
            hand.apply(hand.legal_actions()[rng.randrange(3)])
        else:
            hand.apply(opening.pop(0) if opening else "call" if hand.to_call else "check")
    return hand


def open_face(seed):
    hand = ofc.Hand(deck=pf.Deck(seed))
    while hand.player is not None:
        hand.apply(ofc.quick_action(hand.view(hand.player)))
    return hand


@pytest.mark.parametrize(
    ("game", "deal", "hands", "bar"),
    [
        ("Caribbean Stud", stud, 500, 1),
        ("Crazy Pineapple", crazy_pineapple, 100, 1),
        ("OFC", open_face, 2, None),
    ],
    ids=["caribbean", "pineapple", "ofc"],
)
def bench_review(race, game, deal, hands, bar):
    text = histories.dumps_many(map(deal, range(hands)), dealer=True)

    def work():
        return review.report(io.StringIO(text), "p1")

    report = work()
    assert report.hands == hands
    checksum = report.net, report.mistake_count, round(report.luck, 6)
    name = f"review of a hand, {game}"
    race.within(name, work, units=hands, seconds=ALLOWED, checksum=checksum, rounds=3, bar=bar)
