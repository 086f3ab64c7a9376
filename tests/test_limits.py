"""Input past a limit is refused at once: in a process with little memory and CPU time to spend."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import caribbean, fair, histories, odds, ofc, pineapple

SPARE_BYTES = 200 << 20
CPU_SECONDS = 20


def calls():
    text, endless, rules = "As " * 10_000_000, itertools.count, pineapple.Rules()
    nested = "[" * 500_000
    for read in (
        *(pf.parse_cards, odds.parse_range, ofc.Board.parse, caribbean.Rules.from_toml),
        *(caribbean.Hand().apply, ofc.Hand().apply, pineapple.Hand(rules, [9, 9]).apply),
        *(fair.Shuffle().add_seed, fair.Reveal.from_json, histories.loads),
        *(ofc.Hand.from_json, ofc.Match.from_json, pineapple.Table.from_json),
    ):
        yield read, text
    yield ofc.Hand.from_json, nested
    yield histories.loads, "a = " + nested
    yield histories.loads, "a." * 400_000 + "a = 1"
    yield caribbean.Rules.from_toml, "a = " + nested[:60_000]
    yield odds.parse_range, "random," * 70_000
    yield pf.evaluate, endless()
    yield pineapple.Hand, rules, endless(1)
    yield ofc.score, itertools.repeat("//")
    yield pf.equity, itertools.repeat("random")
    yield pf.equity, ["random"] * 9
    yield pf.equity, ["AA"] * 3, "", "", "holdem", "flop", 1000
    yield pf.deal_many, 2**33, 52
    yield pf.deal_many, 2**31, 52  # within the limit, but not the memory
    yield pf.simulate, rules, 10**19
    yield pf.Deck, 10**100_000


ENDLESS_FILES = [
    ("eval", "--file"),
    ("replay",),
    ("verify",),
    ("caribbean", "analyze", "--rules"),
    ("ofc", "solve", "2c2d2h2s3c3d3h3s4c4d4h4s5c", "--rules"),
]


def refuse_all(huge_file):
    import resource

    import numpy  # noqa: F401 (its libraries count as address space, so it loads before the cap)

    from poker_fast.cli import main

    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    resource.setrlimit(resource.RLIMIT_AS, (in_use + SPARE_BYTES,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)
    for function, *arguments in calls():
        with pytest.raises(pf.PokerError):
            function(*arguments)
    for command in ENDLESS_FILES:
        assert main([*command, huge_file]) == 2, command


@pytest.mark.unsanitized  # a sanitizer reserves terabytes of address space
@pytest.mark.skipif(sys.platform != "linux", reason="sets Linux's limits")
def test_under_a_memory_cap(tmp_path):
    huge = tmp_path / "huge"
    with huge.open("wb") as file:
        file.truncate(8 << 30)  # sparse: it takes no room on the disk
    code = f"from tests.test_limits import refuse_all; refuse_all({str(huge)!r})"
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=Path(__file__).parents[1], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert len(run.stderr.splitlines()) == len(ENDLESS_FILES)
