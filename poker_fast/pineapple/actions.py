"""What a player may do, its text, and the record of what was done."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from operator import index
from typing import Any, Literal, NamedTuple, TypeAlias

from poker_fast._support.checks import MAX_CHIPS, instance, show, whole
from poker_fast.cards import CARDS, MAX_TEXT, Card
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.hands import card_names, event_data, name_of
from poker_fast.pineapple.streets import MAX_RUNS, STREET_NAMES

ActionKind: TypeAlias = Literal[
    "fold", "check", "call", "raise", "discard", "all-in", "show", "muck", "run"
]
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


class Action(NamedTuple):
    """What a seat chooses to do.

    A bet is a raise, and ``amount`` is what the seat's bet in this round is raised to. For
    ``"run"`` it is the number of runs.
    """

    kind: ActionKind
    amount: int = 0
    card: Card | None = None

    @classmethod
    def parse(cls, text: str) -> Action:
        """The action that text such as ``"call"``, ``"raise 12"`` or ``"discard Kh"`` names."""
        return read_action(instance("an action's text", text, str))

    def __str__(self) -> str:
        if self.kind in ("raise", "run"):
            return f"{self.kind} {self.amount}"
        return self.kind if self.card is None else f"{self.kind} {Card(self.card)}"


FOLD, CHECK, CALL = Action("fold"), Action("check"), Action("call")
DISCARDS = tuple(Action("discard", 0, card) for card in CARDS)
ALL_IN, SHOW, MUCK = Action("all-in"), Action("show"), Action("muck")
RUNS = tuple(Action("run", runs) for runs in range(1, MAX_RUNS + 1))
_SIMPLE = {str(action): action for action in (FOLD, CHECK, CALL, ALL_IN, SHOW, MUCK)}
BY_TEXT = _SIMPLE | {str(action): action for action in DISCARDS + RUNS}
_NO_RAISES = range(0)
_RAISE = re.compile(r"(?:raise|bet)(?: to)? ([0-9]{1,24}|[0-9]{1,3}(?:,[0-9]{3}){1,7})")
_CHOICES = (
    "write 'fold', 'check', 'call', 'raise 12' (to 12 whole chips), 'all-in', 'discard Kh', "
    f"'show', 'muck', or 'run 1' up to 'run {MAX_RUNS}'"
)


def _from_text(text: str) -> Action:
    plain = " ".join(text.lower().split()) if len(text) <= MAX_TEXT else ""
    if plain in BY_TEXT:
        return BY_TEXT[plain]
    if plain in ("all in", "allin", "all_in"):
        return ALL_IN
    if match := _RAISE.fullmatch(plain):
        return Action("raise", int(match[1].replace(",", "")))
    if plain.startswith("discard "):
        try:
            return DISCARDS[Card(text.split(None, 1)[1])]
        except PokerError as error:
            raise IllegalActionError(f"cannot discard: {error}") from None
    raise IllegalActionError(f"{show(text)} is not an action: {_CHOICES}")


def read_action(action: object) -> Action:
    """A well-formed action. All but a raise are the constants above, and compare with ``is``."""
    if isinstance(action, str):
        return BY_TEXT.get(action) or _from_text(action)
    if not isinstance(action, Action):
        raise TypeError(f"an action is a pineapple.Action or its text, not {show(action)}")
    kind, amount, card = action
    if kind == "raise" and card is None:
        if type(amount) is int and 0 < amount <= MAX_CHIPS:
            return action
        return Action(kind, whole("a raise", amount, 1, MAX_CHIPS, IllegalActionError))
    if type(amount) is int and not amount:
        if kind == "discard" and card is not None:
            return DISCARDS[card if type(card) is Card else Card(card)]
        if isinstance(kind, str) and kind in _SIMPLE and card is None:
            return _SIMPLE[kind]
    if kind == "run" and card is None:
        return RUNS[whole("the number of runs", amount, 1, MAX_RUNS, IllegalActionError) - 1]
    raise IllegalActionError(f"{show(tuple(action))} is not an action: {_CHOICES}")


class LegalActions:
    """Fold, check or call, then each raise from the least; or the discards, or the like.

    The raises are a range, so ``in``, ``len`` and indexing cost the same at any stack. ``in`` reads
    text as ``Hand.apply`` does. ``"all-in"`` is another name for a call or a raise, so it is ``in``
    them without being listed.
    """

    __slots__ = ("_all_in", "_raises", "_simple")

    def __init__(self, simple: Sequence[Action] = ()) -> None:
        self._simple, self._raises, self._all_in = simple, _NO_RAISES, False

    def __iter__(self) -> Iterator[Action]:
        yield from self._simple
        for amount in self._raises:
            yield Action("raise", amount)

    def __len__(self) -> int:
        return len(self._simple) + len(self._raises)

    def __getitem__(self, at: int) -> Action:
        simple = self._simple
        at = range(-len(simple), len(self._raises))[index(at)]
        return simple[at] if at < 0 else Action("raise", self._raises[at])

    def __contains__(self, action: object) -> bool:
        try:
            wanted = read_action(action)
        except (PokerError, TypeError):
            return False
        if wanted is ALL_IN:
            return self._all_in
        return wanted.amount in self._raises if wanted.kind == "raise" else wanted in self._simple

    def __repr__(self) -> str:
        words = [str(action) for action in self._simple]
        if raises := self._raises:
            least, most = raises[0], raises[-1]
            words.append(f"raise {least}" if least == most else f"raise {least} to {most}")
        return f"<legal actions: {', '.join(words) or 'none'}>"


def betting_actions(
    to_call: int, may_fold: bool, raises: tuple[int, int] | None, bet: int, stack: int
) -> LegalActions:
    """The actions of a seat that is to bet, with its ``bet`` so far and its ``stack`` behind."""
    stay = CALL if to_call else CHECK
    legal = object.__new__(LegalActions)  # calling the class would double the cost
    legal._simple = (FOLD, stay) if may_fold else (stay,)
    if raises:
        least, most = raises
        legal._raises, legal._all_in = range(least, most + 1), most == bet + stack
    else:
        legal._raises, legal._all_in = _NO_RAISES, to_call == stack
    return legal


_WORDS: dict[EventKind, str] = {
    "ante": "antes {chips:,}",
    "blind": "posts {chips:,}",
    "deal": "is dealt {cards}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {chips:,}",
    "bet": "bets {total:,}",
    "raise": "raises to {total:,}",
    "discard": "discards {cards}",
    "return": "takes back {chips:,}, uncalled",
    "show": "shows {cards}",
    "muck": "mucks",
    "win": "wins {chips:,}",
    "run": "asks to run it {times}",
}
_DEALERS_WORDS: dict[EventKind, str] = {
    "burn": "The dealer burns {cards}",
    "board": "{street}: {cards}",
    "showdown": "Showdown",
    "runs": "The board may be run up to {total} times",
    "rake": "The house takes {chips:,}",
}
_TIMES = {1: "once", 2: "twice"}


class Event(NamedTuple):
    """A step of a hand's history.

    A ``"burn"``, a ``"board"``, the start of a ``"showdown"`` in order, the offer of ``"runs"`` and
    the ``"rake"`` are the dealer's, with ``seat`` None. ``street`` is 0 (preflop) to 3 (river),
    ``chips`` is what moved, and ``total`` the seat's bet in the round after a wager, or the runs
    offered or chosen.
    """

    kind: EventKind
    seat: int | None
    street: int
    chips: int = 0
    total: int = 0
    cards: tuple[Card, ...] = ()

    @property
    def action(self) -> Action | None:
        """What the player chose. ``None`` for a step that was no choice, or a hidden discard."""
        if self.kind in ("bet", "raise"):
            return Action("raise", self.total)
        if self.kind == "discard" and self.cards:
            return DISCARDS[self.cards[0]]
        if self.kind == "run":
            return RUNS[self.total - 1]
        return None if self.kind in ("show", "muck") else _SIMPLE.get(self.kind)

    @property
    def run(self) -> int:
        """The run of the board that a burn, a board or a win belongs to, from 0."""
        return self.total if self.kind in ("burn", "board", "win") else 0

    @property
    def runs(self) -> int:
        """The number of runs that are offered or chosen."""
        return self.total if self.kind in ("runs", "run") else 0

    def describe(self, names: Sequence[str] | None = None) -> str:
        """The step in words, with the players' ``names`` by seat if they are given."""
        cards = " ".join(card_names(self.cards)) or ("in" if self.kind == "deal" else "a card")
        terms = {"chips": self.chips, "total": self.total, "cards": cards}
        if self.seat is None:
            street = STREET_NAMES[self.street].capitalize()
            words = _DEALERS_WORDS[self.kind].format(street=street, **terms)
        else:
            times = _TIMES.get(self.total, f"{self.total} times")
            words = f"{name_of(self.seat, names)} {_WORDS[self.kind].format(times=times, **terms)}"
        return f"{words} (run {self.run + 1})" if self.run else words

    def to_dict(self) -> dict[str, Any]:
        """The step in JSON's types."""
        shared = event_data(self, action=self.action, chips=self.chips)
        return {**shared, "street": self.street, "total": self.total, "run": self.run}

    def __str__(self) -> str:
        return self.describe()


class Choice(Event):
    """A show or a muck that the player chose. A hand turned up by the rules is a plain event."""

    __slots__ = ()

    @property
    def action(self) -> Action:
        """What the player chose."""
        return _SIMPLE[self.kind]
