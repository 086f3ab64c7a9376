"""What a type checker catches in a caller's program."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.unsanitized  # needs the whole checkout

# mypy must refuse each line marked so, and no other.
PROGRAM = """
from poker_fast import caribbean, ofc, pineapple

def read(a: pineapple.Event, b: caribbean.Event, c: ofc.Event, action: pineapple.Action) -> None:
    print(a.kind == "board", b.kind == "settle", c.kind == "place", action.kind == "fold")
    print(a.kind == "flopp")  # refused
    print(b.kind == "raise")  # refused
    print(c.kind == "placed")  # refused
    print(action.kind == "bet")  # refused

pineapple.Action("fold")
pineapple.Action("flod")  # refused
pineapple.Rules(discard="flop"), pineapple.Rules(discard=None), ofc.Rules(repeat="classic")
pineapple.Rules(discard="flopp")  # refused
ofc.Rules(repeat="once")  # refused
"""


def test_mypy_catches_a_misspelt_word(monkeypatch, tmp_path):
    api = pytest.importorskip("mypy.api")
    monkeypatch.chdir(Path(__file__).parents[1])  # for the package, its settings and mypy's cache
    program = tmp_path / "program.py"
    program.write_text(PROGRAM, encoding="utf-8")
    report, errors, _ = api.run([str(program)])
    refused = {int(line) for line in re.findall(r"program\.py:(\d+): error", report)}
    marked = {at for at, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# refused")}
    assert refused == marked, report + errors
