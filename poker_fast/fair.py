"""Shuffles that the players can check: commit, add seeds, deal, reveal.

docs/fair-shuffles.md defines the scheme. It is frozen: old reveals must verify for ever.
"""

from __future__ import annotations

import hashlib
import hmac
import os
import re
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from poker_fast._support.checks import at_most, instance, show
from poker_fast._support.stored import dump_state, load_state
from poker_fast.cards import ALL_CARDS, Card
from poker_fast.decks import Deck, check_jokers, dealing_once
from poker_fast.errors import IllegalActionError, LimitError, PokerError

__all__ = ["CommitmentError", "Reveal", "Shuffle"]

MAX_SEEDS = 64
MAX_SEED_BYTES = 1024

_VERSION = 1
_LABEL = b"poker_fast shuffle 1"
_SECRET_BYTES = range(32, 1025)
_NOT_HEX = re.compile("[^0-9a-f]")


class CommitmentError(PokerError):
    """A revealed secret that is not the one which the dealer committed to."""


def _hex(name: str, text: object, sizes: range) -> str:
    """Hex as people paste it (upper case, ``0x``, broken over lines), made plain."""
    typed = instance(name, text, str)
    if len(typed) > 8 * sizes.stop:
        raise LimitError(f"{name} is too long: it is at most {2 * sizes[-1]:,} hex digits")
    digits = "".join(typed.split()).lower().removeprefix("0x")
    if stray := _NOT_HEX.search(digits):
        raise PokerError(f"{name} must be hex digits, and {show(stray[0])} is not one")
    if len(digits) % 2 or len(digits) // 2 not in sizes:
        least, most = 2 * sizes[0], 2 * sizes[-1]
        wanted = least if least == most else f"an even number from {least} to {most:,} of"
        raise PokerError(f"{name} must be {wanted} hex digits, not {len(digits)}")
    return digits


def _seed(seed: object) -> str:
    text = instance("a seed", seed, str)
    try:
        size = len(text[: MAX_SEED_BYTES + 1].encode())
    except UnicodeEncodeError:
        raise PokerError(f"the seed {show(text)} is not valid Unicode") from None
    if size > MAX_SEED_BYTES:
        raise LimitError(f"the seed {show(text)} is over {MAX_SEED_BYTES:,} bytes in UTF-8")
    return text


