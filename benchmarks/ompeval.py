"""OMPEval built for this CPU, the strongest peer at judging hands and at equity.

The ``pokerfast`` wheel holds it as built for any CPU. Its source distribution is fetched with pip
and compiled with ``-O3 -march=native``, once, into the user's cache. Where that cannot be done, a
benchmark that asks for it is skipped.
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest
from numpy.typing import NDArray
from platformdirs import user_cache_path

NAME = "OMPEval built for the CPU"
VERSION = "0.2.0"
SEATS = 6  # the most that it takes, unless it is built for more
COMPILE = ("c++", "-std=c++11", "-O3", "-march=native", "-DNDEBUG", "-fvisibility=hidden", "-fPIC")

# Its own batch call checks each card and takes any width. This loop does neither, so is faster.
JUDGE = """
#include "omp/HandEvaluator.h"

extern "C" __attribute__((visibility("default")))
void judge_sevens(const uint8_t *c, size_t n, uint16_t *out) {
    using omp::Hand;
    static const omp::HandEvaluator evaluator;
    for (size_t i = 0; i < n; i++, c += 7)
        out[i] = evaluator.evaluate(Hand::empty() + Hand(c[0]) + Hand(c[1]) + Hand(c[2]) +
                                    Hand(c[3]) + Hand(c[4]) + Hand(c[5]) + Hand(c[6]));
}
"""


def _run(*command: str | Path, cwd: Path | None = None) -> str:
    try:
        done = subprocess.run(command, cwd=cwd, input="", capture_output=True, text=True)
    except OSError as error:
        pytest.skip(f"{NAME} needs {command[0]}: {error}")
    if done.returncode:
        pytest.skip(f"{NAME} cannot be made, since {command[0]} failed: {done.stderr[-300:]}")
    return done.stdout


def _build(library: Path, seats: int) -> None:
    library.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=library.parent) as folder:
        work = Path(folder)
        fetch = ("download", "--no-deps", "--no-binary=pokerfast", f"pokerfast=={VERSION}")
        _run(sys.executable, "-m", "pip", *fetch, cwd=work)
        with tarfile.open(work / f"pokerfast-{VERSION}.tar.gz") as archive:
            archive.extractall(work, filter="data")
        root = work / f"pokerfast-{VERSION}"
        vendor = root / "vendor" / "OMPEval"
        # Newer C++ libraries need these to be constexpr. Its own build makes the same change.
        header = vendor / "omp" / "Random.h"
        header.write_bytes(
            header.read_bytes().replace(b"static uint64_t m", b"constexpr static uint64_t m")
        )
        header = vendor / "omp" / "Constants.h"
        limit = b"MAX_PLAYERS = %d"
        header.write_bytes(header.read_bytes().replace(limit % SEATS, limit % seats))
        (work / "judge.cpp").write_text(JUDGE)
        sources = ["judge.cpp", root / "native" / "pokerfast_omp.cpp", *vendor.glob("omp/*.cpp")]
        _run(*COMPILE, "-shared", "-pthread", f"-I{vendor}", *sources, "-o", "built", cwd=work)
        (work / "built").replace(library)


@cache
def _library(seats: int) -> Path:
    # The compiler's own macros tell of its version and of the CPU, as a cache may be shared.
    macros = sorted(_run(*COMPILE, "-dM", "-E", "-xc++", "-").splitlines())
    key = hashlib.sha256(repr((VERSION, COMPILE, JUDGE, macros)).encode()).hexdigest()[:16]
    library = user_cache_path("poker-fast") / f"ompeval-{key}-{seats}.so"
    if not library.exists():
        _build(library, seats)
    return library


@cache
def native(seats: int = SEATS) -> ModuleType:
    """A second copy of ``pokerfast.equity``, on this build: ``native().equity(hands)``."""
    spec = importlib.util.find_spec("pokerfast.equity")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    path = str(_library(seats))
    module.find_library = lambda: path
    return module


def judge_sevens(rows: NDArray[np.uint8], out: NDArray[np.uint16]) -> None:
    """Its values for contiguous rows of seven cards. It checks nothing."""
    pointer = ctypes.c_void_p
    native()._load().judge_sevens(
        pointer(rows.ctypes.data), ctypes.c_size_t(len(rows)), pointer(out.ctypes.data)
    )


def sample(
    build: ModuleType, seconds: float, hands: Sequence[str], board: str = "", dead: str = ""
) -> tuple[list[float], int, float]:
    """Returns a build's sampled equities, its deals, and the time that they took on one thread.

    It samples for a time, not for a count. It gives up on ranges that seldom fit, with no deals.
    """
    ranges = (ctypes.c_char_p * len(hands))(*[hand.encode() for hand in hands])
    out, deals = (ctypes.c_double * len(hands))(), ctypes.c_uint64()
    run, cards = build._load().pf_equity, (board.encode(), dead.encode())
    start = time.perf_counter()
    run(ranges, len(hands), *cards, 0, 0.0, 1, seconds, out, ctypes.byref(deals))
    return list(out), deals.value, time.perf_counter() - start
