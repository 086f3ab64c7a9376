"""Each layer imports only from those above it in docs/architecture.md."""

import ast
from pathlib import Path

import poker_fast

PACKAGE = Path(poker_fast.__file__).parent
GAMES = {"caribbean", "pineapple", "ofc"}
CARDS = 2  # the layer of every module that is not named
LAYERS = {
    **dict.fromkeys(("_core", "_single", "errors", "_support"), 0),
    "_binding": 1,
    "odds": 3,
    **dict.fromkeys(GAMES, 4),
    **dict.fromkeys(("simulation", "histories", "ledger"), 5),
    **dict.fromkeys(("cli", "table", "rl", "__main__", "__init__"), 6),
}


def imports():
    for path in PACKAGE.rglob("*.py"):
        home = path.relative_to(PACKAGE).with_suffix("").parts[0]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for package, part, *_ in ([*(start + a.name).split("."), ""] for a in node.names):
                    if package == "poker_fast":
                        yield path.name, home, part


def test_imports_go_upwards():
    found = list(imports())
    assert ("hand.py", "ofc", "decks") in found
    assert [
        (name, home, part)
        for name, home, part in found
        if LAYERS.get(part, CARDS) > LAYERS.get(home, CARDS)
        or (home != part and {home, part} <= GAMES)
        or (part == "_core" and home != "_binding")
    ] == []
