"""What a player may do, and its text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from importlib import import_module
from operator import index
from typing import Literal, NamedTuple, TypeAlias, get_args

from poker_fast._support.checks import MAX_CHIPS, check_int, check_type, short_repr
from poker_fast._support.numerals import whole_number
from poker_fast.cards import CARDS, MAX_TEXT, Card
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.pineapple.streets import MAX_RUNS

# In the order of pf_move.
ActionKind: TypeAlias = Literal[
    "fold", "check", "call", "raise", "discard", "all-in", "show", "muck", "run"
]


class Action(NamedTuple):
    """What a seat chooses to do. Wherever an action is taken, its text will do as well.

    Attributes:
        kind: One of ``"fold"``, ``"check"``, ``"call"``, ``"raise"``, ``"all-in"``, ``"discard"``,
            ``"show"``, ``"muck"`` and ``"run"``. A bet is a ``"raise"``.
        amount: For a raise, the seat's whole bet in this round afterwards. For ``"run"``, the
            number of runs. Otherwise it is 0.
        card: The card to discard, or ``None`` for any other action.
    """

    kind: ActionKind
    amount: int = 0
    card: Card | None = None

    @classmethod
    def parse(cls, text: str) -> Action:
        """Returns the action for text such as ``"call"``, ``"raise 12"`` or ``"discard Kh"``.

        Raises ``IllegalActionError`` if the text is not an action.
        """
        return read_action(check_type("an action's text", text, str))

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
_MOVES = {kind: move for move, kind in enumerate(get_args(ActionKind))}
_BEYOND_ANY_STACK = MAX_CHIPS + 1
# An amount has no point, since "8.00" may be money where a chip is a cent.
_RAISE = re.compile(r"(?:raise|bet)(?: to)? ([0-9][0-9,_ ]*)")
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
    if (match := _RAISE.fullmatch(plain)) and (total := whole_number(match[1])) is not None:
        return Action("raise", total)
    if plain.startswith("discard "):
        try:
            return DISCARDS[Card(text.split(None, 1)[1])]
        except PokerError as error:
            raise IllegalActionError(f"cannot discard: {error}") from None
    raise IllegalActionError(f"{short_repr(text)} is not an action: {_CHOICES}")


def read_action(action: object) -> Action:
    """Returns a well-formed action, given an ``Action`` or its text.

    Any action but a raise is one of the constants above, so it may be compared with ``is``.
    """
    if isinstance(action, str):
        return BY_TEXT.get(action) or _from_text(action)
    if not isinstance(action, Action):
        raise TypeError(f"an action is a pineapple.Action or its text, not {short_repr(action)}")
    kind, amount, card = action
    if kind == "raise" and card is None:
        if type(amount) is int and 0 < amount <= MAX_CHIPS:
            return action
        return Action(kind, check_int("a raise", amount, 1, MAX_CHIPS, IllegalActionError))
    if type(amount) is int and not amount:
        if kind == "discard" and card is not None:
            return DISCARDS[card if type(card) is Card else Card(card)]
        if isinstance(kind, str) and kind in _SIMPLE and card is None:
            return _SIMPLE[kind]
    if kind == "run" and card is None:
        return RUNS[check_int("the number of runs", amount, 1, MAX_RUNS, IllegalActionError) - 1]
    raise IllegalActionError(f"{short_repr(tuple(action))} is not an action: {_CHOICES}")


def encode_action(given: object) -> tuple[int, int]:
    """Returns an action as the core takes it: the move, and its amount or its card."""
    kind, amount, card = read_action(given)
    return _MOVES[kind], min(amount, _BEYOND_ANY_STACK) if card is None else card


class LegalActions:
    """The actions open to a seat, as a sequence.

    When the seat is to bet they are a fold if it may, a check or a call, and each raise from the
    smallest. The raises are kept as a range, so ``in``, ``len`` and indexing cost the same at any
    stack. ``in`` reads text as ``Hand.apply`` does. ``"all-in"`` is another name for a call or a
    raise, so it can be ``in`` the actions without being listed.
    """

    __slots__ = ("_all_in", "_raises", "_simple")

    def __init__(
        self, simple: Sequence[Action] = (), raises: range = range(0), all_in: bool = False
    ) -> None:
        self._simple, self._raises, self._all_in = simple, raises, all_in

    def __iter__(self) -> Iterator[Action]:
        yield from self._simple
        for amount in self._raises:
            yield Action("raise", amount)

    def __len__(self) -> int:
        return len(self._simple) + len(self._raises)

    def __getitem__(self, at: int) -> Action:
        simple = self._simple
        # Indexing a range checks the bounds. The raises count from 0, and the others lie below.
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


def __getattr__(name: str) -> object:
    """Finds the classes of events, which the pickles of release 0.1 look for here."""
    if name not in ("Choice", "Event"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("poker_fast.pineapple.events"), name)
