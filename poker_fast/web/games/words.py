"""Text that the games' pages share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from poker_fast.values import describe
from poker_fast.web._wire import Json


@cache
def hand_words(value: int) -> str:
    """Returns a hand's name without its kickers, as in ``pair, tens``."""
    return ", ".join(part for part in describe(value).split(", ") if "kicker" not in part)


def section(
    kind: str,
    heading: str,
    *paragraphs: object,
    columns: Sequence[str] = (),
    rows: Iterable[Sequence[str]] = (),
) -> Json:
    """Returns a part of the rules in words. A paragraph that is empty or false is left out."""
    return {
        "kind": kind,
        "heading": heading,
        "paragraphs": [str(text) for text in paragraphs if text],
        "columns": list(columns),
        "rows": list(map(list, rows)),
    }
