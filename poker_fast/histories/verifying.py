"""Holds the cards of a record against a revealed shuffle."""

from __future__ import annotations

from collections.abc import Iterable

from poker_fast._support.checks import instance
from poker_fast.cards import format_cards
from poker_fast.fair import CommitmentError, Reveal
from poker_fast.histories._notation import Fields, Part, shown

COMMITMENT = "_commitment"


def is_of_shuffle(fields: Fields, reveal: Reveal) -> bool:
    """Whether the record carries the reveal's commitment."""
    given = fields.get(COMMITMENT)
    return isinstance(given, str) and given.strip().lower() == reveal.commitment


def verify(fields: Fields, parts: Iterable[Part], reveal: Reveal, jokers: int) -> int:
    """The number of cards that the record names. Raises for the first that the deck belies."""
    deck = instance("reveal", reveal, Reveal).verify(jokers=jokers)
    if COMMITMENT in fields and not is_of_shuffle(fields, reveal):
        raise CommitmentError(
            f"the hand's commitment is {shown(fields[COMMITMENT])}, not {reveal.commitment}"
        )
    top = checked = 0
    for name, size, named in parts:
        dealt = deck[top : top + size]
        for card in named:
            if card not in dealt:
                raise CommitmentError(
                    f"the history has {card} in {name}, where the deck has {format_cards(dealt)}"
                )
        top, checked = top + size, checked + len(named)
    if not checked:
        raise CommitmentError("the history names no card, so it proves nothing")
    return checked
