import os
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from random import Random

import pytest

import poker_fast as pf
from poker_fast._binding import core
from poker_fast.odds import RangeError, _jobs, _sampling
from tests.odds.plain import COUNTS, random_job

SCALE = 30 if os.environ.get("POKER_FAST_THOROUGH") else 1
PINEAPPLE = {"game": "pineapple"}
JOBS = [
    {"hands": ["AhKh", "QsQd"]},
    {"hands": ["AhKh", "random", "random"], "board": "9h8h2c4d", "dead": "Qh"},
    {"hands": ["AA,KK", "AK,AA", "AKs,KK,72s"], "board": "9h8h2c"},
    {"hands": ["QQ+:0.1,AKs,76s:0.7", "TT+,AK:0.25", "A2s+"], "board": "9h5h2c", "high_low": True},
    {"hands": ["AhKhAs", "JcTc9d"], **PINEAPPLE},
    {"hands": ["Ah2h7s", "random"], "board": "9h8h3c", "high_low": True, **PINEAPPLE},
    {"hands": ["AA*", "KQJs,A23:0.5"], "board": "4h5dKc2s", "discard": "showdown", **PINEAPPLE},
    {"hands": ["AK2s", "QQJ", "76s"], "discard": "preflop", "board": "5h", **PINEAPPLE},
    {"hands": ["AA,KQ,22", "A2+,K2+,Q2+,J5+"], "board": "9h8h2c4d"},  # the longest listed ranges
]
# Most draws clash. No two seats are alike, so a fault cannot hide in an even split.
CROWDED = [
    {"hands": ["JJ+,AKs", "QQ+,AKs", "JJ+", "KK+,AQs", "QQ+,AJs", "JJ,AK"], "board": "Jh8h2c4d3s"},
    {
        "hands": ["QQ+:0.3,AK", "KK+,AQ:0.1", "QQ+", "AA:0.01,KQ", "QQ+,AKs:0.5"],
        "board": "Th8h2c4d",
    },
    # More cards are in demand than can be kept apart.
    {"hands": ["Ax", "A2s+,KK", "AT+,22", "A5o-A2o,QQ+", "KK+,AK"], "board": "Kh5h2c4d9s"},
    # Suited hands, whose slots may be empty, and weights that differ within two ranks.
    {
        "hands": ["AQs+,KQs,KJs", "AKo:0.3,AKs,QJs", "AJs+,KK", "KQo,AhJh:0.2,QQ", "AJs,KJs+,JJ"],
        "board": "Th9h2c4h3s",
        "dead": "Jd",
    },
    # Counting ranks is of little use, so single cards are kept apart.
    {
        "hands": [
            "AhKh,AsQs,KdQd,AcJc",
            "AhQs,KhJc,AdKd",
            "KhQd,AsJc,AdQh,KsJs",
            "AsKd,AhJs,QsJc,KcQh",
            "AdJs,KhQh,AcKs,QcJd",
            "AcQd,KdJd,AhKc,KsQs",
            "AsKs,AdQc,QhJh,KcJc",
        ],
        "board": "Th9h2c4s3s",
    },
    {
        "hands": ["AAK,KKQ", "AKQs,KK2:0.2", "AQQ,AKK", "AA2:0.5,KJ2s", "AKs,JJ"],
        "board": "4h5d3c8s9h",
        "high_low": True,
        **PINEAPPLE,
    },
]
JOBS += CROWDED


def assert_near(sampled, exact):
    """Every share and every rate is within five standard errors."""
    for got, due, error in zip(sampled.equity, exact.equity, sampled.stderr, strict=True):
        assert abs(got - due) <= 5 * error
    for name in COUNTS:
        for got, due in zip(getattr(sampled, name), getattr(exact, name), strict=True):
            rate = due / exact.deals
            spread = (sampled.deals * rate * (1 - rate)) ** 0.5
            assert abs(got - rate * sampled.deals) <= 5 * spread + 3 * (0 < rate < 1), name


@pytest.mark.parametrize("job", JOBS)
def test_a_sample_is_near_the_exact_answer(job):
    sampled = pf.equity(**job, samples=300_001 * SCALE, seed=1)
    assert (sampled.deals, sampled.exact, sampled.seed) == (300_001 * SCALE, False, 1)
    assert sum(sampled.fractions) == 1
    assert_near(sampled, pf.equity(**job))


