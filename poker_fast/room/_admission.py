"""Who may sit down at a cash table, and with how much.

A ``CashTable`` keeps three records for this: the ``Limits`` of a buy-in, the ``Departures`` of
those who have left lately, and its ``WaitingList``. None of them moves any chips.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from poker_fast._games import PINEAPPLE, game_of
from poker_fast._support.checks import MAX_CHIPS, check_chips, short_repr
from poker_fast.errors import IllegalActionError, LimitError
from poker_fast.room._clock import check_seconds

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.pineapple import Rules

OFFER_SECONDS = 60
MAX_WAITING = 100
_USUAL_BIG_BLINDS = 20, 250  # the default least and most buy-in in Pineapple


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The limits of a buy-in at a cash table.

    A limit of ``None`` is the default for the stakes, and changes with them. For
    ``return_seconds`` after leaving, a player must bring back at least the stack that they took,
    which prevents ratholing.
    """

    min_buy_in: int | None
    max_buy_in: int | None
    return_seconds: float

    def __post_init__(self) -> None:
        for name in "min_buy_in", "max_buy_in":
            if (limit := getattr(self, name)) is not None:
                object.__setattr__(self, name, check_chips(name, limit, 1))
        if self.min_buy_in is not None and self.max_buy_in is not None:
            check_chips("max_buy_in", self.max_buy_in, self.min_buy_in)
        seconds = check_seconds("return_seconds", self.return_seconds)
        object.__setattr__(self, "return_seconds", seconds)

    def buy_ins(self, rules: BaseRules) -> tuple[int, int]:
        """Returns the least and the most buy-in. A default gives way to a limit that was set."""
        least, most = 1, MAX_CHIPS
        if game_of(rules) is PINEAPPLE:
            big_blind = cast("Rules", rules).big_blind
            least, most = (min(count * big_blind, MAX_CHIPS) for count in _USUAL_BIG_BLINDS)
        least = self.min_buy_in or min(least, self.max_buy_in or MAX_CHIPS)
        return least, self.max_buy_in or max(least, most)


class Departure(NamedTuple):
    """The stack that a player left with, and the time bank that they had used.

    If they come back before ``until``, they take up both again.
    """

    chips: int = 0
    bank_used: float = 0
    until: float = 0


@dataclass(kw_only=True)
class Departures:
    """The players who have left a table lately, by name."""

    players: dict[str, Departure] = field(default_factory=dict)

    def note(self, name: str, departure: Departure, now: float) -> None:
        """Notes a player who leaves, and forgets those whose time is up."""
        everyone = self.players | {name: departure}
        self.players = {name: one for name, one in everyone.items() if one.until > now}

    def of(self, name: str | None, now: float) -> Departure:
        """Returns the stack and the used time bank that a player must come back with, if any."""
        found = self.players.get(name or "")
        return found if found and found.until > now else Departure()


@dataclass(kw_only=True)
class WaitingList:
    """The players who wait for a chair at one table.

    ``offers`` has their names in order. Each maps to the time until which a chair is kept for that
    player, or to ``None`` if no chair is kept yet.
    """

    offers: dict[str, float | None] = field(default_factory=dict)

    def add(self, name: str) -> None:
        """Puts a player at the end of the list."""
        if name in self.offers:
            raise IllegalActionError(f"{short_repr(name)} is on the waiting list already")
        if len(self.offers) >= MAX_WAITING:
            raise LimitError(f"a waiting list has at most {MAX_WAITING} names")
        self.offers[name] = None

    def check_may_sit(self, name: str, free_chairs: int) -> None:
        """Refuses a player if every free chair is kept for another."""
        if self.offers.get(name) is None and free_chairs <= len(self.offers):
            raise IllegalActionError("every free chair is kept for a player on the waiting list")

    def offer(self, free_chairs: int, now: float) -> bool:
        """Keeps the free chairs for the first in line, and returns whether it made an offer."""
        first = [name for name in list(self.offers)[:free_chairs] if self.offers[name] is None]
        self.offers |= dict.fromkeys(first, now + OFFER_SECONDS)
        return bool(first)

    def renew(self, now: float) -> None:
        """Starts the time of every open offer again, as after a pause or a restart."""
        self.offers = {name: until and now + OFFER_SECONDS for name, until in self.offers.items()}

    def expired(self, now: float) -> list[str]:
        """Returns those who have let their offer pass."""
        return [name for name, until in self.offers.items() if until and until <= now]

    def due(self) -> float | None:
        """Returns when the first offer ends."""
        return min(filter(None, self.offers.values()), default=None)

    def to_list(self) -> list[dict[str, Any]]:
        """Returns the list as a client is sent it."""
        return [{"name": name, "deadline": until} for name, until in self.offers.items()]
