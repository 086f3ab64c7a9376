from collections.abc import Callable

from poker_fast.cards import Card, CardsLike
from poker_fast.values import HandValue

def evaluate(cards: CardsLike) -> HandValue: ...
def shuffled(random: bytes, /) -> bytes: ...
def as_cards(numbers: bytes, /) -> tuple[Card, ...]: ...
def bind(
    evaluate_keyed: int,
    card_key: int,
    deal_random: int,
    values: list[HandValue | None],
    cards: tuple[int, ...],
    twin: Callable[[CardsLike], HandValue],
    /,
) -> None: ...