def test_random_jobs_are_near_their_exact_answers():
    rng = Random(2)
    for seed in range(150 * SCALE):
        job = random_job(rng)
        assert_near(pf.equity(**job, samples=5000, seed=seed), pf.equity(**job))


@pytest.mark.parametrize("high_low", [False, True])
@pytest.mark.parametrize("discard", ["flop", "preflop", "showdown"])
def test_a_finished_board_is_judged_exactly(discard, high_low, backend):
    """Nothing is left to chance, so this holds the block policy and lows to the plain ones."""
    for seed in range(40 * SCALE):
        deck = pf.Deck(seed=seed)
        first, board = deck.deal(3), deck.deal(5)
        rest = [deck.deal(3) for _ in range(seed % 12 + 1)]
        # Ranges of two hands, one of them dead, leave the discard to the core.
        hands = [{hand: 1, (*hand[:2], board[0]): 1} for hand in (first, *rest)]
        rules = {"discard": discard, "high_low": high_low, **PINEAPPLE}
        sampled = pf.equity(hands, board, samples=1, seed=seed, **rules)
        assert sampled.fractions == pf.equity([first, *rest], board, **rules).fractions


def test_overlapping_ranges_favour_no_seat():
    # Dealing seat by seat would give the first player aces in half of all deals, not a seventh.
    job = {"hands": ["AA,22", "AA"], "board": "9h8s4c"}
    assert_near(pf.equity(**job, samples=100_000, seed=3), pf.equity(**job))
    same = pf.equity(["QQ+,AK"] * 4, samples=100_000, seed=3)
    assert same.equity == pytest.approx([0.25] * 4, abs=4 * max(same.stderr))


@pytest.mark.parametrize("job", CROWDED)
def test_crowded_ranges_waste_few_draws(job):
    question = _jobs.make_query(
        job["hands"], job["board"], "", job.get("game", "holdem"), "flop", False, ""
    )
    assert _sampling._draws_per_deal(question.job, 100_000, 10**7) <= 4


@pytest.mark.parametrize("hands", ["TT+,AQs+", "TT+,AT+,KT+,QT+,JT", "88+,ATs+,KQs,AQo+"])
def test_nine_players_on_ranges_that_barely_fit_waste_few_draws(hands):
    question = _jobs.make_query([hands] * 9, "", "", "holdem", "flop", False, "")
    assert _sampling._draws_per_deal(question.job, 10**6, 1 << 16) == 1


def test_random_crowds_are_near_their_exact_answers():
    rng = Random(4)
    for seed in range(40 * SCALE):
        deck = rng.sample(range(52), 52)
        kinds = [2, 3] if seed % 4 < 2 else [2]  # only hands of two are chained by rank
        sizes = [rng.choice(kinds) for _ in range(rng.randint(4, 6))]
        board, wanted = deck[:5], deck[5 : 5 + sum(sizes) + rng.randint(0, 4)]
        free, hands = wanted[:], []
        for size in sizes:
            own = tuple(free.pop() for _ in range(size))  # so that there is always a deal
            others = [tuple(rng.sample(wanted, size)) for _ in range(rng.choice([0, 12, 25]))]
            weights = rng.choice([[1], [1, 0.5, 0.05]])
            hands.append({hand: rng.choice(weights) for hand in (own, *others)})
        job = {"hands": hands, "board": board, "high_low": seed % 2 == 0, **PINEAPPLE}
        assert_near(pf.equity(**job, samples=30_000, seed=seed), pf.equity(**job))


@pytest.mark.parametrize("samples", [50, 200_000])
def test_many_overlapping_ranges(samples):
    hands = ["AA,KK", "AK", "AQs,KK", "QQ,AJs", "KQ,22", "AhJd,3c3d"]
    job = {"hands": hands, "board": "9h8s4c2h", "dead": "3c"}
    assert_near(pf.equity(**job, samples=samples, seed=3), pf.equity(**job))


