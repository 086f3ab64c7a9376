"""Exact heads-up play at the end of a hand of OFC, as a yardstick for the adviser.

Every draw of the cards that the mover has not seen is counted, and both players make their best
move. A hand is worth its points, plus the worth of the Fantasyland that the mover earns, less that
of the opponent's. It reaches both seats' last street, and the button's street before that.
"""

from itertools import combinations
from math import comb

import numpy as np

from poker_fast import ofc
from poker_fast._binding import ofc as binding
from poker_fast.cards import ALL_BITS
from poker_fast.ofc.rules import packed_rules


def standings(boards, rules):
    """For each finished board, given as rows: their values, all 0 if it fouls, and its bonuses."""
    packed, worth = packed_rules(rules), np.array([0] * 14 + [*ofc.fantasyland_values(rules)])
    masks = [tuple([sum([ALL_BITS[card] for card in row]) for row in rows]) for rows in boards]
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


class Draws:
    """The pairs and the threes of the unseen cards."""

    def __init__(self, view):
        cards = sorted(set(range(52 + view.rules.jokers)) - set(view.seen))
        self.size, self.pairs = len(cards), list(combinations(cards, 2))
        threes = list(combinations(cards, 3))
        place = {pair: at for at, pair in enumerate(self.pairs)}
        # For each three: the pairs that it can keep, and the card that each of those discards.
        self.kept = np.array([[place[pair] for pair in combinations(three, 2)] for three in threes])
        self.thrown = np.searchsorted(cards, threes)[:, ::-1]
        self.holds = (self.thrown[:, :, None] == np.arange(self.size)).any(axis=1)
        in_pairs = np.searchsorted(cards, self.pairs)
        self.apart = ~self.holds[:, in_pairs].any(axis=2)  # by three, and by pair

    def endings(self, board, rules):
        """The standings of a board of 11 cards with each pair, both ways round."""
        first, second = [row for row, room in enumerate(board.room) for _ in range(room)]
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


def exact_values(view):
    """The worth of each legal action, for a mover whose opponent has placed 11 cards or 13."""
    rules, other = view.rules, view.boards[1 - view.seat]
    boards = {action: view.board.after(action) for action in view.legal_actions()}
    if other.complete:
        mine = standings([board.rows for board in boards.values()], rules)
        won = payoffs(mine, standings([other.rows], rules), rules)
        return dict(zip(boards, won[:, 0].tolist(), strict=True))
    draws = Draws(view)
    theirs = draws.endings(other, rules)
    value = _before_their_last if len(view.board.cards) == 11 else _before_both_lasts
    return {action: float(value(board, theirs, draws, rules)) for action, board in boards.items()}
