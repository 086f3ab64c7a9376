"""Lineups of narrow or overlapping ranges, which are the hard case for sampled equity."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

import poker_fast as pf


class Lineup(NamedTuple):
    """The first three arguments of ``equity``."""

    hands: list[str]
    board: str = ""
    dead: str = ""


PREMIUM = "TT+,AQs+"
STRONG = "88+,ATs+,KQs,AQo+"
WIDE = "22+,A2s+,K9s+,T9s,98s,ATo+,KTo+"
BROADWAY = "TT+,AT+,KT+,QT+,JT"
ACES = "AA,A2+"

CHOSEN = {
    "two on AA,KK": Lineup(["AA,KK"] * 2),
    "two on QQ+,AK": Lineup(["QQ+,AK"] * 2),
    "two who hold an ace, on an ace-high flop": Lineup([ACES, "AA,AJ+"], "Ah7d2c"),
    "two on the turn": Lineup([STRONG, PREMIUM], "KhQd7c2s"),
    "two on the river": Lineup([WIDE, STRONG], "AsKd9h5c2d"),
    "three on KK+,AK": Lineup(["KK+,AK"] * 3),
    "three on QQ+,AK": Lineup(["QQ+,AK"] * 3),
    "three who hold an ace": Lineup([ACES] * 3),
    "three on a flop of their cards": Lineup([PREMIUM, "JJ+,AK", STRONG], "AhKdQc"),
    "four on QQ+,AK": Lineup(["QQ+,AK"] * 4),
    "four who hold an ace": Lineup([ACES] * 4),
    "four who share the aces": Lineup(["AK,AQ", "AJs+,KK+", "A2s+", "AA,ATo+,QQ"]),
    "four with dead cards": Lineup([PREMIUM] * 4, "", "AsKdQh2c"),
    "five on TT+,AQs+": Lineup([PREMIUM] * 5),
    "five on 99+,AJ+": Lineup(["99+,AJ+"] * 5),
    "five, each tighter than the last": Lineup([WIDE, STRONG, PREMIUM, "QQ+,AK", "KK+"]),
    "five on the river": Lineup([STRONG] * 5, "Ah9d8c4s2h"),
    "six on JJ+,AKs": Lineup(["JJ+,AKs"] * 6),
    "six on TT+,AQs+": Lineup([PREMIUM] * 6),
    "six on QQ+,AK": Lineup(["QQ+,AK"] * 6),
    "six on an 8% range": Lineup([STRONG] * 6),
    "six on an 18% range": Lineup([WIDE] * 6),
    "six on pairs": Lineup(["22+"] * 6),
    "six on 88+": Lineup(["88+"] * 6),
    "six on broadway cards": Lineup([BROADWAY] * 6),
    "six on suited broadway cards": Lineup(["ATs+,KTs+,QTs+,JTs"] * 6),
    "six who share the aces": Lineup(
        ["AK,QQ+", "AQ+,JJ+", "A2s+,TT", "AJ+,KQ,99", "ATs+,77+", "A5s,KK,88"]
    ),
    "six, one narrow among wide": Lineup(["KK+", WIDE, WIDE, BROADWAY, WIDE, "random"]),
    "six, two of them known": Lineup(["AhKh", "QsQd", PREMIUM, STRONG, STRONG, WIDE]),
    "six on a flop of their cards": Lineup([STRONG] * 6, "AhKdTc"),
    "seven on TT+,AQs+": Lineup([PREMIUM] * 7),
    "seven on an 8% range": Lineup([STRONG] * 7),
    "eight on broadway cards": Lineup([BROADWAY] * 8),
    "eight of all kinds": Lineup(
        ["QQ+,AK", PREMIUM, STRONG, WIDE, "22+", BROADWAY, "A2s+", "random"]
    ),
    "nine on TT+,AQs+": Lineup([PREMIUM] * 9),
    "nine on an 8% range": Lineup([STRONG] * 9),
    "nine on an 18% range": Lineup([WIDE] * 9),
    "nine on pairs": Lineup(["22+"] * 9),
    "nine on broadway cards": Lineup([BROADWAY] * 9),
}


def _random_range(rng: Random) -> str:
    """Pairs and high cards down to random kickers, as a player's chart has them."""
    ranks = "AKQJT98765432"
    depth = rng.choice([3, 5, 8, 12])
    terms = [2 * ranks[rng.randint(1, depth)] + "+"]
    for high in range(rng.randint(1, min(depth, 4))):
        for suiting in "so"[: rng.randint(1, 2)]:
            low = rng.randint(high + 1, depth)
            terms.append(ranks[high] + ranks[low] + suiting + "+" * (low > high + 1))
    return ",".join(terms)


def _random_lineup(seed: int) -> Lineup:
    """Returns 2 to 9 random ranges, often all alike. They may be too narrow to be dealt."""
    rng = Random(seed)
    players = 2 + seed % 8
    hands = [_random_range(rng) for _ in range(players)]
    cards = rng.sample([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], 7)
    return Lineup(
        hands[:1] * players if rng.random() < 0.4 else hands,
        "".join(cards[: rng.choice([0, 0, 0, 3, 4, 5])]),
        "".join(cards[5 : 5 + rng.choice([0, 0, 2])]),
    )


def random_lineups() -> dict[str, Lineup]:
    """Returns lineups to check that a gain on the chosen ones is general. Never tune on these."""
    lineups = {}
    for seed in range(100, 132):
        lineup = _random_lineup(seed)
        try:
            pf.equity(*lineup, samples=1)
        except pf.PokerError:
            continue
        lineups[f"seed {seed}"] = lineup
    return lineups
