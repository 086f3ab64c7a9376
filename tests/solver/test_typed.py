"""Spots as people type them: big blinds, other solvers' sizes, and other solvers' files."""

import json
import pickle
from dataclasses import replace
from decimal import Decimal

import pytest

import poker_fast as pf
from poker_fast import pineapple
from tests.solver.spots import HOLDEM, polarised, small, three_cards
from tests.solver.test_command import SOLVE
from tests.solver.test_spots import actions

RIVER = 'board = "3c 3d 8h 9s Qs"\nfirst = "AA,54s,64s,65s"\nlast = "KK"\ndiscard = "none"\n'


def typed(text):
    return pineapple.Spot.from_toml(RIVER + text.replace("; ", "\n"))


@pytest.fixture
def solved(cli, tmp_path):
    def run(text, *flags):
        (tmp_path / "spot.toml").write_text(RIVER + text.replace("; ", "\n"))
        return cli(*SOLVE, tmp_path / "spot.toml", *flags)

    return run


def test_a_spot_in_big_blinds():
    spot = typed('pot = 5.5; stack = 97.5; bets = { first = "100%" }')
    assert spot == replace(spot, pot=Decimal("5.5")) == pickle.loads(pickle.dumps(spot))
    solution = pineapple.solve(spot, 0.0002)
    assert solution.ev == pytest.approx((2.75, 2.75), abs=0.002)
    assert list(solution.node().frequencies) == ["check", "bet 5.5"]
    node = solution.node("Bet 5.50")
    assert (node.line, node.pot, node.stacks) == ("bet 5.5", 11, (92, 97.5))
    assert node.action_values["KsKh"] == pytest.approx({"fold": 0, "call": 0}, abs=0.02)
    assert solution.node().action_values["AsAh"]["bet 5.5"] == pytest.approx(8.25, abs=0.02)


def test_hundredths_are_the_game_with_a_hundred_times_the_chips():
    rake = pineapple.Rake(percent=5, cap=1)
    rules = replace(HOLDEM, big_blind=1, small_blind=1, rake=rake)
    spot = small(rules=rules, pot=6.25, stack=30.1, locks={"bet 3.75": "raise 9.38"})
    whole = small(rules=rules.scaled(100), pot=625, stack=3010, locks={"bet 375": "raise 938"})
    found, expected = (pineapple.solve(one, iterations=5) for one in (spot, whole))
    assert [100 * value for value in found.ev] == pytest.approx(expected.ev)
    assert found.node("check").strategy["KsKh"]["bet 3.75"] == pytest.approx(
        expected.node("check").strategy["KsKh"]["bet 375"]
    )


@pytest.mark.parametrize(
    ("text", "least"),
    [
        ("pot = 5.5", "1"),
        ('pot = "5.5"; blinds = "1/2"', "2"),
        ("pot = 5.5; big_blind = 3", "3"),
        ("pot = 5.5; min_bet = 2", "2"),
        ('pot = 5.5; blinds = "0.25/0.5"', "0.5"),
        ("pot = 5.5; blinds = [0.1, 0.25]", "0.25"),
        ("pot = 5.5; small_blind = 0.2", "0.4"),
        ('pot = 60; blinds = "0.5/1"', "1"),
        ('pot = 5.5; betting = "fixed-limit:2"', "2"),
        ('pot = 5.5; betting = "fixed-limit"; blinds = "0.5/1"', "1"),
        ("pot = 6.0", "2"),
    ],
)
def test_the_least_bet(text, least):
    spot = typed(f'{text}; stack = 97; bets = "0.1%"')
    assert actions(spot) == ["check", f"bet {least}"]
    assert pineapple.Spot.from_dict(json.loads(json.dumps(spot.to_dict()))) == spot


def test_any_fraction_counts_hundredths():
    assert actions(typed('pot = 6; stack = 97; bets = "33%"; blinds = "0.5/1"'))[1] == "bet 1.98"
    assert actions(polarised("33%,2.5c", pot=6))[1:] == ["bet 1.98", "bet 2.5"]
    assert actions(polarised("1%", pot=0.1 + 0.2))[1:] == ["bet 1"]
    assert actions(polarised("1%", pot=5.5, blinds=(1, 2)))[1:] == ["bet 2"]


def test_fractions_and_seats_in_flags(solved):
    flags = "--pot 1,000.5 --stack 97.25 --blinds 0.25/0.5 --oop AA --ip QQ --bets ip=0.01%,a"
    data = json.loads(solved("pot = 1", *flags.split(), "--line", "check", "--json").out)
    assert (data["spot"]["ranges"], data["node"]["pot"]) == (["AA", "QQ"], 1000.5)
    assert data["node"]["sizes"] == {"bet 0.5": ["0.01%"], "bet 97.25": ["all-in"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pot = 5.5555", "two decimal places"),
        ("pot = 1.500", "write 1500 if the point marks thousands"),
        ('pot = "5,5"', "pot must be a number"),
        ("pot = nan", "from 0.01"),
        ("pot = -0.5", "from 0.01"),
        ("pot = true", "pot must be a whole number"),
        ('pot = 5.5; blinds = "1/0.5"', "above the big blind"),
        ('pot = 5.5; betting = "fixed-limit"', "give a fixed limit its bets"),
        ('pot = 5; oop = "AA"', "first and last, or oop and ip"),
    ],
)
def test_an_amount_that_cannot_be_read(text, cause, solved):
    assert solved(f'{text}; stack = 97; bets = "50%"').refused(cause)