def _commit(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def _order(secret: str, seeds: Iterable[str], jokers: int) -> tuple[Card, ...]:
    # Sorted, so that a dealer cannot try the seeds in many orders and keep the best deck.
    # The secret is not the HMAC key itself: HMAC replaces a long key by its SHA-256, which is the
    # published commitment.
    parts = [_LABEL, bytes.fromhex(secret), *sorted(seed.encode() for seed in seeds)]
    key = hashlib.sha256(b"".join(len(part).to_bytes(4, "big") + part for part in parts)).digest()
    cards = ALL_CARDS[: 52 + jokers]
    return tuple(sorted(cards, key=lambda card: hmac.digest(key, bytes([card]), "sha256")))


@dataclass(frozen=True, kw_only=True, slots=True)
class Reveal:
    """What a player needs to check a deal. Building one checks its form; ``verify`` its truth."""

    commitment: str
    secret: str
    seeds: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        tidy = {
            "commitment": _hex("the commitment", self.commitment, range(32, 33)),
            "secret": _hex("the secret", self.secret, _SECRET_BYTES),
            "seeds": tuple(map(_seed, at_most("seeds", self.seeds, MAX_SEEDS))),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    def verify(self, *, jokers: int = 0) -> tuple[Card, ...]:
        """The 52 cards and any ``jokers``, from the top down. Raises ``CommitmentError`` for
        another secret."""
        found = _commit(self.secret)
        if found != self.commitment:
            raise CommitmentError(
                f"the secret hashes to {found}, not to the commitment {self.commitment}"
            )
        return _order(self.secret, self.seeds, check_jokers(jokers))

    def to_json(self) -> str:
        """The file that ``poker-fast verify`` reads."""
        body = {"commitment": self.commitment, "secret": self.secret, "seeds": self.seeds}
        return dump_state("reveal", _VERSION, body)

    @classmethod
    def from_json(cls, text: str | bytes) -> Reveal:
        """The reveal that ``to_json`` saved."""
        with load_state("reveal", _VERSION, text) as state:
            seeds = tuple(instance("seeds", state["seeds"], list))
            return cls(commitment=state["commitment"], secret=state["secret"], seeds=seeds)


class Shuffle:
    """The dealer's side of one hand's shuffle. Never use its secret for a second hand.

    Publish ``commitment``, take each player's seed with ``add_seed``, deal from ``deck()``, and
    when the hand is over publish ``reveal()``, which shows every card, folded ones too.
    """

    __slots__ = ("_closed", "_last_order", "_lock", "_secret", "_seeds", "_unused")

    def __init__(self, secret: str | None = None) -> None:
        """``secret`` is hex. Left out, it is 256 bits from the operating system."""
        fresh = secret is None
        self._secret = os.urandom(32).hex() if fresh else _hex("the secret", secret, _SECRET_BYTES)
        self._seeds: tuple[str, ...] = ()
        self._closed = False
        self._last_order: tuple[object, tuple[Card, ...]] | None = None  # with what made it
        self._lock = threading.Lock()
        self._unused = [len(ALL_CARDS)]  # as in a Deck, and shared by every deck that it gives

    @property
    def commitment(self) -> str:
        """The SHA-256 of the secret, in hex. It says nothing about the cards."""
        return _commit(self._secret)

    @property
    def seeds(self) -> tuple[str, ...]:
        """The players' seeds so far."""
        return self._seeds

    def add_seed(self, seed: str) -> None:
        """Mixes in a player's text. Refused once the deck has been dealt or revealed."""
        text = _seed(seed)
        with self._lock:
            if self._closed:
                raise IllegalActionError(f"the seed {show(text)} is too late: the deck is fixed")
            if len(self._seeds) == MAX_SEEDS:
                raise LimitError(f"too many seeds: the most is {MAX_SEEDS}")
            self._seeds += (text,)

    def _close(self) -> tuple[str, ...]:
        with self._lock:
            self._closed = True
            return self._seeds

    def _order_for(self, seeds: tuple[str, ...], jokers: int) -> tuple[Card, ...]:
        last = self._last_order
        if last is None or last[0] != (seeds, jokers):
            last = self._last_order = (seeds, jokers), _order(self._secret, seeds, jokers)
        return last[1]

    def preview(self, *, jokers: int = 0) -> tuple[Reveal, tuple[Card, ...]]:
        """Returns the reveal and the cards if no more seeds come, and leaves the shuffle open.

        It is for the dealer's own checks: whoever sees it can choose the deck with a seed.
        """
        seeds = self._seeds
        reveal = Reveal(commitment=self.commitment, secret=self._secret, seeds=seeds)
        return reveal, self._order_for(seeds, check_jokers(jokers))

    def deck(self, *, jokers: int = 0) -> Deck:
        """The shuffled deck, with ``jokers`` for OFC. From now on no seed can be added.

        Every call gives the same cards, so a second hand dealt from them raises ``CardError``.
        """
        jokers = check_jokers(jokers)
        return dealing_once(Deck.stacked(self._order_for(self._close(), jokers)), self._unused)

    def reveal(self) -> Reveal:
        """The secret and the seeds, for when the hand is over."""
        return Reveal(commitment=self.commitment, secret=self._secret, seeds=self._close())

    def to_json(self) -> str:
        """The dealer's own copy, secret included."""
        with self._lock:
            body = {"secret": self._secret, "seeds": self._seeds, "closed": self._closed}
        return dump_state("shuffle", _VERSION, body)

    @classmethod
    def from_json(cls, text: str | bytes) -> Shuffle:
        """The shuffle that ``to_json`` saved."""
        with load_state("shuffle", _VERSION, text) as state:
            shuffle = cls(instance("the secret", state["secret"], str))
            for seed in instance("seeds", state["seeds"], list):
                shuffle.add_seed(seed)
            shuffle._closed = instance("closed", state["closed"], bool)
        return shuffle

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Shuffle {self.commitment}>"  # never the secret: reprs end up in logs
