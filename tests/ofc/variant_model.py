"""The variants written out again from their rules, by brute force on the tests' own evaluator."""

import random
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import poker_fast as pf
from poker_fast import ofc
from tests.ofc import model

DEUCE, ONE_JOKER, JOKERS = ofc.Rules(middle="deuce"), ofc.Rules(jokers=1), ofc.Rules(jokers=2)
FORMS = {"deuce": DEUCE, "one joker": ONE_JOKER, "two jokers": JOKERS}
PERFECT = (5, 3, 2, 1, 0)


class Verdict(NamedTuple):
    rows: tuple | None  # in each, the higher wins; None for a foul
    royalties: int = 0
    entry: int = 0
    repeats: bool = False


FOUL = Verdict(None)


def _top_entry(top, rules):
    if top[:2] < (1, 10):
        return 0
    return (17 if top[0] == 3 else top[1] + 4) if rules.progressive else 14


def _deuce(rows, rules):
    top, _, bottom = model.strengths(rows)
    ranks = tuple(sorted({card // 4 for card in rows[1]}, reverse=True))
    one_suit = len({card % 4 for card in rows[1]}) == 1
    if len(ranks) < 5 or ranks[0] > 8 or ranks[0] - ranks[4] == 4 or one_suit or top > bottom:
        return FOUL
    outer, plain = (top, top, bottom), replace(rules.royalties, middle={})
    paid = model.royalties(outer, replace(rules, royalties=plain))
    paid += 8 if ranks == PERFECT else {8: 0, 7: 1, 6: 2, 5: 4}[ranks[0]]
    entry = (0, 14, 15)[[top[:2] >= (1, 11), ranks == PERFECT].count(True)]
    low = tuple(-rank for rank in ranks)
    return Verdict((top, low, bottom), paid, entry, model.repeats(outer, rules))


@cache
def _hands(row):
    naturals = tuple(card for card in row if card < 52)
    others = [card for card in range(52) if card not in naturals]
    made = [naturals + cards for cards in combinations(others, len(row) - len(naturals))]
    return set(model.strengths(made))


def _wild(rows, rules):
    choices = product(*(_hands(tuple(sorted(row))) for row in rows))
    best = max(filter(model.live, choices), key=lambda made: made[::-1], default=None)
    if best is None:
        return FOUL
    paid = model.royalties(best, rules)
    return Verdict(best, paid, _top_entry(best[0], rules), model.repeats(best, rules))


def judge(rows, rules):
    verdict = (_deuce if rules.middle == "deuce" else _wild)(rows, rules)
    return verdict if rules.fantasyland else verdict._replace(entry=0, repeats=False)


def points(mine, theirs, rules):
    if mine.rows and theirs.rows:
        rows = sum((a > b) - (a < b) for a, b in zip(mine.rows, theirs.rows, strict=True))
    else:
        rows = 3 * (bool(mine.rows) - bool(theirs.rows))
    scoop = rules.scoop_bonus * ((rows == 3) - (rows == -3))
    return rows + scoop + mine.royalties - theirs.royalties


def random_rules(form, rng):
    rules = model.random_rules(rng)
    if form.middle == "deuce":
        table = replace(rules.royalties, middle={})
        rules = replace(rules, progressive=False, repeat_middle=False, royalties=table)
    return replace(rules, middle=form.middle, jokers=form.jokers)


def telling_cards(form, rng, count):
    """Cards that are rich in what the form is about: big hands and jokers, or lows."""
    if form.middle == "deuce" and rng.random() < 0.5:
        deck = [card for card in range(52) if card < 36 or rng.random() < 0.4]
        cards = rng.sample(deck, count) if len(deck) >= count else rng.sample(range(52), count)
    else:
        cards = model.rich_deck(rng, count)[:count]
    jokers = [joker for joker in range(52, 52 + form.jokers) if rng.random() < 0.8]
    cards[: len(jokers)] = jokers
    rng.shuffle(cards)
    return cards


def telling_board(cards, form, rng):
    """Thirteen cards, most often set so as to be live, or one exchange away from that."""
    if rng.random() < 0.85:
        cards = list(rng.choice(ofc.best_settings(cards, form, count=12)).board.cards)
    if rng.random() < 0.4:
        a, b = rng.sample(range(13), 2)
        cards[a], cards[b] = cards[b], cards[a]
    return ofc.Board(cards[:3], cards[3:8], cards[8:])


def played(rules, seed, players=2, fantasyland=None, stop=lambda hand: False):
    """A hand of the quick player's, with a random move now and then."""
    rng = random.Random(seed)
    hand = ofc.Hand(rules, players, 1, pf.Deck(seed, jokers=rules.jokers), fantasyland=fantasyland)
    while hand.player is not None and not stop(hand):
        view = hand.view(hand.player)
        stray = len(view.cards) == 3 and rng.random() < 0.05
        hand.apply(rng.choice(view.legal_actions()) if stray else ofc.quick_action(view))
    return hand
