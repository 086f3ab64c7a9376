"""Writes a finished hand of any game as PHH."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import add
from typing import TYPE_CHECKING, Any

from poker_fast._support.checks import check_int, check_list, check_type, short_repr
from poker_fast._support.toml import key_text, value_text
from poker_fast.errors import LimitError, PokerError
from poker_fast.hands import BaseHand
from poker_fast.histories._checking import part_for
from poker_fast.histories._money import BALANCES, DECIMALS, as_money
from poker_fast.histories._notation import MAX_AMOUNT, SPECTATOR, UNKNOWN, VERSION, VERSION_FIELD
from poker_fast.histories._splitting import MAX_HAND_CHARS
from poker_fast.histories.amounts import MAX_DECIMALS

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

MAX_HANDS = 100_000
# Read if present, though not always written.
_RESERVED = ("_bomb_pot", "_burns", "_forced", "_meter", "_runs", "_viewer", BALANCES, DECIMALS)
_LAST = ("actions", "finishing_stacks", "winnings")


def _by_seat(name: str, items: Iterable[Any], seats: int) -> list[Any]:
    listed = check_list(name, items, seats, PokerError)
    if len(listed) < seats:
        raise PokerError(f"there are {seats} seats, but {len(listed)} {name}")
    return listed


def _check_one_view(seat: int | None, spectator: bool, dealer: bool) -> None:
    given = [
        seat is not None,
        check_type("spectator", spectator, bool),
        check_type("dealer", dealer, bool),
    ]
    if not any(given):
        raise TypeError(
            "say whose view to write: seat=N for what that seat saw, spectator=True for what "
            "everyone saw, or dealer=True for every card"
        )
    if sum(given) > 1:
        raise PokerError("a history has one view: give only one of seat, spectator and dealer")


def _results(starting: Sequence[int], payoffs: Sequence[int]) -> dict[str, Any]:
    """Returns the fields for the starting and finishing stacks.

    PHH allows no empty stack and no debt, so a balance that is either is written as unknown.
    """
    finishing = list(map(add, starting, payoffs))
    valid = [before > 0 and after >= 0 for before, after in zip(starting, finishing, strict=True)]
    stacks = {"starting_stacks": starting, "finishing_stacks": finishing}
    if all(valid):
        return stacks
    fields = {
        name: [stack if known else UNKNOWN for stack, known in zip(values, valid, strict=True)]
        for name, values in stacks.items()
    }
    return fields | {BALANCES: stacks, "winnings": [max(0, net) for net in payoffs]}


def dumps(
    hand: AnyHand,
    *,
    seat: int | None = None,
    names: Iterable[str] | None = None,
    stacks: Iterable[int] | None = None,
    fields: Mapping[str, Any] | None = None,
    label: int | str | None = None,
    spectator: bool = False,
    dealer: bool = False,
    decimals: int = 0,
) -> str:
    """Returns the text of a ``.phh`` file for a finished hand.

    Say whose view to write, with exactly one of ``seat``, ``spectator`` and ``dealer``.

    Args:
        hand: A finished hand of any game, or a ``caribbean.Round``.
        seat: Writes only what this seat saw.
        names: The players' names, by seat.
        stacks: The starting stacks, for a game that keeps none itself.
        fields: Further PHH fields, such as ``event``.
        label: Heads the text with ``[label]``. Such texts can be joined into a ``.phhs`` file.
        spectator: Writes only what everyone saw.
        dealer: Writes every card, including folded hands and discards.
        decimals: Writes amounts as money. With 2, 250 chips are written as 2.50.

    Raises:
        TypeError: No view was given.
        PokerError: The hand is not finished, several views were given, the names or stacks do not
            fit the hand, or ``fields`` has one that is written from the hand itself.

    Example:
        >>> from poker_fast import histories, pineapple
        >>> hand = pineapple.Hand(pineapple.Rules(), [50, 50])
        >>> hand.apply("fold")
        >>> histories.loads(histories.dumps(hand, spectator=True)).fields["actions"]
        ['d dh p1 ??????', 'd dh p2 ??????', 'p2 f']
    """
    if not isinstance(hand, BaseHand):
        raise TypeError(f"a history is of a Hand, not {short_repr(hand)}")
    _check_one_view(seat, spectator, dealer)
    payoffs = hand.payoffs()
    seats = hand.seat_count
    viewer = SPECTATOR if spectator else None if dealer else check_int("seat", seat, 0, seats - 1)
    decimals = check_int("decimals", decimals, 0, MAX_DECIMALS)
    record = part_for(hand.game).write(hand, viewer)
    own = record["starting_stacks"]
    if stacks is not None:
        most = MAX_AMOUNT // 10
        stacks = [
            check_int("a stack", one, -most, most) for one in _by_seat("stacks", stacks, seats)
        ]
        if own and stacks != list(own):
            raise PokerError(f"this hand began with stacks of its own, {short_repr(own)}")
    record |= _results(own or stacks or [0] * seats, payoffs)
    if names is not None:
        record["players"] = [check_type("a name", n, str) for n in _by_seat("names", names, seats)]
    if viewer is not None:
        record["_viewer"] = "spectator" if spectator else f"p{viewer + 1}"
    if decimals:
        record = as_money(record, decimals)
    if fields is not None and not isinstance(fields, Mapping):
        raise TypeError(f"fields must be a mapping, not {short_repr(fields)}")
    # Ours go before the actions, so that a cut-off file never reads as a hand of other rules.
    record = {"variant": record["variant"], VERSION_FIELD: VERSION} | dict(
        sorted(record.items(), key=lambda item: item[0] in _LAST)
    )
    for name, value in (fields or {}).items():
        if (name in record and name != "winnings") or name in _RESERVED:
            raise PokerError(f"the field {short_repr(name)} is written from the hand itself")
        record[name] = value
    lines = [f"{key_text(name)} = {value_text(value)}" for name, value in record.items()]
    if label is not None:
        name = label if isinstance(label, str) else str(check_int("label", label, 0, MAX_AMOUNT))
        lines = [f"[{key_text(name)}]", *lines, ""]
    text = "\n".join(lines) + "\n"
    if len(text) > MAX_HAND_CHARS:
        raise LimitError(f"a hand's history is at most {MAX_HAND_CHARS:,} characters")
    return text


def dumps_many(
    hands: Iterable[AnyHand],
    *,
    seat: int | None = None,
    spectator: bool = False,
    dealer: bool = False,
    decimals: int = 0,
) -> str:
    """Returns the text of a ``.phhs`` file for finished hands, labelled from 1.

    The options and the errors are those of ``dumps``, so one of ``seat``, ``spectator`` and
    ``dealer`` is required. Raises ``LimitError`` for more than 100,000 hands.
    """
    _check_one_view(seat, spectator, dealer)
    listed = check_list("hands", hands, MAX_HANDS, ordered=False)
    write = partial(dumps, seat=seat, spectator=spectator, dealer=dealer, decimals=decimals)
    return "".join([write(hand, label=at) for at, hand in enumerate(listed, 1)])
