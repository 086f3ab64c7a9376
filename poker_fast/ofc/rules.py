"""The rules of a table, and what they make of the values of a board's rows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from poker_fast._binding import ofc as binding
from poker_fast._support.checks import check_choice, check_int, check_type, short_repr
from poker_fast._support.fast_paths import FastPath
from poker_fast._support.settings import BaseRules
from poker_fast.cards import JOKERS, RANKS
from poker_fast.errors import RulesError
from poker_fast.ofc.rake import Rake
from poker_fast.ofc.spelling import OfcDraft, read_middle
from poker_fast.ofc.tables import (
    AMERICAN,
    FIVE_CARD_HANDS,
    Royalties,
    has_own_middle,
    is_whole_table,
    name_of,
    read_royalties,
    refuse_middle_royalties,
)
from poker_fast.ofc.variants import FANTASYLAND_CARDS as FANTASYLAND_CARDS
from poker_fast.ofc.variants import (
    TRIPS,
    DeuceToSeven,
    Jokers,
    Row,
    Strengths,
    Variant,
    check_dealt,
)
from poker_fast.values import Category, evaluate

Repeat: TypeAlias = Literal["endless", "classic", "never"]

MAX_REPEATS = 10**9
_REPEATS_ALLOWED: dict[Repeat, int] = {"endless": MAX_REPEATS, "classic": 1, "never": 0}

# A missing kicker is lower than any card, so these are the least values of their kinds.
_FULL_HOUSE, _QUADS = evaluate("2c2d2h3c3d"), evaluate("2c2d2h2s")
_COPIES = {Category.PAIR: 2, Category.THREE_OF_A_KIND: 3}  # of the rank that a top row is paid for
_MIDDLES = {"high": Variant(), "deuce": DeuceToSeven()}


@dataclass(frozen=True, kw_only=True)
class Rules(BaseRules):
    """The rules of a Pineapple OFC table.

    A repeat of Fantasyland takes three of a kind on top, or four of a kind or better at the bottom.

    Attributes:
        royalties: The royalty table: ``AMERICAN``, ``RUSSIAN`` or any ``Royalties``.
        scoop_bonus: The extra points for winning all three rows.
        fantasyland: Whether the game has Fantasyland.
        progressive: Whether Fantasyland deals 14 to 17 cards by the top row that earned it, and not
            always 14.
        repeat: How often a player may stay: ``"endless"``, ``"classic"`` (once) or ``"never"``.
        repeat_middle: Whether a full house or better in the middle meets the bottom's condition for
            a repeat.
        repeat_needs_both: Whether a repeat needs both the top's condition and the bottom's.
        repeat_same_cards: Whether a repeat deals the same number of cards again, and not 14.
        button_always_moves: Whether the button moves for a Fantasyland hand too.
        early_fantasyland: Whether a player in Fantasyland may set at any time, not only last.
        rake: The house's part of each win, or ``None``.
        middle: ``"high"``, or ``"deuce"`` (also ``"2-7"``) for a deuce-to-seven low, which has its
            own royalties and Fantasyland. It cannot be combined with jokers.
        jokers: The number of wild jokers in the deck, from 0 to 2. They are X1 and X2.
    """

    royalties: Royalties = AMERICAN
    scoop_bonus: int = 3
    fantasyland: bool = True
    progressive: bool = False
    repeat: Repeat = "endless"
    repeat_middle: bool = False
    repeat_needs_both: bool = False
    repeat_same_cards: bool = False
    button_always_moves: bool = False
    early_fantasyland: bool = False
    rake: Rake | None = None
    middle: Literal["high", "deuce", "2-7"] = "high"
    jokers: int = 0

    _spelling = OfcDraft

    def __post_init__(self) -> None:
        if not isinstance(self.royalties, Royalties):
            raise TypeError(
                "royalties must be ofc.AMERICAN, ofc.RUSSIAN or an ofc.Royalties, "
                f"not {short_repr(self.royalties)}"
            )
        bonus = check_int("scoop_bonus", self.scoop_bonus, 0, binding.MOST_ROYALTY, RulesError)
        self._keep("scoop_bonus", bonus)
        check_choice("repeat", self.repeat, _REPEATS_ALLOWED)
        if self.rake is not None:
            check_type("rake", self.rake, Rake)
        for setting in fields(self):
            if setting.type == "bool":
                check_type(setting.name, getattr(self, setting.name), bool)
        if self.progressive and not self.fantasyland:
            raise RulesError("progressive is a kind of Fantasyland, and these rules have none")
        self._keep("jokers", check_int("jokers", self.jokers, 0, len(JOKERS), RulesError))
        self._keep("middle", read_middle(self.middle))
        if check_choice("middle", self.middle, _MIDDLES) == "deuce":
            for name in "jokers", "progressive", "repeat_middle":
                if getattr(self, name):
                    raise RulesError(f"{name} does not go with middle='deuce'")
            if has_own_middle(self.royalties):
                refuse_middle_royalties()

    # Saved rules at deuce to seven may hold middle royalties of their own, which were never paid.
    # They must still open, so a pickle or a whole table gets its royalties after the checks.

    def _restore_royalties(self, table: object) -> None:
        self._keep("royalties", check_type("royalties", table, Royalties))

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        super().__setstate__({**state, "royalties": AMERICAN})
        self._restore_royalties(state.get("royalties", AMERICAN))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Returns the rules that ``to_dict`` gave. A missing setting keeps its default.

        So does a missing royalty, unless the royalty table gives all three rows.
        """
        if not isinstance(data, Mapping) or not is_whole_table(data.get("royalties")):
            return super().from_dict(data)
        rules = super().from_dict({**data, "royalties": AMERICAN})
        rules._restore_royalties(Royalties.from_dict(data["royalties"]))
        return rules

    @cached_property
    def variant(self) -> Variant:
        """Returns the variant, which says how rows are valued and what fouls."""
        return Jokers(self.jokers) if self.jokers else _MIDDLES[self.middle]

    @property
    def deck_jokers(self) -> int:
        """Returns the number of jokers that a deck must have under these rules."""
        return self.jokers

    def to_dict(self) -> dict[str, Any]:
        """Returns the rules in the types of JSON and TOML.

        A preset royalty table is given by name.
        """
        royalties = name_of(self.royalties) or self.royalties.to_dict()
        return super().to_dict() | {"royalties": royalties}

    @classmethod
    def _from_data(cls, name: str, value: Any) -> Any:
        if name == "rake" and value is not None:
            return Rake.from_dict(value)
        return read_royalties(value) if name == "royalties" else value

    @cached_property
    def _packed(self) -> tuple[bytes, bytes]:
        CORE.require(self)
        return _pack(self, may_repeat=False), _pack(self, may_repeat=True)


