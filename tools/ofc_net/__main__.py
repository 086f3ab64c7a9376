"""Trains the OFC quick player's network from nothing, and writes its weights as C.

It needs gcc or clang, and takes CC and CFLAGS from the environment. The run is seeded, but the
default flags trade exact rounding for speed: another compiler or CPU gives other weights of the
same strength.
"""

import argparse
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import build_core

HERE = Path(__file__).resolve().parent
CSRC = HERE.parents[1] / "csrc"
LAYOUT = CSRC / "ofc/net/layout.h"
WEIGHTS = {  # in the order of the core's numbers
    "usual": CSRC / "ofc/net/weights.c",
    "deuce": CSRC / "ofc/net/weights_deuce.c",
    "jokers": CSRC / "ofc/net/weights_jokers.c",
}
FLAGS = "-O3 -march=native -ffast-math"
OPENING = """\
/* The quick player's weights. Written by `python -m tools.ofc_net`: do not edit. */
#include "ofc/net/network.h"

/* The layout that they were trained on. */
#define TRAINED_WITH(name, value) _Static_assert(name == value, #name " changed: train new weights")

/* clang-format off */
"""


def compile_c(inputs: Sequence[str | Path], out: Path) -> None:
    compiler = shlex.split(os.environ.get("CC", "cc"))
    flags = shlex.split(os.environ.get("CFLAGS", FLAGS))
    command = [*compiler, *flags, "-std=c11", f"-I{CSRC}", *inputs, "-lm", "-o", out]
    subprocess.run(command, check=True)


def run_c(sources: Sequence[str | Path], *arguments: str) -> str:
    """Compiles a program, runs it, and returns what it printed."""
    with TemporaryDirectory() as folder:
        program = Path(folder, "program")
        compile_c(sources, program)
        return subprocess.check_output([program, *arguments], text=True)


def layout_assertions() -> str:
    """A line of C for each constant that layout.h names, which asserts its present value."""
    code = re.sub(r"(?m)^#.*", "", LAYOUT.read_text(encoding="utf-8"))
    names = dict.fromkeys(re.findall(r"\bPF_\w+", code))
    prints = "".join(f'printf("TRAINED_WITH({name}, %d);\\n", {name});' for name in names)
    with TemporaryDirectory() as folder:
        source = Path(folder, "layout.c")
        program = f'#include <stdio.h>\n#include "{LAYOUT}"\nint main(void) {{ {prints} }}\n'
        source.write_text(program, encoding="utf-8")
        return run_c([source])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.ofc_net", description=__doc__)
    parser.add_argument("--batches", type=int, default=140_000, help="of 32 deals each")
    parser.add_argument("--variant", choices=WEIGHTS, default="usual")
    parser.add_argument("--out", type=Path, help="by default, the shipped weights")
    given = parser.parse_args()
    given.out = given.out or WEIGHTS[given.variant]
    if given.batches < 1:
        parser.error(f"--batches must be at least 1, not {given.batches}")
    if not given.out.parent.is_dir() or given.out.is_dir():
        parser.error(f"--out must be a file in a folder that exists, not {given.out}")
    # Without the old weights, which do not compile once the layout has changed.
    core = [source for source in build_core.sources(CSRC) if Path(source) not in WEIGHTS.values()]
    layout = layout_assertions()
    model = run_c(
        [HERE / "train.c", *core], str(list(WEIGHTS).index(given.variant)), str(given.batches)
    )
    given.out.write_text(f"{OPENING}{layout}\n{model}", encoding="utf-8")


if __name__ == "__main__":
    main()
