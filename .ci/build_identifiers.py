"""Asserts which wheels cibuildwheel will build, for it accepts a selector that matches nothing."""

import subprocess
import sys

PYTHONS = ("cp311", "cp314t", "cp315t")  # the first is the abi3 wheel, for 3.11 and later
TARGETS = {
    ("linux", "x86_64"): ("manylinux_x86_64", "musllinux_x86_64"),
    ("linux", "aarch64"): ("manylinux_aarch64", "musllinux_aarch64"),
    ("macos", "x86_64"): ("macosx_x86_64",),
    ("macos", "arm64"): ("macosx_arm64",),
    ("windows", "AMD64"): ("win_amd64",),
}

for (platform, architecture), targets in TARGETS.items():
    flags = "--print-build-identifiers", "--platform", platform, "--archs", architecture
    found = subprocess.check_output(
        [sys.executable, "-m", "cibuildwheel", *flags], text=True
    ).split()
    wanted = [f"{python}-{target}" for python in PYTHONS for target in targets]
    if sorted(found) != sorted(wanted):
        sys.exit(f"{platform} on {architecture} would build {found}, not {wanted}")
    print(*found)
