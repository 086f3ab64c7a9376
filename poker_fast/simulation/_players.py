"""The players at a simulated table, who are built-in ones or the caller's functions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple

from poker_fast._binding.discard import policy_discard
from poker_fast._binding.simulate import step_seed
from poker_fast._support.checks import (
    check_choice,
    check_int,
    check_list,
    check_type,
    printable,
    short_repr,
)
from poker_fast.cards import format_cards
from poker_fast.errors import IllegalActionError, PokerError, RulesError

if TYPE_CHECKING:
    from poker_fast import pineapple
    from poker_fast.hands import AnyHand

_BLAME = "in the strategy "


class Player(NamedTuple):
    """One seat's strategy, with what a checkpoint needs to recognise it.

    ``decide`` takes a view, and also a seed if the player is ``seeded``.
    """

    name: str
    decide: Callable[..., Any]
    seeded: bool = False
    table: str = ""
    """A digest of all its decisions, if they are tabulated."""
    probes: tuple[tuple[str, int], ...] = ()
    """Built-in players and numbers of fixed hands, whose results show that it has been retuned."""
    revision: int = 1
    """Goes up with each change to a built-in player, since the probes may miss a rare move."""
    callers_own: bool = False
    """Whether it is the caller's function, which a checkpoint knows by its moves and source."""
    formers: tuple[Player, ...] = ()
    """The players that its name meant in checkpoints begun in version 1, 2 and so on."""

    def as_in(self, version: int) -> Player:
        """Returns the player that this name means in a checkpoint begun in that version."""
        return self.formers[version - 1] if version <= len(self.formers) else self


def is_ours(value: object) -> bool:
    """Returns whether this package defines the function or class."""
    if isinstance(value, FunctionType):  # its `__module__` may be that of a function that it wraps
        module = value.__globals__.get("__name__")
    else:
        module = getattr(value, "__module__", "")
    return str(module).partition(".")[0] == "poker_fast"


def without_partials(function: Callable[..., Any]) -> Callable[..., Any]:
    """Returns the function that lies inside any ``functools.partial`` wrappers."""
    while isinstance(function, partial):
        function = function.func
    return function


def callers_own(function: Callable[..., Any]) -> Player:
    """Returns a player for a function that the caller supplied."""
    inner = without_partials(function)
    name = printable(str(getattr(inner, "__name__", type(inner).__name__)))
    return Player(name, function, callers_own=True)


def _bound_alike(built_in: Player, given: Callable[..., Any]) -> Player:
    """Returns a built-in player as the caller's own, with the arguments that ``given`` binds."""
    function = built_in.decide
    if isinstance(given, partial):
        function = partial(function, *given.args, **given.keywords)
    name = f"{built_in.name}_action"
    return built_in._replace(name=name, decide=function, seeded=False, callers_own=True)


def seat_players(
    strategy: object, players: int | None, built_ins: Sequence[Player], usual: int, most: int
) -> tuple[Player, ...]:
    """Returns a player for each seat, given one strategy for all or a list with one for each.

    The default strategy is the first of ``built_ins``, and the default number of seats is
    ``usual``.
    """
    known = {player.name: player for player in built_ins}

    def read(given: object) -> Player:
        if isinstance(given, str):
            return known[check_choice("strategy", given, known, PokerError)]
        if not callable(given):
            raise TypeError(
                f"a strategy is a name or a function of a view, not {short_repr(given)}"
            )
        player = callers_own(given)
        for built_in in built_ins:
            if built_in.decide is given and not built_in.seeded:
                return built_in._replace(name=player.name)
        twin = known.get(player.name.removesuffix("_action"))
        if twin and is_ours(without_partials(given)):  # `auto_action` is tuned along with "auto"
            formers = tuple(_bound_alike(former, given) for former in twin.formers)
            return player._replace(probes=twin.probes, revision=twin.revision, formers=formers)
        return player

    if players is not None:
        if callable(players) or isinstance(players, Collection):
            raise TypeError(
                f"players is their number, not {short_repr(players)}: give that as strategy"
            )
        players = check_int("players", players, 2, most, RulesError)
    if not isinstance(strategy, list | tuple):
        return (built_ins[0] if strategy is None else read(strategy),) * (players or usual)
    listed = check_list("strategies", strategy, most, RulesError)
    if len(listed) < 2 or len(listed) != (players or len(listed)):
        wanted = players or f"2 to {most}"
        raise RulesError(f"give one strategy for all or one each for {wanted}, not {len(listed)}")
    return tuple(map(read, listed))


def play_out(hand: AnyHand, seated: Sequence[Player], seed: int) -> None:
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
        except SystemExit as stop:
            raise exited(player, view.cards, stop) from stop


def blame(player: Player, cards: Sequence[int]) -> str:
    """Returns the note to add to an error that a player's function raised or caused."""
    return f"{_BLAME}{player.name}, holding {format_cards(cards)}"


def exited(player: Player, cards: Sequence[int], stop: SystemExit) -> PokerError:
    """Returns the error to raise when a strategy calls ``sys.exit()``.

    Left alone, that call would end a worker, or end the run as if all were well.
    """
    error = PokerError(f"the strategy called sys.exit({short_repr(stop.code)})")
    error.add_note(blame(player, cards))
    return error


def blamed(error: BaseException) -> str | None:
    """Returns the note that ``blame`` put on the error, or ``None`` if it has none."""
    return next((note for note in getattr(error, "__notes__", ()) if note.startswith(_BLAME)), None)


def call_down(view: pineapple.View) -> pineapple.Action:
    """Returns the action of Crazy Pineapple's ``"call"`` player, for the seat to act.

    That player checks or calls, discards by the discard policy, runs the board once and shows its
    hand. Raises ``IllegalActionError`` if the view's seat is not to act.
    """
    from poker_fast.pineapple import View, actions

    if check_type("view", view, View).player is None or view.player != view.seat:
        raise IllegalActionError(f"seat {view.seat} is not to act")
    if view.discarding:
        return actions.DISCARDS[policy_discard(view.cards, view.board, view.rules.high_low)]
    if view.to_call:
        return actions.CALL
    if view.raise_range:
        return actions.CHECK
    return actions.SHOW if view.showing else view.default_action()
