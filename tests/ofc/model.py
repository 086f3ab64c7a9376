"""The rules of OFC written out again, slowly, on the tests' own evaluator."""

import os
import random
from functools import cache
from itertools import combinations

from poker_fast import Category, ofc
from tests.reference import strength as judge

THOROUGH = os.environ.get("POKER_FAST_THOROUGH") == "1"
RANKS = "23456789TJQKA"
CATEGORIES = [category.name.lower() for category in Category]

_judge = cache(judge)


def strengths(rows):
    return tuple(_judge(tuple(sorted(row))) for row in rows)


def live(rows):
    """A shorter tuple is the lower, which is the rule for a missing kicker."""
    top, middle, bottom = rows
    return top <= middle <= bottom


def royalties(rows, rules):
    if not live(rows):
        return 0
    (category, rank, *_), middle, bottom = rows
    table = rules.royalties
    top = table.top.get(RANKS[rank] * {0: 1, 1: 2, 3: 3}[category], 0)
    return (
        top
        + table.middle.get(CATEGORIES[middle[0]], 0)
        + table.bottom.get(CATEGORIES[bottom[0]], 0)
    )


def points(mine, theirs, rules):
    if live(mine) and live(theirs):
        won = sum(a > b for a, b in zip(mine, theirs, strict=True))
        lost = sum(a < b for a, b in zip(mine, theirs, strict=True))
    else:
        won, lost = 3 * live(mine), 3 * live(theirs)
    scoop = rules.scoop_bonus * ((won == 3) - (lost == 3))
    return won - lost + scoop + royalties(mine, rules) - royalties(theirs, rules)


def repeats(rows, rules):
    top, middle, bottom = (row[0] for row in rows)
    below = bottom >= 7 or (rules.repeat_middle and middle >= 6)
    earned = (top == 3 and below) if rules.repeat_needs_both else (top == 3 or below)
    return live(rows) and earned and rules.repeat != "never"


def completions(rows, cards):
    """Every way to fill these rows from these cards."""
    top, middle, bottom = map(tuple, rows)
    for low in combinations(cards, 5 - len(bottom)):
        rest = [card for card in cards if card not in low]
        for between in combinations(rest, 5 - len(middle)):
            for high in combinations([c for c in rest if c not in between], 3 - len(top)):
                yield top + high, middle + between, bottom + low


def random_rules(rng):
    """Presets, and tables that need not rise with the hand."""

    def row(hands):
        most = rng.choice([1, 5, 30, 1000])
        return {hand: rng.randint(0, most) for hand in hands if rng.random() < 0.6}

    tops = [rank * copies for copies in (2, 3) for rank in RANKS]
    custom = ofc.Royalties(top=row(tops), middle=row(CATEGORIES), bottom=row(CATEGORIES))
    return ofc.Rules(
        royalties=rng.choice([ofc.AMERICAN, ofc.RUSSIAN, ofc.Royalties(), custom, custom, custom]),
        scoop_bonus=rng.choice([0, 3, 3, 50]),
        progressive=rng.random() < 0.5,
        repeat=rng.choice(["endless", "endless", "classic", "never"]),
        repeat_middle=rng.random() < 0.3,
        repeat_needs_both=rng.random() < 0.3,
        repeat_same_cards=rng.random() < 0.3,
    )


def rich_deck(rng, least):
    """A shuffled deck, often short of ranks or suits, so that big hands and ties are common."""
    while True:
        first, ranks, suits = (
            rng.randrange(13),
            rng.choice([5, 7, 9, 13, 13]),
            rng.choice([2, 3, 4, 4]),
        )
        deck = [4 * ((first + rank) % 13) + suit for rank in range(ranks) for suit in range(suits)]
        if len(deck) >= least:
            rng.shuffle(deck)
            return deck


def board_of(cards, rng=None):
    """Thirteen cards as they come or, given ``rng``, most often set so as to be live."""
    if rng and rng.random() < 0.8:
        rules = ofc.Rules(royalties=rng.choice([ofc.AMERICAN, ofc.Royalties()]))
        return ofc.Board(*rng.choice(ofc.best_settings(cards, rules, 0, count=4)).board.rows)
    return ofc.Board(cards[:3], cards[3:8], cards[8:13])


def play_out(hand, rng=None):
    """Plays at random, but sets Fantasyland with the solver."""
    rng = rng or random.Random(0)
    while hand.player is not None:
        cards = hand.view(hand.player).cards
        if len(cards) > 5:
            hand.apply(ofc.solve_fantasyland(cards, hand.rules, 20).action)
        else:
            hand.apply(rng.choice(list(hand.legal_actions())))
    return hand


def script(*boards, fantasyland=None):
    """The top of a deck, and the actions, with which a hand ends in these boards."""
    boards = [ofc.Board.parse(board) for board in boards]
    spare = [card for card in range(52) if all(card not in board.cards for board in boards)]
    deck, actions, last = [], [], []
    for start, stop in (0, 5), (5, 7), (7, 9), (9, 11), (11, 13):
        for board, dealt in zip(boards, fantasyland or [0] * len(boards), strict=True):
            if not dealt:
                part = board.cards[start:stop]
                deck += [*part, spare.pop()] if start else part
                actions.append(ofc.Action(*([c for c in row if c in part] for row in board.rows)))
            elif not start:
                deck += [*board.cards, *(spare.pop() for _ in range(dealt - 13))]
                last.append(str(board))
    return deck, actions + last
