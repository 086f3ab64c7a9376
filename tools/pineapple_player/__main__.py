"""Trains Crazy Pineapple's automatic player from nothing, and writes its weights as C.

It needs gcc or clang, and takes CC and CFLAGS from the environment. The run is seeded, but the
default flags trade exact rounding for speed: another compiler or CPU gives other weights of about
the same strength.
"""

import argparse
import re
import textwrap
from array import array
from pathlib import Path
from tempfile import TemporaryDirectory

import build_core
from tools.ofc_net.__main__ import CSRC, run_c

PLAYER = CSRC / "pineapple/player"
WEIGHTS = PLAYER / "weights.c"
STEPS = 36_000
OPENING = """\
/* The player's weights. Written by `python -m tools.pineapple_player`: do not edit. */
#include "pineapple/player/network.h"

_Static_assert(PF_PLAYER_INPUTS == {0} && PF_PLAYER_UNITS == {1} && PF_PLAYER_OUTPUTS == {2},
               "the layout changed: train new weights");

/* clang-format off */
const pf_player_net pf_player_nets[2] = {{
"""


def as_c(state: bytes) -> str:
    """The source of the networks with which the trainer's state begins."""
    header = (PLAYER / "network.h").read_text(encoding="utf-8")
    inputs, units, outputs = map(int, re.findall(r"#define PF_PLAYER_\w+ (\d+)", header))
    sizes = (inputs + 1) * units, (units + 1) * units, (units + 1) * outputs
    weights = iter(array("f", state))

    def layer(size: int) -> str:
        numbers = " ".join(f"{next(weights):.3f}f," for _ in range(size))
        return "{" + textwrap.fill(re.sub(r"\b0\.", ".", numbers), 120).replace(" ", "") + "}"

    nets = ["{" + ",\n".join(map(layer, sizes)) + "}" for _ in range(2)]
    return OPENING.format(inputs, units, outputs) + ",\n".join(nets) + "\n};\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.pineapple_player", description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS, help="of 256 hands each")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="by default, the shipped weights")
    given = parser.parse_args()
    if given.steps < 1:
        parser.error(f"--steps must be at least 1, not {given.steps}")
    if not given.out.parent.is_dir() or given.out.is_dir():
        parser.error(f"--out must be a file in a folder that exists, not {given.out}")
    # Without the old weights and their users, which do not compile once the layout has changed.
    unused = WEIGHTS, PLAYER / "player.c", PLAYER / "play.c"
    core = [source for source in build_core.sources(CSRC) if Path(source) not in unused]
    with TemporaryDirectory() as folder:
        state, steps = Path(folder, "state"), str(given.steps)
        run_c([Path(__file__).with_name("train.c"), *core], str(state), "0", steps, steps)
        given.out.write_text(as_c(state.read_bytes()), encoding="utf-8")


if __name__ == "__main__":
    main()
