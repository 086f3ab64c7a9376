"""The examples in the package's docstrings run, and each public name is described in sentences."""

import ast
import doctest
import enum
import inspect
import re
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


def fault(docstring, *, needs_verb):
    """Returns why the first paragraph is not a whole sentence, or ``None`` if it seems to be one.

    A function or a method starts with its verb. A class or an attribute may be described by a noun
    phrase, which is taken for a fragment if it is very short or starts as fragments do.
    """
    summary = " ".join(docstring.split("\n\n")[0].split())
    if not summary:
        return "has no docstring"
    if not re.fullmatch(r"[A-Z0-9`].*[.:][)\"]?", summary):
        return f"is not written as a sentence: {summary}"
    if needs_verb and not re.match(r"(?!As |This |Its )[A-Z][a-z-]+s\b", summary):
        return f"does not start with a verb: {summary}"
    if len(summary.split()) < 3 or re.match(r"(By|Of|The same|Likewise)\b", summary):
        return f"is a fragment: {summary}"
    return None


@pytest.mark.parametrize(
    ("docstring", "needs_verb", "is_sound"),
    [
        ("Returns the rake taken from each pot,\nmain pot first.\n\nMore", True, True),
        ("The rake taken from each pot.", False, True),
        ("The rake taken from each pot.", True, False),
        ("Returns the rake of each pot", True, False),
        ("By pot, main pot first.", False, False),
        ("The same, for rows.", False, False),
        ("In chips.", False, False),
        ("", False, False),
    ],
)
def test_what_counts_as_a_sentence(docstring, needs_verb, is_sound):
    assert (fault(docstring, needs_verb=needs_verb) is None) == is_sound


def public_docstrings():
    """Yields each public name and member, its docstring, and whether it is called."""
    from tests import declarations, surface

    for path, found in surface.exported():
        name = path.rpartition(".")[2]
        yield path, declarations.docstring(name, found), inspect.isroutine(found)
        if not inspect.isclass(found):
            continue
        for member in declarations.members(path, found):
            if isinstance(getattr(found, member, None), enum.Enum):
                continue  # its name says it all
            is_method = surface.method(found, member) is not None
            yield f"{path}.{member}", declarations.member_docstring(found, member), is_method


def test_every_public_name_is_described_in_a_sentence():
    faults = [
        f"{path} {found}"
        for path, docstring, needs_verb in public_docstrings()
        if (found := fault(docstring, needs_verb=needs_verb))
    ]
    assert not faults, "\n".join(faults)
