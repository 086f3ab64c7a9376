"""Runs the examples in the package's docstrings, each docstring in a folder of its own."""

import ast
import doctest
from pathlib import Path

import pytest

import poker_fast as pf

pytestmark = pytest.mark.unsanitized  # needs the extras

PACKAGE = Path(pf.__file__).parent


def examples():
    """Yields each docstring that has an example. Reading the source finds those of stubs too."""
    for file in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pyi")]):
        source = file.read_text(encoding="utf-8")
        if ">>> " not in source:
            continue
        for owner in ast.walk(ast.parse(source)):
            if not isinstance(owner, ast.Module | ast.ClassDef | ast.FunctionDef):
                continue
            for statement in owner.body:
                match statement:
                    case ast.Expr(ast.Constant(str(text))) if ">>> " in text:
                        name = f"{file.relative_to(PACKAGE)}:{getattr(owner, 'name', 'module')}"
                        yield pytest.param(text, file, statement.lineno, id=name)


def run_example(text, file, line):
    """Returns the report of an example's failures. It starts with no names, as a reader does."""
    names = {"__name__": "__main__"}
    test = doctest.DocTestParser().get_doctest(text, names, file.name, str(file), line - 1)
    assert test.examples
    report = []
    doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.append)
    return "".join(report)


@pytest.mark.parametrize(("text", "file", "line"), list(examples()))
def test_example(text, file, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = run_example(text, file, line)
    assert not report, report


def test_a_wrong_example_is_reported():
    assert "Expected:\n    3" in run_example(">>> 1 + 1\n3\n", Path("sum.py"), 1)
