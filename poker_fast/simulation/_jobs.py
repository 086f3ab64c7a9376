"""``Job``, the interface that each game implements for the runner, and its helpers."""

from __future__ import annotations

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, ClassVar, NamedTuple

from poker_fast._binding.arrays import deal_seeded
from poker_fast._games import Game
from poker_fast._support.settings import BaseRules
from poker_fast.decks import Deck, of_order
from poker_fast.errors import LimitError
from poker_fast.simulation._players import Player
from poker_fast.simulation._results import Bankroll, WinRate
from poker_fast.simulation._tallies import Tally
from poker_fast.values import Category

CATEGORY_NAMES = tuple(category.name.lower() for category in Category)


class Summary(NamedTuple):
    """The fields of a ``Result`` that differ by game."""

    outcomes: dict[str, tuple[int, ...]]
    categories: dict[str, tuple[int, ...]]
    rates: dict[str, tuple[float, ...]]
    bankroll: Bankroll | None = None
    win_rate: WinRate | None = None
    adjusted: WinRate | None = None


class Job(ABC):
    """An endless run of numbered rounds, each of which depends only on the seed and its number.

    A round is one hand, or the hands that must be played together: a session on one bankroll, a
    duplicate deal, or an OFC hand with the Fantasyland that follows. A job pickles, and threads may
    share it.
    """

    game: ClassVar[Game]
    rounds_vary: ClassVar[bool] = False
    """Whether a round may be longer than ``round_hands``."""

    rules: BaseRules
    players: Sequence[Player]
    in_core: bool
    """Whether the hands are played in C, which threads can share."""
    round_hands = 1
    grain = 1
    """The rounds in the smallest task that is worth its overhead."""

    @classmethod
    def options(cls) -> dict[str, Any]:
        """Returns the options that the job takes beside the rules, each with its default."""
        _, *options = inspect.signature(cls).parameters.values()
        return {option.name: option.default for option in options}

    def as_in(self, version: int) -> Job:
        """Returns the same job, with the players of a checkpoint begun in that version."""
        job = copy(self)
        job.players = tuple(player.as_in(version) for player in self.players)
        return job

    def recording(self, answers: list[object]) -> Job:
        """Returns the same job, with the caller's functions adding their answers to a list."""

        def recorded(decide: Callable[[Any], object]) -> Callable[[Any], object]:
            def ask(view: object) -> object:
                answers.append(answer := decide(view))
                return answer

            return ask

        job = copy(self)
        job.players = tuple(
            player._replace(decide=recorded(player.decide)) if player.callers_own else player
            for player in self.players
        )
        return job

    def hands_to_play(self, asked: int) -> int:
        """Returns the number of hands that a run plays when it is ``asked`` for this many."""
        if asked < self.round_hands:
            raise LimitError(f"{asked:,} hands do not make one session of {self.round_hands:,}")
        return asked

    def check_new_run(self) -> None:  # noqa: B027 - most games have nothing to check
        """Refuses to start on a default that only a checkpoint may supply."""

    def with_idle_rules(self, saved: dict[str, Any]) -> dict[str, Any]:
        """Returns a checkpoint's rules, with this job's value for any that no simulation reads."""
        return saved

    @abstractmethod
    def spell(self, answer: object) -> str:
        """Returns one text for a legal action, however a strategy wrote it."""

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """Returns the stakes and the seating, in JSON's types."""

    @abstractmethod
    def play(self, seed: int, rounds: range, most_hands: int) -> Tally:
        """Plays these rounds, stopping after ``most_hands``, and returns their tally."""

    @abstractmethod
    def summary(self, tally: Tally) -> Summary:
        """Returns the game's own figures for a tally of at least one hand."""


def pieces(hands: range, stream_hands: int) -> Iterator[tuple[int, int, int]]:
    """Yields ``(stream, start, stop)`` for each of the seed's streams that these hands lie in."""
    for stream in range(hands.start // stream_hands, -(-hands.stop // stream_hands)):
        first = stream * stream_hands
        yield stream, max(hands.start - first, 0), min(hands.stop - first, stream_hands)


def decks(seed: int, hands: range, stream_hands: int, cards: int) -> Iterator[Deck]:
    """Yields a deck for each of these hands, which holds just the cards that the core deals."""
    for stream, start, stop in pieces(hands, stream_hands):
        rows = deal_seeded(stop, cards, seed, stream)[start:].tobytes()
        for at in range(0, len(rows), cards):
            yield of_order(rows[at : at + cards])


def by_name(names: Sequence[str], counts: Sequence[int]) -> dict[str, tuple[int, ...]]:
    """Regroups counts that are listed seat after seat into each name's counts by seat."""
    return {name: tuple(counts[at :: len(names)]) for at, name in enumerate(names)}


def shares(parts: Sequence[int], wholes: Sequence[int]) -> tuple[float, ...]:
    """Returns each part divided by its whole, or NaN where the whole is 0."""
    return tuple(p / w if w else float("nan") for p, w in zip(parts, wholes, strict=True))
