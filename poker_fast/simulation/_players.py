"""Who sits at a simulated table: built-in players by name, or the caller's functions."""

from __future__ import annotations

import dis
import hashlib
import inspect
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from poker_fast._binding.discard import policy_discard
from poker_fast._binding.simulate import step_seed
from poker_fast._support.checks import at_most, instance, one_of, printable, show, whole
from poker_fast.cards import format_cards
from poker_fast.errors import IllegalActionError, PokerError, RulesError

if TYPE_CHECKING:
    from poker_fast import pineapple

_PLAIN = (int, float, str, bytes, type(None))
_BLAME = "in the strategy "


class Player(NamedTuple):
    """``decide`` takes a view, and if ``seeded`` a seed. A checkpoint compares name and ``mark``.

    A release may change how a tuned player plays. So that is marked by ``probes`` instead: the
    results of some built-in players over so many fixed hands.
    """

    name: str
    decide: Callable[..., Any]
    seeded: bool = False
    mark: str = ""
    probes: tuple[tuple[str, int], ...] = ()


def digest(text: str) -> str:
    """A short mark for a long description."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _captured(function: Any) -> list[object]:
    """A function's defaults, and the variables of its maker that it reads but does not set."""
    if not inspect.isfunction(function):
        return []
    written = {step.argval for step in dis.get_instructions(function) if "STORE" in step.opname}
    values = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            values += [] if name in written else [cell.cell_contents]
    return values


def callers_own(function: Callable[..., Any]) -> Player:
    """The caller's function, marked by its name, its source and the plain values bound to it."""
    inner, bound = function, list[object]()
    while isinstance(inner, partial):
        bound += [*inner.args, *[part for item in inner.keywords.items() for part in item]]
        inner = inner.func
    name = printable(str(getattr(inner, "__name__", type(inner).__name__)))
    source = getattr(inner, "source", None)  # the command line's functions carry their file's
    if not isinstance(source, str):
        try:
            source = inspect.getsource(inner if inspect.isroutine(inner) else type(inner))
        except (OSError, TypeError):
            code = getattr(inner, "__code__", None)
            source = "" if code is None else f"{code.co_code!r} {code.co_names}"
            bound += getattr(code, "co_consts", ())
    plain = [show(value) for value in bound + _captured(inner) if isinstance(value, _PLAIN)]
    return Player(name, function, mark=digest(f"{source} {plain}"))


def seat_players(
    strategy: object, players: int | None, built_ins: Sequence[Player], usual: int, most: int
) -> tuple[Player, ...]:
    """One strategy for all, or a list with one for each. The default is the first built-in one."""
    known = {player.name: player for player in built_ins}

    def read(given: object) -> Player:
        if isinstance(given, str):
            return known[one_of("strategy", given, known, PokerError)]
        if not callable(given):
            raise TypeError(f"a strategy is a name or a function of a view, not {show(given)}")
        return callers_own(given)

    if players is not None:
        if callable(players) or isinstance(players, Collection):
            raise TypeError(f"players is their number, not {show(players)}: give that as strategy")
        players = whole("players", players, 2, most, RulesError)
    if not isinstance(strategy, list | tuple):
        return (built_ins[0] if strategy is None else read(strategy),) * (players or usual)
    listed = at_most("strategies", strategy, most, RulesError)
    if len(listed) < 2 or len(listed) != (players or len(listed)):
        wanted = players or f"2 to {most}"
        raise RulesError(f"give one strategy for all or one each for {wanted}, not {len(listed)}")
    return tuple(map(read, listed))


def play_out(hand: Any, seated: Sequence[Player], seed: int) -> None:
    """Plays a hand to its end. ``seed`` is the hand's own, for players that draw at random."""
    step = 0
    while (seat := hand.player) is not None:
        player, view = seated[seat], hand.view(seat)
        step += 1
        try:
            if player.seeded:
                hand.apply(player.decide(view, step_seed(seed, step, 0)))
            else:
                hand.apply(player.decide(view))
        except Exception as error:
            error.add_note(blame(player, view.cards))
            raise


def blame(player: Player, cards: Sequence[int]) -> str:
    """The note on an error that a player's function raised or caused."""
    return f"{_BLAME}{player.name}, holding {format_cards(cards)}"


def blamed(error: BaseException) -> str | None:
    """That note, if the error has it."""
    return next((note for note in getattr(error, "__notes__", ()) if note.startswith(_BLAME)), None)


def call_down(view: pineapple.View) -> pineapple.Action:
    """Pineapple's ``"call"`` player: it checks or calls, and discards by the discard policy.

    It runs the board once, and shows its hand.
    """
    from poker_fast.pineapple import View, actions

    if instance("view", view, View).player is None or view.player != view.seat:
        raise IllegalActionError(f"seat {view.seat} is not to act")
    if view.discarding:
        return actions.DISCARDS[policy_discard(view.cards, view.board, view.rules.high_low)]
    if view.to_call:
        return actions.CALL
    if view.raise_range:
        return actions.CHECK
    return actions.SHOW if view.showing else view.default_action()
