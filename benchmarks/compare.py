"""``python -m benchmarks.compare [BASE]``: is the working tree slower than BASE, or different?

Both are built, and the working tree's benchmarks run on each, so a benchmark that is new or changed
is compared too. They run in two processes that take turns round by round. A slow spell of the
machine then falls on both, and the median of the paired ratios ignores it. What stays is luck that
lasts for a process, such as where its memory lies. So a benchmark that looks slower is run again in
fresh processes, and fails only if the median of those runs is slower too.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.report import duration, table

ROOT = Path(__file__).parents[1]
SUSPECT, SLOWER = 1.04, 1.10  # times as long as the base
MOST_RUNS = 7
SIDES = ("base", "change")


@dataclass
class Comparison:
    """One benchmark: for each run, the change's time over the base's."""

    name: str
    ratios: list[float] = field(default_factory=list)
    seconds: tuple[float, float] = (0, 0)
    same_results: bool = True

    def add(self, base: dict[str, Any], change: dict[str, Any]) -> None:
        pairs = zip(base["rounds"], change["rounds"], strict=False)
        self.ratios.append(median(new / old for old, new in pairs))
        self.seconds = base["seconds"], change["seconds"]
        self.same_results &= base["checksum"] == change["checksum"]

    @property
    def settled(self) -> bool:
        ratios = self.ratios
        return len(ratios) == MOST_RUNS or median(ratios) < SUSPECT or not self.same_results

    @property
    def fault(self) -> str:
        if not self.same_results:
            return "CHECKSUM CHANGED"
        return "SLOWER" if median(self.ratios) > SLOWER else ""


def _git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def _build(base: str, folders: Sequence[Path]) -> None:
    for folder in folders:
        folder.mkdir()
    subprocess.run(["tar", "-x"], input=_git("archive", base), cwd=folders[0], check=True)
    for name in _git("ls-files", "-coz", "--exclude-standard").decode().split("\0"):
        if (ROOT / name).is_file():
            (folders[1] / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folders[1] / name)
    for name in "benchmarks", "tests":  # the benchmarks take some of their input from the tests
        shutil.rmtree(folders[0] / name, ignore_errors=True)
        shutil.copytree(folders[1] / name, folders[0] / name)
    command = [sys.executable, "setup.py", "-q", "build_ext", "-i"]
    builds = [subprocess.Popen(command, cwd=folder) for folder in folders]
    if max(build.wait() != 0 for build in builds):
        raise SystemExit("a build failed")


def _pytest(folder: Path, *arguments: str, **options: Any) -> subprocess.Popen[str]:
    # The path puts this build ahead of any installed one, in subprocesses too.
    environment = {**os.environ, "PYTHONPATH": str(folder), "PYTHONHASHSEED": "0"}
    command = [sys.executable, "-m", "pytest", *arguments]
    return subprocess.Popen(
        command, cwd=folder / "benchmarks", env=environment, text=True, **options
    )


def _names(folder: Path, keywords: str, may_fail: bool = False) -> list[str]:
    listing = _pytest(folder, "--collect-only", "-k", keywords, stdout=subprocess.PIPE)
    lines = listing.communicate()[0].splitlines()
    if listing.returncode not in (0, 5) and not may_fail:  # 5: none matches
        raise SystemExit("\n".join(lines))
    return [line for line in lines if line.startswith("bench_") and "::" in line]


def give_turns(channels: Sequence[socket.socket], names: Sequence[str]) -> None:
    """Let the sides run one round at a time, in turn.

    A side asks for a turn by sending its benchmark's name, and holds the turn until it asks again
    or ends. If one side has passed over a benchmark, it waits for the other to catch up.
    """
    waiting: dict[socket.socket, int] = {}

    def hear(channel: socket.socket) -> None:
        if name := channel.recv(4096):
            waiting[channel] = names.index(name.decode())

    for channel in channels:
        hear(channel)
    while waiting:
        channel = min(waiting, key=waiting.__getitem__)  # of equals, the one that asked first
        del waiting[channel]
        channel.sendall(b".")
        hear(channel)


def _run(folders: Sequence[Path], names: list[str], reports: Sequence[Path]) -> None:
    """Run the benchmarks on both sides. One may fail on the base, which can lack what it calls."""
    processes, channels = [], []
    for folder, report in zip(folders, reports, strict=True):
        ours, theirs = socket.socketpair()
        with theirs, report.with_suffix(".log").open("w") as log:
            flags = "--no-peers", f"--turns={theirs.fileno()}", f"--benchmark-json={report}"
            processes.append(
                _pytest(folder, *flags, *names, stdout=log, pass_fds=[theirs.fileno()])
            )
        channels.append(ours)
    give_turns(channels, names)
    for side, process, channel, report in zip(SIDES, processes, channels, reports, strict=True):
        channel.close()
        allowed = (0, 1) if side == "base" else (0,)  # 1: a benchmark failed
        if process.wait() not in allowed:
            raise SystemExit(report.with_suffix(".log").read_text())


def _findings(report: Path) -> dict[str, dict[str, Any]]:
    benchmarks = json.loads(report.read_text() or "{}").get("benchmarks", [])  # empty if none ran
    return {benchmark["fullname"]: benchmark["extra_info"] for benchmark in benchmarks}


def compare(folders: Sequence[Path], names: list[str], out: Path) -> dict[str, Comparison]:
    """Runs the benchmarks until each is settled. Those that a side did not run are left out."""
    found: dict[str, Comparison] = {}
    for run in range(1, MOST_RUNS + 1):
        print(f"Run {run}: {len(names)} benchmarks", file=sys.stderr)
        reports = [out / f"{side}-{run}.json" for side in SIDES]
        _run(folders, names, reports)
        base, change = map(_findings, reports)
        for name in filter(base.__contains__, change):
            found.setdefault(name, Comparison(change[name]["name"])).add(base[name], change[name])
        names = [name for name in found if not found[name].settled]
        if not names:
            break
    return found


def summary(comparisons: Sequence[Comparison]) -> str:
    """Markdown: the faults first."""
    rows = [
        (
            c.name,
            *map(duration, c.seconds),
            f"{median(c.ratios) - 1:+.1%}",
            str(len(c.ratios)),
            c.fault or "ok",
        )
        for c in sorted(comparisons, key=lambda c: not c.fault)
    ]
    return table(("work", *SIDES, "time taken", "runs", "verdict"), rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.compare", description=__doc__)
    parser.add_argument("base", nargs="?", default="HEAD", help="a commit; HEAD by default")
    parser.add_argument("-k", default="", help="only the benchmarks that match, as in pytest")
    parser.add_argument("--out", type=Path, default=ROOT / ".benchmarks", help="for the reports")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for side in SIDES:
        for stale in options.out.glob(f"{side}-[0-9].*"):
            stale.unlink()
    with tempfile.TemporaryDirectory() as work:
        folders = [Path(work, name) for name in ("old", "new")]
        _build(options.base, folders)
        base, change = _names(folders[0], options.k, may_fail=True), _names(folders[1], options.k)
        shared = [name for name in change if name in base]
        found = compare(folders, shared, options.out.resolve()) if shared else {}
    if not found:
        raise SystemExit("no benchmark ran on both sides")
    comparisons = list(found.values())
    text = summary(comparisons)
    if left_out := [name for name in change if name not in found]:
        text += f"\n\nSkipped here, or not able to run on the base: {', '.join(left_out)}"
    (options.out / "summary.md").write_text(text + "\n", encoding="utf-8")
    print(text)
    return int(any(comparison.fault for comparison in comparisons))


if __name__ == "__main__":
    raise SystemExit(main())
