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
    """How one output format writes a hand: its ``head``, the cards, and a ``tail`` for their value.

    ``showdown`` makes one line of several hands and the numbers of their winners.
    """

    head: str
    tail: Callable[[HandValue], str]
    showdown: Callable[[list[str], list[str]], str]


def _json_tail(value: HandValue) -> str:
    fields = {"value": value, "category": value.category.label, "description": describe(value)}
    return '", ' + json.dumps(fields)[1:]


def _text_showdown(hands: list[str], winners: list[str]) -> str:
    verdict = f"hand {winners[0]} wins" if len(winners) == 1 else f"hands {', '.join(winners)} tie"
    return "\t".join([*hands, verdict])


def _json_showdown(hands: list[str], winners: list[str]) -> str:
    return f'{{"hands": [{", ".join(hands)}], "winners": [{", ".join(winners)}]}}'


TEXT = Style("", lambda value: f"\t{value}\t{describe(value)}", _text_showdown)
JSON = Style('{"cards": "', _json_tail, _json_showdown)
CSV = Style(
    "",
    lambda value: f',{value},{value.category.label},"{describe(value)}"',
    lambda hands, winners: ",".join([*hands, " ".join(winners)]),
)


def csv_header(players: int) -> str:
    """The line above those of ``CSV``."""
    names = ["cards", "value", "category", "description"]
    if players > 1:
        names = [f"{name}_{n}" for n in range(1, players + 1) for name in names] + ["winners"]
    return ",".join(names) + "\n"


def best_of_each(values: NDArray[np.uint16], players: int) -> NDArray[np.bool_]:
    """A row for each showdown, true for the hands that win or tie it."""
    showdowns = values.reshape(-1, players)
    best: NDArray[np.bool_] = showdowns == showdowns.max(axis=1, keepdims=True)
    return best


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

    def showdowns(self, rows: NDArray[np.uint8], values: NDArray[np.uint16], players: int) -> str:
        """A line for each ``players`` rows, with their winners."""
        hands, lines = self.lines(rows, values).splitlines(), []
        for at, best in enumerate(best_of_each(values, players).tolist()):
            winners = [str(number) for number, wins in enumerate(best, 1) if wins]
            lines.append(self._style.showdown(hands[at * players : (at + 1) * players], winners))
        return "".join(line + "\n" for line in lines)
