"""Prints the table in ``poker_fast/ofc/typical_rows.py``: ``python -m tools.ofc_typical_rows``."""

import poker_fast as pf
from poker_fast import ofc
from poker_fast._binding import ofc as binding
from poker_fast.ofc.rules import packed_rules

DEALS = 3000
QUANTILES = 20


def live_boards(rules):
    """The strengths of the rows of each live board, in the quick player's heads-up self-play."""
    for seed in range(DEALS):
        hand = ofc.Hand(rules, deck=pf.Deck(seed, jokers=rules.jokers))
        while hand.player is not None:
            hand.apply(ofc.quick_action(hand.view(hand.player)))
        for board in hand.boards:
            if not board.fouled:
                yield binding.value_board(packed_rules(rules), board.masks)


def quantiles(strengths):
    """The middle of each equal part of the strengths."""
    ordered = sorted(strengths)
    return [ordered[len(ordered) * (2 * at + 1) // (2 * QUANTILES)] for at in range(QUANTILES)]


def main():
    for middle, jokers in ("high", 0), ("deuce", 0), ("high", 1), ("high", 2):
        print(f'    ("{middle}", {jokers}): (')
        for row in zip(*live_boards(ofc.Rules(middle=middle, jokers=jokers)), strict=True):
            found = quantiles(row)
            halves = [", ".join(map(str, half)) for half in (found[:10], found[10:])]
            print(f"        ({halves[0]},\n         {halves[1]}),")
        print("    ),")


if __name__ == "__main__":
    main()
