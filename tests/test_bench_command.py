import json
import os
import sys

import pytest

import poker_fast as pf
from poker_fast._binding import core


def checksum(cli):
    report = json.loads(cli("bench", "--rounds", 1, "--json").out)
    assert report["backend"] == pf.backend()
    assert all(result["per_second"] > 0 for result in report["results"])
    return report["checksum"]


@pytest.mark.lengthy
def test_the_checksum_is_one_on_all_backends_and_follows_the_results(cli, monkeypatch):
    before, found = pf.backend(), set()
    try:
        for name in core.SUPPORTED:
            core.select_backend(name)
            found.add(checksum(cli))
    finally:
        core.select_backend(before)
    assert len(found) == 1
    monkeypatch.setattr(pf, "evaluate", len)
    assert cli("bench", "--rounds", 1).out.split()[-2:] != ["checksum", *found]
    assert cli("bench", "--rounds", 0).refused("--rounds")


def test_the_build_has_vectors_of_floats(backend):
    if sys.platform == "win32" and core.float_lanes() == 1 and "CI" not in os.environ:
        pytest.skip("built by MSVC, which a wheel must not be")
    assert core.float_lanes() == {"avx512": 16, "avx2": 8}.get(backend, 4)


def test_a_build_without_vector_types_says_so(cli, monkeypatch):
    monkeypatch.setattr("poker_fast.cli.commands.bench.float_lanes", lambda: 1)
    monkeypatch.setattr("poker_fast.cli.commands.bench._jobs", list)
    assert "clang-cl" in cli("bench").out
    monkeypatch.setattr("poker_fast.cli.commands.bench.float_lanes", lambda: 4)
    assert "clang-cl" not in cli("bench").out
