"""What a guest may be called. Strangers choose these names, so none may pass for another."""

from __future__ import annotations

import re
import unicodedata

from poker_fast._support.checks import short_repr
from poker_fast.errors import RulesError
from poker_fast.seating import appearance, check_name
from poker_fast.web import _limits as limits

# The Cyrillic and Greek letters, and the digits, that are drawn like Latin letters.
_LIKE_LATIN = str.maketrans(
    "авеѕіјкмнорстухһԁԛԝӏ" + "αβεζηικμνορτυχ" + "01i|ıɑɡ",
    "abesljkmhopctyxhdqwl" + "abezhlkmnoptyx" + "ollllag",
)
_ACCENTS_AND_BLANKS = re.compile("[\u0300-\u036f\u2800 ]")
_OF_THE_HOUSE = re.compile(r"bot\b.*|(dea|hou)(ler|se)( ?\d+)?")


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKD", appearance(name).casefold()).translate(_LIKE_LATIN)


def likeness(name: str) -> str:
    """Returns a key that is equal for names that differ only in case, accents, spaces or script."""
    return _ACCENTS_AND_BLANKS.sub("", _plain(name))


def tidy_name(typed: str) -> str:
    """Returns a name as it is kept, if it is one that a member may have."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise RulesError(f"a name is 1 to {limits.NAME_CHARACTERS} characters, not {len(name):,}")
    if not likeness(check_name(name)):
        raise RulesError(f"the name {short_repr(name)} cannot be seen")
    if "/" in name or "#" in name:
        raise RulesError(f"a name cannot hold / or #: {short_repr(name)}")
    if _OF_THE_HOUSE.fullmatch(re.sub("[\u0300-\u036f]", "", _plain(name))):
        raise RulesError(f"the name {short_repr(name)} is kept for the dealer and the bots")
    return name
