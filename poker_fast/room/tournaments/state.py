"""The base class of ``Tournament``: its data, its read-only properties, and its JSON.

The calls that change a tournament are in ``tournament.py``. A room stores the same pieces as
``to_json`` does, but in separate rows, and rebuilds a tournament from them with ``_assemble``.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from poker_fast._games import game_named
from poker_fast._support.checks import check_int, check_list, check_type, short_repr
from poker_fast._support.stored import dump_state, load_state
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.room._clock import check_seconds
from poker_fast.room._seatings import read_seating, seating_data
from poker_fast.room.tournaments.entrants import Entrant, Entrants
from poker_fast.room.tournaments.floor import Floor, FloorTable
from poker_fast.room.tournaments.listener import Listener
from poker_fast.room.tournaments.prizes import Finish
from poker_fast.room.tournaments.structure import MAX_PLAYERS, Structure
from poker_fast.room.tournaments.upgrading import upgraded
from poker_fast.seating import Seating
from poker_fast.seating.base import MAX_HANDS

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_KIND, _VERSION = "tournament", 2
# The attributes that ``_progress`` saves, without their underscores.
_COUNTS, _FLAGS = ("settled", "round", "last_table"), ("entries_open", "hand_for_hand", "cancelled")


def _relabelled(data: Any, labels: Mapping[str, str]) -> Any:
    """Returns JSON's types with each of these strings replaced, as a key and as a value.

    A table repeats its players' names, so a save has "@0" for the first entrant's and so on. That
    keeps the largest field of the longest names within the size that can be read back.
    """
    if isinstance(data, dict):
        return {labels.get(key, key): _relabelled(value, labels) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_relabelled(item, labels) for item in data]
    return labels.get(data, data) if isinstance(data, str) else data


class TournamentState:
    """The part of ``Tournament`` that changes nothing."""

    def _prepare(self, structure: Structure) -> None:
        """Begins with entries open, and no entrants or tables."""
        self._structure, self._listener = structure, Listener()
        self._entrants, self._floor = Entrants(), Floor(structure.chairs)
        self._unplaced: dict[str, tuple[int, int]] = {}  # each ``Entrant.rank`` that is set
        self._final_prizes: list[int] = []  # empty until entries close
        self._entries_open, self._hand_for_hand, self._cancelled = True, False, False
        self._seconds = 0.0  # the time played, for levels that go by the clock
        self._dealt = self._settled = 0  # the most hands that any one table has dealt and settled
        self._round = 0  # counts the rounds. Those who go out in a later one place higher.
        self._last_table = 0  # the highest number that a table has had

    @classmethod
    def _empty(cls, structure: Structure) -> Self:
        self = object.__new__(cls)
        self._prepare(structure)
        return self

    # How it stands.

    @property
    def pool(self) -> int:
        """Returns the prize pool: the money paid for all the entries and add-ons."""
        return self._structure.pool(self._entrants.entries, self._entrants.add_ons)

    @property
    def prizes(self) -> tuple[int, ...]:
        """Returns the money for each place, from the first. It adds up to the ``pool``."""
        return tuple(self._final_prizes or self._structure.prizes(self.pool, len(self._entrants)))

    @property
    def level(self) -> int:
        """Returns the level of the next hand, counted from 0."""
        by_hands = self._structure.level_seconds is None
        return self._structure.schedule.level(self._dealt if by_hands else self._seconds)

    @property
    def hands_dealt(self) -> int:
        """Returns the most hands that any one table has dealt, which ``level_hands`` counts."""
        return self._dealt

    @property
    def tables(self) -> dict[int, dict[str, int]]:
        """Returns each table's players and their chips as of the last settled hand, by number."""
        return {
            number: {one.name: one.chips for one in table.seating.occupants}
            for number, table in self._floor.tables.items()
        }

    @property
    def ready(self) -> list[int]:
        """Returns the numbers of the tables that can deal now, in order."""
        return list(self._floor.ready)

    @property
    def entries_open(self) -> bool:
        """Returns whether ``enter`` and ``add_on`` may still be called."""
        return self._entries_open

    @property
    def hand_for_hand(self) -> bool:
        """Returns whether a table that has played a hand must wait until all the others have."""
        return self._hand_for_hand

    @property
    def out(self) -> list[str]:
        """Returns the players who are out but have no place yet.

        They are placed once entries have closed and, in hand-for-hand play, the round is over.
        """
        return list(self._unplaced)

    @property
    def finishes(self) -> list[Finish]:
        """Returns the results of the players who have a place so far, best first."""
        placed = [one.finish for one in self._entrants.in_order() if one.finish]
        return sorted(placed, key=lambda finish: finish.place)

    @property
    def over(self) -> bool:
        """Returns whether every place is filled, or the tournament was cancelled."""
        return not (self._entries_open or self._floor.tables)

    @property
    def cancelled(self) -> bool:
        """Returns whether ``cancel`` ended the tournament."""
        return self._cancelled

    def _table(self, table: int) -> FloorTable:
        if check_int("a table", table, 1, MAX_HANDS) not in self._floor.tables:
            raise IllegalActionError(f"the tournament has no table {table} now")
        return self._floor.tables[table]

    def _playing(self, name: str) -> Entrant:
        one = self._entrants.get(check_type("a name", name, str))
        if one is None or one.table not in self._floor.tables or one.rank or one.finish:
            raise IllegalActionError(f"{short_repr(name)} is not playing in the tournament")
        return one

    def names(self, table: int) -> tuple[str, ...]:
        """Returns the players of a table's last hand, by seat.

        Raises:
            IllegalActionError: The tournament has no table of this number now.
        """
        return self._table(table).seating.seat_names

    def hand(self, table: int) -> AnyHand | None:
        """Returns a table's hand that is dealt and not yet settled, or ``None`` if it has none.

        Raises:
            IllegalActionError: The tournament has no table of this number now.
        """
        seating = self._table(table).seating
        return seating.last_hand if seating.in_play else None

    def _most_dealt(self) -> int:
        return max([self._settled, *[self._floor.tables[at].dealt for at in self._floor.in_play]])

    def _stacks(self) -> dict[str, int]:
        return {name: n for stacks in self.tables.values() for name, n in stacks.items()}

    # Saving.

    def _progress(self) -> dict[str, Any]:
        """Returns what changes from hand to hand, which does not grow with the field."""
        return {name: getattr(self, f"_{name}") for name in ("seconds", *_COUNTS, *_FLAGS)}

    def _saved(self) -> dict[str, Any]:
        """Returns the tournament in JSON's types, without the tables' seatings."""
        return {
            "structure": self._structure.to_dict(),
            "progress": self._progress(),
            "entrants": [one.to_dict() for one in self._entrants.values()],
            "tables": {number: table.to_dict() for number, table in self._floor.tables.items()},
        }

    @classmethod
    def _assemble(cls, saved: Mapping[str, Any], seatings: Mapping[int, Seating]) -> Self:
        """Returns a tournament from what ``_saved`` gave, and from its tables' seatings."""
        self, progress = cls._empty(Structure.from_dict(saved["structure"])), saved["progress"]
        self._seconds = check_seconds("seconds", progress["seconds"])
        for name in _COUNTS:
            setattr(self, f"_{name}", check_int(name, progress[name], 0, MAX_HANDS))
        for name in _FLAGS:
            setattr(self, f"_{name}", check_type(name, progress[name], bool))
        for one in check_list("entrants", saved["entrants"], MAX_PLAYERS):
            self._entrants.add(Entrant.from_dict(one))
        self._unplaced = {one.name: one.rank for one in self._entrants.in_order() if one.rank}
        self._final_prizes = [] if self._entries_open else list(self.prizes)
        tables = {int(number): table for number, table in saved["tables"].items()}
        for number in sorted(seatings):
            if seatings[number].terms.chairs != self._structure.chairs:
                raise RulesError(f"its table {number} has the wrong number of chairs")
            self._floor.refile(FloorTable.from_dict(number, seatings[number], tables[number]))
            for occupant in seatings[number].occupants:
                self._entrants[occupant.name].table = number
        self._dealt = self._most_dealt()
        self._check_consistent()
        return self

    def _check_consistent(self) -> None:
        """Refuses a loaded tournament that has lost or gained a player or any money."""
        if not self._last_table or self._cancelled:  # it has not begun, or its money went back
            return
        seated = [name for stacks in self.tables.values() for name in stacks]
        finishes = self.finishes
        if sorted([*seated, *self.out, *[one.name for one in finishes]]) != sorted(self._entrants):
            raise RulesError("its tables and its places do not hold each player once")
        owed = sum(self.prizes[: len(self._entrants) - len(finishes)])
        if sum(finish.prize for finish in finishes) + owed != self.pool:
            raise RulesError("its prizes do not add up to its buy-ins")

    def _unplayed_copy(self) -> Self:
        """Returns a copy of a tournament in which no hand has been dealt."""
        seatings = {
            number: read_seating(seating_data(table.seating), None, _VERSION)
            for number, table in self._floor.tables.items()
        }
        return self._assemble(self._saved(), seatings)

    def to_json(self) -> str:
        """Returns the whole tournament as JSON, with the hidden cards of the hands in play."""
        saved, labels = self._saved(), {name: f"@{at}" for at, name in enumerate(self._entrants)}
        for number, table in self._floor.tables.items():
            hand = table.seating.last_hand and table.seating.last_hand.to_json()
            seating = _relabelled(seating_data(table.seating), labels)
            saved["tables"][number] |= {"seating": seating, "hand": hand}
        return dump_state(_KIND, _VERSION, saved)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Returns the tournament that ``to_json`` saved.

        Raises:
            FileFormatError: The text is damaged, of another kind, or from a newer release.
        """
        with load_state(_KIND, _VERSION, text) as state:
            version, seatings = state["version"], {}
            names = {f"@{at}": one["name"] for at, one in enumerate(state.get("entrants", ()))}
            for number, table in state["tables"].items():
                saved = table if version == 1 else _relabelled(table["seating"], names)
                hand = table["hand"] and game_named(saved["game"]).load_hand(table["hand"])
                seatings[int(number)] = read_seating(saved, hand, version)
            return cls._assemble(upgraded(state, seatings) if version == 1 else state, seatings)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        left, players = self._floor.seated, len(self._entrants)
        return f"<Tournament, {left:,} of {players:,} left, level {self.level}>"
