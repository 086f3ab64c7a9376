"""Caribbean Stud, Crazy Pineapple and Pineapple OFC: dealt, judged and settled on a C core.

The top level has what every game uses: cards, decks, hand evaluation, ``equity`` and ``simulate``.
The games are in ``caribbean``, ``pineapple`` and ``ofc``.

Example:
    >>> import poker_fast as pf
    >>> pf.describe(pf.evaluate("As Ks Qs Js Ts"))
    'royal flush'
"""

from poker_fast._binding.core import backend
from poker_fast._support.lazy import load_later
from poker_fast._support.release import VERSION as _VERSION
from poker_fast.cards import Card, format_cards, parse_cards
from poker_fast.decks import Deck
from poker_fast.errors import (
    CardError,
    DuplicateCardError,
    FileFormatError,
    IllegalActionError,
    LimitError,
    PokerError,
    RulesError,
)
from poker_fast.values import Category, HandValue, best_five, describe, evaluate

__version__ = _VERSION

__all__ = [
    "BaseHand",
    "Card",
    "CardError",
    "Category",
    "Deck",
    "DuplicateCardError",
    "FileFormatError",
    "HandValue",
    "IllegalActionError",
    "LimitError",
    "PokerError",
    "RulesError",
    "backend",
    "best_five",
    "caribbean",
    "categories",
    "deal_many",
    "describe",
    "equity",
    "evaluate",
    "evaluate_many",
    "evaluate_masks",
    "format_cards",
    "icm",
    "ofc",
    "parse_cards",
    "parse_many",
    "pineapple",
    "simulate",
    "to_masks",
]

# Loaded on first use, so that importing the package loads neither NumPy nor a game.
_HOMES = {
    **{game: game for game in ("caribbean", "ofc", "pineapple")},
    "BaseHand": "hands",
    "categories": "batches",
    "deal_many": "batches",
    "equity": "odds",
    "evaluate_many": "batches",
    "evaluate_masks": "batches",
    "icm": "prizes",
    "parse_many": "texts",
    "simulate": "simulation",
    "to_masks": "batches",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from poker_fast import caribbean, ofc, pineapple
    from poker_fast.batches import categories, deal_many, evaluate_many, evaluate_masks, to_masks
    from poker_fast.hands import BaseHand
    from poker_fast.odds import equity
    from poker_fast.prizes import icm
    from poker_fast.simulation import simulate
    from poker_fast.texts import parse_many
else:
    load_later(globals(), _HOMES)
