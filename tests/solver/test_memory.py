"""Limits on memory are read, and never change the method."""

import subprocess
import sys

import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast._support import free_memory
from poker_fast.pineapple.solver import memory
from tests.solver.spots import small, three_cards
from tests.solver.test_command import POLARISED

MB = 10**6
V1 = "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"
V2 = "memory.max", "memory.current", "inactive_file"


@pytest.fixture
def container(tmp_path, monkeypatch):
    """Makes the files of some control groups: by folder, the limit, the use and the cache."""

    def make(names, own, root, groups):
        mount = tmp_path / "control groups"
        for folder, (limit, used, cached) in groups.items():
            (mount / folder).mkdir(parents=True, exist_ok=True)
            (mount / folder / names[0]).write_text(f"{limit}\n")
            (mount / folder / names[1]).write_text(f"{used}\n")
            (mount / folder / "memory.stat").write_text(f"anon 5\n{names[2]} {cached}\n")
        line, system = (
            ("0:", "cgroup2 none rw") if names is V2 else ("4:memory", "cgroup x rw,memory")
        )
        place = str(mount).replace(" ", "\\040")
        (tmp_path / "cgroup").write_text(f"5:cpu:/elsewhere\n{line}:{own}\n")
        (tmp_path / "mountinfo").write_text(
            f"1 0 0:1 / / rw - ext4 /dev/a rw\n2 1 0:2 {root} {place} rw shared:9 - {system}\n"
        )
        monkeypatch.setattr(free_memory, "_PROCESS", tmp_path)

    return make


@pytest.mark.parametrize(("names", "unlimited"), [(V1, 2**63 - 4096), (V2, "max")])
def test_the_tightest_of_nested_groups_counts(container, names, unlimited):
    groups = {
        ".": (90 * MB, 40 * MB, 0),
        "pod": (50 * MB, 40 * MB, 7 * MB),
        "pod/box": (unlimited, MB, 0),
        "other": (MB, 0, 0),
    }
    container(names, "/pod/box", "/", groups)
    assert free_memory.free_bytes() == 17 * MB


@pytest.mark.parametrize(("names", "own", "root"), [(V1, "/docker/a", "/docker/a"), (V2, "/", "/")])
def test_a_container_that_sees_only_its_own_group(container, names, own, root):
    container(names, own, root, {".": (MB, MB // 2, 0)})
    with pytest.raises(pf.LimitError, match=r"0\.5 MB is free"):
        pineapple.solve(small())


def test_auto_picks_one_method_whatever_is_free(monkeypatch):
    spot = three_cards(ranges=["AK*", "QJ*"], bets={"river": "50%"})
    monkeypatch.setattr(memory, "free_bytes", spot.memory)
    solution = pineapple.solve(spot, iterations=0)
    assert solution.exact and not solution.shortlisted
    monkeypatch.setattr(memory, "free_bytes", lambda: spot.memory() - 1)
    with pytest.raises(pf.LimitError, match=r"is free: a lower memory=.*exact=False"):
        pineapple.solve(spot, iterations=0)
    assert not pineapple.solve(spot, iterations=0, memory=spot.memory(exact=False)).exact


FLOP = "--board QsJh2h --first 40% --last 40% --pot 100 --stack 900 --discard none --iterations 1"


@pytest.mark.unsanitized
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds to ulimit -v")
@pytest.mark.parametrize(
    ("limits", "flags", "cause"),
    [
        ("ulimit -v 100000", "--bets 50%", "needs 130 MB of memory to load"),
        ("ulimit -v 600000", "--bets 30%,70% --raises 60%", "GB is free"),
        (
            "ulimit -v 2000000; ulimit -s 3000000",
            "--bets 50% --workers 2",
            "thread could not start",
        ),
    ],
)
def test_under_ulimit_the_command_prints_one_line(limits, flags, cause):
    command = sys.executable, "-m", "poker_fast", "pineapple", "solve", *f"{FLOP} {flags}".split()
    run = subprocess.run(
        ["sh", "-ec", f'{limits} || exit 77; exec "$@"', "sh", *command],
        capture_output=True,
        text=True,
    )
    if run.returncode == 77:
        pytest.skip("the limit cannot be set")
    assert (run.returncode, run.stderr.count("\n")) == (2, 1) and cause in run.stderr, run.stderr


def test_running_out_in_the_middle_is_one_line(cli, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr("poker_fast.pineapple.solver.running.iterate", fail)
    assert cli(*POLARISED).refused("out of memory")
