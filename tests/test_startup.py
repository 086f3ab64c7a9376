"""What importing the package loads, and which backend it chooses."""

import os
import subprocess
import sys

import pytest

import poker_fast as pf
from poker_fast._binding import core


def run(code, backend=""):
    environment = {**os.environ, "POKER_FAST_BACKEND": backend}
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )


def test_import_and_the_games_load_nothing_heavy():
    code = "import sys, poker_fast as pf; pf.evaluate('As'), pf.ofc, pf.pineapple, pf.caribbean; "
    loaded = set(run(code + "print(*sys.modules)").stdout.split())
    assert "poker_fast.ofc" in loaded
    assert not loaded & {"numpy", "typer", "rich", "textual", "dask", "cffi", "sqlite3"}


def test_tables_are_small():
    assert core.TABLE_BYTES < 512 * 1024


def test_every_exported_name_exists():
    assert all(getattr(pf, name) is not None for name in pf.__all__)
    assert not hasattr(pf, "missing")


@pytest.mark.parametrize("name", ["", *core.SUPPORTED])
def test_a_backend_can_be_forced(name):
    chosen = run("import poker_fast as pf; print(pf.backend())", name.upper()).stdout.strip()
    assert chosen == (name or core.SUPPORTED[0])


@pytest.mark.skipif(not os.path.exists("/proc/cpuinfo"), reason="asks Linux about the CPU")
def test_the_backends_are_those_that_the_cpu_has():
    with open("/proc/cpuinfo") as info:
        flags = set(info.read().split())
    needs = {"avx512": "avx512bw", "avx2": "avx2", "neon": "asimd"}
    assert (*(name for name, flag in needs.items() if flag in flags), "portable") == core.SUPPORTED


@pytest.mark.parametrize("name", ["sse9", "avx2" if "neon" in core.SUPPORTED else "neon"])
def test_a_backend_that_cannot_run_is_refused(name):
    failed = run("import poker_fast as pf; pf.evaluate_many([[1]])", name)
    assert f"PokerError: POKER_FAST_BACKEND is '{name}'" in failed.stderr
    failed = run("from poker_fast.cli import main; exit(main(['eval', 'As']))", name)
    assert (failed.returncode, failed.stderr.count("\n")) == (2, 1)
