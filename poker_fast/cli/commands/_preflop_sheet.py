"""What ``pineapple preflop`` prints in a terminal: rules to remember, a grid, or one hand."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite

from rich.text import Text

from poker_fast._support.text import counted
from poker_fast.cards import parse_cards
from poker_fast.cli.commands._solving import STOPS, say_wrapped
from poker_fast.cli.grids import key_line, say_grid, styles_of
from poker_fast.cli.output import say, say_table
from poker_fast.pineapple import Preflop, PreflopSolution
from poker_fast.pineapple.preflop.display import (
    Decision,
    Summary,
    grid_of,
    lines,
    summary_of,
    terms,
)

_FAMILY_WIDTH = 23
_SURE = 0.7  # a cell whose text is right less often has a tilde
_MIXED = 0.95  # a ceiling below this is worth a mention among the openings


def _say_paragraph(*sentences: str) -> None:
    say()
    say_wrapped(" ".join(sentences), rest="")


def _say_rules(decision: Decision, summary: Summary) -> None:
    for heading, rules in terms.rules_by_heading(decision, summary).items():
        say(f"  {heading}")
        for title, hands in rules:
            start = f"    {title}".ljust(_FAMILY_WIDTH)
            say_wrapped(hands, start, " " * _FAMILY_WIDTH)


def _say_grid(spot: Preflop, decision: Decision) -> None:
    grid, letters = grid_of(decision), decision.letters
    styles = dict(zip(decision.actions, styles_of(decision.actions), strict=True))
    passive = decision.actions[0]
    letters[passive], styles[passive] = ".", ""
    cells = {(row, column): Text(" ") for row in range(13) for column in range(13)}
    beneath, mixes = {}, False
    for cell in grid.cells:
        texts = [Text(mark, styles[action]) for action, mark in cell.marks(decision)]
        first, *second = texts or [Text(".")]
        if decision.hole_cards == 3 and cell.agreement < _SURE:
            first, mixes = Text(f"~{first}", first.style), True
        cells[cell.row, cell.column] = first
        if second:
            beneath[cell.row, cell.column] = second[0]
    key = [
        key_line(letters[action], styles[action], share, decision.label(action))
        for action, share in decision.frequencies.items()
    ]
    say_grid(cells, key, beneath)
    tilde = f"Where there is a ~, it does otherwise over {1 - _SURE:.0%} of the time."
    _say_paragraph(*terms.grid_key(decision, grid, spot), *[tilde] * mixes)


def _say_decision(spot: Preflop, decision: Decision) -> None:
    if not decision.weights.any():
        say("Play never comes here. Give --hand to see what one would do.")
        return
    _say_grid(spot, decision)
    summary = summary_of(decision)
    say("\nTo remember:")
    _say_rules(decision, summary)
    say(f"  {terms.otherwise(decision, summary)}")
    say_wrapped(f"The rules match {terms.fit_text(summary.fit, spot)}.", rest="")


def _say_openings(decisions: Sequence[Decision]) -> None:
    say("What to play when all before you have folded. Fold any hand that is not listed.")
    for decision in decisions:
        summary, plays = summary_of(decision), 1 - decision.frequencies.get("fold", 0)
        fit = summary.fit
        mixes = f" (at best {fit.ceiling:.0%})" * (fit.ceiling < _MIXED)
        say(
            f"\n{decision.position} plays {plays:.0%} of hands. "
            f"These rules match {fit.agreement:.0%} of its decisions{mixes}."
        )
        _say_rules(decision, summary)
    first = decisions[0].position
    _say_paragraph(
        *[terms.HOW_TO_READ] * (decisions[0].hole_cards == 3),
        f"For a full grid add --position {first}, or a line such as --line '{first} raise'.",
        "For a page, add --html FILE.",
    )


def _say_hand(solution: PreflopSolution, decisions: Sequence[Decision], hand: str) -> None:
    unit, at, rows = terms.unit_of(solution.spot), solution.classes.index(hand), []

    def figure(value: float, sign: str = "") -> str:
        return f"{value / unit.size:{sign}.2f}" if isfinite(value) else "-"

    for decision in decisions:
        names = [decision.position, *[""] * (len(decision.actions) - 1)]
        columns = decision.chances[:, at], decision.values[:, at], decision.errors[:, at]
        rows += [
            (name, decision.label(action), f"{chance:.0%}", figure(value, "+"), figure(error))
            for name, action, chance, value, error in zip(
                names, decision.actions, *columns, strict=True
            )
        ]
    first_in = ", when all before have folded" * (len(decisions) > 1)
    is_class = hand in solution.classes.names
    cards = solution.classes.examples[at] if is_class else parse_cards(hand)
    say(f"\n{terms.hand_text(cards)}{first_in}:")
    say_table(("", "action", "chance", "value", "standard error"), rows, left=2)
    reach = decisions[0].reach[at]
    _say_paragraph(
        f"A value is in {unit.name} won from here on, less what is put in.",
        *[f"This hand plays the line so far {reach:.0%} of the time."] * bool(reach < 1),
    )


def say_sheet(
    solution: PreflopSolution, shown: Sequence[str], hand: str | None, command: str
) -> None:
    """Several lines are each seat's opening. ``command`` would give the solution again."""
    spot, here = solution.spot, solution.public_state(shown[0])
    decisions = [Decision.at(solution, line) for line in shown if here.moves]
    say_wrapped(f"{terms.title_of(spot)}.")
    if len(shown) == 1:
        steps = lines.spoken(spot, here.line)
        say_wrapped(f"{f'After {steps}. ' if steps else ''}{terms.status_of(spot, here)}.")
    if hand is not None:
        _say_hand(solution, decisions, hand)
    elif len(decisions) > 1:
        _say_openings(decisions)
    elif decisions:
        say()
        _say_decision(spot, decisions[0])
    elif lines.has_flop(spot, here):
        say(f'\nTo solve a flop:\n  {command} --line "{steps}" --flop Ks7h2d |')
        say("  poker-fast pineapple solve -")
    unit = terms.unit_of(spot)
    values = (
        f"{seat} {ev / unit.size:+.3f}"
        for seat, ev in zip(spot.positions, solution.ev, strict=True)
    )
    run = f"Solved in {counted(solution.iterations, 'iteration')}{STOPS[solution.stopped]}."
    _say_paragraph(
        *[run] * (not solution.is_chart),
        *terms.accuracy_of(solution),
        *[f"In {unit.name} a hand, the seats win: {', '.join(values)}."] * (not here.line),
    )
    say_wrapped(" ".join(terms.game_of(spot)), rest="")
