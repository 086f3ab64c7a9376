"""The rules for the names of rooms, tables, tournaments and meters.

These names become parts of the names of rows in the ledger, which limits their length and their
characters. Players' names are checked by ``poker_fast.seating.names``.
"""

from __future__ import annotations

from poker_fast._support.checks import check_type, short_repr
from poker_fast.errors import IllegalActionError, RulesError

NUMBER_SIGN = "#"  # in the names of a tournament's tables, such as "Friday#2", and of no others
MAX_TITLE = 64  # so that a room's name and a table's name fit in the name of one row


def check_title(what: str, name: object, forbidden: str = "") -> str:
    """Returns the name of a room, a table or the like, or raises ``RulesError``."""
    text = check_type(what, name, str)
    if not text.strip() or len(text) > MAX_TITLE or not text.isprintable():
        raise RulesError(f"{what} is 1 to {MAX_TITLE} printable characters, not {short_repr(name)}")
    if forbidden and forbidden in text:
        raise RulesError(f"{what} cannot hold {forbidden!r}: {short_repr(text)}")
    return text


def house_name_error(what: str, name: str) -> IllegalActionError:
    """Returns the refusal of a player's call in the name of a seat or entrant of the house's."""
    return IllegalActionError(f"the {what} named {short_repr(name)} plays for the house")
