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
    """An action that the adviser has rated, and what is expected to come of it.

    Attributes:
        action: The action, for ``Hand.apply``.
        ev: The points expected from all opponents in this hand, plus the worth of the Fantasyland
            that the move may earn. An opponent's Fantasyland is not taken off.
        stderr: The standard error of ``ev``, or 0 if that is exact.
        foul: The chance of a foul, from 0 to 1.
        fantasyland: The chance of earning Fantasyland or, in Fantasyland, of a repeat.
        samples: The number of deals that the move was played through, or 0 if it is exact.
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
        """Returns whether the figures are exact, because nothing was left to chance."""
        return not self.samples


def figures_of(move: Move) -> tuple[str, ...]:
    """Returns as text a move's points, their error, its two chances and its samples."""
    return (
        f"{move.ev:+.2f}",
        f"{move.stderr:.2f}",
        f"{move.foul:.1%}",
        f"{move.fantasyland:.1%}",
        "exact" if move.exact else f"{move.samples:,}",
    )


class Moves(TabularList[Move]):
    """A list of the moves of one position."""

    _notebook = "poker_fast.ofc._notebook"


def check_budget(samples: int | str, seconds: float | None) -> Budget:
    """Returns the caller's limits as a budget. A time limit alone lifts the limit on samples."""
    if isinstance(samples, str):
        check_choice("samples, if not a number,", samples, ["auto"], PokerError)
        samples = AUTO_SAMPLES if seconds is None else MAX_SAMPLES
    shuffles = -(-check_int("samples", samples, 1, MAX_SAMPLES) // binding.PLAYS)
    limit = inf if seconds is None else check_number("seconds", seconds, MAX_SECONDS)
    if not limit:
        raise PokerError(f"seconds must be more than 0, not {short_repr(seconds)}")
    return Budget(shuffles, limit)


def start_race(position: Position, seed: int) -> Race:
    """Returns a race among the position's moves, with nothing sampled yet."""
    if position.dealt:  # the solver's order stands in for ratings
        rated = [(setting.board.masks, 0.0) for setting in position.settings(_SETTINGS)]
        return Race(position, rated, seed)
    return Race(position, binding.options(position.objective, position.packed), seed)


def is_exact(position: Position) -> bool:
    """Returns whether this move ends the hand, with every board in view."""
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
    """Returns every move of the seat to act as a list of ``Move``, best first.

    In Fantasyland the moves are the best ten kinds of setting. Once every opponent has finished,
    the advice for the last street or for Fantasyland is exact.

    Args:
        view: The position, from ``Hand.view`` or typed in.
        samples: The number of deals for the leading moves. The others get fewer. ``"auto"`` is
            2,400, unless ``seconds`` is given.
        seconds: A limit on the time, in place of ``samples`` or as well.
        seed: Without ``seconds``, a seed gives the same advice on every machine and executor.
        fantasyland_value: The points from each opponent that reaching Fantasyland is worth: one
            number, or four for 14 to 17 cards. The default is ``fantasyland_values(view.rules)``.
        executor: An executor that spreads the work.
        progress: A function that is called with the work done and the total.

    Raises:
        IllegalActionError: The view's seat is not to act.
        PokerError: An argument is out of range.

    Example:
        >>> from poker_fast import ofc
        >>> boards = ["QsQd / 9c9d3h3d / AcKc7cTc3c", "Ah2s4s / 5s5d6s6d2c / JhJdJc8h8d"]
        >>> best = ofc.advise(ofc.View(boards=boards, cards="4h5h9h"), fantasyland_value=10)[0]
        >>> str(best.action), best.ev
        ('9h / 5h / -', 16.0)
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
