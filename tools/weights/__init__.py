"""What the trainers share: building and running their C, and writing a file of weights."""

import argparse
import os
import shlex
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import build_core

HERE = Path(__file__).resolve().parent
CSRC = HERE.parents[1] / "csrc"
SHIPPED = HERE.parents[1] / "poker_fast/weights"
FAST_FLAGS = "-O3 -march=native -ffast-math"
# Built without fast maths, which would hide a weight that is not a number.
PACKER = [HERE / "pack.c", CSRC / "weights/read.c", *CSRC.glob("*/*/layout.c")]


def compile_c(sources: Sequence[str | Path], out: Path, flags: str = "") -> None:
    """Compiles with CC, and with CFLAGS unless there are ``flags``."""
    flags = flags or os.environ.get("CFLAGS", FAST_FLAGS)
    compiler = shlex.split(os.environ.get("CC", "cc"))
    command = [*compiler, *shlex.split(flags), "-std=c11", f"-I{CSRC}", *sources, "-lm", "-o", out]
    subprocess.run(command, check=True)


def check_out(parser: argparse.ArgumentParser, out: Path | None, name: str) -> Path:
    """Returns where to write the weights, which by default is the package's file of that name."""
    out = out or SHIPPED / name
    if not out.parent.is_dir() or out.is_dir():
        parser.error(f"--out must be a file in a folder that exists, not {out}")
    return out


def train(trainer: Path, runs: Sequence[Sequence[str]], name: str, out: Path) -> None:
    """Runs a trainer with each list of arguments at once, and writes the network ``name``.

    Each run gets one more argument, a file for its floats. Joined in order, they are the model.
    """
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        program, packer, model = folder / "train", folder / "pack", folder / "model"
        compile_c(PACKER, packer, "-O1")
        compile_c([trainer, *build_core.sources(CSRC)], program)

        def run(number: int) -> bytes:
            floats = folder / f"floats{number}"
            subprocess.run([program, *runs[number], floats], check=True)
            return floats.read_bytes()

        with ThreadPoolExecutor() as pool:
            model.write_bytes(b"".join(pool.map(run, range(len(runs)))))
        subprocess.run([packer, name, model, out], check=True)
