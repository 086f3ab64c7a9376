"""What a player may do, its text, and the record of what was done."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from operator import index
from typing import Any, Literal, NamedTuple, TypeAlias

from poker_fast._support.checks import MAX_CHIPS, instance, show, whole
from poker_fast.cards import CARDS, MAX_TEXT, Card, format_cards
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.hands import event_data, name_of
from poker_fast.pineapple.streets import STREET_NAMES

ActionKind: TypeAlias = Literal["fold", "check", "call", "raise", "discard"]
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
]


class Action(NamedTuple):
    """What a seat chooses to do.

    A bet is a raise, and ``amount`` is what the seat's bet in this round is raised to.
    """

    kind: ActionKind
    amount: int = 0
    card: Card | None = None

    @classmethod
    def parse(cls, text: str) -> Action:
        """The action that text such as ``"call"``, ``"raise 12"`` or ``"discard Kh"`` names."""
        return read_action(instance("an action's text", text, str))

    def __str__(self) -> str:
        if self.kind == "raise":
            return f"raise {self.amount}"
        return self.kind if self.card is None else f"{self.kind} {Card(self.card)}"


FOLD, CHECK, CALL = Action("fold"), Action("check"), Action("call")
DISCARDS = tuple(Action("discard", 0, card) for card in CARDS)
BY_TEXT = {str(action): action for action in (FOLD, CHECK, CALL, *DISCARDS)}
_NO_RAISES = range(0)
_RAISE = re.compile(r"(?:raise|bet)(?: to)? ([0-9]{1,24}|[0-9]{1,3}(?:,[0-9]{3}){1,7})")
_CHOICES = "write 'fold', 'check', 'call', 'raise 12' (to 12 whole chips) or 'discard Kh'"


def _from_text(text: str) -> Action:
    plain = " ".join(text.lower().split()) if len(text) <= MAX_TEXT else ""
    if plain in BY_TEXT:
        return BY_TEXT[plain]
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
        if kind in ("fold", "check", "call") and card is None:
            return BY_TEXT[kind]
    raise IllegalActionError(f"{show(tuple(action))} is not an action: {_CHOICES}")


class LegalActions:
    """Fold, check or call, then each raise from the least; or the discards.

    The raises are a range, so ``in``, ``len`` and indexing cost the same at any stack. ``in`` reads
    text as ``Hand.apply`` does.
    """

    __slots__ = ("_raises", "_simple")

    def __init__(self, simple: Sequence[Action] = (), raises: tuple[int, int] | None = None):
        self._simple = simple
        self._raises = range(raises[0], raises[1] + 1) if raises else _NO_RAISES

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
        return wanted.amount in self._raises if wanted.kind == "raise" else wanted in self._simple

    def __repr__(self) -> str:
        words = [str(action) for action in self._simple]
        if raises := self._raises:
            least, most = raises[0], raises[-1]
            words.append(f"raise {least}" if least == most else f"raise {least} to {most}")
        return f"<legal actions: {', '.join(words) or 'none'}>"


def betting_actions(to_call: int, may_fold: bool, raises: tuple[int, int] | None) -> LegalActions:
    """The actions of a seat that is to bet."""
    stay = CALL if to_call else CHECK
    return LegalActions((FOLD, stay) if may_fold else (stay,), raises)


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
}


class Event(NamedTuple):
    """A step of a hand's history.

    A ``"burn"`` and a ``"board"`` are the dealer's, with ``seat`` None. ``street`` is 0 (preflop)
    to 3 (river), ``chips`` is what moved, and ``total`` the seat's bet in the round after a wager.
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
        return BY_TEXT.get(self.kind)

    def describe(self, names: Sequence[str] | None = None) -> str:
        """The step in words, with the players' ``names`` by seat if they are given."""
        cards = format_cards(self.cards) or ("in" if self.kind == "deal" else "a card")
        if self.seat is None:
            street = STREET_NAMES[self.street].capitalize()
            return f"The dealer burns {cards}" if self.kind == "burn" else f"{street}: {cards}"
        words = _WORDS[self.kind].format(chips=self.chips, total=self.total, cards=cards)
        return f"{name_of(self.seat, names)} {words}"

    def to_dict(self) -> dict[str, Any]:
        """The step in JSON's types."""
        shared = event_data(self, action=self.action, chips=self.chips)
        return {**shared, "street": self.street, "total": self.total}

    def __str__(self) -> str:
        return self.describe()
