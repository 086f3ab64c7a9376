"""What a new user is told to run."""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast._support import installing

ROOT = Path(__file__).parents[1]
posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


def test_hints_name_the_packages_of_each_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    for_users = extras.keys() - {"bench", "test", "lint", "docs"}
    assert {name: tuple(extras[name]) for name in for_users} == installing.EXTRAS


@posix
@pytest.mark.parametrize(
    ("pip", "uv", "start"),
    [
        (True, "uv", "{} -m pip install"),
        (None, "uv", "uv pip install --python {}"),
        (None, None, "{0} -m ensurepip && {0} -m pip install"),
    ],
)
def test_a_hint_installs_into_this_python(pip, uv, start, monkeypatch):
    python = "/Ann's $files/python"
    monkeypatch.setattr(sys, "executable", python)
    monkeypatch.setattr(installing, "find_spec", lambda name: pip)
    monkeypatch.setattr(shutil, "which", lambda name: uv)
    command = installing.needs_extra("it", "dask").partition("with: ")[2]
    wanted = [word.format(python) for word in start.replace("{0}", "{}").split()]
    assert shlex.split(command) == [*wanted, "dask[distributed]>=2024.8"]


def test_a_hint_for_cmd_has_only_double_quotes(monkeypatch):
    monkeypatch.setattr(installing, "find_spec", lambda name: True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", r"C:\Program Files\python.exe")
        patch.setattr(sys, "platform", "win32")
        hint = installing.needs_extra("it", "plot")
    assert hint.endswith(r'"C:\Program Files\python.exe" -m pip install "matplotlib>=3.8"')


@pytest.mark.unsanitized
def test_a_source_tree_without_its_core_says_what_to_do(tmp_path):
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(Path(pf.__file__).parent, tmp_path / "poker_fast", ignore=built)
    (tmp_path / "build_core.py").touch()
    command = [sys.executable, "-S", "-c", "import poker_fast"]  # -S: no editable install's core
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    assert "the C core is not built" in said and " -e " in said and tmp_path.name in said


@posix
@pytest.mark.unsanitized
@pytest.mark.skipif(not (ROOT / ".ci").exists(), reason="needs the checkout")
@pytest.mark.parametrize(("word", "step"), [("deal pineapple", "installs"), ("/pytest", "tests")])
def test_ci_fails_if_the_readme_loses_a_step(word, step, tmp_path):
    lines = (ROOT / "README.md").read_text("utf-8").splitlines()
    kept = [line for line in lines if word not in line]
    (tmp_path / "README.md").write_text("\n".join(kept), "utf-8")
    run = subprocess.run([ROOT / ".ci/readme"], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 1 and f"one command that {step}" in run.stderr
