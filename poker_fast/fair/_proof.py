"""A proof of some cards of a deal, which keeps the others hidden."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from poker_fast._support.checks import check_int, check_list, check_type, short_repr
from poker_fast._support.stored import dump_state, load_state
from poker_fast.cards import ALL_CARDS, ALL_NAMES, Card
from poker_fast.decks import check_jokers
from poker_fast.errors import CardError, PokerError
from poker_fast.fair._fields import check_hex, check_seeds
from poker_fast.fair._schemes import card_hash, commitment_to, in_deck_order

Opening: TypeAlias = tuple[int, Card, str]

_VERSION = 1
_BY_NAME = dict(zip(ALL_NAMES, ALL_CARDS, strict=True))


class CommitmentError(PokerError):
    """A reveal, a proof or a hand does not match what the dealer committed to."""


def check_committed_jokers(committed: int, wanted: int | None) -> None:
    """Raises ``CommitmentError`` if the verifier expects a deck of another size."""
    if wanted is not None and check_jokers(wanted) != committed:
        raise CommitmentError(
            f"the dealer committed to a deck of {52 + committed} cards, not {52 + wanted}"
        )


def _check_opening(opening: object, size: int) -> Opening:
    if len(parts := check_type("an opening", opening, tuple)) != 3:
        raise PokerError(f"an opening is a position, a card and a salt, not {len(parts)} values")
    position, card, salt = parts
    position = check_int("a position", position, 0, size - 1)
    return position, check_type("a card", card, Card), check_hex("a salt", salt)


def _read_opening(saved: object) -> Opening:
    fields = check_type("each of cards", saved, dict)
    if (name := check_type("a card", fields["card"], str)) not in _BY_NAME:
        raise CardError(f"{short_repr(name)} is not the name of a card, such as 'As' or 'Td'")
    return fields["position"], _BY_NAME[name], fields["salt"]


@dataclass(frozen=True, kw_only=True, slots=True)
class Proof:
    """A proof of where some cards lay in a deck of scheme 2, which hides the other cards.

    ``Reveal.prove`` makes one. The constructor checks only the form of the fields, so call
    ``verify`` to check that the proof is true.

    Attributes:
        commitment: The hash that the dealer published before the deal, in hex.
        seeds: The players' seeds.
        hashes: The salted hash of every card, in the order that the dealer committed to.
        openings: The position in the deck, the card and the salt of each card that is shown.
    """

    commitment: str
    seeds: tuple[str, ...] = ()
    hashes: tuple[str, ...] = field(repr=False)
    openings: tuple[Opening, ...] = field(repr=False)  # reprs end up in logs

    def __post_init__(self) -> None:
        hashes = check_list("hashes", self.hashes, len(ALL_CARDS))
        if (size := len(hashes)) < 52:
            raise PokerError(f"a proof has a hash for each of 52 to 54 cards, not {size}")
        openings = check_list("opened cards", self.openings, size)
        tidy = {
            "commitment": check_hex("the commitment", self.commitment),
            "seeds": check_seeds(self.seeds),
            "hashes": tuple([check_hex("a card's hash", text) for text in hashes]),
            "openings": tuple([_check_opening(opening, size) for opening in openings]),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    @property
    def jokers(self) -> int:
        """Returns the number of jokers in the deck."""
        return len(self.hashes) - 52

    def verify(self, *, jokers: int | None = None) -> dict[int, Card]:
        """Returns each opened card by its position in the deck, where the top is 0.

        Raises ``CommitmentError`` if the proof is false, or if ``jokers`` is given and the deck has
        another number. Compare ``commitment`` and ``seeds`` with what you saw before the hand.
        """
        check_committed_jokers(self.jokers, jokers)
        hashes = list(map(bytes.fromhex, self.hashes))
        if (found := commitment_to(hashes)) != self.commitment:
            raise CommitmentError(
                f"the cards' hashes give {found}, not the commitment {self.commitment}"
            )
        if len(set(hashes)) < len(hashes):
            raise CommitmentError("the dealer committed to one card twice: two hashes are equal")
        deck = in_deck_order(hashes, self.commitment, self.seeds)
        opened: dict[int, Card] = {}
        for position, card, salt in self.openings:
            if card >= len(deck):
                raise CommitmentError(f"{card} is not in a deck of {len(deck)} cards")
            if card_hash(card, bytes.fromhex(salt)) != deck[position]:
                raise CommitmentError(f"card {position + 1} of the deck is not proved to be {card}")
            if card in opened.values():
                raise CommitmentError(f"the proof opens {card} twice")
            opened[position] = card
        return dict(sorted(opened.items()))

    def to_json(self) -> str:
        """Returns the proof as the JSON text that ``poker-fast verify`` reads."""
        cards = [
            {"position": position, "card": str(card), "salt": salt}
            for position, card, salt in self.openings
        ]
        body = {"commitment": self.commitment, "seeds": self.seeds, "hashes": self.hashes}
        return dump_state("proof", _VERSION, {**body, "cards": cards})

    @classmethod
    def from_json(cls, text: str | bytes) -> Proof:
        """Returns the proof that ``to_json`` saved, not yet verified."""
        with load_state("proof", _VERSION, text) as state:
            cards: Iterable[object] = check_type("cards", state["cards"], list)
            return cls(
                commitment=state["commitment"],
                seeds=tuple(check_type("seeds", state["seeds"], list)),
                hashes=tuple(check_type("hashes", state["hashes"], list)),
                openings=tuple(map(_read_opening, cards)),
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)
