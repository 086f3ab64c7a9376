"""The adviser: every move of a position, with its expected points."""

from __future__ import annotations

from math import inf, sqrt
from typing import TYPE_CHECKING, Literal

from poker_fast._binding import ofc_advise as binding
from poker_fast._support.checks import check_choice, check_int, seed_or_fresh, short_repr
from poker_fast._support.chunks import Progress, check_progress
from poker_fast._support.notebooks import TabularList
from poker_fast._support.records import Record
from poker_fast.errors import PokerError
from poker_fast.ofc.adviser_position import Position
from poker_fast.ofc.adviser_race import Budget, Race
from poker_fast.ofc.adviser_worth import WorthLike, check_number
from poker_fast.ofc.boards import BOARD_CARDS, Action
from poker_fast.ofc.views import View

if TYPE_CHECKING:
    from concurrent.futures import Executor

AUTO_SAMPLES = 2400
MAX_SAMPLES = 10**9
MAX_SECONDS = 86_400
_SETTINGS = 10  # listed in Fantasyland


class Move(Record):
    """An action and what comes of it.

    ``ev`` is the points expected from all opponents in this hand, plus the worth of the Fantasyland
    that it may earn. ``foul`` and ``fantasyland`` (in Fantasyland: a repeat) are chances from 0 to
    1. ``samples`` is the deals that this move was played through: none, if the figures are exact.
    """

    _tuple_fields = "action ev stderr foul fantasyland samples"

    action: Action
    ev: float
    stderr: float
    foul: float
    fantasyland: float
    samples: int

    @property
    def exact(self) -> bool:
        """Whether nothing was left to chance."""
        return not self.samples


class Moves(TabularList[Move]):
    """A list of the moves of one position."""

    _notebook = "poker_fast.ofc._notebook"


def check_budget(samples: int | str, seconds: float | None) -> Budget:
    """The caller's limits. A limit of time alone lifts the default limit of samples."""
    if isinstance(samples, str):
        check_choice("samples, if not a number,", samples, ["auto"], PokerError)
        samples = AUTO_SAMPLES if seconds is None else MAX_SAMPLES
    shuffles = -(-check_int("samples", samples, 1, MAX_SAMPLES) // binding.PLAYS)
    limit = inf if seconds is None else check_number("seconds", seconds, MAX_SECONDS)
    if not limit:
        raise PokerError(f"seconds must be more than 0, not {short_repr(seconds)}")
    return Budget(shuffles, limit)


def start_race(position: Position, seed: int) -> Race:
    """The position's moves, before any sample."""
    if position.dealt:  # the solver's order stands in for ratings
        rated = [(setting.board.masks, 0.0) for setting in position.settings(_SETTINGS)]
        return Race(position, rated, seed)
    return Race(position, binding.options(position.objective, position.packed), seed)


def is_exact(position: Position) -> bool:
    """Whether this move ends the hand, with every board in view."""
    last = position.dealt or len(position.view.board.cards) == BOARD_CARDS - 2
    return bool(last) and len(position.finished) == position.opponents


def advise(
    view: View,
    samples: int | Literal["auto"] = "auto",
    seconds: float | None = None,
    seed: int | None = None,
    *,
    fantasyland_value: WorthLike = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Moves:
    """Every move of the seat to act, best first. In Fantasyland, the best ten kinds of setting.

    The leading moves are played through ``samples`` deals of the unseen cards, and the others
    through fewer. ``seconds`` limits the time instead, or as well. Without it, a ``seed`` gives the
    same advice on every machine and ``executor``. The last street against finished boards is exact.

    ``fantasyland_value`` is the points from each opponent that reaching Fantasyland is worth: one
    number, or four for 14 to 17 cards. The default is ``fantasyland_values(view.rules)``.
    """
    position, budget = Position(view, fantasyland_value), check_budget(samples, seconds)
    check_progress(progress)
    race, exact = start_race(position, seed_or_fresh(seed)), is_exact(position)
    race.run(Budget(1) if exact else budget, executor, progress)
    base, moves = race.sampled(0), Moves()
    for move in race.ranking():
        lead, tally = race.lead(move), race.tallies[move]
        ev = base.mean + lead.mean
        moves.append(
            Move(
                action=position.action(race.moves[move]),
                ev=round(ev, 9) + 0.0,  # sheds the noise of sums: whole points stay whole
                stderr=0.0 if exact else sqrt(base.variance + lead.variance),
                foul=tally.fouls / tally.endings,
                fantasyland=tally.fantasylands / tally.endings,
                samples=0 if exact else tally.shuffles * binding.PLAYS,
            )
        )
    return moves
