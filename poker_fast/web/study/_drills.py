"""The page of the drills: it asks, grades, keeps the score, and brings back what was missed."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from random import Random
from threading import Lock
from typing import TYPE_CHECKING

import msgspec

from poker_fast import ofc
from poker_fast._support.checks import check_choice
from poker_fast.errors import PokerError
from poker_fast.review.verdicts import judge_move
from poker_fast.web._wire import Json, RequestError
from poker_fast.web.games.ofc_rows import judge_draft
from poker_fast.web.study._drill_kinds import KINDS, UNITS, answers_to, kind_of, verdict_of
from poker_fast.web.study._drill_scores import ScoreFile, Scores, Tally, saved_view
from poker_fast.web.study._own_mistakes import OwnMistake
from poker_fast.web.study._requests import request
from poker_fast.web.study._scenes import scene_of

if TYPE_CHECKING:
    from poker_fast.hands import SeatView

_MIXED, _MISTAKES = "mixed", "mistakes"
_MOST_OPEN = 50  # questions that were asked and not answered


@dataclass(frozen=True, kw_only=True)
class _Question:
    """``hand`` is the saved hand of one that was dealt here. ``origin`` says where it is from."""

    key: str
    view: SeatView
    hand: str | None
    origin: str | None = None


def _key(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


class Drills:
    """The scores are kept in the folder ``data``. ``own_mistakes`` returns those found so far."""

    def __init__(self, data: Path, own_mistakes: Callable[[], Sequence[OwnMistake]]) -> None:
        self._file, self._own_mistakes = ScoreFile(data), own_mistakes
        self._random, self._lock = Random(), Lock()
        self._open: dict[str, _Question] = {}

    def _reviewed(self) -> dict[str, OwnMistake]:
        return {_key(f"{one.game} {one.key}"): one for one in self._own_mistakes()}

    @staticmethod
    def _mistakes(scores: Scores, reviewed: dict[str, OwnMistake]) -> tuple[list[str], int]:
        """Returns the keys of the mistakes to ask about now, and how many more are waiting."""
        at_hand = {key for key, one in scores.missed.items() if one.hand or key in reviewed}
        due = [key for key in scores.due(time.time()) if key in at_hand]
        asked = {*scores.missed, *scores.learnt}
        return due + [key for key in reviewed if key not in asked], len(at_hand) - len(due)

    def _score(self, scores: Scores) -> Json:
        due, later = self._mistakes(scores, self._reviewed())
        kinds = [
            {"name": name, "game": kind.game.title, "title": kind.title, "unit": UNITS[kind.game]}
            | msgspec.structs.asdict(scores.tallies.get(name, Tally()))
            for name, kind in KINDS.items()
        ]
        return {
            "kinds": kinds,
            "streak": scores.streak,
            "best_streak": scores.best_streak,
            "due": len(due),
            "later": later,
            "problem": self._file.problem,
        }

    def _next_question(self, drill: str, scores: Scores) -> _Question | None:
        reviewed = self._reviewed()
        for key in self._mistakes(scores, reviewed)[0]:
            missed = scores.missed.get(key)
            if drill != _MISTAKES and not (missed and drill in (missed.kind, _MIXED)):
                continue
            if missed and missed.hand:
                view = saved_view(missed.kind, missed.hand)
                return _Question(key=key, view=view, hand=missed.hand, origin="You missed this one")
            own = reviewed[key]
            origin = f"From your hands: {own.title}"
            return _Question(key=key, view=own.view(), hand=None, origin=origin)
        if drill == _MISTAKES:
            return None
        kind = self._random.choice(list(KINDS)) if drill == _MIXED else drill
        saved = KINDS[kind].deal(self._random).to_json()
        return _Question(key=_key(saved), view=saved_view(kind, saved), hand=saved)

    def _find(self, question: str) -> _Question:
        if (found := self._open.get(question)) is None:
            raise PokerError("this question is no longer open: go on to the next")
        return found

    @request
    def score(self) -> Json:
        """Returns the score in each kind of drill, the streak, and how many mistakes are due."""
        with self._lock:
            return self._score(self._file.read())

    @request
    def deal(self, drill: str) -> Json:
        """Returns the score and a question, which has nothing of its answer.

        The ``drill`` is a kind, ``"mixed"`` or ``"mistakes"``. The last has no question unless a
        mistake is due.
        """
        check_choice("the drill", drill, [*KINDS, _MIXED, _MISTAKES], PokerError)
        with self._lock:
            scores = self._file.read()
            if (question := self._next_question(drill, scores)) is None:
                return {"question": None, "score": self._score(scores)}
            name = secrets.token_hex(8)
            self._open = dict([*self._open.items(), (name, question)][-_MOST_OPEN:])
            asked = {
                "id": name,
                "kind": kind_of(question.view),
                "origin": question.origin,
                "scene": scene_of(question.view),
                "answers": answers_to(question.view),
            }
            return {"question": asked, "score": self._score(scores)}

    @request
    def draft(self, question: str, rows: dict[str, list[str]]) -> Json:
        """Returns what a table would say of an OFC placing in the making: its rows, and a foul."""
        if not isinstance(view := self._find(question).view, ofc.View):
            raise PokerError("only a question of OFC has a draft")
        try:
            return judge_draft(view.to_dict(), rows)
        except RequestError as error:
            raise PokerError(str(error)) from None

    @request
    def answer(self, question: str, action: str) -> Json:
        """Grades and counts the answer to a question, and returns the verdict and the new score."""
        with self._lock:
            asked = self._find(question)
            if (verdict := judge_move(asked.view, action)) is None:
                raise PokerError("that move is too rare here to be priced: choose another")
            shown, kind, now = verdict_of(asked.view, verdict), kind_of(asked.view), time.time()
            cost = shown["cost"] if verdict.is_mistake else 0.0
            scores = self._file.update(
                lambda old: old.count(key=asked.key, kind=kind, hand=asked.hand, cost=cost, now=now)
            )
            del self._open[question]
            comes_back = asked.key in scores.missed
            return {"verdict": shown | {"comes_back": comes_back}, "score": self._score(scores)}
