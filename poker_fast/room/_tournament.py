"""A freezeout on one table or many: levels, seating, places and prizes. It stores nothing."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any, Self

from poker_fast._games import game_named, game_of
from poker_fast._support import checks
from poker_fast._support.checks import MAX_CHIPS, at_most, check_seed, show, whole
from poker_fast._support.stored import dump_state, load_state
from poker_fast.decks import Deck, to_deal_from
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.room import _prizes
from poker_fast.room._balancing import Move, rebalance
from poker_fast.room._clock import check_seconds
from poker_fast.room._seatings import new_seating, read_seating, seating_data
from poker_fast.seating import MAX_LEVELS, Schedule, Seating, Terms, check_names, derived_seed

if TYPE_CHECKING:
    from poker_fast._support.settings import BaseRules
    from poker_fast.hands import AnyHand

MAX_PLAYERS = 10_000
_KIND, _VERSION = "tournament", 2
_USUAL_LEVELS = (1, 2, 3, 5, 8, *[step * 10**n for n in range(6) for step in (12, 20, 30, 50, 80)])
_USUAL_LEVEL_HANDS = 10


@dataclass(frozen=True, kw_only=True)
class Finish:
    """Where a player finished, from 1, and the money won. Players who tie share a place."""

    name: str
    place: int
    prize: int


class Tournament:
    """Crazy Pineapple or OFC, until one player has all the chips.

    Give it to ``Room.start``, or call ``deal`` on each table that is ``ready``, play the hand, and
    ``settle``. Each of the ``players`` pays ``buy_in`` in money for ``chips`` that are not money.
    ``prizes`` are the proportions in which the places share the buy-ins. Each of the ``levels`` is
    how many times the rules' blinds it plays for, or in OFC the chips for a point; in Pineapple it
    may be whole ``Rules``. The last goes on for ever, and the others for ``level_seconds``, or
    until one table has dealt ``level_hands`` (10) more. A ``seed`` fixes the draw and every deck.

    Give a ledger as ``accounts``, and its players may enter under names that a new one could not.
    """

    def __init__(
        self,
        rules: BaseRules,
        players: Iterable[str],
        *,
        chips: int,
        buy_in: int = 0,
        prizes: Iterable[int] = (1,),
        chairs: int | None = None,
        levels: Iterable[int | BaseRules] | None = None,
        level_hands: int | None = None,
        level_seconds: float | None = None,
        seed: int | None = None,
        accounts: Container[str] = (),
    ) -> None:
        game = game_of(rules)
        self._rules = rules
        self._players = _check_players(players, accounts)
        entries = len(self._players)
        chips = whole("chips", chips, 1, MAX_CHIPS // entries, RulesError)
        self._buy_in = whole("buy_in", buy_in, 0, MAX_CHIPS // entries, RulesError)
        self._prizes = _prizes.divide(self._buy_in * entries, _check_shares(prizes, entries))
        chairs = game.usual_chairs if chairs is None else chairs
        chairs = whole("chairs", chairs, 2, max(game.chairs), RulesError)
        self._seed = None if seed is None else check_seed(seed)
        self._set_levels(_USUAL_LEVELS if levels is None else levels, level_hands, level_seconds)
        self._seconds = 0.0
        self._finishes: list[Finish] = []
        self._tables = self._draw(chips, chairs)
        self._sizes = {number: len(table.occupants) for number, table in self._tables.items()}
        self._dealt = dict.fromkeys(self._tables, 0)

    def _set_levels(
        self, levels: Iterable[int | BaseRules], hands: int | None, seconds: float | None
    ) -> None:
        stakes = _check_levels(self._rules, levels)
        self._level_hands, self._level_seconds = _check_length(hands, seconds)
        length = self._level_seconds or self._level_hands or _USUAL_LEVEL_HANDS
        self._schedule = Schedule.every(length, stakes)

    def _derived_seed(self, *labels: int) -> int | None:
        return None if self._seed is None else derived_seed(f"tournament {self._seed} {labels}")

    def _draw(self, chips: int, chairs: int) -> dict[int, Seating]:
        draw = (SystemRandom() if self._seed is None else Random(self._seed)).random
        drawn = sorted(self._players, key=lambda _: draw())
        count = -(-len(drawn) // chairs)
        tables = {}
        for number in range(1, count + 1):
            terms = Terms(chairs=chairs, seed=self._derived_seed(number))
            table = tables[number] = new_seating(self._rules, terms, tournament=True)
            for chair, name in enumerate(drawn[number - 1 :: count]):
                table.seat_player(name, chips, chair)
        return tables

    @property
    def prizes(self) -> tuple[int, ...]:
        """The money for each place, from the first. It adds up to the buy-ins."""
        return tuple(self._prizes)

    @property
    def level(self) -> int:
        """The level of the next hand, from 0."""
        by_hands = self._level_seconds is None
        return self._schedule.level(max(self._dealt.values()) if by_hands else self._seconds)

    @property
    def tables(self) -> dict[int, dict[str, int]]:
        """By the number of each table, its players' chips as of their last settled hand."""
        return {
            number: {one.name: one.chips for one in table.occupants}
            for number, table in self._tables.items()
        }

    @property
    def ready(self) -> list[int]:
        """The tables that can deal now."""
        return [n for n, table in self._tables.items() if not table.in_play and self._sizes[n] > 1]

    @property
    def finishes(self) -> list[Finish]:
        """Those who are out, best first, and at the end the winner."""
        return sorted(self._finishes, key=lambda finish: finish.place)

    @property
    def over(self) -> bool:
        """Whether every place is filled."""
        return len(self._finishes) == len(self._players)

    def _table(self, table: int) -> Seating:
        if whole("a table", table, 1, MAX_PLAYERS) not in self._tables:
            raise IllegalActionError(f"the tournament has no table {table} now")
        return self._tables[table]

    def names(self, table: int) -> tuple[str, ...]:
        """The players of a table's last hand, by seat."""
        return self._table(table).seat_names

    def hand(self, table: int) -> AnyHand | None:
        """A table's hand that is dealt and not yet settled, if there is one."""
        seating = self._table(table)
        return seating.last_hand if seating.in_play else None

    def deal(
        self, table: int, deck: Deck | None = None, *, seconds: float | None = None
    ) -> AnyHand:
        """Starts a hand. With levels by the clock, give the ``seconds`` since the start."""
        seating = self._table(table)
        if seating.in_play or self._sizes[table] < 2:
            cause = "its hand is not settled" if seating.in_play else "it has one player"
            raise IllegalActionError(f"table {table} cannot deal: {cause}")
        if seconds is None and self._level_seconds is not None:
            raise IllegalActionError("the levels go by the clock: give the seconds since the start")
        jokers = self._rules.deck_jokers
        if deck is None:
            deck = Deck(self._derived_seed(table, self._dealt[table]), jokers=jokers)
        if len(to_deal_from(deck, jokers)) < 52 + jokers:
            raise IllegalActionError(f"a tournament deals from whole decks, not {len(deck)} cards")
        if seconds is not None:
            self._seconds = max(self._seconds, check_seconds("seconds", seconds))
        _set_level(seating, self._rules, self._schedule.stakes[self.level])
        hand = seating.deal(deck)
        self._dealt[table] += 1
        return hand

    def settle(self, table: int) -> None:
        """Books a table's finished hand: places those who are out, and moves players."""
        self._settle(table)

    def _settle(self, table: int) -> tuple[list[Finish], list[Move]]:
        seating, hand = self._table(table), self.hand(table)
        if hand is None or hand.player is not None:
            raise IllegalActionError(f"table {table} has no finished hand to settle")
        began = {name: seating.occupant(name).chips for name in seating.seat_names}
        seating.end_hand()
        out = {name: stack for name, stack in began.items() if not seating.chips_of(name)}
        for name in out:
            seating.unseat_player(name)
        self._sizes[table] -= len(out)
        left = sum(self._sizes.values())
        placed = list(_prizes.places(out, left, self._prizes))
        moves = list(rebalance(self._tables, self._sizes))
        if left == 1:
            ((winner,),) = self.tables.values()
            placed.append((winner, 1, self._prizes[0]))
            self._tables, self._sizes = {}, {}
        finishes = [Finish(name=name, place=place, prize=prize) for name, place, prize in placed]
        self._finishes += finishes
        return finishes, moves

    def _heading(self) -> dict[str, Any]:
        """All but the tables, which a room stores each by itself."""
        return {
            "game": game_of(self._rules).name,
            "rules": self._rules.to_stored(),
            "players": self._players,
            "buy_in": self._buy_in,
            "prizes": self._prizes,
            "seed": self._seed,
            "levels": [
                one if isinstance(one, int) else one.to_dict() for one in self._schedule.stakes
            ],
            "level_hands": self._level_hands,
            "level_seconds": self._level_seconds,
            "seconds": self._seconds,
            "finishes": list(map(vars, self._finishes)),
            "dealt": self._dealt,
        }

    @classmethod
    def _assemble(cls, saved: Mapping[str, Any], tables: dict[int, Seating]) -> Self:
        self, kind = object.__new__(cls), game_named(saved["game"]).rules
        self._rules = kind.from_dict(saved["rules"])
        self._players = _check_players(saved["players"], set(saved["players"]))
        self._buy_in = checks.chips("buy_in", saved["buy_in"])
        self._prizes = [checks.chips("a prize", prize) for prize in saved["prizes"]]
        self._seed = None if saved["seed"] is None else check_seed(saved["seed"])
        levels = [one if isinstance(one, int) else kind.from_dict(one) for one in saved["levels"]]
        self._set_levels(levels, saved["level_hands"], saved["level_seconds"])
        self._seconds = check_seconds("seconds", saved["seconds"])
        self._finishes = [Finish(**finish) for finish in saved["finishes"]]
        self._dealt = {int(n): checks.chips("hands", count) for n, count in saved["dealt"].items()}
        self._tables = tables
        self._sizes = {number: len(table.occupants) for number, table in tables.items()}
        seated = [name for stacks in self.tables.values() for name in stacks]
        if sorted(seated + [finish.name for finish in self._finishes]) != sorted(self._players):
            raise RulesError("its tables and its places do not hold each player once")
        if sum(self._prizes) != self._buy_in * len(self._players):
            raise RulesError("its prizes do not add up to its buy-ins")
        return self

    def to_json(self) -> str:
        """The whole tournament, with the hidden cards of the hands in play."""
        tables = {
            number: {**seating_data(table), "hand": table.last_hand and table.last_hand.to_json()}
            for number, table in self._tables.items()
        }
        return dump_state(_KIND, _VERSION, {**self._heading(), "tables": tables})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The tournament that ``to_json`` saved."""
        with load_state(_KIND, _VERSION, text) as state:
            tables = {}
            for number, saved in state["tables"].items():
                hand = saved["hand"] and game_named(saved["game"]).load_hand(saved["hand"])
                tables[int(number)] = read_seating(saved, hand, state["version"])
            return cls._assemble(state, tables)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        left = sum(self._sizes.values())
        return f"<Tournament, {left:,} of {len(self._players):,} left, level {self.level}>"


def _check_players(players: Iterable[str], accounts: Container[str]) -> list[str]:
    names = check_names(at_most("players", players, MAX_PLAYERS), accounts)
    if len(names) < 2:
        raise RulesError(f"a tournament needs 2 players or more, not {len(names)}")
    return names


def _check_shares(prizes: Iterable[int], entries: int) -> list[int]:
    shares = [
        checks.chips("a prize", one, 1) for one in at_most("prizes", prizes, entries, RulesError)
    ]
    if not shares or shares != sorted(shares, reverse=True):
        raise RulesError(f"prizes go from the first place down, and none may rise: {show(shares)}")
    return shares


def _set_level(table: Seating, rules: BaseRules, level: int | BaseRules) -> None:
    if isinstance(level, int):
        table.set_level(rules, level)
    else:
        table.set_level(level, 1)


def _check_levels(rules: BaseRules, levels: Iterable[int | BaseRules]) -> list[int | BaseRules]:
    checked: list[int | BaseRules] = [
        level if isinstance(level, type(rules)) else checks.chips("a level", level, 1)
        for level in at_most("levels", levels, MAX_LEVELS)
    ]
    if not checked:
        raise RulesError("a tournament needs at least one level")
    table = new_seating(rules, Terms(chairs=2), tournament=True)
    for level in checked:
        _set_level(table, rules, level)
        if getattr(table.rules, "rake", None):
            raise RulesError("tournament chips are not money, so the rules can have no rake")
    return checked


def _check_length(hands: int | None, seconds: float | None) -> tuple[int | None, float | None]:
    if hands is not None and seconds is not None:
        raise RulesError("levels go by level_hands or by level_seconds, not by both")
    if seconds is not None and not check_seconds("level_seconds", seconds):
        raise RulesError("level_seconds must be above 0")
    hands = None if hands is None else whole("level_hands", hands, 1, 10**9, RulesError)
    return hands, None if seconds is None else float(seconds)
