import io
import json

import pytest

import poker_fast as pf
from poker_fast import pineapple


def test_a_table_of_equity(cli):
    assert cli("equity", "Jc5c", "QdTd").out.splitlines() == [
        "hand    equity      wins     ties",
        "Jc5c  35.5244%  35.0629%  0.9229%",
        "QdTd  64.4756%  64.0142%  0.9229%",
        "Exact, over 1,712,304 deals.",
    ]


def test_three_cards_mean_pineapple(cli):
    run = cli("equity", "AhKhAs", "JcTc9d", "--board", "9h8h2c", "--throw", "As 9d", "--json")
    report = json.loads(run.out)
    assert (report["game"], report["discard"], report["exact"]) == ("pineapple", "flop", True)
    assert (report["wins"], report["deals"], report["discards"]) == ([610, 293], 903, ["As", "9d"])
    lazy = cli("equity", "AhKhAs", "JcTc9d", "--board=9h8h2c", "--discard=showdown", "--json")
    assert json.loads(lazy.out)["wins"] == [575, 328]


def test_sampling_is_that_of_python_on_any_number_of_threads(cli):
    due = pf.equity(["AK", "random"], samples=20_000, seed=4, high_low=True)
    common = "equity", "AK", "random", "--samples", "2e4", "--seed", 4, "--high-low"
    for workers in (1, 3):
        report = json.loads(cli(*common, "--workers", workers, "--json").out)
        assert (report["equity"], report["stderr"]) == (list(due.equity), list(due.stderr))
        assert report["low_wins"] == list(due.low_wins)
    text = cli(*common).out
    assert "scoops" in text
    assert text.endswith("Sampled: 20,000 deals, seed 4.\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_hands_from_standard_input(cli, monkeypatch, encoding):
    data = 'QQ+, AKs\r\n\r\n,,\r\n"7♣ 6♣"\r\n'.encode(encoding)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    report = json.loads(cli("equity", "JhTh", "-", "--board", "2c3d4h", "--json").out)
    assert report["wins"] == list(pf.equity(["JhTh", "QQ+,AKs", "7c6c"], "2c3d4h").wins)


def test_discards(cli):
    due = pineapple.discards("AhKhAs", "9h8h2c", ["QQ+*"])
    report = json.loads(cli("discards", "AhKhAs", "QQ+*", "--board", "9h8h2c", "--json").out)
    assert [(c["card"], c["equity"]) for c in report["discards"]] == [
        (str(choice.card), choice.equity) for choice in due
    ]
    assert cli("discards", "AhKhAs", "--board", "9h8h2c").out.splitlines()[1].startswith("Kh ")


@pytest.mark.parametrize(
    ("args", "word"),
    [
        (["equity"], "HAND"),
        (["equity", "AhKh"], "at least 2"),
        (["equity", "AhKh", "AhQd"], "Ah"),
        (["equity", "AhKh", "Q\x1b[2J"], "\\x1b"),
        (["equity", "AA", "AA", "AA"], "cannot be dealt"),
        (["equity", *["random"] * 4], "--samples"),
        (["equity", "AA", "KK", "--samples", "nan"], "--samples"),
        (["equity", "AA", "KK", "--samples", "1.5"], "--samples"),
        (["equity", "AA", "KK", "--target-error", "0"], "target_error"),
        (["equity", "AA", "KK", "--workers", "-1"], "--workers"),
        (["equity", "AA", "KK", "--game", "holdem", "--discard", "turn"], "--discard"),
        (["equity", "AAK", "KK", "--game", "holdem"], "pineapple"),
        (["discards", "AhKh"], "3 cards"),
        (["discards", "AhKhAs", "--board", "2c3c4c5c"], "flop"),
    ],
)
def test_bad_input_is_one_line(cli, args, word):
    assert cli(*args).refused(word)
