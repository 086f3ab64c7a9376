"""A range that could mean two things is refused, with the way to write each."""

import pytest

import poker_fast as pf
from poker_fast import odds, pineapple
from poker_fast.odds import RangeError, parse_range
from poker_fast.odds.ranges import stored_range
from tests.solver.spots import small

pytestmark = pytest.mark.filterwarnings("error")

# The text, what the message offers, and what release 0.1 read.
AMBIGUOUS = [
    ("AA,AKs:0,75", ["'0.75'", "'0, 75'"], "AA,75"),
    ("AA,AKs@37,55", ["'37.55'", "'37, 55'"], "AA,AKs:0.37,55"),
    ("33,1%", ["'33.1%'", "'33, 1%'"], "33,KK+"),
    ("33,33: AKs", ["'33.33'", "'33, 33'"], "33,AKs:0.33"),
    ("98s+", ["write 98s for", "AKs-98s"], "98s"),
    ("AA,89+", ["write 98 for", "AK-98 "], "AA,98"),
    ("AKo,KQo+,T9o+", ["write T9o for", "AKo-T9o"], "AKo,KQo,T9o"),
    ("9x8x+", ["AKs-98s"], "98s"),
    ("AKs:0.5,KQs+", ["AKs-KQs"], "AKs:0.5,KQs"),
    ("AKs-87s!QJs+", ["AKs-QJs"], "AKs,KQs,JTs-87s"),
    ("[AA,KK]:0.5", ["'AA:0.5,KK:0.5'", "'AA,KK:0.5'"], "AA,KK:0.5"),
    ("(AA KK)@50", ["'AA@50,KK@50'", "'AA,KK@50'"], "AA,KK:0.5"),
    ('{"AA,KK": 0.5}', ["'AA:0.5,KK:0.5'"], "AA,KK:0.5"),
    ("[QQ+!(AA,KK),AKs]:0.5", ["'QQ+!(AA,KK):0.5,AKs:0.5'"], "QQ,AKs:0.5"),
    ("[0.5]AKs[/0.5]", ["AKs:0.5% for a percentage", "AKs:0.5 for a share"], "AKs:0.005"),
    ("[0.5]AKs[/0.5],55:0.5", ["AKs:0.5%"], "AKs:0.005,55:0.5"),
    ("1: AA, 0.5: AKs", ["AKs:1%", "AKs:1 for"], "AA:0.01,AKs:0.005"),
    ("AA,AKs@0.5", ["AKs:0.5%"], "AA,AKs:0.005"),
]


@pytest.mark.parametrize(("text", "offers", "earlier"), AMBIGUOUS)
def test_the_error_shows_both_meanings(text, offers, earlier):
    with pytest.raises(RangeError, match="ambiguous") as error:
        parse_range(text)
    assert [offer for offer in offers if offer not in str(error.value)] == []
    assert parse_range(stored_range(text, "holdem")) == parse_range(earlier)


@pytest.mark.parametrize(
    ("text", "offer"), [("9h8h+", "AhKh-9h8h"), ("8d9s+", "AsKd-9s8d"), ("98s+*", r"AKs-98s\*")]
)
def test_a_connector_with_suits_or_a_third_card(text, offer):
    with pytest.raises(RangeError, match=offer):
        parse_range(text, "pineapple")


@pytest.mark.parametrize("text", ["AA,AKs:0,75", "98s+", "[AA,KK]:0.5", "[0.5]AKs[/0.5]"])
def test_it_is_refused_wherever_a_range_is_read(text, cli):
    for read in (
        lambda: pf.equity([text, "JhTh"]),
        lambda: odds.breakdown([text, "JhTh"]),
        lambda: pineapple.discards("JhTh2c", "9h8h2d", [text]),
        lambda: small(ranges=[text, "KK"]),
        lambda: small(locks={"": {text: "check"}}),
        lambda: pineapple.Spot.from_dict(small().to_dict() | {"ranges": [text, "KK"]}),
    ):
        with pytest.raises(RangeError, match="ambiguous"):
            read()
    assert cli("equity", text, "JhTh").refused("ambiguous")
    assert cli("discards", "JhTh2c", text).refused("ambiguous")


def test_the_keys_of_a_mapping_are_one_range():
    assert parse_range({"KQs+": 1, "AKs": 1}) == parse_range("AKs,KQs")
    with pytest.raises(RangeError, match="AKs-KQs"):
        parse_range({"AKs": 0.5, "KQs+": 1})


def test_the_two_meanings_of_a_decimal_comma():
    shares = [pf.equity([text, "JhTh"]).equity[0] for text in ("AA,AKs:0, 75", "AA,AKs:0.75")]
    assert shares == pytest.approx([0.459, 0.732], abs=0.0005)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("A2s+,K9s+,Q9s+,J9s+,T9s+,98s+", "A2s+,K9s+,Q9s+,J9s+,T9s,98s"),
        ("KQo+:0.5,AJo+", "KQo:0.5,AJo+"),
        ("AKs+,T8s+", "AKs,T9s,T8s"),
        ("AA:0,22+,KK:1,75", "22+,75"),
        ("TT-22,1%", "TT-22,KK+"),
        ("[22],[33]", "22,33"),
        ("[Ah Kh]:0.5,'QQ':0.25", "AhKh:0.5,QQ:0.25"),
        ("TT+!(AA,JJ):0.5", "TT:0.5,QQ:0.5,KK:0.5"),
        ("[0.5%]AKs[/0.5%],QQ@1%", "AKs:0.005,QQ:0.01"),
        ("[0.5]AKs[/0.5],[50]QQ[/50]", "AKs:0.005,QQ:0.5"),
        ("AA,22,75:AQs", "AA,22,AQs:0.75"),
        ("22,75:0.5", "75:0.5,22"),
    ],
)
def test_a_range_with_one_meaning_is_read(text, meaning):
    assert parse_range(text) == parse_range(meaning)
    assert stored_range(text, "holdem") == text


def test_a_comma_in_samples_marks_only_thousands(cli):
    assert "1,500 deals" in cli("equity", "AA", "KK", "--samples", "1,500").out
    assert cli("equity", "AA", "KK", "--samples", "1,5").refused("'1,5'")
