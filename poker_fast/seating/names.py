"""What a player may be called, at any table and in any ledger.

A new name must be printable, and must not look the same as that of another player at the table. A
name that is stored already passes a looser check, so that every existing account can play.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container, Iterable

from poker_fast._support.checks import check_type, short_repr
from poker_fast.errors import LimitError, RulesError

MAX_NAME = 200

# Python does not count these as printable, but ordinary names hold them: the zero-width non-joiner
# and joiner of Persian and the Indic scripts, and the ideographic space of Japanese.
_SPELLING_MARKS = str.maketrans("\u200c\u200d\u3000", "   ")
# What takes up no room: the soft hyphen, joiners, marks of direction, variation selectors, tags,
# and the fillers of Hangul.
_ZERO_WIDTH = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]"
)


def check_stored_name(name: object) -> str:
    """Returns any name that a release may have stored. It is never changed, so none are merged."""
    text = check_type("a name", name, str)
    if len(text) > MAX_NAME:
        raise LimitError(f"a name is at most {MAX_NAME} characters, not {len(text):,}")
    if not text:
        raise RulesError("a name cannot be empty")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise RulesError(f"a name {short_repr(text)} is not valid Unicode") from None
    return text


def check_name(name: object, accounts: Container[str] = ()) -> str:
    """Returns a new player's name: 1 to 200 printable characters that are not all blank.

    A name among the existing ``accounts`` passes whatever it holds. Any other raises
    ``RulesError``, or ``LimitError`` if it is too long.
    """
    text = check_stored_name(name)
    visible = text if text.isprintable() else text.translate(_SPELLING_MARKS)
    if not (visible.strip() and visible.isprintable()) and text not in accounts:
        raise RulesError(f"a name is 1 to {MAX_NAME} printable characters, not {short_repr(text)}")
    return text


def appearance(name: str) -> str:
    """Returns a key that is equal for names that look the same. Case counts.

    It is the name in Unicode's form NFKC, without zero-width marks, and with its white space
    trimmed and collapsed.
    """
    return " ".join(unicodedata.normalize("NFKC", _ZERO_WIDTH.sub("", name)).split())


def check_distinct(name: str, others: Iterable[str]) -> None:
    """Raises ``RulesError`` if a new player's name looks the same as one of the ``others``."""
    key = appearance(name)
    for other in others:
        if other == name:
            raise RulesError(f"two players are named {short_repr(name)}")
        if appearance(other) == key:
            raise RulesError(
                f"the name {short_repr(name)} looks the same as {short_repr(other)}, who plays"
            )


def check_names(names: Iterable[object], accounts: Container[str] = ()) -> list[str]:
    """Returns the names of players who play together, if each passes and no two look alike."""
    checked: dict[str, str] = {}
    for name in [check_name(name, accounts) for name in names]:
        if (key := appearance(name)) in checked:
            check_distinct(name, [checked[key]])
        checked[key] = name
    return list(checked.values())
