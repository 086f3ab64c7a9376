"""A slow, obvious evaluator that shares nothing with the package."""

from collections import Counter
from itertools import combinations

SHAPES = {(4,): 7, (3, 2): 6, (3,): 3, (2, 2): 2, (2,): 1, (): 0}


def _judge(cards):
    counts = Counter(card // 4 for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    category = SHAPES[tuple(counts[rank] for rank in ranks if counts[rank] > 1)]
    if len(ranks) == 5:
        flush = len({card % 4 for card in cards}) == 1
        wheel = ranks == [12, 3, 2, 1, 0]
        if wheel or ranks[0] - ranks[4] == 4:
            top = 3 if wheel else ranks[0]
            return (9 if top == 12 else 8, top) if flush else (4, top)
        if flush:
            category = 5
    return (category, *ranks)


def strength(cards):
    """(category, ranks...) of the best five cards. Tuples compare as the hands do."""
    return max(map(_judge, combinations(cards, min(5, len(cards)))))
