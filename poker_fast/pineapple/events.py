"""The steps of a hand's history, and how they are read from the core's log."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import starmap
from struct import iter_unpack
from typing import Any, Literal, TypeAlias, get_args

from poker_fast._binding.hand import ENTRY, NO_SEAT, Entry
from poker_fast._single import as_cards
from poker_fast._support.records import Record
from poker_fast.cards import Card
from poker_fast.hands import card_names, event_data, name_of
from poker_fast.pineapple.actions import BY_TEXT, DISCARDS, RUNS, Action
from poker_fast.pineapple.streets import STREET_NAMES

# In the order of pf_event_kind.
EventKind: TypeAlias = Literal[
    "ante",
    "blind",
    "deal",
    "fold",
    "check",
    "call",
    "bet",
    "raise",
    "discard",
    "return",
    "show",
    "muck",
    "win",
    "burn",
    "board",
    "showdown",
    "runs",
    "run",
    "rake",
]
KINDS: tuple[EventKind, ...] = get_args(EventKind)

_WORDS: dict[EventKind, str] = {
    "ante": "{name} antes {chips:,}",
    "blind": "{name} posts {chips:,}",
    "deal": "{name} is dealt {cards}",
    "fold": "{name} folds",
    "check": "{name} checks",
    "call": "{name} calls {chips:,}",
    "bet": "{name} bets {total:,}",
    "raise": "{name} raises to {total:,}",
    "discard": "{name} discards {cards}",
    "return": "{name} takes back {chips:,}, uncalled",
    "show": "{name} shows {cards}",
    "muck": "{name} mucks",
    "win": "{name} wins {chips:,}",
    "run": "{name} asks to run it {times}",
    "burn": "The dealer burns {cards}",
    "board": "{street}: {cards}",
    "showdown": "Showdown",
    "runs": "The board may be run up to {runs} times",
    "rake": "The house takes {chips:,}",
}
_TIMES = {1: "once", 2: "twice"}


class Event(Record):
    """A step of a hand's history.

    A ``"burn"``, a ``"board"``, the start of a ``"showdown"`` in order, the offer of ``"runs"`` and
    the ``"rake"`` are the dealer's, and their ``seat`` is ``None``.
    """

    kind: EventKind
    """What happened, such as ``"blind"``, ``"raise"``, ``"board"`` or ``"win"``."""
    seat: int | None
    """The seat that it happened to, or ``None`` for a step of the dealer's."""
    street: int
    """The street, from 0 before the flop to 3 on the river."""
    chips: int = 0
    """The chips that moved."""
    total: int = 0
    """The seat's whole bet in the round, after a blind, a call, a bet or a raise."""
    cards: tuple[Card, ...] = ()
    """The cards dealt, discarded or shown. A view's history leaves out the hidden ones."""
    run: int = 0
    """The run of the board that a burn, a board or a win belongs to, from 0."""
    runs: int = 0
    """The number of runs that is offered, or that a seat asks for."""
    chosen: bool = False
    """Whether a show or a muck was the player's own choice, and not forced by the rules."""

    _tuple_fields = "kind seat street chips total cards"

    @classmethod
    def _upgraded(cls, old: dict[str, Any]) -> dict[str, Any]:
        if old["kind"] in ("burn", "board", "win"):
            return old | {"total": 0, "run": old["total"]}
        return old | {"total": 0, "runs": old["total"]} if old["kind"] in ("runs", "run") else old

    @property
    def action(self) -> Action | None:
        """Returns the player's action, or ``None`` for a forced step or a hidden discard."""
        kind = self.kind
        if kind in ("fold", "check", "call") or self.chosen:
            return BY_TEXT[kind]
        if kind in ("bet", "raise"):
            return Action("raise", self.total)
        if kind == "discard" and self.cards:
            return DISCARDS[self.cards[0]]
        return RUNS[self.runs - 1] if kind == "run" else None

    def describe(self, names: Sequence[str] | None = None) -> str:
        """Returns the step in words, with the players' ``names`` by seat if they are given."""
        words = _WORDS[self.kind].format(
            name=None if self.seat is None else name_of(self.seat, names),
            cards=" ".join(card_names(self.cards)) or ("in" if self.kind == "deal" else "a card"),
            street=STREET_NAMES[self.street].capitalize(),
            chips=self.chips,
            total=self.total,
            runs=self.runs,
            times=_TIMES.get(self.runs) or f"{self.runs} times",
        )
        return f"{words} (run {self.run + 1})" if self.run else words

    def to_dict(self) -> dict[str, Any]:
        """Returns the step in JSON's types. Only an offer or a choice of runs has ``runs``."""
        own = {"street": self.street, "total": self.total, "run": self.run}
        if self.runs:
            own["runs"] = self.runs
        return event_data(self, action=self.action, chips=self.chips) | own

    def __str__(self) -> str:
        return self.describe()


class Choice:
    """What release 0.1 pickled a chosen show or muck as. It is read as an ``Event``."""

    def __new__(cls, kind: EventKind, seat: int, street: int, *rest: Any) -> Any:
        return Event(kind=kind, seat=seat, street=street, cards=rest[-1], chosen=True)


@lru_cache(maxsize=4096)  # each view of a hand repeats the events of the one before
def _read_event(packed: bytes) -> Event:
    entry = Entry._make(ENTRY.unpack(packed))
    return Event(
        kind=KINDS[entry.kind],
        seat=None if entry.seat == NO_SEAT else entry.seat,
        street=entry.street,
        chips=entry.chips,
        total=entry.total,
        cards=as_cards(entry.cards[: entry.card_count]),
        run=entry.run,
        runs=entry.runs,
        chosen=bool(entry.chosen),
    )


def read_history(log: bytes) -> tuple[Event, ...]:
    """Returns the events of a log."""
    return tuple(starmap(_read_event, iter_unpack(f"{ENTRY.size}s", log)))


@lru_cache(maxsize=4096)
def _read_move(packed: bytes) -> str | None:
    action = _read_event(packed).action
    return str(action) if action else None


def last_move(log: bytes) -> str | None:
    """Returns the text of the last action in the dealer's log, if it has one."""
    for end in range(len(log), 0, -ENTRY.size):
        if move := _read_move(log[end - ENTRY.size : end]):
            return move
    return None
