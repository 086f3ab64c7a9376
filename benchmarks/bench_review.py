"""A review, from the text of a history to the report.

With no betting judged, the bar is 10,000 hands in a minute, and the statistics may add a fifth to
the time. A default review has two minutes on two cores for 1,000 six-seat hands of Crazy Pineapple.
``POKER_FAST_THOROUGH=1`` runs that one in full.
"""

import io
import os
import random
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from multiprocessing import get_context
from unittest import mock

import pytest

import poker_fast as pf
from benchmarks.harness import Peer
from poker_fast import caribbean, histories, ofc, pineapple

review = pytest.importorskip("poker_fast.review")

ALLOWED = 60 / 10_000
THOROUGH = os.environ.get("POKER_FAST_THOROUGH") == "1"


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
        return review.report(io.StringIO(text), "p1", solves="none")

    report = work()
    assert report.hands == hands
    checksum = report.net, report.mistake_count, round(report.luck, 6)
    name = f"review of a hand, {game}"
    race.within(name, work, units=hands, seconds=ALLOWED, checksum=checksum, rounds=3, bar=bar)


def night(hands, discard="flop"):
    """Returns the history of six automatic players with 100 big blinds, who change seats."""
    rules, names, texts = pineapple.Rules(discard=discard), list("ABCDEF"), []
    for seed in range(hands):
        hand = pineapple.Hand(rules, [200] * 6, pf.Deck(seed))
        while hand.player is not None:
            hand.apply(
                pineapple.auto_action(hand.view(hand.player), seed * 100 + len(hand.history))
            )
        seated = names[seed % 6 :] + names[: seed % 6]
        texts.append(histories.dumps(hand, dealer=True, names=seated, label=seed + 1))
    return "".join(texts)


@pytest.mark.parametrize(("game", "discard"), [("Crazy Pineapple", "flop"), ("hold'em", None)])
def bench_statistics(race, game, discard):
    text = night(300, discard)

    def work():
        return review.report(io.StringIO(text), "A", solves="none")

    def without_statistics():
        with mock.patch("poker_fast.review._pineapple.habits_of", lambda *_: None):
            return work()

    stats = work().stats
    assert stats.hands == 300 and without_statistics().stats is None
    peer = Peer("the same without statistics", without_statistics)
    checksum = stats.vpip, stats.three_bet, round(stats.bb_per_100, 6)
    name = f"review of a hand, statistics alone, {game}"
    race.against(name, work, peer, units=300, bar=1 / 1.2, checksum=checksum, rounds=3)


def bench_default_review(race):
    """There is one round, since a second would find the last solves in their caches."""
    hands, cores = (1000, 2) if THOROUGH else (60, 1)
    text, checksum = night(hands), []

    def work():
        pool = ProcessPoolExecutor(cores, get_context("spawn")) if cores > 1 else nullcontext()
        with pool as executor:
            report = review.report(io.StringIO(text), "A", executor=executor)
        assert report.hands == hands and not report.betting_unsolved
        checksum[:] = report.decisions, report.mistake_count

    name = (
        f"review of a hand with its betting, six seats, {'two cores' if THOROUGH else 'one core'}"
    )
    allowed = 120 / 1000 * 2 / cores
    race.within(name, work, units=hands, seconds=allowed, checksum=checksum, rounds=1)
