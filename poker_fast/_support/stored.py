"""What every stored format shares: decoding text, and the versioned JSON envelope."""

from __future__ import annotations

import codecs
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from poker_fast._support.checks import reason, show
from poker_fast.errors import FileFormatError, LimitError, PokerError

MAX_STATE_CHARS = 1 << 20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # begins like UTF-16's mark, so it is tried first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(start: bytes) -> str:
    """The codec for a text file that starts so. Each codec drops a byte-order mark."""
    return next((name for mark, name in _MARKS if start.startswith(mark)), "utf-8-sig")


def decode_text(data: bytes) -> str:
    """A whole file as people save it (UTF-8, UTF-16, Windows-1252), with ``\\n`` for line ends."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8-sig":
            raise FileFormatError(f"the {encoding.upper()} text is damaged or cut off") from None
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise FileFormatError("not text: it holds NUL bytes (save it as UTF-8)")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_version(what: str, version: object, newest: int) -> None:
    """Refuses a format's version unless this release can read it."""
    if type(version) is not int or version < 1:
        raise FileFormatError(
            f"{what} has version {show(version)}: a version is a whole number from 1, unquoted"
        )
    if version > newest:
        raise FileFormatError(
            f"{what} has version {show(version)}, and this release reads up to {newest}: "
            "upgrade poker-fast"
        )


def dump_state(kind: str, version: int, body: Mapping[str, Any]) -> str:
    """``body`` as JSON, marked with its kind and that kind's version."""
    marked = {"format": f"poker_fast.{kind}", "version": version, **body}
    return json.dumps(marked, separators=(",", ":"))


@contextmanager
def load_state(
    kind: str, newest: int, text: str | bytes, limit: int = MAX_STATE_CHARS
) -> Iterator[dict[str, Any]]:
    """Gives what ``dump_state`` wrote. Inside the block, a missing or ill-typed field, or a value
    that the rules refuse, becomes a ``FileFormatError``."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"a saved {kind} is JSON text, not {show(text)}")
    if len(text) > limit:
        raise LimitError(f"a saved {kind} is at most {limit:,} characters, not {len(text):,}")
    text = decode_text(text) if isinstance(text, bytes) else text.removeprefix("\ufeff")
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
        raise FileFormatError(f"the saved {kind} lacks {show(error.args[0])}") from None
    except (PokerError, TypeError, AttributeError, IndexError, ValueError) as error:
        raise FileFormatError(f"the saved {kind} is damaged: {reason(error)}") from None
