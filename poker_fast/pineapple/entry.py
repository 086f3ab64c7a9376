"""Who is dealt in at a table, and what a newcomer or one who missed the blinds must post."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar

from poker_fast._support.checks import check_list, check_type
from poker_fast.pineapple.positions import Positions, between
from poker_fast.pineapple.rules import ForcedBets, Rules
from poker_fast.seating import clockwise

MAX_REMEMBERED = 200  # of the players who have left


@dataclass(frozen=True, kw_only=True)
class Debt:
    """The blinds that a player owes. One who is not ``posting`` them waits for the big blind."""

    small: bool = False
    big: bool = False
    newcomer: bool = False
    posting: bool = False

    def dead(self, rules: Rules) -> int:
        """Returns the missed small blind, which goes to the pot and is not a bet."""
        return rules.small_blind if self.small else 0

    def live(self, rules: Rules) -> int:
        """Returns the big blind that is owed, which counts as the player's bet."""
        return rules.big_blind if self.big else 0


_NOTHING = Debt()
_NEWCOMER = Debt(big=True, newcomer=True)
_BOTH = Debt(small=True, big=True)


def _debts(saved: Mapping[str, Mapping[str, object]]) -> dict[str, Debt]:
    return {
        name: Debt(**{key: check_type(key, flag, bool) for key, flag in flags.items()})
        for name, flags in saved.items()
    }


