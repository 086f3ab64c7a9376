"""Checks the cards of a record against the reveal or the proof of its shuffle."""

from __future__ import annotations

from collections.abc import Iterable

from poker_fast._support.checks import short_repr
from poker_fast.cards import Card
from poker_fast.fair import CommitmentError, Proof, Reveal
from poker_fast.histories._notation import Fields, Part, shown

COMMITMENT = "_commitment"


def is_of_shuffle(fields: Fields, reveal: Reveal | Proof) -> bool:
    """Returns whether the record carries the reveal's commitment."""
    given = fields.get(COMMITMENT)
    return isinstance(given, str) and given.strip().lower() == reveal.commitment


def known_deck(reveal: Reveal | Proof, jokers: int | None) -> tuple[Card | None, ...]:
    """Returns the verified deck from its top, with ``None`` for each card that a proof hides."""
    if isinstance(reveal, Proof):
        return tuple(map(reveal.verify(jokers=jokers).get, range(len(reveal.hashes))))
    if not isinstance(reveal, Reveal):
        raise TypeError(f"reveal must be a Reveal or a Proof, not {short_repr(reveal)}")
    return reveal.verify(jokers=jokers)


def format_known(cards: Iterable[Card | None]) -> str:
    """Returns a part of such a deck as text, with ``??`` for a hidden card."""
    return " ".join("??" if card is None else str(card) for card in cards)


def verify(fields: Fields, parts: Iterable[Part], reveal: Reveal | Proof, jokers: int) -> int:
    """Returns the number of cards checked, or raises for the first that the deck contradicts."""
    deck = known_deck(reveal, jokers)
    if COMMITMENT in fields and not is_of_shuffle(fields, reveal):
        raise CommitmentError(
            f"the hand's commitment is {shown(fields[COMMITMENT])}, not {reveal.commitment}"
        )
    top = checked = 0
    for name, size, named in parts:
        dealt = deck[top : top + size]
        for card in named:
            if card in dealt:
                continue
            if card not in deck and None in dealt:
                raise CommitmentError(
                    f"the history has {card} in {name}, and the proof does not open that card"
                )
            raise CommitmentError(
                f"the history has {card} in {name}, where the deck has {format_known(dealt)}"
            )
        top, checked = top + size, checked + len(named)
    if not checked:
        raise CommitmentError("the history names no card, so it proves nothing")
    return checked
