"""What ``pineapple solve`` prints: a grid of hands, JSON or CSV."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from rich.text import Text

from poker_fast._support.text import counted
from poker_fast.cards import format_cards
from poker_fast.cli.commands._solve_page import moves_at, write_solution_page
from poker_fast.cli.commands._solving import STOPS, say_wrapped
from poker_fast.cli.grids import key_line, say_grid, styles_of
from poker_fast.cli.output import say, say_csv, say_json, say_table
from poker_fast.cli.pages import check_page
from poker_fast.errors import PokerError
from poker_fast.pineapple import Node, Solution, Spot
from poker_fast.pineapple.solver import terms
from poker_fast.pineapple.solver.information_sets import InformationSets
from poker_fast.pineapple.solver.notebook import HandRow, rows_by_hand
from poker_fast.pineapple.solver.sizes import SEATS
from poker_fast.pineapple.solver.solution import check_save

_RARE = 1e-4  # of the range: a cell with less is left empty
_LONGEST_CELL = 500  # of the locks in CSV, where every row repeats them
_CSV_HEADER = (
    *HandRow._fields,
    "sizes",
    *("bets", "raises", "locks", "exploitability", "target", "missed_target"),  # of the solution
)
_SUMMARY = (
    "ev",
    "exploitability",
    "target",
    "missed_target",
    "exact",
    "shortlisted",
    "iterations",
    "stopped",
)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """All that is printed of one board. ``grid`` is by action, row and column."""

    summary: dict[str, Any]
    node: Node
    actions: list[str]
    grid: Any
    bets: str
    raises: str
    locks: tuple[str, ...]
    game: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Report:
    """Runs where a board was solved, so that only what is printed has to travel."""

    line: str
    save: str | None
    html: str | None

    def _solution_file(self, spot: Spot) -> Path | None:
        if self.save is None:
            return None
        return check_save("--save", self.save.replace("{board}", str(spot.board)), spot)

    def _page_file(self, spot: Spot) -> Path | None:
        if self.html is None:
            return None
        return check_page("--html", self.html.replace("{board}", str(spot.board)), "solution.html")

    def check(self, spots: Sequence[Spot]) -> None:
        """Refuses a bad line or file before the work."""
        files = Counter[Path]()
        for spot in spots:
            spot.new_game().root.follow(self.line)
            files.update(filter(None, (self._solution_file(spot), self._page_file(spot))))
        if twice := [file for file, count in files.items() if count > 1]:
            raise PokerError(
                f"{twice[0]} would be written twice: give each its own name, or put {{board}} in it"
            )

    def __call__(self, solution: Solution) -> Finding:
        spot = solution.spot
        public_state = spot.new_game().root.follow(self.line)
        if file := self._solution_file(spot):  # checked again, as the work may have taken hours
            solution.save(file)
        if file := self._page_file(spot):
            write_solution_page(file, solution, public_state)
        summary = {"spot": spot.to_dict()} | {name: getattr(solution, name) for name in _SUMMARY}
        actions, grid = list[str](), None
        if public_state.betting_node.seat is not None:
            infosets = solution.information_sets(public_state, public_state.betting_node.seat)
            actions, chances, _ = moves_at(public_state.betting_node, infosets)
            grid = _grid(infosets, chances)
        return Finding(
            summary=summary,
            node=solution.node(self.line),
            actions=actions,
            grid=grid,
            bets=terms.bets_text(spot),
            raises=terms.raises_text(spot),
            locks=tuple(terms.lock_texts(spot)),
            game=terms.game_of(spot),
        )


def _grid(infosets: InformationSets, chances: Any) -> Any:
    """Returns a 13 x 13 grid of each action's chance by kept cards, suited above the diagonal."""
    kept = infosets.holdings.cards[1:, :2]
    high, low = (12 - kept // 4).T
    suited = kept[:, 0] % 4 == kept[:, 1] % 4
    cells = np.where(suited, 13 * high + low, 13 * low + high)
    weights = (chances * infosets.posterior)[:, 1:]
    return np.array([np.bincount(cells, row, 13 * 13) for row in weights]).reshape(-1, 13, 13)


def _say_strategy(finding: Finding) -> None:
    keys, styles = terms.letters_of(finding.actions), styles_of(finding.actions)
    cells = {}
    for row, column in np.argwhere(finding.grid.sum(axis=0) >= _RARE).tolist():
        cell = finding.grid[:, row, column]
        best = int(cell.argmax())
        cells[row, column] = Text(f"{keys[best]}:{100 * cell[best] / cell.sum():.0f}", styles[best])
    say_grid(cells, map(key_line, keys, styles, finding.grid.sum(axis=(1, 2)), finding.actions))


def _say_finding(finding: Finding) -> None:
    node, summary = finding.node, finding.summary
    spot, (first, last) = summary["spot"], summary["ev"]
    say(f"{format_cards(spot['board'])}, pot {spot['pot']:,}, stacks {spot['stack']:,}.")
    say(f"It is worth {first:,.2f} to the first to act, and {last:,.2f} to the last.")
    when = counted(summary["iterations"], "iteration") + STOPS[summary["stopped"]]
    say(f"Exploitable for {summary['exploitability']:.3%} of the pot after {when}.")
    for remark in terms.shortfalls(summary):
        say(remark)
    _say_node(finding)
    say()
    for sentence in finding.game:
        say_wrapped(sentence)
    if node.sizes and node.pot != spot["pot"]:
        say_wrapped(f"After this line: {terms.sizes_beside_amounts(node.sizes)}.")


def _say_node(finding: Finding) -> None:
    node = finding.node
    where = f"After {node.line}" if node.line else "At the start"
    if node.player is None:
        say(f"\n{where}, nobody is to act.")
        return
    say(f"\n{where}, the {SEATS[node.player]} to act:")
    _say_strategy(finding)
    say("\nEach cell has its likeliest action, in percent. Suited is above the diagonal.")
    if "discard" in node.frequencies:
        betting = ", ".join(filter(None, [node.line, *["discard"] * (2 - node.player)]))
        say(f"Cells are of the two cards kept. To see what follows, add --line '{betting}'.")


def _rows(finding: Finding) -> Iterator[tuple[object, ...]]:
    node, summary = finding.node, finding.summary
    locks = textwrap.shorten(". ".join(finding.locks), _LONGEST_CELL, placeholder="...") or "none"
    solved = (finding.bets, finding.raises, locks, round(summary["exploitability"], 8))
    solved_as = (*solved, summary["target"], "yes" if summary["missed_target"] else "no")
    for row in rows_by_hand(node):
        rounded = [round(x, 6) if isinstance(x, float) else x for x in row]
        yield *rounded, " ".join(node.sizes.get(row.action, ())), *solved_as


def _say_boards(findings: Sequence[Finding]) -> None:
    actions = list(dict.fromkeys(action for finding in findings for action in finding.actions))
    rows = []
    for finding in findings:
        totals = [] if finding.grid is None else finding.grid.sum(axis=(1, 2))
        shares, summary = dict(zip(finding.actions, totals, strict=True)), finding.summary
        rows.append(
            [
                summary["spot"]["board"],
                *[f"{chips:,.2f}" for chips in summary["ev"]],
                f"{summary['exploitability']:.3%}",
                *[f"{shares[action]:.1%}" if action in shares else "" for action in actions],
            ]
        )
    say_table(
        ["board", *SEATS, "exploitable", *[a.removeprefix("discard the ") for a in actions]], rows
    )
    say()
    boards: dict[str, list[str]] = {}
    for finding in findings:
        for sentence in *terms.shortfalls(finding.summary), *finding.game:
            boards.setdefault(sentence, []).append(finding.summary["spot"]["board"])
    for sentence, named in boards.items():
        say_wrapped(sentence if len(named) == len(findings) else f"{', '.join(named)}. {sentence}")


def say_reports(findings: Sequence[Finding], as_json: bool, as_csv: bool) -> None:
    """JSON has a line for each board."""
    if as_json:
        for finding in findings:
            node = vars(finding.node) | {"board": list(map(str, finding.node.board))}
            say_json(finding.summary | {"node": node})
    elif as_csv:
        say_csv(_CSV_HEADER, (row for finding in findings for row in _rows(finding)))
    elif len(findings) == 1:
        _say_finding(findings[0])
    else:
        _say_boards(findings)
