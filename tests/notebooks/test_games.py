"""Each game's results in a notebook, and as data frames."""

import pickle
from dataclasses import replace
from math import comb

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from tests.notebooks.reading import Shown
from tests.solver.spots import HOLDEM, polarised, three_cards

pytest.importorskip("pandas")


def test_a_solved_river_has_the_bluffs_of_theory():
    # A bet of the pot has one bluff to two value hands: 3 of the 12 worthless ones, to 6 aces.
    solution = pineapple.solve(polarised("100%"), 0.0005)
    shown, frame = Shown(solution), solution.to_frame()
    assert shown.square("A", "A") == ["AA", "b:100"] and shown.square("K", "K") == ["KK"]
    assert "b: bet 1000 (50." in shown.text or "b: bet 1000 (49.9" in shown.text
    assert "Bets: " in shown.text and "exploitable for" in shown.text
    bets = frame[frame.action == "bet 1000"]
    assert len(bets) == 18 and (bets.weight * bets.chance).sum() == pytest.approx(9, abs=0.05)
    facing = solution.node("bet 1000")
    name, mark = Shown(facing).square("K", "K")
    assert name == "KK" and mark[2:] in ("50", "51")
    assert set(facing.to_frame().seat) == {1}
    showdown = solution.node("bet 1000, call")
    assert len(Shown(showdown).grids) == 2 and Shown(showdown).square("A", "A") == ["AA", "100"]
    assert showdown.to_frame().empty and list(showdown.to_frame()) == list(frame)


def test_three_cards_lie_in_the_cell_of_those_kept():
    ranges = ["KsKcTd", "QsQdJc"]
    solution = pineapple.solve(three_cards(ranges=ranges), 0.001)
    shown = Shown(solution)
    assert shown.square("K", "K") == ["KK", "l:100"] and 'node("discard, discard")' in shown.text
    assert set(solution.to_frame().action) == {"discard Ks", "discard Kc", "discard Td"}
    assert len(Shown(solution.node("discard, discard")).square("K", "K")) == 2
    later = Shown(pineapple.solve(three_cards("turn", ranges=ranges), iterations=1))
    assert len(later.square("K", "K")) == 2 and "Three cards" in later.text


def test_a_chart_and_its_nodes():
    chart = pineapple.chart(6, 100)
    shown, node = Shown(chart), chart.node("fold, fold")
    assert shown.grids == Shown(chart.node()).grids and len(shown.html) < 50_000
    assert shown.square("A", "A") == ["AA", "r"] and shown.square("2", "7") == ["72o"]
    assert "UTG to act" in shown.text and "It is approximate" in shown.text
    assert "CO to act" in Shown(node).text
    frame = node.to_frame()
    assert frame[frame.action == "fold"].combos.sum() == comb(52, 3)
    rows = frame[frame.hand == chart.classes.name("AhKd7d")]
    assert set(zip(rows.cell, rows.third, strict=True)) == {("K7s", "A")}
    assert dict(zip(rows.action, rows.chance, strict=True)) == chart.strategy(node.line, "AhKd7d")


def test_push_or_fold_in_holdem():
    spot = pineapple.Preflop(rules=HOLDEM, stacks=[20, 20], raises="all-in", limps=False)
    solution = pineapple.solve(spot, iterations=20)
    assert Shown(solution.node()).square("A", "A") == ["AA", "p"]
    assert len(solution.to_frame()) == 169 * 2
    over = solution.node("raise 20, call")
    assert Shown(over).tables == [[["still in", "stack"], ["BB", "0"], ["BTN", "0"]]]
    assert over.to_frame().empty


def test_a_caribbean_report_and_its_side_bet():
    report = caribbean.analyze(caribbean.Rules(five_plus_one=caribbean.FivePlusOne()))
    frame, shown = report.to_frame(), Shown(report)
    assert frame.deals.sum() == comb(52, 5) * 47 * comb(46, 4)
    assert frame["return"].sum() == pytest.approx(-0.05224, abs=1e-5)  # the published edge
    assert "House edge: 5.224" in shown.text and len(shown.tables) == 2
    assert report.five_plus_one.to_frame().deals.sum() == comb(52, 6)
    session = report.combined(five_plus_one=0).session(3)
    assert session.to_frame().chance.sum() == pytest.approx(1) and Shown(session).tables


def test_the_caribbean_chart_is_shown_whole():
    chart = caribbean.chart()
    rows = {row[0]: row[1:] for table in Shown(chart).tables[:4] for row in table[1:]}
    assert len(rows) == comb(11, 3) - 1  # with Q, J and T it is a straight
    assert rows["AKQJ9"] == ["B"] * 13 and rows["AK432"][-1] == "·"
    assert len(chart.to_frame()) == 13 * len(rows)


def test_advice_in_caribbean_stud():
    advice = caribbean.advise("7c5d4h3s2c", "As")
    assert advice.to_frame().values.tolist()[1] == ["fold", -1, True]
    shown = Shown(advice)
    assert "Best: fold" in shown.text
    assert sum(int(row[1].replace(",", "")) for row in shown.tables[1][1:]) == comb(46, 4)


def test_advice_in_pineapple():
    chances = {pineapple.Action("fold"): 0.25, pineapple.Action("raise", 30): 0.75}
    advice = pineapple.Advice(chances=chances, equity=0.4, pot=40, needed=0.25)
    assert Shown(advice).tables == [[["action", "chance"], ["fold", "25%"], ["raise 30", "75%"]]]
    assert "40%" in Shown(advice).text and advice.to_frame().value.isna().all()
    guess = replace(advice, range_known=False, values=dict(zip(chances, (0, 3.5), strict=True)))
    assert "40%" not in Shown(guess).text and Shown(guess).tables[0][2][2] == "+3.5"
    choices = pineapple.discards("AsKs2d", "QsJsTs", ["7c7d7h"])
    assert Shown(choices).tables[0][1] == ["2d", "As Ks", "100.00%", "exact"]
    assert choices.to_frame().values.tolist()[0] == ["2d", "As Ks", 1, 0]


def test_advice_in_ofc():
    hand = ofc.Hand(deck=pf.Deck(1))
    moves = ofc.advise(hand.view(hand.player), samples=1, seed=1)
    frame, shown = moves.to_frame(), Shown(moves)
    assert len(frame) == 232 and "first 50 of 232 rows" in shown.text
    best = " / ".join(frame.loc[0, ["top", "middle", "bottom"]])
    assert ofc.Action.parse(best) == moves[0].action
    assert shown.tables[0][1][3] == f"{moves[0].ev:+.2f}"


@pytest.mark.parametrize(
    ("rules", "seats"), [(caribbean.Rules(), 1), (pineapple.Rules(), 3), (ofc.Rules(), 2)]
)
def test_a_simulation(rules, seats):
    result = pf.simulate(rules, 40, seed=1, **({"players": seats} if seats > 1 else {}))
    frame = result.to_frame()
    assert frame.net.tolist() == list(result.net[:seats]) and set(result.rates) < set(frame)
    named = replace(result, strategies=("<b>$mine$</b>",) * seats)
    assert Shown(named).tables[0][1][1] == "<b>$mine$</b>"
    assert Shown(named).tables[0][1][-1] == f"{result.net[0]:+,}"


def test_showing_a_result_leaves_its_pickle_as_it_was():
    node = pineapple.solve(polarised("100%"), iterations=1).node()
    before = pickle.dumps(node)
    Shown(node), node.to_frame()
    assert pickle.dumps(node) == before and b"notebook" not in before
