"""A finished hand of any game, as PHH."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import add
from typing import Any

from poker_fast._games import GAMES
from poker_fast._support.checks import at_most, instance, show, whole
from poker_fast._support.toml import key_text, value_text
from poker_fast.errors import LimitError, PokerError
from poker_fast.hands import BaseHand
from poker_fast.histories._notation import MAX_AMOUNT, VERSION, VERSION_FIELD
from poker_fast.histories._splitting import MAX_HAND_CHARS

MAX_HANDS = 100_000
_RESERVED = ("_burns", "_forced", "_meter", "_viewer")  # read if present, though not always written


def _by_seat(name: str, items: Iterable[Any], seats: int) -> list[Any]:
    listed = at_most(name, items, seats, PokerError)
    if len(listed) < seats:
        raise PokerError(f"there are {seats} seats, but {len(listed)} {name}")
    return listed


def dumps(
    hand: BaseHand[Any, Any],
    *,
    seat: int | None = None,
    names: Iterable[str] | None = None,
    stacks: Iterable[int] | None = None,
    fields: Mapping[str, Any] | None = None,
    label: int | str | None = None,
) -> str:
    """The text of a ``.phh`` file for a finished hand.

    With ``seat`` it holds only what that seat saw. ``names`` are the players', by seat. ``stacks``
    are starting stacks for a game that keeps none itself (by default 0). ``fields`` adds others of
    PHH, such as ``event``. ``label`` heads the text with ``[label]``: such texts, one after
    another, are a ``.phhs`` file.
    """
    if not isinstance(hand, BaseHand):
        raise TypeError(f"a history is of a Hand, not {show(hand)}")
    payoffs = hand.payoffs()
    seats = hand.seat_count
    viewer = None if seat is None else whole("seat", seat, 0, seats - 1)
    record = GAMES[hand.game].part("poker_fast.histories").write(hand, viewer)
    own = record["starting_stacks"]
    if stacks is not None:
        most = MAX_AMOUNT // 10
        stacks = [whole("a stack", one, -most, most) for one in _by_seat("stacks", stacks, seats)]
        if own and stacks != list(own):
            raise PokerError(f"this hand began with stacks of its own, {show(own)}")
    starting = record["starting_stacks"] = own or stacks or [0] * seats
    if names is not None:
        record["players"] = [instance("a name", n, str) for n in _by_seat("names", names, seats)]
    record["finishing_stacks"] = list(map(add, starting, payoffs))
    if viewer is not None:
        record["_viewer"] = f"p{viewer + 1}"
    if fields is not None and not isinstance(fields, Mapping):
        raise TypeError(f"fields must be a mapping, not {show(fields)}")
    # Ours go before the actions, so that a cut-off file never reads as a hand of other rules.
    record = {"variant": record["variant"], VERSION_FIELD: VERSION} | dict(
        sorted(record.items(), key=lambda item: item[0] in ("actions", "finishing_stacks"))
    )
    for name, value in (fields or {}).items():
        if name in record or name in _RESERVED:
            raise PokerError(f"the field {show(name)} is written from the hand itself")
        record[name] = value
    lines = [f"{key_text(name)} = {value_text(value)}" for name, value in record.items()]
    if label is not None:
        name = label if isinstance(label, str) else str(whole("label", label, 0, MAX_AMOUNT))
        lines = [f"[{key_text(name)}]", *lines, ""]
    text = "\n".join(lines) + "\n"
    if len(text) > MAX_HAND_CHARS:
        raise LimitError(f"a hand's history is at most {MAX_HAND_CHARS:,} characters")
    return text


def dumps_many(hands: Iterable[BaseHand[Any, Any]], *, seat: int | None = None) -> str:
    """The text of a ``.phhs`` file for finished hands, labelled from 1."""
    listed = at_most("hands", hands, MAX_HANDS, ordered=False)
    return "".join([dumps(hand, seat=seat, label=at) for at, hand in enumerate(listed, 1)])
