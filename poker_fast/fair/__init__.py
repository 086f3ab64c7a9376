"""Shuffles that the players can check: commit, add seeds, deal, and then reveal or prove.

docs/reference/commitments.md defines the two schemes. Neither may change, because a commitment that
has been published must verify for ever.
"""

from __future__ import annotations

import os
import threading
from dataclasses import dataclass
from typing import Any

from poker_fast._support.checks import check_type, short_repr
from poker_fast._support.stored import dump_state, load_state
from poker_fast.cards import ALL_CARDS, Card, CardsLike, parse_with_jokers
from poker_fast.decks import Deck, check_jokers, dealing_once, of_order
from poker_fast.errors import CardError, IllegalActionError, LimitError, PokerError
from poker_fast.fair._fields import MAX_SEED_BYTES as MAX_SEED_BYTES
from poker_fast.fair._fields import MAX_SEEDS as MAX_SEEDS
from poker_fast.fair._fields import (
    NEWEST_SCHEME,
    check_hex,
    check_scheme,
    check_secret,
    check_seed,
    check_seeds,
    read_scheme,
    saved_jokers,
)
from poker_fast.fair._proof import CommitmentError, Proof, check_committed_jokers
from poker_fast.fair._schemes import Committed, commit
from poker_fast.fair._schemes import deck_order as _order

__all__ = ["CommitmentError", "Proof", "Reveal", "Shuffle"]

CommitmentError.__module__ = Proof.__module__ = __name__  # as pickles and tracebacks name them

_PICKLED = "commitment", "secret", "seeds", "scheme", "jokers"


@dataclass(frozen=True, kw_only=True)
class Reveal:
    """The secret and the seeds of a shuffle, from which anyone can rebuild the whole deck.

    A reveal shows folded cards too. The constructor checks only the form of the fields, so call
    ``verify`` to check that the secret matches the commitment.

    Attributes:
        commitment: The hash that the dealer published before the deal, in hex.
        secret: The dealer's secret, in hex.
        seeds: The players' seeds.
        scheme: 1 if the dealer committed to the secret, or 2 if to each card.
        jokers: The number of jokers that scheme 2 committed to. Under scheme 1 it is 0.
    """

    commitment: str
    secret: str
    seeds: tuple[str, ...] = ()
    scheme: int = 1
    jokers: int = 0

    def __post_init__(self) -> None:
        scheme, jokers = check_scheme(self.scheme, self.jokers)
        vars(self).update(
            commitment=check_hex("the commitment", self.commitment),
            secret=check_secret(self.secret),
            seeds=check_seeds(self.seeds),
            scheme=scheme,
            jokers=jokers,
        )

    def _commit(self) -> Committed:
        made = commit(self.scheme, self.secret, self.jokers)
        if made.commitment != self.commitment:
            raise CommitmentError(
                f"the secret hashes to {made.commitment}, not to the commitment {self.commitment}"
            )
        return made

    def verify(self, *, jokers: int | None = None) -> tuple[Card, ...]:
        """Checks the secret against the commitment, and returns the deck from the top down.

        Args:
            jokers: How many jokers join the 52 cards. Scheme 2 already knows the number.

        Raises:
            CommitmentError: The secret, or under scheme 2 the number of jokers, is not the one
                that the dealer committed to.
        """
        made = self._commit()
        if self.scheme != 1:
            check_committed_jokers(self.jokers, jokers)
        return _order(made, self.seeds, self.jokers if jokers is None else check_jokers(jokers))

    def prove(self, cards: CardsLike) -> Proof:
        """Returns a proof of where these cards lay, which says nothing of any other card.

        Args:
            cards: The cards to open, such as ``hands.cards_seen(view)``.

        Raises:
            PokerError: The shuffle is of scheme 1, which cannot give proofs.
            CardError: One of the cards is a joker that is not in this deck.
            CommitmentError: The secret does not match the commitment.
        """
        if self.scheme == 1:
            raise PokerError(
                f"the shuffle {self.commitment} is of scheme 1, which cannot prove some cards and "
                "hide the others: it commits to one secret, and that shows the whole deck"
            )
        wanted = set(parse_with_jokers(cards))
        if wanted and max(wanted) >= 52 + self.jokers:
            raise CardError(f"{max(wanted)} is a joker, and not in a deck of jokers={self.jokers}")
        made = self._commit()
        deck = enumerate(_order(made, self.seeds, self.jokers))
        return Proof(
            commitment=self.commitment,
            seeds=self.seeds,
            hashes=tuple(map(bytes.hex, made.hashes)),
            openings=tuple(
                (position, card, made.salt(card).hex()) for position, card in deck if card in wanted
            ),
        )

    def to_json(self) -> str:
        """Returns the reveal as the JSON text that ``poker-fast verify`` reads."""
        body = {"commitment": self.commitment, "secret": self.secret, "seeds": self.seeds}
        return dump_state("reveal", self.scheme, {**body, **saved_jokers(self.scheme, self.jokers)})

    @classmethod
    def from_json(cls, text: str | bytes) -> Reveal:
        """Returns the reveal that ``to_json`` saved, not yet verified."""
        with load_state("reveal", NEWEST_SCHEME, text) as state:
            scheme, jokers = read_scheme(state)
            return cls(
                seeds=tuple(check_type("seeds", state["seeds"], list)),
                commitment=state["commitment"],
                secret=state["secret"],
                scheme=scheme,
                jokers=jokers,
            )

    def __getstate__(self) -> list[Any]:
        """Returns the fields to pickle. A pickle of scheme 1 holds only the first three."""
        return [getattr(self, name) for name in _PICKLED[: 3 if self.scheme == 1 else None]]

    def __setstate__(self, state: list[Any]) -> None:
        vars(self).update({"scheme": 1, "jokers": 0} | dict(zip(_PICKLED, state, strict=False)))


