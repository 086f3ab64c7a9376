"""What every stored format shares: the versioned JSON envelope."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from poker_fast._support.checks import error_text, short_repr
from poker_fast._support.text import as_text
from poker_fast.errors import FileFormatError, LimitError, PokerError

MAX_STATE_CHARS = 1 << 20
# No rule ends a war of raises, so these grow without bound. This is about a million actions.
_LONGER = dict.fromkeys(("hand", "pineapple_table", "room_table", "solution"), 1 << 24)
_LONGER["tournament"] = 1 << 26  # of 10,000 players

compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def _check_size(kind: str, text: str | bytes) -> None:
    limit = _LONGER.get(kind, MAX_STATE_CHARS)
    if len(text) > limit:
        raise LimitError(f"a saved {kind} is at most {limit:,} characters, not {len(text):,}")


def check_version(what: str, version: object, newest: int) -> None:
    """Refuses a format's version unless this release can read it."""
    if type(version) is not int or version < 1:
        raise FileFormatError(
            f"{what} has version {short_repr(version)}: a version is a whole number from 1, "
            "unquoted"
        )
    if version > newest:
        raise FileFormatError(
            f"{what} has version {short_repr(version)}, and this release reads up to {newest}: "
            "upgrade poker-fast"
        )


def dump_state(kind: str, version: int, body: Mapping[str, Any]) -> str:
    """Returns ``body`` as JSON, marked with its kind and that kind's version.

    It raises ``LimitError`` rather than write a text too long for ``load_state`` to read.
    """
    marked = {"format": f"poker_fast.{kind}", "version": version, **body}
    text = compact_json(marked)
    _check_size(kind, text)
    return text


def appended(kind: str, text: str, item: str) -> str:
    """Returns the text of ``dump_state`` with one more item in the list that is its last field."""
    head = text.removesuffix("]}")
    text = f"{head}{'' if head.endswith('[') else ','}{compact_json(item)}]}}"
    _check_size(kind, text)
    return text


@contextmanager
def load_state(kind: str, newest: int, text: str | bytes) -> Iterator[dict[str, Any]]:
    """Parses the text of ``dump_state``, for use in a ``with`` block.

    Inside the block, a missing or ill-typed field, or a value that the rules refuse, becomes a
    ``FileFormatError``.
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"a saved {kind} is JSON text, not {short_repr(text)}")
    _check_size(kind, text)
    text = as_text(text)
    try:
        state = json.loads(text)
    except RecursionError:
        raise FileFormatError(f"not a saved {kind}: the JSON is nested too deeply") from None
    except ValueError as error:
        raise FileFormatError(f"not a saved {kind}: bad JSON ({error})") from None
    if not isinstance(state, dict) or state.get("format") != f"poker_fast.{kind}":
        raise FileFormatError(f"not a saved {kind}: its format is not 'poker_fast.{kind}'")
    check_version(f"the saved {kind}", state.get("version"), newest)
    try:
        yield state
    except (FileFormatError, LimitError):
        raise
    except KeyError as error:
        raise FileFormatError(f"the saved {kind} lacks {short_repr(error.args[0])}") from None
    except (PokerError, TypeError, AttributeError, IndexError, ValueError) as error:
        raise FileFormatError(f"the saved {kind} is damaged: {error_text(error)}") from None
