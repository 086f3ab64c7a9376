"""No package uses another's private modules, names or members."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

import poker_fast


def is_private(name):
    of_named_tuples = ("_asdict", "_fields", "_make", "_replace")
    return name.startswith("_") and not name.endswith("__") and name not in of_named_tuples


def package_of(module):
    """The modules that lie directly in ``poker_fast`` count as one package, named ``""``."""
    return module.split("/")[0] if "/" in module else ""


def defined_in(tree):
    """Yields the members that a module's classes define, and its own names."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and is_own(node):
            yield node.attr


def is_own(attribute):
    owner = attribute.value.func if isinstance(attribute.value, ast.Call) else attribute.value
    return isinstance(owner, ast.Name) and owner.id in ("self", "cls", "super")


def imported(node):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        return [f"{node.module}.{alias.name}" for alias in node.names]
    return []


def trespasses(sources):
    """Yields each one. A member is another package's if only other packages define its name."""
    trees = {module: ast.parse(text) for module, text in sources.items()}
    packages, owners = set(map(package_of, trees)), defaultdict(set)
    for module, tree in trees.items():
        for name in defined_in(tree):
            owners[name].add(package_of(module))
    for module, tree in trees.items():
        here = package_of(module)
        for node in ast.walk(tree):
            member = node.attr if isinstance(node, ast.Attribute) else ""
            if (
                is_private(member)
                and owners[member]
                and here not in owners[member]
                and not is_own(node)
            ):
                yield f"{module}:{node.lineno} uses {member}"
            for path in imported(node):
                root, first, *rest = [*path.split("."), ""]
                there = first if first in packages else ""
                if root == "poker_fast" and there != here and any(map(is_private, rest)):
                    yield f"{module}:{node.lineno} imports {path}"


def test_no_package_uses_what_is_private_to_another():
    root = Path(poker_fast.__file__).parent
    files = [*root.rglob("*.py"), *root.rglob("*.pyi")]
    sources = {f.relative_to(root).as_posix(): f.read_text(encoding="utf-8") for f in files}
    assert sorted(trespasses(sources)) == []


@pytest.mark.parametrize(
    ("code", "is_allowed"),
    [
        ("hand._deck", False),
        ("hand._deck = None", False),
        ("from poker_fast.ofc._rows import Row", False),
        ("from poker_fast.ofc import _rows", False),
        ("import poker_fast.ofc._rows", False),
        ("from poker_fast.cards import _NAMES", False),
        ("from poker_fast._support.checks import _SHOWN", False),
        ("from poker_fast._support.checks import show", True),
        ("from poker_fast.room._clock import Clock", True),
        ("self._deck, hand.deck, os._exit", True),
    ],
)
def test_what_counts_as_a_trespass(code, is_allowed):
    sources = {"ofc/_rows.py": "self._deck = 1", "_support/checks.py": "", "room/table.py": code}
    assert (list(trespasses(sources)) == []) == is_allowed
