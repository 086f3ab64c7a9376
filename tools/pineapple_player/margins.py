"""Matrices of hands against hands, with the opponent's in rows and the player's own in columns.

A margin is the chance of winning a showdown less that of losing it, so twice the equity less 1. It
is 0 for two hands that share a card, discards included.
"""

from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

import poker_fast as pf
from poker_fast.cards import BITS, CARDS, mask_of
from poker_fast.pineapple.reading import kept_cards
from tools.pineapple_player.states import HOLES, RULES, Board, Floats, Hands

Masks = NDArray[np.uint64]


def chance_of_missing(board: Board, cards: int) -> float:
    """Returns the chance that so many more cards miss the six that two players were dealt."""
    return comb(52 - len(board) - 6, cards) / comb(52 - len(board), cards)


def compatibility(opponent: Hands, own: Hands) -> Floats:
    """Returns 1 where two hands share no card, and else 0."""
    return np.asarray(HOLES[opponent, None] & HOLES[own] == 0, np.float32)


def _bounds(board: int, pairs: Masks, dealt: Masks) -> tuple[NDArray[np.uint16], ...]:
    """Returns a lower and an upper bound on the value of each pair.

    Both are the value itself, unless the hand shares a card with the board. Then they are the least
    and the most of all values, so that the hand neither wins nor loses.
    """
    values = pf.evaluate_masks(pairs | np.uint64(board))
    touches = dealt & np.uint64(board) != 0
    return np.where(touches, np.uint16(0), values), np.where(touches, np.uint16(65535), values)


def _signs(board: int, opponent: tuple[Masks, Masks], own: tuple[Masks, Masks]) -> NDArray[np.int8]:
    """Returns 1 for a win and -1 for a loss on a whole board.

    Each side is given as the masks of its kept cards and of its dealt cards.
    """
    (opponent_least, opponent_most), (least, most) = _bounds(board, *opponent), _bounds(board, *own)
    wins, losses = least > opponent_most[:, None], most < opponent_least[:, None]
    return np.asarray(wins.view(np.int8) - losses.view(np.int8))


def exact_margins(board: Board, opponent: Hands, own: Hands) -> Floats:
    """Returns the margins over every runout, from the flop on."""
    kept = kept_cards(RULES, board[:3], HOLES[opponent])
    pairs, places = np.unique(kept, return_inverse=True)
    held = kept_cards(RULES, board[:3], HOLES[own]), HOLES[own]
    to_come, free = 5 - len(board), [card for card in CARDS if card not in board]
    # Opponents that keep the same pair share the work. Then each loses the runouts with its
    # discard.
    total = np.zeros((len(pairs), len(own)), np.int16)
    with_card = np.zeros((52 if to_come else 0, *total.shape), np.int8)
    for runout in combinations(free, to_come):
        signs = _signs(mask_of(board, runout), (pairs, pairs), held)
        total += signs
        for card in runout:
            with_card[card] += signs
    total = total[places]
    if to_come:
        bits = np.array(BITS, np.uint64)
        thrown = np.argsort(bits)[np.searchsorted(np.sort(bits), HOLES[opponent] ^ kept)]
        total -= with_card[thrown, places]
    total *= HOLES[opponent, None] & HOLES[own] == 0
    return np.asarray(total * np.float32(1 / comb(len(free) - 6, to_come)))


def sampled_margins(
    board: Board, opponent: Hands, own: Hands, *, runouts: int, seed: int, parts: int = 1
) -> Floats:
    """Returns an unbiased estimate of the margins, on any street.

    The opponent's hands are cut into ``parts``, and each part meets so many ``runouts`` of its own.
    """
    to_come, total = 5 - len(board), np.zeros((len(opponent), len(own)), np.int16)
    held, others = HOLES[own], HOLES[opponent]
    for at, runout in enumerate(pf.deal_many(runouts * parts, to_come, seed, board).tolist()):
        cards, part = (*board, *runout), slice(at % parts, None, parts)
        sides = [(kept_cards(RULES, cards[:3], dealt), dealt) for dealt in (others[part], held)]
        total[part] += _signs(mask_of(cards), *sides)
    total *= others[:, None] & held == 0
    return np.asarray(total * np.float32(1 / runouts / chance_of_missing(board, to_come)))
