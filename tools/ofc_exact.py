"""Exact heads-up play at the end of a hand of OFC, as a yardstick for the adviser.

Every draw of the cards that the mover has not seen is counted, and both players make their best
move. A hand is worth its points, plus the worth of the Fantasyland that the mover earns, less that
of the opponent's. Both players know which cards are left at each draw. It reaches the last two
streets, and for the first seat's fourth it needs gcc or clang.
"""

import ctypes
from functools import cache
from itertools import combinations, permutations
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from poker_fast import ofc
from poker_fast._binding import ofc as binding
from poker_fast.cards import mask_of
from poker_fast.ofc.rules import packed_rules
from tools.weights import compile_c

WIDE = 32  # as in ofc_exact.c


def standings(boards, rules):
    """For each finished board, given as rows: their values, all 0 if it fouls, and its bonuses."""
    packed, worth = packed_rules(rules), np.array([0] * 14 + [*ofc.fantasyland_values(rules)])
    masks = [tuple(map(mask_of, rows)) for rows in boards]
    values = np.array([binding.value_board(packed, rows) for rows in masks], np.int32)
    judged = ofc.judge_many(np.array([sum(rows, ()) for rows in boards], np.uint8), rules)
    values[judged.fouled] = 0
    return values, (judged.royalties + worth[judged.fantasyland]).astype(np.float32)


def payoffs(mine, theirs, rules):
    """What each of my standings wins from each of theirs."""
    rows = sum(
        np.sign(mine[0][:, None, row] - theirs[0][:, row]).astype(np.int8) for row in range(3)
    )
    scoop = np.where(abs(rows) == 3, np.sign(rows), 0).astype(np.float32)
    return rows + rules.scoop_bonus * scoop + mine[1][:, None] - theirs[1]


def open_places(board):
    return [row for row, room in enumerate(board.room) for _ in range(room)]


class Draws:
    """The pairs and the threes of the unseen cards."""

    def __init__(self, view):
        self.cards = cards = sorted(set(range(52 + view.rules.jokers)) - set(view.seen))
        self.size, self.pairs = len(cards), list(combinations(cards, 2))
        threes = list(combinations(cards, 3))
        place = {pair: at for at, pair in enumerate(self.pairs)}
        # For each three: the pairs that it can keep, and the card that each of those discards.
        self.kept = np.array([[place[pair] for pair in combinations(three, 2)] for three in threes])
        self.thrown = np.searchsorted(cards, threes)[:, ::-1]
        self.holds = (self.thrown[:, :, None] == np.arange(self.size)).any(axis=1)
        self.in_pairs = np.searchsorted(cards, self.pairs)
        self.apart = ~self.holds[:, self.in_pairs].any(axis=2)  # by three, and by pair

    def endings(self, board, rules):
        """The standings of a board of 11 cards with each pair, both ways round."""
        first, second = open_places(board)
        boards = []
        for pair in self.pairs:
            for a, b in pair, pair[::-1]:
                rows = list(board.rows)
                rows[first] += (a,)
                rows[second] += (b,)
                boards.append(rows)
        return standings(boards, rules)


def _before_their_last(mine, theirs, draws, rules):
    won = payoffs(standings([mine.rows], rules), theirs, rules).reshape(-1, 2).min(axis=1)
    return won[draws.kept].min(axis=1).mean()


def _before_both_lasts(mine, theirs, draws, rules):
    won = payoffs(draws.endings(mine, rules), theirs, rules)
    by_pair = np.maximum(won[::2], won[1::2])
    by_three = by_pair[draws.kept[:, 0]]
    for kept in draws.kept.T[1:]:
        np.maximum(by_three, by_pair[kept], out=by_three)
    by_three *= np.repeat(draws.apart, 2, axis=1)
    # By their discard and their ending: my mean, over the threes that those leave me.
    means = (~draws.holds).T.astype(np.float32) @ by_three / comb(draws.size - 3, 3)
    means = np.minimum(means[:, ::2], means[:, 1::2])
    return means[draws.thrown, draws.kept].min(axis=1).mean()


