"""The usual game's network at a table with jokers, as a yardstick for the one fitted to them.

It cannot read a joker, so it is shown the cards for its own that it rates highest, chosen afresh at
each turn. Its last street needs no network, and is the quick player's.
"""

from dataclasses import replace

from poker_fast import ofc
from poker_fast._binding import ofc_advise as binding
from poker_fast.cards import ALL_BITS, JOKERS
from poker_fast.ofc.adviser_position import packed_objective


def usual_action(view):
    """The move for a seat outside Fantasyland."""
    if len(view.board.cards) == 11:
        return ofc.quick_action(view)
    objective = packed_objective(replace(view.rules, jokers=0), ofc.fantasyland_values(view.rules))
    own = view.board.cards + view.cards
    gone = sum(ALL_BITS[card] for card in view.seen if card not in own + JOKERS)

    def rated(stand_ins):
        def mask(cards):
            return sum(ALL_BITS[stand_ins.get(card, card)] for card in cards)

        # The network reads only which cards are gone, so the opponent is hidden in Fantasyland.
        boards = [tuple(map(mask, view.board.rows)), (0, 0, 0)]
        position = binding.pack_position(boards, mask(view.cards), gone & ~mask(own), (0, 14))
        return binding.best_option(objective, position)

    others = [card for card in range(52) if card not in own]
    chosen = dict(zip([card for card in own if card in JOKERS], others, strict=False))
    for joker in [*chosen] * len(chosen):  # with two, each in turn, and then each again
        trials = [chosen | {joker: card} for card in others if card not in chosen.values()]
        chosen = max([chosen, *trials], key=lambda stand_ins: rated(stand_ins)[1])
    adds = rated(chosen)[0]
    return ofc.Action(
        *[[c for c in view.cards if ALL_BITS[chosen.get(c, c)] & row] for row in adds]
    )
