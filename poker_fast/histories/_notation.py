"""What the games' histories share: PHH's fields, its actions, and cards that may be unknown."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import filterfalse, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from poker_fast._support.checks import short_repr
from poker_fast.cards import ALL_NAMES, CARDS, MAX_TEXT, NAMES, Card, card_or_joker
from poker_fast.errors import (
    CardError,
    DuplicateCardError,
    FileFormatError,
    IllegalActionError,
    PokerError,
)
from poker_fast.histories.amounts import in_words

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

VERSION = 2  # of our additions to PHH. Version 1 had no money, balances or card-room rules.
VERSION_FIELD = "_poker_fast"
CANCELLED = "_cancelled"  # a field of a hand from a site's text
SITE_TIME = "_site_time"  # another: the time that follows the player's own, in brackets
MAX_AMOUNT = 10**41  # above any game's own limit
UNKNOWN = Decimal("inf")  # as PHH writes a stack that nobody noted
SPECTATOR = -1  # a viewer who has no seat

Fields = Mapping[str, Any]
Amount = int | Decimal
Seen = tuple[Card | None, ...]
# A verb, its seat (-1 for the board), and its cards, amount or text. A bare comment has no verb.
Step = tuple[str, int, Any]


class Played(NamedTuple):
    """A replayed hand. Unless ``exact``, it holds stand-ins for cards that the record hides.

    ``made_up`` are those of them that its showdown turns over. ``unknown`` has every one that a
    player or the board was dealt, and the whole hand of a player whose discard was a guess.
    """

    hand: AnyHand
    stacks: tuple[int, ...]
    exact: bool
    made_up: tuple[Card, ...] = ()
    unknown: frozenset[Card] = frozenset()


class Part(NamedTuple):
    """A run of ``size`` cards that leave the deck together, and those that a record names."""

    name: str
    size: int
    named: Sequence[Card]


def player_label(seat: int) -> str:
    """Returns PHH's name for a seat: ``p1`` for seat 0."""
    return f"p{seat + 1}"


class UnfinishedError(FileFormatError):
    """The record is sound as far as it goes, but it stops before the hand does."""


class StepError(FileFormatError):
    """A fault in the action of index ``at``, or with ``unfinished`` a record that stops there.

    The ``cause`` keeps its seats and its chips, of which ``10 ** decimals`` make a record's unit.
    """

    def __init__(self, at: int, cause: PokerError, unfinished: bool = False) -> None:
        super().__init__(cause)
        self.at, self.cause, self.unfinished, self.decimals = at, cause, unfinished, 0

    def worded(self, name: Callable[[int], str] = player_label) -> FileFormatError:
        """Returns the error for a user, with seats as ``name`` gives them and chips in units."""
        kind = UnfinishedError if self.unfinished else FileFormatError
        if isinstance(self.cause, IllegalActionError):
            return kind(self.cause.worded(name, partial(in_words, decimals=self.decimals)))
        return kind(str(self.cause))


def field(fields: Fields, name: str, kind: type, default: Any = None) -> Any:
    """Returns a field of this TOML type. Without a ``default``, a missing field is an error."""
    value = fields.get(name, default)
    if value is None:
        raise FileFormatError(f"the field {name} is missing: is the hand cut off?")
    if not isinstance(value, kind):
        wanted = {list: "a list", dict: "a table", bool: "true or false", str: "text"}[kind]
        raise FileFormatError(f"{name} must be {wanted}, not {shown(value)}")
    return value


def shown(value: object) -> str:
    """Returns a field's value as short text, for a message."""
    return str(value)[:40] if isinstance(value, Decimal) else short_repr(value)


def number(name: str, value: object) -> int | Decimal:
    """Checks and returns an amount, which may be fractional."""
    if type(value) is int and -MAX_AMOUNT < value < MAX_AMOUNT:
        return value
    if not (isinstance(value, Decimal) and value.is_finite() and -MAX_AMOUNT < value < MAX_AMOUNT):
        raise FileFormatError(f"{name} must be a number of chips, not {shown(value)}")
    return int(value) if int(value) == value else value


def _plain(values: list[Any]) -> bool:
    """Returns whether these are all whole numbers within bounds, as they nearly always are."""
    for value in values:  # noqa: SIM110 (a generator would double the cost)
        if type(value) is not int or abs(value) >= MAX_AMOUNT:
            return False
    return True


def by_seat(fields: Fields, name: str, seats: int | None) -> list[Any]:
    """Returns a field that must have an item for each seat."""
    values: list[Any] = field(fields, name, list)
    if seats is not None and len(values) != seats:
        raise FileFormatError(f"there are {seats} players, but {len(values)} amounts in {name}")
    return values


def numbers(fields: Fields, name: str, seats: int) -> tuple[Amount, ...]:
    """Returns a field with an amount for each seat, which may be fractional or unknown."""
    values = by_seat(fields, name, seats)
    if _plain(values):
        return tuple(values)
    return tuple([UNKNOWN if value == UNKNOWN else number(name, value) for value in values])


def amount(name: str, value: object) -> int:
    """Checks and returns a whole number of chips, which a file may spell ``100.0``."""
    found = number(name, value)
    if not isinstance(found, int):
        raise FileFormatError(f"{name} must be whole chips, not {shown(value)}")
    return found


def amounts(fields: Fields, name: str, seats: int | None = None) -> tuple[int, ...]:
    """Returns a field that must have whole chips for each seat."""
    values = by_seat(fields, name, seats)
    return tuple(values if _plain(values) else [amount(name, value) for value in values])


