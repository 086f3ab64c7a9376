"""An OFC player of plain rules, as a yardstick for the adviser: no fitting and no samples.

It counts the live outs of each row to guess how that row will end, takes the rows as independent,
and picks the move with the best mean of royalties, Fantasyland and strength, less fouls. At deuce
to seven it counts the middle's outs to each low. A joker is a card less to draw, or one more out.
"""

from collections import Counter
from functools import cache
from math import comb, prod

import poker_fast as pf
from poker_fast import ofc
from poker_fast.cards import ALL_CARDS, JOKERS
from poker_fast.ofc.tables import FIVE_CARD_HANDS
from poker_fast.ofc.variants import low_strength

HIGH, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS = range(8)
STRAIGHTS = [{rank % 13 for rank in range(low - 1, low + 4)} for low in range(10)]
SEVEN, TEN, JOKER = pf.Card("7s").rank, pf.Card("Ts").rank, JOKERS[0].rank
PERFECT = {0, 1, 2, 3, SEVEN}
FOUL = 4  # the points lost by a foul, against a weak live board
REACH = 0.85  # the share of the cards to come that a row can count on
FRESH_PAIR = 0.2  # the chance of a new pair for each empty place after the first
ROW_POINTS = (0.8, 0.6, 0.35)  # what a row gains with each category
LOW_POINTS = 0.5  # what the middle gains with each category of low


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
    wild, size = sum(card in JOKERS for card in row), len(row) + room
    row = [card for card in row if card not in JOKERS]
    held = Counter(card.rank for card in row)

    def groups(*wanted):
        needs = [[max(count - held[rank], 0), ranks[rank]] for rank, count in wanted]
        for _ in range(wild):  # each joker fills the hardest gap
            gaps = [need for need in needs if need[0]]
            if gaps:
                min(gaps, key=lambda need: need[1] / need[0])[0] -= 1
        if sum(needed for needed, _ in needs) > room or sum(n for _, n in wanted) > size:
            return 0
        return prod(chance(needed, outs + ranks[JOKER], draws, unseen) for needed, outs in needs)

    if wild and not held:
        yield PAIR if size == 3 else TRIPS, TEN + 3, 1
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
    if size == 5 and len(row) == len(held) >= 2:
        if len({card.suit for card in row}) == 1:
            yield FLUSH, max(held), chance(room, suits[row[0].suit] + ranks[JOKER], draws, unseen)
        for top, straight in enumerate(STRAIGHTS, 3):
            if held.keys() <= straight:
                yield STRAIGHT, top, groups(*[(rank, 1) for rank in straight])
    yield HIGH, max(held, default=6), 1


def endings(at, row, room, live, draws, rules, fantasyland):
    """How the row ends, as (strength, chance, worth), if it takes the best hand that comes."""
    pays, left, found = rules.royalties.to_dict()[ofc.tables.ROWS[at]], 1, []
    exact = [] if room or {*row} & {*JOKERS} else [pf.evaluate(row)]
    made = [(min(value.category, QUADS), value.ranks[0], 1) for value in exact]
    for category, rank, odds in made or sorted(aims(row, room, live, draws), reverse=True):
        if odds * left > 0:
            top = "23456789TJQKA"[rank] * {HIGH: 0, TRIPS: 3}.get(category, 2)
            worth = pays.get(FIVE_CARD_HANDS[category] if at else top, 0)
            if not at and (category, rank) >= (PAIR, rules.variant.least_entry.ranks[0]):
                worth += fantasyland
            worth += ROW_POINTS[at] * (category + rank / 13)
            found.append(((category, rank), odds * left, worth))
            left *= 1 - odds
    return found


def low_endings(row, room, live, draws, rules, fantasyland):
    """The chance that the middle ends as a low, and that chance times the low's mean worth."""
    variant, ranks, held = rules.variant, live[0], {card.rank for card in row}
    if len(held) < len(row) or max(held, default=0) > TEN:
        return 0, 0
    if room:
        comes = {rank: chance(1, ranks[rank], draws, ranks.total()) for rank in range(TEN + 1)}
        chances = [low_chance(held, room, comes, high) for high in range(TEN, SEVEN - 1, -1)]
        chances.append(prod(comes[rank] for rank in PERFECT - held) if held <= PERFECT else 0)
    else:
        chances = [variant.middle_category(low_strength(row)) > category for category in range(5)]
    worths = [variant.middle_royalty(rules.royalties, c) + LOW_POINTS * c for c in range(6)]
    worths[-1] += fantasyland
    return chances[0], sum(p * (worths[at + 1] - worths[at]) for at, p in enumerate(chances))


def low_chance(held, room, comes, high):
    """That enough new ranks come, none above ``high``, and that they are not just a straight's."""
    if max(held, default=0) > high:
        return 0
    wanted, at_least = set(range(high + 1)) - held, [1] + [0] * room
    for rank in wanted:
        for count in range(room, 0, -1):
            at_least[count] += comes[rank] * (at_least[count - 1] - at_least[count])
    runs = [run for run in STRAIGHTS if held <= run and max(run) <= high]
    return at_least[room] - sum(
        prod(comes[rank] if rank in run else 1 - comes[rank] for rank in wanted) for run in runs
    )


def floor(row, ending):
    """The least strength to which a row's jokers can bring that ending down."""
    naturals = [card for card in row if card not in JOKERS]
    if len(naturals) == len(row):
        return ending
    value = pf.evaluate(naturals or "2c")
    return value.category, value.ranks[0]


def rule_action(view):
    """The move for a seat outside Fantasyland."""
    unseen = set(ALL_CARDS[: 52 + view.rules.jokers]) - set(view.seen)
    live = Counter(c.rank for c in unseen), Counter(c.suit for c in unseen if c not in JOKERS)
    placed = len(view.board.cards) + (2 if view.board.cards else 5)
    draws = round(REACH * 1.5 * (13 - placed))
    fantasyland = ofc.fantasyland_values(view.rules)[0]

    @cache
    def row_endings(at, row):
        found = endings(at, row, (5 if at else 3) - len(row), live, draws, view.rules, fantasyland)
        return [(best, floor(row, best), odds, worth) for best, odds, worth in found]

    @cache
    def lows(row):
        return low_endings(row, 5 - len(row), live, draws, view.rules, fantasyland)

    def in_order(board):
        """A row that its jokers must hold down to the one below earns nothing."""
        tops, middles, bottoms = map(row_endings, range(3), board.rows)
        return sum(
            p
            * q
            * r
            * (FOUL + high * (top <= min(middle, bottom)) + between * (middle <= bottom) + low)
            for middle, least_middle, q, between in middles
            for bottom, _, r, low in bottoms
            if least_middle <= bottom
            for top, least_top, p, high in tops
            if least_top <= min(middle, bottom)
        )

    def with_a_low(board):
        q, between = lows(board.middle)
        return sum(
            p * r * (q * (FOUL + high + low) + between)
            for top, _, p, high in row_endings(0, board.top)
            for bottom, _, r, low in row_endings(2, board.bottom)
            if top <= bottom
        )

    def rating(action):
        board = view.board.after(action)
        if board.complete and ofc.fouled(board, view.rules):
            return 0
        return with_a_low(board) if view.rules.middle == "deuce" else in_order(board)

    return max(view.legal_actions(), key=rating)
