"""What ``pineapple solve`` prints: a grid of hands, JSON or CSV."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from rich.text import Text

from poker_fast._support.files import check_file
from poker_fast.cards import format_cards
from poker_fast.cli.commands._solve_page import colours, moves_at, write_solution_page
from poker_fast.cli.grids import say_grid
from poker_fast.cli.output import counted, say, say_csv, say_json, say_table
from poker_fast.errors import PokerError
from poker_fast.pineapple import Node, Solution, Spot
from poker_fast.pineapple.solver.readings import Reading
from poker_fast.pineapple.solver.sizes import SEATS

_RARE = 1e-4  # of the range: a cell with less is left empty
_STOPS = {
    "target": "",
    "seconds": ", when the time was up",
    "iterations": "",
    "interrupt": ", when it was stopped",
    "stalled": ", and no longer falling",
}


@dataclass(frozen=True, kw_only=True)
class Finding:
    """All that is printed of one board. ``grid`` is by action, row and column."""

    summary: dict[str, Any]
    node: Node
    actions: list[str]
    grid: Any


@dataclass(frozen=True, kw_only=True)
class Report:
    """Runs where a board was solved, so that only what is printed has to travel."""

    line: str
    save: str | None
    html: str | None

    def _files(self, spot: Spot) -> dict[str, Path]:
        named = {"--save": self.save, "--html": self.html}
        return {
            flag: check_file(flag, name.replace("{board}", str(spot.board)))
            for flag, name in named.items()
            if name is not None
        }

    def check(self, spots: Sequence[Spot]) -> None:
        """Refuses a bad line or file before the work."""
        files = Counter[Path]()
        for spot in spots:
            spot._game.root.follow(self.line)
            files.update(self._files(spot).values())
        if twice := [file for file, count in files.items() if count > 1]:
            raise PokerError(
                f"{twice[0]} would be written twice: give each its own name, or put {{board}} in it"
            )

    def __call__(self, solution: Solution) -> Finding:
        files, position = self._files(solution.spot), solution.spot._game.root.follow(self.line)
        if "--save" in files:
            solution.save(files["--save"])
        if "--html" in files:
            write_solution_page(files["--html"], solution, position)
        names = ("ev", "exploitability", "exact", "iterations", "stopped")
        summary = {"spot": solution.spot.to_dict()} | {
            name: getattr(solution, name) for name in names
        }
        actions, grid = list[str](), None
        if position.point.seat is not None:
            reading = Reading(solution._reader, position, position.point.seat)
            actions, chances, _ = moves_at(position.point, reading)
            grid = _grid(reading, chances)
        return Finding(summary=summary, node=solution.node(self.line), actions=actions, grid=grid)


def _grid(reading: Reading, chances: Any) -> Any:
    """The chance of each action with each class of kept cards, suited above the diagonal."""
    kept = reading.holdings.cards[1:, :2]
    high, low = (12 - kept // 4).T
    suited = kept[:, 0] % 4 == kept[:, 1] % 4
    cells = np.where(suited, 13 * high + low, 13 * low + high)
    weights = (chances * reading.odds)[:, 1:]
    return np.array([np.bincount(cells, row, 13 * 13) for row in weights]).reshape(-1, 13, 13)


def _keys(actions: list[str]) -> list[str]:
    """One character for each: several sizes of bet are numbered."""
    keys = ["x" if text == "check" else text.removeprefix("discard the ")[0] for text in actions]
    numbers = iter("123456789ABCDEFG")
    return [key if keys.count(key) == 1 else next(numbers) for key in keys]


def _say_strategy(finding: Finding) -> None:
    keys, styles = _keys(finding.actions), [f"white on {c}" for c in colours(finding.actions)]
    shares = finding.grid.sum(axis=(1, 2))
    legend = [
        Text.assemble((f" {key} ", style), f" {share:6.1%}  {action}")
        for key, style, action, share in zip(keys, styles, finding.actions, shares, strict=True)
    ]
    cells = {}
    for row, column in np.argwhere(finding.grid.sum(axis=0) >= _RARE).tolist():
        cell = finding.grid[:, row, column]
        best = int(cell.argmax())
        cells[row, column] = Text(f"{keys[best]}:{100 * cell[best] / cell.sum():.0f}", styles[best])
    say_grid(cells, legend)


def _say_finding(finding: Finding) -> None:
    node, summary = finding.node, finding.summary
    spot, (first, last) = summary["spot"], summary["ev"]
    say(f"{format_cards(spot['board'])}, pot {spot['pot']:,}, stacks {spot['stack']:,}.")
    say(f"It is worth {first:,.2f} to the first to act, and {last:,.2f} to the last.")
    when = counted(summary["iterations"], "iteration") + _STOPS[summary["stopped"]]
    say(f"Exploitable for {summary['exploitability']:.3%} of the pot after {when}.")
    if not summary["exact"]:
        say("Betting depends on the kept cards alone.")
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


def _as_data(finding: Finding) -> dict[str, Any]:
    return finding.summary | {
        "node": vars(finding.node) | {"board": list(map(str, finding.node.board))}
    }


def _rows(node: Node) -> Iterator[tuple[object, ...]]:
    if (seat := node.player) is None:
        return
    board = format_cards(node.board, "")
    for hand, chances in node.strategy.items():
        known = (
            node.ranges[seat].get(hand, 0),
            node.equities[seat].get(hand),
            node.values[seat].get(hand),
        )
        for action, chance in chances.items():
            value = node.action_values.get(hand, {}).get(action)
            numbers = [None if x is None else round(x, 6) for x in (*known, chance, value)]
            yield board, node.line, seat, hand, *numbers[:3], action, *numbers[3:]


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


def say_reports(findings: Sequence[Finding], as_json: bool, as_csv: bool) -> None:
    """JSON has a line for each board."""
    if as_json:
        for finding in findings:
            say_json(_as_data(finding))
    elif as_csv:
        header = (
            "board",
            "line",
            "seat",
            "hand",
            "weight",
            "equity",
            "value",
            "action",
            "chance",
            "action_value",
        )
        say_csv(header, (row for finding in findings for row in _rows(finding.node)))
    elif len(findings) == 1:
        _say_finding(findings[0])
    else:
        _say_boards(findings)
