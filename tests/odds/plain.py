"""Equity by visiting every deal. It shares only `evaluate` and the policy with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import gcd, prod

import poker_fast as pf
from poker_fast._binding.discard import policy_discard
from poker_fast.odds import parse_range

COUNTS = ("wins", "ties", "high_wins", "high_ties", "low_wins", "low_ties")


@cache
def _low(ranks):
    pips = sorted({1 if rank == 12 else rank + 2 for rank in ranks} & set(range(1, 9)))
    return tuple(-pip for pip in reversed(pips[:5])) if len(pips) >= 5 else None


def _best(values):
    made = [value for value in values if value is not None]
    return [seat for seat, value in enumerate(values) if made and value == max(made)]


def _winners(holdings, board, high_low):
    highs = _best([max(pf.evaluate(board + two) for two in twos) for twos in holdings])
    if not high_low:
        return tuple(highs), ()
    lows = [[_low(frozenset(card >> 2 for card in board + two)) for two in h] for h in holdings]
    return tuple(highs), tuple(_best([max(filter(None, each), default=None) for each in lows]))


def _holdings(hand, flop, discard, high_low, throw):
    if len(hand) == 2 or discard == "showdown":
        return list(combinations(hand, 2))
    fixed = [card for card in hand if card in throw]
    seen = () if discard == "preflop" else flop
    thrown = fixed[0] if fixed else policy_discard(hand, seen, high_low)
    return [tuple(card for card in hand if card != thrown)]


def _whole_weights(hand, game):
    weights = {cards: round(w * 10_000) for cards, w in parse_range(hand, game).items()}
    unit = gcd(*weights.values())
    return [(cards, weight // unit) for cards, weight in weights.items()]


def plain_equity(hands, board="", dead="", game="holdem", discard="flop", high_low=False, throw=""):
    """The fields of an exact result, as a dict."""
    board, throw = pf.parse_cards(board), pf.parse_cards(throw)
    gone = {*board, *pf.parse_cards(dead)}
    ranges = [[h for h in _whole_weights(hand, game) if gone.isdisjoint(h[0])] for hand in hands]
    undecided = any(len(hand) == 3 and set(throw).isdisjoint(hand) for r in ranges for hand, _ in r)
    # Which cards come on the flop matters only while a discard waits for it.
    awaited = max(3 - len(board), 0) if undecided and discard in ("flop", "turn") else 0
    outcomes = Counter()
    for lineup in product(*ranges):
        held = [card for hand, _ in lineup for card in hand]
        if len(set(held)) < len(held):
            continue
        weight = prod(weight for _, weight in lineup)
        deck = [card for card in range(52) if card not in gone and card not in held]
        for early in combinations(deck, awaited):
            seen = board + early
            holdings = [_holdings(hand, seen[:3], discard, high_low, throw) for hand, _ in lineup]
            for late in combinations([c for c in deck if c not in early], 5 - len(seen)):
                outcomes[_winners(holdings, seen + late, high_low)] += weight

    deals = outcomes.total()
    rows = {name: [0] * len(hands) for name in (*COUNTS, "fractions")}
    for (highs, lows), count in outcomes.items():
        for seat in {*highs, *lows}:
            halves = [half for half in (highs, lows) if half]
            share = sum(Fraction(seat in half, len(half) * len(halves)) for half in halves)
            rows["fractions"][seat] += share * count / deals
            rows["wins" if share == 1 else "ties"][seat] += count
            for name, half in (("high", highs), ("low", lows)):
                rows[f"{name}_{'ties' if half[1:] else 'wins'}"][seat] += count * (seat in half)
    return {"deals": deals, **{name: tuple(row) for name, row in rows.items()}}


def fields(result):
    """The same dict for one of the package's results."""
    return {name: getattr(result, name) for name in ("deals", "fractions", *COUNTS)}


def random_job(rng):
    """A job on a deck cut so short that every deal can be visited."""
    deck = list(range(52))
    rng.shuffle(deck)
    favoured = rng.choice(
        [
            lambda card: 0,
            lambda card: card & 2,  # flushes
            lambda card: card & 3,  # straight flushes, and flushes on the board
            lambda card: 5 < card >> 2 < 12,  # lows and straights
            lambda card: (card >> 2) % 3,  # full houses and quads
        ]
    )
    deck.sort(key=lambda card: bool(favoured(card)))
    job = {"game": rng.choice(["holdem", "pineapple", "pineapple"]), "high_low": rng.random() < 0.4}
    job["discard"] = rng.choice(["flop", "flop", "turn", "preflop", "showdown"])
    sizes = [
        rng.choice([3, 3, 2]) if job["game"] == "pineapple" else 2 for _ in range(rng.randint(2, 4))
    ]
    shown = rng.choice([0, 0, 1, 2, 3, 3, 3, 4, 5])
    live = deck[shown : shown + sum(sizes) + [7, 7, 7, 9, 9, 9][shown]]
    job["board"], job["dead"] = deck[:shown], deck[shown + len(live) :]
    job["hands"], job["throw"], free = [], [], live[:]
    for size in sizes:
        own = tuple(free.pop() for _ in range(size))  # so that there is always a deal
        others = [tuple(rng.sample(live, size)) for _ in range(rng.choice([0, 0, 0, 1, 4]))]
        job["hands"].append({hand: rng.choice([1, 1, 0.5, 0.0371]) for hand in (own, *others)})
        if size == 3 and not others and job["discard"] != "showdown" and rng.random() < 0.3:
            job["throw"].append(rng.choice(own))
    return job
