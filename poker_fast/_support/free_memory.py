"""How much more memory this process may take: of the machine, its container and its own limits."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

# By the type of a control group's file system: the files of its limit and of its use, and the
# prefix of the statistics that count the groups within it too.
_GROUP_FILES = {
    "cgroup": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
    "cgroup2": ("memory.max", "memory.current", ""),
}
_PROCESS = Path("/proc/self")


def _lines(file: Path) -> list[str]:
    try:
        return os.fsdecode(file.read_bytes()).splitlines()
    except OSError:
        return []


def _control_groups() -> Iterator[tuple[str, Path]]:
    """Yields the type and folder of this process's memory group, and of each one round it."""
    own = {}
    for line in _lines(_PROCESS / "cgroup"):
        _, controllers, group = line.split(":", 2)
        if not controllers or "memory" in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = PurePosixPath(group)
    for line in _lines(_PROCESS / "mountinfo"):
        mount, _, system = line.partition(" - ")
        kind, *_, options = system.split(" ")
        if kind not in own or (kind == "cgroup" and "memory" not in options.split(",")):
            continue
        root, folder = (text.replace("\\040", " ") for text in mount.split(" ")[3:5])
        inside = own[kind].relative_to(root).parts if own[kind].is_relative_to(root) else ()
        for depth in range(len(inside) + 1):
            yield kind, Path(folder, *inside[:depth])


def _free_in_groups() -> Iterator[int]:
    """Yields what each limited group has left. Cached files count as free: they make way."""
    for kind, folder in _control_groups():
        limit, used, prefix = _GROUP_FILES[kind]
        with suppress(OSError, ValueError):  # a group without a limit has no file, or says "max"
            free = int((folder / limit).read_bytes()) - sum(map(int, _lines(folder / used)))
            counts = dict(line.split() for line in _lines(folder / "memory.stat"))
            cached = (counts.get(f"{prefix}{state}_file", 0) for state in ("active", "inactive"))
            yield free + sum(map(int, cached))


def free_address_space() -> int | None:
    """Returns the bytes left under ``ulimit -v`` and ``ulimit -d``, or ``None`` with no limit."""
    left = []
    if sys.platform == "linux":
        import resource

        used = dict(line.split()[:2] for line in _lines(_PROCESS / "status") if line[:2] == "Vm")
        for kind, name in (resource.RLIMIT_AS, "VmSize:"), (resource.RLIMIT_DATA, "VmData:"):
            if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
                left.append(max(limit - 1024 * int(used.get(name, 0)), 0))
    return min(left, default=None)


def free_bytes() -> int:
    """Returns the bytes that this process could take without swapping or passing a limit."""
    import psutil

    figures = psutil.virtual_memory().available, free_address_space(), *_free_in_groups()
    return max(min(int(free) for free in figures if free is not None), 0)
