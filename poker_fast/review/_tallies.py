"""Adds hands up in the order given, in memory that does not grow."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from poker_fast.histories.amounts import GRAINS, from_grains
from poker_fast.review._records import Judged, Problem
from poker_fast.review._results import Leak, Mistake, Report
from poker_fast.review._stats import BoardTally, StatsTally
from poker_fast.review.verdicts import Verdict

_MOST_POINTS = 1000
_MOST_PROBLEMS = 10


class _Tally:
    """The hands of one unit."""

    def __init__(self, most_mistakes: int) -> None:
        self.hands = self._net = self._mistake_count = 0
        self._luck = self._mistake_cost = 0.0
        self._side_bet_grains = Fraction()
        self._counts, self._hands_by_game, self._net_by_game = [Counter[str]() for _ in range(3)]
        self._most_mistakes = most_mistakes
        self._costliest: list[tuple[float, int, Mistake]] = []  # a heap
        self._points, self._stride = [(0, 0, 0.0)], 1
        self._leaks: dict[str, Leak] = {}
        self._stats, self._boards, self._advisers_boards = StatsTally(), BoardTally(), BoardTally()

    def add(self, hand: Judged) -> None:
        findings = hand.findings
        self.hands += 1
        self._net += hand.net
        self._luck += hand.luck
        self._hands_by_game[findings.game] += 1
        self._net_by_game[findings.game] += hand.net
        self._counts["betting_not_judged"] += findings.betting_not_judged
        if findings.unsolved:
            self._counts["betting_unsolved"] += findings.unsolved.decisions
        if findings.side_bets:
            self._counts["side_bets"] += findings.side_bets
            self._side_bet_grains += findings.side_bet_cost * hand.chip
        self._counts["decisions"] += findings.decisions
        self._counts["hidden_decisions"] += findings.hidden_decisions
        if findings.all_in or findings.hidden_all_in:
            self._counts["all_ins" if findings.all_in else "hidden_all_ins"] += 1
        if findings.habits:
            self._stats.add(findings.habits, hand.net / hand.chip)
        if findings.board:
            self._boards.add(findings.board)
        if findings.advisers_board:
            self._advisers_boards.add(findings.advisers_board)
        for move, verdict in findings.mistakes:
            self._add_mistake(hand, move, verdict)
        if self.hands % self._stride == 0:
            self._points.append((self.hands, self._net, self._luck))
        if len(self._points) > _MOST_POINTS:
            self._points, self._stride = self._points[::2], 2 * self._stride

    def _add_mistake(self, hand: Judged, move: int, verdict: Verdict) -> None:
        chips_in_a_unit = GRAINS // hand.chip
        mistake = Mistake(
            file=hand.file,
            hand=hand.label,
            game=hand.findings.game,
            situation=verdict.situation,
            played=verdict.played,
            better=verdict.better,
            cost=verdict.cost / chips_in_a_unit,
            error=verdict.error / chips_in_a_unit,
            leak=verdict.leak,
            move=move,
        )
        self._mistake_count += 1
        self._mistake_cost += mistake.cost
        leak = self._leaks.get(verdict.leak) or Leak(name=verdict.leak, count=0, cost=0.0)
        self._leaks[leak.name] = replace(leak, count=leak.count + 1, cost=leak.cost + mistake.cost)
        heapq.heappush(self._costliest, (mistake.cost, -self._mistake_count, mistake))
        if len(self._costliest) > self._most_mistakes:
            heapq.heappop(self._costliest)

    def report(self, player: str, unit: str) -> Report:
        points = dict.fromkeys([*self._points, (self.hands, self._net, self._luck)])
        judged = self._counts["decisions"]
        in_all = judged + self._counts["hidden_decisions"] + self._counts["betting_not_judged"]
        return Report(
            player=player,
            unit=unit,
            hands=self.hands,
            net=from_grains(self._net),
            luck=self._luck,
            all_ins=self._counts["all_ins"],
            hidden_all_ins=self._counts["hidden_all_ins"],
            decisions=judged,
            hidden_decisions=self._counts["hidden_decisions"],
            betting_not_judged=self._counts["betting_not_judged"],
            betting_unsolved=self._counts["betting_unsolved"],
            share_judged=judged / in_all if in_all else None,
            side_bets=self._counts["side_bets"],
            side_bet_cost=float(self._side_bet_grains / GRAINS),
            mistake_count=self._mistake_count,
            mistake_cost=self._mistake_cost,
            mistakes=tuple([mistake for *_, mistake in sorted(self._costliest, reverse=True)]),
            leaks=tuple(sorted(self._leaks.values(), key=lambda leak: -leak.cost)),
            stats=self._stats.stats(),
            ofc_stats=self._boards.stats(adviser=self._advisers_boards.stats()),
            games={
                game: {"hands": hands, "net": from_grains(self._net_by_game[game])}
                for game, hands in self._hands_by_game.most_common()
            },
            graph=tuple([(hands, from_grains(net), luck) for hands, net, luck in points]),
        )


class Tallies:
    """A tally for each unit."""

    def __init__(self, most_mistakes: int) -> None:
        self._most_mistakes = most_mistakes
        self._by_unit: dict[str, _Tally] = {}
        self._left_out = Counter[str]()
        self.problems: list[str] = []

    def meet(self, unit: str) -> None:
        """Makes the unit's tally. Call it before any hand of that unit is added.

        Of units with equally many hands, the one that was met first is reported first.
        """
        if unit not in self._by_unit:
            self._by_unit[unit] = _Tally(self._most_mistakes)

    def leave_out(self, problem: Problem) -> None:
        self._left_out[problem.kind] += 1
        if len(self.problems) < _MOST_PROBLEMS:
            self.problems.append(problem.message)

    def add_all(self, hands: Iterable[Judged], records: int) -> None:
        """Adds the ``hands`` that this many ``records`` came to. The rest were duplicates."""
        for hand in hands:
            self._by_unit[hand.unit].add(hand)
            records -= 1
        if records:
            self._left_out["duplicate"] = records

    def report(self, player: str) -> Report | None:
        """Returns the report of all the units, or ``None`` if there was no hand."""
        units = sorted(self._by_unit, key=lambda unit: -self._by_unit[unit].hands)
        units = [unit for unit in units if self._by_unit[unit].hands]
        if not units:
            return None
        first, *others = [self._by_unit[unit].report(player, unit) for unit in units]
        return replace(
            first,
            others=tuple(others),
            left_out=dict(self._left_out),
            problems=tuple(self.problems),
        )