def test_sizes_that_become_one_bet_are_shown_beside_it(solved):
    text = 'pot = 6; stack = 97; bets = "25%,33%,40%"; raises = "2x,1%"'
    assert "Bets: river 25% = 2, 33% = 2, 40% = 2." in solved(text).out
    assert "After this line: 2x = 4, 1% = 4." in solved(text, "--line", "bet 2").out
    node = pineapple.solve(typed(text), iterations=0).node()
    assert node.sizes == {"bet 2": ("25%", "33%", "40%")}


@pytest.mark.parametrize(
    ("sizes", "bets"),
    [
        ("33 75 a", [33, 75, 500]),
        ("33,75;A", [33, 75, 500]),
        ("12.5, 150", [13, 150]),
        ("40c, 2e", [40, 116]),  # 100 (1 + 2r)^2 = 1,100
        ("e", [116]),
        ("1e 3e", [61, 500]),
    ],
)
def test_sizes_as_other_solvers_write_them(sizes, bets):
    spot = small(pot=100, stack=500, bets={"OOP": sizes})
    assert actions(spot) == ["check", *[f"bet {bet}" for bet in bets]]
    assert actions(spot, "check") == ["check"]


def test_a_geometric_bet_on_each_street_ends_all_in():
    spot = small("Qs8h3h", pot=100, stack=1300, bets="e")  # the pot triples three times
    assert actions(spot, "bet 100, call, 2c, bet 300, call, 2d") == ["check", "bet 900"]


def test_a_raise_is_on_top_of_the_call():
    spot = small(pot=100, stack=1300, bets="100", raises={"ip": "50 120c 2e a"})
    assert actions(spot, "bet 100")[2:] == ["raise 220", "raise 250", "raise 400", "raise 1300"]


@pytest.mark.parametrize(
    ("name", "sizes", "cause"),
    [
        ("bets", "0.5", "write 0.5%, 50%, or 0.5c"),
        ("raises", "2.5", r"write 2.5%, 2.5x"),
        ("bets", "33,75%", "write 33.75% for one size, or 33%,75% for two"),
        ("bets", "1,500c", "write 1500c for one size"),
        ("raises", "2,5x", "write 2.5x for one size"),
        ("bets", "1.500c", "two decimal places"),
        ("bets", "0e", "each size is"),
        ("bets", {"oop": "50%", "first": "70%"}, "two lists"),
    ],
)
def test_a_size_that_may_mean_two_things(name, sizes, cause):
    with pytest.raises(pf.RulesError, match=cause):
        small(**{name: sizes})


def test_a_shortlist_is_tried_with_any_kind_of_size():
    spot = three_cards(ranges=["AKQ,AKJ", "QJT,QJ4"], bets={"river": "40c, e", "flop": "none"})
    solution = pineapple.solve(spot, iterations=0, memory=spot.memory() * 9 // 10)
    assert solution.shortlisted and solution.exact


def test_a_run_of_one_suit_and_seats_by_position():
    text = 'board = "2c2d3cKsJs"\noop = "9h8h-7h6h"\nip = "AhTh+"\npot = 9\nstack = 9\nbets = "a"'
    ranges = pineapple.solve(pineapple.Spot.from_toml(text), iterations=0).node().ranges
    assert list(map(list, ranges)) == [["9h8h", "8h7h", "7h6h"], ["AhKh", "AhQh", "AhJh", "AhTh"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("#Type#NoLimit\r\n#Range0#QQ\r\n#Range1#JJ\r\n#Pot#60\r\n", "PioSOLVER tree config"),
        ("set_eff_stack 90\nset_board Qs7h2d\n", "PioSOLVER script"),
        ("set_pot 60\r\nset_range_ip QQ\r\nbuild_tree\r\n", "TexasSolver"),
    ],
)
def test_the_file_of_another_solver_is_named(text, name, encoding):
    with pytest.raises(pf.FileFormatError, match=name):
        pineapple.Spot.from_toml(text.encode(encoding))


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("big-blinds", {"bet 5.5": ["100%"]}),
        ("sizes-merged", {"bet 2": ["25%", "33%", "40%"]}),
        ("sizes-bare", {"bet 33": ["33%"], "bet 75": ["75%"], "bet 500": ["all-in"]}),
        ("sizes-chips-and-geometric", {"bet 40": ["40c"], "bet 116": ["2e"]}),
        ("one-suit-run", {"bet 100": ["100%"]}),
    ],
)
def test_the_outside_spots(name, sizes, shared, cli):
    file = shared / "cases" / f"spot-{name}.toml"
    data = json.loads(cli(*SOLVE, file, "--target", "0.05%", "--json").out)
    assert data["node"]["sizes"] == sizes
    if name == "big-blinds":
        assert data["ev"] == pytest.approx([2.75, 2.75], abs=0.005)
    if name == "one-suit-run":
        assert list(data["node"]["strategy"]) == ["9h8h", "8h7h", "7h6h"]


@pytest.mark.parametrize(("name", "solver"), [("pio", "PioSOLVER"), ("texas", "TexasSolver")])
def test_the_outside_configs(name, solver, shared, cli):
    assert cli(*SOLVE, shared / "cases" / f"tree-config-{name}.txt").refused(solver)
