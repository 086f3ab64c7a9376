"""An OFC player of plain rules, as a yardstick for the adviser: no fitting and no samples.

It counts the live outs of each row to guess how that row will end, takes the rows as independent,
and picks the move with the best mean of royalties, Fantasyland and strength, less fouls.
"""

from collections import Counter
from functools import cache
from math import comb, prod

import poker_fast as pf
from poker_fast import ofc
from poker_fast.ofc.tables import FIVE_CARD_HANDS

HIGH, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS = range(8)
STRAIGHTS = [{rank % 13 for rank in range(low - 1, low + 4)} for low in range(10)]
QUEEN = pf.Card("Qs").rank
FOUL = 4  # the points lost by a foul, against a weak live board
REACH = 0.85  # the share of the cards to come that a row can count on
FRESH_PAIR = 0.2  # the chance of a new pair for each empty place after the first
ROW_POINTS = (0.8, 0.6, 0.35)  # what a row gains with each category


@cache
def chance(needed, outs, draws, unseen):
    """Of at least so many of the outs among the draws."""
    misses = sum(
        comb(outs, k) * comb(unseen - outs, draws - k) for k in range(min(needed, draws + 1))
    )
    return 1 - misses / comb(unseen, draws)


def aims(row, room, live, draws):
    """Each hand that the row might make, as (category, rank, chance)."""
    ranks, suits, unseen = *live, live[0].total()
    held = Counter(card.rank for card in row)

    def groups(*wanted):
        needs = [(max(count - held[rank], 0), ranks[rank]) for rank, count in wanted]
        if sum(needed for needed, _ in needs) > room:
            return 0
        return prod(chance(*need, draws, unseen) for need in needs)

    for rank in held:
        for category, count in (PAIR, 2), (TRIPS, 3), (QUADS, 4):
            yield category, rank, groups((rank, count))
        for other in held.keys() - {rank}:
            yield FULL_HOUSE, rank, groups((rank, 3), (other, 2))
            if other < rank:
                yield TWO_PAIR, rank, groups((rank, 2), (other, 2))
    if room >= 2:
        paired = [rank for rank, count in held.items() if count > 1]
        lifted = [PAIR, TWO_PAIR, FULL_HOUSE][min(max(held.values(), default=1), 3) - 1]
        yield lifted, max(paired, default=6), FRESH_PAIR * (room - 1)
    if len(row) + room == 5 and len(row) == len(held) >= 2:
        if len({card.suit for card in row}) == 1:
            yield FLUSH, max(held), chance(room, suits[row[0].suit], draws, unseen)
        for top, straight in enumerate(STRAIGHTS, 3):
            if held.keys() <= straight:
                yield STRAIGHT, top, groups(*[(rank, 1) for rank in straight])
    yield HIGH, max(held, default=6), 1


def endings(at, row, room, live, draws, rules, fantasyland):
    """How the row ends, as (strength, chance, worth), if it takes the best hand that comes."""
    pays, left, found = rules.royalties.to_dict()[ofc.tables.ROWS[at]], 1, []
    exact = [] if room else [pf.evaluate(row)]
    made = [(min(value.category, QUADS), value.ranks[0], 1) for value in exact]
    for category, rank, odds in made or sorted(aims(row, room, live, draws), reverse=True):
        if odds * left > 0:
            top = "23456789TJQKA"[rank] * {HIGH: 0, TRIPS: 3}.get(category, 2)
            worth = pays.get(FIVE_CARD_HANDS[category] if at else top, 0)
            if not at and (category, rank) >= (PAIR, QUEEN):
                worth += fantasyland
            worth += ROW_POINTS[at] * (category + rank / 13)
            found.append(((category, rank), odds * left, worth))
            left *= 1 - odds
    return found


def rule_action(view):
    """The move for a seat outside Fantasyland."""
    unseen = [pf.Card(card) for card in set(range(52)) - set(view.seen)]
    live = Counter(card.rank for card in unseen), Counter(card.suit for card in unseen)
    placed = len(view.board.cards) + (2 if view.board.cards else 5)
    draws = round(REACH * 1.5 * (13 - placed))
    fantasyland = ofc.fantasyland_values(view.rules)[0]

    @cache
    def row_endings(at, row):
        return endings(at, row, (5 if at else 3) - len(row), live, draws, view.rules, fantasyland)

    def rating(action):
        board = view.board.after(action)
        if board.complete and board.fouled:
            return 0
        tops, middles, bottoms = map(row_endings, range(3), board.rows)
        return sum(
            p * q * r * (FOUL + high + between + low)
            for middle, q, between in middles
            for top, p, high in tops
            if top <= middle
            for bottom, r, low in bottoms
            if middle <= bottom
        )

    return max(view.legal_actions(), key=rating)
