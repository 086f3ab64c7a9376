import pytest

from benchmarks.harness import Race
from benchmarks.report import ratios

FINDINGS = []


def pytest_addoption(parser):
    parser.addoption("--no-peers", action="store_true", help="time only poker_fast")
    parser.addoption("--turns", type=int, help="for benchmarks/compare.py")


@pytest.fixture
def race(benchmark, request):
    option = request.config.getoption
    yield Race(benchmark, with_peers=not option("--no-peers"), turns=option("--turns"))
    if "ratio" in benchmark.extra_info:
        FINDINGS.append(benchmark.extra_info)


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    if FINDINGS:
        terminalreporter.write_line(ratios(FINDINGS))