_DEFAULT = Rules()
# Batches, the solver and the adviser all take the rules from ``packed_rules``. They count
# points, and the rake comes off chips.
CORE = FastPath(
    name="OFC's core",
    rules=Rules,
    implements=(
        "royalties",
        "scoop_bonus",
        "fantasyland",
        "progressive",
        "repeat",
        "repeat_middle",
        "repeat_needs_both",
        "repeat_same_cards",
        "middle",
        "jokers",
    ),
    unaffected=("button_always_moves", "early_fantasyland", "rake"),
)


def check_rules(rules: Rules | None) -> Rules:
    """Returns the caller's rules, or the default ones."""
    if rules is None:
        return _DEFAULT
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be ofc.Rules, not {short_repr(rules)}")
    return rules


def check_cards(rules: Rules, cards: Row) -> Row:
    """Returns the cards, or raises if they hold a joker that the rules do not deal."""
    check_dealt(cards, JOKERS[rules.jokers :])
    return cards


def most_cards(rules: Rules) -> int:
    """Returns the most cards that Fantasyland can deal under these rules."""
    return binding.MOST_CARDS if rules.progressive else rules.variant.most_cards


def repeats_allowed(rules: Rules) -> int:
    """Returns the most repeats that can follow one entry into Fantasyland."""
    return _REPEATS_ALLOWED[rules.repeat] if rules.fantasyland else 0


def row_royalties(rules: Rules, values: Strengths) -> tuple[int, int, int]:
    """Returns what each row of a live board earns."""
    table, variant, (top, middle, bottom) = rules.royalties, rules.variant, values
    copies = _COPIES.get(top.category)
    return (
        table.top.get(RANKS[top.ranks[0]] * copies, 0) if copies else 0,
        variant.middle_royalty(table, variant.middle_category(middle)),
        table.bottom.get(FIVE_CARD_HANDS[bottom.category], 0),
    )


def _earns_repeat(rules: Rules, values: Strengths) -> bool:
    top, middle, bottom = values
    on_top = top >= TRIPS
    below = bottom >= _QUADS or (rules.repeat_middle and middle >= _FULL_HOUSE)
    return (on_top and below) if rules.repeat_needs_both else (on_top or below)


def cards_earned(rules: Rules, values: Strengths, dealt: int = 0, repeats: int = 0) -> int:
    """Returns the Fantasyland cards that a live board earns for the next hand, or 0.

    ``dealt`` is the number that it was set from in Fantasyland, or 0 for an ordinary board.
    """
    if not dealt:
        return rules.variant.entry_cards(values, rules.progressive) if rules.fantasyland else 0
    if repeats >= repeats_allowed(rules) or not _earns_repeat(rules, values):
        return 0
    return dealt if rules.repeat_same_cards else FANTASYLAND_CARDS


def _pack(rules: Rules, may_repeat: bool) -> bytes:
    table, variant, never = rules.royalties, rules.variant, binding.NEVER
    return binding.pack_rules(
        top=[
            [table.top.get(rank * copies, 0) for rank in RANKS]
            for copies in (1, 2, 0, 3)  # by category: high card, pair, two pair, trips
        ],
        middle=[variant.middle_royalty(table, at) for at in range(len(variant.middle_hands))],
        bottom=[table.bottom.get(hand, 0) for hand in FIVE_CARD_HANDS],
        scoop_bonus=rules.scoop_bonus,
        entry=variant.least_entry if rules.fantasyland else never,
        repeat_top=TRIPS if may_repeat else never,
        repeat_middle=_FULL_HOUSE if may_repeat and rules.repeat_middle else never,
        repeat_bottom=_QUADS if may_repeat else never,
        repeat_needs_both=rules.repeat_needs_both,
        progressive=rules.progressive,
        variant=variant.code,
        jokers=rules.jokers,
    )


def packed_rules(rules: Rules, repeats: int = 0) -> bytes:
    """Returns the rules as the binding takes them, for a player who has repeated so many times."""
    no_repeat, may_repeat = rules._packed
    return may_repeat if repeats < repeats_allowed(rules) else no_repeat
