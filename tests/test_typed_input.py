"""Numbers, words and containers as people give them, and streams that are closed."""

import os
import pickle
import subprocess
import sys
from decimal import Decimal

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast._support import numerals

BOARDS = ["QsQh2d / 9c9d9h3s4s / AcKcJc7c5c", "2c3c4d / 5d5h6s7s8d / AhAdTsTh2h"]
SIMULATE = ["simulate", "pineapple", "--hands", "10", "--workers", "1", "--seed", "1"]
FIFTEEN_HUNDRED = ["1500", "1,500", "1_500", "1 500", "1.5e3", "15E2", "1500.0", "1.5k", "+1500"]
NOT_WHOLE = [
    "1,5",
    "0,500",
    "1.500",
    "1.5",
    "15e-1",
    "100b",
    "100bb",
    "k",
    ".",
    "inf",
    "١٥",
    "1__5",
]


@pytest.mark.parametrize("text", [*FIFTEEN_HUNDRED, *NOT_WHOLE])
def test_a_whole_number_is_read_alike_wherever_it_is_typed(cli, text):
    runs = [
        cli("equity", "AA", "KK", "--samples", text),
        cli("simulate", "caribbean", "--workers", "1", "--hands", text),
        cli("simulate", "caribbean", *SIMULATE[2:], "--session", "1", "--bankroll", text),
        cli(*SIMULATE, "--set", f"big_blind={text}"),
    ]
    for run in runs:
        assert "1,500" in run.out if text in FIFTEEN_HUNDRED else run.refused(repr(text))


@pytest.mark.parametrize("text", ["0.25", ".25", "25e-2", "0.250"])
def test_a_fraction_is_read_alike_wherever_it_is_typed(text):
    assert set(pf.odds.parse_range(f"AA:{text}").values()) == {0.25}
    assert pineapple.Rake(percent=f"{text}%").percent == "0.25"
    river = 'board = "2c3d4h9sJs"\nranges = ["AA", "KK"]\nstack = 9\n'
    spot = pineapple.Spot.from_toml(f'{river}pot = "{text}"\nbets = "{text}c"')
    assert spot.pot == 0.25 and spot.memory() > 0


def test_whole_numbers_are_exact():
    for digits in ("1", "25", "18446744073709551615", "120"):
        for point in range(len(digits) + 1):
            for power in range(-3, 25):
                text = f"{digits[:point]}.{digits[point:]}e{power}"
                numerator, denominator = Decimal(text).as_integer_ratio()
                assert numerals.whole_number(text) == (numerator if denominator == 1 else None)


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        *[(f"5{mark}10", [5, 10]) for mark in ("/", "-", ",", ";", " ", " - ", ", ")],
        ("100 200", [100, 200]),
        ("1,000/2,000", [1000, 2000]),
        ("1k-2.5k", [1000, 2500]),
        *[(text, None) for text in ("1 000", "0,000", "5/", "-5", "1/2/3", "1,000,500", "1.5/3")],
    ],
)
def test_lists_of_amounts(text, amounts):
    if amounts is None:
        with pytest.raises(pf.RulesError, match="--blinds"):
            numerals.read_amounts("--blinds", text, 2)
    else:
        assert numerals.read_amounts("--blinds", text, 2) == amounts


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (["simulate", "ofc", *SIMULATE[2:], "--stacks"], "Stacks: 1 / 500\n"),
        ([*SIMULATE, "--stacks"], "Stacks: 1 / 500\n"),
        ([*SIMULATE, "--blinds"], "Blinds: 1 / 500\n"),
        ([*SIMULATE, "--csv", "--blinds"], "run,blinds,1,10,500\n"),
        (["ofc", "score", *BOARDS, "--stacks"], "Seat 1"),
    ],
)
def test_a_comma_that_may_group_thousands_is_refused(cli, command, shown):
    for typed in ("1,500", "1\N{NO-BREAK SPACE}500"):
        assert cli(*command, typed).refused(command[-1], "'1500' for one", "'1/500' for several")
    plain = cli(*command, "1/500")
    assert shown in plain.out and not plain.err


@pytest.mark.parametrize(
    ("options", "one", "several"),
    [
        (["--stacks", "1,500/2,500"], "'1500/2500'", "'1/500/2/500'"),
        (["--stacks", "100,200,50"], "'100200/50'", "'100/200/50'"),
        (["--betting", "fixed-limit:2,400"], "'2400'", "'2/400'"),
        (["--set", "straddles=4,800"], "'4800'", "'4/800'"),
    ],
)
def test_every_list_of_amounts_shows_both_meanings(cli, options, one, several):
    assert cli(*SIMULATE, *options).refused(f"{one} for one", f"{several} for several")


def test_a_comma_with_one_meaning_is_read(cli):
    for option, typed, shown in (
        ("--stacks", "50,20", "Stacks: 50 / 20\n"),
        ("--stacks", "1500,2500", "Stacks: 1,500 / 2,500\n"),
        ("--stacks", "100, 200", "Stacks: 100 / 200\n"),
        ("--blinds", "1,000", "Blinds: 500 / 1,000\n"),
    ):
        run = cli(*SIMULATE, option, typed)
        assert shown in run.out and not run.err
    with pytest.raises(pf.RulesError, match="'1500' for one"):
        pineapple.Rules.from_toml('blinds = "1,500"')


