import gc
import os
import shutil
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from poker_fast._binding import core
from tests.postgres import running_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Hundreds of tests start a Python, and without its cache each would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection():
    gc.disable()  # all that is imported stays, so searching it for garbage is wasted time


def pytest_collection_finish():
    gc.freeze()
    gc.enable()


@pytest.fixture(params=core.SUPPORTED)
def backend(request):
    """Runs the test once on each backend that this CPU has."""
    before = core.backend()
    core.select_backend(request.param)
    yield request.param
    core.select_backend(before)


@pytest.fixture
def shared():
    """The folder of outside data, beside the checkout. Tests on it skip when it is absent."""
    folder = Path(os.environ.get("POKER_FAST_SHARED", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip("no outside data")
    return folder


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    programs = "chromium-headless-shell", "chromium", "google-chrome"  # the first is the quickest
    program = next(filter(None, map(shutil.which, programs)), None)
    if program is None:
        pytest.skip("no Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def postgres():
    """A private PostgreSQL server. Mark a test that asks for it by name as ``unsanitized``."""
    with running_server() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.unsanitized)])
def new_place(request, tmp_path):
    """Runs the test on each database. Each call gives an empty place for a ``Ledger``."""
    if request.param == "sqlite":
        numbers = count()
        yield lambda: tmp_path / f"ledger{next(numbers)}.sqlite3"
    else:
        server = request.getfixturevalue("postgres")
        with server.databases() as new:
            yield new


@pytest.fixture
def place(new_place):
    """An empty place for a ``Ledger``, on each database: a path, or an address."""
    return new_place()


class Run(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, *words):
        """Whether this was one line on standard error, holding these words, and status 2."""
        lines = self.err.splitlines()
        return self.status == 2 and len(lines) == 1 and all(word in lines[0] for word in words)


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""
    from poker_fast.cli import main

    def run(*args):
        status = main([str(arg) for arg in args])
        return Run(status, *capsys.readouterr())

    return run
