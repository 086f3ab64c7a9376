import pytest

from benchmarks.harness import Race
from benchmarks.report import ratios

FINDINGS = []


def pytest_addoption(parser):
    parser.addoption("--no-peers", action="store_true", help="time only poker_fast")


@pytest.fixture
def race(benchmark, request):
    yield Race(benchmark, with_peers=not request.config.getoption("--no-peers"))
    if "ratio" in benchmark.extra_info:
        FINDINGS.append(benchmark.extra_info)


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    if FINDINGS:
        terminalreporter.write_line(ratios(FINDINGS))
