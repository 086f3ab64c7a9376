"""The exact Fantasyland solver."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from numbers import Real
from typing import Literal, TypeAlias

from poker_fast._binding import ofc as binding
from poker_fast._support.checks import check_int, check_list, short_repr
from poker_fast._support.records import Record
from poker_fast.cards import ALL_BITS, Card, CardsLike, mask_of, sized
from poker_fast.errors import PokerError
from poker_fast.ofc.adviser_worth import fantasyland_values, repeat_worth
from poker_fast.ofc.boards import (
    BOARD_CARDS,
    MAX_PLAYERS,
    Action,
    Board,
    BoardLike,
    Row,
    action_of,
    board_under,
    cards_on,
    finished,
    in_one_deal,
    read_boards,
    read_cards,
    rules_of,
)
from poker_fast.ofc.rules import MAX_REPEATS, Rules, check_cards, packed_rules
from poker_fast.ofc.typical_rows import row_points

MAX_SETTINGS = binding.MOST_SETTINGS
MAX_REPEAT_VALUE = 10**6

_Found: TypeAlias = tuple[tuple[int, ...], int, bool, int]  # rows, royalties, repeats, points


class Setting(Record):
    """A way to set the cards of a Fantasyland hand.

    Attributes:
        board: The finished board. It is live, unless the cards hold no low at deuce to seven.
        royalties: The board's royalties.
        repeats: Whether the board earns another hand in Fantasyland.
        points: What the board wins from the opponents whose boards were given, plus its royalties
            from each unseen one. With no opponent it equals ``royalties``. It leaves out
            ``repeat_value``.
        discards: The cards that are left over.
    """

    _tuple_fields = "board royalties repeats points discards"

    board: Board
    royalties: int
    repeats: bool
    points: int
    discards: Row

    @property
    def action(self) -> Action:
        """Returns the setting as an action for ``Hand.apply``."""
        return action_of(*self.board.rows)


def _check_worth(value: object) -> float:
    if type(value) not in (int, float) and (isinstance(value, bool) or not isinstance(value, Real)):
        raise TypeError(
            f"repeat_value must be a number of points or 'auto', not {short_repr(value)}"
        )
    if not abs(value) <= MAX_REPEAT_VALUE:  # type: ignore[arg-type]
        raise PokerError(
            f"repeat_value must be within {MAX_REPEAT_VALUE:,} of 0, not {short_repr(value)}"
        )
    return float(value)  # type: ignore[arg-type]


def usual_repeat_value(rules: Rules, dealt: int, opponents: int) -> float:
    """Returns the default worth of a repeat from all the opponents, counting at least one."""
    return repeat_worth(fantasyland_values(rules), rules, dealt) * max(opponents, 1)


def _value_then_rows(rules: Rules, worth: float, setting: _Found) -> tuple[float, float]:
    """Orders settings by their value, and equals by what their rows should win."""
    (top, middle, bottom), _, repeats, points = setting
    strengths = binding.value_board(packed_rules(rules), (top, middle, bottom))
    return points + worth * repeats, row_points(rules, strengths)


def _setting(rules: Rules, cards: list[Card], found: _Found) -> Setting:
    """Returns the core's answer as a setting, whose rows keep the order of ``cards``."""
    (top, middle, bottom), royalties, repeats, points = found
    rows: tuple[list[Card], ...] = [], [], [], []  # the top, middle, bottom and discards
    for card in cards:
        bit = ALL_BITS[card]
        rows[0 if bit & top else 1 if bit & middle else 2 if bit & bottom else 3].append(card)
    board = board_under(rules, tuple(rows[0]), tuple(rows[1]), tuple(rows[2]))
    return Setting(
        board=board, royalties=royalties, repeats=repeats, points=points, discards=tuple(rows[3])
    )


def best_settings(
    cards: CardsLike,
    rules: Rules | None = None,
    repeat_value: float | Literal["auto"] = "auto",
    *,
    count: int = 5,
    opponents: Iterable[BoardLike] = (),
    unseen: int = 0,
    repeats_so_far: int = 0,
) -> list[Setting]:
    """Returns up to ``count`` ways to set Fantasyland, best first, each the best of its kind.

    Settings are of one kind if their rows have the same categories, and their tops the same pair or
    trips. So the list shows real choices, and not one board with its kickers swapped. The other
    arguments and the errors are those of ``solve_fantasyland``.
    """
    opponents = check_list("opponents", opponents, MAX_PLAYERS - 1, PokerError, ordered=False)
    if opponents:
        cards, *opponents = in_one_deal(cards, *opponents)
    known = read_boards(opponents) if opponents else ()
    rules = rules_of(known, rules)
    held = sized("a Fantasyland hand", read_cards(cards, rules), BOARD_CARDS, binding.MOST_CARDS)
    if known:
        mask_of(check_cards(rules, held + cards_on(known)))
    unseen = check_int("unseen", unseen, 0, MAX_PLAYERS - 1 - len(known))
    auto = isinstance(repeat_value, str) and repeat_value == "auto"
    worth = (
        usual_repeat_value(rules, len(held), len(known) + unseen)
        if auto
        else _check_worth(repeat_value)
    )
    packed = packed_rules(rules, check_int("repeats_so_far", repeats_so_far, 0, MAX_REPEATS))
    values = [binding.value_board(packed, finished(board).masks) for board in known]
    count = check_int("count", count, 1, MAX_SETTINGS)
    by_rows = auto and bool(unseen or not known)
    found = binding.solve(packed, mask_of(held), worth, values, unseen, count, with_ties=by_rows)
    if by_rows and len(found) > 1:
        found = sorted(found, key=partial(_value_then_rows, rules, worth), reverse=True)[:count]
    ordered = sorted(held, reverse=True)
    return [_setting(rules, ordered, one) for one in found]


def solve_fantasyland(
    cards: CardsLike,
    rules: Rules | None = None,
    repeat_value: float | Literal["auto"] = "auto",
    *,
    opponents: Iterable[BoardLike] = (),
    unseen: int = 0,
    repeats_so_far: int = 0,
) -> Setting:
    """Returns the best way to set a Fantasyland hand, found exactly.

    The best setting is the live board with the most royalties, plus ``repeat_value`` if it repeats.

    Args:
        cards: The 13 to 17 cards to set.
        rules: The rules to play by. The default is those of the opponents' boards, or the usual.
        repeat_value: The points that a repeat is worth, from all opponents together. Ties then go
            to the stronger bottom, middle and top, in that order. ``"auto"`` takes
            ``fantasyland_values`` from each opponent, and breaks ties by what the rows should win
            from a typical board.
        opponents: Finished boards. The solver then maximises the points won from them, before any
            cut for table stakes.
        unseen: The number of opponents in Fantasyland too. Only royalties count against them.
        repeats_so_far: How often the player has stayed, for rules that limit repeats.

    Raises:
        CardError: A card is invalid or repeated, there are not 13 to 17, or an opponent's board is
            unfinished.

    Example:
        >>> from poker_fast import ofc
        >>> best = ofc.solve_fantasyland("2c2d2h2s KcTc8c4c Qd9d5d3d 7s")
        >>> best.royalties, best.repeats
        (10, True)
    """
    return best_settings(
        cards,
        rules,
        repeat_value,
        count=1,
        opponents=opponents,
        unseen=unseen,
        repeats_so_far=repeats_so_far,
    )[0]
