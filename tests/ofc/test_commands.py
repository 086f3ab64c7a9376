import io
import json

import pytest

from poker_fast import ofc
from tests.ofc.test_scoring import FOULED, STRONG, WEAK

CARDS = "2c2d2h2s KcTc8c4c Qd9d5d3d 7s"  # quads, or two flushes


def data(run):
    assert (run.status, run.err) == (0, "")
    return json.loads(run.out)


def test_a_score_sheet(cli):
    run = cli(
        "ofc", "score", f"Ann: {STRONG}", WEAK, FOULED, "--stake", 5, "--stacks", "100/200/300"
    )
    lines = [" ".join(line.split()) for line in run.out.splitlines()]
    assert lines[:2] == [
        "Ann: royalties 13, Fantasyland next hand with 14 cards",
        "top Qs Qh 2d pair, queens, two kicker (royalty 7)",
    ]
    assert "Ann v Seat 2 +1 +1 +1 +3 +13 +19 +5" in lines
    assert "Ann v Seat 2: table stakes cut 95 chips to 5" in lines
    assert lines[-3:] == ["Ann +38 +100", "Seat 1 -13 -65", "Seat 2 -25 -35"]


def test_a_score_as_json(cli):
    sheet = data(cli("ofc", "score", STRONG, WEAK, "--fantasyland", "14,0", "--json"))
    assert sheet["points"] == sheet["chips"] == [19, -19]
    assert sheet["pairings"][0]["rows"] == {"top": 1, "middle": 1, "bottom": 1}
    assert (sheet["boards"][0]["middle"]["royalty"], sheet["boards"][0]["fantasyland"]) == (2, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_boards_from_a_file(cli, tmp_path, monkeypatch, encoding):
    saved = f"# Friday\r\nZoë: {STRONG.lower()}\r\n\r\n{WEAK.replace('/', ';')}\r\n".encode(
        encoding
    )
    (tmp_path / "boards.txt").write_bytes(saved)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(saved)))
    for source in ("--file", tmp_path / "boards.txt"), ("-",):
        sheet = data(cli("ofc", "score", *source, "--json"))
        assert (sheet["names"], sheet["points"]) == (["Zoë", "Seat 1"], [19, -19])


def test_rules_from_a_file_and_flags(cli, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text(
        '"Scoop Bonus" = 0\nbottom.flush = 10\nroyalties = "Russian"\n[top]\nQQ = "20"\n'
    )
    score = "ofc", "score", STRONG, WEAK, "--json", "--rules", rules
    assert data(cli(*score))["points"][0] == 3 + 20 + 2 + 10
    assert data(cli(*score, "--set", "top.qq=1,scoop-bonus=5"))["points"][0] == 8 + 1 + 2 + 10
    rules.write_text("[royalties.top]\n[royalties.middle]\n[royalties.bottom]\nflush = 10\n")
    assert data(cli(*score))["points"][0] == 6 + 10


def test_solve(cli):
    run = cli("ofc", "solve", *CARDS.split(), "--best", 2, "--repeat-value", 0)
    assert run.out.startswith("Best: royalties 12, no repeat\n") and "\nChoice 2: " in run.out
    (best,) = data(cli("ofc", "solve", CARDS, "--repeat-value", 5, "--json"))["settings"]
    assert (best["royalties"], best["repeats"], best["bottom"]["royalty"]) == (10, True, 10)
    fouled = "AsAhAd / KsKh3c3h4h / JsJd5s6s7h"
    flags = "--opponent", fouled, "--unseen", 1, "--repeat-value", 0
    (best,) = data(cli("ofc", "solve", CARDS, *flags, "--json"))["settings"]
    assert best["points"] == 6 + 2 * 12


def test_solve_says_when_staying_is_worth_more(cli):
    cards = "7c5d5sQsJc5cJs2d4s7s9sKsAcJd"
    solve = "ofc", "solve", cards, "--repeat-value", 0
    page, found = cli(*solve).out, data(cli(*solve, "--json"))
    assert page.startswith("Best: royalties 20, no repeat") and "To stay: royalties 19, rep" in page
    stay, worth = found["stay"], ofc.fantasyland_values()[0]
    assert (
        stay["gain"] == pytest.approx(19 + worth - 20) and stay["setting"]["top"]["royalty"] == 13
    )
    assert str(ofc.solve_fantasyland(cards, repeat_value="auto").board) == stay["setting"]["board"]
    two = data(cli(*solve, "--unseen", 2, "--json"))["stay"]
    assert two["gain"] == pytest.approx(2 * stay["gain"])
    for flags in (
        ["--repeat-value", 0.5],
        ["--repeat-value", 5],
        ["--set", "repeat=never"],
        ["--set", "repeat=classic", "--repeats", 1],
        ["--set", "middle.flush=30"],
    ):
        assert data(cli(*solve, *flags, "--json"))["stay"] is None


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["score"], "give the boards"),
        (["score", STRONG], "2 or 3 boards"),
        (["score", *STRONG.split()], "in quotes"),
        (["score", STRONG, "2c3c4d / 8s8h5d6d / TsThKd2h2s"], "board 2: "),
        (["score", STRONG, STRONG], "Qs is given twice"),
        (["score", STRONG, WEAK, "--stacks", "1,000"], "each of 2 players: [1000]"),
        (["score", STRONG, WEAK, "--stake", 0], "stake"),
        (["score", f"\x1b[2J: {STRONG}", WEAK], "printable characters"),
        (["score", "--file", "no-such-file"], "no-such-file"),
        (["solve", "AsKs"], "13 to 17"),
        (["solve", CARDS, "--best", 0], "--best"),
        (["solve", CARDS, "--repeat-value", "nan"], "nan"),
        (["solve", CARDS, "--repeat-value", "lots"], "auto or a number"),
        (["solve", CARDS, "--opponent", STRONG], "given twice"),
        (["solve", CARDS, "--royalties", "french"], "'french'"),
        (["solve", CARDS, "--set", "scoop_bonus"], "NAME=VALUE"),
        (["solve", CARDS, "--set", "scoop=1"], "'scoop'"),
        (["solve", CARDS, "--set", "scoop_bonus=lots"], "'lots'"),
        (["solve", CARDS, "--set", "self.flush=1"], "'self'"),
    ],
)
def test_bad_input_is_one_line(cli, arguments, words):
    assert cli("ofc", *arguments).refused(words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "sets nothing"),
        ("repeat = classic", "bad TOML"),
        ("version = 2\nscoop_bonus = 1", "version 2"),
        ("version = 'one'", "a whole number"),
        ("scoop_bonus = 1\nScoop-Bonus = 2", "twice"),
        ("scoop_bonus = 1.5", "1.5"),
        ("[bottom]\nscoop_bonus = 1", "move it above"),
        ("[royalties]\nmiddle = 'deuce'", "move it above"),
        ("[bottom]\nflsh = 1", "not a hand"),
        ("a = " + "[" * 9999, "nested"),
        ("#" * 70_000, "65,536"),
    ],
    ids=range(11),
)
def test_bad_rules_files(cli, tmp_path, text, words):
    (tmp_path / "rules.toml").write_text(text)
    assert cli("ofc", "solve", CARDS, "--rules", tmp_path / "rules.toml").refused(
        "rules.toml", words
    )
