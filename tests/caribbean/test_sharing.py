from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations
from pickle import dumps, loads

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast._binding import caribbean as core
from poker_fast.caribbean import Paytable, Rules, sharing
from poker_fast.caribbean.settlement import gains_by_code

ODD = Rules(paytable=Paytable(pair=0, high_card=9, flush=10**18), max_payout=10**17)


def plain_gain(rules, ante, row):
    """The chips that the players gain over betting a pair or better, by settling every hand."""
    *held, upcard = row
    unseen = sorted(set(range(52)) - set(row))
    dealer = np.array([(upcard, *four) for four in combinations(unseen, 4)], np.uint8)
    gain = 0
    for cards in np.array(held, np.uint8).reshape(-1, 5):
        nets = caribbean.settle_many(np.tile(cards, (len(dealer), 1)), dealer, ante, rules=rules)
        bet, fold = sum(nets.tolist()), -ante * len(dealer)
        gain += max(bet, fold) - (bet if pf.evaluate(cards).category >= pf.Category.PAIR else fold)
    return gain


@pytest.mark.parametrize(("players", "rules", "ante"), [(7, Rules(), 1), (6, ODD, 7)])
def test_a_batch_gains_what_settling_each_hand_does(players, rules, ante):
    rows = pf.deal_many(sharing._BATCH_DEALS, 5 * players + 1, seed=5).tolist()
    expected = sum(plain_gain(rules, ante, row) for row in rows)
    assert sharing._batch_gains(rules, ante, players, 5, 0)[0] == expected > 0


def test_every_backend_deals_the_same(backend):
    expected = [0] * 50
    for *held, upcard in pf.deal_many(70, 16, seed=2).tolist():
        for at in 0, 5, 10:
            cards, seen = held[at : at + 5], held[:at] + held[at + 5 :]
            advice, category = (
                caribbean.advise(cards, upcard, seen=seen),
                pf.evaluate(cards).category,
            )
            if (advice.action == "bet") != (category >= pf.Category.PAIR):
                for outcome, hands in enumerate(advice.outcomes.values(), 1):
                    expected[5 * category + outcome] += hands if advice.action == "bet" else -hands
    assert core.share_cards(3, gains_by_code(Rules(), 1), 2, 0, 70) == expected


@pytest.mark.parametrize(
    ("players", "target", "edge", "error"),
    [(1, 0.00015, 0.05224306, 0), (6, 0.0008, 0.004, 0.0005), (7, 0.001, -0.024, 0.0015)],
)
def test_the_known_edges(players, target, edge, error):
    found = caribbean.shared_edge(players, target_error=target, seed=2)
    assert target / 2 < found.stderr <= target
    assert abs(found.house_edge - edge) < 3 * found.stderr + error


def test_one_player_has_the_exact_edge_of_any_table():
    found = caribbean.shared_edge(1, ODD, 10**16, target_error=0.002, seed=1)
    assert abs(found.house_edge - caribbean.analyze(ODD, 10**16).house_edge) < 3 * found.stderr


class Pickling(ThreadPoolExecutor):
    def submit(self, work, *arguments):
        return super().submit(loads(dumps(work)), *arguments)


def test_an_executor_changes_no_digit():
    edge, steps = partial(caribbean.shared_edge, 7, target_error=0.0012, seed=3), []
    with Pickling(1) as pool:
        found = edge(executor=pool, progress=lambda *step: steps.append(step))
    assert found == edge() and len(steps) > 1 and steps[-1] == (found.deals, found.deals)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--players", 0], "players"),
        (["--players", 8], "players"),
        (["--players", 2, "--target-error", 0], "target_error"),
        (["--players", 7, "--target-error", 1e-6], "allow a larger one"),
        (["--session", 0], "session"),
        (["--plot", "a.png"], "--session"),
        (["--session", 5, "--plot", "a.gif"], "a.gif"),
    ],
)
def test_bad_input_gets_one_line(cli, flags, words):
    run = cli("caribbean", "analyze", *flags)
    assert run.refused(words) and not run.out
