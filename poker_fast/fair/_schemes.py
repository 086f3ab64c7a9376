"""The hashing of both schemes, step by step as docs/reference/commitments.md defines it."""

from __future__ import annotations

import hmac
from collections.abc import Iterable, Sequence
from hashlib import sha256, shake_256
from typing import NamedTuple, TypeVar

from poker_fast.cards import ALL_CARDS, Card

T = TypeVar("T")

_SALT_BYTES = 32
_DRAW_BYTES = 64  # 54 cards have under 2**238 orders, so a shuffle's bias is below 2**-274
_CARD_LABELS = [b"poker_fast card 2" + bytes([card]) for card in ALL_CARDS]
_SALTS = [
    slice(_DRAW_BYTES + _SALT_BYTES * card, _DRAW_BYTES + _SALT_BYTES * (card + 1))
    for card in ALL_CARDS
]


def _key(label: bytes, fixed: str, seeds: Iterable[str]) -> bytes:
    # Sorted, so that a dealer cannot try the seeds in many orders and keep the best deck.
    parts = [label, bytes.fromhex(fixed), *sorted([seed.encode() for seed in seeds])]
    return sha256(b"".join([len(part).to_bytes(4, "big") + part for part in parts])).digest()


def _shuffled(items: Iterable[T], draw: bytes) -> list[T]:
    """Returns the permutation of the items that ``draw``, read as a number, selects."""
    number, left, taken = int.from_bytes(draw, "big"), list(items), []
    for count in range(len(left), 0, -1):
        number, index = divmod(number, count)
        taken.append(left.pop(index))
    return taken


class Committed(NamedTuple):
    """All that the secret fixes before any seed is added. Scheme 1 uses the first three fields."""

    scheme: int
    secret: str
    commitment: str
    first_order: tuple[Card, ...] = ()
    hashes: tuple[bytes, ...] = ()
    stream: bytes = b""

    def salt(self, card: Card) -> bytes:
        return self.stream[_SALTS[card]]


def commit(scheme: int, secret: str, jokers: int) -> Committed:
    if scheme == 1:
        return Committed(scheme, secret, sha256(bytes.fromhex(secret)).hexdigest())
    size = 52 + jokers
    source = shake_256(b"poker_fast dealer 2" + bytes([size]) + bytes.fromhex(secret))
    stream = source.digest(_DRAW_BYTES + _SALT_BYTES * size)
    cards = _shuffled(ALL_CARDS[:size], stream[:_DRAW_BYTES])
    # This is card_hash of each, without the cost of the calls.
    hashes = [sha256(_CARD_LABELS[card] + stream[_SALTS[card]]).digest() for card in cards]
    return Committed(scheme, secret, commitment_to(hashes), tuple(cards), tuple(hashes), stream)


def deck_order(committed: Committed, seeds: Iterable[str], jokers: int) -> tuple[Card, ...]:
    """Returns the deck, from the top. Under scheme 2, ``committed`` already holds the jokers."""
    if committed.scheme == 2:
        return tuple(in_deck_order(committed.first_order, committed.commitment, seeds))
    # The secret is not the HMAC key itself: HMAC replaces a long key by its SHA-256, which is the
    # published commitment.
    key = _key(b"poker_fast shuffle 1", committed.secret, seeds)
    cards = ALL_CARDS[: 52 + jokers]
    return tuple(sorted(cards, key=lambda card: hmac.digest(key, bytes([card]), "sha256")))


def card_hash(card: Card, salt: bytes) -> bytes:
    return sha256(_CARD_LABELS[card] + salt).digest()


def commitment_to(hashes: Sequence[bytes]) -> str:
    # What is hashed is longer than any secret, so it cannot also be revealed under scheme 1.
    return sha256(b"poker_fast deck 2" + b"".join(hashes)).hexdigest()


def in_deck_order(committed: Iterable[T], commitment: str, seeds: Iterable[str]) -> list[T]:
    """Returns the committed cards, or their hashes, as the seeds permute them in public."""
    key = _key(b"poker_fast shuffle 2", commitment, seeds)
    return _shuffled(committed, sha256(key + b"\0").digest() + sha256(key + b"\1").digest())
