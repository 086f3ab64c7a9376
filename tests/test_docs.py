"""Runs the examples of the README and of every page, each page in a folder of its own.

A page's `python` blocks share one namespace, and are doctests if they hold `>>>`. In a `console`
block each `$ poker-fast` command must succeed and print what stands under it, where `...` is any
text. A block marked `title=NAME` is saved as that file. Blocks of other kinds are not run.
"""

import doctest
import re
import shlex
import sys
import types
from pathlib import Path

import pytest

pytestmark = pytest.mark.unsanitized  # needs the extras and the whole checkout

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```$", re.M | re.S)
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_python(code, namespace, page):
    if ">>>" not in code:
        exec(compile(code, page.name, "exec"), namespace)
        return
    test = doctest.DocTestParser().get_doctest(code, {}, page.name, page.name, 0)
    test.globs, report = namespace, []
    result = doctest.DocTestRunner(optionflags=LOOSE).run(
        test, out=report.append, clear_globs=False
    )
    assert not result.failed, "".join(report)


def run_console(code, cli):
    for step in re.split(r"^\$ ", code.replace("\\\n", " "), flags=re.M)[1:]:
        command, _, shown = step.partition("\n")
        program, *arguments = shlex.split(command)
        assert program == "poker-fast", f"{command}: put other programs in an sh block"
        status, out, err = cli(*arguments)
        assert status == 0, f"{command}\n{err}"
        assert not shown or doctest.OutputChecker().check_output(shown, out, LOOSE), command + out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, capsys, cli):
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("example")  # so that an example's classes and functions pickle
    monkeypatch.setitem(sys.modules, "example", module)
    for kind, title, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        capsys.readouterr()
        if title:
            Path(title).write_text(code, encoding="utf-8")
        elif kind == "python":
            run_python(code, vars(module), page)
        elif kind == "console":
            run_console(code, cli)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`.*?`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
