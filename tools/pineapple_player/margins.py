"""Hands against hands, as matrices with a row for each rival's hand and a column for each own.

A margin is the chance of winning a showdown less that of losing it, so twice the equity less 1.
It is 0 for two hands that share a card, discards included.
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


def meetings(rival: Hands, own: Hands) -> Floats:
    """Returns 1 where two hands share no card, and else 0."""
    return np.asarray(HOLES[rival, None] & HOLES[own] == 0, np.float32)


def _bounds(board: int, pairs: Masks, dealt: Masks) -> tuple[NDArray[np.uint16], ...]:
    """Each pair's value twice, or the least and the most of all if its hand touches the board."""
    values = pf.evaluate_masks(pairs | np.uint64(board))
    touches = dealt & np.uint64(board) != 0
    return np.where(touches, np.uint16(0), values), np.where(touches, np.uint16(65535), values)


def _signs(board: int, rival: tuple[Masks, Masks], own: tuple[Masks, Masks]) -> NDArray[np.int8]:
    """1 for a win and -1 for a loss on a whole board. A side is its kept and its dealt cards."""
    (rival_least, rival_most), (least, most) = _bounds(board, *rival), _bounds(board, *own)
    wins, losses = least > rival_most[:, None], most < rival_least[:, None]
    return np.asarray(wins.view(np.int8) - losses.view(np.int8))


def exact_margins(board: Board, rival: Hands, own: Hands) -> Floats:
    """Returns the margins over every runout, from the flop on."""
    kept = kept_cards(RULES, board[:3], HOLES[rival])
    pairs, places = np.unique(kept, return_inverse=True)
    held = kept_cards(RULES, board[:3], HOLES[own]), HOLES[own]
    to_come, free = 5 - len(board), [card for card in CARDS if card not in board]
    # Rivals that keep the same pair share the work. Then each loses the runouts with its discard.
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
        thrown = np.argsort(bits)[np.searchsorted(np.sort(bits), HOLES[rival] ^ kept)]
        total -= with_card[thrown, places]
    total *= HOLES[rival, None] & HOLES[own] == 0
    return np.asarray(total * np.float32(1 / comb(len(free) - 6, to_come)))


def sampled_margins(
    board: Board, rival: Hands, own: Hands, *, runouts: int, seed: int, parts: int = 1
) -> Floats:
    """Returns an unbiased estimate of the margins, on any street.

    The rival's hands are cut into ``parts``, and each part meets so many ``runouts`` of its own.
    """
    to_come, total = 5 - len(board), np.zeros((len(rival), len(own)), np.int16)
    held, others = HOLES[own], HOLES[rival]
    for at, runout in enumerate(pf.deal_many(runouts * parts, to_come, seed, board).tolist()):
        cards, part = (*board, *runout), slice(at % parts, None, parts)
        sides = [(kept_cards(RULES, cards[:3], dealt), dealt) for dealt in (others[part], held)]
        total[part] += _signs(mask_of(cards), *sides)
    total *= others[:, None] & held == 0
    return np.asarray(total * np.float32(1 / runouts / chance_of_missing(board, to_come)))
