"""Many threads on the public API at once get the answers that one thread gets."""

import random
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import poker_fast as pf
from tests.fuzz.parsers import play_on
from tests.test_playouts import GAMES

THREADS = 8
ROWS = pf.deal_many(4000, 7, seed=1)


def playout(game, seed):
    rng = random.Random(seed)
    return play_on(GAMES[game](rng, pf.Deck(seed))[0], rng).explain()


def jobs():
    blinds = pf.pineapple.Rules(small_blind=1, big_blind=2)
    opening = pf.ofc.Hand(deck=pf.Deck(1)).view(0)
    return [
        lambda: [pf.describe(pf.evaluate(row)) for row in ROWS.tolist()],
        lambda: pf.evaluate_many(ROWS).tolist(),
        lambda: pf.evaluate_masks(pf.to_masks(ROWS)).tolist(),
        lambda: pf.deal_many(3000, 52, seed=2).tolist(),
        lambda: pf.equity(["AhKh", "QQ+"]).wins,
        lambda: pf.equity(["AhKhAs", "random"], game="pineapple", samples=5000, seed=1).wins,
        lambda: pf.pineapple.discards("AhKhAs", "9h8h2c", ["JcTc9d"]),
        lambda: pf.caribbean.analyze().net,
        lambda: pf.caribbean.advise("AsKd9c5h2d", "9s"),
        lambda: [pf.ofc.solve_fantasyland(row) for row in pf.deal_many(20, 15, seed=3).tolist()],
        lambda: pf.ofc.advise(opening, samples=4, seed=1),
        lambda: pf.simulate(pf.caribbean.Rules(), hands=50_000, seed=1).mean,
        lambda: pf.simulate(blinds, hands=5000, seed=1).mean,
        lambda: pf.simulate(pf.ofc.Rules(), hands=20, seed=1).mean,
        lambda: [playout(game, seed) for game in GAMES for seed in range(3)],
    ]


def race():
    """Threads first, so that they also race to fill whatever is built on first use."""
    sys.setswitchinterval(1e-5)
    together = threading.Barrier(THREADS)

    def work(_):
        answers = []
        for job in jobs():
            together.wait(timeout=300)
            answers.append(job())
        return answers

    with ThreadPoolExecutor(THREADS) as pool:
        found = list(pool.map(work, range(THREADS)))
    assert found == [[job() for job in jobs()]] * THREADS


def test_threads_in_a_fresh_process_agree_with_one():
    command = [sys.executable, "-c", "from tests.test_threads import race; race()"]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[1])


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="has a GIL")
def test_importing_leaves_the_gil_off():
    code = "import sys, poker_fast; sys.exit(sys._is_gil_enabled())"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_input_that_another_thread_is_changing_cannot_crash(backend):
    hand, rows, masks, stop = list(range(7)), ROWS.copy(), pf.to_masks(ROWS), threading.Event()
    games = pf.deal_many(2000, 26, seed=1)
    sound = [(array, array.copy()) for array in (rows, masks, games)]

    def vandal():
        while not stop.is_set():
            hand.clear()
            hand.extend(range(7))
            for array, original in sound:
                array.view(np.uint8)[::3] = 255
                array[...] = original

    calls = [
        lambda: [pf.evaluate(hand) for _ in range(200)],
        *(lambda: pf.evaluate_many(rows), lambda: pf.evaluate_masks(masks)),
        lambda: pf.ofc.score_many(games.reshape(-1, 2, 13)),
        lambda: pf.caribbean.settle_many(games[:, :5], games[:, 5:10]),
    ]
    finished = 0
    with ThreadPoolExecutor(1) as pool:
        pool.submit(vandal)
        try:
            for call in calls * 30:
                try:
                    call()
                    finished += 1
                except pf.PokerError:
                    continue
        finally:
            stop.set()
    assert finished
