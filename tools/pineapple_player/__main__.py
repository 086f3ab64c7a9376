"""Trains Crazy Pineapple's automatic player from nothing, and writes its weights as C.

It needs gcc or clang, and takes CC and CFLAGS from the environment. The run is seeded, but the
default flags trade exact rounding for speed: another compiler or CPU gives other weights of about
the same strength.
"""

import argparse
import re
import textwrap
from array import array
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import build_core
from tools.ofc_net.__main__ import CSRC, run_c

PLAYER = CSRC / "pineapple/player"
WEIGHTS = PLAYER / "weights.c"
STEPS = {"two": 52_000, "more": 27_000}  # by the seats at a table; a step is 256 hands
OPENING = """\
/* The player's weights. Written by `python -m tools.pineapple_player`: do not edit. */
#include "pineapple/player/network.h"

_Static_assert(PF_PLAYER_INPUTS == {0} && PF_PLAYER_UNITS == {1} && PF_PLAYER_OUTPUTS == {2},
               "the layout changed: train new weights");

/* clang-format off */
const pf_player_net pf_player_nets[2][4] = {{
"""


def as_c(two: bytes, more: bytes) -> str:
    """The source of the networks for tables of two, and of more."""
    header = (PLAYER / "network.h").read_text(encoding="utf-8")
    inputs, units, outputs = map(int, re.findall(r"#define PF_PLAYER_\w+ (\d+)", header))
    sizes = (inputs + 1) * units, (units + 1) * units, (units + 1) * outputs
    weights = iter(array("f", two + more))

    def layer(size: int) -> str:
        numbers = " ".join(f"{next(weights):z.3f}f," for _ in range(size))
        numbers = re.sub(r"\b0\.", ".", numbers).replace(" .000f", " 0")
        return "{" + textwrap.fill(numbers, 120).replace(" ", "") + "}"

    def table() -> str:
        return "{" + ",\n".join("{" + ",\n".join(map(layer, sizes)) + "}" for _ in range(4)) + "}"

    return OPENING.format(inputs, units, outputs) + f"{table()},\n{table()}\n}};\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.pineapple_player", description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the number of steps")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="by default, the shipped weights")
    given = parser.parse_args()
    if not 0 < given.scale <= 1000:
        parser.error(f"--scale must be above 0 and at most 1000, not {given.scale}")
    if not given.out.parent.is_dir() or given.out.is_dir():
        parser.error(f"--out must be a file in a folder that exists, not {given.out}")
    # Without the old weights and their users, which do not compile once the layout has changed.
    unused = WEIGHTS, PLAYER / "player.c", PLAYER / "play.c"
    core = [source for source in build_core.sources(CSRC) if Path(source) not in unused]
    sources = [Path(__file__).with_name("train.c"), *core]

    def train(seats: str) -> bytes:
        with TemporaryDirectory() as folder:
            nets = Path(folder, "nets")
            run_c(sources, seats, str(ceil(given.scale * STEPS[seats])), str(nets))
            return nets.read_bytes()

    with ThreadPoolExecutor() as pool:
        given.out.write_text(as_c(*pool.map(train, STEPS)), encoding="utf-8")


if __name__ == "__main__":
    main()
