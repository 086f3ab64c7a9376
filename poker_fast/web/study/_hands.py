"""The page of a player's reviewed hands: the review's figures, and the hands that it counted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from decimal import Decimal
from functools import partial
from pathlib import PurePath
from threading import Event
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta

from poker_fast._games import GAMES
from poker_fast._support.checks import check_int
from poker_fast._support.chunks import usable_cores
from poker_fast.review import Mistake, Report, report
from poker_fast.review.played import PlayedHand, decisions, played_hands
from poker_fast.review.tables import tables
from poker_fast.review.text import warnings
from poker_fast.web._wire import Json
from poker_fast.web.study._charts import Charts
from poker_fast.web.study._own_mistakes import OwnMistake
from poker_fast.web.study._requests import request
from poker_fast.web.study._solver import Solver
from poker_fast.web.study._stepping import Stepper

_MOST_MISTAKES = 500
_HANDS_A_PAGE = 25
_SHOWN_OF_A_MISTAKE = "situation", "played", "better", "cost", "error", "leak", "move"


class _Found(NamedTuple):
    """A mistake, and the number of its hand."""

    mistake: Mistake
    number: int


class _Reviewed(NamedTuple):
    """The report of each unit, with its mistakes."""

    reports: list[tuple[Report, list[_Found]]]
    warnings: list[str]


def _title(hand: PlayedHand) -> str:
    file = PurePath(hand.file).name
    return file if hand.label is None else f"{file}, hand {hand.label}"


def _signed(net: int | Decimal) -> str:
    return f"{net:+,}" if net else "0"


def _view_at(hand: PlayedHand, move: int | None) -> Any:
    """Returns what the player saw before one of the hand's moves, if that move was theirs."""
    views = {number: view for number, view, _ in decisions(hand.play()[0], hand.seat)}
    return views.get(-1 if move is None else move)


class Hands:
    """Reads the hands at once, so a bad file is refused, and then reviews them on other threads.

    The hands can be stepped through while the review goes on.
    """

    def __init__(
        self, sources: Sequence[str], player: str | None, solver: Solver, charts: Charts
    ) -> None:
        self._hands = list(played_hands(sources, player)) if sources else []
        self._solver, self._charts = solver, charts
        self._closing, self._done, self._total = Event(), 0, len(self._hands)
        self._runner = ThreadPoolExecutor(1)
        self._review: Future[_Reviewed] | None = None
        if self._hands:
            self._review = self._runner.submit(self._run, sources, player)

    def close(self) -> None:
        """Abandons the review, and waits for its threads."""
        self._closing.set()
        self._runner.shutdown()

    def _progress(self, done: int, total: int) -> None:
        self._done, self._total = done, total
        if self._closing.is_set():
            raise CancelledError

    def _run(self, sources: Sequence[str], player: str | None) -> _Reviewed:
        with ThreadPoolExecutor(usable_cores()) as pool:
            first = report(
                sources, player, mistakes=_MOST_MISTAKES, executor=pool, progress=self._progress
            )
        by_label = defaultdict[tuple[str, str | None], list[int]](list)
        for number, hand in enumerate(self._hands):
            by_label[hand.file, hand.label].append(number)
        reports = [
            (one, [found for each in one.mistakes if (found := self._find(each, by_label))])
            for one in (first, *first.others)
        ]
        return _Reviewed(reports, list(warnings(first)))

    def _find(
        self, mistake: Mistake, by_label: dict[tuple[str, str | None], list[int]]
    ) -> _Found | None:
        """A file may use a label twice, and then the player's cards tell the hands apart."""
        numbers = by_label[mistake.file, mistake.hand]
        for number in numbers:
            if len(numbers) == 1:
                return _Found(mistake, number)
            view = _view_at(self._hands[number], mistake.move)
            if view and all(str(card) in mistake.situation for card in view.cards):
                return _Found(mistake, number)
        return None

    def own_mistakes(self) -> list[OwnMistake]:
        """Returns the mistakes for the drills, costliest first. There are none until it is done."""
        review = self._review
        if not review or not review.done() or review.exception():
            return []
        return [
            OwnMistake(
                key=f"{_title(hand)}: {mistake.situation}",
                game=hand.game,
                title=_title(hand),
                view=partial(_view_at, hand, mistake.move),
            )
            for _, found in review.result().reports
            for mistake, number in found
            if (hand := self._hands[number])
        ]

    def _shown(self, one: Report, found: list[_Found]) -> Json:
        return {
            "player": one.player,
            "unit": one.unit,
            "hands": one.hands,
            "net": _signed(one.net),
            "luck": one.luck if one.all_ins else None,
            "cost": one.mistake_cost,
            "mistake_count": one.mistake_count,
            "share_judged": one.share_judged,
            "tables": [table._asdict() for table in tables(one)],
            "mistakes": [
                {"number": number, "title": _title(self._hands[number])}
                | {name: getattr(mistake, name) for name in _SHOWN_OF_A_MISTAKE}
                for mistake, number in found
            ],
        }

    @request
    def review(self) -> Json:
        """Returns the review, or how far it has come. It waits a moment, so a page may poll."""
        if self._review is None:
            return {"count": 0, "progress": None, "reports": [], "warnings": []}
        if wait([self._review], timeout=0.25).not_done:
            progress = {"done": self._done, "total": self._total}
            return {"count": len(self._hands), "progress": progress, "reports": [], "warnings": []}
        reports, notes = self._review.result()
        shown = [self._shown(*one) for one in reports]
        return {"count": len(self._hands), "progress": None, "reports": shown, "warnings": notes}

    @request
    def listed(
        self, order: Literal["latest", "lost", "won"], start: Annotated[int, Meta(ge=0)] = 0
    ) -> list[Json]:
        """Returns the next hands from ``start``, in one of three orders."""
        numbers = list(reversed(range(len(self._hands))))
        if order != "latest":
            numbers.sort(key=lambda number: self._hands[number].net, reverse=order == "won")
        return [
            {
                "number": number,
                "title": _title(hand := self._hands[number]),
                "game": GAMES[hand.game].title,
                "net": _signed(hand.net),
                "cards": Stepper(hand).first_cards(),
            }
            for number in numbers[start : start + _HANDS_A_PAGE]
        ]

    def _stepper(self, number: int) -> Stepper:
        return Stepper(self._hands[check_int("the hand's number", number, 0, len(self._hands) - 1)])

    @request
    def hand(self, number: int) -> Json:
        """Returns a hand as its player saw it before each move, and at the end."""
        steps, hand = self._stepper(number).steps(), self._hands[number]
        return {"title": _title(hand), "net": f"{_signed(hand.net)} {hand.unit}", "steps": steps}

    @request
    def verdict(self, number: int, move: int) -> Json | None:
        """Returns what one of the player's moves cost, or nothing if it cannot be judged."""
        return self._stepper(number).verdict(move)

    @request
    def open_decision(self, number: int, move: int) -> list[str]:
        """Returns the address at which a decision is in the solver, the charts or the OFC page."""
        stepper = self._stepper(number)
        return stepper.address(move, _title(self._hands[number]), self._solver, self._charts)
