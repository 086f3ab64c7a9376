"""The solver's page: the spots that are open, and the one solve that may be running."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from threading import Event, RLock
from typing import Annotated

from msgspec import Meta

from poker_fast._support.chunks import usable_cores
from poker_fast.cards import format_cards, parse_cards
from poker_fast.errors import LimitError, PokerError
from poker_fast.pineapple import Solution, Spot, solve
from poker_fast.pineapple.solver import terms
from poker_fast.pineapple.solver.memory import choose_form, size_text
from poker_fast.web._wire import Json
from poker_fast.web.study._forms import Form, form_of, spot_of
from poker_fast.web.study._locking import Stroke, lock_of
from poker_fast.web.study._nodes import Explorer, Seat
from poker_fast.web.study._requests import request

MAX_SPOTS = 100
USUAL_TARGET = 0.005
Target = Annotated[float, Meta(ge=1e-12, le=1)]


@dataclass(frozen=True, kw_only=True)
class OwnHand:
    """The two cards that the player of a reviewed hand had, in one of the solver's seats."""

    seat: int
    cards: list[str]


@dataclass(kw_only=True)
class _OpenSpot:
    """``line`` is where its page opens, and ``hand`` is the one that the page points out.

    ``unlocked_ev`` is from the solution that its latest lock was painted on.
    """

    name: str
    spot: Spot
    explorer: Explorer | None = None
    line: str = ""
    hand: OwnHand | None = None
    unlocked_ev: tuple[float, float] | None = None
    error: str | None = None


