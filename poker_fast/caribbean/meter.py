"""The progressive's meter, from round to round."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Self
from weakref import WeakSet

from poker_fast._support.checks import check_chips, check_int, check_list, check_type
from poker_fast._support.percents import PARTS, parts
from poker_fast._support.stored import dump_state, load_state
from poker_fast.caribbean.hand import Round
from poker_fast.caribbean.rules import MAX_SEATS, Rules, check_bool, check_rules
from poker_fast.caribbean.tables import Progressive
from poker_fast.decks import Deck
from poker_fast.errors import IllegalActionError, RulesError

_KIND, _VERSION = "caribbean_meter", 1


class Meter:
    """The jackpot of a progressive side bet, kept from round to round.

    Start each round with ``deal``, and pass it to ``settle`` once, when it is over. Any tables
    whose rules have the same ``progressive`` may share a meter, and their rounds may overlap. The
    meter starts at its seed, ``progressive.meter``, unless a ``reading`` is given.
    """

    __slots__ = ("_parts", "_progressive", "_settled")

    def __init__(self, progressive: Progressive, reading: int | None = None) -> None:
        self._progressive = check_type("progressive", progressive, Progressive)
        reading = progressive.meter if reading is None else check_chips("reading", reading)
        self._parts = reading * PARTS  # so that no fraction of a stake is lost
        self._settled: WeakSet[Round] = WeakSet()

    @property
    def progressive(self) -> Progressive:
        """Returns the side bet that feeds the meter and is paid from it."""
        return self._progressive

    @property
    def reading(self) -> int:
        """Returns the whole chips on the meter. A win shows only once its round is settled."""
        return self._parts // PARTS

    def _check_table(self, rules: Rules) -> None:
        if rules.progressive != self._progressive:
            raise RulesError("these rules do not offer the progressive that this meter belongs to")

    def deal(
        self,
        rules: Rules,
        antes: Iterable[int],
        deck: Deck | None = None,
        *,
        progressive: Iterable[bool] | None = None,
        five_plus_one: Iterable[int] | None = None,
    ) -> Round:
        """Adds the stakes' contribution to the meter, and returns a ``Round`` at that reading.

        The arguments are those of ``Round``. Rules with another progressive raise ``RulesError``.
        An error leaves the meter as it was.
        """
        self._check_table(check_rules(rules))
        jackpot, fed = self._progressive, self._parts
        if progressive is not None:
            placed = check_list("seats in progressive", progressive, MAX_SEATS, RulesError)
            progressive = [check_bool("progressive", bet) for bet in placed]
            fed += progressive.count(True) * jackpot.cost * parts(jackpot.contribution)
        dealt = Round(
            rules,
            antes,
            deck,
            progressive=progressive,
            five_plus_one=five_plus_one,
            meter=fed // PARTS,
        )
        self._parts = fed
        return dealt

    def settle(self, round: Round) -> None:
        """Takes off the shares that a finished round won, then tops the meter up to its seed.

        The house pays the fixed prizes, and the top-up. Settling the same ``Round`` again raises
        ``IllegalActionError``.
        """
        self._check_table(check_type("round", round, Round).rules)
        if round in self._settled:
            raise IllegalActionError("this round is already settled, and its shares are paid")
        jackpot = self._progressive
        shares = [
            result.progressive + jackpot.cost
            for placed, result in zip(
                round.view(None).progressive, round.settlements(), strict=True
            )
            if placed and jackpot.share(result.player_value.category)
        ]
        if shares:
            self._parts = max(self._parts - sum(shares) * PARTS, jackpot.meter * PARTS)
        self._settled.add(round)

    def void(self, round: Round) -> None:
        """Takes a cancelled round's contribution back off the meter, in place of ``settle``.

        If a jackpot has been paid since the deal, the meter still keeps its seed. A round that is
        already settled raises ``IllegalActionError``.
        """
        self._check_table(check_type("round", round, Round).rules)
        if round in self._settled:
            raise IllegalActionError("this round is already settled, and cannot be called off")
        jackpot, view = self._progressive, round.view(None)
        fed = sum(map(bool, view.progressive)) * jackpot.cost * parts(jackpot.contribution)
        seed = jackpot.meter if (view.meter or 0) >= jackpot.meter else 0
        self._parts = max(self._parts - fed, min(self._parts, seed * PARTS))
        self._settled.add(round)

    def to_json(self) -> str:
        """Returns the meter as JSON, exact to the fraction of a chip. It holds no card."""
        reading, fraction = divmod(self._parts, PARTS)
        body = {"progressive": self._progressive.to_dict(), "reading": reading, "parts": fraction}
        return dump_state(_KIND, _VERSION, body)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Returns the meter that ``to_json`` saved."""
        with load_state(_KIND, _VERSION, text) as state:
            reading = check_type("reading", state["reading"], int)
            meter = cls(Progressive.from_dict(state["progressive"]), reading)
            meter._parts += check_int("parts", state["parts"], 0, PARTS - 1)
        return meter

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<caribbean.Meter at {self.reading:,}>"