class FreeEntry:
    """The rule that a newcomer posts nothing, and one who missed the big blind posts it.

    In every method, ``ready`` maps chairs to the names of those who are sitting in with chips.
    """

    name: ClassVar[str] = "free"

    def __init__(self) -> None:
        self.debts: dict[str, Debt] = {}
        self.left: list[str] = []
        # What the last deal changed: the debt that each of these players had until then.
        self.before: dict[str, Debt] = {}

    def join(self, name: str, running: bool) -> None:
        """Notes what a player owes on taking a chair."""

    def leave(self, name: str) -> None:
        """Notes that a player has given up their chair."""
        self.before.pop(name, None)
        self.debts.pop(name, None)

    def choose(self, name: str, post: bool) -> None:
        """Notes whether a player would post at once, or wait for the big blind."""

    def waits(self, name: str) -> bool:
        """Returns whether a player has chosen to wait for the big blind."""
        return False

    def admitted(self, ready: Mapping[int, str], last: Positions) -> list[int]:
        """Returns the two or more chairs that the button and the blinds move among, in order."""
        return list(ready)

    def in_bomb_pot(self, ready: Mapping[int, str]) -> list[int]:
        """Returns the two or more chairs that a bomb pot is dealt to, in order."""
        return list(ready)

    def _owing(self, ready: Mapping[int, str]) -> dict[int, Debt]:
        return {chair: self.debts[name] for chair, name in ready.items() if name in self.debts}

    def forced_bets(
        self, rules: Rules, ready: Mapping[int, str], chairs: Sequence[int], positions: Positions
    ) -> ForcedBets:
        """Returns the forced bets of a hand dealt to ``chairs``, with what each player owes."""
        forced = rules.forced_bets(len(chairs))
        if len(chairs) == 2:
            return forced
        if chairs[0] == positions.big_blind:  # the small blind is dead
            blinds = (rules.big_blind, *rules.straddles, *forced.posts)[: len(chairs)]
            forced = forced._replace(blinds=blinds, dead=(*forced.dead[1:], 0))
        owing = self._owing(ready)
        owing.pop(positions.big_blind, None)
        debts = [owing.get(chair, _NOTHING) for chair in chairs]
        dead = [ante + debt.dead(rules) for ante, debt in zip(forced.dead, debts, strict=True)]
        return forced._replace(dead=tuple(dead), posts=tuple([debt.live(rules) for debt in debts]))

    def record(
        self,
        everyone: Mapping[int, str],
        ready: Mapping[int, str],
        chairs: Sequence[int],
        last: Positions | None,
        positions: Positions,
    ) -> None:
        """Notes what was paid and what was missed, as a hand is dealt to ``chairs``."""
        old = dict(self.debts)
        self._record(everyone, ready, chairs, last, positions)
        changed = [name for name in old | self.debts if old.get(name) != self.debts.get(name)]
        self.before = {name: old.get(name, _NOTHING) for name in changed}

    def undo(self) -> None:
        """Takes back ``record``. A choice made since, to post or to wait, stands."""
        for name, debt in self.before.items():
            since = self.debts.pop(name, debt)
            if debt.small or debt.big:
                self.debts[name] = replace(debt, posting=since.posting)
        self.before = {}

    def _record(
        self,
        everyone: Mapping[int, str],
        ready: Mapping[int, str],
        chairs: Sequence[int],
        last: Positions | None,
        positions: Positions,
    ) -> None:
        for chair, name in everyone.items():
            if chair in chairs:
                self.debts.pop(name, None)
            elif last and between(last.big_blind, chair, positions.big_blind):
                self.debts[name] = Debt(big=True)

    def to_dict(self) -> dict[str, Any]:
        """Returns the whole state in JSON's types."""
        debts = {name: asdict(debt) for name, debt in self.debts.items()}
        before = {name: asdict(debt) for name, debt in self.before.items()}
        return {"name": self.name, "debts": debts, "left": list(self.left), "before": before}

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Restores the state that ``to_dict`` returned."""
        self.debts, self.before = _debts(saved["debts"]), _debts(saved.get("before", {}))
        left = check_list(
            "players who left", check_type("left", saved["left"], list), MAX_REMEMBERED
        )
        self.left = [check_type("a name", name, str) for name in left]


class PostedEntry(FreeEntry):
    """The rule that every way into a running game costs the blinds, posted or waited for."""

    name = "post"

    def join(self, name: str, running: bool) -> None:
        # A newcomer's one blind buys most of a round, which at a full table is less than staying
        # costs. So whoever comes back owes both.
        if name in self.left:
            self.left.remove(name)
            self.debts[name] = _BOTH
        elif running:
            self.debts[name] = _NEWCOMER

    def leave(self, name: str) -> None:
        self.before.pop(name, None)
        if not self.debts.pop(name, _NOTHING).newcomer:
            self.left = [*self.left, name][-MAX_REMEMBERED:]

    def choose(self, name: str, post: bool) -> None:
        if name in self.debts:
            self.debts[name] = replace(self.debts[name], posting=post)

    def waits(self, name: str) -> bool:
        return name in self.debts and not self.debts[name].posting

    def _owing(self, ready: Mapping[int, str]) -> dict[int, Debt]:
        """Returns by chair the debts that are collected in this hand.

        With only one player paid up the game has stopped, so newcomers owe nothing. With none paid
        up, nobody does.
        """
        owing = super()._owing(ready)
        paid_up = len(ready) - len(owing)
        if paid_up == 1:
            return {chair: debt for chair, debt in owing.items() if not debt.newcomer}
        return owing if paid_up else {}

    def admitted(self, ready: Mapping[int, str], last: Positions) -> list[int]:
        owing, order = self._owing(ready), clockwise(list(ready), last.big_blind)
        big_blind, small_blind = order[0], last.big_blind
        others = [
            chair
            for chair in order[1:]
            if chair not in owing or (owing[chair].posting and chair != small_blind)
        ]
        return sorted([big_blind, *(others or order[-1:])])

    def in_bomb_pot(self, ready: Mapping[int, str]) -> list[int]:
        owing = self._owing(ready)
        paid_up = [chair for chair in ready if chair not in owing]
        return paid_up if len(paid_up) > 1 else list(ready)

    def _record(
        self,
        everyone: Mapping[int, str],
        ready: Mapping[int, str],
        chairs: Sequence[int],
        last: Positions | None,
        positions: Positions,
    ) -> None:
        owing = self._owing(ready)
        # Heads-up there is no posting, so the small blind goes on owing.
        paid = chairs if len(chairs) > 2 else [positions.big_blind]
        for chair, name in everyone.items():
            debt = self.debts.get(name, _NOTHING)
            if chair in paid or (chair in ready and chair not in owing):
                self.debts.pop(name, None)
            elif last is None:
                self.debts[name] = debt if debt.big else _NEWCOMER
            elif debt.newcomer:
                continue
            elif debt.big or chair == last.big_blind:  # the small blind is due after the big
                self.debts[name] = replace(debt, small=True)
            elif between(last.big_blind, chair, positions.big_blind):
                self.debts[name] = replace(debt, big=True)


ENTRIES = {entry.name: entry for entry in (FreeEntry, PostedEntry)}
