"""Tables, strategies and a plain settlement that the Caribbean Stud tests share."""

from functools import cache

from poker_fast import caribbean
from poker_fast.caribbean import FivePlusOne, Paytable, Progressive, Rules
from tests.reference import strength

NAMES = [
    *("high_card", "pair", "two_pair", "three_of_a_kind", "straight"),
    *("flush", "full_house", "four_of_a_kind", "straight_flush", "royal_flush"),
]
DEALS = 19_933_230_517_200

# Every category pays differently on each wager, and the cap bites from two pair up at an ante of 7.
ODD = Rules(
    paytable=Paytable(**{name: 2 + 2 * at for at, name in enumerate(NAMES)}),
    max_payout=61,
    progressive=Progressive(cost=3, meter=12_345, two_pair=4, three_of_a_kind="0.5%", straight=17),
    five_plus_one=FivePlusOne(two_pair=2),
)
POOR = Rules(paytable=Paytable(pair=0, high_card=0))  # best play folds some pairs
SIDE_BETS = {"progressive": True, "five_plus_one": 5, "meter": 54_321}


def plain_outcome(player, dealer):
    """How a bet ends, by the reference evaluator."""
    mine, theirs = strength(player), strength(dealer)
    if theirs < (0, 12, 11):
        return "no_qualify"
    return "win" if mine > theirs else "lose" if mine < theirs else "push"


def by_suits(view):
    """Bets a few hands only, and looks at suits other than the upcard's to do so."""
    cards = view.cards
    if min(cards) < 32:  # a card below a ten
        return False
    return len({card.suit for card in cards}) == 2 + view.upcard.rank % 2 and any(
        card.suit == view.upcard.suit for card in cards
    )


@cache
def suit_strategy():
    """``by_suits``, tabulated once: that takes seconds."""
    return caribbean.Strategy(by_suits)
