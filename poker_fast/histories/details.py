"""What other packages need of histories beyond the public names, above all of a ``Replay``."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from poker_fast._games import Game
from poker_fast._support.settings import BaseRules
from poker_fast.cards import Card
from poker_fast.histories._checking import GAME_OF_VARIANT, play
from poker_fast.histories._money import Scaled
from poker_fast.histories._notation import VERSION_FIELD
from poker_fast.histories._replaying import Replay
from poker_fast.histories.amounts import nearest_grains

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand


def date_fields(started: datetime) -> dict[str, Any]:
    """Returns the PHH fields that say when a hand began, given that time in UTC."""
    date = {"year": started.year, "month": started.month, "day": started.day}
    return {**date, "time": started.time(), "time_zone": "UTC"}


class Playable(NamedTuple):
    """A hand that was replayed, in a form that is cheap to send to a worker.

    ``extra`` is the grains that a site added to its pots, less those that it took from them beyond
    the hand's rules.
    """

    scaled: Scaled
    extra: int

    def play(self) -> tuple[AnyHand, frozenset[Card]]:
        """Returns the finished hand, and its stand-ins for the cards that the record hides."""
        played = play(self.scaled)
        return played.hand, played.unknown


def playable(replay: Replay) -> Playable:
    """Returns the hand of a replay that has no ``error`` and was not cancelled."""
    outcome = replay._outcome
    assert outcome
    added = replay.fields.get("_added", 0) if outcome.extras else 0
    return Playable(outcome.scaled, nearest_grains(added) - outcome.verdict.rake)


def game_of(replay: Replay) -> Game | None:
    """Returns the game of the record's variant, if it is one that we replay."""
    return GAME_OF_VARIANT.get(str(replay.fields.get("variant")))


def rules_of(replay: Replay) -> BaseRules | None:
    """Returns the rules of a hand that could be played, even if the record hides cards."""
    return replay._played.hand.rules if replay._played else None


def is_our_own(replay: Replay) -> bool:
    """Returns whether ``dumps`` wrote the record."""
    return VERSION_FIELD in replay.fields
