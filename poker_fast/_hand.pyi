# The docstrings repeat those of csrc/python/hand_type.c, which an editor cannot read.

from collections.abc import Mapping
from typing import Any, Self

from poker_fast.cards import Card
from poker_fast.pineapple.actions import Action
from poker_fast.pineapple.rules import ForcedBets, Rules
from poker_fast.pineapple.views import View as _View

class View:
    def __new__(cls, fields: Mapping[str, Any], /) -> Self: ...

class Hand:
    @property
    def rules(self) -> Rules:
        """The rules that the hand is played under."""
    @property
    def forced(self) -> ForcedBets:
        """The blinds and antes that were due, whether or not each stack could pay them."""
    @property
    def seat_count(self) -> int:
        """The number of seats dealt in."""
    @property
    def player(self) -> int | None:
        """The seat to act, or ``None`` when the hand is over."""
    @property
    def discarding(self) -> bool:
        """Whether the seat to act must discard."""
    @property
    def showing(self) -> bool:
        """Whether the seat to act must show or muck."""
    @property
    def most_runs(self) -> int:
        """The most runs that the seat to act may ask for, or 0 if it is not choosing the runs."""
    @property
    def street(self) -> int:
        """The street, from 0 before the flop to 3 on the river."""
    @property
    def board(self) -> tuple[Card, ...]:
        """The board cards so far. If the board was run several times, this is the first run."""
    @property
    def starting_stacks(self) -> tuple[int, ...]:
        """The chips that each seat had before the antes and blinds."""
    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips that each seat has behind, with its winnings once the hand is over."""
    @property
    def bets(self) -> tuple[int, ...]:
        """The chips that each seat has bet in this round."""
    @property
    def pot(self) -> int:
        """All the chips that have been put in, including this round's bets."""
    @property
    def to_call(self) -> int:
        """The chips that a call would cost the seat to act, which are at most its stack."""
    @property
    def raise_range(self) -> tuple[int, int] | None:
        """The least and the most that the seat to act may raise to, or ``None`` if it may not."""
    @property
    def _is_bomb_pot(self) -> bool: ...
    @property
    def _cards(self) -> tuple[Card, ...]: ...
    @property
    def _mucks(self) -> bytes: ...
    def apply(self, action: Action | str, seat: int | None = None) -> None:
        """Plays an action or its text. Raises ``IllegalActionError`` if it is not legal.

        If ``seat`` is given, it must be the seat to act. A refused action changes nothing.
        """
    def view(self, seat: int | None) -> _View:
        """Returns a snapshot of all that ``seat`` may know, or for ``None`` a spectator's."""
    def payoffs(self) -> tuple[int, ...]:
        """Returns the chips that each seat won or lost, once the hand is over."""
    def copy(self) -> Self:
        """Returns a copy that can be played on independently, with the same cards to come."""
    def _dealers_log(self) -> bytes: ...

def start(
    hand: Hand,
    rules: Rules,
    packed_rules: bytes,
    forced: ForcedBets,
    is_bomb_pot: bool,
    stacks: tuple[int, ...],
    cards: bytes,
    mucks: bytes,
    /,
) -> None: ...
def bind(addresses: tuple[int, ...], objects: tuple[object, ...], /) -> None: ...
