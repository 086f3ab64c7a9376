"""Names and numbers as the table writes them."""

from __future__ import annotations

from collections.abc import Container, Iterable
from itertools import count, islice

import poker_fast as pf
from poker_fast.seating import appearance, check_name

_LONGEST_LABEL = 40
_BRIEF = {
    pf.Category.THREE_OF_A_KIND: "trips",
    pf.Category.FOUR_OF_A_KIND: "quads",
    pf.Category.STRAIGHT_FLUSH: "str. flush",
    pf.Category.ROYAL_FLUSH: "royal",
}
_GUESTS = "Bea Cyrus Dara Emil Fay Goran Hana Ivo June Kofi Lena Milo Nour Otto"


def plain(text: str) -> str:
    """Returns the text with its control characters escaped, so that a terminal only shows them."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def player_name(typed: str) -> str:
    """Returns the name of a player's account and seat, as they typed it at the command line."""
    return check_name(plain(typed.strip()))


def seat_label(name: str) -> str:
    """Returns a name as the table shows it: never blank, and short enough for a line of play."""
    label = plain(name) if name.strip() else repr(name)
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def bot_names(player: str, wanted: int, accounts: Container[str] = ()) -> list[str]:
    """Returns names for bots. None looks like the player's name, and none is an account's."""
    names = (f"{name} {n}" if n > 1 else name for n in count(1) for name in _GUESTS.split())
    own = appearance(player).lower()
    return list(islice((n for n in names if n.lower() != own and n not in accounts), wanted))


def signed(chips: int) -> str:
    return f"{chips:+,}" if chips else "0"


def short(chips: int) -> str:
    """Formats chips in at most seven characters, for the tight places on the felt."""
    if abs(chips) < 100_000:
        return f"{chips:,}"
    step = min((len(str(abs(chips))) - 1) // 3, 4)
    return f"{chips / 1000**step:.4g}{'kMBT'[step - 1]}"


def net_texts(chips: int) -> list[str]:
    """Returns ever shorter ways to write a win or a loss, down to five characters."""
    sign, size = "+" if chips > 0 else "-" if chips else "", abs(chips)
    texts = [f"{sign}{size:,}", f"{sign}{short(size)}"]
    if size >= 1000:
        step = min((len(str(size)) - 1) // 3, 4)
        tenths = 10 * size // 1000**step
        figure = f"{tenths / 10:g}" if tenths < 100 else str(tenths // 10)
        texts.append(f"{sign}{figure}{'kMBT'[step - 1]}")
    return texts


def brief(category: pf.Category) -> str:
    """Returns the name of a hand category in at most ten characters."""
    return _BRIEF.get(category, category.label)


def listed(words: Iterable[str], joint: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last


def sentence(text: object) -> str:
    """Returns one of the library's messages with a capital letter and a full stop."""
    words = plain(str(text))
    return words[:1].upper() + words[1:].rstrip(".") + "."
