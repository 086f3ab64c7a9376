"""Positions for the adviser's tests."""

import poker_fast as pf
from poker_fast import ofc


def played_to(seed, seat, placed, rules=None, fantasyland=(0, 0), deck=None):
    """A hand that the quick player has brought to this seat's turn with so many cards placed."""
    hand = ofc.Hand(rules, deck=deck or pf.Deck(seed=seed), fantasyland=fantasyland)
    while hand.player != seat or len(hand.boards[seat].cards) < placed:
        hand.apply(ofc.quick_action(hand.view(hand.player)))
    return hand


def view_at(seed, seat, placed, rules=None, fantasyland=(0, 0)):
    return played_to(seed, seat, placed, rules, fantasyland).view(seat)


def unseen(view):
    return sorted(set(range(52)) - set(view.seen))


def finish(hand):
    while hand.player is not None:
        hand.apply(ofc.quick_action(hand.view(hand.player)))
    return hand.result
