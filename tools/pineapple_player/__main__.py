"""Trains Crazy Pineapple's automatic player from nothing, and writes its file of weights.

It needs gcc or clang, and takes CC and CFLAGS from the environment. The run is seeded, but the
default flags trade exact rounding for speed: another compiler or CPU gives other weights of about
the same strength.
"""

import argparse
from math import ceil
from pathlib import Path

from tools.weights import check_out, train

NAME = "pineapple.bin"
STEPS = {"two": 52_000, "more": 27_000}  # by the seats at a table; a step is 256 hands


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.pineapple_player", description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the number of steps")
    parser.add_argument("--out", type=Path, help="by default, the shipped weights")
    given = parser.parse_args()
    if not 0 < given.scale <= 1000:
        parser.error(f"--scale must be above 0 and at most 1000, not {given.scale}")
    runs = [(seats, str(ceil(given.scale * steps))) for seats, steps in STEPS.items()]
    train(Path(__file__).with_name("train.c"), runs, NAME, check_out(parser, given.out, NAME))


if __name__ == "__main__":
    main()