@pytest.mark.parametrize("job", [JOBS[0], JOBS[3], CROWDED[1]])
@pytest.mark.parametrize("size", [{"samples": 1000}, {"target_error": 0.005}])
@pytest.mark.lengthy
def test_errors_cover_the_truth_as_often_as_they_should(job, size):
    truth, runs = pf.equity(**job).equity[0], 400 * SCALE
    results = [pf.equity(**job, **size, seed=seed) for seed in range(runs)]
    for width, due in (1, 0.6827), (2, 0.9545):
        covered = sum(abs(r.equity[0] - truth) <= width * r.stderr[0] for r in results) / runs
        assert covered == pytest.approx(due, abs=4 * (due * (1 - due) / runs) ** 0.5 + 0.01)


def test_a_sample_never_claims_to_be_exact():
    assert min(pf.equity(["AhKh", "2c2d"], "QhJhTh", samples=1000).stderr) > 0
    assert pf.equity(["AhKh", "2c2d"], samples=1).stderr == (0.5, 0.5)


def test_sampling_stops_at_the_target_error():
    seen = []
    hands = ["AhKh", "random", "QQ+"]
    result = pf.equity(hands, target_error=0.001, seed=1, progress=lambda *at: seen.append(at))
    assert 0.00085 < max(result.stderr) <= 0.001
    assert seen[-1] == (result.deals, result.deals)
    assert all(done < total for done, total in seen[:-1])
    assert pf.equity(hands, target_error=0.00001, samples=5000).deals == 5000


def test_auto_samples_only_a_slow_job():
    assert pf.equity(["AhKh", "QQ+"], samples="auto").exact
    assert pf.equity(["random"] * 3, samples="auto").deals == 1_000_000


@pytest.mark.parametrize("job", JOBS)
def test_every_backend_gives_the_same_result(job, backend):
    results = pf.equity(**job, samples=3000, seed=9), pf.equity(**job)
    core.select_backend("portable")
    assert (pf.equity(**job, samples=3000, seed=9), pf.equity(**job)) == results


def test_seeds():
    fresh, other = (pf.equity(["AhKh", "random"], samples=50_000) for _ in range(2))
    assert fresh.seed != other.seed
    assert pf.equity(["AhKh", "random"], samples=50_000, seed=fresh.seed) == fresh
    assert len({pf.equity(["AhKh", "random"], samples=9999, seed=s).wins for s in range(5)}) == 5


@pytest.mark.parametrize("size", [{"samples": 100_000}, {"target_error": 0.002}])
@pytest.mark.parametrize("hands", [["QQ+,AKs", "JJ-99:0.5,AQs", "random"], ["JJ+,AKs"] * 6])
def test_executors_change_no_digit(hands, size, monkeypatch):
    monkeypatch.setattr(_sampling, "_CHUNK_HANDS", 200_000)
    job = {"hands": hands, "seed": 5, **size}
    alone = pf.equity(**job)
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(1, get_context("spawn")) as process:
        assert pf.equity(**job, executor=threads) == pf.equity(**job, executor=process) == alone


@pytest.mark.parametrize(("game", "players"), [("holdem", 23), ("pineapple", 15)])
def test_a_full_table_of_random_hands_is_even(game, players):
    result = pf.equity(["random"] * players, game=game, samples=50_000, seed=1, high_low=True)
    assert result.equity == pytest.approx([1 / players] * players, abs=4.5 * max(result.stderr))


@pytest.mark.parametrize("size", [None, 1000])
@pytest.mark.parametrize(
    "job",
    [
        {"hands": ["AA"] * 3},
        {"hands": ["AA", "AA"], "dead": "AcAd"},
        {"hands": ["AhKh", "AhAs,KhKs"]},
        {"hands": ["AA", "KK"], "board": "AhAsAd"},
        {"hands": ["AKs"] * 5 + ["random"] * 9},
        {"hands": ["Ax"] * 5 + ["random"]},
        {"hands": ["JJ+"] * 9},
        {"hands": ["AA*"] * 3, **PINEAPPLE},
        {"hands": ["A**"] * 5, **PINEAPPLE},
    ],
)
def test_ranges_that_cannot_be_dealt_together(job, size):
    start = time.process_time()
    with pytest.raises(RangeError, match="cannot be dealt"):
        pf.equity(**job, samples=size)
    assert time.process_time() - start < 10


def test_ranges_that_almost_always_clash_are_refused():
    with pytest.raises(pf.LimitError, match="overlap too much"):
        pf.equity(["22+"] * 23, samples=10)
