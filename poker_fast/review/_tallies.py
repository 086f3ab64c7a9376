"""Adds hands up in the order in which they were read, in memory that does not grow."""

from __future__ import annotations

import heapq
import sqlite3
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial

from poker_fast.histories._money import GRAINS, from_grains
from poker_fast.review._findings import Findings, Slip
from poker_fast.review._records import Judged, Problem, Record
from poker_fast.review._results import Mistake, Report

_MOST_POINTS = 1000
_MOST_PROBLEMS = 10


def _luck(record: Record, findings: Findings) -> float:
    """A site does not say which pot paid its rake, so each pays in proportion."""
    if findings.all_in is None:
        return 0.0
    luck, pots = findings.all_in
    return luck * (record.chip - record.rake / pots) / GRAINS if luck else 0.0


class _Tally:
    """The hands of one unit."""

    def __init__(self, most_mistakes: int) -> None:
        self.hands = self._net = self._mistake_count = 0
        self._luck = self._mistake_cost = 0.0
        self._counts, self._hands_by_game, self._net_by_game = [Counter[str]() for _ in range(3)]
        self._most_mistakes = most_mistakes
        self._costliest: list[tuple[float, int, Mistake]] = []  # a heap
        self._points, self._stride = [(0, 0, 0.0)], 1

    def add(self, record: Record, findings: Findings) -> None:
        if record.cashed_out:  # the cards no longer mattered
            findings = replace(findings, all_in=None, hidden_all_in=False)
        self.hands += 1
        self._net += record.net
        self._luck += _luck(record, findings)
        self._hands_by_game[findings.game] += 1
        self._net_by_game[findings.game] += record.net
        self._counts["decisions"] += findings.decisions
        self._counts["hidden_decisions"] += findings.hidden_decisions
        if findings.all_in or findings.hidden_all_in:
            self._counts["all_ins" if findings.all_in else "hidden_all_ins"] += 1
        for slip in findings.slips:
            if slip.cost > slip.error:
                self._add_mistake(record, findings.game, slip)
        if self.hands % self._stride == 0:
            self._points.append((self.hands, self._net, self._luck))
        if len(self._points) > _MOST_POINTS:
            self._points, self._stride = self._points[::2], 2 * self._stride

    def _add_mistake(self, record: Record, game: str, slip: Slip) -> None:
        chips_in_a_unit = GRAINS // record.chip
        mistake = Mistake(
            file=record.file,
            hand=record.label,
            game=game,
            situation=slip.situation,
            played=slip.played,
            better=slip.better,
            cost=slip.cost / chips_in_a_unit,
            error=slip.error / chips_in_a_unit,
        )
        self._mistake_count += 1
        self._mistake_cost += mistake.cost
        heapq.heappush(self._costliest, (mistake.cost, -self._mistake_count, mistake))
        if len(self._costliest) > self._most_mistakes:
            heapq.heappop(self._costliest)

    def report(self, player: str, unit: str) -> Report:
        points = dict.fromkeys([*self._points, (self.hands, self._net, self._luck)])
        return Report(
            player=player,
            unit=unit,
            hands=self.hands,
            net=from_grains(self._net),
            luck=self._luck,
            all_ins=self._counts["all_ins"],
            hidden_all_ins=self._counts["hidden_all_ins"],
            decisions=self._counts["decisions"],
            hidden_decisions=self._counts["hidden_decisions"],
            mistake_count=self._mistake_count,
            mistake_cost=self._mistake_cost,
            mistakes=tuple([mistake for *_, mistake in sorted(self._costliest, reverse=True)]),
            games={
                game: {"hands": hands, "net": from_grains(self._net_by_game[game])}
                for game, hands in self._hands_by_game.most_common()
            },
            graph=tuple([(hands, from_grains(net), luck) for hands, net, luck in points]),
        )


class Tallies:
    """A tally for each unit. The keys of the hands so far are kept in a temporary file."""

    def __init__(self, most_mistakes: int) -> None:
        self._by_unit = defaultdict[str, _Tally](partial(_Tally, most_mistakes))
        self._left_out = Counter[str]()
        self.problems: list[str] = []
        self._keys = sqlite3.connect("")
        self._keys.execute("CREATE TABLE hands (key PRIMARY KEY, source) WITHOUT ROWID")

    def close(self) -> None:
        self._keys.close()

    def _is_duplicate(self, record: Record, key: bytes) -> bool:
        """Within one file, only a site's number proves that two hands are one."""
        keys = self._keys
        if keys.execute("INSERT OR IGNORE INTO hands VALUES (?, ?)", (key, record.source)).rowcount:
            return False
        (first,) = keys.execute("SELECT source FROM hands WHERE key = ?", (key,)).fetchone()
        return record.numbered or first != record.source

    def leave_out(self, problem: Problem) -> None:
        self._left_out[problem.kind] += 1
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(problem.message)

    def add(self, record: Record, judged: Judged | Problem) -> None:
        if isinstance(judged, Problem):
            self.leave_out(judged)
        elif self._is_duplicate(record, judged.key):
            self._left_out["duplicate"] += 1
        else:
            self._by_unit[record.unit].add(record, judged.findings)

    def report(self, player: str) -> Report | None:
        """``None`` if there was no hand."""
        units = sorted(self._by_unit, key=lambda unit: -self._by_unit[unit].hands)
        if not units:
            return None
        first, *others = [self._by_unit[unit].report(player, unit) for unit in units]
        return replace(
            first,
            others=tuple(others),
            left_out=dict(self._left_out),
            problems=tuple(self.problems),
        )
