from collections.abc import Callable

from poker_fast.cards import CardsLike
from poker_fast.values import HandValue

def evaluate(cards: CardsLike) -> HandValue: ...
def bind(
    evaluate_keyed: int,
    card_key: int,
    values: list[HandValue | None],
    cards: tuple[int, ...],
    twin: Callable[[CardsLike], HandValue],
    /,
) -> None: ...
