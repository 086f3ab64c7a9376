from importlib.util import find_spec

import pytest

from tests.web.browser import devices  # noqa: F401

_NEEDED = "starlette", "uvicorn", "websockets", "segno", "msgspec", "httpx"
collect_ignore_glob = [] if all(map(find_spec, _NEEDED)) else ["test_*.py"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Fails on a page's console error, uncaught exception or breach of the security policy.

    The pages close before any server stops, since one that is still loading would report that.
    """
    opened = item.funcargs.get("devices")
    try:
        result = yield
    finally:
        if opened:
            opened.close()
    assert not (opened and opened.errors), "\n".join(opened.errors)
    return result


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Starts servers in this process, with no pauses and no limit on the rate of requests."""
    from poker_fast.web import _limits
    from tests.web.servers import InThread

    monkeypatch.setattr(_limits, "REQUESTS_A_SECOND", 10**6)
    started = []

    def start(place=tmp_path / "ledger.sqlite3", **options):
        started.append(InThread(place, **options))
        return started[-1]

    yield start
    for one in started:
        one.stop()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def study(tmp_path, monkeypatch):
    """Starts ``poker-fast study`` on some files, in this process and in an empty folder."""
    from tests.web.servers import Study

    monkeypatch.chdir(tmp_path)
    started = []

    def start(*files, player=None):
        started.append(Study(list(map(str, files)), player=player, data=tmp_path / "data"))
        return started[-1]

    yield start
    for one in started:
        one.stop()


@pytest.fixture
def server_process(tmp_path):
    """``poker-fast serve`` as a process, which a test may ``kill`` and ``start`` again."""
    from tests.web.servers import InProcess

    started = InProcess(tmp_path / "data")
    yield started
    started.kill()