def cards_text(cards: Iterable[int], hidden: bool = False) -> str:
    """Returns cards as PHH writes them."""
    return "".join(["??" if hidden else ALL_NAMES[card] for card in cards])


_CARDS: dict[str, Card | None] = {**dict(zip(NAMES, CARDS, strict=True)), "??": None}
_PLAYERS = {player_label(seat): seat for seat in range(14)}
_PLAIN: dict[str, Step] = {
    f"{player} {verb}": (verb, seat, None)
    for player, seat in _PLAYERS.items()
    for verb in ("f", "cc", "sm")
}
_NO_ACTION = "that is not an action of this game"
_AMOUNT = re.compile(r"[0-9]{1,40}(?:\.[0-9]{1,40})?")
_HALF_KNOWN = re.compile(r"\?[cdhs?]|[2-9tjqka]\?", re.IGNORECASE)


def _seen(text: str, jokers: bool) -> Seen:
    try:
        return tuple([_CARDS[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError:
        pairs = re.findall("..?", text.replace("10", "T"))
        read = card_or_joker if jokers else Card
        return tuple([None if _HALF_KNOWN.fullmatch(pair) else read(pair) for pair in pairs])


def _seat(player: str, seats: int) -> int:
    seat = _PLAYERS.get(player.lower(), seats)
    if seat >= seats:
        raise FileFormatError(f"{short_repr(player)} is not a player: they are p1 to p{seats}")
    return seat


def _step(text: object, seats: int, jokers: bool) -> Step:
    if not isinstance(text, str):
        raise FileFormatError("an action must be text")
    code = text.partition("#")[0]
    words = code.split() if len(code) <= MAX_TEXT else ["?"]
    if not words:
        return "", -1, None
    verb, rest = words[1].lower() if len(words) > 1 else "", "".join(words[2:])
    if words[0] in ("d", "D"):
        if verb == "dh" and len(words) > 3:
            return verb, _seat(words[2], seats), _seen("".join(words[3:]), jokers)
        if verb == "db" and rest:
            return verb, -1, _seen(rest, jokers)
    elif verb in ("f", "cc", "sm") and not rest:
        return verb, _seat(words[0], seats), None
    elif verb == "cbr" and len(words) == 3:
        if not _AMOUNT.fullmatch(rest):
            raise FileFormatError(f"{short_repr(rest)} is not a number of chips")
        total = int(rest) if rest.isdigit() else amount("a bet", Decimal(rest))
        return verb, _seat(words[0], seats), total
    elif verb in ("sm", "sd") and rest:
        return (
            verb,
            _seat(words[0], seats),
            () if (verb, rest) == ("sm", "-") else _seen(rest, jokers),
        )
    elif verb == "_place" and rest:
        return verb, _seat(words[0], seats), rest
    raise FileFormatError(_NO_ACTION)


def read_steps(
    fields: Fields, seats: int, verbs: Sequence[str], jokers: bool = False
) -> list[Step]:
    """Parses the actions. ``sm`` has ``None`` for a muck, and ``()`` for the cards as dealt."""
    steps: list[Step] = []
    for text in field(fields, "actions", list):
        step = _PLAIN.get(text) if type(text) is str else None
        if step is None or step[1] >= seats:
            try:
                step = _step(text, seats, jokers)
            except PokerError as error:
                raise StepError(len(steps), error) from None
        if step[0] not in verbs and step[0]:
            raise StepError(len(steps), FileFormatError(_NO_ACTION))
        steps.append(step)
    return steps


class Sightings:
    """The cards that a record names, each in one place only: a hand, a deal, the board."""

    def __init__(self) -> None:
        self._places: dict[Card, object] = {}
        self._unnamed = filterfalse(self._places.__contains__, CARDS)

    def add(self, place: object, held: list[Card], size: int, cards: Seen, again: bool) -> None:
        """Adds ``cards`` to the ``size`` of ``held``. With ``again``, they may be there already."""
        places = self._places
        for card in cards:
            if card is None:
                continue
            if card in places:
                if not again or places[card] != place or cards.count(card) > 1:
                    raise DuplicateCardError(f"{card} is in two places")
            elif len(held) == size:
                raise CardError(f"{card} is not among the cards dealt, {cards_text(held)}")
            else:
                places[card] = place
                held.append(card)

    def least_card(self, worth: Callable[[Card], tuple[int, ...]]) -> Card:
        """Returns the card of least ``worth`` that the record never names, to use as a stand-in."""
        card = min(filterfalse(self._places.__contains__, CARDS), key=worth)
        self._places[card] = None
        return card

    def with_stand_ins(self, known: Sequence[Card], size: int) -> list[Card]:
        """Returns ``known``, filled up to ``size`` with unnamed cards. Each is used only once."""
        return [*known, *islice(self._unnamed, size - len(known))]


def check_turn(hand: AnyHand, seat: int) -> None:
    """Raises unless ``seat`` is to act."""
    if hand.player is None:
        raise FileFormatError("the play is already over")
    if hand.player != seat:
        raise IllegalActionError.about("it is {player}'s turn", player=hand.player)


def cut_off(steps: Sequence[Step], missing: str, player: int | None = None) -> FileFormatError:
    """Returns the error for actions that stop too soon. ``missing`` may name a ``{player}``."""
    cause = IllegalActionError.about(f"the hand is cut off: {missing}", player=player)
    error = StepError(len(steps) - 1, cause, unfinished=True)
    return error if steps else error.worded()