class _Run:
    """A solve on its own thread. Its ``progress`` ends it as Ctrl-C does, once ``stop`` is set."""

    def __init__(self, number: int) -> None:
        self.number, self.stop, self.done, self.total = number, Event(), 0, 1
        self.finished: Future[None]

    def progress(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        if self.stop.is_set():
            raise KeyboardInterrupt


def _name_of(spot: Spot) -> str:
    return f"{format_cards(parse_cards(spot.board))}, pot {spot.pot}"


class Solver:
    """A solution stays until the player closes it, since it may have taken minutes."""

    def __init__(self, given: Sequence[tuple[str, Spot | Solution]]) -> None:
        self._lock, self._numbers = RLock(), count(1)
        self._open: dict[int, _OpenSpot] = {}
        self._run: _Run | None = None
        self._runner, self._pool = ThreadPoolExecutor(1), ThreadPoolExecutor(usable_cores())
        for name, one in given:
            if isinstance(one, Solution):
                self._add(_OpenSpot(name=name, spot=one.spot, explorer=Explorer(one)))
            else:
                self._add(_OpenSpot(name=name, spot=one))

    def close(self) -> None:
        """Stops the solve, and waits for it."""
        self.stop()
        self._runner.shutdown()
        self._pool.shutdown()

    def _add(self, one: _OpenSpot) -> int:
        if len(self._open) >= MAX_SPOTS:
            raise LimitError(f"{MAX_SPOTS} spots are open in the solver: close one")
        self._open[number := next(self._numbers)] = one
        return number

    def _find(self, number: int) -> _OpenSpot:
        if number not in self._open:
            raise PokerError("that spot has been closed")
        return self._open[number]

    def _running(self, number: int | None = None) -> _Run | None:
        """Returns the solve in progress, if it is of that spot or no spot is named."""
        run = self._run
        return run if run and not run.finished.done() and number in (None, run.number) else None

    def _check_idle(self) -> None:
        if run := self._running():
            raise PokerError(f"{self._open[run.number].name} is being solved: stop it, or wait")

    @contextmanager
    def _reading(self, number: int) -> Iterator[Explorer]:
        with self._lock:
            explorer = self._find(number).explorer
            if explorer is None or self._running(number):
                raise PokerError("that spot has not been solved yet")
            yield explorer

    def _start(self, number: int, target: float) -> None:
        one, run = self._open[number], _Run(number)

        def work() -> None:
            task = one.explorer.solution if one.explorer else one.spot
            try:
                solution = solve(task, target, executor=self._pool, progress=run.progress)
            except (PokerError, MemoryError) as error:
                one.error = str(error) or "the memory ran out"
                return
            one.explorer = Explorer(solution)
            one.explorer.node([])  # the first walk is the longest, so no click waits for it

        one.error, run.finished = None, self._runner.submit(work)
        run.finished.add_done_callback(Future.result)  # which logs any other error
        self._run = run

    def _solve_new(self, one: _OpenSpot, target: float) -> int:
        """What cannot be solved is refused before it is listed."""
        with self._lock:
            self._check_idle()
            choose_form(one.spot.new_game(), "auto", None)
            self._start(number := self._add(one), target)
            return number

    def open_spot(self, name: str, spot: Spot, line: str = "", hand: OwnHand | None = None) -> int:
        """Lists a spot for another page, without solving it, and returns its number."""
        with self._lock:
            same = (number for number, one in self._open.items() if one.spot == spot)
            number = next(same, None) or self._add(_OpenSpot(name=name, spot=spot))
            self._open[number].line, self._open[number].hand = line, hand
            return number

    def start_if_idle(self, number: int) -> None:
        """Starts to solve an open spot, unless that has been done or another is being solved."""
        with self._lock:
            if not self._running() and self._find(number).explorer is None:
                self._start(number, USUAL_TARGET)

    def _state(self, number: int) -> Json:
        one, run = self._find(number), self._running(number)
        state: Json = {"number": number, "name": one.name, "error": one.error}
        state |= {"progress": run and {"done": run.done, "total": run.total}, "result": None}
        if one.explorer and not run:
            solution = one.explorer.solution
            state["result"] = {
                "ev": solution.ev,
                "unlocked_ev": one.unlocked_ev,
                "exploitability": solution.exploitability,
                "target": solution.target,
                "missed_target": solution.missed_target,
                "iterations": solution.iterations,
            }
        return state

    @request
    def spots(self) -> list[Json]:
        """Returns the state of each open spot, the latest first."""
        with self._lock:
            return [self._state(number) for number in reversed(self._open)]

    @request
    def state(self, number: int) -> Json:
        """Returns how far a solve has come. It waits a moment for the end, so a page may poll."""
        if run := self._running(number):
            wait([run.finished], timeout=0.25)
        with self._lock:
            return self._state(number)

    @request
    def spot(self, number: int) -> Json:
        """Returns a spot's state, its form, and its game in words."""
        with self._lock:
            one = self._find(number)
            return self._state(number) | {
                "form": form_of(one.spot),
                "line": [step for step in one.line.split(", ") if step],
                "hand": one.hand,
                "bets": terms.bets_text(one.spot),
                "raises": terms.raises_text(one.spot),
                "locks": terms.lock_texts(one.spot),
            }

    @request
    def check(self, form: Form) -> str:
        """Returns the memory that solving a form would take."""
        return size_text(choose_form(spot_of(form).new_game(), "auto", None).memory)

    @request
    def read_file(self, text: str) -> Form:
        """Returns the form of a spot file."""
        return form_of(Spot.from_toml(text))

    @request
    def solve_form(self, form: Form, target: Target = USUAL_TARGET) -> int:
        """Starts to solve a new spot, and returns its number."""
        spot = spot_of(form)
        return self._solve_new(_OpenSpot(name=_name_of(spot), spot=spot), target)

    @request
    def go_on(self, number: int, target: Target = USUAL_TARGET) -> None:
        """Starts to solve an open spot, from where it has stopped."""
        with self._lock:
            self._find(number)
            self._check_idle()
            self._start(number, target)

    @request
    def stop(self) -> None:
        """Ends the solve after its next iteration. What it has by then can be read."""
        if run := self._running():
            run.stop.set()

    @request
    def forget(self, number: int) -> None:
        """Closes a spot, and frees its memory."""
        with self._lock:
            if self._running(number):
                raise PokerError("that spot is being solved: stop it first")
            self._open.pop(number, None)

    @request
    def save(self, number: int) -> str:
        """Saves a solution in the working folder, under a name that is free, and returns that."""
        with self._reading(number) as explorer:
            board = explorer.solution.spot.board
            names = (f"{board}-{copy}.zip" if copy > 1 else f"{board}.zip" for copy in count(1))
            path = next(path for path in map(Path, names) if not path.exists()).absolute()
            explorer.solution.save(path)
            return str(path)

    @request
    def node(self, number: int, line: list[str]) -> Json:
        """Returns both ranges after a line, by cell of the grid and by class of hand."""
        with self._reading(number) as explorer:
            return explorer.node(line)

    @request
    def hands(self, number: int, line: list[str], seat: Seat, group: str) -> Json:
        """Returns the hands of one cell or class."""
        with self._reading(number) as explorer:
            return explorer.hands(line, seat, group)

    @request
    def after_card(self, number: int, line: list[str], card: str) -> Json | None:
        """Returns one next card's figures. The page asks one by one, so no click waits long."""
        with self._reading(number) as explorer:
            return explorer.after_card(line, card)

    @request
    def lock(self, number: int, line: list[str], strokes: list[Stroke], hold_rest: bool) -> int:
        """Starts to solve a copy of a spot with a lock at this line, and returns its number."""
        with self._reading(number) as explorer:
            old, solution = self._find(number), explorer.solution
            spot = replace(old.spot, locks=lock_of(explorer, line, strokes, hold_rest))
            new = _OpenSpot(
                name=old.name.removesuffix(", locked") + ", locked",
                spot=spot,
                line=", ".join(line),
                hand=old.hand,
                unlocked_ev=solution.ev,
            )
            return self._solve_new(new, solution.target or USUAL_TARGET)
