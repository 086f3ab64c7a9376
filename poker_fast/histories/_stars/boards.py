"""The cards of the board, in each of its runs."""

from __future__ import annotations

import re

from poker_fast._support.checks import short_repr
from poker_fast.errors import FileFormatError

_CARD = re.compile(r"(?:10|[2-9TJQKA])[cdhs]", re.IGNORECASE)
_RUNS = {"": 0, "FIRST": 0, "SECOND": 1, "THIRD": 2, "FOURTH": 3}
_PLACES = {"FLOP": slice(0, 3), "TURN": slice(3, 4), "RIVER": slice(4, 5)}
_COUNTS = {"twice": 2, "two times": 2, "three times": 3, "four times": 4}


def cards_in(text: str) -> list[str]:
    """Returns the cards in the text, spelled as PHH has them."""
    return [card[:-1].upper().replace("10", "T") + card[-1].lower() for card in _CARD.findall(text)]


class Boards:
    """``first`` is the only board, unless it is run again. Each of ``others`` is whole too."""

    def __init__(self) -> None:
        self.first: list[str] = []
        self.others: dict[int, list[str]] = {}
        self.stated_runs: int | None = None

    def deal(self, heading: str, text: str, line: str) -> str:
        """Takes note of a heading such as ``SECOND TURN``. Gives what is new on the first board."""
        ordinal, _, street = heading.rpartition(" ")
        if street not in _PLACES or ordinal not in _RUNS:
            return ""
        run, cards = _RUNS[ordinal], cards_in(text)
        if run and run not in self.others:
            self.others[run] = self.first[: _PLACES[street].start]
        board = self.others[run] if run else self.first
        new = _beyond(board, cards) if len(cards) > 1 else cards
        if new is None:
            raise FileFormatError(f"{short_repr(line)} changes the cards of the board")
        board += new
        return "" if run else "".join(new)

    def complete(self, text: str) -> list[str]:
        """Returns, by street, the cards that only the summary's board has, as after an all-in."""
        dealt = len(self.first)
        self.first += _beyond(self.first, cards_in(text)) or []
        return _streets(self.first, dealt)

    def state_runs(self, words: str) -> None:
        """Notes the number of runs that the summary states, such as ``twice``."""
        self.stated_runs = _COUNTS.get(words)

    def reruns(self, shared: int) -> list[str]:
        """Returns the further runs by street. ``shared`` cards were out when the betting ended."""
        runs = 1 + len(self.others)
        if self.stated_runs not in (None, runs):
            raise FileFormatError(f"the summary tells of {self.stated_runs} boards, not {runs}")
        streets = []
        for board in self.others.values():
            if sorted(board[:shared]) != sorted(self.first[:shared]):
                raise FileFormatError("a hand with betting on two boards is another game")
            if len(board) != 5 or len(self.first) != 5:
                raise FileFormatError("each run of the board must have five cards")
            streets += _streets(board, shared)
        return streets


def _beyond(board: list[str], cards: list[str]) -> list[str] | None:
    """Returns what is new in ``cards``, or ``None`` unless they repeat the board, in any order."""
    if cards[: len(board)] == board:
        return cards[len(board) :]
    new = [card for card in cards if card not in board]
    return new if sorted(board + new) == sorted(cards) else None


def _streets(board: list[str], dealt: int) -> list[str]:
    return ["".join(board[at]) for at in _PLACES.values() if dealt <= at.start < len(board)]