class Shuffle:
    """The dealer's side of the shuffle for one hand.

    Publish ``commitment``, take each player's seed with ``add_seed``, and deal from ``deck()``.
    When the hand is over, ``reveal()`` shows every card, folded ones too. Under scheme 2,
    ``reveal().prove(cards)`` shows only those cards.

    Args:
        secret: 32 to 1,024 bytes in hex. By default it is 256 bits from the operating system.
            Never use a secret for a second hand.
        scheme: 1 commits to the secret. 2 commits to each card, and so can give proofs.
        jokers: The number of jokers under scheme 2. Scheme 1 takes them in ``deck`` instead.

    Raises:
        PokerError: The secret is malformed, or scheme 1 was given jokers.

    Example:
        >>> from poker_fast import fair
        >>> shuffle = fair.Shuffle(scheme=2)
        >>> published = shuffle.commitment
        >>> shuffle.add_seed("ann: 8c1f0e6a")
        >>> cards = shuffle.deck().deal(2)
        >>> proof = shuffle.reveal().prove(cards)
        >>> proof.commitment == published, proof.verify() == dict(enumerate(cards))
        (True, True)
    """

    __slots__ = (
        "_closed",
        "_committed",
        "_jokers",
        "_last_order",
        "_last_reveal",
        "_lock",
        "_scheme",
        "_secret",
        "_seeds",
        "_unused",
    )

    def __init__(self, secret: str | None = None, *, scheme: int = 1, jokers: int = 0) -> None:
        self._secret = os.urandom(32).hex() if secret is None else check_secret(secret)
        self._scheme, self._jokers = check_scheme(scheme, jokers)
        self._seeds: tuple[str, ...] = ()
        self._closed = False
        self._committed: Committed | None = None
        self._last_order: tuple[object, tuple[Card, ...]] | None = None  # keyed by its inputs
        self._last_reveal: Reveal | None = None
        self._lock = threading.Lock()
        # Every deck from this shuffle shares the counter, so together they deal only one hand.
        self._unused = [len(ALL_CARDS)]

    @property
    def scheme(self) -> int:
        """Returns 1 if the shuffle commits to its secret, or 2 if it commits to each card."""
        return self._scheme

    @property
    def jokers(self) -> int:
        """Returns the number of jokers that scheme 2 commits to. Under scheme 1 it is 0."""
        return self._jokers

    @property
    def commitment(self) -> str:
        """Returns the SHA-256, in hex, that binds the dealer. It is safe to publish."""
        return self._commit().commitment

    @property
    def seeds(self) -> tuple[str, ...]:
        """Returns the seeds that the players have added so far."""
        return self._seeds

    def add_seed(self, seed: str) -> None:
        """Mixes a player's text into the shuffle.

        Raises:
            IllegalActionError: ``deck`` or ``reveal`` has been called, so the order is fixed.
            LimitError: The seed is over 1,024 bytes, or the shuffle already has 64 seeds.
        """
        text = check_seed(seed)
        with self._lock:
            if self._closed:
                raise IllegalActionError(
                    f"the seed {short_repr(text)} is too late: the deck is fixed"
                )
            if len(self._seeds) == MAX_SEEDS:
                raise LimitError(f"too many seeds: the most is {MAX_SEEDS}")
            self._seeds += (text,)

    def _commit(self) -> Committed:
        if self._committed is None:
            self._committed = commit(self._scheme, self._secret, self._jokers)
        return self._committed

    def _close(self) -> tuple[str, ...]:
        with self._lock:
            self._closed = True
            return self._seeds

    def _check_jokers(self, jokers: int | None) -> int:
        wanted = self._jokers if jokers is None else check_jokers(jokers)
        if self._scheme != 1 and wanted != self._jokers:
            raise CardError(
                f"this shuffle is committed to jokers={self._jokers}, not {wanted}: "
                f"make it with Shuffle(scheme={self._scheme}, jokers={wanted})"
            )
        return wanted

    def _order_for(self, seeds: tuple[str, ...], jokers: int) -> tuple[Card, ...]:
        last = self._last_order
        if last is None or last[0] != (seeds, jokers):
            last = self._last_order = (seeds, jokers), _order(self._commit(), seeds, jokers)
        return last[1]

    def _reveal_for(self, seeds: tuple[str, ...]) -> Reveal:
        last = self._last_reveal
        if last is None or last.seeds != seeds:
            last = object.__new__(Reveal)  # every field is already checked
            last.__setstate__([self.commitment, self._secret, seeds, self._scheme, self._jokers])
            self._last_reveal = last
        return last

    def preview(self, *, jokers: int | None = None) -> tuple[Reveal, tuple[Card, ...]]:
        """Returns the reveal and the cards if no more seeds come, and leaves the shuffle open.

        It is for the dealer's own checks: whoever sees it can choose the deck with a seed.
        """
        seeds = self._seeds
        return self._reveal_for(seeds), self._order_for(seeds, self._check_jokers(jokers))

    def deck(self, *, jokers: int | None = None) -> Deck:
        """Returns the shuffled deck, with ``jokers`` for OFC. From now on no seed can be added.

        Every call gives the same cards, so dealing a second hand from them raises ``CardError``.
        Under scheme 2, so does asking for a different number of jokers than was committed to.
        """
        jokers = self._check_jokers(jokers)
        order = self._order_for(self._close(), jokers)
        return dealing_once(Deck.stacked(order) if jokers else of_order(bytes(order)), self._unused)

    def reveal(self) -> Reveal:
        """Returns the secret and the seeds, which show the whole deck.

        Publish them only when the hand is over. From now on no seed can be added.
        """
        return self._reveal_for(self._close())

    def to_json(self) -> str:
        """Returns the dealer's own copy as JSON text. It holds the secret, as a pickle does."""
        with self._lock:
            body = {"secret": self._secret, "seeds": self._seeds, "closed": self._closed}
        jokers = saved_jokers(self._scheme, self._jokers)
        return dump_state("shuffle", self._scheme, {**body, **jokers})

    @classmethod
    def from_json(cls, text: str | bytes) -> Shuffle:
        """Returns the shuffle that ``to_json`` saved."""
        with load_state("shuffle", NEWEST_SCHEME, text) as state:
            shuffle = cls(check_type("the secret", state["secret"], str))
            shuffle._scheme, shuffle._jokers = check_scheme(*read_scheme(state))
            for seed in check_type("seeds", state["seeds"], list):
                shuffle.add_seed(seed)
            shuffle._closed = check_type("closed", state["closed"], bool)
        return shuffle

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Shuffle {self.commitment}>"  # never the secret: reprs end up in logs
