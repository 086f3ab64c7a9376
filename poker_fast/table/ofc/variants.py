"""The wording for each variant of OFC. The library does the judging and the scoring."""

from __future__ import annotations

from typing import NamedTuple

from poker_fast import ofc


class Wording(NamedTuple):
    """The phrases that differ between variants. The defaults are those of the usual game."""

    choice: str
    """In OPTIONS."""
    headline: str = ""
    reminder: str = "The bottom row must be at least the middle, and the middle at least the top"
    live: str = "bottom ≥ middle ≥ top"
    entry: str = "Queens or better on top of a live board earn Fantasyland"
    cards: str = "14 cards"
    """What that deals, unless it is progressive."""
    note: str = ""
    lows: tuple[tuple[str, str], ...] = ()
    """If the middle is a low: the name of each kind, and one such row."""


_WILD = (
    "A joker stands for any card that is not in its row, and stays wild until the board is "
    "finished. It makes the best bottom, then the best middle and top that do not foul."
)
VARIANTS = {  # by middle and jokers
    ("high", 0): Wording("none"),
    ("deuce", 0): Wording(
        "deuce to seven in the middle",
        "deuce to seven",
        reminder="The middle must be a ten-high low or better, and the bottom at least the top",
        live="bottom ≥ top and the middle is a low",
        entry="Kings or better on top of a live board, or 7-5-4-3-2 in its middle, "
        "earn Fantasyland",
        cards="14 cards (15 for both)",
        note="A low is ten-high or lower, with no pair, straight or flush. Aces are high. "
        "The lower hand wins the row, and 7-5-4-3-2 is the best.",
        lows=(
            ("7-5-4-3-2", "7c 5d 4d 3d 2d"),
            ("Seven-high", "7c 6d 4d 3d 2d"),
            ("Eight-high", "8c 6d 4d 3d 2d"),
            ("Nine-high", "9c 6d 4d 3d 2d"),
            ("Ten-high", "Tc 6d 4d 3d 2d"),
        ),
    ),
    ("high", 1): Wording("one joker", "1 joker", note=f"The deck has a joker, X1. {_WILD}"),
    ("high", 2): Wording(
        "two jokers", "2 jokers", note=f"The deck has two jokers, X1 and X2. {_WILD}"
    ),
}


def wording(rules: ofc.Rules) -> Wording:
    return VARIANTS[rules.middle, rules.jokers]


def low_royalties(rules: ofc.Rules) -> list[tuple[str, int]]:
    """Lists each kind of low hand, with the royalty that the library pays for it."""
    top, bottom = "4h 3h 2s", "Ks Qs Jh 9h 8h"
    return [
        (name, ofc.Board(top, low, bottom).shown_rows(rules)[1].royalty)
        for name, low in wording(rules).lows
    ]
