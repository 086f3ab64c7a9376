"""Lines as players say them, such as ``"CO raise, BTN call"``, where others' folds go unsaid.

These need only a spot's tree, so a line can be checked before the spot is solved.
"""

from __future__ import annotations

from collections.abc import Iterator

from poker_fast._support.checks import short_repr
from poker_fast.errors import IllegalActionError
from poker_fast.pineapple.preflop.decisions import ChartDecisions
from poker_fast.pineapple.preflop.nodes import PublicState
from poker_fast.pineapple.preflop.spot import Preflop
from poker_fast.pineapple.solver.lines import steps_of

_OTHER_NAMES = {"BUTTON": "BTN", "BU": "BTN", "CUTOFF": "CO", "HIJACK": "HJ"}
_OTHER_WORDS = {"limp": "call", "open": "raise", "push": "all-in", "shove": "all-in"}


def _start(spot: Preflop) -> PublicState:
    """Returns the first public state with an empty chart, which is enough to follow lines."""
    return PublicState(spot, ChartDecisions({}, 0), spot.betting.root)


def _seat_named(spot: Preflop, word: str) -> int | None:
    name = _OTHER_NAMES.get(word.upper(), word.upper())
    if name == "SB" and len(spot.stacks) == 2:
        name = "BTN"
    return spot.positions.index(name) if name in spot.positions else None


def _folded_to(spot: Preflop, start: PublicState, seat: int) -> PublicState:
    here = start
    while here.betting_node.seat != seat:
        if "fold" not in here.moves:
            where = f"after {short_repr(start.line)}" if start.line else "before it"
            raise IllegalActionError(f"{spot.positions[seat]} has no decision if all fold {where}")
        here = here.then("fold")
    return here


def _action(here: PublicState, words: list[str]) -> str:
    """Returns the action that some words name.

    A raise may go without its amount if there is one size, or one beside all-in.
    """
    text = " ".join([_OTHER_WORDS.get(words[0].lower(), words[0]), *words[1:]])
    raises = {name: move for name, move in here.moves.items() if move.kind == "raise"}
    sized = [name for name, move in raises.items() if not move.all_in] or [*raises]
    if text.lower() != "raise" or not sized:
        return text
    if len(sized) > 1:
        raise IllegalActionError(f"raise may be {' or '.join(sized)}: give its amount")
    return sized[0]


def follow(spot: Preflop, line: str, position: str | None = None) -> PublicState:
    """Returns where a line leads, each of whose steps may start with the position that takes it.

    Those who are still to act before the ``position`` then fold.
    """
    here = _start(spot)
    for step in steps_of(line):
        first, *rest = words = str(step).split()
        if (seat := _seat_named(spot, first)) is not None:
            here, words = _folded_to(spot, here, seat), rest
        if words:
            here = here.then(_action(here, words))
    if position is None:
        return here
    if (seat := _seat_named(spot, position.strip())) is None:
        names = ", ".join(spot.positions)
        raise IllegalActionError(f"the positions are {names}, not {short_repr(position)}")
    return _folded_to(spot, here, seat)


def to_the_end(here: PublicState) -> PublicState:
    """Returns where the betting ends, if all who are still to act fold, or check if they may."""
    while here.moves:
        here = here.then(next(iter(here.moves)))
    return here


def has_flop(spot: Preflop, here: PublicState) -> bool:
    """Returns whether a line ends in a ``Spot``: two players with chips to bet, and no prizes."""
    plays_on = not here.moves and here.betting_node.machine.player is not None
    return plays_on and len(here.betting_node.chips.live) == 2 and spot.prizes is None


def openings(spot: Preflop) -> Iterator[str]:
    """Yields the line of each seat's decision when all before it have folded."""
    here = _start(spot)
    while here.moves:
        yield here.line
        if "fold" not in here.moves:
            return
        here = here.then("fold")


def spoken(spot: Preflop, line: str) -> str:
    """Returns a line with each seat's position, less the folds of those not in the pot."""
    here, said = _start(spot), []
    for step in line.split(", ") if line else ():
        move, seat = here.moves[step], here.betting_node.seat or 0
        if step != "fold" or seat in here.betting_node.entered:
            said.append(
                f"{spot.positions[seat]} {'all-in' if move.all_in and move.total else step}"
            )
        here = here.then(step)
    return ", ".join(said)
