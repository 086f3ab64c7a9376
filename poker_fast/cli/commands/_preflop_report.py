"""What ``pineapple preflop`` does with a solution: saves it, writes its page, and prints a part."""

from __future__ import annotations

import dataclasses
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from math import isfinite
from pathlib import Path
from typing import Any

from poker_fast._support.checks import short_repr
from poker_fast.cards import exactly
from poker_fast.cli.commands import _preflop_sheet
from poker_fast.cli.commands._preflop_page import write_preflop_page
from poker_fast.cli.output import say_csv, say_json
from poker_fast.cli.pages import check_page
from poker_fast.errors import PokerError
from poker_fast.pineapple import Preflop, PreflopSolution, Spot
from poker_fast.pineapple.preflop.classes import classes
from poker_fast.pineapple.preflop.display import Decision, grid_of, lines, summary_of
from poker_fast.pineapple.preflop.display.notebook import COLUMNS, rows_by_class
from poker_fast.pineapple.preflop.display.terms import status_of, title_of
from poker_fast.pineapple.preflop.solution import check_save
from poker_fast.pineapple.solver.sizes import SEATS
from poker_fast.pineapple.spot_text import range_text, setting_line

_SUMMARY = (
    *("ev", "ev_error", "exploitability", "exploitability_kind", "exploitability_error"),
    *("target", "missed_target", "iterations", "stopped", "is_chart"),
)
_BY_HAND = ("strategy", "action_values", "action_errors")
_CSV_HEADER = (*COLUMNS, "exploitability", "exploitability_kind")


def _finite(value: Any) -> Any:
    """Returns data with ``None`` for each infinity, such as the error of a single sample."""
    if isinstance(value, dict):
        return {name: _finite(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return _finite(value._asdict()) if hasattr(value, "_asdict") else [*map(_finite, value)]
    return None if isinstance(value, float) and not isfinite(value) else value


def _data(solution: PreflopSolution, line: str, hand: str | None) -> Any:
    data = {"spot": solution.spot.to_dict()} | {name: getattr(solution, name) for name in _SUMMARY}
    node = solution.node(line)
    fields = {field.name: getattr(node, field.name) for field in dataclasses.fields(node)}
    if hand is not None:
        fields |= {table: {hand: fields[table].get(hand, {})} for table in _BY_HAND}
        fields["ranges"] = [{hand: weights.get(hand, 0)} for weights in node.ranges]
    if node.player is not None:
        decision = Decision.at(solution, line)
        data["position"] = decision.position
        if hand is None:
            data |= {"grid": asdict(grid_of(decision)), "summary": asdict(summary_of(decision))}
    return _finite(data | {"node": fields})


def _rows(solution: PreflopSolution, line: str, hand: str | None) -> Iterator[Sequence[object]]:
    accuracy = _finite(round(solution.exploitability, 8)), solution.exploitability_kind
    for row in rows_by_class(Decision.at(solution, line), hand):
        yield *_finite([round(x, 6) if isinstance(x, float) else x for x in row]), *accuracy


def _spot_file(spot: Spot) -> Iterator[str]:
    """Yields the lines of a file for ``pineapple solve``."""
    data = spot.to_dict()
    data |= {"blinds": (spot.rules.small_blind, spot.rules.big_blind)} if not spot.blinds else {}
    data |= {name: data["rules"][name] for name in ("discard", "betting", "rake")}
    for name in "board", "pot", "stack", "blinds", "discard", "betting", "rake", "bets", "raises":
        yield setting_line(name, data[name])
    for seat, weights in zip(SEATS, spot.ranges, strict=True):
        yield setting_line(seat, range_text(weights))


@dataclass(frozen=True, kw_only=True)
class Report:
    """The flags that say what to show. ``source`` has those that would give the solution again."""

    line: str
    position: str | None
    hand: str | None
    flop: str | None
    save: str | None
    html: str | None
    as_json: bool
    as_csv: bool
    source: Sequence[str]

    def _files(self, spot: Preflop) -> tuple[Path | None, Path | None]:
        saved = None if self.save is None else check_save("--save", self.save, spot)
        page = None if self.html is None else check_page("--html", self.html, "preflop.html")
        if saved and saved == page:
            raise PokerError(f"{saved} would be written twice: give each its own name")
        return saved, page

    def _lines(self, spot: Preflop) -> list[str]:
        """Returns the line that was asked for, or else each seat's when it is first to open."""
        here = lines.follow(spot, self.line, self.position)
        if self.flop is not None:
            if not lines.has_flop(spot, here := lines.to_the_end(here)):
                raise PokerError(
                    "--flop needs a line that leaves two players with chips to bet, and no prizes. "
                    f"After {short_repr(here.line)}, {status_of(spot, here)}"
                )
        elif not here.moves and (self.hand is not None or self.as_csv):
            raise PokerError(f"nobody is to act after {short_repr(here.line)}")
        elif not self.line.strip() and self.position is None:
            return [*lines.openings(spot)]
        return [here.line]

    def check(self, spot: Preflop) -> None:
        """Refuses a bad line, hand or file before the work."""
        if self.flop is not None:
            if self.as_json or self.as_csv or self.hand is not None:
                raise PokerError("--flop prints a spot file, and takes no --json, --csv or --hand")
            exactly("--flop", self.flop, 3)
        if self.hand is not None:
            classes(spot.rules.hole_cards).index(self.hand)
        self._files(spot)
        self._lines(spot)

    def __call__(self, solution: PreflopSolution) -> None:
        spot = solution.spot
        saved, page = self._files(spot)  # checked again, as the work may have taken hours
        if saved:
            solution.save(saved)
        first, *later = self._lines(spot)
        held = set(solution.lines())
        shown = [first, *(line for line in later if line in held)]
        hand = None if self.hand is None else solution.classes.name(self.hand)
        command = shlex.join(["poker-fast", "pineapple", "preflop", *self.source])
        if page:
            write_preflop_page(page, solution, first, command)
        if self.flop is not None:
            flop = solution.flop_spot(first, self.flop)
            print(f"# {title_of(spot)}: {lines.spoken(spot, first)}", *_spot_file(flop), sep="\n")
        elif self.as_json:
            for line in shown:
                say_json(_data(solution, line, hand))
        elif self.as_csv:
            say_csv(_CSV_HEADER, [row for line in shown for row in _rows(solution, line, hand)])
        else:
            _preflop_sheet.say_sheet(solution, shown, self.hand, command)
