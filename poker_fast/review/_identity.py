"""What tells one hand from another that was played alike, whoever's record it is in."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING, NamedTuple

from poker_fast.cards import Card, mask_of
from poker_fast.review._findings import BETTING

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

TELLING_CARDS = 5  # so many that two hands of the same players, stacks and play do not share them

_ZONES_APART = 27 * 3600  # seconds between the clocks that a site may give two players


class Occasion(NamedTuple):
    """What a record says of its hand beside the play. ``time`` is in seconds since 1970.

    ``of_site`` says that a site gave the hand its ``number``. ``viewer`` is the seat whose view
    the record is.
    """

    commitment: str | None = None
    number: str | None = None
    time: float | None = None
    venue: str | None = None
    event: str | None = None
    table: str | None = None
    of_site: bool = False
    viewer: int | None = None


class Identity(NamedTuple):
    """The facts by which two records of one hand are matched.

    ``play`` is a digest of all that every record of the hand agrees on.

    By seat, ``dealt`` counts the cards, and ``known`` is the mask of those that the record gives.
    ``board`` counts the board's cards, and ``face_up`` all that are part of the ``play``.
    """

    play: bytes
    occasion: Occasion
    dealt: tuple[int, ...]
    known: tuple[int, ...]
    board: int
    face_up: int

    @property
    def hidden(self) -> int:
        """Returns how many of the players' cards the record lacks."""
        return sum(self.dealt) - sum(map(int.bit_count, self.known))


def digest(*parts: object) -> bytes:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=16).digest()


def identify(
    hand: AnyHand, unknown: frozenset[Card], occasion: Occasion, *facts: object
) -> Identity:
    """Returns the hand's identity. ``facts`` are whatever else every record of it agrees on."""
    dealt, known = [0] * hand.seat_count, [0] * hand.seat_count
    moves: list[object] = []
    board = placed = 0
    for event in hand.history:
        cards = [card for card in event.cards if card not in unknown]
        if event.kind == "deal":
            dealt[event.seat] += len(event.cards)
            known[event.seat] |= mask_of(cards)
        elif event.kind == "board":
            board += len(cards)
            moves.append(bytes(cards))
        elif event.kind == "place":
            placed += len(event.action.cards)
            moves.append((event.seat, *map(mask_of, event.action.rows)))
        elif event.kind in BETTING:
            moves.append((event.seat, event.kind, event.chips))
    stacks = getattr(hand, "starting_stacks", None)
    play = digest(hand.game, stacks, dealt, moves, *facts)
    return Identity(play, occasion, tuple(dealt), tuple(known), board, board + placed)


def shared_cards(one: Identity, other: Identity) -> int:
    """Returns how many cards both of two records of the same play give."""
    return one.board + sum(
        [(a & b).bit_count() for a, b in zip(one.known, other.known, strict=True)]
    )


def _cards_conflict(one: Identity, other: Identity) -> bool:
    taken = 0
    for dealt, ours, theirs in zip(one.dealt, one.known, other.known, strict=True):
        held = ours | theirs
        if held.bit_count() > dealt or held & taken:
            return True
        taken |= held
    return False


def conflict(one: Identity, other: Identity) -> bool:
    """Returns whether two records cannot be of the same hand."""
    if one.play != other.play or _cards_conflict(one, other):
        return True
    a, b = one.occasion, other.occasion
    if a.commitment and b.commitment:
        return a.commitment != b.commitment
    slack = _ZONES_APART if a.of_site else 0
    if a.time is not None and b.time is not None and abs(a.time - b.time) > slack:
        return True
    pairs = (a.number, b.number), (a.venue, b.venue), (a.event, b.event), (a.table, b.table)
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def named_alike(one: Identity, other: Identity) -> bool:
    """Returns whether two records that do not conflict give their hand the same unique name."""
    a, b = one.occasion, other.occasion
    if a.commitment and b.commitment:
        return True
    timed = a.time is not None and b.time is not None
    return bool(a.number and b.number and (timed or a.venue or shared_cards(one, other)))


def dealt_alike(one: Identity, other: Identity) -> bool:
    """Returns whether two records that do not conflict share too many cards for chance."""
    return shared_cards(one, other) >= TELLING_CARDS or not (one.hidden or other.hidden)
