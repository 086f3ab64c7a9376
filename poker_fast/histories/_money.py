"""Converts a record's amounts to the engines' whole chips, and back, exactly."""

from __future__ import annotations

import re
from decimal import Decimal
from itertools import chain
from math import gcd
from typing import Any, NamedTuple

from poker_fast._support.checks import MAX_CHIPS, check_int
from poker_fast.errors import FileFormatError
from poker_fast.histories._notation import (
    MAX_AMOUNT,
    UNKNOWN,
    VERSION_FIELD,
    Amount,
    Fields,
    by_seat,
    field,
    number,
    shown,
)
from poker_fast.histories.amounts import (
    CENTS,
    EXACT,
    MAX_DECIMALS,
    chip_grains,
    decimals_for,
    in_units,
    nearest_grains,
)

DECIMALS, BALANCES = "_decimals", "_balances"

_FLOAT_ERROR = Decimal("0.1")  # of a grain, as in 0.30000000000000004
_LISTS = ("starting_stacks", "antes", "blinds_or_straddles")
_BETS = ("min_bet", "small_bet", "big_bet")
_RAISE = re.compile(r"(\s*+\w++\s++cbr\s++)([0-9]{1,40}+(?:\.[0-9]{1,40}+)?+)(\s*+(?:#.*)?)", re.I)


class Scaled(NamedTuple):
    """A record in whole chips, of which ``10 ** decimals`` make one of its units.

    The engine may play other stacks than the players had: the most it can for an unknown one, or
    the cap of a cap game. ``stacks`` are then the true ones, with ``None`` for unknown.
    """

    fields: Fields
    decimals: int = 0
    stacks: tuple[int | None, ...] | None = None

    @property
    def chip(self) -> int:
        """Returns the number of grains in one chip."""
        return chip_grains(self.decimals)


def _grains(name: str, value: Any) -> int:
    if type(value) in (int, Decimal) and not value:  # as most antes and blinds are
        return 0
    if type(value) is not Decimal or not value.is_finite() or value.copy_abs() >= MAX_AMOUNT:
        return nearest_grains(number(name, value))
    scaled = EXACT.scaleb(value, MAX_DECIMALS)
    grains = round(scaled)
    if grains != scaled and EXACT.subtract(scaled, grains).copy_abs() >= _FLOAT_ERROR:
        raise FileFormatError(f"{name} has more than {MAX_DECIMALS} decimals: {shown(value)}")
    return grains


def _is_whole(fields: Fields) -> bool:
    """Returns whether the stakes and actions have only whole amounts.

    A missing or ill-typed field gives ``False``, and is left for the game's reader to report.
    """
    try:
        stakes = fields["starting_stacks"] + fields["antes"] + fields["blinds_or_straddles"]
        stakes += map(fields.get, _BETS)
        return Decimal not in map(type, stakes) and "." not in "".join(fields["actions"])
    except (KeyError, TypeError):
        return False


def _raises(actions: list[Any]) -> dict[int, re.Match[str]]:
    return {
        at: found
        for at, action in enumerate(actions)
        if type(action) is str and "cbr" in action.lower() and (found := _RAISE.fullmatch(action))
    }


def with_balances(fields: Fields) -> Fields:
    """Returns our own record with the balances that PHH could not hold put back in its stacks."""
    if BALANCES not in fields or VERSION_FIELD not in fields:
        return fields
    balances, restored = field(fields, BALANCES, dict), dict(fields)
    for name in "starting_stacks", "finishing_stacks":
        if name in fields:
            stacks = field(fields, name, list)
            pairs = zip(stacks, by_seat(balances, name, len(stacks)), strict=True)
            restored[name] = [balance if stack == UNKNOWN else stack for stack, balance in pairs]
    return restored


def in_chips(fields: Fields, money: bool = False, cap: Amount | None = None) -> Scaled:
    """Returns the record with its amounts scaled to whole chips.

    Our own record states its decimals. Any other gets the fewest that make its play whole, which is
    none or at least two, since money is split to the cent. ``money`` asks for at least two even if
    the amounts are round.
    """
    if DECIMALS not in fields and not money and cap is None and _is_whole(fields):
        return tuple.__new__(Scaled, (fields, 0, None))
    actions = field(fields, "actions", list, [])[:]
    raises = _raises(actions)
    totals = [_grains("a bet", Decimal(found[2])) for found in raises.values()]
    bets = {name: _grains(name, fields[name]) for name in _BETS if name in fields}
    starting = field(fields, "starting_stacks", list)
    stacks = [None if one == UNKNOWN else _grains("starting_stacks", one) for one in starting]
    forced = {
        name: [_grains(name, value) for value in field(fields, name, list)]
        for name in _LISTS[1:]
        if name in fields
    }
    most = _grains("the cap", cap or 0)
    grain = gcd(most, *totals, *bets.values(), *filter(None, stacks), *chain(*forced.values()))
    decimals = max(decimals_for(grain), CENTS if money else 0)
    if VERSION_FIELD in fields:
        decimals = check_int(DECIMALS, fields.get(DECIMALS, 0), 0, MAX_DECIMALS, FileFormatError)
        if grain % chip_grains(decimals):
            raise FileFormatError(f"an amount is not whole chips, with {DECIMALS} = {decimals}")
    chip = chip_grains(decimals)
    for (at, found), total in zip(raises.items(), totals, strict=True):
        actions[at] = f"{found[1]}{total // chip}{found[3]}"
    true = tuple([None if stack is None else stack // chip for stack in stacks])
    played = [MAX_CHIPS if stack is None else stack for stack in true]
    scaled = {
        **fields,
        "starting_stacks": [min(one, most // chip) for one in played] if most else played,
    }
    scaled |= {name: [value // chip for value in values] for name, values in forced.items()}
    scaled |= {name: value // chip for name, value in bets.items()}
    if "actions" in fields:
        scaled["actions"] = actions
    return Scaled(scaled, decimals, true)


def as_money(record: dict[str, Any], decimals: int) -> dict[str, Any]:
    """Returns the fields to write, with PHH's amounts in units. The rules stay in chips."""

    def money(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: money(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(money, value))
        return value if value == UNKNOWN else in_units(value, decimals)

    actions = record["actions"][:]
    for at, found in _raises(actions).items():
        actions[at] = f"{found[1]}{money(int(found[2])):f}"
    names = (*_LISTS, *_BETS, "finishing_stacks", "winnings", BALANCES)
    amounts = {name: money(record[name]) for name in names if name in record}
    return {DECIMALS: decimals, **record, **amounts, "actions": actions}