def test_a_name_may_begin_with_a_hash(cli, tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text(f"# round 1: top / middle / bottom\n#1: {BOARDS[0]}\n#bob: {BOARDS[1]}\n")
    assert '"names": ["#1", "#bob"]' in cli("ofc", "score", "--file", path, "--json").out


def test_even_money():
    table = caribbean.Rules.from_toml('flush = "Even  Money"\nstraight = "evens"').paytable
    assert (table.flush, table.straight) == (1, 1)
    ten = 'pays = "100 50 20 7 5 4 3 2 even money even money"'
    assert caribbean.Rules.from_toml(ten) == caribbean.Rules()


@pytest.mark.parametrize(
    ("game", "text", "quoted"),
    [
        (pineapple, 'discard = "The River"', "'The River'"),
        (pineapple, 'ante = "Five"', "'Five'"),
        (pineapple, "Big-Blinds = 5", "'Big-Blinds'"),
        (pineapple, "ante = 1\nANTE = 2", "'ANTE'"),
        (caribbean, '[paytable]\n"Royal Flash" = 5', "'Royal Flash'"),
        (caribbean, '[progressive]\nflush = "Half"', "'Half'"),
        (ofc, 'royalties = "Finnish"', "'Finnish'"),
        (ofc, "bottom.Flash = 5", "'Flash'"),
    ],
)
def test_an_error_quotes_a_setting_as_typed(game, text, quoted):
    with pytest.raises(pf.PokerError, match=quoted):
        game.Rules.from_toml(text)


def test_rules_keep_plain_words():
    rules = pineapple.Rules.from_toml('Discard = "TURN"')
    assert pickle.dumps(rules).count(b"_support") == 0 and rules.discard == "turn"


def test_a_key_of_many_dots_is_refused():
    with pytest.raises(pf.PokerError):
        ofc.Rules.from_toml("a." * 30_000 + "a = 1")


RULES = pineapple.Rules()
ORDERED = [
    (lambda given: ofc.Match(stacks=given), [100, 40]),
    (lambda given: ofc.Match(stake=given, level_hands=2), [1, 2]),
    (lambda given: ofc.Hand(fantasyland=given), [14, 0]),
    (lambda given: ofc.score(given), BOARDS),
    (lambda given: pineapple.Hand(RULES, given), [100, 40]),
    (lambda given: pineapple.Hand.from_cards(RULES, [9, 9], given), ["AsKsQs", "2c3c4c"]),
    (lambda given: pf.simulate(ofc.Rules(), hands=2, stacks=given), [100, 40]),
    (lambda given: pf.simulate(RULES, hands=2, strategy=given), ["call", "random"]),
    (lambda given: pf.equity(given, "2c3d4h"), ["AA", "KK"]),
]


@pytest.mark.parametrize(("call", "items"), ORDERED)
def test_a_list_in_order_is_no_set_mapping_or_bytes(call, items):
    call(items)
    for wrong in (set(items), dict.fromkeys(items, 1), dict(enumerate(items, 1)), b"12"):
        with pytest.raises(TypeError):
            call(wrong)


def test_cards_in_order_are_no_set():
    cards = {"As", "Kd", "7c", "2h"}
    for call in (
        lambda: pf.Deck.stacked(cards),
        lambda: pineapple.Hand.from_cards(RULES, [9, 9], [None, None], board=cards),
        lambda: pf.equity(["JJ*", "QQ*"], cards, game="pineapple"),
    ):
        with pytest.raises(TypeError, match="no order"):
            call()


def test_containers_that_are_read_rightly():
    stacks = {"Ann": 100, "Bob": 40}
    match = ofc.Match(stacks=stacks.values(), names=stacks.keys())
    assert match.names == ofc.Match(names=stacks).names == ("Ann", "Bob")
    with pytest.raises(TypeError, match="set"):
        ofc.Match(names=set(stacks))
    assert pineapple.Rules(straddles={4}).straddles == (4,)
    spot = "AhKhAs", "9h8h2c"
    assert pineapple.discards(*spot, {"QQ", "JJ"}) == pineapple.discards(*spot, ["QQ", "JJ"])
    with pytest.raises(TypeError, match="mapping"):
        pineapple.discards(*spot, {"QQ+": 1, "AKs": 0.5})


@pytest.mark.unsanitized
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a shell and a full device")
def test_closed_and_full_streams(tmp_path):
    noted = tmp_path / "hands.csv"  # standard error is told of the column that is not read
    noted.write_text("id,hand\n1,As Kd\n")

    def run(words):
        shell = ["sh", "-c", f'"$0" -m poker_fast {words}', sys.executable]
        done = subprocess.run(shell, capture_output=True, text=True)
        return done.returncode, done.stdout, done.stderr

    for lost in ("2>&-", "2>/dev/full"):
        status, out, _ = run(f"eval --file {noted} {lost}")
        assert status == 0 and out.startswith("As Kd") and "poker-fast" not in out
        assert run(f"equity ZZ AA {lost}") == (2, "", "")
    for lost in (">&-", ">/dev/full"):
        status, _, err = run(f"equity KK AA --board 2c3d4h --json {lost}")
        assert status == 2 and err.count("\n") == 1
