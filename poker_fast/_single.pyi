from collections.abc import Callable

from poker_fast.cards import Card, CardsLike
from poker_fast.values import HandValue

def evaluate(cards: CardsLike) -> HandValue:
    """Returns the value of the best poker hand among 1 to 7 cards. The higher value wins.

    ``cards`` is text, or an iterable of ints or names. A list or tuple of ints is fastest. A bad
    card, a repeated card or the wrong number of cards raises ``CardError``.
    """

def shuffled(random: bytes, /) -> bytes:
    """Returns the 52 cards as these random bytes shuffle them, or nothing if the bytes run out."""

def as_cards(numbers: bytes, /) -> tuple[Card, ...]:
    """Returns the ``Card`` of each byte."""

def bind(
    evaluate_keyed: int,
    card_key: int,
    deal_random: int,
    values: list[HandValue | None],
    cards: tuple[int, ...],
    twin: Callable[[CardsLike], HandValue],
    /,
) -> None:
    """Gives this module the addresses of the core's functions. It is called once, at import."""
