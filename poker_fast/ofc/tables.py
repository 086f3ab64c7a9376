"""Royalty tables: the two in common use, and any of the caller's."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn, Self

from poker_fast._binding.ofc import MOST_ROYALTY
from poker_fast._support.checks import check_choice, check_int, check_list, check_type, short_repr
from poker_fast._support.settings import known
from poker_fast._support.spelling import tidy_name
from poker_fast.cards import RANKS
from poker_fast.errors import RulesError
from poker_fast.values import Category

ROWS = ("top", "middle", "bottom")
TOP_HANDS = tuple(rank * copies for copies in (2, 3) for rank in RANKS)
FIVE_CARD_HANDS = tuple(category.name.lower() for category in Category)


class RowPays(Mapping[str, int]):
    """One row's royalties, weakest hand first: a mapping that cannot change, and so can hash."""

    __slots__ = ("_pays",)

    def __init__(self, row: str, pays: object) -> None:
        if not isinstance(pays, Mapping):
            raise TypeError(f"the {row} royalties must map hands to points, not {short_repr(pays)}")
        hands = TOP_HANDS if row == "top" else FIVE_CARD_HANDS
        found: dict[str, int] = {}
        for key, points in check_list(f"{row} royalties", pays.items(), len(hands), RulesError):
            hand = _hand_name(row, key)
            if hand in found:
                raise RulesError(f"the {row} royalty for {hand} is given twice")
            name = f"the {row} royalty for {hand}"
            found[hand] = check_int(name, points, 0, MOST_ROYALTY, RulesError)
        self._pays = {hand: found[hand] for hand in hands if found.get(hand)}

    def __getitem__(self, hand: str) -> int:
        return self._pays[hand]

    def __iter__(self) -> Iterator[str]:
        return iter(self._pays)

    def __len__(self) -> int:
        return len(self._pays)

    def __hash__(self) -> int:
        return hash(tuple(self._pays.items()))

    def __repr__(self) -> str:
        return repr(self._pays)


def _hand_name(row: str, key: object) -> str:
    text = key.name if isinstance(key, Category) else check_type(f"a {row} hand", key, str)
    if row == "top":
        name = text.strip().upper().replace("10", "T")
        if name in TOP_HANDS:
            return name
        choices = "a pair such as 'QQ', or three of a kind such as '222'"
    else:
        name = tidy_name(text)
        if name in FIVE_CARD_HANDS:
            return name
        choices = ", ".join(FIVE_CARD_HANDS)
    raise RulesError(f"{short_repr(key)} is not a hand of the {row} row: write {choices}")


@dataclass(frozen=True, kw_only=True)
class Royalties:
    """A table of the royalties that each row earns. A hand that is left out earns none.

    Attributes:
        top: The points for pairs and trips, keyed as ``"QQ"`` and ``"222"``.
        middle: The points for categories of hand, keyed as ``"full_house"``.
        bottom: The points for categories of hand, keyed as in ``middle``.
    """

    top: Mapping[str, int] = field(default_factory=dict)
    middle: Mapping[str, int] = field(default_factory=dict)
    bottom: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for row in ROWS:
            object.__setattr__(self, row, RowPays(row, getattr(self, row)))

    def changed(self, /, **rows: Mapping[str, int]) -> Self:
        """Returns a copy with some royalties changed, as in ``changed(bottom={"flush": 5})``."""
        table = self.to_dict()
        for row, pays in known("a royalty table", rows, ROWS).items():
            RowPays(row, pays)
            table[row].update({_hand_name(row, hand): points for hand, points in pays.items()})
        return type(self)(**table)

    def to_dict(self) -> dict[str, dict[str, int]]:
        """Returns the table in the types of JSON and TOML."""
        return {row: dict(getattr(self, row)) for row in ROWS}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Returns the table that ``to_dict`` gave, which has all three rows.

        Data with fewer rows changes only the royalties that it names, and takes the others from
        ``AMERICAN``.
        """
        rows = known("a royalty table", data, ROWS)
        return cls(**(rows if is_whole_table(rows) else AMERICAN.changed(**rows).to_dict()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        name = name_of(self)
        rows = ", ".join(f"{row}={getattr(self, row)}" for row in ROWS)
        return name.upper() if name else f"Royalties({rows})"


AMERICAN = Royalties(
    top={hand: points for points, hand in enumerate(TOP_HANDS[TOP_HANDS.index("66") :], 1)},
    middle=dict(zip(FIVE_CARD_HANDS[3:], (2, 4, 8, 12, 20, 30, 50), strict=True)),
    bottom=dict(zip(FIVE_CARD_HANDS[4:], (2, 4, 6, 10, 15, 25), strict=True)),
)
"""The default royalty table."""
RUSSIAN = AMERICAN.changed(
    middle={"four_of_a_kind": 16, "straight_flush": 20, "royal_flush": 30},
    bottom={"four_of_a_kind": 8, "straight_flush": 10, "royal_flush": 15},
)
"""The royalty table that pays less for four of a kind and better."""
PRESETS = {"american": AMERICAN, "russian": RUSSIAN}


def is_whole_table(data: object) -> bool:
    """Returns whether the data gives all three rows, as ``to_dict`` does."""
    return isinstance(data, Mapping) and all(row in data for row in ROWS)


def has_own_middle(table: Royalties) -> bool:
    """Returns whether the table pays for the middle row, and not as any preset does."""
    return bool(table.middle) and all(table.middle != one.middle for one in PRESETS.values())


def refuse_middle_royalties() -> NoReturn:
    """Raises for a change that deuce to seven would ignore."""
    raise RulesError(
        "the middle royalties cannot be changed with middle='deuce', which pays its own for a low: "
        "change only the top and the bottom"
    )


def name_of(table: Royalties) -> str | None:
    """Returns the name of the preset that equals ``table``, if one does."""
    return next((name for name, preset in PRESETS.items() if preset == table), None)


def read_royalties(table: Any) -> Royalties:
    """Returns the table that a ``Royalties``, its dict or a preset's name stands for."""
    if isinstance(table, str):
        return PRESETS[check_choice("royalties", table.strip().lower(), PRESETS)]
    return table if isinstance(table, Royalties) else Royalties.from_dict(table)
