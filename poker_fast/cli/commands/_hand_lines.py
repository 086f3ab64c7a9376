"""Prints judged hands in bulk: lines are laid out in a byte array, and its padding is dropped."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast.cards import NAMES
from poker_fast.values import VALUE_LIMIT, HandValue, describe

_WIDEST_TAIL = 128
_CARD_TEXT = np.array([*(f" {name}" for name in NAMES), ""], "S3")


class Style(NamedTuple):
    """A line is ``head``, the cards, and the ``tail`` of their value."""

    header: str
    head: str
    tail: Callable[[HandValue], str]


def _json_tail(value: HandValue) -> str:
    fields = {"value": value, "category": value.category.label, "description": describe(value)}
    return '", ' + json.dumps(fields)[1:]


TEXT = Style("", "", lambda value: f"\t{value}\t{describe(value)}")
JSON = Style("", '{"cards": "', _json_tail)
CSV = Style(
    "cards,value,category,description\n",
    "",
    lambda value: f',{value},{value.category.label},"{describe(value)}"',
)


class LineWriter:
    """Puts each value into words once."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._tails = np.zeros(VALUE_LIMIT, f"S{_WIDEST_TAIL}")
        self._known = np.zeros(VALUE_LIMIT, np.bool_)
        self._width = 1

    def lines(self, rows: NDArray[np.uint8], values: NDArray[np.uint16]) -> str:
        """A line for each padded row of cards."""
        for value in np.unique(values[~self._known[values]]).tolist():
            tail = self._style.tail(HandValue(value)) + "\n"
            self._tails[value], self._known[value] = tail, True
            self._width = max(self._width, len(tail))
        head = np.frombuffer(self._style.head.encode(), np.uint8)
        cards = _CARD_TEXT.take(rows[:, :7]).view(np.uint8)[:, 1:]
        tails = self._tails.view(np.uint8).reshape(-1, _WIDEST_TAIL)[values, : self._width]
        padded = np.hstack([np.broadcast_to(head, (len(rows), len(head))), cards, tails])
        return padded.tobytes().translate(None, b"\0").decode()
