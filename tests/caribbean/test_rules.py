import dataclasses
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import poker_fast as pf
from poker_fast.caribbean import FivePlusOne, Paytable, Progressive, Rules
from tests.caribbean.cases import ODD

FILE = """\
version = 2
name = "Salle privée"
max_payout = 5000

[paytable]
royal_flush = 1000  # a promotion
two_pair = 3

[progressive]
straight_flush = "12.5%"

[five_plus_one]
"""
IN_FILE = Rules(
    paytable=Paytable(royal_flush=1000, two_pair=3),
    max_payout=5000,
    progressive=Progressive(straight_flush="12.5%"),
    five_plus_one=FivePlusOne(),
)


def test_rules_are_frozen_values_that_survive_json_and_pickle():
    twins = Rules.from_dict(json.loads(json.dumps(ODD.to_dict()))), pickle.loads(pickle.dumps(ODD))
    assert {*twins} == {ODD}
    with pytest.raises(dataclasses.FrozenInstanceError):
        ODD.max_payout = 1
    with pytest.raises(TypeError):
        Rules(Paytable())


@pytest.mark.parametrize(
    ("kind", "settings", "error"),
    [
        (Paytable, {"flush": -1}, pf.RulesError),
        (Paytable, {"flush": 10**5000}, pf.RulesError),
        (Paytable, {"flush": 1.5}, TypeError),
        (FivePlusOne, {"flush": True}, TypeError),
        (Progressive, {"cost": 0}, pf.RulesError),
        (Progressive, {"flush": "101%"}, pf.RulesError),
        (Progressive, {"flush": "0%"}, pf.RulesError),
        (Progressive, {"flush": "10"}, pf.RulesError),
        (Progressive, {"flush": "10%%"}, pf.RulesError),
        (Progressive, {"flush": "1,5%"}, pf.RulesError),
        (Progressive, {"flush": "half"}, pf.RulesError),
        (Progressive, {"flush": 0.1}, TypeError),
        (Rules, {"paytable": None}, TypeError),
        (Rules, {"five_plus_one": Paytable()}, TypeError),
        (Rules, {"max_payout": -1}, pf.RulesError),
        (Rules, {"min_ante": 0}, pf.RulesError),
        (Rules, {"min_ante": 10, "max_ante": 9}, pf.RulesError),
    ],
)
def test_bad_settings_are_refused_by_name(kind, settings, error):
    with pytest.raises(error, match=list(settings)[-1]):
        kind(**settings)


def test_a_share_has_one_spelling_and_rounds_down():
    assert Progressive(straight_flush=" 010.00 %") == Progressive()
    assert Progressive(flush="0.5%").prize(pf.Category.FLUSH, 399) == 1


@pytest.mark.parametrize(
    "text",
    [
        FILE,
        "\ufeff" + FILE,
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.replace("\n", "\r").encode("cp1252"),
        FILE.encode("utf-16"),
        FILE.upper(),
        FILE.replace(" ", "\N{NO-BREAK SPACE}"),
        FILE.replace("_", "-"),
        FILE.replace("royal_flush = 1000", '"Royal Flush" = "1,000 to 1"'),
        FILE.replace("= 3", '= "3:1"').replace("5000", "5000.0").replace("paytable", "pay_table"),
        FILE.replace("[paytable]", "").replace("five_plus_one", '"5+1"'),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    assert Rules.from_toml(text) == IN_FILE


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# nothing\n", "sets nothing"),
        ("flsh = 5", "no setting 'flsh'.*pay such as"),
        ("[paytable]\nflsh = 5", "no setting 'flsh'"),
        ("[paytable]\nmax_payout = 5", "no setting 'max_payout'.*above"),
        ("flush = 5\nFlush = 6", "twice"),
        ("flush = 5\n[paytable]\npair = 1", "flush is outside"),
        ("flush = 1.5", "flush must be a whole number, not 1.5"),
        ('flush = "3 to 2"', "3 to 2"),
        ("flush = nan", "nan"),
        ("flush = -5", "-5"),
        ("pair = 1\nroyal flush: 200\n", "line 2, 'royal flush: 200'"),
        ("flush = " + "9" * 5000, "bad TOML"),
        ("flush = " + "[" * 30_000, "nested"),
        ("#" * 70_000, "at most"),
        ("version = 3", "version 3"),
        ("ante = 5", "min_ante"),
        ("paytable = [100, 50]", "mapping"),
        (b"\x89PNG\0\0", "not text"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_is_refused_with_its_cause(text, words):
    with pytest.raises(pf.PokerError, match=words):
        Rules.from_toml(text)


@given(st.integers(0, len(FILE)), st.integers(0, 12), st.text('=[]{}."\n -1a%', max_size=4))
def test_a_damaged_file_gives_rules_or_a_poker_error(at, cut, junk):
    try:
        rules = Rules.from_toml(FILE[:at] + junk + FILE[at + cut :])
    except pf.PokerError as error:
        assert str(error).isprintable()
    else:
        assert Rules.from_dict(rules.to_dict()) == rules
