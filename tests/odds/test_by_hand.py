"""A range broken down, and the starting hands in order."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pickle import dumps, loads

import pytest

import poker_fast as pf
from poker_fast import odds
from poker_fast.odds import _hand_order


@pytest.mark.parametrize(
    ("hands", "spot"),
    [
        (["QQ+,AKs:0.5", "AhJh"], {"board": "9h8h2c"}),
        (["AKs,77", "TT+,AQs"], {"board": "9h8h2h", "dead": "7c"}),
        (["A2s,33", "A3,KK:0.3", "QcQd"], {"board": "9h8h4c5d", "high_low": True}),
        (["AAK", "JcTc9d,QQJ"], {"board": "9h8h2c", "game": "pineapple"}),
        (["AhKh*", "JcTc9d"], {"board": "9h8h2c3d", "game": "pineapple", "discard": "showdown"}),
    ],
)
def test_each_hand_has_the_equity_that_it_has_alone(hands, spot):
    rows, weights = (
        odds.breakdown(hands, **spot),
        odds.parse_range(hands[0], spot.get("game", "holdem")),
    )
    assert all(better.equity >= worse.equity for better, worse in pairwise(rows))
    for row in rows:
        alone = pf.equity([row.hand, *hands[1:]], **spot)
        assert (row.equity, row.deals, row.stderr, row.seed) == (
            alone.equity[0],
            alone.deals,
            0,
            None,
        )
    shares = [row.deals * weights[pf.parse_cards(row.hand)] for row in rows]
    mean = sum(share * row.equity for share, row in zip(shares, rows, strict=True)) / sum(shares)
    assert mean == pytest.approx(pf.equity(hands, **spot).equity[0], abs=1e-12)


def test_a_class_weighs_its_hands_as_they_are_dealt():
    other, board = "AhQh,AsQs:0.2,KK", "9h8h2c"
    rows = odds.breakdown([other, "AK,JJ,AhKh:0.1"], board, player=1, by="class")
    classes = {"AKs": "AKs,AhKh:0.1", "AKo": "AKo", "JJ": "JJ"}
    assert {row.hand: row.combos for row in rows} == {"AKs": 4, "AKo": 12, "JJ": 6}
    for row in rows:
        assert row.equity == pf.equity([other, classes[row.hand]], board).equity[1]


def test_three_cards_go_by_the_two_that_are_kept():
    def names(**spot):
        rows = odds.breakdown(["AhKhKs,7c7d2s", "QcQd"], game="pineapple", by="class", **spot)
        return {row.hand for row in rows}

    assert names(board="9h8h3h") == {"AKs", "77"}
    assert names(board="9h8h3h", discard="preflop") == {"KK", "77"}
    thrown = odds.breakdown(["AhKhKs,AhQhKs", "JJ"], "9h8h3c", game="pineapple", throw="Ks")
    assert {row.hand for row in thrown} == {"AhKh", "AhQh"}


def test_a_hand_with_no_deal_is_left_out():
    for samples in None, 100:
        rows = odds.breakdown(["AA", "AhAs,QhQs"], "Qh7c2d", samples=samples)
        assert [row.hand for row in rows] == ["AdAc"]
    with pytest.raises(odds.RangeError, match="cannot be dealt"):
        odds.breakdown(["AA", "AA", "AA"], "Qh7c2d")


class Pickling(ThreadPoolExecutor):
    def submit(self, work, *arguments):
        return super().submit(loads(dumps(work)), *arguments)


def test_samples_are_near_the_count_on_any_executor():
    hands, steps = ["AhAd", "KQs,55"], []
    exact = {row.hand: row.equity for row in odds.breakdown(hands, "Kh7h2d")}
    with Pickling(2) as pool:
        rows = odds.breakdown(
            hands,
            "Kh7h2d",
            seed=1,
            executor=pool,
            target_error=0.002,
            progress=lambda *s: steps.append(s),
        )
    assert rows == odds.breakdown(hands, "Kh7h2d", seed=1, target_error=0.002)
    assert all(abs(row.equity - exact[row.hand]) < 4 * row.stderr <= 0.008 for row in rows)
    assert steps[-1][0] == steps[-1][1] == len(steps)


def test_the_starting_hands_are_near_their_fixed_order():
    rows = odds.starting_hands(samples=3000, seed=1)
    places = {name: place for place, name in enumerate(_hand_order.PINEAPPLE.split())}
    assert {row.hand for row in rows} == set(places) and sum(row.combos for row in rows) == 22_100
    assert sum(abs(places[row.hand] - place) for place, row in enumerate(rows)) < 60 * len(rows)


@pytest.mark.parametrize("discard", ["preflop", "showdown", "none"])
def test_the_command_ranks_for_the_opponents_and_the_timing(cli, discard):
    flags = "--opponents", 3, "--discard", discard, "--samples", 500, "--seed", 4, "--workers", 1
    rows = json.loads(cli("pineapple", "hands", *flags, "--json").out)["hands"]
    game = {"game": "holdem"} if discard == "none" else {"game": "pineapple", "discard": discard}
    assert len(rows) == (169 if discard == "none" else 1755) and rows[-1]["top"] == 1
    for row in rows[::100]:
        alone = pf.equity([row["hand"], *["random"] * 3], samples=500, seed=4, **game)
        assert (row["equity"], row["stderr"]) == (alone.equity[0], alone.stderr[0])


def test_the_starting_hands_as_text_and_csv(cli):
    command = "pineapple", "hands", "--discard", "none", "--samples", 9000, "--seed", 1, "--top", 2
    best, second = csv.DictReader(io.StringIO(cli(*command, "--csv").out))
    assert (best["hand"], second["hand"], best["combos"]) == ("AsAh", "KsKh", "6")
    assert float(best["equity"]) == pytest.approx(0.852, abs=0.012)
    assert (
        f"1     AsAh  {float(best['equity']):.2%}   {float(best['stderr']):.2%}"
        in cli(*command).out
    )


def test_the_command_prints_a_table_and_a_grid(cli):
    command = "equity", "AhJh", "QQ,AK", "--board", "9h8h2c", "--by-hand", "--grid"
    page, data = cli(*command).out, json.loads(cli(*command, "--json").out)
    assert data["player"] == 2 and len(data["by_hand"]) == 6 + 12
    assert all(f"{row['hand']}  {row['equity']:.4%}" in page for row in data["by_hand"])
    cells = {row["hand"]: f"{100 * row['equity']:.1f}" for row in data["by_class"]}
    grid = {line[0]: line.split()[1:] for line in page.splitlines() if len(line.split()) == 14}
    assert [grid[rank][:3] for rank in "AKQ"] == [
        [".", cells["AKs"], "."],
        [cells["AKo"], ".", "."],
        [".", ".", cells["QQ"]],
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["equity", "AhKh", "QcQd", "--grid"], "no range"),
        (["equity", "AK", "QQ", "--player", 1], "--by-hand"),
        (["equity", "AK", "QQ", "--grid", "--player", 3], "--player"),
        (["equity", "random", "random", "random", "--by-hand"], "--samples"),
        (["pineapple", "hands", "--opponents", 15], "1 to 14"),
        (["pineapple", "hands", "--discard", "river"], "river"),
        (["pineapple", "hands", "--samples", "exact"], "too many"),
        (["pineapple", "hands", "--top", 0], "--top"),
        (["pineapple", "hands", "--json", "--csv"], "not both"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, words):
    run = cli(*arguments)
    assert run.refused(words) and not run.out