@cache
def _sum_last_streets():
    with TemporaryDirectory() as folder:
        library = Path(folder, "exact.so")
        compile_c(["-shared", "-fPIC", Path(__file__).with_suffix(".c")], library)
        return ctypes.CDLL(str(library)).sum_last_streets


def _distinct(found):
    """Each standing once, and the place of every given one among those."""
    rows, places = np.unique(np.column_stack(found), axis=0, return_inverse=True)
    return (rows[:, :3].astype(np.int32), rows[:, 3].astype(np.float32)), places.ravel()


def _code(row, card):
    """Two bits for each unseen card say which row it went to, if any."""
    return (row + 1) << 2 * card


def _two_streets(board, draws, rules):
    """The standings that a board of 9 cards can reach, and the place of each ending among them.

    Those go by the way that the first pair is placed, that pair, and then the last two cards,
    which are counted without the pair.
    """
    orders = {order[:2]: order for order in permutations(open_places(board))}
    pairs = draws.in_pairs
    rest = np.array([np.delete(np.arange(draws.size), pair) for pair in pairs])
    cards = pairs[:, 0, None, None], pairs[:, 1, None, None], rest[:, :, None], rest[:, None, :]
    keys = np.array([sum(map(_code, way, cards)) for way in orders.values()])
    keys[..., np.eye(draws.size - 2, dtype=bool)] = keys[0, 0, 0, 1]  # never read
    keys, places = np.unique(keys, return_inverse=True)
    went = keys[:, None] >> 2 * np.arange(draws.size) & 3
    added = [
        np.take(draws.cards, np.nonzero(went == row + 1)[1]).reshape(len(keys), room).tolist()
        for row, room in enumerate(board.room)
    ]
    rows = [[(*laid, *more) for more in new] for laid, new in zip(board.rows, added, strict=True)]
    found, distinct = _distinct(standings(list(zip(*rows, strict=True)), rules))
    shape = len(orders), len(pairs), draws.size - 2, draws.size - 2
    return found, distinct[places].reshape(shape), rest


def _before_their_fourth(mine, theirs, draws, rules):
    (their_standings, their_endings, rest), left = theirs, draws.size - 2
    found, places = _distinct(draws.endings(mine, rules))
    won = payoffs(found, their_standings, rules).astype(np.float32)
    # Many boards differ only in kickers that can never matter.
    keys = [row.tobytes() for row in won]
    firsts, kinds = np.unique(list(map(keys.index, keys)), return_inverse=True)
    won, places = np.ascontiguousarray(won[firsts]), kinds[places]
    my_endings = np.zeros((draws.size, draws.size), np.int32)
    a, b = draws.in_pairs.T
    my_endings[a, b], my_endings[b, a] = places[::2], places[1::2]
    both, sums = np.zeros((2, WIDE, WIDE), np.int32), np.zeros(WIDE)
    least = np.full((len(rest), draws.size), np.inf)  # by the pair that they keep, and the discard
    for pair, cards in enumerate(rest):
        both[0, :left, :left] = my_endings[np.ix_(cards, cards)]
        for endings in their_endings[:, pair]:
            both[1, :left, :left] = endings
            _sum_last_streets()(
                won.ctypes, *won.shape, both[0].ctypes, both[1].ctypes, left, sums.ctypes
            )
            least[pair, cards] = np.minimum(least[pair, cards], sums[:left])
    total = least[draws.kept, draws.thrown].min(axis=1).mean()
    return total / comb(left - 1, 3) / comb(left - 4, 3)


def exact_values(view, actions=None):
    """The worth of each action, by default all that are legal, on the last two streets."""
    rules, other = view.rules, view.boards[1 - view.seat]
    boards = {action: view.board.after(action) for action in actions or view.legal_actions()}
    if other.complete:
        mine = standings([board.rows for board in boards.values()], rules)
        won = payoffs(mine, standings([other.rows], rules), rules)
        return dict(zip(boards, won[:, 0].tolist(), strict=True))
    draws = Draws(view)
    if len(other.cards) == 9:
        theirs, value = _two_streets(other, draws, rules), _before_their_fourth
    else:
        theirs = draws.endings(other, rules)
        value = _before_their_last if len(view.board.cards) == 11 else _before_both_lasts
    return {action: float(value(board, theirs, draws, rules)) for action, board in boards.items()}
