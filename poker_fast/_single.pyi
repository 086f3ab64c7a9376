from collections.abc import Callable

from poker_fast.cards import CardsLike
from poker_fast.values import HandValue

def evaluate(cards: CardsLike) -> HandValue: ...
def bind(
    address: int,
    values: list[HandValue | None],
    card_type: type,
    twin: Callable[[CardsLike], HandValue],
    /,
) -> None: ...
