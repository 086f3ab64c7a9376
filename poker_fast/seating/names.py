"""What a player may be called, at any table and in any ledger."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable

from poker_fast._support.checks import instance, show
from poker_fast.errors import LimitError, RulesError

MAX_NAME = 200

# Python does not count these as printable, but ordinary names hold them: the zero-width non-joiner
# and joiner of Persian and the Indic scripts, and the ideographic space of Japanese.
_SPELLING_MARKS = str.maketrans("\u200c\u200d\u3000", "   ")


def check_stored_name(name: object) -> str:
    """Returns any name that a release may have stored. It is never changed, so none are merged."""
    text = instance("a name", name, str)
    if len(text) > MAX_NAME:
        raise LimitError(f"a name is at most {MAX_NAME} characters, not {len(text):,}")
    if not text:
        raise RulesError("a name cannot be empty")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise RulesError(f"a name {show(text)} is not valid Unicode") from None
    return text


def check_name(name: object, accounts: Container[str] = ()) -> str:
    """Returns a new player's name: 1 to 200 printable characters that are not all blank.

    A name among the existing ``accounts`` passes whatever it holds. Any other raises
    ``RulesError``, or ``LimitError`` if it is too long.
    """
    text = check_stored_name(name)
    visible = text if text.isprintable() else text.translate(_SPELLING_MARKS)
    if not (visible.strip() and visible.isprintable()) and text not in accounts:
        raise RulesError(f"a name is 1 to {MAX_NAME} printable characters, not {show(text)}")
    return text


def check_names(names: Iterable[object], accounts: Container[str] = ()) -> list[str]:
    """Returns the names of players who play together, if each passes and no two are alike."""
    checked = [check_name(name, accounts) for name in names]
    if len(set(checked)) < len(checked):
        raise RulesError(f"two players are named {show(Counter(checked).most_common(1)[0][0])}")
    return checked
