"""Orders the starting hands by equity against one random hand, for ranges such as ``15%``.

Hold'em is counted exactly. In Pineapple, with the discard on the flop, a count takes hours, so each
hand gets a seeded sample. The order that a release has shipped must not change: a new discard
policy or sampler is no reason to run this again.
"""

import argparse
import textwrap
from pathlib import Path

from poker_fast.odds import starting_hands

TABLE = Path(__file__).resolve().parents[1] / "poker_fast/odds/_hand_order.py"
SAMPLES, SEED = 2_000_000, 1
MODULE = '''\
"""One hand of each class, best first. Written by ``python -m tools.hand_order``: do not edit."""

# Exact.
HOLDEM = """
{holdem}
"""

# From {samples:,} deals a hand, with the seed {seed}.
PINEAPPLE = """
{pineapple}
"""
'''


def ordered(game: str, samples: int | None) -> str:
    """The classes as text. Of two with the same equity, the higher cards come first."""
    best_first = starting_hands(game=game, samples=samples, seed=SEED)
    return textwrap.fill(" ".join(row.hand for row in best_first), 100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=TABLE)
    out = parser.parse_args().out
    holdem, pineapple = ordered("holdem", None), ordered("pineapple", SAMPLES)
    out.write_text(MODULE.format(holdem=holdem, pineapple=pineapple, samples=SAMPLES, seed=SEED))


if __name__ == "__main__":
    main()
