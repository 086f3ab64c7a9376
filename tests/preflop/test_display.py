"""The grid and the rules of a decision, read here as a player would read them."""

from functools import cache

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.odds import parse_range
from poker_fast.odds.grid import cell_name
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.display import Decision, grid_of, lines, summary_of
from poker_fast.pineapple.preflop.display.layout import place_of

RANKS = "23456789TJQKA"


def read(cards):
    """A hand's cell and third card, by the sentence that the user is given."""
    a, b, c = sorted(map(str, cards), key=lambda card: -RANKS.index(card[0]))
    for kind, at in ("", 0), ("s", 1):
        for high, low, third in (a, b, c), (a, c, b), (b, c, a):
            if high[at] == low[at]:
                return high[0] + low[0] + kind, third[0]
    return a[0] + b[0] + "o", c[0]


HANDS = [read(cards) for cards in classes(3).examples]


def at_least(third, least):
    return least is None or RANKS.index(third) >= RANKS.index(least)


@cache
def cells_in(hands):
    terms = []
    for term in hands.split():
        first, _, last = term.partition("-")
        if "x" in term:
            highs = RANKS[RANKS.index((last or first)[0]) : RANKS.index(first[0]) + 1]
            terms += [high + low + first[2] for high in highs for low in RANKS.split(high)[0]]
        else:
            terms.append(term)
    names = {classes(2).name(hand) for hand in parse_range(",".join(terms))}
    return names


def by_rules(summary, passive, cell, third):
    met = (
        r.action for r in summary.rules if cell in cells_in(r.hands) and at_least(third, r.least)
    )
    return next(met, passive)


def by_grid(cells, passive, cell, third):
    bands = cells[cell].bands if cell in cells else ()
    return next((band.action for band in bands if at_least(third, band.least)), passive)


def decision_of(play, actions=("fold", "call", "raise 3")):
    """``play`` gives the action of a cell and a third card, or each action's chance."""
    mixes = [play(*hand) for hand in HANDS]
    chances = np.array([m if isinstance(m, tuple) else [m == a for a in actions] for m in mixes])
    combos, chances = classes(3).combos, chances.T.astype(float)
    return Decision(
        line="",
        position="BTN",
        actions=actions,
        all_in=None,
        frequencies={},
        hole_cards=3,
        chances=chances,
        values=chances,
        errors=0 * chances,
        reach=np.ones(len(combos)),
        weights=combos / combos.sum(),
    )


def test_each_class_lies_where_the_key_says():
    places = map(place_of, classes(3).examples)
    assert [(cell_name(row, column), RANKS[12 - third]) for row, column, third in places] == HANDS
    assert read(pf.parse_cards("Ah Kd 7d")) == ("K7s", "A")


def tidy(cell, third):
    if cell in cells_in("88+ ATs+ KJs+ AJo+"):
        return "raise 3"
    if cell in cells_in("Axs-Jxs") and at_least(third, "T"):
        return "raise 3"
    return "call" if cell in cells_in("77-22 A9s-A2s") else "fold"


def test_a_strategy_that_is_made_of_rules_gives_them_back():
    decision = decision_of(tidy)
    summary, grid = summary_of(decision), grid_of(decision)
    assert [(rule.action, rule.title, rule.hands) for rule in summary.rules] == [
        ("raise 3", "pairs", "88+"),
        ("raise 3", "suited", "ATs+ KJs+"),
        ("raise 3", "suited, third T+", "Axs-Jxs"),
        ("raise 3", "offsuit", "AJo+"),
        ("call", "pairs", "22+"),
        ("call", "suited", "Axs"),
    ]
    marks = {cell.name: [mark for _, mark in cell.marks(decision)] for cell in grid.cells}
    wanted = {"AA": ["r"], "55": ["c"], "A5s": ["r:T+", "c"], "K5s": ["r:T+"], "96s": []}
    assert {name: marks[name] for name in wanted} == wanted and "A2o" not in marks
    for fit in summary.fit, grid.fit:
        assert (fit.agreement, fit.ceiling, fit.loss) == pytest.approx((1, 1, 0))


def test_a_hand_that_raises_is_not_folded_for_want_of_a_rule():
    def play(cell, third):
        if cell == "AKs":  # too few of them to have a rule that raises
            return "raise 3" if third in "QJ2" else (0.1, 0.45, 0.45)
        return "call" if cell in cells_in("AQs-A2s") else "fold"

    assert by_rules(summary_of(decision_of(play)), "fold", "AKs", "Q") != "fold"


def test_the_fit_counts_mixing_and_what_the_rules_give_up():
    def play(cell, third):
        return (0, 1) if (cell, third) == ("72s", "9") else (0.7, 0.3)

    fit, odd = summary_of(decision_of(play, ("fold", "call"))).fit, 12 / 22_100
    assert fit.frequencies == pytest.approx({"fold": 1, "call": 0})
    assert (fit.agreement, fit.ceiling) == pytest.approx((0.7 * (1 - odd), 0.7 + 0.3 * odd))
    decision = decision_of(lambda *hand: "call" if hand == ("72s", "9") else "fold")
    assert summary_of(decision).fit.loss == pytest.approx(odd)  # its call is worth 1 more


@pytest.mark.parametrize(
    ("seats", "stack", "line"), [(6, 100, "CO"), (6, 100, "BTN raise, BB"), (2, 20, "")]
)
def test_on_a_chart_the_text_gets_right_what_it_claims(seats, stack, line):
    chart = pineapple.chart(seats, stack)
    node = chart.node(lines.follow(chart.spot, line).line)
    decision = Decision.at(chart, node.line)
    summary, grid = summary_of(decision), grid_of(decision)
    cells = {cell.name: cell for cell in grid.cells}
    for fit, choose, shown in (summary.fit, by_rules, summary), (grid.fit, by_grid, cells):
        right = sum(
            combos * node.strategy[name][choose(shown, "fold", *hand)]
            for name, combos, hand in zip(
                chart.classes.names, chart.classes.combos, HANDS, strict=True
            )
        )
        assert fit.agreement == pytest.approx(right / 22_100)
        assert fit.agreement > 0.8 * fit.ceiling
    assert len(summary.rules) <= 6 * (len(node.frequencies) - 1)


@pytest.mark.parametrize(
    ("line", "position", "steps"),
    [
        ("co raise", None, "fold, fold, raise 5"),
        ("CO open, Button call", "bb", "fold, fold, raise 5, call, fold"),
        ("fold, raise 5, SB shove, HJ", None, "fold, raise 5, fold, fold, raise 40, fold"),
        ("SB limp", None, "fold, fold, fold, fold, call"),
    ],
)
def test_lines_as_players_say_them(line, position, steps):
    spot = pineapple.Preflop(stacks=[40] * 6, raises="2.5x,all-in")
    assert lines.follow(spot, line, position).line == steps
    assert lines.to_the_end(lines.follow(spot, lines.spoken(spot, steps))).line.startswith(steps)


def test_a_raise_without_an_amount_is_never_guessed():
    with pytest.raises(pf.IllegalActionError, match="raise 4 or raise 6"):
        lines.follow(pineapple.Preflop(stacks=[40, 40], raises="2x,3x,all-in"), "raise")
