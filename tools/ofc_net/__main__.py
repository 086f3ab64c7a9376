"""Trains the OFC quick player's network from nothing, and writes its file of weights.

It needs gcc or clang, and takes CC and CFLAGS from the environment. The run is seeded, but the
default flags trade exact rounding for speed: another compiler or CPU gives other weights of the
same strength.
"""

import argparse
from pathlib import Path

from tools.weights import check_out, train

VARIANTS = ("usual", "deuce", "jokers")  # in the order of the core's numbers


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.ofc_net", description=__doc__)
    parser.add_argument("--batches", type=int, default=140_000, help="of 32 deals each")
    parser.add_argument("--variant", choices=VARIANTS, default="usual")
    parser.add_argument("--out", type=Path, help="by default, the shipped weights")
    given = parser.parse_args()
    if given.batches < 1:
        parser.error(f"--batches must be at least 1, not {given.batches}")
    name = f"ofc_{given.variant}.bin"
    run = str(VARIANTS.index(given.variant)), str(given.batches)
    train(Path(__file__).with_name("train.c"), [run], name, check_out(parser, given.out, name))


if __name__ == "__main__":
    main()
