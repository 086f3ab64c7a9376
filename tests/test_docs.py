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
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE_PAGES = [page for page in PAGES if page.name != "CHANGELOG.md"]  # it shows old code too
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


def page_id(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


@pytest.mark.parametrize("page", EXAMPLE_PAGES, ids=page_id)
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


@pytest.mark.parametrize("page", PAGES, ids=page_id)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`.*?`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def listed_in(page):
    """The pages that start the items of a list, from which the site makes its sidebar."""
    links = re.findall(r"^- \[[^\]]+\]\(([^)#]+\.md)\)", page.read_text(encoding="utf-8"), re.M)
    return {(page.parent / link).resolve() for link in links}


def test_every_page_is_in_a_table_of_contents():
    front, reference = ROOT / "docs" / "index.md", ROOT / "docs" / "reference"
    listed = listed_in(front) | listed_in(reference / "api.md")
    listed |= {page.resolve() for page in (front, ROOT / "README.md", *reference.glob("*.md"))}
    assert [page_id(page) for page in PAGES if page.resolve() not in listed] == []


def test_every_public_name_is_on_the_page_of_its_package_once():
    from tests import surface

    listed = []
    for page in (ROOT / "docs" / "reference" / "api").glob("*.md"):
        names = re.findall(r"`(\w+)`", page.read_text(encoding="utf-8"))
        listed += [f"{page.stem}.{name}".removeprefix("poker_fast.") for name in names]
    assert sorted(listed) == sorted(path for path, _ in surface.exported())
